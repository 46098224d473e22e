//! Survivalcraft's mods, as a [`Format`].

use lootsmith_core::model::Row;
use lootsmith_format::editable::EditableNumber;
use lootsmith_format::{Cache, Checked, Container, Format, Layout, ReadError, SettingsFile, settings};
use lootsmith_source::{File, Layer};

use crate::editable::EditableNumbers;
use crate::{check, files, recognise};

pub(crate) const SETTINGS: SettingsFile = SettingsFile {
    schema: include_str!("../schemas/survivalcraft.schema.json"),
    pack_noun: "a Survivalcraft mod",
    game_data: "the game's Content.zip",
};

/// A locked mod starts with one of these, and its other bytes are shuffled.
const LOCK_MARKS: [&str; 2] = ["有头有脸天才少年", "修改他人mod请获得原作者授权"];

pub struct SurvivalcraftFormat;

impl Format for SurvivalcraftFormat {
    fn name(&self) -> &'static str {
        "Survivalcraft mods"
    }

    fn layout(&self) -> &'static Layout {
        &Layout {
            manifest: files::MANIFEST,
            content_folders: &[],
            has_overlays: false,
            has_content_anywhere: true,
            where_files_go: "the game reads files that end with .csv, .cr or .xdb",
            file_extensions: &["json", "csv", "cr", "xdb", "xml", "scmod"],
            archive_extensions: &["zip", "scmod", "apk"],
        }
    }

    fn recognises(&self, container: &dyn Container) -> bool {
        recognise::is_mod(container)
    }

    fn read(&self, container: &dyn Container) -> Result<Layer, ReadError> {
        Ok(Layer { files: files::read(container)?, ..Layer::default() })
    }

    fn dependencies(&self, files: &[File]) -> Vec<String> {
        settings::base(files)
    }

    fn settings_file(&self) -> Option<SettingsFile> {
        Some(SETTINGS)
    }

    fn mod_extension(&self) -> Option<&'static str> {
        Some(files::MOD_EXTENSION)
    }

    fn inner_archive(&self, extension: &str) -> Option<&'static str> {
        extension.eq_ignore_ascii_case("apk").then_some("assets/Content.zip")
    }

    fn refuse_archive(&self, first_bytes: &[u8]) -> Option<&'static str> {
        let is_locked = LOCK_MARKS.iter().any(|mark| first_bytes.starts_with(mark.as_bytes()));
        is_locked.then_some("this mod is locked by its author; ask for its folder, or for a plain .scmod")
    }

    fn check(&self, layers: &[Layer], _cache: &mut Cache) -> Checked {
        check::check(layers)
    }

    fn numbers_of_row(&self, checked: &Checked, row: &Row) -> Vec<EditableNumber> {
        EditableNumbers::of_row(checked, row)
    }
}
