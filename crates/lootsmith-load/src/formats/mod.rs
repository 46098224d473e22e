//! The list of formats. To add a game, add its format here.

#[cfg(test)]
mod example;
#[cfg(test)]
mod tests;

use lootsmith_format::{Container, ContainerKind, Format, Layout, SettingsFile};
use lootsmith_format_native::NativeFormat;

/// The first that recognises a pack reads it, so put a new format first. Minecraft's accepts any `.jar`,
/// and Lootsmith's own accepts any folder or `.zip`.
const FORMATS: &[&dyn Format] = &[
    #[cfg(test)]
    &example::ExampleFormat,
    #[cfg(feature = "survivalcraft")]
    &lootsmith_format_survivalcraft::SurvivalcraftFormat,
    #[cfg(feature = "minecraft")]
    &lootsmith_format_minecraft::MinecraftFormat,
    &NativeFormat,
];

/// The format of a folder that no other format recognises. Its packs need no manifest.
pub(crate) const DEFAULT_FORMAT: &dyn Format = &NativeFormat;

pub(crate) fn recognise(container: &dyn Container) -> Option<&'static dyn Format> {
    let mut candidates = FORMATS.to_vec();
    // An archive with an extension that some formats use belongs to one of those, even if it is damaged.
    if let ContainerKind::Archive { extension } = container.kind()
        && layouts().any(|layout| layout.has_archive_extension(extension))
    {
        candidates.retain(|format| format.layout().has_archive_extension(extension));
    }
    candidates.into_iter().find(|format| format.recognises(container))
}

pub(crate) fn layouts() -> impl Iterator<Item = &'static Layout> {
    FORMATS.iter().map(|format| format.layout())
}

/// The settings file for the pack of a game whose manifest has this name.
pub fn settings_file(manifest: &str) -> Option<SettingsFile> {
    FORMATS.iter().find(|format| format.layout().manifest == manifest)?.settings_file()
}

pub(crate) fn is_mod_extension(extension: &str) -> bool {
    FORMATS
        .iter()
        .filter_map(|format| format.mod_extension())
        .any(|known| known.eq_ignore_ascii_case(extension))
}

#[cfg(feature = "archives")]
pub(crate) fn inner_archive(extension: &str) -> Option<&'static str> {
    FORMATS.iter().find_map(|format| format.inner_archive(extension))
}

#[cfg(feature = "archives")]
pub(crate) fn refuse_archive(first_bytes: &[u8]) -> Option<&'static str> {
    FORMATS.iter().find_map(|format| format.refuse_archive(first_bytes))
}

/// For messages: "a folder, a .zip or a .jar".
#[cfg(feature = "archives")]
pub(crate) fn kinds_of_container() -> String {
    let mut kinds = vec!["a folder".to_owned()];
    for extension in layouts().flat_map(|layout| layout.archive_extensions) {
        let kind = format!("a .{extension}");
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    lootsmith_diagnostics::wording::alternatives(kinds.iter().map(String::as_str))
}
