//! Applies the certain fixes in memory, in rounds, until none is left. Nothing here writes to the disk.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use lootsmith_diagnostics::Edit;
use lootsmith_format::apply_edits;
use lootsmith_load::Loaded;
use lootsmith_source::{File, Layer, Text};

/// One fix can reveal the next. For example, a value is checked only once the typo in its key is fixed.
const MAX_ROUNDS: usize = 20;

#[derive(Default)]
pub struct Fixes {
    pub count: usize,
    /// By path on disk.
    pub files: BTreeMap<PathBuf, FixedFile>,
}

pub struct FixedFile {
    pub original: Arc<Text>,
    pub fixed: String,
}

impl Fixes {
    /// Fixes only the packs in `folders`, and not the packs that they depend on. The paths must be canonical.
    pub fn find(pack: &Loaded, folders: &[PathBuf], in_scope: impl Fn(&Text) -> bool) -> Self {
        let mut fixes = Self::default();
        let mut fixed_pack = None;
        for _ in 0..MAX_ROUNDS {
            let count_before = fixes.count;
            let layers = fixes.apply_round(fixed_pack.as_ref().unwrap_or(pack), folders, &in_scope);
            if fixes.count == count_before {
                break;
            }
            fixed_pack = Some(Loaded::new(layers));
        }
        fixes
    }

    /// Applies the fixes that `pack` offers, and returns its layers with the fixed files.
    fn apply_round(
        &mut self,
        pack: &Loaded,
        folders: &[PathBuf],
        in_scope: impl Fn(&Text) -> bool,
    ) -> Vec<Layer> {
        let mut edits_by_file = edits_by_file(pack);
        let mut layers = pack.layers.clone();
        for text in pack.sources.iter() {
            let Some(edits) = edits_by_file.remove(&text.number) else { continue };
            let Some(path) = &text.on_disk else { continue };
            if !in_scope(text) {
                continue;
            }
            let Some(file) = editable_file(&mut layers, folders, text) else { continue };
            let edited = apply_edits(&text.content, edits);
            let Some(bytes) = text.encoding.encode(&edited.text) else { continue };

            *file = File::new(&text.path, bytes);
            self.count += edited.count;
            if let Some(earlier) = self.files.get_mut(path) {
                earlier.fixed = edited.text;
            } else {
                self.files.insert(path.clone(), FixedFile { original: text.clone(), fixed: edited.text });
            }
        }
        layers
    }
}

fn edits_by_file(pack: &Loaded) -> BTreeMap<u32, Vec<&Edit>> {
    let mut by_file = BTreeMap::<u32, Vec<&Edit>>::new();
    for edit in pack.diagnostics.iter().flat_map(|diagnostic| &diagnostic.fix) {
        by_file.entry(edit.span.file).or_default().push(edit);
    }
    by_file
}

/// The file that `text` was read from, if its pack is in one of `folders`.
fn editable_file<'a>(layers: &'a mut [Layer], folders: &[PathBuf], text: &Text) -> Option<&'a mut File> {
    let is_editable = |layer: &Layer| layer.folder.as_ref().is_some_and(|folder| folders.contains(folder));
    let own_layers = layers.iter_mut().filter(|layer| layer.label == text.pack && is_editable(layer));
    own_layers.flat_map(|layer| &mut layer.files).find(|file| file.path == text.path)
}
