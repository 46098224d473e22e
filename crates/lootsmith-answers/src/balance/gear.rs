//! Joins the combat model to loot: what each item is worth, and each table.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use lootsmith_combat::{Level, Worth};
use lootsmith_core::model::{Horizon, Reach};
use lootsmith_core::odds::{Method, Question, Summary, Unanswerable};
use lootsmith_core::{ItemId, Scenario, TableId};
use lootsmith_diagnostics::Diagnostic;
use lootsmith_format::Checked;
use lootsmith_format_native::combat::gear;
use serde::Serialize;

use crate::loot::{CaveatMessage, caveat_messages, display_name};

/// Each list has the most valuable first.
#[derive(Serialize)]
pub struct GearAnswer {
    pub items: Vec<ItemWorth>,
    pub tables: Vec<TableWorth>,
}

#[derive(Serialize)]
pub struct ItemWorth {
    pub item: String,
    pub name: String,
    /// In points of health.
    pub worth: Option<f64>,
    /// The fraction by which it raises EHP × EDPS.
    pub power_gain: Option<f64>,
    pub table_overflow: bool,
}

#[derive(Serialize)]
pub struct TableWorth {
    pub table: String,
    /// The mean worth of the drops of the player's next event.
    pub worth: Option<f64>,
    /// Only where pity or statuses may make the long run differ.
    pub long_run_worth: Option<f64>,
    pub method: Method,
    pub caveats: Vec<CaveatMessage>,
}

/// The worth of each item of a pack that has `stats`.
pub(super) struct PricedItems<'a> {
    pack: &'a Checked,
    worths: BTreeMap<ItemId, Worth>,
}

impl<'a> PricedItems<'a> {
    /// Fails if an item has a stat that the combat model does not accept.
    pub fn new(pack: &'a Checked, level: &Level<'_>) -> Result<Self, Vec<Diagnostic>> {
        let mut worths = BTreeMap::new();
        let mut errors = Vec::new();
        for (id, _, item) in pack.model.items.iter() {
            if item.stats.is_empty() {
                continue;
            }
            match gear(level.solution, item) {
                Ok(amounts) => {
                    worths.insert(id, level.worth(&amounts));
                }
                Err(found) => errors.extend(found),
            }
        }
        if errors.is_empty() { Ok(Self { pack, worths }) } else { Err(errors) }
    }

    /// Prices the tables that can drop these items. `None` if no item has stats.
    pub fn answer(&self, scenario: &Scenario) -> Result<Option<GearAnswer>, Unanswerable> {
        if self.worths.is_empty() {
            return Ok(None);
        }
        let model = &self.pack.model;
        let mut items = Vec::new();
        for (id, worth) in &self.worths {
            items.push(ItemWorth {
                item: model.items.name(*id).to_owned(),
                name: display_name(model, *id),
                worth: worth.points,
                power_gain: worth.power_gain,
                table_overflow: worth.table_overflow,
            });
        }
        let mut tables = Vec::new();
        for table in model.tables.ids() {
            let reach = Reach::of(model, [table]);
            if self.worths.keys().any(|item| reach.may_drop(*item)) {
                tables.push(self.price_table(table, scenario)?);
            }
        }
        items.sort_by(|a, b| most_valuable_first(a.worth, b.worth));
        tables.sort_by(|a, b| most_valuable_first(a.worth, b.worth));
        Ok(Some(GearAnswer { items, tables }))
    }

    fn price_table(&self, table: TableId, scenario: &Scenario) -> Result<TableWorth, Unanswerable> {
        let question = Question::new(self.pack.calculator(), table, scenario);
        let next_event = question.odds()?;
        let mut method = next_event.method;
        let mut long_run_worth = None;
        let mut caveats = question.quick_caveats(&next_event);
        // The answer has the long run itself, so it needs no caveat about that.
        caveats.retain(|caveat| !caveat.is_about_long_run());
        let mut caveats = caveat_messages(&caveats);

        if question.evolves() {
            let question = question.over(Horizon::LongRun);
            let long_run = question.odds()?;
            method = method.max(long_run.method);
            long_run_worth = self.mean_worth(&long_run.value);
            for caveat in caveat_messages(&question.quick_caveats(&long_run)) {
                if !caveats.contains(&caveat) {
                    caveats.push(caveat);
                }
            }
        }
        Ok(TableWorth {
            table: self.pack.model.tables.name(table).to_owned(),
            worth: self.mean_worth(&next_event.value),
            long_run_worth,
            method,
            caveats,
        })
    }

    /// The sum of each item's worth times its mean count. `None` if one of them has no finite worth.
    fn mean_worth(&self, odds: &Summary) -> Option<f64> {
        let mut sum = 0.0;
        for (item, rate) in &odds.items {
            if let Some(worth) = self.worths.get(item) {
                sum += worth.points? * rate.mean;
            }
        }
        Some(sum)
    }
}

/// Gear that makes a player impossible to hurt has no finite worth, and comes first.
fn most_valuable_first(a: Option<f64>, b: Option<f64>) -> Ordering {
    b.unwrap_or(f64::MAX).total_cmp(&a.unwrap_or(f64::MAX))
}

#[cfg(test)]
mod tests {
    use lootsmith_format_native::combat::solution;
    use lootsmith_load::Loaded;
    use lootsmith_source::{File, Layer};

    use super::*;

    const COMBAT: &str = r#"{
        "roll_model": "independent", "max_level": 1, "growth": {"kind": "linear", "offset": 0},
        "health_per_growth": 100, "fight_seconds": 10, "attack_power_dps_share": 0.5,
        "rates": {"armor": {"total": 0.1}, "dodge": {"total": 0.1}, "parry": {"total": 0.1},
                  "crit": {"total": 0.1}, "hit": {"total": 0.9}},
        "values": {"attack_power": 1, "armor": 1, "dodge": 1, "parry": 1, "crit": 1, "hit": 1}
    }"#;

    const LOOT: &str = r#"{
        "items": [{"id": "ring", "stats": {"health": 10}}, {"id": "coal"}],
        "loot_tables": {
            "boss": {"item": "ring", "chance": 0.5, "pity": {"certain_at": 2}},
            "chest": {"rows": [{"item": "ring"}, {"item": "coal", "weight": 3}]}
        },
        "patches": [{"table": "chest", "scale": {"ring": 3}, "from": "2030-01-01T00:00:00Z"}]
    }"#;

    #[test]
    fn a_table_has_the_caveats_that_its_figures_do_not_answer() {
        let files = vec![File::new("combat.json", COMBAT), File::new("data/loot.json", LOOT)];
        let pack = Loaded::new(vec![Layer { files, ..Layer::default() }]);
        assert!(!pack.has_errors(), "{:?}", pack.diagnostics);
        let level = solution(&pack).expect("the pack has a combat model").at(1);
        let items = PricedItems::new(&pack, &level).expect("the stats are valid");
        let answer = items.answer(&Scenario::new(&pack.model)).expect("the tables are small");
        let tables = answer.expect("an item has stats").tables;
        let [boss, chest] = &tables[..] else { panic!("expected two tables") };
        let is_about =
            |worth: Option<f64>, expected: f64| worth.is_some_and(|worth| (worth - expected).abs() < 1e-6);

        // The ring is worth 10. With pity it drops once in 1.5 events, and the answer shows that itself.
        assert!(is_about(boss.worth, 5.0));
        assert!(is_about(boss.long_run_worth, 10.0 / 1.5));
        assert_eq!(boss.caveats, []);

        assert!(is_about(chest.worth, 2.5));
        let kinds: Vec<_> = chest.caveats.iter().map(|caveat| caveat.kind).collect();
        assert_eq!(kinds, ["timed_patches_left_out"]);
    }
}
