//! A very small format, as an example to copy. It exists only in this crate's tests.
//!
//! A pack has a file `example.ini`, and a file `drops/TABLE.txt` for each table. Each line of such a file is a row
//! with an item and its weight, as in `gem 3`.

use std::sync::Arc;

use lootsmith_core::Model;
use lootsmith_core::model::{Group, Item, Number, Row, Source, Table};
use lootsmith_diagnostics::{Code, Diagnostic, quoted};
use lootsmith_format::{Cache, Checked, Container, Format, Layout, ReadError, Reference, References, Symbol};
use lootsmith_lint::{Facts, Selection};
use lootsmith_source::{Layer, Text};

const MANIFEST: &str = "example.ini";

pub struct ExampleFormat;

impl Format for ExampleFormat {
    fn name(&self) -> &'static str {
        "example packs"
    }

    fn layout(&self) -> &'static Layout {
        &Layout {
            manifest: MANIFEST,
            content_folders: &["drops"],
            has_overlays: false,
            has_content_anywhere: false,
            where_files_go: "a table goes under drops/",
            file_extensions: &["ini", "txt"],
            archive_extensions: &["example"],
        }
    }

    fn recognises(&self, container: &dyn Container) -> bool {
        container.has_file(MANIFEST)
    }

    fn read(&self, container: &dyn Container) -> Result<Layer, ReadError> {
        // The manifest is read too, so that the layer can be recognised again.
        let is_read = |path: &str| path == MANIFEST || table_name(path).is_some();
        let listing = container.list(&mut |path| path == "drops" || is_read(path));
        if let Some(unreadable) = listing.unreadable.into_iter().next() {
            return Err(unreadable.error);
        }
        let mut layer = Layer::default();
        for entry in listing.files.iter().filter(|entry| is_read(&entry.path)) {
            layer.files.push(container.read(entry)?);
        }
        Ok(layer)
    }

    fn check(&self, layers: &[Layer], _cache: &mut Cache) -> Checked {
        let mut checked = Checked::default();
        let mut reader = Reader::default();
        for layer in layers {
            for file in &layer.files {
                let text = checked.sources.add(layer, file);
                if let Some(fault) = text.fault() {
                    reader.diagnostics.push(fault);
                } else if let Some(name) = table_name(&file.path) {
                    reader.read_table(name, &text);
                }
            }
        }
        checked.model = Arc::new(reader.model);
        checked.diagnostics = reader.diagnostics;
        checked.references = References { groups: vec![reader.references.into()] };

        lootsmith_lint::run(&mut checked, &Facts::default(), Selection::All);
        lootsmith_diagnostics::sort(&mut checked.diagnostics);
        checked
    }
}

fn table_name(path: &str) -> Option<&str> {
    path.strip_prefix("drops/")?.strip_suffix(".txt")
}

#[derive(Default)]
struct Reader {
    model: Model,
    diagnostics: Vec<Diagnostic>,
    references: Vec<Reference>,
}

impl Reader {
    /// A table of a later layer replaces an earlier one with the same name.
    fn read_table(&mut self, name: &str, text: &Text) {
        let mut group = Group::default();
        for number in 0..text.line_count() {
            if let Some(row) = self.read_row(text, number) {
                group.rows.push(Arc::new(row));
            }
        }
        let origin = text.span(0, text.content.len());
        let root = Arc::new(Row::new(origin, Source::Rows(Box::new(group))));
        self.model.tables.insert(name, Table { origin, root, timed: Vec::new(), removed: Vec::new() });
    }

    /// `None` for an empty line, or after reporting a problem.
    fn read_row(&mut self, text: &Text, line_number: usize) -> Option<Row> {
        let (start, line) = text.line(line_number);
        if line.is_empty() {
            return None;
        }
        let end = start + line.len();
        let (name, written_weight) = line.split_once(' ').unwrap_or((line, ""));
        let name_span = text.span(start, start + name.len());
        let weight_span = text.span(end - written_weight.len(), end);
        let Ok(weight) = written_weight.parse::<u32>() else {
            let message = format!("a weight must be a whole number, not {}", quoted(written_weight));
            self.diagnostics.push(Diagnostic::error(Code::WrongType, weight_span, message));
            return None;
        };

        let item = self.model.items.insert(name, Item { origin: name_span, ..Item::default() });
        self.references.push(Reference { span: name_span, symbol: Symbol::Item(item) });
        let mut row = Row::new(text.span(start, end), Source::Item(item));
        row.weight = Number::fixed(weight_span, weight.into());
        Some(row)
    }
}
