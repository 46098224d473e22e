//! Joins the combat model to loot: what each item is worth, and each table.

use lootsmith_combat::Level;
use lootsmith_core::model::Reach;
use lootsmith_core::odds::{Method, Question};
use lootsmith_format_native::combat::gear;
use lootsmith_load::Loaded;
use serde::Serialize;

use crate::failure::Outcome;
use crate::flags::{ScenarioFlags, TableFormat};
use crate::output::{Out, diagnostics, figures};

/// Each list has the most valuable first.
pub struct Gear {
    pub items: Vec<ItemWorth>,
    pub tables: Vec<TableWorth>,
}

#[derive(Serialize)]
pub struct ItemWorth {
    pub item: String,
    pub name: String,
    pub worth: Option<f64>,
    pub power_gain: Option<f64>,
    pub table_overflow: bool,
}

#[derive(Serialize)]
pub struct TableWorth {
    pub table: String,
    /// Per event, for a fresh player.
    pub worth: Option<f64>,
    /// Where pity or statuses may make the long run differ.
    pub long_run_worth: Option<f64>,
    pub method: Method,
}

/// `None` if no item has stats.
pub fn price(
    pack: &Loaded,
    level: &Level<'_>,
    flags: &ScenarioFlags,
    format: TableFormat,
    out: &mut Out,
) -> Outcome<Option<Gear>> {
    let (model, mut worths, mut faults) = (&pack.model, std::collections::BTreeMap::new(), Vec::new());
    for (id, _, item) in model.items.iter().filter(|(_, _, item)| !item.stats.is_empty()) {
        worths.extend(
            gear(level.solution, item)
                .map_err(|found| faults.extend(found))
                .map(|gear| (id, level.worth(&gear))),
        );
    }
    if !faults.is_empty() {
        return diagnostics::refuse(&faults, &pack.sources, format.into(), out).map(|()| None);
    }
    let (scenario, mut tables) = (flags.scenario(model)?, Vec::new());
    let drops_gear = |table: &_| {
        Some(Reach::of(model, [*table])).is_some_and(|reach| worths.keys().any(|item| reach.may_drop(*item)))
    };
    for table in model.tables.ids().filter(drops_gear) {
        let question = Question::new(pack.calculator(), table, &scenario);
        let fresh = question.odds()?;
        let later = question
            .evolves()
            .then(|| question.over(lootsmith_core::model::Horizon::LongRun).odds())
            .transpose()?;
        let [worth, long_run_worth] = [Some(&fresh), later.as_ref()].map(|answer| {
            answer?
                .value
                .items
                .iter()
                .filter_map(|(item, rate)| Some(worths.get(item)?.points.map(|points| points * rate.mean)))
                .sum::<Option<f64>>()
                .map(|sum| sum + 0.0)
        });
        let method = later.map_or(fresh.method, |later| later.method.max(fresh.method));
        tables.push(TableWorth { table: model.tables.name(table).to_owned(), worth, long_run_worth, method });
    }
    let item = |(id, worth): (_, lootsmith_combat::Worth)| ItemWorth {
        item: model.items.name(id).to_owned(),
        name: figures::name_of(model, id),
        worth: worth.points,
        power_gain: worth.power_gain,
        table_overflow: worth.table_overflow,
    };
    let mut items: Vec<_> = worths.into_iter().map(item).collect();
    // What makes a player impossible to hurt has no finite worth, and ranks first.
    let rank = |a: Option<f64>, b: Option<f64>| b.unwrap_or(f64::MAX).total_cmp(&a.unwrap_or(f64::MAX));
    items.sort_by(|a, b| rank(a.worth, b.worth));
    tables.sort_by(|a, b| rank(a.worth, b.worth));
    Ok((!items.is_empty()).then_some(Gear { items, tables }))
}
