//! Minecraft's data packs, as a [`Format`].

use lootsmith_format::{
    Cache, Checked, Container, Expected, Format, Layout, ReadError, References, SettingsFile, Spot,
};
use lootsmith_source::{File, Layer};

use crate::layout::{MANIFEST, PROJECT_FILE};
use crate::project::Project;
use crate::resources::Resources;
use crate::{assets, files, lints, project, read, refusals};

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
        project::base(files)
    }

    fn settings_file(&self) -> Option<SettingsFile> {
        Some(SettingsFile { name: PROJECT_FILE, schema: project::PROJECT_SCHEMA })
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
        let project = Project::read(layers, &mut checked);
        let keeps_going = project.keeps_going() || layers.iter().any(|layer| layer.keeps_going);
        let mut resources = Resources::gather(layers, keeps_going, &mut checked);
        let mut content = refusals::read(&mut resources, &mut checked);
        project.add_inputs_and_tests(&mut content.model, &mut checked.diagnostics);
        checked.model = content.model.into();
        checked.references = References { groups: vec![content.references.into()] };
        lints::run(&resources, &mut checked);
        project.apply_allow(&mut checked);
        lootsmith_diagnostics::sort(&mut checked.diagnostics);
        checked.diagnostics.sort_by_key(|found| (found.severity, resources.is_in_base(found.span)));
        checked
    }

    fn expected_at(&self, spot: &Spot<'_>) -> Expected {
        read::expected::at(spot)
    }
}
