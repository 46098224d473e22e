//! The cost of some ingredients as a linear programme.
//!
//! The variables are the events of each table and the crafts of each recipe. The programme makes the sum of the
//! events as small as it can, while for each item
//!
//! ```text
//! owned + sum(events × mean) + sum(crafts × made) − sum(crafts × used) ≥ wanted
//! ```
//!
//! For example, 10 coal and 9 ore are wanted. A vein gives 1 coal and 0.9 ore, and a golem gives 1 ore:
//!
//! ```text
//! coal: 1 × vein ≥ 10        ore: 0.9 × vein + 1 × golem ≥ 9
//! ```
//!
//! The answer is 10 veins and no golem. A drop that runs out is a variable of its own, which is at most its limit
//! and at most events × rate. An ingredient with several choices is like an item that each of them can be made into.

use std::collections::{BTreeMap, BTreeSet};

use super::Costs;
use super::cost::{Cost, NoCost, TableCost};
use super::solver::{Solver, Unsolved};
use super::whole_drops::{Decision, LimitedDrop, Solved, least_with_whole_drops};
use crate::analysis::routes::crafting::Network;
use crate::analysis::routes::item_sources::TableDrop;
use crate::analysis::supply::ENDLESS;
use crate::model::{Ingredient, ItemId, Recipe, TableId};

/// The most items and recipes in one programme.
const MOST_SIZE: usize = 2000;
const STEPS_PER_ITEM: usize = 100;
/// A smaller number of items comes from rounding.
const ROUNDING: f64 = 1e-6;

pub(super) struct Programme<'a> {
    costs: &'a Costs<'a>,
    network: &'a Network<'a>,
    /// By the choices of an ingredient. Every item has an entry of its own, with what is wanted less what is owned.
    missing: BTreeMap<Vec<ItemId>, f64>,
    recipes: Vec<&'a Recipe>,
}

/// A programme as the solver has it, with the meaning of its rows and variables.
#[derive(Default)]
struct Formulation<'a> {
    solver: Solver,
    rows: BTreeMap<&'a [ItemId], usize>,
    tables: BTreeMap<TableId, TableVariable>,
}

struct TableVariable {
    events: usize,
    lasting: Vec<TableDrop>,
    /// Each with the variable for its amount.
    limited: Vec<(TableDrop, usize)>,
}

impl Formulation<'_> {
    fn apply(&mut self, decisions: &[Decision]) {
        for &Decision { drop: LimitedDrop { table, position }, is_used } in decisions {
            let variable = &self.tables[&table];
            let (drop, amount) = variable.limited[position];
            if is_used {
                let waited_for = self.solver.add_row(1.0, 1.0);
                self.solver.add_term(waited_for, variable.events, drop.odds.rate.chance);
            } else {
                let unused = self.solver.add_row(0.0, 1.0);
                self.solver.add_term(unused, amount, -1.0);
            }
        }
    }
}

impl<'a> Programme<'a> {
    /// `None` if it is too large.
    pub fn with_recipes(
        costs: &'a Costs<'a>,
        network: &'a Network<'a>,
        wanted: &[Ingredient],
    ) -> Option<Self> {
        let mut programme = Self { costs, network, missing: BTreeMap::new(), recipes: Vec::new() };
        let mut seen = BTreeSet::new();
        let mut pending = Vec::<ItemId>::new();
        for ingredient in wanted {
            *programme.missing.entry(ingredient.choices.clone()).or_default() += ingredient.amount as f64;
            pending.extend(&ingredient.choices);
        }
        while let Some(item) = pending.pop() {
            if !seen.insert(item) {
                continue;
            }
            let recipes = costs.recipes.get(&item).map_or(&[][..], Vec::as_slice);
            let size = seen.len() + programme.recipes.len() + recipes.len();
            if size > MOST_SIZE || !network.work.spend(STEPS_PER_ITEM * (1 + recipes.len())) {
                return None;
            }
            *programme.missing.entry(vec![item]).or_default() -= network.sources[&item].owned as f64;
            for recipe in recipes {
                programme.recipes.push(recipe);
                pending.extend(recipe.choices());
                for ingredient in &recipe.ingredients {
                    programme.missing.entry(ingredient.choices.clone()).or_default();
                }
            }
        }
        Some(programme)
    }

    /// For amounts that must drop. `None` if it is too large.
    pub fn of_drops(
        costs: &'a Costs<'a>,
        network: &'a Network<'a>,
        amounts: impl Iterator<Item = (ItemId, f64)>,
    ) -> Option<Self> {
        let missing: BTreeMap<_, _> = amounts.map(|(item, amount)| (vec![item], amount)).collect();
        (missing.len() <= MOST_SIZE).then_some(Self { costs, network, missing, recipes: Vec::new() })
    }

    /// `estimate` is a number of events that is enough, if one is known.
    pub fn least_cost(&self, estimate: Option<f64>) -> Result<Cost, Unsolved> {
        least_with_whole_drops(&|decisions| self.solve_with(decisions, estimate))
    }

    fn solve_with(&self, decisions: &[Decision], estimate: Option<f64>) -> Result<Solved, Unsolved> {
        let mut formulation = self.formulate(estimate, 1.0);
        formulation.apply(decisions);
        let values = self.solve(&formulation.solver)?;
        let mut tables = Vec::new();
        let mut split_drop = None;
        for (&table, variable) in
            formulation.tables.iter().filter(|(_, variable)| values[variable.events] > 0.0)
        {
            let mut cost = TableCost { events: values[variable.events], ..TableCost::new(table) };
            for drop in &variable.lasting {
                cost.rely_on(drop);
            }
            for (position, (drop, amount)) in variable.limited.iter().enumerate() {
                if values[*amount] <= 0.0 {
                    continue;
                }
                cost.rely_on(drop);
                if cost.events * drop.odds.rate.chance < 1.0 - ROUNDING {
                    split_drop = Some(LimitedDrop { table, position });
                }
            }
            tables.push(cost);
        }
        let at_most = self.items().any(|item| self.network.sources[&item].has_unknown_odds);
        Ok(Solved { cost: Cost { at_most, ..Cost::new(tables) }, split_drop })
    }

    /// Why there is no cost. This lets every limited item be made from nothing, and makes as few as it can.
    pub fn obstacle(&self) -> Option<NoCost> {
        let Formulation { mut solver, rows, .. } = self.formulate(None, 0.0);
        let mut shortfalls = Vec::new();
        let mut unpriced = Vec::new();
        for item in self.items() {
            let row = rows[&[item][..]];
            let sources = &self.network.sources[&item];
            let mut amount = self.costs.unpriced.get(&item).copied().unwrap_or(0);
            if self.limited_drops(item).is_empty() {
                amount = amount.saturating_add(sources.limited_amount());
            }
            if amount > 0 {
                let most = if amount == ENDLESS { f64::INFINITY } else { amount as f64 };
                unpriced.push((item, solver.add_supply(row, 1.0, 0.0, most)));
            }
            if sources.lasting.is_empty() && (amount > 0 || sources.owned > 0 || !sources.limited.is_empty())
            {
                shortfalls.push((item, solver.add_supply(row, 1.0, 1.0, f64::INFINITY)));
            }
        }
        let values = self.solve(&solver).ok()?;
        if let Some((item, _)) = shortfalls.iter().find(|(_, variable)| values[*variable] > ROUNDING) {
            return Some(NoCost::TooFew(*item));
        }
        let (item, _) = unpriced.iter().find(|(_, variable)| values[*variable] > 0.0)?;
        Some(NoCost::Unpriced(*item))
    }

    fn solve(&self, solver: &Solver) -> Result<Vec<f64>, Unsolved> {
        if self.network.work.spend(solver.steps()) { solver.solve() } else { Err(Unsolved) }
    }

    fn formulate(&self, estimate: Option<f64>, event_cost: f64) -> Formulation<'_> {
        let mut formulation = Formulation::default();
        let Formulation { solver, rows, .. } = &mut formulation;
        for (choices, &missing) in &self.missing {
            rows.insert(choices, solver.add_row(missing, self.share_of_one(choices, estimate)));
        }
        for choices in self.missing.keys().filter(|choices| choices.len() > 1) {
            for &choice in choices {
                let amount = solver.add_supply(rows[&choices[..]], 1.0, 0.0, f64::INFINITY);
                solver.add_term(rows[&[choice][..]], amount, -1.0);
            }
        }
        for recipe in &self.recipes {
            let output = rows[&[recipe.output.item][..]];
            let crafts = solver.add_supply(output, recipe.output.count as f64, 0.0, f64::INFINITY);
            for ingredient in &recipe.ingredients {
                solver.add_term(rows[&ingredient.choices[..]], crafts, -(ingredient.amount as f64));
            }
        }
        for item in self.items() {
            self.add_drops(&mut formulation, item, estimate, event_cost);
        }
        formulation
    }

    fn add_drops(
        &self,
        formulation: &mut Formulation<'_>,
        item: ItemId,
        estimate: Option<f64>,
        event_cost: f64,
    ) {
        let Formulation { solver, rows, tables } = formulation;
        let row = rows[&[item][..]];
        let sources = &self.network.sources[&item];
        let limited_drops = self.limited_drops(item);
        for drop in sources.lasting.iter().chain(&limited_drops) {
            tables.entry(drop.table).or_insert_with(|| TableVariable {
                events: solver.add_variable(event_cost, f64::INFINITY, estimate.unwrap_or(1.0)),
                lasting: Vec::new(),
                limited: Vec::new(),
            });
        }
        for drop in &sources.lasting {
            let Some(table) = tables.get_mut(&drop.table) else { continue };
            solver.add_term(row, table.events, drop.odds.rate.mean);
            table.lasting.push(*drop);
        }
        if limited_drops.is_empty() {
            return;
        }
        let scale = self.share_of_one(&[item], estimate);
        let within_limit = solver.add_row(-(sources.limited_amount() as f64), scale);
        for drop in limited_drops {
            let Some(table) = tables.get_mut(&drop.table) else { continue };
            let amount = solver.add_supply(row, 1.0, 0.0, f64::INFINITY);
            solver.add_term(within_limit, amount, -1.0);
            let within_rate = solver.add_row(0.0, scale);
            solver.add_term(within_rate, table.events, drop.odds.rate.mean);
            solver.add_term(within_rate, amount, -1.0);
            table.limited.push((drop, amount));
        }
    }

    /// The part of the estimate that one of these items is worth, or 1 if that is not known.
    fn share_of_one(&self, choices: &[ItemId], estimate: Option<f64>) -> f64 {
        let price = self.costs.cheapest(choices).and_then(|item| self.costs.routes.price(item));
        let share = price.zip(estimate).map(|(price, estimate)| price / estimate);
        share.filter(|share| share.is_normal()).unwrap_or(1.0)
    }

    fn limited_drops(&self, item: ItemId) -> Vec<TableDrop> {
        let drops = self.network.sources[&item].limited.iter();
        drops.filter_map(|drop| self.costs.limited_rate(self.network, item, *drop)).collect()
    }

    fn items(&self) -> impl Iterator<Item = ItemId> {
        self.missing.keys().filter(|choices| choices.len() == 1).map(|choices| choices[0])
    }
}
