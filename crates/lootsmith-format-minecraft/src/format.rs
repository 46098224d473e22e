//! Minecraft's data packs, as a [`Format`].

use lootsmith_diagnostics::Code;
use lootsmith_format::{Cache, Checked, Container, Expected, Format, Layout, ReadError, Spot};
use lootsmith_lint::{Facts, Selection};
use lootsmith_source::Layer;

use crate::layout::MANIFEST;
use crate::resources::Resources;
use crate::{files, read};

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
            file_extensions: &["json", "mcmeta"],
            archive_extensions: &["zip", "jar"],
        }
    }

    fn recognises(&self, container: &dyn Container) -> bool {
        files::is_data_pack(container)
    }

    fn read(&self, container: &dyn Container) -> Result<Layer, ReadError> {
        Ok(Layer { files: files::read(container)?, ..Layer::default() })
    }

    /// Reads the layers in order, as the game would.
    fn check(&self, layers: &[Layer], _cache: &mut Cache) -> Checked {
        let mut checked = Checked::default();
        let resources = Resources::gather(layers, &mut checked);
        read::read(&resources, &mut checked);
        let lints = Selection::Only(&[Code::TableCycle, Code::ShadowedRecipe, Code::CraftingLoop]);
        lootsmith_lint::run(&mut checked, &Facts::default(), lints);
        lootsmith_diagnostics::sort(&mut checked.diagnostics);
        checked
    }

    fn expected_at(&self, spot: &Spot<'_>) -> Expected {
        read::expected::at(spot)
    }
}
