//! Lootsmith's own packs, as a [`Format`].

use std::collections::BTreeSet;
use std::path::Path;

use lootsmith_core::model::{NamedValue, Row};
use lootsmith_format::editable::EditableNumber;
use lootsmith_format::{Cache, Checked, Container, Expected, Format, Layout, ReadError, Spot, allow};
use lootsmith_lint::Selection;
use lootsmith_source::{File, Layer, Text};

use crate::files::{Files, ParsedFiles};
use crate::layout::{COMBAT_MODEL, CONTENT_FOLDERS, DataPlace, MANIFEST, is_in_content_folder, role};
use crate::{allow_comments, combat, editable, manifest, read, sheets};

/// Files outside the content folders are listed, in case one was meant to be loaded. These limits keep that quick.
const MOST_OTHER_ENTRIES: usize = 2000;
const DEEPEST_OTHER_ENTRY: usize = 3;

/// Keys that show that a JSON file is about loot.
const SECTIONS: [&str; 5] = ["\"items\"", "\"loot_tables\"", "\"recipes\"", "\"patches\"", "\"roll_model\""];

pub struct NativeFormat;

/// What one load of a pack leaves for the next.
#[derive(Default)]
struct LastLoad {
    files: ParsedFiles,
    tables: read::KeptTables,
}

impl Format for NativeFormat {
    fn name(&self) -> &'static str {
        "Lootsmith packs"
    }

    fn layout(&self) -> &'static Layout {
        &Layout {
            manifest: MANIFEST,
            content_folders: CONTENT_FOLDERS,
            has_overlays: false,
            has_content_anywhere: false,
            where_files_go: "data goes under data/ and scripts under scripts/",
            file_extensions: &["json", "rhai"],
            archive_extensions: &["zip"],
        }
    }

    /// A pack needs no manifest, so any folder or archive may be one.
    fn recognises(&self, _container: &dyn Container) -> bool {
        true
    }

    fn read(&self, container: &dyn Container) -> Result<Layer, ReadError> {
        let data_place =
            if container.has_folder("data") { DataPlace::DataFolder } else { DataPlace::BesideManifest };
        let sheets = listed_sheets(container)?;
        let is_loaded = |path: &str| role(path, data_place).is_some() || sheets.contains(path);
        let leads_to_a_sheet = |path: &str| sheets.iter().any(|sheet| Path::new(sheet).starts_with(path));

        let mut other_entries = 0;
        let listing = container.list(&mut |path| {
            let depth = path.split('/').count();
            if depth == 1 || is_in_content_folder(path) || leads_to_a_sheet(path) {
                return true;
            }
            other_entries += 1;
            depth <= DEEPEST_OTHER_ENTRY && other_entries <= MOST_OTHER_ENTRIES
        });
        for entry in listing.unreadable {
            let may_hold_content =
                entry.path.is_empty() || (entry.is_folder && is_in_content_folder(&entry.path));
            if may_hold_content || is_loaded(&entry.path) || leads_to_a_sheet(&entry.path) {
                return Err(entry.error);
            }
        }

        let mut layer = Layer::default();
        for entry in listing.files {
            if is_loaded(&entry.path) {
                layer.files.push(container.read(&entry)?);
            } else {
                layer.others.push(entry.path);
            }
        }
        Ok(layer)
    }

    fn dependencies(&self, files: &[File]) -> Vec<String> {
        manifest::dependencies(files)
    }

    fn listed_files(&self, files: &[File]) -> Vec<String> {
        manifest::sheets(files)
    }

    fn check(&self, layers: &[Layer], cache: &mut Cache) -> Checked {
        check(layers, cache)
    }

    fn numbers_of_row(&self, checked: &Checked, row: &Row) -> Vec<EditableNumber> {
        editable::of_row(checked, row)
    }

    fn number_of_value(&self, checked: &Checked, value: &NamedValue) -> Option<EditableNumber> {
        editable::of_value(checked, value)
    }

    fn looks_like_a_pack(&self, checked: &Checked) -> bool {
        checked.sources.iter().any(|text| text.path == MANIFEST || looks_like_loot(text))
    }

    fn expected_at(&self, _spot: &Spot<'_>) -> Expected {
        Expected::BySchema
    }
}

/// Reads the layers in order, as one pack.
pub fn check(layers: &[Layer], cache: &mut Cache) -> Checked {
    let mut checked = Checked::default();
    let mut last_load: LastLoad = cache.take();
    let files = Files::parse(layers, &mut last_load.files, &mut checked);
    let read::Output { facts, mut allowances } = read::read(&files, &mut last_load.tables, &mut checked);
    cache.store(last_load);
    allowances.extend(combat::read(&files.combat, &mut checked));
    for script in &files.scripts {
        allowances.extend(allow_comments::in_script(&script.text));
    }

    lootsmith_lint::run(&mut checked, &facts, Selection::All);
    allow::apply(&allowances, &mut checked);
    sheets::adapt_diagnostics(&mut checked);
    lootsmith_diagnostics::sort(&mut checked.diagnostics);
    checked
}

/// The manifest is read first, since it says which other files to read.
fn listed_sheets(container: &dyn Container) -> Result<BTreeSet<String>, ReadError> {
    let listing = container.list(&mut |path| path == MANIFEST);
    let Some(entry) = listing.files.iter().find(|entry| entry.path == MANIFEST) else {
        return Ok(BTreeSet::new());
    };
    Ok(manifest::sheets(&[container.read(entry)?]).into_iter().collect())
}

/// Keys such as "items" are common in other JSON, so they count only in a file that is named or placed like pack data.
fn looks_like_loot(text: &Text) -> bool {
    let is_in_folder = text.path.contains('/');
    let has_usual_name = text.path == "items.json" || text.path == COMBAT_MODEL;
    if is_in_folder || has_usual_name {
        SECTIONS.iter().any(|section| text.content.contains(section))
    } else {
        text.content.contains("\"loot_tables\"")
    }
}
