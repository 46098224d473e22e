//! Counts the pieces of a set that `gained` or `owned` protects, instead of listing which of them the player has.
//!
//! Take a weighted group of 24 rows, each like `{"item": "helm", "when": "gained(\"helm\") == 0"}`. A player can have
//! 2²⁴ different inventories. But nothing in the table tells the pieces apart, so a player with only a helm has the
//! same future as a player with only boots, except for the names. If the question does not tell them apart either,
//! the holdings can be sorted among the pieces. That leaves 25 states.
//!
//! The formulas are not compared as text. Each one is evaluated for every count that it can see.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;

use super::budget::{Budget, Budgeted};
use super::feedback::Feedback;
use super::question::Question;
use crate::model::{Formula, ItemId, Mode, Model, Number, Row, Source, Value, ValueDefinition, WholeRange};
use crate::plan::Plan;
use crate::player::{Holding, Inventory, Player};
use crate::script::{Fact, Holdings, host};

/// With formulas that tell more counts apart, even the sorted states are too many.
const HIGHEST_CEILING: u64 = 20;
const STEPS_PER_FORMULA: usize = 500;

/// Sets of two or more items. Swapping two items of a set changes nothing in the table or in the first player.
#[derive(Clone, Default)]
pub(super) struct EqualItems {
    sets: Vec<Vec<ItemId>>,
    /// The items whose row is closed once the player has gained one more.
    protected: BTreeSet<ItemId>,
}

/// All that a row does, apart from the name of its item.
#[derive(PartialEq)]
struct Behaviour {
    first_holding: Holding,
    rolls: WholeRange,
    count: WholeRange,
    weight_factor: f64,
    chance_factor: Option<f64>,
    luck_scale: f64,
    require_luck: Option<f64>,
    /// The results of `when`, `weight` and `chance`: at the start, after one more of the item, and so on.
    results: Vec<[Option<Value>; 3]>,
}

impl EqualItems {
    /// It finds none unless all that the table asks about the player is what plain rows ask about their own items.
    pub fn find(question: &Question<'_>, feedback: &Feedback, budget: &Budget) -> Budgeted<Self> {
        if feedback.has_one_plan(question.horizon) || !feedback.statuses.is_empty() {
            return Ok(Self::default());
        }
        let mut rows = Vec::new();
        for &table in &feedback.reach.tables {
            question.model.tables[table].root_at(question.scenario.at).walk(&mut |row| rows.push(row));
        }
        budget.spend(100 * rows.len())?;
        // A script may name any item, and a hook sees them all.
        if rows.iter().any(|row| row.calls().next().is_some()) {
            return Ok(Self::default());
        }

        let mut rows_of_item = BTreeMap::<ItemId, usize>::new();
        for item in rows.iter().flat_map(|row| row.direct_items()) {
            *rows_of_item.entry(item).or_default() += 1;
        }
        let plan = question.first_plan();
        let mut unexplained_rows = rows.iter().filter(|row| asks(row)).count();
        let mut sets = Vec::new();
        let mut protected = BTreeSet::new();
        for group in rows.iter().filter(|row| is_weighted_group(row)) {
            let mut similar: Vec<(Behaviour, Vec<ItemId>)> = Vec::new();
            for row in group.children().iter().filter(|row| asks(row)) {
                let Source::Item(item) = row.source else { continue };
                let Some(behaviour) = Behaviour::of(row, item, &plan, &question.scenario.player) else {
                    continue;
                };
                budget.spend(STEPS_PER_FORMULA * behaviour.results.len() + 20 * similar.len())?;
                unexplained_rows -= 1;
                if rows_of_item[&item] > 1 {
                    continue;
                }
                if behaviour.results[1..].iter().all(|[when, ..]| *when == Some(Value::Bool(false))) {
                    protected.insert(item);
                }
                match similar.iter_mut().find(|(known, _)| *known == behaviour) {
                    Some((_, items)) => items.push(item),
                    None => similar.push((behaviour, vec![item])),
                }
            }
            sets.extend(similar.into_iter().map(|(_, items)| items));
        }
        Ok(if unexplained_rows == 0 { Self { protected, ..Self::new(sets) } } else { Self::default() })
    }

    pub fn is_empty(&self) -> bool {
        self.sets.is_empty()
    }

    pub fn sets(&self) -> &[Vec<ItemId>] {
        &self.sets
    }

    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        self.sets.iter().flatten().copied()
    }

    /// The number of the item's set, if the item never drops again after an event that drops it.
    pub fn protected_set(&self, item: ItemId) -> Option<usize> {
        self.sets.iter().position(|set| set.contains(&item)).filter(|_| self.protected.contains(&item))
    }

    /// The first item of this item's set, which has the same odds.
    pub fn first_like(&self, item: ItemId) -> ItemId {
        self.sets.iter().find(|set| set.contains(&item)).map_or(item, |set| set[0])
    }

    /// For a question about these items.
    pub fn without(&self, items: &[ItemId]) -> Self {
        self.split_by(|item| items.contains(&item).then_some(item))
    }

    /// For a question that tells items apart by this key.
    pub fn split_by<K: Eq + std::hash::Hash>(&self, key: impl Fn(ItemId) -> K) -> Self {
        let mut parts = IndexMap::<(usize, K), Vec<ItemId>>::new();
        for (number, set) in self.sets.iter().enumerate() {
            for &item in set {
                parts.entry((number, key(item))).or_default().push(item);
            }
        }
        Self::new(parts.into_values().collect())
    }

    /// Gives the largest holdings of each set to its first items.
    pub fn sort_holdings(&self, model: &Model, inventory: &mut Inventory) {
        if self.is_empty() {
            return;
        }
        let mut holdings: BTreeMap<_, _> =
            inventory.iter().map(|(name, holding)| (name.clone(), *holding)).collect();
        for set in &self.sets {
            let names = set.iter().map(|item| model.items.name(*item));
            let mut held: Vec<_> = names.clone().filter_map(|name| holdings.remove(name)).collect();
            held.sort_by_key(|holding| std::cmp::Reverse((holding.gained, holding.count)));
            holdings.extend(names.map(str::to_owned).zip(held));
        }
        *inventory = holdings.into();
    }

    fn new(mut sets: Vec<Vec<ItemId>>) -> Self {
        sets.retain(|set| set.len() > 1);
        Self { sets, protected: BTreeSet::new() }
    }
}

impl Behaviour {
    /// `None` if the row is not plain, or if it may ask about anything but its own item.
    fn of(row: &Row, item: ItemId, plan: &Plan, player: &Player) -> Option<Self> {
        let model = plan.model();
        let rules = row.rules();
        let is_plain = rules.state_id.is_none()
            && rules.repeat_chance.is_none()
            && rules.fallback.is_none()
            && !row.gives_properties();
        if !is_plain || row.formulas().any(|formula| reads_a_value_that_asks(model, formula)) {
            return None;
        }

        let name = model.items.name(item);
        let first_holding = Holding { count: player.owned(name), gained: player.gained(name) };
        let ceiling = host(model)?.owned_ceiling(item).filter(|ceiling| *ceiling <= HIGHEST_CEILING)?.max(1);
        let mut results = Vec::new();
        for more in 0..=ceiling {
            let mut holding = first_holding;
            holding.add(more);
            results.push(results_with(row, item, holding, plan)?);
        }
        Some(Self {
            first_holding: Holding {
                count: first_holding.count.min(ceiling),
                gained: first_holding.gained.min(ceiling),
            },
            rolls: row.rolls.literal()?,
            count: row.count.literal()?,
            weight_factor: row.weight.factor,
            chance_factor: row.chance.as_ref().map(|chance| chance.factor),
            luck_scale: row.luck_scale,
            require_luck: row.require_luck.map(|needed| needed.value),
            results,
        })
    }
}

/// The results of the row's `when`, `weight` and `chance`. `None` if one fails, or asks about something else.
fn results_with(row: &Row, item: ItemId, holding: Holding, plan: &Plan) -> Option<[Option<Value>; 3]> {
    let model = plan.model();
    let inventory = Inventory::from_iter([(model.items.name(item).to_owned(), holding)]);
    let holdings = Holdings::new(model, &Player { inventory, ..Player::default() }, &[]);
    let formulas =
        [row.rules().when.as_ref(), formula_of(&row.weight), row.chance.as_ref().and_then(formula_of)];

    let mut facts = Vec::new();
    let mut results = [None, None, None];
    for (result, formula) in results.iter_mut().zip(formulas) {
        if let Some(formula) = formula {
            *result = Some(plan.context.evaluate(formula, &holdings, &mut facts).ok()?);
        }
    }
    let is_own = |fact: Fact| fact == Fact::Owned(item) || fact == Fact::Gained(item);
    facts.iter().all(|asked| is_own(asked.fact)).then_some(results)
}

fn formula_of(number: &Number) -> Option<&Formula> {
    number.formula.as_deref()
}

fn asks(row: &Row) -> bool {
    row.formulas().any(|formula| formula.effects.asks())
}

fn is_weighted_group(row: &Row) -> bool {
    matches!(&row.source, Source::Rows(group) if group.mode == Mode::Weighted)
}

/// Values are computed before any row, so what they ask does not show when a row's formula runs.
fn reads_a_value_that_asks(model: &Model, formula: &Formula) -> bool {
    formula.effects.values.iter().any(|value| match &model.values[*value].definition {
        ValueDefinition::Formula(formula) => formula.effects.asks(),
        ValueDefinition::Fixed(_) => false,
    })
}
