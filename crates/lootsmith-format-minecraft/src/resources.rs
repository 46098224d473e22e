//! The files that the game would load from these packs, after layering, overlays and filters.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;

use lootsmith_diagnostics::{Code, Diagnostic, Help, quoted};
use lootsmith_format::Checked;
use lootsmith_source::json::{Document, JsonValue};
use lootsmith_source::{File, Layer};

use crate::layout;
use crate::layout::{Kind, Resource};
use crate::versions::{V1_21, Version};

#[derive(Default)]
pub(crate) struct Resources {
    pub version: Version,
    /// Each id's files, the lowest pack's first, with the number of that pack.
    files: BTreeMap<Kind, BTreeMap<String, Vec<(usize, Document)>>>,
    pub items: BTreeSet<String>,
    /// The namespaces whose items are all listed.
    listed: BTreeSet<String>,
    /// The namespaces whose tables, tags and predicates are all here.
    whole: BTreeSet<String>,
    /// Of everything but the tables.
    pub hash: u64,
}

fn namespace(id: &str) -> &str {
    id.split_once(':').map_or("minecraft", |(namespace, _)| namespace)
}

fn parse(layer: &Layer, file: &File, checked: &mut Checked) -> Document {
    Document::parse(checked.sources.add(layer, file), &mut checked.diagnostics)
}

/// A number, or a pair of a major and a minor one.
fn format_of(node: Option<JsonValue<'_>>) -> Option<u32> {
    node.and_then(|node| node.number().or_else(|| node.elements().next()?.number()))
        .map(|number| number as u32)
}

impl Resources {
    pub fn gather(layers: &[Layer], checked: &mut Checked) -> Self {
        let mut resources = Self::default();
        let mut manifests = Vec::new();
        for layer in layers {
            let mut find = |path: &str| {
                layer.files.iter().find(|file| file.path == path).map(|file| parse(layer, file, checked))
            };
            let (manifest, game) = (find(layout::MANIFEST), find("version.json"));
            let lists =
                [layout::ITEM_LIST].iter().chain(&layout::REGISTRY_REPORTS).filter_map(|path| find(path));
            let had_game = resources.has_game();
            lists.for_each(|list| resources.list_items(list.root()));
            let pack = manifest.as_ref().and_then(|manifest| manifest.root().get("pack"));
            let stated = game.as_ref().and_then(|game| game.root().get("pack_version")).and_then(|formats| {
                format_of(formats.get("data").or(formats.get("data_major")).or(Some(formats)))
            });
            let format = stated.or_else(|| format_of(pack?.get("min_format").or(pack?.get("pack_format"))));
            if !had_game {
                let certain = resources.has_game();
                resources.version = Version {
                    format: if certain { format } else { format.max(resources.version.format) },
                    certain,
                };
                if certain {
                    resources.trust_shape(layer);
                }
            }
            manifests.push(manifest);
        }
        for (index, (layer, manifest)) in layers.iter().zip(&manifests).enumerate() {
            let manifest = manifest.as_ref().map(Document::root);
            manifest
                .and_then(|manifest| manifest.get("filter"))
                .into_iter()
                .for_each(|filter| resources.filter(filter, checked));
            resources.add(index, layer, manifest, checked);
            report_strays(layer, checked);
        }
        resources
    }

    fn list_items(&mut self, list: JsonValue<'_>) {
        let reported = list
            .get("minecraft:item")
            .into_iter()
            .flat_map(|registry| registry.entries("entries"))
            .map(|entry| entry.name);
        for id in list
            .elements()
            .chain(list.list("values"))
            .filter_map(JsonValue::str)
            .chain(reported)
            .map(layout::full_id)
        {
            if !self.lists(&id) {
                self.listed.insert(namespace(&id).to_owned());
                self.whole.insert(namespace(&id).to_owned());
            }
            self.items.insert(id);
        }
    }

    /// Where the game's stated format is missing or at odds with its folders, only the folders are believed.
    fn trust_shape(&mut self, game: &Layer) {
        let Some(plural) =
            game.files.iter().find_map(|file| layout::resource(&file.path)).map(|resource| resource.plural)
        else {
            return;
        };
        if self.version.format.is_none_or(|format| plural != (format < 45)) {
            self.version = Version { format: (!plural).then_some(V1_21.1), certain: false };
        }
    }

    fn filter(&mut self, filter: JsonValue<'_>, checked: &mut Checked) {
        for rule in filter.list("block") {
            let patterns =
                ["namespace", "path"].map(|key| regex::Regex::new(rule.text_of(key).unwrap_or_default()));
            let [Ok(namespaces), Ok(paths)] = patterns else {
                let diagnostic =
                    Diagnostic::error(Code::Syntax, rule.span(), "this filter's pattern cannot be read");
                checked.diagnostics.push(
                    diagnostic.help("write a regular expression without look-around or back-references"),
                );
                continue;
            };
            let is_blocked = |id: &str, document: &Document| {
                let inside = document
                    .text
                    .path
                    .split_once(&format!("data/{}/", namespace(id)))
                    .map_or("", |(_, inside)| inside);
                namespaces.is_match(namespace(id)) && paths.is_match(inside)
            };
            self.files.values_mut().for_each(|files| {
                files.retain(|id, versions| !versions.iter().any(|(_, document)| is_blocked(id, document)))
            });
        }
    }

    fn add(&mut self, index: usize, layer: &Layer, manifest: Option<JsonValue<'_>>, checked: &mut Checked) {
        let entries = manifest
            .and_then(|manifest| manifest.get("overlays"))
            .into_iter()
            .flat_map(|overlays| overlays.list("entries"));
        let overlays: Vec<_> = [""]
            .into_iter()
            .chain(
                entries.filter(|entry| self.applies(*entry)).filter_map(|entry| entry.text_of("directory")),
            )
            .collect();
        let rank =
            |resource: &Resource<'_>| overlays.iter().rposition(|overlay| *overlay == resource.overlay);
        let mut found: Vec<_> = layer
            .files
            .iter()
            .filter_map(|file| Some((file, layout::resource(&file.path)?)))
            .filter(|(_, resource)| rank(resource).is_some())
            .collect();
        found.sort_by_key(|(_, resource)| rank(resource));
        if found.is_empty()
            && layer.files.iter().all(|file| file.path == layout::MANIFEST && file.content() == b"{}")
        {
            let place = checked.sources.add_path(layer, "data");
            checked.diagnostics.push(
                Diagnostic::error(Code::NoData, place, "this is not a data pack")
                    .help("a data pack has pack.mcmeta and data/ at its top"),
            );
        }
        let wants_plural = self.version.lacks(V1_21)
            || (!self.version.has(V1_21) && found.iter().all(|(_, resource)| resource.plural));
        let rightly_spelt: BTreeSet<_> = found
            .iter()
            .filter(|(_, resource)| resource.plural == wants_plural)
            .map(|(_, it)| (it.kind, it.namespace, it.name))
            .collect();
        let mut reported = BTreeSet::new();
        for (file, resource) in &found {
            if resource.plural != wants_plural {
                // A pack for several versions has each file under both spellings.
                if rightly_spelt.contains(&(resource.kind, resource.namespace, resource.name)) {
                    continue;
                }
                if reported.insert(resource.folder) {
                    checked
                        .diagnostics
                        .push(misnamed_folder(resource, checked.sources.add_path(layer, &file.path)));
                }
                if self.version.certain {
                    continue;
                }
            }
            if matches!(resource.kind, Kind::Table | Kind::Recipe) && resource.namespace != "minecraft" {
                self.whole.insert(resource.namespace.to_owned());
            }
            if resource.kind != Kind::Table {
                self.hash = rustc_hash::FxBuildHasher.hash_one((self.hash, &file.path, file.content()));
            }
            let versions = self
                .files
                .entry(resource.kind)
                .or_default()
                .entry(format!("{}:{}", resource.namespace, resource.name))
                .or_default();
            // An overlay's file stands in for the pack's own, even if it is a tag.
            versions.pop_if(|(layer, _)| *layer == index);
            versions.push((index, parse(layer, file, checked)));
        }
    }

    fn applies(&self, overlay: JsonValue<'_>) -> bool {
        let formats = overlay.get("formats");
        let end = |key: &str, old_key: &str, position: usize| {
            let old = || {
                formats.and_then(|formats| {
                    formats.get(old_key).or(formats.elements().nth(position)).or(Some(formats))
                })
            };
            format_of(overlay.get(key).or_else(old))
        };
        let range = end("min_format", "min_inclusive", 0).zip(end("max_format", "max_inclusive", 1));
        range.zip(self.version.format).is_some_and(|((min, max), format)| (min..=max).contains(&format))
    }

    pub fn has_game(&self) -> bool {
        self.listed.contains("minecraft")
    }

    pub fn lists(&self, id: &str) -> bool {
        self.listed.contains(namespace(id))
    }

    /// Whether something of this id would have to be here, if it existed.
    pub fn covers(&self, id: &str) -> bool {
        self.whole.contains(namespace(id))
    }

    pub fn all(&self, kind: Kind) -> impl Iterator<Item = (&str, &[(usize, Document)])> + Clone {
        self.files.get(&kind).into_iter().flatten().map(|(id, versions)| (id.as_str(), &versions[..]))
    }

    pub fn versions(&self, kind: Kind, id: &str) -> &[(usize, Document)] {
        self.files.get(&kind).and_then(|files| files.get(id)).map_or(&[], Vec::as_slice)
    }
}

fn report_strays(layer: &Layer, checked: &mut Checked) {
    let mut folders = BTreeSet::new();
    for file in &layer.files {
        let mut report = |message: &str, help: Help| {
            let place = checked.sources.add_path(layer, &file.path);
            checked.diagnostics.push(Diagnostic::warning(Code::StrayFile, place, message).help(help));
        };
        if let Some(Resource { namespace, name, .. }) = layout::resource(&file.path) {
            if !layout::is_valid_id(&format!("{namespace}:{name}")) {
                report(
                    "the game skips a file whose path is not a valid id",
                    "use only lower-case letters, digits, \"_\", \"-\" and \".\"".into(),
                );
            }
        } else if let Some((folder, meant)) = layout::misspelt_folder(&file.path)
            && folders.insert(folder)
        {
            report(&format!("the game reads no folder called {}", quoted(folder)), Help::suggest(meant));
        }
    }
}

fn misnamed_folder(resource: &Resource<'_>, place: lootsmith_diagnostics::Span) -> Diagnostic {
    let (era, meant) = match resource.folder.strip_suffix('s') {
        Some(singular) if resource.plural => {
            ("from before Minecraft 1.21, and later versions ignore", singular.to_owned())
        }
        _ => ("from Minecraft 1.21 on, and earlier versions ignore", format!("{}s", resource.folder)),
    };
    let message = format!("the folder name {} is {era} all that is in it", quoted(resource.folder));
    Diagnostic::warning(Code::VersionMismatch, place, message)
        .help(format!("rename it to {}", quoted(&meant)))
}
