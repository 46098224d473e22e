//! Makes a version of a pack in memory, with some edits.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lootsmith_diagnostics::{Diagnostic, Edit, Span};
use lootsmith_format::{Cache, apply_edits};
use lootsmith_load::Loaded;
use lootsmith_source::{File, Text};

use crate::check::FixedFile;

/// The packs before the last one are its base.
pub(super) fn is_in_last_pack(pack: &Loaded, span: Span) -> bool {
    layer_of(pack, pack.sources.text(span)) == pack.layers.len().checked_sub(1)
}

fn layer_of(pack: &Loaded, text: &Text) -> Option<usize> {
    pack.layers.iter().rposition(|layer| layer.label == text.pack && layer.file(&text.path).is_some())
}

pub(super) fn edited_files(pack: &Loaded, edits: &[Edit]) -> Vec<FixedFile> {
    let mut by_file = BTreeMap::<u32, Vec<&Edit>>::new();
    for edit in edits {
        by_file.entry(edit.span.file).or_default().push(edit);
    }
    let edit_file = |mut edits: Vec<&Edit>| {
        let original = pack.sources.shared_text(edits[0].span);
        // One at a time and from the end, since a new key may go directly after a number that changes too.
        edits.sort_by_key(|edit| std::cmp::Reverse(edit.span));
        let mut fixed = original.content.to_string();
        for edit in edits {
            fixed = apply_edits(&fixed, vec![edit]).text;
        }
        FixedFile { original, fixed }
    };
    by_file.into_values().map(edit_file).collect()
}

/// The error is a message for the user.
pub(super) fn load_edited(pack: &Loaded, edits: &[Edit], cache: &mut Cache) -> Result<Arc<Loaded>, String> {
    let mut layers = pack.layers.clone();
    for FixedFile { original, fixed } in edited_files(pack, edits) {
        let cannot_edit = |reason| format!("{} cannot be edited: {reason}", original.full_path());
        let bytes =
            original.encoding.encode(&fixed).ok_or_else(|| cannot_edit("it is not UTF-8 or UTF-16"))?;
        let layer = layer_of(pack, &original).ok_or_else(|| cannot_edit("it is inside another file"))?;
        for file in layers[layer].files.iter_mut().filter(|file| file.path == original.path) {
            *file = File::new(&original.path, bytes.clone());
        }
    }
    let edited = Loaded::with_cache(layers, cache);
    // With `--keep-going`, an error would only take its file out.
    let errors = |pack: &Loaded| pack.diagnostics.iter().filter(|found| found.is_error()).count();
    if errors(&edited) > errors(pack) {
        let error = new_diagnostics(pack, &edited).find(|found| found.is_error());
        return Err(error.map_or("the pack has errors", |error| &error.message).to_owned());
    }
    Ok(Arc::new(edited))
}

/// They are compared by message, because an edit moves the places after it.
pub(super) fn new_diagnostics<'a>(
    pack: &'a Loaded,
    edited: &'a Loaded,
) -> impl Iterator<Item = &'a Diagnostic> {
    let old_messages: BTreeSet<_> = pack.diagnostics.iter().map(|old| &old.message).collect();
    edited.diagnostics.iter().filter(move |found| !old_messages.contains(&found.message))
}
