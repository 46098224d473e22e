//! The key of the format that each column stands for.

use std::collections::HashMap;

use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, closest, quoted, similar};
use lootsmith_source::sheet::Cell;
use serde_json::Value;

use super::Sheet;
use super::header::Subject;
use super::shapes::{PropertyTypes, Shape, definition, keys, resolved, takes_anything};

/// These mean nothing on a row of a sheet, so they need no `loot_table.` before them.
const TABLE_KEYS: [&str; 4] = ["mode", "out_of", "distinct", "replace"];
const COUNT_KEYS: [&str; 2] = ["min", "max"];
const MOST_COLUMNS: usize = 1000;
const MOST_KEYS_IN_A_NAME: usize = 10;

/// What the cells of a column describe.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Owner {
    /// The item or the row on their line.
    Line,
    Table,
    /// The column `loot_table` itself.
    TableId,
}

pub(super) struct Column {
    /// Among the cells of a line.
    pub index: usize,
    pub owner: Owner,
    /// `count` and `min` for the column `min`.
    pub path: Vec<Key>,
    /// `None` if the column is unknown, which has been reported.
    pub shape: Option<Shape>,
}

pub(super) struct Key {
    pub name: String,
    /// Set for a name that the author chose, such as that of a property. A fault in it is in the header.
    pub in_header: Option<Span>,
}

impl Column {
    /// `None` if the format has no such key.
    pub fn named(
        heading: &Cell<'_>,
        index: usize,
        subject: Subject,
        properties: &PropertyTypes,
    ) -> Option<Self> {
        let mut parts: Vec<_> = heading.text.split('.').map(str::trim).collect();
        if parts.len() > MOST_KEYS_IN_A_NAME {
            return None;
        }
        let starts_with = |names: &[&str], parts: &[&str]| names.iter().any(|name| similar(name, parts[0]));
        let mut owner = Owner::Line;
        if subject == Subject::Rows {
            if starts_with(&[subject.key()], &parts) {
                if parts.len() == 1 {
                    let path = vec![Key { name: subject.key().to_owned(), in_header: None }];
                    return Some(Self { index, owner: Owner::TableId, path, shape: Some(Shape::default()) });
                }
                parts.remove(0);
                owner = Owner::Table;
            }
            if starts_with(&["rows"], &parts) {
                return None;
            } else if starts_with(&TABLE_KEYS, &parts) {
                owner = Owner::Table;
            } else if starts_with(&COUNT_KEYS, &parts) {
                parts.insert(0, "count");
            }
        }

        let mut rule = rule_of(subject);
        let mut shape = Shape::default();
        let mut path: Vec<Key> = Vec::new();
        for part in parts {
            if let Some(key) = keys(rule).find(|key| similar(key, part)) {
                rule = resolved(&rule["properties"][key]);
                shape = Shape::of(rule);
                path.push(Key { name: key.to_owned(), in_header: None });
                continue;
            }
            let is_map = rule["additionalProperties"].is_object();
            if part.is_empty() || !(is_map || takes_anything(rule)) {
                return None;
            }
            let is_property = is_map && path.last().is_some_and(|key| key.name == "properties");
            let name = if is_property { properties.name_for(part) } else { part };
            rule = resolved(&rule["additionalProperties"]);
            shape = if is_property { properties.shape(name) } else { Shape::of(rule) };
            path.push(Key { name: name.to_owned(), in_header: Some(span_of_part(heading, part)) });
        }
        Some(Self { index, owner, path, shape: Some(shape) })
    }

    /// Its cells still give their lines an unknown key, so that the key that was meant is not reported as missing.
    fn unknown(heading: &Cell<'_>, index: usize) -> Self {
        let key = Key { name: format!("column {}", index + 1), in_header: Some(heading.span) };
        Self { index, owner: Owner::Line, path: vec![key], shape: None }
    }

    /// Whether it is for this key, or for a part of it.
    pub fn is_for(&self, owner: Owner, key: &str) -> bool {
        self.owner == owner && self.path.first().is_some_and(|first| first.name == key)
    }

    pub fn name(&self) -> String {
        self.path.iter().map(|key| key.name.as_str()).collect::<Vec<_>>().join(".")
    }
}

impl Sheet<'_> {
    pub(super) fn read_columns(&mut self, properties: &PropertyTypes) {
        let subject = self.header.subject;
        let mut faults = Vec::from_iter(self.header.record.quote_fault());
        let mut first_by_name = HashMap::new();
        for (index, heading) in self.header.record.cells.iter().enumerate() {
            if heading.text.is_empty() || heading.text.starts_with('#') {
                continue;
            }
            if self.columns.len() == MOST_COLUMNS {
                let message = format!("this sheet has more than {MOST_COLUMNS} columns, which is the limit");
                faults.push(
                    Diagnostic::error(Code::Limit, heading.span, message)
                        .help("split it into several sheets"),
                );
                break;
            }
            let Some(column) = Column::named(heading, index, subject, properties) else {
                self.diagnostics.push(unknown_column(heading, subject, properties));
                self.columns.push(Column::unknown(heading, index));
                continue;
            };
            let first = *first_by_name.entry((column.owner, column.name())).or_insert(heading.span);
            if first == heading.span {
                self.columns.push(column);
            } else {
                let message = format!("the column {} appears twice", quoted(&heading.text));
                let diagnostic = Diagnostic::error(Code::DuplicateKey, heading.span, message);
                let help = "merge the two, or put # before the name of the one that is not meant";
                faults.push(diagnostic.related(first, "first here").help(help));
            }
        }
        for fault in faults {
            self.report_broken(fault);
        }
    }
}

fn rule_of(subject: Subject) -> &'static Value {
    match subject {
        Subject::Items => definition("item"),
        Subject::Rows => definition("row"),
    }
}

fn span_of_part(heading: &Cell<'_>, part: &str) -> Span {
    match heading.text.rfind(part) {
        Some(offset) if !heading.text.contains('"') => {
            let start = heading.span.start + offset as u32;
            Span { start, end: start + part.len() as u32, ..heading.span }
        }
        _ => heading.span,
    }
}

fn unknown_column(heading: &Cell<'_>, subject: Subject, properties: &PropertyTypes) -> Diagnostic {
    let name = &*heading.text;
    let rule = rule_of(subject);
    let mut names: Vec<_> = keys(rule).filter(|key| *key != "rows").map(str::to_owned).collect();
    let mut nested = Vec::new();
    for outer in &names {
        nested.extend(keys(&rule["properties"][outer]).map(|inner| format!("{outer}.{inner}")));
    }
    let noun = match subject {
        Subject::Items => "items",
        Subject::Rows => {
            names.extend(COUNT_KEYS.map(str::to_owned));
            nested.extend(properties.names().map(|name| format!("properties.{name}")));
            "rows"
        }
    };
    let ends_alike = |full: &&str| full.split_once('.').is_some_and(|(_, inner)| similar(inner, name));
    let alias = rule["x-aliases"][name.to_lowercase()].as_str().filter(|alias| *alias != "rows");
    let meant = alias
        .or_else(|| nested.iter().map(String::as_str).find(ends_alike))
        .or_else(|| closest(name, names.iter().chain(&nested).map(String::as_str)));
    let is_key_of_a_row = keys(rule_of(Subject::Rows)).any(|key| similar(key, name));
    let otherwise = if subject == Subject::Items && is_key_of_a_row {
        "it is a column of a sheet of rows, which needs the column \"loot_table\"".to_owned()
    } else {
        format!("to leave it out, put # before its name; the columns are {}", names.join(", "))
    };
    let message = format!("{} is not a column of a sheet of {noun}", quoted(name));
    Diagnostic::error(Code::UnknownKey, heading.span, message).help(Help::suggest_or(meant, otherwise))
}
