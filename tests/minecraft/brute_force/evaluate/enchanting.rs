//! The functions that enchant. Before 1.21 enchantments are not data, so only the change of item is followed.

use std::collections::BTreeMap;

use serde_json::Value;

use super::super::case::Version;
use super::super::distribution::{Distribution, coin};
use super::functions::Stacks;
use super::json::{real, whole};
use super::stack::{BOOK, ENCHANTED_BOOK, Levels, enchantability};
use super::{Interpreter, Stack};

/// An enchantment that `enchant_with_levels` can pick.
struct Candidate<'a> {
    id: &'a str,
    level: i64,
    weight: f64,
    excluded: Vec<&'a str>,
}

impl Candidate<'_> {
    fn clashes_with(&self, other: &Self) -> bool {
        self.id == other.id || self.excluded.contains(&other.id) || other.excluded.contains(&self.id)
    }
}

/// The state of `enchant_with_levels` between two picks.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Picking {
    /// Sorted indexes of candidates, so that the same picks in another order are the same state.
    picked: Vec<usize>,
    remaining: Vec<usize>,
}

impl<'a> Interpreter<'a> {
    pub(super) fn set_enchantments(&self, function: &'a Value, stack: &Stack<'a>) -> Stacks<'a> {
        let item = if stack.visible_item() == BOOK { ENCHANTED_BOOK } else { stack.item };
        let mut stacks = Distribution::certain(Stack { item, ..stack.to_decorate() });
        for (id, provider) in function["enchantments"].as_object().expect("levels by enchantment") {
            let levels = self.integer(provider);
            stacks = stacks.then(|stack| {
                let start = if function["add"] == true { stack.level(id) } else { 0 };
                levels.map(|level| {
                    let mut stack = stack.clone();
                    stack.enchantments.insert(id, (start + level).clamp(0, 255));
                    stack.enchantments.retain(|_, level| *level > 0);
                    stack
                })
            });
        }
        stacks
    }

    pub(super) fn enchant_randomly(&self, function: &'a Value, stacks: &Stacks<'a>) -> Stacks<'a> {
        if self.version < Version::V1_21 {
            return stacks.map(|stack| enchant(stack, &Levels::new()));
        }
        let picks = for_each_item(stacks, |item| {
            let mut options = self.options(function);
            if item != BOOK && function["only_compatible"] != false {
                options.retain(|id| self.is_listed(item, id, "supported_items"));
            }
            if options.is_empty() {
                return None;
            }
            Some(Distribution::uniform(options).then(|id| {
                let levels = 1..=whole(&self.enchantments[*id]["max_level"]);
                Distribution::uniform(levels.map(|level| Levels::from([(*id, level)])))
            }))
        });
        stacks.then(|stack| match &picks[stack.visible_item()] {
            Some(picks) => picks.map(|levels| enchant(stack, levels)),
            None => Distribution::certain(stack.clone()),
        })
    }

    pub(super) fn enchant_with_levels(&self, function: &'a Value, stacks: &Stacks<'a>) -> Stacks<'a> {
        let picks = for_each_item(stacks, |item| {
            if self.version < Version::V1_21 || enchantability(item) == 0 {
                return Distribution::certain(Levels::new());
            }
            let mut options = self.options(function);
            options.retain(|id| item == BOOK || self.is_primary(item, id));
            let bonus = Distribution::uniform(0..=enchantability(item) / 4);
            let mut costs = self.integer(&function["levels"]).map(|levels| levels + 1);
            for _ in 0..2 {
                costs = costs.then(|cost| bonus.map(|bonus| cost + bonus));
            }
            costs
                .then(|cost| with_noise(*cost))
                .then(|cost| pick_all(&self.candidates(&options, *cost), *cost))
        });
        stacks.then(|stack| picks[stack.visible_item()].map(|levels| enchant(stack, levels)))
    }

    fn options(&self, function: &'a Value) -> Vec<&'a str> {
        match function.get("options") {
            Some(options) => self.members("tags/enchantment", options).into_iter().collect(),
            None => self.enchantments.keys().map(String::as_str).collect(),
        }
    }

    fn is_primary(&self, item: &str, enchantment: &str) -> bool {
        self.is_listed(item, enchantment, "supported_items")
            && self.is_listed(item, enchantment, "primary_items")
    }

    /// A list that is missing holds every item.
    fn is_listed(&self, item: &str, enchantment: &str, key: &str) -> bool {
        self.enchantments[enchantment]
            .get(key)
            .is_none_or(|items| self.members("tags/item", items).contains(item))
    }

    fn candidates(&self, options: &[&'a str], cost: i64) -> Vec<Candidate<'a>> {
        let mut candidates = Vec::new();
        for id in options {
            let definition = self.enchantments[*id];
            let cost_at = |key: &str, level: i64| {
                whole(&definition[key]["base"])
                    + whole(&definition[key]["per_level_above_first"]) * (level - 1)
            };
            let fits =
                |level: &i64| cost_at("min_cost", *level) <= cost && cost <= cost_at("max_cost", *level);
            let Some(level) = (1..=whole(&definition["max_level"])).rfind(fits) else { continue };
            let excluded = match definition.get("exclusive_set") {
                Some(set) => self.members("tags/enchantment", set).into_iter().collect(),
                None => Vec::new(),
            };
            candidates.push(Candidate { id, level, weight: real(&definition["weight"]), excluded });
        }
        candidates
    }
}

/// The picks depend only on the item, so they are listed once for all stacks of that item.
fn for_each_item<'a, T>(stacks: &Stacks<'a>, compute: impl Fn(&'a str) -> T) -> BTreeMap<&'a str, T> {
    let mut by_item = BTreeMap::new();
    for stack in stacks.outcomes() {
        by_item.entry(stack.visible_item()).or_insert_with(|| compute(stack.visible_item()));
    }
    by_item
}

fn enchant<'a>(stack: &Stack<'a>, levels: &Levels<'a>) -> Stack<'a> {
    let mut result = match stack.visible_item() {
        BOOK => Stack::fresh(ENCHANTED_BOOK, 1),
        _ if levels.is_empty() => stack.clone(),
        _ => stack.to_decorate(),
    };
    for (id, level) in levels {
        result.enchantments.insert(id, result.level(id).max(*level));
    }
    result
}

/// `cost * (1 + 0.15 * noise)`, rounded. The noise is `u + v - 1`, which is triangular from -1 to 1.
fn with_noise(cost: i64) -> Distribution<i64> {
    assert!(cost > 0, "the levels are not negative");
    let chance_below = |result: f64| {
        let noise = ((result / cost as f64 - 1.0) / 0.15).clamp(-1.0, 1.0);
        if noise < 0.0 { (1.0 + noise).powi(2) / 2.0 } else { 1.0 - (1.0 - noise).powi(2) / 2.0 }
    };
    let chance_of = |result: i64| chance_below(result as f64 + 0.5) - chance_below(result as f64 - 0.5);
    Distribution::from_chances((0..=2 * cost).map(|result| (result.max(1), chance_of(result))))
}

fn pick_all<'a>(candidates: &[Candidate<'a>], mut cost: i64) -> Distribution<Levels<'a>> {
    let start = Picking { picked: Vec::new(), remaining: (0..candidates.len()).collect() };
    let mut states = pick_one(candidates, &start);
    while states.outcomes().any(|state| !state.remaining.is_empty()) {
        let goes_on = coin((cost + 1) as f64 / 50.0);
        states = states.then(|state| {
            let stopped =
                Distribution::certain(Picking { picked: state.picked.clone(), remaining: Vec::new() });
            goes_on.then(|goes_on| if *goes_on { pick_one(candidates, state) } else { stopped.clone() })
        });
        cost /= 2;
    }
    states.map(|state| {
        state.picked.iter().map(|index| (candidates[*index].id, candidates[*index].level)).collect()
    })
}

fn pick_one(candidates: &[Candidate], state: &Picking) -> Distribution<Picking> {
    if state.remaining.is_empty() {
        return Distribution::certain(state.clone());
    }
    let picks =
        Distribution::from_weights(state.remaining.iter().map(|index| (*index, candidates[*index].weight)));
    picks.map(|pick| {
        let mut next = state.clone();
        next.picked.push(*pick);
        next.picked.sort_unstable();
        next.remaining.retain(|other| !candidates[*pick].clashes_with(&candidates[*other]));
        next
    })
}
