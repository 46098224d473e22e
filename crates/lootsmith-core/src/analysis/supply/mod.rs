//! How much of each item a player can ever get. `why` and the lint `unobtainable-item` both rest on this.
//!
//! Every supply starts at 0, and rises only when a [`Maker`] has all that it needs. So a cycle of recipes cannot
//! start itself. A supply is an upper bound, because two recipes may both count on the same limited ingredient.

mod gates;
mod rows;

use std::collections::VecDeque;

pub use gates::GateTester;
use lootsmith_diagnostics::Span;
pub use rows::{Limit, RowDrop, RowDrops};

use crate::model::{Formula, Id, Ingredient, ItemId, Model, Recipe, Stack};

/// The amount of an item that never runs out.
pub const ENDLESS: u64 = u64::MAX;
/// A cycle of recipes can raise a supply for ever. After this many rises, the supply counts as endless.
const MOST_RISES: u8 = 16;

/// A recipe, a drop or anything else that gives an item.
#[derive(Clone)]
pub struct Maker<'a> {
    pub origin: Span,
    /// What one craft gives. Without a recipe, all that the maker ever gives.
    pub output: Stack,
    pub recipe: Option<&'a Recipe>,
    /// The recipe's station, if that is an item.
    pub station: Option<ItemId>,
    /// All of these must be true.
    pub gates: Vec<Formula>,
}

impl<'a> Maker<'a> {
    pub fn of_recipe(model: &Model, recipe: &'a Recipe) -> Self {
        Self {
            origin: recipe.origin,
            output: recipe.output,
            recipe: Some(recipe),
            station: recipe.station.as_ref().and_then(|station| model.items.find(station)),
            gates: recipe.when.iter().cloned().collect(),
        }
    }

    pub fn of_amount(origin: Span, item: ItemId, count: u64) -> Self {
        Self { origin, output: Stack { item, count }, recipe: None, station: None, gates: Vec::new() }
    }

    /// Every item whose supply may matter to this maker.
    pub fn needed_items(&self, tester: &GateTester<'_>) -> Vec<ItemId> {
        let mut items: Vec<_> =
            self.ingredients().flat_map(|ingredient| ingredient.choices.clone()).collect();
        items.extend(self.station);
        for gate in &self.gates {
            items.extend(tester.questions(gate).items);
        }
        items
    }

    /// It leaves out an ingredient that the files do not name.
    fn ingredients(&self) -> impl Iterator<Item = &'a Ingredient> + use<'a> {
        let ingredients = self.recipe.into_iter().flat_map(|recipe| &recipe.ingredients);
        ingredients.filter(|ingredient| !ingredient.choices.is_empty())
    }
}

/// Why a maker gives nothing.
pub enum Lack {
    Item(Need),
    /// No items can make this gate true.
    Gate(Formula),
}

/// An item of which a maker cannot get enough.
#[derive(Clone)]
pub struct Need {
    pub item: ItemId,
    pub role: Role,
}

#[derive(Clone)]
pub enum Role {
    Ingredient { amount: u64 },
    Station,
    Gate(Formula),
}

impl Need {
    /// For example, `5 ore` or `the station kiln`.
    pub fn describe(&self, model: &Model) -> String {
        let name = model.items.name(self.item);
        match &self.role {
            Role::Ingredient { amount } => format!("{amount} {name}"),
            Role::Station => format!("the station {name}"),
            Role::Gate(gate) => format!("{name} for the gate \"{}\"", gate.text),
        }
    }
}

pub struct Supply<'a> {
    tester: GateTester<'a>,
    /// By item.
    amounts: Vec<u64>,
}

impl<'a> Supply<'a> {
    pub fn new(tester: GateTester<'a>, makers: &[Maker<'_>]) -> Self {
        let item_count = tester.model.items.len();
        let mut users = vec![Vec::new(); item_count];
        for (index, maker) in makers.iter().enumerate() {
            for item in maker.needed_items(&tester) {
                users[item.index()].push(index);
            }
        }

        let mut supply = Self { tester, amounts: vec![0; item_count] };
        let mut rises = vec![0; item_count];
        let mut given = vec![0; makers.len()];
        let mut is_queued = vec![true; makers.len()];
        let mut queue: VecDeque<_> = (0..makers.len()).collect();
        while let Some(index) = queue.pop_front() {
            is_queued[index] = false;
            let item = makers[index].output.item.index();
            if supply.amounts[item] == ENDLESS {
                continue;
            }
            let gives = supply.most_given(&makers[index]);
            if gives <= given[index] {
                continue;
            }
            rises[item] += 1;
            supply.amounts[item] = if gives == ENDLESS || rises[item] > MOST_RISES {
                ENDLESS
            } else {
                supply.amounts[item].saturating_add(gives - given[index])
            };
            given[index] = gives;
            for &user in &users[item] {
                if !is_queued[user] {
                    is_queued[user] = true;
                    queue.push_back(user);
                }
            }
        }
        supply
    }

    pub fn of(&self, item: ItemId) -> u64 {
        self.amounts[item.index()]
    }

    /// It is empty if the maker is open.
    pub fn lacks(&self, maker: &Maker<'_>) -> Vec<Lack> {
        let mut lacks = Vec::new();
        for ingredient in maker.ingredients().filter(|ingredient| self.most_crafts(ingredient) == 0) {
            for &item in &ingredient.choices {
                lacks.push(Lack::Item(Need { item, role: Role::Ingredient { amount: ingredient.amount } }));
            }
        }
        if let Some(item) = maker.station.filter(|station| self.of(*station) == 0) {
            lacks.push(Lack::Item(Need { item, role: Role::Station }));
        }
        for gate in maker.gates.iter().filter(|gate| !self.can_pass(gate)) {
            let items = self.tester.items_to_blame(gate, &|item| self.of(item));
            if items.is_empty() {
                lacks.push(Lack::Gate(gate.clone()));
            }
            for item in items {
                lacks.push(Lack::Item(Need { item, role: Role::Gate(gate.clone()) }));
            }
        }
        lacks
    }

    fn most_given(&self, maker: &Maker<'_>) -> u64 {
        let most_times = if maker.recipe.is_some() { ENDLESS } else { 1 };
        let times =
            maker.ingredients().map(|ingredient| self.most_crafts(ingredient)).fold(most_times, u64::min);
        let is_open = times > 0
            && maker.station.is_none_or(|station| self.of(station) > 0)
            && maker.gates.iter().all(|gate| self.can_pass(gate));
        if is_open { times.saturating_mul(maker.output.count) } else { 0 }
    }

    fn most_crafts(&self, ingredient: &Ingredient) -> u64 {
        match ingredient.choices.iter().map(|item| self.of(*item)).fold(0, u64::saturating_add) {
            ENDLESS => ENDLESS,
            amount => amount.checked_div(ingredient.amount).unwrap_or(ENDLESS),
        }
    }

    fn can_pass(&self, gate: &Formula) -> bool {
        self.tester.passing_player(gate, &|item| self.of(item)).is_some()
    }
}
