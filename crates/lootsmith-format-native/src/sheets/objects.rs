//! Puts the cells of a line into an object, each under the keys of its column.

use lootsmith_diagnostics::{Code, Diagnostic, Span, quoted};
use lootsmith_source::json::{Content, Field, Node};
use lootsmith_source::sheet::Record;

use super::Sheet;
use super::cells::CellReader;
use super::columns::{Key, Owner};

impl Sheet<'_> {
    /// A table gets the cells of all its lines, so a value may be given again.
    pub(super) fn add_cells(&mut self, record: &Record<'_>, owner: Owner, fields: &mut Vec<Field>) {
        for column in self.columns.iter().filter(|column| column.owner == owner) {
            let Some(cell) = record.filled(column.index) else { continue };
            let mut reader = CellReader {
                cell,
                column,
                separator: self.header.separator,
                decimal_marks: &self.decimal_marks,
                diagnostics: &mut self.diagnostics,
            };
            let Err(earlier) = insert(fields, &column.path, reader.value()) else { continue };
            let key = quoted(&column.path[0].name);
            let (message, help) = match owner {
                Owner::Table => (
                    format!("this table already has another {key}"),
                    "write it on one line of the table, or the same on each",
                ),
                _ => (format!("this line gives {key} in two ways"), "empty one of the cells"),
            };
            let diagnostic = Diagnostic::error(Code::AmbiguousCell, cell.span, message);
            self.diagnostics.push(diagnostic.related(earlier, "the other").help(help));
        }
    }
}

/// The error is the place of another value for the same key.
fn insert(fields: &mut Vec<Field>, path: &[Key], mut value: Node) -> Result<(), Span> {
    let Some((key, inner_path)) = path.split_first() else { return Ok(()) };
    let Some(Field { value: existing, .. }) = fields.iter_mut().find(|field| field.name == key.name) else {
        fields.push(nested(key, inner_path, value));
        return Ok(());
    };
    if existing.content == Content::Invalid || value.content == Content::Invalid {
        return Ok(());
    }
    // The column `with` names the table, so it may stand after a column such as `with.chance`.
    if key.name == "with"
        && inner_path.is_empty()
        && let (Content::Object(known), Content::Object(added)) = (&mut existing.content, &mut value.content)
        && added.iter().all(|field| known.iter().all(|other| other.name != field.name))
    {
        known.append(added);
        existing.span = covering(existing.span, value.span);
        return Ok(());
    }
    if inner_path.is_empty() {
        return if *existing == value { Ok(()) } else { Err(existing.span) };
    }
    let Content::Object(inner_fields) = &mut existing.content else { return Err(existing.span) };
    let span = covering(existing.span, value.span);
    insert(inner_fields, inner_path, value)?;
    existing.span = span;
    Ok(())
}

fn nested(key: &Key, inner_path: &[Key], value: Node) -> Field {
    let span = value.span;
    let value = match inner_path.split_first() {
        Some((inner_key, rest)) => {
            Node { span, content: Content::Object(vec![nested(inner_key, rest, value)]) }
        }
        None => value,
    };
    Field { name: key.name.clone(), key: key.in_header.unwrap_or(span), value }
}

pub(super) fn covering(first: Span, second: Span) -> Span {
    Span { start: first.start.min(second.start), end: first.end.max(second.end), ..first }
}
