//! Parses a file as strictly as the game does.

use lootsmith_diagnostics::{Code, Diagnostic};
use lootsmith_format::Checked;
use lootsmith_source::json::{Document, Leniency};
use lootsmith_source::{Encoding, File, Layer};

use crate::layout::{MANIFEST, ResourceKind};
use crate::versions::{V1_21, V1_21_2, Version};

/// For the files at the top of a pack, which are read before the version is known.
pub(super) fn top_file(layer: &Layer, path: &str, checked: &mut Checked) -> Option<Document> {
    parse_top_file(layer, path, Leniency::default(), checked)
}

pub(super) fn manifest(
    layer: &Layer,
    ignores_trailing_text: bool,
    checked: &mut Checked,
) -> Option<Document> {
    parse_top_file(layer, MANIFEST, Leniency { ignores_trailing_text, ..Leniency::default() }, checked)
}

fn parse_top_file(layer: &Layer, path: &str, leniency: Leniency, checked: &mut Checked) -> Option<Document> {
    let file = layer.file(path)?;
    let leniency = Leniency { last_repeated_key_wins: true, replaces_bad_bytes: true, ..leniency };
    Some(Document::parse_with(checked.sources.add(layer, file), leniency, &mut checked.diagnostics))
}

pub(super) fn resource(
    layer: &Layer,
    file: &File,
    kind: ResourceKind,
    version: Version,
    checked: &mut Checked,
) -> Document {
    match kind {
        ResourceKind::Structure => {
            return Document::without_values(checked.sources.add(layer, &File::new(&file.path, [])));
        }
        ResourceKind::Function => return Document::without_values(checked.sources.add(layer, file)),
        _ => {}
    }
    let is_old = version.behaves_as_before(V1_21_2);
    let leniency = Leniency {
        last_repeated_key_wins: true,
        ignores_trailing_text: is_old && !kind.is_tag(),
        allows_comments: is_old && kind.is_tag(),
        allows_trailing_commas: false,
        replaces_bad_bytes: true,
        hides_null: !version.is_before(V1_21),
    };
    let document = Document::parse_with(checked.sources.add(layer, file), leniency, &mut checked.diagnostics);
    checked.diagnostics.extend(utf16_error(&document));
    // The parser's own help would lead to a file that the game refuses too.
    if document.broken
        && document.text.content.trim().is_empty()
        && let Some(error) = checked.diagnostics.last_mut().filter(|last| last.code == Code::Syntax)
    {
        error.help =
            Some("delete it; to turn off a file of another pack, use \"filter\" in pack.mcmeta".into());
    }
    document
}

pub(super) fn utf16_error(document: &Document) -> Option<Diagnostic> {
    let message = "this file is UTF-16, but Minecraft reads only UTF-8";
    matches!(document.text.encoding, Encoding::Utf16 { .. }).then(|| {
        Diagnostic::error(Code::Encoding, document.text.span(0, 0), message).help("save it as UTF-8")
    })
}
