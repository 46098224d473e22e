//! Crafting. Either all of the requested crafts happen, or none does.

use std::sync::Arc;

use lootsmith_diagnostics::wording::grouped;

use super::refusal::Refusal;
use crate::model::{Fault, Inputs, Model, Recipe, Stack, Time};
use crate::player::{Change, Player, luck};
use crate::script::{AnsweredFact, Context, Holdings};

/// A `when` that asks about the player is tested before each craft, up to this many in one go.
const MOST_TESTED_CRAFTS: u64 = 10_000;
/// A refusal gives the reasons of at most this many recipes.
const MOST_REASONS: usize = 5;

/// Crafts `times` times, with the first recipe that can do all of them. `name` is an item's id or a recipe's.
pub fn craft(
    model: &Arc<Model>,
    inputs: &Inputs,
    player: &mut Player,
    name: &str,
    times: u64,
    now: Time,
) -> Result<Vec<Change>, Refusal> {
    let recipes = find_recipes(model, name);
    if recipes.is_empty() && model.items.find(name).is_none() {
        return Err(Refusal::UnknownItem(name.to_owned()));
    }
    if times == 0 {
        return Err(Refusal::Cannot("the number of crafts must be at least 1".to_owned()));
    }
    let mut reasons = Vec::new();
    for recipe in &recipes {
        let mut after = player.clone();
        match craft_recipe(model, inputs, &mut after, recipe, times, now) {
            Ok(crafted) => {
                *player = after;
                return Ok(crafted);
            }
            Err(Refusal::Cannot(reason)) => reasons.push(reason),
            Err(other) => return Err(other),
        }
    }
    if reasons.is_empty() {
        return Err(Refusal::Cannot(format!("no recipe makes \"{name}\"")));
    }
    reasons.truncate(MOST_REASONS);
    Err(Refusal::Cannot(format!("cannot craft {name}: {}", reasons.join("; by another recipe, "))))
}

/// `Some` with the reason if the recipe's `when` is false.
pub fn why_closed(
    model: &Arc<Model>,
    inputs: &Inputs,
    player: &Player,
    recipe: &Recipe,
    now: Time,
) -> Result<Option<String>, Box<Fault>> {
    why_closed_with_facts(model, inputs, player, recipe, now, &mut Vec::new())
}

/// As [`why_closed`]. It adds to `facts` what was asked about the player.
pub fn why_closed_with_facts(
    model: &Arc<Model>,
    inputs: &Inputs,
    player: &Player,
    recipe: &Recipe,
    now: Time,
    facts: &mut Vec<AnsweredFact>,
) -> Result<Option<String>, Box<Fault>> {
    let Some(when) = &recipe.when else { return Ok(None) };
    let statuses = player.active_statuses(model, now);
    let holdings = Holdings::new(model, player, &statuses);
    let luck = luck(model, inputs.luck(), &statuses, None);
    let context = Context::new(model, None, luck, inputs, &holdings, facts);
    let is_open = context.test(when, &holdings, facts)?;
    Ok(if is_open { None } else { Some(context.why_false(when)) })
}

/// The recipes that make the item called `name`, or else the recipe with that id.
fn find_recipes<'a>(model: &'a Model, name: &str) -> Vec<&'a Recipe> {
    let makes_item = |recipe: &&Recipe| model.items.name(recipe.output.item) == name;
    let mut recipes: Vec<_> = model.recipes.iter().filter(makes_item).collect();
    if recipes.is_empty()
        && let Some(recipe) = model.recipes.iter().find(|recipe| recipe.id.as_deref() == Some(name))
    {
        recipes.push(recipe);
    }
    recipes
}

/// A refusal may leave the player partly changed, so the caller passes a copy.
fn craft_recipe(
    model: &Arc<Model>,
    inputs: &Inputs,
    player: &mut Player,
    recipe: &Recipe,
    times: u64,
    now: Time,
) -> Result<Vec<Change>, Refusal> {
    let require_open = |player: &Player| match why_closed(model, inputs, player, recipe, now) {
        Ok(None) => Ok(()),
        Ok(Some(reason)) => Err(Refusal::Cannot(reason)),
        Err(fault) => Err(Refusal::Fault(fault)),
    };
    let count = recipe.output.count.checked_mul(times).ok_or_else(too_many)?;
    let made = Stack { item: recipe.output.item, count };
    require_open(player)?;
    let used = choose_ingredients(model, player, recipe, times)?;

    // Each craft changes the player, so a `when` that asks about the player needs one round for each.
    let asks_about_player = recipe.when.as_ref().is_some_and(|when| when.effects.asks());
    let rounds = if asks_about_player { times } else { 1 };
    if rounds > MOST_TESTED_CRAFTS {
        return Err(too_many());
    }
    let name = |stack: &Stack| model.items.name(stack.item).to_owned();
    let used_by_name = used.iter().map(|stack| (name(stack), stack.count)).collect();
    let mut changes = vec![Change::Crafted { item: name(&made), count: made.count, used: used_by_name }];
    let per_round = |stack: &Stack| Stack { item: stack.item, count: stack.count / rounds };
    for round in 0..rounds {
        if round > 0 {
            require_open(player)?;
        }
        for stack in &used {
            player.lose(model, per_round(stack), now, &mut changes);
        }
        player.gain(model, per_round(&made), &mut changes);
    }
    Ok(changes)
}

/// For each ingredient, takes the choice of which the player has most left. On a tie it takes the first.
fn choose_ingredients(
    model: &Model,
    player: &Player,
    recipe: &Recipe,
    times: u64,
) -> Result<Vec<Stack>, Refusal> {
    let mut used: Vec<Stack> = Vec::new();
    let mut missing = Vec::new();
    for ingredient in &recipe.ingredients {
        let count = ingredient.amount.checked_mul(times).ok_or_else(too_many)?;
        let left = |item| {
            let taken: u64 = used.iter().filter(|stack| stack.item == item).map(|stack| stack.count).sum();
            player.owned(model.items.name(item)).saturating_sub(taken)
        };
        // `max_by_key` keeps the last of equal elements, so the list is reversed.
        let Some(item) = ingredient.choices.iter().copied().rev().max_by_key(|item| left(*item)) else {
            return Err(Refusal::Cannot("the files do not tell one of its ingredients".to_owned()));
        };
        let available = left(item);
        if available < count {
            let name = model.items.name(item);
            let lacking = grouped(count - available);
            missing.push(format!("{lacking} {name} (needs {}, has {})", grouped(count), grouped(available)));
        }
        used.push(Stack { item, count });
    }
    if !missing.is_empty() {
        return Err(Refusal::Cannot(format!("short of {}", missing.join(", "))));
    }
    Ok(used)
}

fn too_many() -> Refusal {
    Refusal::Cannot("that is too many at once".to_owned())
}
