//! Compares the odds of the exported files with those of the source, for every table at every point.
//!
//! The compiler has no part in either side: one comes from the source's plan, and the other from the game's JSON.

use std::collections::BTreeMap;

use lootsmith_core::Scenario;
use lootsmith_core::model::minecraft::Label;
use lootsmith_core::model::{ItemId, Model, Pattern, TableId};
use lootsmith_core::odds::{Answer, Answered, Method, Question, Rate};
use lootsmith_core::support::parallel;
use lootsmith_diagnostics::{Code, Diagnostic, quoted};
use lootsmith_format::Checked;
use serde::Serialize;

use crate::compile::CUT;
use crate::inputs::{Test, value_of};
use crate::items::{Forms, start_of_data};
use crate::tables::{ExportedTable, SIMPLIFY, refuse_table};

/// The most that two figures may differ, as a part of the larger.
const TOLERANCE: f64 = 1e-5;
/// Below these, a difference is not compared. The chance of nothing is a long product, which multiplies rounding errors.
const LEAST_ITEM_CHANCE: f64 = 1e-24;
const LEAST_CHANCE_OF_NOTHING: f64 = 1e-16;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Proof {
    /// One for each table at each combination of its inputs.
    pub comparisons: usize,
    /// As a part of the figure.
    pub tolerance: f64,
    /// The chance that an open-ended loop may have lost. It is 0 if none was cut.
    pub cut: f64,
}

pub(crate) struct Prover<'a> {
    pub source: &'a Checked,
    pub exported: &'a Checked,
    pub tables: &'a [ExportedTable],
    pub table_ids: &'a BTreeMap<TableId, String>,
    pub forms: &'a Forms,
}

/// How an item of the source is found among the game's stacks.
enum Counterpart {
    Id(ItemId),
    /// For items that share an id. It is an index into the patterns.
    Pattern(usize),
}

#[derive(Default)]
struct Counterparts {
    by_item: BTreeMap<ItemId, Counterpart>,
    patterns: Vec<Pattern>,
}

impl Prover<'_> {
    pub fn prove(&self, found: &mut Vec<Diagnostic>) -> Proof {
        let cut = if self.tables.iter().any(|table| table.is_cut) { CUT } else { 0.0 };
        let mut proof = Proof { comparisons: 0, tolerance: TOLERANCE, cut };
        self.pass_on_errors(found);
        if self.exported.has_errors() {
            return proof;
        }
        let counterparts = self.counterparts();
        for table in self.tables {
            let points: Vec<_> =
                (0..table.grid.point_count()).filter(|point| table.grid.can_happen(*point)).collect();
            proof.comparisons += points.len();
            // In batches, so that a table that is too large fails soon.
            let failure = points.chunks(16).find_map(|batch| {
                let results = parallel::map(batch, |point| self.compare(table, *point, &counterparts));
                batch.iter().zip(results).find_map(|(point, result)| Some((*point, result.err()?)))
            });
            if let Some((point, problem)) = failure {
                let problem = format!("{problem}{}", table.grid.describe(&self.source.model, point));
                found.push(refuse_table(&self.source.model, table.id, &problem).help(SIMPLIFY));
            }
        }
        proof
    }

    fn pass_on_errors(&self, found: &mut Vec<Diagnostic>) {
        let model = &self.source.model;
        for error in self.exported.diagnostics.iter().filter(|finding| finding.is_error()) {
            let path = &self.exported.sources.text(error.span).path;
            let in_file = |table: &&ExportedTable| {
                let table = self.exported.model.tables.get(&self.table_ids[&table.id]);
                table.is_some_and(|table| table.origin.file == error.span.file)
            };
            let table = self.tables.iter().find(in_file).or(self.tables.first());
            let origin = table.map(|table| model.tables[table.id].origin).unwrap_or_default();
            let message = format!("the exported file {path} cannot be read back: {}", error.message);
            found.push(Diagnostic::error(Code::NotExportable, origin, message).help(SIMPLIFY));
        }
    }

    fn counterparts(&self) -> Counterparts {
        let source = &self.source.model;
        let exported = &self.exported.model;
        let mut by_base = BTreeMap::<&str, Vec<ItemId>>::new();
        for (item, form) in self.forms {
            by_base.entry(&form.base).or_default().push(*item);
        }
        let mut counterparts = Counterparts::default();
        let data = exported.properties.find(Label::CustomData.name());
        for (base, items) in by_base {
            let Some((base, data)) = exported.items.find(base).zip(data) else { continue };
            if let [only] = items[..] {
                counterparts.by_item.insert(only, Counterpart::Id(base));
                continue;
            }
            for &item in &items {
                let pattern = if self.forms[&item].is_custom {
                    Pattern::with_parts(exported, base, data, &[start_of_data(source, item)], &[])
                } else {
                    let others = items.iter().filter(|other| **other != item);
                    let others: Vec<_> = others.map(|other| start_of_data(source, *other)).collect();
                    Pattern::with_parts(exported, base, data, &[], &others)
                };
                counterparts.by_item.insert(item, Counterpart::Pattern(counterparts.patterns.len()));
                counterparts.patterns.push(pattern);
            }
        }
        counterparts
    }

    /// The error says what differs.
    fn compare(
        &self,
        table: &ExportedTable,
        point: usize,
        counterparts: &Counterparts,
    ) -> Result<(), String> {
        let model = &self.source.model;
        let scenario = table.grid.scenario_at(model, point);
        let wanted =
            complete(Question::new(self.source.calculator(), table.id, &scenario).odds(), "its odds")?;

        let game_table =
            self.exported.model.tables.find(&self.table_ids[&table.id]).ok_or("it was not read back")?;
        let scenario = game_scenario(&self.exported.model, table, point);
        let question = Question::new(self.exported.calculator(), game_table, &scenario);
        let by_id = complete(question.odds(), "the odds of its exported form")?;
        let may_drop = |pattern: &Pattern| pattern.items().any(|item| by_id.rate(item).chance > 0.0);
        let by_pattern = if counterparts.patterns.iter().any(may_drop) {
            complete(question.rates(&counterparts.patterns), "the odds of its exported form")?
        } else {
            Vec::new()
        };

        let cut = if table.is_cut { CUT } else { 0.0 };
        for item in wanted.items.iter().map(|(item, _)| item).chain(counterparts.by_item.keys()) {
            let got = match counterparts.by_item.get(item) {
                Some(Counterpart::Id(id)) => by_id.rate(*id),
                Some(Counterpart::Pattern(index)) => by_pattern.get(*index).copied().unwrap_or_default(),
                None => Rate::default(),
            };
            compare_rates(wanted.rate(*item), got, cut + LEAST_ITEM_CHANCE)
                .map_err(|difference| format!("for {}, {difference}", quoted(model.items.name(*item))))?;
        }
        compare("the chance of nothing", wanted.empty, by_id.empty, cut + LEAST_CHANCE_OF_NOTHING)
    }
}

/// The inputs of the Minecraft front end that mean the same as a point.
pub(crate) fn game_scenario(exported: &Model, table: &ExportedTable, point: usize) -> Scenario {
    let mut scenario = Scenario::new(exported);
    for (axis, step) in table.grid.axes.iter().zip(table.grid.steps_at(point)) {
        let name = match &axis.test {
            Test::Luck => "luck",
            Test::Fortune => "fortune",
            Test::SilkTouch => "silk_touch",
            Test::Looting => "looting",
            Test::KilledByPlayer => "killed_by_player",
            Test::Score { objective, of_killer: false } => &format!("score.{objective}"),
            Test::Score { objective, of_killer: true } => &format!("score.attacking_player.{objective}"),
        };
        if let Some(input) = exported.inputs.find(name) {
            scenario.inputs.set(input, value_of(exported.inputs[input].kind, axis.steps[step]));
        }
    }
    scenario
}

fn complete<T>(answer: Answered<T>, subject: &str) -> Result<T, String> {
    match answer {
        Ok(Answer { faults, .. }) if !faults.is_empty() => {
            Err(format!("{subject} meet a limit: {}", faults[0].message))
        }
        Ok(Answer { unknowns, .. }) if !unknowns.is_empty() => {
            Err(format!("{subject} depend on {}", unknowns[0].what))
        }
        Ok(Answer { value, method: Method::Exact | Method::Bounded, error, .. }) if error < CUT => Ok(value),
        _ => Err(format!("{subject} are too large to compute, so the export cannot be checked")),
    }
}

fn compare_rates(wanted: Rate, got: Rate, lost_chance: f64) -> Result<(), String> {
    compare("the chance", wanted.chance, got.chance, lost_chance)?;
    let usual_count = if wanted.chance > 0.0 { wanted.mean / wanted.chance } else { 1.0 };
    compare("the mean", wanted.mean, got.mean, lost_chance * usual_count)
}

fn compare(figure: &str, wanted: f64, got: f64, lost: f64) -> Result<(), String> {
    if (wanted - got).abs() <= TOLERANCE * wanted.max(got) + lost {
        Ok(())
    } else {
        Err(format!("{figure} would be {got:e} in the game, and not {wanted:e}"))
    }
}
