//! Recipes. `merge` applies the mods' files, `decode` and `pattern` read one recipe, and `clashes` compares them.

mod clashes;
mod decode;
mod merge;
mod pattern;

use lootsmith_core::model::{self, ItemId, Stack, UnreadRecipe};
use lootsmith_diagnostics::wording::number;
use rustc_hash::FxHashMap;

use crate::blocks::Blocks;
use crate::builder::{BlockValue, Builder};
use crate::context::Context;
use crate::syntax::Documents;
use decode::{Decoder, Ingredient, Recipe};

/// For one ingredient. The game's data has a few of each, and every recipe keeps its own list.
const MOST_CLASSES: usize = 32;
const MOST_CHOICES: usize = 256;

pub(crate) fn add_recipes(
    files: &Documents<'_>,
    blocks: &Blocks<'_>,
    builder: &mut Builder,
    context: &mut Context,
) {
    let written = merge::merge(files, context);
    let mut decoder = Decoder { blocks, hottest_fuel: blocks.hottest_fuel(), context };
    let recipes: Vec<_> = written.iter().filter_map(|recipe| decoder.decode(recipe)).collect();
    clashes::find(&recipes, context);

    let usable: Vec<_> = recipes.iter().filter(|recipe| recipe.can_be_made).collect();
    // An ingredient without data takes every variant, so all results must be items first.
    let results: Vec<_> =
        usable.iter().map(|recipe| builder.named_item(recipe.result.value, recipe.result.span)).collect();
    let variants = variants_by_class(builder);
    for (recipe, item) in usable.into_iter().zip(results) {
        let output = Stack { item, count: recipe.result.count };
        let converted = convert(recipe, output, &variants, builder);
        builder.model.recipes.push(converted);
        if let Some(remains) = &recipe.remains {
            let output = builder.named_item(remains.value, remains.span);
            let reason = format!("it is left over when {} is made", recipe.result.value.class).into();
            builder.model.unread_recipes.push(UnreadRecipe { output, origin: remains.span, reason });
        }
    }
}

fn variants_by_class(builder: &Builder) -> FxHashMap<String, Vec<ItemId>> {
    let mut variants = FxHashMap::<_, Vec<_>>::default();
    for (item, id, _) in builder.model.items.iter() {
        variants.entry(id.split(':').next().unwrap_or(id).to_owned()).or_default().push(item);
    }
    variants
}

fn convert(
    recipe: &Recipe<'_>,
    output: Stack,
    variants: &FxHashMap<String, Vec<ItemId>>,
    builder: &mut Builder,
) -> model::Recipe {
    let mut ingredients: Vec<model::Ingredient> = Vec::new();
    for ingredient in recipe.shape.ingredients() {
        let choices = choices(ingredient, variants, builder);
        match ingredients.iter_mut().find(|known| known.choices == choices) {
            Some(known) => known.amount += 1,
            None => ingredients.push(model::Ingredient { choices, amount: 1 }),
        }
    }
    let unknown = recipe.shape.ingredients().find(|ingredient| ingredient.classes.is_empty());
    model::Recipe {
        origin: recipe.origin,
        id: None,
        output,
        ingredients,
        station: (recipe.heat > 0.0).then(|| format!("a furnace with heat {}", number(recipe.heat))),
        shape: None,
        when: None,
        unknown_ingredient: unknown
            .map(|ingredient| format!("which blocks have the crafting id {}", ingredient.id).into()),
    }
}

fn choices(
    ingredient: &Ingredient<'_>,
    variants: &FxHashMap<String, Vec<ItemId>>,
    builder: &mut Builder,
) -> Vec<ItemId> {
    let classes = ingredient.classes.iter().take(MOST_CLASSES);
    match ingredient.data {
        Some(data) => {
            classes.map(|class| builder.item(BlockValue { class, data }, ingredient.span)).collect()
        }
        None => {
            classes.filter_map(|class| variants.get(*class)).flatten().copied().take(MOST_CHOICES).collect()
        }
    }
}
