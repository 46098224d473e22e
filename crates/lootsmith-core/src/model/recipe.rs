//! Recipes, including those that a pack names but that cannot be used.

use std::sync::Arc;

use lootsmith_diagnostics::Span;

use super::code::Formula;
use super::item::Stack;
use super::registry::ItemId;

#[derive(Clone, Debug)]
pub struct Recipe {
    pub origin: Span,
    pub id: Option<String>,
    pub output: Stack,
    pub ingredients: Vec<Ingredient>,
    pub station: Option<String>,
    /// How the ingredients are laid out, where that tells two recipes apart.
    pub shape: Option<String>,
    pub when: Option<Formula>,
    /// Why an ingredient has no choices, described for a person.
    pub unknown_ingredient: Option<Arc<str>>,
}

impl Recipe {
    /// Every item that one of the ingredients accepts.
    pub fn choices(&self) -> impl Iterator<Item = ItemId> {
        self.ingredients.iter().flat_map(|ingredient| ingredient.choices.iter().copied())
    }

    pub fn has_unknown_ingredient(&self) -> bool {
        self.ingredients.iter().any(|ingredient| ingredient.choices.is_empty())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ingredient {
    /// Any one of these items can be used. Empty when the files do not say which.
    pub choices: Vec<ItemId>,
    pub amount: u64,
}

/// A recipe that a later pack redefined.
#[derive(Clone, Debug)]
pub struct ReplacedRecipe {
    pub output: ItemId,
    pub origin: Span,
    pub replaced_by: Span,
}

/// A recipe that is in the files, but that the front end does not understand.
#[derive(Clone, Debug)]
pub struct UnreadRecipe {
    pub output: ItemId,
    pub origin: Span,
    pub reason: Arc<str>,
}
