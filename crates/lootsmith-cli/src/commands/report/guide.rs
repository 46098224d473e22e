//! A pack at one set of inputs, and what the page asks about the pack as a whole.

use std::sync::OnceLock;

use lootsmith_core::analysis::pack_tests;
use lootsmith_core::model::{Horizon, Id, Reach, Recipe};
use lootsmith_core::odds::{Answer, Effort, Question, Summary};
use lootsmith_core::support::parallel;
use lootsmith_core::{ItemId, Scenario, TableId};
use lootsmith_diagnostics::{Diagnostic, Span};
use lootsmith_load::Loaded;
use serde_json::{Value, json};

use super::curves;

const MOST_DIAGNOSTICS: usize = 500;
/// How many characters of a line are quoted on each side of a fault.
const MARGIN: usize = 70;

pub struct Guide<'a> {
    pub pack: &'a Loaded,
    pub scenario: Scenario,
    /// By table.
    odds: Vec<OnceLock<Box<TableOdds>>>,
    /// By item, the tables that may drop it.
    droppers: OnceLock<Vec<Vec<TableId>>>,
}

/// Each is `None` if it is too large to compute.
pub struct TableOdds {
    pub fresh: Option<Answer<Summary>>,
    pub evolves: bool,
    /// Only for a table that evolves.
    pub long_run: Option<Answer<Summary>>,
}

impl<'a> Guide<'a> {
    pub fn new(pack: &'a Loaded, scenario: Scenario) -> Self {
        Self {
            pack,
            scenario,
            odds: pack.model.tables.ids().map(|_| OnceLock::new()).collect(),
            droppers: OnceLock::new(),
        }
    }

    pub fn question(&self, table: TableId) -> Question<'_> {
        Question::new(self.pack.calculator(), table, &self.scenario)
    }

    pub fn odds(&self, table: TableId) -> &TableOdds {
        self.odds[table.index()].get_or_init(|| {
            let (question, evolves) = (self.question(table), self.question(table).evolves());
            let long_run = evolves.then(|| question.over(Horizon::LongRun).odds().ok()).flatten();
            Box::new(TableOdds { fresh: question.odds().ok(), evolves, long_run })
        })
    }

    pub fn pack(&self, has_worlds: bool) -> Value {
        let model = &self.pack.model;
        let mut is_event = vec![false; model.tables.len()];
        model.entry_tables().into_iter().for_each(|table| is_event[table.index()] = true);
        let tables =
            model.tables.iter().map(|(id, name, _)| json!({"id": name, "event": is_event[id.index()]}));
        let items = model.items.iter().map(|(_, id, item)| {
            without_nulls(json!({"id": id, "name": item.name, "kind": item.kind, "rarity": item.rarity}))
        });
        let inputs = model.inputs.iter().map(|(id, name, input)| {
            json!({"name": name, "kind": input.kind, "value": self.scenario.inputs.get(id), "min": input.min, "max": input.max, "allowed": input.allowed})
        });
        let statuses = model.statuses.iter().map(|(_, id, status)| json!({"id": id, "name": status.name, "given": self.scenario.player.statuses.contains_key(id)}));
        json!({
            "name": title(self.pack), "version": self.pack.version(), "luck": curves::luck_range(model, model.tables.ids()),
            "tables": Value::from_iter(tables), "items": Value::from_iter(items), "inputs": Value::from_iter(inputs),
            "statuses": Value::from_iter(statuses), "recipes": Value::from_iter(model.recipes.iter().map(|recipe| self.recipe(recipe))),
            "findings": findings(self.pack, &self.pack.diagnostics),
            "fresh": self.scenario.player == lootsmith_core::Player::default(), "combat": lootsmith_format_native::combat::solution(self.pack).is_some(), "observed": has_worlds,
        })
    }

    fn recipe(&self, recipe: &Recipe) -> Value {
        let items = &self.pack.model.items;
        let ingredients = recipe.ingredients.iter().map(|ingredient| {
            json!({"choices": Value::from_iter(ingredient.choices.iter().map(|item| items.name(*item))), "amount": ingredient.amount})
        });
        without_nulls(json!({
            "output": items.name(recipe.output.item), "count": recipe.output.count, "ingredients": Value::from_iter(ingredients),
            "station": recipe.station, "when": recipe.when.as_ref().map(|when| &when.text),
        }))
    }

    /// The tables that drop an item, or would at other inputs.
    pub fn sources(&self, item: ItemId) -> Value {
        let model = &self.pack.model;
        let tables = &self.droppers.get_or_init(|| self.find_droppers())[item.index()];
        if tables.iter().any(|table| self.odds[table.index()].get().is_none()) {
            parallel::map(tables, |table| _ = self.odds(*table));
        }
        let source = |&table: &TableId| {
            let figures = |answer: &Answer<Summary>| {
                let rate = answer.value.rate(item);
                json!({"chance": rate.chance, "mean": rate.mean, "method": answer.method, "failure": answer.value.failure})
            };
            let TableOdds { fresh, long_run, .. } = self.odds(table);
            let drops =
                [fresh, long_run].into_iter().flatten().any(|answer| answer.value.rate(item).chance > 0.0);
            // A script that computes its ids could drop anything, which is not worth saying.
            (drops || fresh.is_none() || Reach::of(model, [table]).items.contains(&item)).then(|| {
                without_nulls(json!({"table": model.tables.name(table), "fresh": fresh.as_ref().map(figures), "longRun": long_run.as_ref().map(figures)}))
            })
        };
        tables.iter().filter_map(source).collect()
    }

    fn find_droppers(&self) -> Vec<Vec<TableId>> {
        let model = &self.pack.model;
        let mut droppers = vec![Vec::new(); model.items.len()];
        let hooks_drops = model.statuses.iter().any(|(_, _, status)| status.hook.is_some());
        for table in model.tables.ids() {
            let reach = Reach::of(model, [table]);
            // A hook can rename a stack in ways that its text does not show.
            match reach.any_item || reach.has_hooks || hooks_drops {
                true => droppers.iter_mut().for_each(|tables| tables.push(table)),
                false => reach.items.iter().for_each(|item| droppers[item.index()].push(table)),
            }
        }
        droppers
    }

    pub fn tests(&self) -> Value {
        let verdict = |verdict: pack_tests::Verdict| {
            let faults: Vec<_> = verdict.faults.iter().map(Diagnostic::from).collect();
            json!({"name": verdict.name, "findings": findings(self.pack, &faults)})
        };
        pack_tests::run(self.pack.calculator(), Effort::Full).into_iter().map(verdict).collect()
    }
}

/// A large pack would repeat them thousands of times.
pub fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|members| members.retain(|_, value| !value.is_null()));
    object
}

pub fn title(pack: &Loaded) -> String {
    let folder = || {
        let layer = pack.layers.last()?;
        Some(
            layer
                .folder
                .as_deref()
                .unwrap_or(layer.label.as_ref())
                .file_name()?
                .to_string_lossy()
                .into_owned(),
        )
    };
    pack.name.clone().or_else(folder).unwrap_or_else(|| "Loot".to_owned())
}

/// A page may be published, so it names no folder above a pack's own.
fn unplaced(pack: &Loaded, text: &str) -> String {
    let labels = pack.layers.iter().filter_map(|layer| Some((&layer.label, layer.label.rsplit_once('/')?.1)));
    labels.fold(text.to_owned(), |text, (label, own)| text.replace(label, own))
}

pub fn place(pack: &Loaded, span: Span) -> String {
    let text = pack.sources.text(span);
    let path = if pack.layers.len() > 1 { unplaced(pack, &text.full_path()) } else { text.path.clone() };
    format!("{path}:{}", text.line_of(span.start) + 1)
}

pub fn findings(pack: &Loaded, diagnostics: &[Diagnostic]) -> Value {
    let finding = |diagnostic: &Diagnostic| {
        let (span, text) = (diagnostic.span, pack.sources.text(diagnostic.span));
        let (line_start, line) = text.line(text.line_of(span.start));
        let [start, end] =
            [span.start, span.end].map(|offset| line.floor_char_boundary(offset as usize - line_start));
        let before = line[line.floor_char_boundary(start.saturating_sub(MARGIN))..start].trim_start();
        let [fault, after] =
            [&line[start..end], &line[end..]].map(|part| &part[..part.floor_char_boundary(MARGIN)]);
        json!({
            "code": diagnostic.code, "severity": diagnostic.severity, "message": unplaced(pack, &diagnostic.message),
            "help": diagnostic.help.as_ref().map(ToString::to_string), "place": place(pack, span), "excerpt": [before, fault, if end - start > MARGIN { "…" } else { after }],
        })
    };
    json!({"list": Value::from_iter(diagnostics.iter().take(MOST_DIAGNOSTICS).map(finding)), "omitted": diagnostics.len().saturating_sub(MOST_DIAGNOSTICS)})
}
