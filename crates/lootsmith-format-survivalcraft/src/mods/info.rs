//! `modinfo.json`.

use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, closest, quoted};
use lootsmith_source::json::{Document, JsonValue, Leniency};
use lootsmith_source::{File, Layer, Sources};

use super::GAME_PACKAGE;
use super::versions::Requirement;
use crate::context::{Api, Context};
use crate::files::{self, MANIFEST, Role};

const NOT_LOADED: &str = "the game does not load this mod";
const ZIP_THE_CONTENT: &str = "zip the files in the folder, and not the folder itself";
/// The keys that change what loads. The game ignores any key that it does not know.
const IMPORTANT_KEYS: [&str; 4] = ["PackageName", "Version", "LoadOrder", "Dependencies"];

#[derive(Default)]
pub(crate) struct Info {
    /// The package name, or else the start of the manifest.
    pub origin: Span,
    pub name: Option<String>,
    pub package: Option<String>,
    pub version: String,
    pub api_version: String,
    pub game_version: String,
    pub load_order: i64,
    pub dependencies: Vec<Dependency>,
}

pub(crate) struct Dependency {
    pub origin: Span,
    pub package: String,
    pub requirement: Requirement,
}

impl Info {
    pub(super) fn read(
        layer: &Layer,
        is_the_game: bool,
        sources: &mut Sources,
        context: &mut Context,
    ) -> Self {
        let Some(manifest) = layer.file(MANIFEST) else {
            if !is_the_game {
                context.report(missing_manifest(layer, sources));
            }
            return Self { origin: sources.add_path(layer, ""), ..Self::default() };
        };
        let document = parse(layer, manifest, sources, context);
        let root = document.root();
        let text = |key| root.text_of(key).unwrap_or_default().to_owned();
        let origin = root.get("PackageName").map_or(document.text.span(0, 0), JsonValue::span);
        if !is_the_game && !document.broken {
            check_package_name(root, origin, context);
            check_keys(root, context);
            if !layer.inner_folder.is_empty() {
                let message = format!(
                    "this zip has the outer folder {}; as a .scmod, {NOT_LOADED}",
                    quoted(&layer.inner_folder)
                );
                context.report(Diagnostic::warning(Code::StrayFile, origin, message).help(ZIP_THE_CONTENT));
            }
        }
        Self {
            origin,
            name: root.text_of("Name").map(str::to_owned),
            package: root.text_of("PackageName").map(str::to_owned),
            version: text("Version"),
            api_version: text("ApiVersion"),
            game_version: text("ScVersion"),
            load_order: root.get("LoadOrder").and_then(JsonValue::whole).unwrap_or(0),
            dependencies: root
                .get("Dependencies")
                .map(|json| dependencies(json, context))
                .unwrap_or_default(),
        }
    }
}

fn missing_manifest(layer: &Layer, sources: &mut Sources) -> Diagnostic {
    match layer.files.iter().find(|file| files::role(&file.path) == Some(Role::InnerManifest)) {
        Some(inner) => {
            let message = format!("{MANIFEST} is in an outer folder, and not at the top; {NOT_LOADED}");
            Diagnostic::error(Code::NoData, sources.add_path(layer, &inner.path), message)
                .help(ZIP_THE_CONTENT)
        }
        None => Diagnostic::error(
            Code::NoData,
            sources.add_path(layer, MANIFEST),
            format!("there is no {MANIFEST}; {NOT_LOADED}"),
        )
        .help("add one at the top, with at least {\"PackageName\": \"my.mod\"}"),
    }
}

fn parse(layer: &Layer, manifest: &File, sources: &mut Sources, context: &mut Context) -> Document {
    let is_lenient = context.api > Api::V1_7;
    let leniency = Leniency {
        allows_comments: is_lenient,
        allows_trailing_commas: is_lenient,
        last_repeated_key_wins: true,
        replaces_bad_bytes: true,
        ..Leniency::default()
    };
    let mut found = Vec::new();
    let document = Document::parse_with(sources.add(layer, manifest), leniency, &mut found);
    for mut diagnostic in found {
        if diagnostic.is_error() {
            diagnostic.message += &format!("; {NOT_LOADED}");
        } else if diagnostic.code == Code::Syntax {
            if context.api == Api::V1_9 {
                continue;
            }
            diagnostic.message = format!("this is not plain JSON; before API 1.8.2, {NOT_LOADED}");
            diagnostic.help = Some("remove it".into());
        }
        context.report(diagnostic);
    }
    document
}

fn check_package_name(root: JsonValue<'_>, origin: Span, context: &mut Context) {
    let name = root.text_of("PackageName").unwrap_or_default();
    let is_refused = [GAME_PACKAGE, "fastdebug"].contains(&name) || name.contains([';', '\n']);
    let help = "give it a name that no other mod has, such as \"PackageName\": \"my.mod\"";
    if name.is_empty() {
        let message = format!("this mod has no \"PackageName\"; {NOT_LOADED}");
        context.report(Diagnostic::error(Code::MissingKey, origin, message).help(help));
    } else if is_refused && context.api == Api::V1_9 {
        let message = format!("a package cannot be called {}; {NOT_LOADED}", quoted(name));
        context.report(Diagnostic::error(Code::InvalidId, origin, message).help(help));
    }
}

fn check_keys(root: JsonValue<'_>, context: &mut Context) {
    // `ApiVersion` and `ScVersion` are close to `Version`, but are no typos of it.
    for member in root.members().filter(|member| !member.name.ends_with("Version")) {
        if let Some(meant) = closest(member.name, IMPORTANT_KEYS).filter(|meant| root.get(meant).is_none()) {
            let message = format!("the game ignores the key {}", quoted(member.name));
            context.report(
                Diagnostic::warning(Code::UnknownKey, member.key.span(), message).help(Help::suggest(meant)),
            );
        }
    }
    if let Some(order) = root.get("LoadOrder").filter(|order| order.whole().is_none()) {
        let message = "\"LoadOrder\" is not a whole number, so the game does not use it";
        context.report(
            Diagnostic::warning(Code::WrongType, order.span(), message).help("write it without quotes"),
        );
    }
}

fn dependencies(json: JsonValue<'_>, context: &mut Context) -> Vec<Dependency> {
    if json.is_object() && json.count() > 0 && context.api < Api::V1_9 {
        let message = "before API 1.9, the game ignores dependencies that are not in a list";
        let warning = Diagnostic::warning(Code::VersionMismatch, json.span(), message);
        context.report(warning.help("write a list, such as [\"other.mod\"]"));
        return Vec::new();
    }
    let listed = json.elements().filter_map(|entry| {
        let text = entry.str()?;
        let (package, version) = text.split_once(':').unwrap_or((text, ""));
        Some((entry.span(), package, version))
    });
    let by_key =
        json.members().filter_map(|member| Some((member.key.span(), member.name, member.value.str()?)));
    let mut dependencies = Vec::new();
    for (origin, package, version) in listed.chain(by_key) {
        match Requirement::parse(version, context.api) {
            Some(requirement) => {
                dependencies.push(Dependency { origin, package: package.to_owned(), requirement })
            }
            None => {
                let message = format!(
                    "{} is not a range of versions, so the game drops this dependency",
                    quoted(version)
                );
                let help = "write a version such as \"1.2\", or a range such as \">=1.2\" or \"[1,2)\"";
                context.report(Diagnostic::warning(Code::WrongType, origin, message).help(help));
            }
        }
    }
    dependencies
}
