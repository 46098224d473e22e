//! One event to try, and how to tell the user about it.

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_core::analysis::input_points::{Change, Point};
use lootsmith_core::model::{StatusId, time};
use lootsmith_core::player::Holding;
use lootsmith_core::script::{self, AnsweredFact, Fact};
use lootsmith_core::{ItemId, Model, Scenario, TableId, Time, Value};

/// How many of an item a player gets, if no code says how many are enough.
const PLENTY: u64 = 100;

#[derive(Clone)]
pub struct Trial {
    /// `None` for crafting.
    pub event: Option<TableId>,
    pub point: Point,
    pub at: Option<Time>,
    pub owned: BTreeMap<ItemId, u64>,
    pub statuses: BTreeSet<StatusId>,
    /// Whether a row on the way may need pity, so that a first event does not show the fault.
    pub may_need_pity: bool,
}

impl Trial {
    /// For a fresh player.
    pub fn new(event: Option<TableId>, point: Point) -> Self {
        Self {
            event,
            point,
            at: None,
            owned: BTreeMap::new(),
            statuses: BTreeSet::new(),
            may_need_pity: false,
        }
    }

    pub fn scenario(&self, model: &Model) -> Scenario {
        let mut scenario = Scenario { at: self.at, ..Scenario::new(model) };
        if let Some(inputs) = self.point.apply(model, &scenario.inputs) {
            scenario.inputs = inputs;
        }
        let holding = |(item, &count): (&ItemId, &u64)| {
            (model.items.name(*item).to_owned(), Holding { count, gained: count })
        };
        scenario.player.inventory = self.owned.iter().map(holding).collect();
        for status in &self.statuses {
            scenario.grant(model, *status);
        }
        scenario
    }

    /// Gives the player the items and statuses that were asked for. False if the player had them all.
    pub fn give(&mut self, model: &Model, asked: &[AnsweredFact]) -> bool {
        let mut is_changed = false;
        for answered in asked {
            is_changed |= match answered.fact {
                Fact::Owned(item) | Fact::Gained(item) => {
                    let enough = script::host(model).and_then(|scripts| scripts.owned_ceiling(item));
                    self.owned.insert(item, enough.unwrap_or(PLENTY)).is_none()
                }
                Fact::HasStatus(status) => self.statuses.insert(status),
            };
        }
        is_changed
    }

    pub fn without_defaults(&self, model: &Model) -> Self {
        let is_default = |change: &Change| {
            model.inputs.get(&change.input).is_some_and(|input| input.default == change.value)
        };
        let mut trial = self.clone();
        trial.point.changes.retain(|change| !is_default(change));
        trial
    }

    /// As in `level = 40, 1 key owned`.
    pub fn describe(&self, model: &Model) -> String {
        let mut parts = Vec::new();
        if !self.point.changes.is_empty() {
            parts.push(self.point.to_string());
        }
        for (item, count) in &self.owned {
            parts.push(format!("{count} {} owned", model.items.name(*item)));
        }
        for status in &self.statuses {
            parts.push(format!("status {}", model.statuses.name(*status)));
        }
        if parts.is_empty() { "the default inputs".to_owned() } else { parts.join(", ") }
    }

    /// The command that shows this event, or else the recipes of `crafted`.
    pub fn command(&self, model: &Model, crafted: Option<ItemId>) -> String {
        let subject = match (self.event, crafted) {
            (Some(event), _) => format!("odds {}", shell_word(model.tables.name(event))),
            (None, Some(item)) => format!("why {}", shell_word(model.items.name(item))),
            (None, None) => String::new(),
        };
        let horizon = if self.may_need_pity { " --long-run" } else { "" };
        format!("lootsmith {subject}{horizon}{}", self.flags(model))
    }

    /// Each flag has a space before it.
    pub fn flags(&self, model: &Model) -> String {
        let mut flags = String::new();
        for Change { input, value } in &self.point.changes {
            flags += &match value {
                _ if &**input == "luck" => format!(" --luck {value}"),
                Value::Text(text) => format!(" --set {}={}", shell_word(input), shell_word(text)),
                _ => format!(" --set {}={value}", shell_word(input)),
            };
        }
        for (item, count) in &self.owned {
            flags += &format!(" --owned {}={count}", shell_word(model.items.name(*item)));
        }
        for status in &self.statuses {
            flags += &format!(" --status {}", shell_word(model.statuses.name(*status)));
        }
        if let Some(at) = self.at {
            flags += &format!(" --at {}", time::show(at));
        }
        flags
    }
}

/// A user may paste the command, so a pack's text must stay text in it.
fn shell_word(text: &str) -> String {
    shlex::Quoter::new().allow_nul(true).quote(text).unwrap_or_default().into_owned()
}
