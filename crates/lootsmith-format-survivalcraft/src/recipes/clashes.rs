//! Two recipes that one layout of items matches, at any shift or mirrored. The game takes the first that matches, and
//! only then tests its heat and level.

use lootsmith_diagnostics::{Code, Diagnostic, Help};
use rustc_hash::FxHashMap;

use super::decode::{Ingredient, Recipe};
use super::pattern::Shape;
use crate::context::Context;

/// Recipes that differ only in their data values are compared with this many earlier ones.
const MOST_COMPARED: usize = 1_000;

/// Equal for shapes that have the same crafting ids in the same places.
#[derive(PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Outline<'a> {
    width: usize,
    ids: Vec<Option<&'a str>>,
}

impl<'a> Outline<'a> {
    fn of(shape: &Shape<'a>) -> Self {
        Self {
            width: shape.width,
            ids: shape.slots.iter().map(|slot| slot.map(|ingredient| ingredient.id)).collect(),
        }
    }
}

pub(super) fn find(recipes: &[Recipe<'_>], context: &mut Context) {
    let mut by_outline = FxHashMap::<_, Vec<&Recipe<'_>>>::default();
    for recipe in recipes.iter().filter(|recipe| recipe.shape.width > 0) {
        let mirrored = recipe.shape.mirrored();
        let alike = by_outline.entry(Outline::of(&recipe.shape).min(Outline::of(&mirrored))).or_default();
        let clashes = |other: &&&Recipe<'_>| {
            [&recipe.shape, &mirrored].iter().any(|shape| overlap(shape, &other.shape))
                && !is_exception(recipe, other)
        };
        if let Some(other) = alike.iter().take(MOST_COMPARED).find(clashes) {
            // An edit can make one of the game's recipes clash with a later one of the game's.
            let is_own = |recipe: &Recipe<'_>| context.is_in_mod(recipe.origin);
            context.report(if is_own(other) && !is_own(recipe) {
                clash(other, recipe)
            } else {
                clash(recipe, other)
            });
        }
        alike.push(recipe);
    }
}

fn overlap(first: &Shape<'_>, second: &Shape<'_>) -> bool {
    first.slots.iter().zip(&second.slots).all(|slots| match slots {
        (Some(first), Some(second)) => {
            first.id == second.id && first.data.zip(second.data).is_none_or(|(a, b)| a == b)
        }
        (first, second) => first.is_none() && second.is_none(),
    })
}

/// A recipe for certain data values may come before one for any value, by its `DisplayOrder`. Both can then be made.
fn is_exception(first: &Recipe<'_>, second: &Recipe<'_>) -> bool {
    let fixed_values = |recipe: &Recipe<'_>| {
        recipe.shape.ingredients().filter(|ingredient| ingredient.data.is_some()).count()
    };
    let (winner, loser) =
        if first.display_order < second.display_order { (first, second) } else { (second, first) };
    winner.display_order != loser.display_order && fixed_values(winner) > fixed_values(loser)
}

fn clash(recipe: &Recipe<'_>, other: &Recipe<'_>) -> Diagnostic {
    let own = recipe.result.value.class;
    let others = other.result.value.class;
    let mirrored = if overlap(&recipe.shape, &other.shape) { "" } else { ", mirrored" };
    let outcome = match recipe.display_order.cmp(&other.display_order) {
        std::cmp::Ordering::Less => "where both match, DisplayOrder picks this one",
        std::cmp::Ordering::Equal => "only one can be made, and which is not defined",
        std::cmp::Ordering::Greater => "where both match, DisplayOrder picks the other",
    };
    let message =
        format!("this recipe for {own} has the same shape as one for {others}{mirrored}; {outcome}");
    let mut help = vec![
        "change an ingredient or the shape; the place in the grid, heat and level make no difference"
            .to_owned(),
    ];
    help.extend(side_by_side(&drawing(recipe), &drawing(other)));
    Diagnostic::warning(Code::ShadowedRecipe, recipe.origin, message)
        .related(other.origin, "the other recipe")
        .help(Help::Lines(help))
}

/// The result, and under it the rows of the pattern.
fn drawing(recipe: &Recipe<'_>) -> Vec<String> {
    let label = |slot: &Option<Ingredient<'_>>| match slot {
        Some(Ingredient { id, data: Some(data), .. }) => format!("{id}:{data}"),
        Some(Ingredient { id, .. }) => (*id).to_owned(),
        None => String::new(),
    };
    let labels: Vec<_> = recipe.shape.slots.iter().map(label).collect();
    let width = widest(&labels);
    let row = |labels: &[String]| {
        labels.iter().flat_map(|label| ["[".to_owned(), format!("{label:width$}]")]).collect()
    };
    [recipe.result.value.class.to_owned()]
        .into_iter()
        .chain(labels.chunks(recipe.shape.width).map(row))
        .collect()
}

fn side_by_side(left: &[String], right: &[String]) -> Vec<String> {
    let width = widest(left);
    left.iter().zip(right).map(|(left, right)| format!("{left:width$}    {right}")).collect()
}

/// Formatting cannot pad to more than this, and no terminal is so wide.
fn widest(texts: &[String]) -> usize {
    texts.iter().map(|text| text.chars().count()).max().unwrap_or(0).min(1_000)
}
