//! Recipes that together give back more than they take.
//!
//! Every item starts at a price of 1, and each recipe lowers its output to the cost of its ingredients. If the
//! recipes that last lowered each price form a closed set, prices there fall for ever, and that set is a loop.
//! This is Bellman and Ford's test for a negative cycle, widened to recipes with several ingredients.

use std::collections::BTreeMap;

use lootsmith_core::model::{Id, Recipe};
use lootsmith_core::{ItemId, Model};
use lootsmith_diagnostics::wording::number;
use lootsmith_diagnostics::{Code, Diagnostic, Related};
use petgraph::graph::DiGraph;

/// How many recipes may be priced in all.
const BUDGET: usize = 20_000_000;

/// A recipe, with the item taken for each ingredient.
type Way<'a> = (&'a Recipe, Vec<(ItemId, f64)>);

pub fn check(model: &Model, found: &mut Vec<Diagnostic>) {
    let mut recipes = circular(model);
    let (mut prices, mut ways) = (vec![1.0_f64; model.items.len()], BTreeMap::<ItemId, Way<'_>>::new());
    let sweeps = (recipes.len() + 100).min(BUDGET / recipes.len().max(1));
    for sweep in 1..=sweeps {
        let mut lowered = false;
        for recipe in &recipes {
            let cheapest = |choices: &[ItemId]| {
                choices.iter().copied().min_by(|a, b| prices[a.index()].total_cmp(&prices[b.index()]))
            };
            let taken = recipe
                .ingredients
                .iter()
                .filter_map(|ingredient| Some((cheapest(&ingredient.choices)?, ingredient.amount as f64)));
            let cost = taken.clone().map(|(item, amount)| prices[item.index()] * amount).sum::<f64>()
                / recipe.output.count as f64;
            if cost < prices[recipe.output.item.index()] * (1.0 - 1e-9) {
                ways.insert(recipe.output.item, (recipe, taken.collect()));
                (prices[recipe.output.item.index()], lowered) = (cost, true);
            }
        }
        if !lowered {
            return;
        }
        if sweep.is_power_of_two() || sweep == sweeps {
            for items in closed_sets(&ways) {
                let circle: BTreeMap<_, _> =
                    items.iter().filter_map(|item| ways.remove_entry(item)).collect();
                found.extend(work_through(model, &circle));
                // One report for a knot of recipes is enough, so the search starts afresh without it.
                recipes.retain(|recipe| !circle.contains_key(&recipe.output.item));
                prices.fill(1.0);
            }
            ways.retain(|item, _| prices[item.index()] < 1.0);
        }
    }
}

/// The recipes whose ingredients can all be made from their own output.
fn circular(model: &Model) -> Vec<&Recipe> {
    let links = model.recipes.iter().flat_map(|recipe| {
        recipe
            .ingredients
            .iter()
            .flat_map(|ingredient| &ingredient.choices)
            .map(|item| (recipe.output.item.0, item.0))
    });
    let mut knot = vec![usize::MAX; model.items.len()];
    for (index, component) in
        petgraph::algo::kosaraju_scc(&DiGraph::<(), ()>::from_edges(links)).into_iter().enumerate()
    {
        component.into_iter().for_each(|node| knot[node.index()] = index);
    }
    let inside = |recipe: &&Recipe| {
        let own = knot[recipe.output.item.index()];
        !recipe.ingredients.is_empty()
            && recipe
                .ingredients
                .iter()
                .all(|ingredient| ingredient.choices.iter().any(|item| knot[item.index()] == own))
    };
    model.recipes.iter().filter(inside).collect()
}

fn closed_sets(ways: &BTreeMap<ItemId, Way<'_>>) -> Vec<Vec<ItemId>> {
    let links = ways.iter().flat_map(|(output, (_, taken))| taken.iter().map(|(item, _)| (output.0, item.0)));
    let components =
        petgraph::algo::kosaraju_scc(&DiGraph::<(), ()>::from_edges(links)).into_iter().map(|component| {
            let mut items: Vec<_> =
                component.into_iter().map(|node| ItemId::from_index(node.index())).collect();
            items.sort();
            items
        });
    let closed = |items: &Vec<ItemId>| {
        items.iter().all(|item| {
            ways.get(item)
                .is_some_and(|(_, taken)| taken.iter().all(|(item, _)| items.binary_search(item).is_ok()))
        })
    };
    components.filter(closed).collect()
}

/// Follows one round backwards from the recipe that closes it, in whole crafts where they are few enough.
fn work_through(model: &Model, circle: &BTreeMap<ItemId, Way<'_>>) -> Option<Diagnostic> {
    let (&start, (last, _)) = circle.iter().max_by_key(|(_, (recipe, _))| recipe.origin)?;
    let mut crafts = indexmap::IndexMap::<ItemId, f64>::new();
    let (mut wanted, mut spent) = (BTreeMap::from([(start, last.output.count as f64)]), 0.0);
    for _ in 0..circle.len() + 500 {
        for (item, amount) in std::mem::take(&mut wanted) {
            let (recipe, taken) = &circle[&item];
            let times = amount / recipe.output.count as f64;
            let earlier = crafts.shift_remove(&item).unwrap_or(0.0);
            crafts.insert(item, earlier + times);
            for &(ingredient, amount) in taken {
                *(if ingredient == start { &mut spent } else { wanted.entry(ingredient).or_default() }) +=
                    amount * times;
            }
        }
    }
    let is_whole = |value: f64| (value - value.round()).abs() < 1e-7 && value > 0.5;
    let scale = (1..=100_000)
        .map(f64::from)
        .find(|scale| crafts.values().all(|times| is_whole(times * scale)))
        .unwrap_or(1.0);
    let step = |(item, times): (&ItemId, &f64)| {
        let (recipe, taken) = &circle[item];
        let amount =
            |item: ItemId, each: f64| format!("{} {}", number(each * times * scale), model.items.name(item));
        let taken: Vec<_> = taken.iter().map(|(item, each)| amount(*item, *each)).collect();
        format!("{} → {}", taken.join(" + "), amount(*item, recipe.output.count as f64))
    };
    let mut steps: Vec<_> = crafts.iter().rev().map(step).collect();
    if steps.len() > 40 {
        steps.splice(20..steps.len() - 19, ["…".to_owned()]);
    }
    let (before, after) = (number(spent * scale), number(last.output.count as f64 * scale));
    let message = format!(
        "crafting turns {before} {} into {after}: {}",
        model.items.name(start),
        steps.join(", then ")
    );
    let mut diagnostic = Diagnostic::warning(Code::CraftingLoop, last.origin, message)
        .help("lower an amount so that going round gains nothing");
    let others = circle.values().map(|(recipe, _)| recipe.origin).filter(|origin| *origin != last.origin);
    diagnostic
        .related
        .extend(others.take(3).map(|span| Related { span, label: "part of the loop".to_owned() }));
    (spent < last.output.count as f64).then_some(diagnostic)
}
