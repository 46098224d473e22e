//! Recipes that together give back more than they take.
//!
//! Every item starts at a price of 1. In each sweep, every recipe lowers the price of its output:
//!
//! ```text
//! price(output) = min(price(output), sum(amount × price(ingredient)) / count of the output)
//! ```
//!
//! If the recipes that last lowered the prices of some items use only those items, the prices fall for ever, and the
//! recipes are a loop. This is the Bellman-Ford test for a negative cycle, for recipes with several ingredients.

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};
use lootsmith_core::model::{Id, Recipe};
use lootsmith_core::{ItemId, Model};
use lootsmith_diagnostics::wording::number;
use lootsmith_diagnostics::{Code, Diagnostic};

use crate::pack::Pack;
use crate::shared::recipe_graph::{self, MadeFrom};

/// How many recipes may be priced in all.
const BUDGET: usize = 20_000_000;
const MOST_STEPS_SHOWN: usize = 40;
const MOST_RELATED: usize = 3;

/// A recipe, with one item chosen for each ingredient.
struct Craft<'a> {
    recipe: &'a Recipe,
    inputs: Vec<CraftInput>,
}

struct CraftInput {
    item: ItemId,
    amount: f64,
}

/// By the item that they make.
type Crafts<'a> = BTreeMap<ItemId, Craft<'a>>;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let mut recipes = recipes_in_cycles(pack.model);
    let mut prices = vec![1.0; pack.model.items.len()];
    let mut cheapest = Crafts::new();
    let sweeps = (recipes.len() + 100).min(BUDGET / recipes.len().max(1));
    for sweep in 1..=sweeps {
        if !lower_prices(&recipes, &mut prices, &mut cheapest) {
            return;
        }
        // Looking for loops costs more than a sweep, so it is done less and less often.
        if !sweep.is_power_of_two() && sweep != sweeps {
            continue;
        }
        for items in closed_sets(&cheapest) {
            let cycle: Crafts<'_> = items.iter().filter_map(|item| cheapest.remove_entry(item)).collect();
            if let Some(diagnostic) = report(pack.model, &cycle) {
                found.push(diagnostic);
            }
            // One report for these items is enough, so the search starts again without them.
            recipes.retain(|recipe| !cycle.contains_key(&recipe.output.item));
            prices.fill(1.0);
        }
        cheapest.retain(|item, _| prices[item.index()] < 1.0);
    }
}

/// The recipes whose ingredients can all be made from their own output.
fn recipes_in_cycles(model: &Model) -> Vec<&Recipe> {
    // Many recipes accept one long list of items. So each list is a node of its own, numbered after the items.
    let mut lists = IndexSet::new();
    let mut links = Vec::new();
    for recipe in &model.recipes {
        for ingredient in &recipe.ingredients {
            let (number, is_new) = lists.insert_full(&ingredient.choices);
            let list = ItemId::from_index(model.items.len() + number);
            links.push(MadeFrom { output: recipe.output.item, ingredient: list });
            if is_new {
                links.extend(
                    ingredient.choices.iter().map(|&ingredient| MadeFrom { output: list, ingredient }),
                );
            }
        }
    }
    let mut component_of = vec![None; model.items.len() + lists.len()];
    for (index, component) in recipe_graph::components(links.into_iter()).into_iter().enumerate() {
        for item in component.items {
            component_of[item.index()] = Some(index);
        }
    }
    let is_in_cycle = |recipe: &&Recipe| {
        let is_made_from_output =
            |item: &ItemId| component_of[item.index()] == component_of[recipe.output.item.index()];
        !recipe.ingredients.is_empty()
            && recipe.ingredients.iter().all(|ingredient| ingredient.choices.iter().any(is_made_from_output))
    };
    model.recipes.iter().filter(is_in_cycle).collect()
}

/// One sweep. Gives whether any price fell.
fn lower_prices<'a>(recipes: &[&'a Recipe], prices: &mut [f64], cheapest: &mut Crafts<'a>) -> bool {
    let mut any_fell = false;
    for &recipe in recipes {
        let output = recipe.output;
        let cost: f64 =
            cheapest_inputs(recipe, prices).map(|input| prices[input.item.index()] * input.amount).sum();
        let price = cost / output.count as f64;
        if price < prices[output.item.index()] * (1.0 - 1e-9) {
            cheapest.insert(output.item, Craft { recipe, inputs: cheapest_inputs(recipe, prices).collect() });
            prices[output.item.index()] = price;
            any_fell = true;
        }
    }
    any_fell
}

fn cheapest_inputs(recipe: &Recipe, prices: &[f64]) -> impl Iterator<Item = CraftInput> {
    recipe.ingredients.iter().filter_map(|ingredient| {
        let item =
            ingredient.choices.iter().min_by(|a, b| prices[a.index()].total_cmp(&prices[b.index()]))?;
        Some(CraftInput { item: *item, amount: ingredient.amount as f64 })
    })
}

/// The sets of items that these crafts make only from each other.
fn closed_sets(crafts: &Crafts<'_>) -> Vec<Vec<ItemId>> {
    let links = crafts.iter().flat_map(|(&output, craft)| {
        craft.inputs.iter().map(move |input| MadeFrom { output, ingredient: input.item })
    });
    let mut sets = Vec::new();
    for component in recipe_graph::components(links) {
        let is_inside = |input: &CraftInput| component.items.binary_search(&input.item).is_ok();
        let is_made_inside = |item| crafts.get(item).is_some_and(|craft| craft.inputs.iter().all(is_inside));
        if component.items.iter().all(is_made_inside) {
            sets.push(component.items);
        }
    }
    sets
}

/// `None` if one round of the loop gains nothing.
fn report(model: &Model, cycle: &Crafts<'_>) -> Option<Diagnostic> {
    let last = cycle.values().map(|craft| craft.recipe).max_by_key(|recipe| recipe.origin)?;
    let round = Round::ending_with(last, cycle);
    let gained = last.output.count as f64;
    let is_gain = round.spent < gained;
    if !is_gain {
        return None;
    }
    let scale = round.scale_to_whole_crafts();
    let mut steps: Vec<_> = round
        .times
        .iter()
        .rev()
        .map(|(item, times)| describe_step(model, &cycle[item], *times, scale))
        .collect();
    if steps.len() > MOST_STEPS_SHOWN {
        let half = MOST_STEPS_SHOWN / 2;
        steps.splice(half..steps.len() - (half - 1), ["…".to_owned()]);
    }
    let message = format!(
        "crafting turns {} {} into {}: {}",
        number(round.spent * scale),
        model.items.name(last.output.item),
        number(gained * scale),
        steps.join(", then ")
    );
    let mut diagnostic = Diagnostic::warning(Code::CraftingLoop, last.origin, message)
        .help("lower an amount so that going round gains nothing");
    let others = cycle.values().map(|craft| craft.recipe.origin).filter(|origin| *origin != last.origin);
    for origin in others.take(MOST_RELATED) {
        diagnostic = diagnostic.related(origin, "part of the loop");
    }
    Some(diagnostic)
}

fn describe_step(model: &Model, craft: &Craft<'_>, times: f64, scale: f64) -> String {
    let stack = |item, each: f64| format!("{} {}", number(each * times * scale), model.items.name(item));
    let inputs: Vec<_> = craft.inputs.iter().map(|input| stack(input.item, input.amount)).collect();
    let output = craft.recipe.output;
    format!("{} → {}", inputs.join(" + "), stack(output.item, output.count as f64))
}

/// One round of a loop, which starts and ends with the same item.
struct Round {
    /// How many times each item is crafted. The last step comes first.
    times: IndexMap<ItemId, f64>,
    /// How much of the starting item the round uses up.
    spent: f64,
}

impl Round {
    /// Works backwards from one craft of the last recipe.
    fn ending_with(last: &Recipe, cycle: &Crafts<'_>) -> Self {
        let start = last.output.item;
        let mut round = Self { times: IndexMap::new(), spent: 0.0 };
        let mut wanted = BTreeMap::from([(start, last.output.count as f64)]);
        // An inner cycle that avoids the starting item never ends, so the number of passes is limited.
        for _ in 0..cycle.len() + 500 {
            for (item, amount) in std::mem::take(&mut wanted) {
                let craft = &cycle[&item];
                let times = amount / craft.recipe.output.count as f64;
                let earlier = round.times.shift_remove(&item).unwrap_or(0.0);
                round.times.insert(item, earlier + times);
                for input in &craft.inputs {
                    if input.item == start {
                        round.spent += input.amount * times;
                    } else {
                        *wanted.entry(input.item).or_default() += input.amount * times;
                    }
                }
            }
        }
        round
    }

    /// The fewest rounds in which every recipe is crafted a whole number of times, or 1 if that takes too many.
    fn scale_to_whole_crafts(&self) -> f64 {
        let is_whole = |value: f64| (value - value.round()).abs() < 1e-7 && value > 0.5;
        let mut scales = (1..=100_000).map(f64::from);
        scales.find(|scale| self.times.values().all(|times| is_whole(times * scale))).unwrap_or(1.0)
    }
}
