//! Crafting, which happens whole or not at all.

use std::sync::Arc;

use lootsmith_diagnostics::wording::grouped;

use crate::actions::Refusal;
use crate::model::{Fault, Inputs, Model, Recipe, Stack, Time};
use crate::player::{Change, Player, luck};
use crate::script::{Context, Holdings};

/// A `when` that asks about the player is tested before each craft, up to this many in one go.
const MOST_TESTED_CRAFTS: u64 = 10_000;

/// Crafts `times` over, with the first recipe that can do all of them. `name` is an item's id or a recipe's.
pub fn craft(
    model: &Arc<Model>,
    inputs: &Inputs,
    player: &mut Player,
    name: &str,
    times: u64,
    now: Time,
) -> Result<Vec<Change>, Refusal> {
    let mut recipes: Vec<_> =
        model.recipes.iter().filter(|recipe| model.items.name(recipe.output.item) == name).collect();
    if recipes.is_empty() {
        recipes.extend(model.recipes.iter().find(|recipe| recipe.id.as_deref() == Some(name)));
    }
    if recipes.is_empty() && model.items.find(name).is_none() {
        return Err(Refusal::UnknownItem(name.to_owned()));
    }
    if times == 0 {
        return Err(Refusal::Cannot("the number of crafts must be at least 1".to_owned()));
    }
    let mut reasons = Vec::new();
    for recipe in &recipes {
        let mut after = player.clone();
        match attempt(model, inputs, &mut after, recipe, times, now) {
            Ok(crafted) => {
                *player = after;
                return Ok(crafted);
            }
            Err(Refusal::Cannot(reason)) => reasons.push(reason),
            Err(fault) => return Err(fault),
        }
    }
    reasons.truncate(5);
    Err(Refusal::Cannot(match reasons.is_empty() {
        true => format!("no recipe makes \"{name}\""),
        false => format!("cannot craft {name}: {}", reasons.join("; by another recipe, ")),
    }))
}

/// `Some` with the reason if the recipe's `when` is false.
pub fn closed(
    model: &Arc<Model>,
    inputs: &Inputs,
    player: &Player,
    recipe: &Recipe,
    now: Time,
) -> Result<Option<String>, Box<Fault>> {
    let Some(when) = &recipe.when else { return Ok(None) };
    let statuses = player.active_statuses(model, now);
    let (holdings, facts) = (Holdings::new(model, player, &statuses), &mut Vec::new());
    let context =
        Context::new(model, None, luck(model, inputs.luck(), &statuses, None), inputs, &holdings, facts);
    Ok((!context.test(when, &holdings, facts)?).then(|| context.why_false(when)))
}

fn attempt(
    model: &Arc<Model>,
    inputs: &Inputs,
    player: &mut Player,
    recipe: &Recipe,
    times: u64,
    now: Time,
) -> Result<Vec<Change>, Refusal> {
    let too_many = || Refusal::Cannot("that is too many at once".to_owned());
    let made = Stack { count: recipe.output.count.checked_mul(times).ok_or_else(too_many)?, ..recipe.output };
    let is_open = |player: &Player| {
        closed(model, inputs, player, recipe, now)
            .map_err(Refusal::Fault)?
            .map_or(Ok(()), |reason| Err(Refusal::Cannot(reason)))
    };
    is_open(player)?;
    let (mut used, mut short) = (Vec::<Stack>::new(), Vec::new());
    for ingredient in &recipe.ingredients {
        let count = ingredient.amount.checked_mul(times).ok_or_else(too_many)?;
        let spare = |item| {
            let taken: u64 = used.iter().filter(|stack| stack.item == item).map(|stack| stack.count).sum();
            player.owned(model.items.name(item)).saturating_sub(taken)
        };
        let Some(item) = ingredient.choices.iter().copied().rev().max_by_key(|item| spare(*item)) else {
            return Err(Refusal::Cannot("the files do not tell one of its ingredients".to_owned()));
        };
        if spare(item) < count {
            let (name, has) = (model.items.name(item), spare(item));
            short.push(format!(
                "{} {name} (needs {}, has {})",
                grouped(count - has),
                grouped(count),
                grouped(has)
            ));
        }
        used.push(Stack { item, count });
    }
    if !short.is_empty() {
        return Err(Refusal::Cannot(format!("short of {}", short.join(", "))));
    }
    let rounds = if recipe.when.as_ref().is_some_and(|when| when.effects.asks) { times } else { 1 };
    if rounds > MOST_TESTED_CRAFTS {
        return Err(too_many());
    }
    let name = |stack: &Stack| model.items.name(stack.item).to_owned();
    let spent = used.iter().map(|stack| (name(stack), stack.count)).collect();
    let mut changes = vec![Change::Crafted { item: name(&made), count: made.count, used: spent }];
    for round in 0..rounds {
        if round > 0 {
            is_open(player)?;
        }
        let share = |stack: &Stack| Stack { count: stack.count / rounds, ..*stack };
        used.iter().for_each(|stack| player.lose(model, share(stack), now, &mut changes));
        player.gain(model, share(&made), &mut changes);
    }
    Ok(changes)
}
