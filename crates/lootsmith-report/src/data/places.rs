//! Places in a pack's files. A page may be published, so it names no folder above a pack's own folder.

use lootsmith_diagnostics::Span;
use lootsmith_load::Loaded;

/// The file and the line, as `data/loot.json:3`. With several packs, the pack's folder comes first.
pub(super) fn place(pack: &Loaded, span: Span) -> String {
    let text = pack.sources.text(span);
    let path = if pack.layers.len() > 1 {
        without_outer_folders(pack, &text.full_path())
    } else {
        text.path.clone()
    };
    format!("{path}:{}", text.line_of(span.start) + 1)
}

/// Shortens each pack's path in the text to its last part.
pub(super) fn without_outer_folders(pack: &Loaded, text: &str) -> String {
    let mut text = text.to_owned();
    for layer in &pack.layers {
        if let Some((_, own_folder)) = layer.label.rsplit_once('/') {
            text = text.replace(&layer.label, own_folder);
        }
    }
    text
}
