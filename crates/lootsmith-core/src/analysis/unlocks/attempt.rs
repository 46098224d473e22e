//! A scenario to try, and how it differs from the one that was asked about.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::model::{Model, time};
use crate::plan::Scenario;

pub(super) struct Attempt {
    pub scenario: Scenario,
    /// A phrase for each difference.
    pub conditions: Arc<[String]>,
    /// How far the numbers have moved, all together.
    distance: f64,
}

impl Attempt {
    pub fn new(model: &Model, start: &Scenario, scenario: Scenario) -> Self {
        let mut phrases = Vec::new();
        let mut distance = 0.0;
        for (id, name, _) in model.inputs.iter() {
            let before = start.inputs.get(id);
            let after = scenario.inputs.get(id);
            if after != before {
                phrases.push(format!("{name} = {after}"));
                distance +=
                    before.number().zip(after.number()).map_or(1.0, |(before, after)| (after - before).abs());
            }
        }
        for (id, holding) in scenario.player.inventory.iter() {
            if holding.count != start.player.owned(id) {
                let name = model.items.get(id).and_then(|item| item.name.as_ref()).unwrap_or(id);
                phrases.push(format!("{} × {name} owned", holding.count));
                distance += holding.count as f64;
            }
        }
        for id in scenario.player.statuses.keys() {
            if !start.player.statuses.contains_key(id) {
                let name = model.statuses.get(id).and_then(|status| status.name.as_ref()).unwrap_or(id);
                phrases.push(format!("the status {name}"));
            }
        }
        if let Some(at) = scenario.at.filter(|at| Some(*at) != start.at) {
            phrases.push(format!("the time {}", time::show(at)));
        }
        Self { scenario, conditions: phrases.into(), distance }
    }

    pub fn compare_size(&self, other: &Self) -> Ordering {
        self.conditions.len().cmp(&other.conditions.len()).then(self.distance.total_cmp(&other.distance))
    }
}
