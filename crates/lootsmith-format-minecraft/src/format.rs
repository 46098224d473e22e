//! Minecraft's data packs, as a [`Format`].

use lootsmith_core::model::Row;
use lootsmith_format::editable::EditableNumber;
use lootsmith_format::settings::{self, Settings};
use lootsmith_format::{
    Cache, Checked, Container, Expected, Format, Layout, ReadError, References, SettingsFile, Spot,
};
use lootsmith_source::{File, Layer};

use crate::layout::MANIFEST;
use crate::resources::Resources;
use crate::{assets, editable, files, lints, read, refusals};

const SETTINGS: SettingsFile = SettingsFile {
    schema: include_str!("../schemas/minecraft.schema.json"),
    pack_noun: "a data pack",
    game_data: "the game's jar",
};

pub struct MinecraftFormat;

impl Format for MinecraftFormat {
    fn name(&self) -> &'static str {
        "Minecraft data packs"
    }

    fn layout(&self) -> &'static Layout {
        &Layout {
            manifest: MANIFEST,
            content_folders: &["data"],
            has_overlays: true,
            has_content_anywhere: false,
            where_files_go: "a table goes under data/NAMESPACE/loot_table/",
            file_extensions: &["json", "mcmeta", "mcfunction", "nbt", "jar"],
            archive_extensions: &["zip", "jar"],
        }
    }

    fn recognises(&self, container: &dyn Container) -> bool {
        files::is_data_pack(container)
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
        Some("jar")
    }

    fn listed_files(&self, files: &[File]) -> Vec<String> {
        files.iter().map(|file| &file.path).filter(|path| assets::is_language_file(path)).cloned().collect()
    }

    /// Reads the layers in order, as the game would.
    fn check(&self, layers: &[Layer], _cache: &mut Cache) -> Checked {
        let mut checked = Checked::default();
        let settings = Settings::read(layers.last(), &SETTINGS, &mut checked);
        let keeps_going = settings.keeps_going() || layers.iter().any(|layer| layer.keeps_going);
        let mut resources = Resources::gather(layers, keeps_going, &mut checked);
        let mut content = refusals::read(&mut resources, &mut checked);
        settings.add_inputs_and_tests(&mut content.model, &mut checked.diagnostics);
        checked.model = content.model.into();
        checked.references = References { groups: vec![content.references.into()] };
        lints::run(&resources, &mut checked);
        settings.apply_allow(&mut checked);
        lootsmith_diagnostics::sort(&mut checked.diagnostics);
        checked.diagnostics.sort_by_key(|found| (found.severity, resources.is_in_base(found.span)));
        checked
    }

    fn numbers_of_row(&self, checked: &Checked, row: &Row) -> Vec<EditableNumber> {
        editable::of_row(checked, row)
    }

    fn expected_at(&self, spot: &Spot<'_>) -> Expected {
        read::expected::at(spot)
    }
}
