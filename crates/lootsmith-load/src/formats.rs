//! The list of formats. To add a game, add its format here.

use lootsmith_format::{Container, Format, Layout};
use lootsmith_format_native::NativeFormat;

/// The first that recognises a pack reads it. Lootsmith's own format takes any folder, so it comes last.
const FORMATS: &[&dyn Format] = &[
    #[cfg(feature = "minecraft")]
    &lootsmith_format_minecraft::MinecraftFormat,
    &NativeFormat,
];

/// For when there are no files to recognise.
pub(crate) const DEFAULT_FORMAT: &dyn Format = &NativeFormat;

pub(crate) fn recognise(container: &dyn Container) -> Option<&'static dyn Format> {
    FORMATS.iter().copied().find(|format| format.recognises(container))
}

pub(crate) fn layouts() -> impl Iterator<Item = &'static Layout> {
    FORMATS.iter().map(|format| format.layout())
}
