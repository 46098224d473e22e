//! The faults for which the game does not list a pack at all.

use lootsmith_diagnostics::{Code, Diagnostic, Severity, quoted};
use lootsmith_format::Checked;
use lootsmith_source::Layer;
use lootsmith_source::json::Document;

use super::{pack_format, parse};
use crate::layout::{BEDROCK_MANIFEST, MANIFEST};
use crate::mods;
use crate::versions::{V1_21_9, V26_3, Version};

/// What a layer has in place of a manifest that the pack lacks.
const NO_MANIFEST: &str = "{}";

/// Reports a layer that is something else than a data pack, and returns whether it did.
pub(super) fn report_other_kind_of_pack(layer: &Layer, checked: &mut Checked) -> bool {
    let is_empty =
        layer.files.iter().all(|file| file.path == MANIFEST && file.content() == NO_MANIFEST.as_bytes());
    let error = if layer.files.iter().any(|file| file.path == BEDROCK_MANIFEST) {
        let span = checked.sources.add_path(layer, BEDROCK_MANIFEST);
        Diagnostic::error(
            Code::NoData,
            span,
            "this is a pack for Minecraft Bedrock Edition, which is not read",
        )
        .help("Lootsmith reads the data packs and mods of Java Edition")
    } else if is_empty && !is_jar(layer) {
        Diagnostic::error(Code::NoData, checked.sources.add_path(layer, "data"), "this is not a data pack")
            .help("a data pack has pack.mcmeta and data/ at its top")
    } else {
        return false;
    };
    checked.diagnostics.push(error);
    true
}

/// For a pack that is not the game itself. A folder may be a part of a mod's sources, so it gets only a warning.
pub(super) fn fault(layer: &Layer, manifest: &Document, version: Version) -> Option<Diagnostic> {
    let severity = if layer.is_archive { Severity::Error } else { Severity::Warning };
    let root = manifest.root();
    let error = |reason: &str, help: &str| {
        let message = format!("the game does not list this pack, because {reason}");
        Some(Diagnostic::new(severity, Code::UnlistedPack, manifest.text.span(0, 0), message).help(help))
    };
    if is_jar(layer) && layer.label.rsplit('/').nth(1) == Some("datapacks") {
        return error(
            "it is a .jar in the folder \"datapacks\"",
            "move a mod to \"mods\", or rename a data pack to .zip",
        );
    }
    if is_jar(layer) || mods::is_mod(layer) {
        return None;
    }
    if !layer.inner_folder.is_empty() {
        let reason = format!("its files are inside the folder {} in the zip", quoted(&layer.inner_folder));
        return error(&reason, "zip what is in the pack's folder, and not the folder itself");
    }
    if manifest.text.content.as_str() == NO_MANIFEST {
        return error("it has no pack.mcmeta", "add one at its top, unless this is a part of a mod");
    }
    if manifest.broken || parse::utf16_error(manifest).is_some() {
        return error("its pack.mcmeta is not JSON in UTF-8", "fix that file");
    }
    let example =
        r#"write {"pack": {"description": "My pack", "pack_format": 48}}, with your version's format"#;
    match root.get("pack") {
        None => error("its pack.mcmeta has no \"pack\"", example),
        Some(pack) if pack.get("description").is_none() => {
            error("its pack.mcmeta has no \"description\"", example)
        }
        Some(_) if pack_format::of_manifest(root).is_none() && !version.is_at_least(V26_3) => {
            error("its pack.mcmeta states no format", example)
        }
        Some(pack) if pack.get("pack_format").is_none() && version.is_before(V1_21_9) => {
            error("this game version needs \"pack_format\" in its pack.mcmeta", example)
        }
        Some(_) => None,
    }
}

fn is_jar(layer: &Layer) -> bool {
    layer.label.to_lowercase().ends_with(".jar")
}
