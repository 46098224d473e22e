//! The answer of `diff`.

use indexmap::IndexSet;
use lootsmith_core::Model;
use lootsmith_core::Scenario;
use lootsmith_core::analysis::diff::{Depth, Diff, Followers, Side, diff};
use lootsmith_core::odds::caveats::Caveat;
use lootsmith_core::odds::{Allowance, Horizon, Question};
use lootsmith_diagnostics::Code;
use lootsmith_format::Checked;
use lootsmith_source::Located;
use serde::Serialize;

use super::caveats::{CaveatMessage, TableCaveat};
use super::coefficients::{CoefficientChange, coefficient_changes};
use crate::check::locate_faults;

/// One of the two versions that are compared.
#[derive(Clone, Copy)]
pub struct PackVersion<'a> {
    pub pack: &'a Checked,
    pub scenario: &'a Scenario,
}

#[derive(Default, Serialize)]
pub struct DiffAnswer {
    #[serde(flatten)]
    pub diff: Diff,
    pub diagnostics: Vec<Located>,
    pub coefficients: Vec<CoefficientChange>,
    pub caveats: Vec<TableCaveat>,
    /// What the game does not load of each version, and what else makes the two hard to compare.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl DiffAnswer {
    pub fn compute(
        old: PackVersion<'_>,
        new: PackVersion<'_>,
        depth: Depth,
        followers: Followers<'_>,
        allowance: &Allowance,
    ) -> Self {
        let before = with_presets_of(new, old);
        let old = PackVersion { scenario: &before, ..old };
        let after = with_presets_of(old, new);
        let new = PackVersion { scenario: &after, ..new };
        let old_side = Side::new(old.pack.calculator(), old.scenario);
        let new_side = Side::new(new.pack.calculator(), new.scenario);
        let diff = diff(old_side, new_side, depth, followers, allowance);
        Self {
            diagnostics: locate_faults(&diff.faults, &new.pack.sources),
            coefficients: coefficient_changes(old.pack, new.pack),
            caveats: caveats(&diff, old, new),
            notes: notes(&old.pack.model, &new.pack.model)
                .into_iter()
                .chain(only_one_has_base(old, new))
                .collect(),
            diff,
        }
    }
}

/// The `inputs` of a data pack's settings are a part of the question, so both versions get them.
fn with_presets_of(other: PackVersion<'_>, version: PackVersion<'_>) -> Scenario {
    let inputs = &version.pack.model.inputs;
    let mut scenario = version.scenario.clone();
    for &preset in &other.pack.model.preset_inputs {
        if let Some(input) = inputs.find(other.pack.model.inputs.name(preset))
            && let Some(value) = inputs[input].allows(other.scenario.inputs.get(preset))
        {
            scenario.inputs.set(input, value);
        }
    }
    scenario
}

/// The game's own tables would all seem to be removed or added.
fn only_one_has_base(old: PackVersion<'_>, new: PackVersion<'_>) -> Option<String> {
    let lacks_base = |version: PackVersion<'_>| {
        version.pack.diagnostics.iter().any(|found| found.code == Code::MissingBase)
    };
    let name = if lacks_base(old) { "old" } else { "new" };
    (lacks_base(old) != lacks_base(new))
        .then(|| format!("the {name} pack lacks the game's data; pass it with --pack, to put it under both"))
}

fn notes(old: &Model, new: &Model) -> Vec<String> {
    let versions = if old.left_out == new.left_out {
        vec![("both packs", new)]
    } else {
        vec![("the old pack", old), ("the new pack", new)]
    };
    let with_left_out = versions.into_iter().filter(|(_, model)| !model.left_out.is_empty());
    with_left_out
        .map(|(name, model)| format!("in {name}: {}", Caveat::FilesLeftOut(model.left_out.clone())))
        .collect()
}

/// The caveats of each table that was compared, in either version.
fn caveats(diff: &Diff, old: PackVersion<'_>, new: PackVersion<'_>) -> Vec<TableCaveat> {
    let changed_tables = diff.all_changes().map(|change| change.table.as_str());
    let tables: IndexSet<&str> =
        changed_tables.chain(diff.unmoved.iter().map(String::as_str)).chain(diff.moved_tables()).collect();
    let mut caveats = Vec::new();
    for table in tables {
        let mut messages = table_caveats(table, old);
        for message in table_caveats(table, new) {
            if !messages.contains(&message) {
                messages.push(message);
            }
        }
        caveats.extend(messages.into_iter().map(|caveat| TableCaveat { table: table.to_owned(), caveat }));
    }
    caveats
}

fn table_caveats(table: &str, version: PackVersion<'_>) -> Vec<CaveatMessage> {
    let Some(table) = version.pack.model.tables.find(table) else { return Vec::new() };
    let question = Question::new(version.pack.calculator(), table, version.scenario);
    // A diff also compares the long run, where that can differ.
    let horizon = if question.evolves() { Horizon::LongRun } else { Horizon::Event };
    question
        .over(horizon)
        .caveats_without_answer()
        .iter()
        .filter(|caveat| !caveat.is_about_whole_pack())
        .map(CaveatMessage::from)
        .collect()
}
