//! The least chance of getting from a row to each item and table that it names, read from the rows alone.

use lootsmith_core::model::{Group, Mode, Row, Source};
use lootsmith_core::{ItemId, TableId};

#[derive(Clone, Copy)]
pub enum Target {
    Item(ItemId),
    Table(TableId),
}

/// What is known of the way to a row.
#[derive(Clone, Copy, Default)]
pub struct Route {
    /// A lower bound. It is 0 behind anything that depends on inputs or state.
    pub chance: f64,
    /// Whether pity or a deck limits bad luck on it.
    pub has_pity: bool,
}

/// One roll of the table gets to the target with at least this chance.
pub struct LeastChance {
    pub target: Target,
    pub chance: f64,
}

impl Route {
    pub fn times(self, factor: f64) -> Self {
        Self { chance: self.chance * factor, ..self }
    }

    /// Keeps the better of both routes.
    pub fn merge(&mut self, other: Self) {
        self.chance = self.chance.max(other.chance);
        self.has_pity |= other.has_pity;
    }
}

pub fn least_chances(root: &Row) -> Vec<LeastChance> {
    let mut chances = Vec::with_capacity(root.children().len());
    let start = Route { chance: 1.0, has_pity: false };
    follow(root, start, &mut |target, route| chances.push(LeastChance { target, chance: route.chance }));
    chances
}

/// Calls `arrive` for each item and table that this row and the rows under it name.
pub fn follow(row: &Row, mut route: Route, arrive: &mut impl FnMut(Target, Route)) {
    route.chance *= least_own_chance(row);
    route.has_pity |= row.rules().pity.is_some() || row.deck().is_some();
    let uncertain = Route { chance: 0.0, ..route };
    for call in row.calls() {
        for table in call.effects.rolls.ids() {
            arrive(Target::Table(table), uncertain);
        }
        for item in call.effects.drops.ids() {
            arrive(Target::Item(item), uncertain);
        }
    }
    match &row.source {
        Source::Item(item) => arrive(Target::Item(*item), route),
        Source::Table(table) => arrive(Target::Table(*table), route),
        Source::Rows(group) => follow_group(group, route, arrive),
        Source::Nothing | Source::Properties | Source::Script(_) | Source::Unknown(_) => {}
    }
    for inner in row.rules().fallback.iter().chain(&row.rules().with) {
        follow(inner, uncertain, arrive);
    }
}

fn follow_group(group: &Group, route: Route, arrive: &mut impl FnMut(Target, Route)) {
    let sum_of_weights = group.rows.iter().map(|row| row.weight.literal()).sum::<Option<f64>>();
    let total = group.out_of.map(|total| total.value).or(sum_of_weights).unwrap_or(f64::INFINITY);
    for (index, child) in group.rows.iter().enumerate() {
        let share = match group.mode {
            Mode::Weighted | Mode::Deck if total > 0.0 => child.weight.literal().unwrap_or(0.0) / total,
            Mode::Each => 1.0,
            Mode::First if index == 0 => 1.0,
            Mode::Weighted | Mode::Deck | Mode::First => 0.0,
        };
        follow(child, route.times(share), arrive);
    }
}

fn least_own_chance(row: &Row) -> f64 {
    let has_positive_amounts = row.rolls.is_always_positive() && row.count.is_always_positive();
    if row.is_conditional() || row.rules().hook.is_some() || !has_positive_amounts {
        return 0.0;
    }
    match &row.chance {
        Some(chance) => chance.literal().unwrap_or(0.0).min(1.0),
        None => 1.0,
    }
}
