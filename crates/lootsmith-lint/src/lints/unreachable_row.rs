//! A row of a `first` group or of Minecraft's `alternatives` that an earlier row always beats.

use lootsmith_core::Model;
use lootsmith_core::model::minecraft::Role;
use lootsmith_core::model::{Row, Table};
use lootsmith_diagnostics::Diagnostic;

use crate::shared::first_groups::{
    MOST_EARLIER_ROWS, is_first_group, is_open_whenever, never_chosen, wins_when_open,
};
use crate::shared::forms::{RowFinding, in_every_form};

pub fn check(model: &Model, table: &Table, found: &mut Vec<Diagnostic>) {
    found.extend(in_every_form(table, |root, found| root.walk(&mut |row| check_group(model, row, found))));
}

fn check_group(model: &Model, group: &Row, found: &mut Vec<RowFinding>) {
    found.extend(behind_catch_all(model, group));
    if !is_first_group(group) {
        return;
    }
    let mut winners: Vec<&Row> = Vec::new();
    for row in group.children() {
        if let Some(winner) = winners.iter().find(|winner| is_open_whenever(winner, row)) {
            found.push(never_chosen(model, winner, row));
            // A winner without a gate beats all the later rows too, which is the same fault.
            if !winner.is_conditional() {
                return;
            }
        }
        if wins_when_open(row) && winners.len() < MOST_EARLIER_ROWS {
            winners.push(row);
        }
    }
}

/// The first child of Minecraft's `alternatives` that comes after one which cannot fail.
fn behind_catch_all(model: &Model, group: &Row) -> Option<RowFinding> {
    if !matches!(group.minecraft_rules()?.role, Role::Alternatives) {
        return None;
    }
    let pair = group.children().windows(2).find(|pair| always_succeeds(&pair[0]))?;
    let mut finding = never_chosen(model, &pair[0], &pair[1]);
    finding.diagnostic.help = Some("put the entry without conditions last".into());
    Some(finding)
}

fn always_succeeds(entry: &Row) -> bool {
    let Some(rules) = entry.minecraft_rules().filter(|rules| rules.conditions.is_empty()) else {
        return false;
    };
    let mut children = entry.children().iter();
    match rules.role {
        Role::Alternatives => children.any(|child| always_succeeds(child)),
        Role::Union if children.len() != 1 => true,
        Role::Union | Role::Sequence => children.all(|child| always_succeeds(child)),
        Role::Plain | Role::Pool { .. } => true,
    }
}
