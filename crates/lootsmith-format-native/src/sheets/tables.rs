//! Gathers the lines of a sheet of rows into tables.

use indexmap::IndexMap;
use lootsmith_diagnostics::{Code, Diagnostic, Span};
use lootsmith_source::json::{Content, Field, Node};
use lootsmith_source::sheet::Record;

use super::Sheet;
use super::columns::Owner;
use super::lines::Line;
use super::objects::covering;

const SOURCE_COLUMNS: [&str; 4] = ["item", "table", "script", "properties"];

struct Table {
    /// The first cell that names it.
    id: Span,
    /// From its first line to its last.
    span: Span,
    fields: Vec<Field>,
    rows: Vec<Node>,
}

impl Sheet<'_> {
    /// The rows of a table need not be next to each other.
    pub(super) fn tables(&mut self, lines: &[Line<'_>]) -> Content {
        let mut tables = IndexMap::new();
        for (line, id) in lines.iter().zip(self.table_ids(lines)) {
            let Some(id) = id else { continue };
            let record = &line.record;
            let table = tables.entry(&*id.text).or_insert_with(|| Table {
                id: id.span,
                span: record.span,
                fields: Vec::new(),
                rows: Vec::new(),
            });
            table.span = covering(table.span, record.span);
            self.add_cells(record, Owner::Table, &mut table.fields);
            table.rows.extend(self.row(record));
        }

        let mut fields = Vec::new();
        for (name, mut table) in tables {
            self.check_rolls(&table);
            let rows = Node { span: table.span, content: Content::List(table.rows) };
            table.fields.push(Field { name: "rows".to_owned(), key: table.id, value: rows });
            let value = Node { span: table.span, content: Content::Object(table.fields) };
            fields.push(Field { name: name.to_owned(), key: table.id, value });
        }
        Content::Object(fields)
    }

    /// `None` for a line that only describes its table.
    fn row(&mut self, record: &Record<'_>) -> Option<Node> {
        let mut fields = Vec::new();
        self.add_cells(record, Owner::Line, &mut fields);
        if fields.iter().all(|field| field.name == "comment") {
            return None;
        }
        let span = Span { start: fields.first()?.value.span.start, ..record.span };
        Some(Node { span, content: Content::Object(fields) })
    }

    /// The column `rolls` is a row's own. This reports it where it can only be meant for the table.
    fn check_rolls(&mut self, table: &Table) {
        let is_distinct =
            field(&table.fields, "distinct").is_some_and(|node| node.content == Content::Bool(true));
        let rolls_once = field(&table.fields, "rolls").or(field(&table.fields, "repeat_chance")).is_none();
        for row in &table.rows {
            let Content::Object(fields) = &row.content else { continue };
            let Some(rolls) = field(fields, "rolls") else { continue };
            let may_have_source = fields.iter().any(|field| {
                SOURCE_COLUMNS.contains(&field.name.as_str()) || field.value.content == Content::Invalid
            });
            if !may_have_source || (is_distinct && rolls_once) {
                let message =
                    "\"rolls\" repeats only the row on its line, but here it seems meant for the table";
                let help = "to roll the table several times, name the column \"loot_table.rolls\"";
                self.report_broken(Diagnostic::error(Code::AmbiguousCell, rolls.span, message).help(help));
                return;
            }
        }
    }
}

fn field<'a>(fields: &'a [Field], name: &str) -> Option<&'a Node> {
    fields.iter().find(|field| field.name == name).map(|field| &field.value)
}
