//! The name of a row in messages and traces.

use super::Model;
use super::assignment::{Assigned, Assignment};
use super::row::{Row, Source};

impl Row {
    /// What a person would call this row.
    pub fn label(&self, model: &Model) -> String {
        let source = match &self.source {
            Source::Nothing => "nothing".to_owned(),
            Source::Item(item) => model.items.name(*item).to_owned(),
            Source::Table(table) => format!("table {}", model.tables.name(*table)),
            Source::Script(call) => format!("script {}", call.name),
            Source::Rows(group) if group.rows.len() == 1 => "group of 1 row".to_owned(),
            Source::Rows(group) => format!("group of {} rows", group.rows.len()),
            Source::Properties => {
                let assignments = self.rules().properties.iter();
                let described: Vec<_> = assignments.map(|assignment| assignment.describe(model)).collect();
                format!("properties {}", described.join(", "))
            }
            Source::Unknown(what) => what.to_string(),
        };
        match (self.name(), &self.source) {
            (Some(name), Source::Rows(_)) => name.to_owned(),
            (Some(name), _) => format!("{source} ({name})"),
            (None, _) => source,
        }
    }
}

impl Assignment {
    /// For example, `damage = 1 to 5`.
    pub fn describe(&self, model: &Model) -> String {
        let name = model.properties.name(self.property);
        match &self.value {
            Assigned::Fixed(value) => format!("{name} = {value}"),
            Assigned::Range { min, max } => format!("{name} = {min} to {max}"),
            Assigned::Formula(formula) => format!("{name} = {}", formula.text),
        }
    }
}
