//! Finds questions about properties that are probably not what the user meant.

use std::collections::BTreeSet;

use super::caveat::Caveat;
use crate::model::{Assigned, GroupBy, Model, Pattern, PropertyId, Value, help_for_unknown};
use crate::odds::{Effort, Question};

/// A text property need not declare its values, so a typo in a pattern cannot be refused.
pub(super) fn texts_never_given(question: &Question<'_>, pattern: &Pattern) -> Vec<Caveat> {
    let model = question.model;
    let mut caveats = Vec::new();
    for test in pattern.tests() {
        let Value::Text(text) = &test.operand else { continue };
        if text.is_empty() || !model.properties[test.property].allowed.is_empty() {
            continue;
        }
        let mut given = texts_in_rows(model, test.property);
        if !given.contains(&**text) {
            given.extend(texts_that_drop(question, test.property));
        }
        if !given.contains(&**text) {
            caveats.push(Caveat::TextNeverGiven {
                property: model.properties.name(test.property).to_owned(),
                text: text.clone(),
                help: help_for_unknown(text, given.iter().map(String::as_str)),
            });
        }
    }
    caveats
}

fn texts_in_rows(model: &Model, property: PropertyId) -> BTreeSet<String> {
    let mut texts: BTreeSet<_> = model.properties[property].tested.iter().map(ToString::to_string).collect();
    for root in model.tables.iter().flat_map(|(_, _, table)| table.roots()) {
        root.walk(&mut |row| {
            for assignment in &row.rules().properties {
                if let Assigned::Fixed(value) = &assignment.value
                    && assignment.property == property
                {
                    texts.insert(value.bare());
                }
            }
        });
    }
    texts
}

/// These include the texts that scripts give.
fn texts_that_drop(question: &Question<'_>, property: PropertyId) -> Vec<String> {
    let question = question.with_effort(Effort::Minimal);
    match question.groups(GroupBy::Property(property), &Pattern::any(question.model)) {
        Ok(groups) => groups.value.iter().map(|group| group.value.bare()).collect(),
        Err(_) => Vec::new(),
    }
}
