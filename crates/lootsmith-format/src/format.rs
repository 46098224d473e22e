//! All that the rest of Lootsmith knows about a game's files.

use lootsmith_core::model::{NamedValue, Row};
use lootsmith_source::{File, Layer};

use crate::SettingsFile;
use crate::cache::Cache;
use crate::checked::Checked;
use crate::completion::{Expected, Spot};
use crate::container::{Container, ReadError};
use crate::editable::EditableNumber;

/// A front end: it turns one game's files into the model. `lootsmith-load` lists the formats.
pub trait Format: Sync {
    /// What messages call such packs, in the plural: "Minecraft data packs".
    fn name(&self) -> &'static str;

    fn layout(&self) -> &'static Layout;

    /// Whether the container holds a pack of this format.
    ///
    /// It must also be true for the files that [`Format::read`] gives, when they are in memory. A world file stores
    /// only those files, and finds their format this way.
    fn recognises(&self, container: &dyn Container) -> bool;

    /// Reads the files that this format needs. The caller sorts them, and fills in the layer's label and folder.
    fn read(&self, container: &dyn Container) -> Result<Layer, ReadError>;

    /// The packs that must load before the one with these files, as paths relative to it.
    fn dependencies(&self, _files: &[File]) -> Vec<String> {
        Vec::new()
    }

    /// The file of Lootsmith's own that a pack of another game may have beside its manifest.
    fn settings_file(&self) -> Option<SettingsFile> {
        None
    }

    /// The extension of the archives that come many to a folder, such as mods. Such a folder stands for all of them.
    fn mod_extension(&self) -> Option<&'static str> {
        None
    }

    /// Where the pack is in an archive with this extension, if it is another archive inside that one.
    fn inner_archive(&self, _extension: &str) -> Option<&'static str> {
        None
    }

    /// Why a file that starts with these bytes is not opened as an archive, if this format knows such files.
    fn refuse_archive(&self, _first_bytes: &[u8]) -> Option<&'static str> {
        None
    }

    /// The files that the manifest among these files names, as paths in the pack. They are watched for changes
    /// wherever they are, and before they exist.
    fn listed_files(&self, _files: &[File]) -> Vec<String> {
        Vec::new()
    }

    /// Builds the model from the layers, in order, and finds their faults. It never fails: a fault is a diagnostic.
    fn check(&self, layers: &[Layer], cache: &mut Cache) -> Checked;

    /// The numbers of a row that `tune` can change, with a weight or a chance that could be added. The best comes first.
    fn numbers_of_row(&self, _checked: &Checked, _row: &Row) -> Vec<EditableNumber> {
        Vec::new()
    }

    /// The same for one of the pack's `values`. `None` unless it is a plain number.
    fn number_of_value(&self, _checked: &Checked, _value: &NamedValue) -> Option<EditableNumber> {
        None
    }

    /// Whether an editor should show what `check` found. Editors send every file that they open, so a format that
    /// recognises folders without a manifest must look at the content too.
    fn looks_like_a_pack(&self, _checked: &Checked) -> bool {
        true
    }

    /// What an editor should offer at a spot in one of the pack's JSON files.
    fn expected_at(&self, _spot: &Spot<'_>) -> Expected {
        Expected::Words(Vec::new())
    }
}

/// Where a format keeps its files. This is enough to find the pack around a file, and to watch it for changes.
pub struct Layout {
    /// The file that marks the top folder of a pack.
    pub manifest: &'static str,
    /// The folders at the top that hold the content.
    pub content_folders: &'static [&'static str],
    /// Whether another folder at the top is content too, if it has one of those folders inside it.
    pub has_overlays: bool,
    /// Whether the content may be in any folder.
    pub has_content_anywhere: bool,
    /// For a message about a file that is not loaded.
    pub where_files_go: &'static str,
    /// The extensions of the files that are read, in lower case and without the dot.
    pub file_extensions: &'static [&'static str],
    /// The extensions of the archives that such packs come in.
    pub archive_extensions: &'static [&'static str],
}

impl Layout {
    pub fn has_archive_extension(&self, extension: &str) -> bool {
        self.archive_extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
    }
}
