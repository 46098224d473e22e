//! Goes through the packs in load order, and collects their files.

use std::collections::BTreeSet;

use lootsmith_diagnostics::Severity;
use lootsmith_format::Checked;
use lootsmith_source::json::Document;
use lootsmith_source::{File, Layer};

use super::{Definition, PackInfo, Resources, listing, pack_format, parse, path_checks};
use crate::ids::{GAME_NAMESPACE, is_shared_namespace, is_valid_id};
use crate::layout::{GAME_VERSION, ResourceKind, ResourcePath};
use crate::versions::{V1_19, V1_21, V1_21_2, Version};

/// The snapshot of 1.21 that renamed `loot_tables` to `loot_table`, and the other folders likewise.
const FIRST_FORMAT_WITH_SINGULAR_FOLDERS: u32 = 45;

struct ResourceFile<'a> {
    file: &'a File,
    path: ResourcePath<'a>,
}

impl Resources {
    pub fn gather(layers: &[Layer], keeps_going: bool, checked: &mut Checked) -> Self {
        let mut resources = Self { keeps_going, ..Self::default() };
        // The version and the mods decide which overlays and folders count, so they are found first.
        let mut manifests = Vec::new();
        for (index, layer) in layers.iter().enumerate() {
            resources.pack_of_file.insert(checked.sources.next_number(), index);
            // A later game refuses text after the JSON, and the game is the first pack.
            let ignores_trailing_text = !resources.version.is_at_least(V1_21_2);
            let manifest = parse::manifest(layer, ignores_trailing_text, checked);
            resources.read_version_and_items(layer, manifest.as_ref(), checked);
            resources.mods.add(layer);
            manifests.push(manifest);
        }
        for (index, (layer, manifest)) in layers.iter().zip(&manifests).enumerate() {
            resources.pack_of_file.insert(checked.sources.next_number(), index);
            let stated_format =
                manifest.as_ref().and_then(|manifest| pack_format::of_manifest(manifest.root()));
            resources.packs[index].version = resources.version.for_pack(stated_format);
            if !listing::report_other_kind_of_pack(layer, checked) {
                resources.add_pack(index, layer, manifest.as_ref(), checked);
            }
        }
        resources
    }

    /// The first pack that lists the game's items is the game, and it fixes the version. Without one, the highest
    /// format of any pack is taken.
    fn read_version_and_items(&mut self, layer: &Layer, manifest: Option<&Document>, checked: &mut Checked) {
        let version_file = parse::top_file(layer, GAME_VERSION, checked);
        let had_game = self.has_game();
        let item_count = self.items.len();
        self.add_item_lists(layer, checked);
        let is_game = self.items.len() > item_count || version_file.is_some();
        self.packs.push(PackInfo { is_game: is_game && self.has_game() && !had_game, ..PackInfo::default() });
        if had_game {
            return;
        }
        let game_format = version_file.and_then(|file| pack_format::of_game(file.root()));
        let format = game_format.or_else(|| pack_format::of_manifest(manifest?.root()));
        self.version = if self.has_game() {
            version_of_game(layer, format)
        } else {
            Version {
                format: format.max(format_of_folders(layer)).max(self.version.format),
                is_certain: false,
            }
        };
    }

    fn add_pack(&mut self, index: usize, layer: &Layer, manifest: Option<&Document>, checked: &mut Checked) {
        let mut overlays = Vec::new();
        if let Some(manifest) = manifest {
            if !self.check_manifest(index, layer, manifest, checked) {
                return;
            }
            if let Some(filter) = manifest.root().get("filter").filter(|_| !self.version.is_before(V1_19)) {
                self.apply_filter(filter, &mut checked.diagnostics);
            }
            overlays = self.active_overlays(index, manifest.root());
        }
        self.add_assets(layer, checked);
        let files = files_in_load_order(layer, &overlays);
        let wants_plural = self.wants_plural_folders(&files);
        self.add_files(index, layer, &files, wants_plural, checked);
        path_checks::check_stray_files(layer, wants_plural, checked);
    }

    /// Returns whether to read the pack's files.
    fn check_manifest(
        &self,
        index: usize,
        layer: &Layer,
        manifest: &Document,
        checked: &mut Checked,
    ) -> bool {
        let pack = &self.packs[index];
        let has_only_a_list = layer.files.iter().all(|file| !file.path.contains("data/"));
        if pack.is_game || (has_only_a_list && manifest.root().count() == 0 && !manifest.broken) {
            return true;
        }
        let number = manifest.text.number;
        let Some(fault) = listing::fault(layer, manifest, pack.version) else {
            // A mod loads without a manifest that can be read.
            if crate::mods::is_mod(layer) {
                for found in checked.diagnostics.iter_mut().filter(|found| found.span.file == number) {
                    found.severity = found.severity.max(Severity::Warning);
                }
            }
            return true;
        };
        let is_left_out = fault.is_error() && self.keeps_going;
        checked.diagnostics.push(fault);
        checked.skipped_files.extend(is_left_out.then_some(number));
        !is_left_out
    }

    fn add_files(
        &mut self,
        index: usize,
        layer: &Layer,
        files: &[ResourceFile<'_>],
        wants_plural: bool,
        checked: &mut Checked,
    ) {
        let is_misspelt = |path: &ResourcePath<'_>| path.is_plural == Some(!wants_plural);
        let correctly_spelt: BTreeSet<_> = files
            .iter()
            .filter(|file| !is_misspelt(&file.path))
            .map(|file| (file.path.kind, file.path.namespace, file.path.name))
            .collect();
        let mut reported_folders = BTreeSet::new();
        for ResourceFile { file, path } in files {
            if is_misspelt(path) {
                // A pack for several versions has each file under both spellings.
                if correctly_spelt.contains(&(path.kind, path.namespace, path.name)) {
                    continue;
                }
                if reported_folders.insert(path.folder) {
                    path_checks::report_folder_of_other_version(layer, file, path, checked);
                    self.note_skipped_folder(index, layer, path);
                }
                if self.version.is_certain {
                    continue;
                }
            }
            let id = path.id();
            if is_valid_id(&id) {
                let document = parse::resource(layer, file, path.kind, self.packs[index].version, checked);
                let binary = (path.kind == ResourceKind::Structure).then(|| (*file).clone());
                self.add_definition(path.kind, id, Definition { layer: index, document, binary });
            }
        }
    }

    fn note_skipped_folder(&mut self, index: usize, layer: &Layer, path: &ResourcePath<'_>) {
        if self.version.is_certain && index + 1 == self.packs.len() {
            let folder = crate::refusals::short_path(&layer.label, path.folder);
            self.skipped_folders
                .push(format!("{folder} (this game version skips a folder of that name)").into());
        }
    }

    /// Where the version does not tell, the pack's own folders do.
    fn wants_plural_folders(&self, files: &[ResourceFile<'_>]) -> bool {
        if self.version.is_at_least(V1_21) {
            return false;
        }
        self.version.is_before(V1_21) || files.iter().all(|file| file.path.is_plural != Some(false))
    }

    fn add_definition(&mut self, kind: ResourceKind, id: String, definition: Definition) {
        // Any pack may add to the game's namespace, or to another pack's tags, without having all of it.
        let namespace = crate::ids::namespace(&id);
        let shows_its_owner = matches!(
            kind,
            ResourceKind::Table | ResourceKind::Recipe | ResourceKind::Function | ResourceKind::Structure
        );
        if shows_its_owner
            && namespace != GAME_NAMESPACE
            && !is_shared_namespace(&id)
            && !self.has_all_files_for(&id)
        {
            self.complete_namespaces.insert(namespace.to_owned());
        }
        let definitions = self.definitions.entry(kind).or_default().entry(id).or_default();
        // An overlay's file replaces the pack's own, even if it is a tag.
        definitions.pop_if(|earlier| earlier.layer == definition.layer);
        definitions.push(definition);
    }
}

/// For each file whose folder was renamed in 1.21, whether it has the old name.
fn plural_folders(layer: &Layer) -> impl Iterator<Item = bool> {
    layer.files.iter().filter_map(|file| ResourcePath::parse(&file.path)?.is_plural)
}

/// No game before 1.21 reads a pack that has only the new folders.
fn format_of_folders(layer: &Layer) -> Option<u32> {
    let has_only_new =
        plural_folders(layer).next().is_some() && plural_folders(layer).all(|is_plural| !is_plural);
    has_only_new.then_some(V1_21.format)
}

/// If the game's stated format is missing or contradicts its folders, only the folders are believed.
fn version_of_game(game: &Layer, format: Option<u32>) -> Version {
    let stated = Version { format, is_certain: true };
    let Some(is_plural) = plural_folders(game).next() else { return stated };
    if format.is_some_and(|format| is_plural == (format < FIRST_FORMAT_WITH_SINGULAR_FOLDERS)) {
        return stated;
    }
    Version { format: format_of_folders(game), is_certain: false }
}

/// The pack's own resources, and then those of each of these overlays.
fn files_in_load_order<'a>(layer: &'a Layer, overlays: &[&str]) -> Vec<ResourceFile<'a>> {
    let folders = [&[""], overlays].concat();
    let rank = |path: &ResourcePath<'_>| folders.iter().rposition(|folder| *folder == path.overlay);
    let mut files = Vec::new();
    for file in &layer.files {
        if let Some(path) = ResourcePath::parse(&file.path)
            && rank(&path).is_some()
        {
            files.push(ResourceFile { file, path });
        }
    }
    files.sort_by_key(|file| rank(&file.path));
    files
}
