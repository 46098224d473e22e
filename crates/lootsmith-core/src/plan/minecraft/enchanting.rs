//! Binds the modifiers that enchant. Each adds a step to the stack, which rolling and the odds take later.

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_diagnostics::Span;

use super::components::ComponentsId;
use super::stacks::{StackDistribution, StackState};
use super::{Computed, Evaluator, Obstacle};
use crate::dice::Choice;
use crate::model::ItemId;
use crate::model::minecraft::{Affected, EnchantOptions, Enchanting, Enchantment, Provider};
use crate::plan::{DrawnLevel, EnchantStep, EnchantWork};

#[derive(Clone, Copy)]
pub(super) struct Books {
    pub plain: ItemId,
    pub enchanted: ItemId,
}

impl Evaluator {
    /// `chance` is that of the modifier's conditions. It becomes part of the step where it can, so that twenty random
    /// enchantments do not make 2^20 kinds of stack.
    pub(super) fn enchant(
        &self,
        stacks: &StackDistribution,
        how: &Enchanting,
        books: Books,
        chance: f64,
        origin: Span,
    ) -> Computed<StackDistribution> {
        let is_random = !matches!(how, Enchanting::Levels { .. });
        let mut known = BTreeMap::new();
        self.change_stacks(stacks, |stack| {
            let has_no_option = matches!(how, Enchanting::Randomly { options, .. }
                if options.enchantments.is_empty() && options.doubt.is_none());
            if has_no_option || (stack.count == 0 && is_random) {
                return Ok(vec![(stack, 1.0)]);
            }
            let is_book = stack.item == books.plain && stack.count > 0;
            let mut result = match is_book {
                true if is_random => StackState::new(books.enchanted, 1),
                true => StackState { item: books.enchanted, ..stack },
                false => stack,
            };
            let key = (is_book, result.item, result.components);
            result.components = match known.get(&key) {
                Some(components) => *components,
                None => self.with_step(result, how, is_book, if is_book { 1.0 } else { chance }, origin)?,
            };
            known.insert(key, result.components);
            Ok(if is_book && chance < 1.0 {
                vec![(result, chance), (stack, 1.0 - chance)]
            } else {
                vec![(result, 1.0)]
            })
        })
    }

    /// What is unknown here leaves the item and its count known.
    fn with_step(
        &self,
        stack: StackState,
        how: &Enchanting,
        is_book: bool,
        chance: f64,
        origin: Span,
    ) -> Computed<ComponentsId> {
        let mut components = self.components.borrow().get(stack.components).clone();
        self.budget.spend(100 + components.enchanting.len())?;
        let notes_before = self.unknowns.borrow().len();
        let work = self.enchant_work(stack, how, is_book, origin).map(Some);
        if let Some(work) = self.assume(work, origin, || None)? {
            components.enchanting.push(self.components.borrow_mut().add_step(EnchantStep { chance, work }));
        }
        for unknown in self.unknowns.borrow_mut().drain(notes_before..) {
            components.add_doubt(Affected::Enchantments, unknown.what, unknown.origin);
        }
        Ok(self.components.borrow_mut().add(components))
    }

    fn enchant_work(
        &self,
        stack: StackState,
        how: &Enchanting,
        is_book: bool,
        origin: Span,
    ) -> Computed<EnchantWork> {
        Ok(match how {
            Enchanting::Levels { levels, adds } => {
                let mut drawn = Vec::new();
                for (property, level) in levels {
                    drawn.push((*property, self.drawn_level(level)?));
                }
                EnchantWork::Levels { levels: drawn, adds: *adds }
            }
            Enchanting::Randomly { options, only_compatible } => {
                let fits = |option: &Enchantment| option.supported_items.contains(&stack.item);
                EnchantWork::Randomly(self.fitting(options, is_book || !only_compatible, fits, origin))
            }
            Enchanting::WithLevels { options, levels } => {
                let enchantability = self.enchantability(stack, is_book, origin)?;
                if enchantability == 0 {
                    return Ok(EnchantWork::Randomly(Vec::new()));
                }
                let fits = |option: &Enchantment| option.primary_items.contains(&stack.item);
                let options = self.fitting(options, is_book, fits, origin);
                EnchantWork::WithLevels { options, levels: self.drawn_level(levels)?, enchantability }
            }
        })
    }

    fn fitting(
        &self,
        options: &EnchantOptions,
        takes_all: bool,
        fits: impl Fn(&Enchantment) -> bool,
        origin: Span,
    ) -> Vec<Arc<Enchantment>> {
        let about_items = options.doubt_about_items.as_ref().filter(|_| !takes_all);
        if let Some(what) = options.doubt.as_ref().or(about_items) {
            self.note_unknown(what, origin);
        }
        options.enchantments.iter().filter(|option| takes_all || fits(option)).cloned().collect()
    }

    fn enchantability(&self, stack: StackState, is_book: bool, origin: Span) -> Computed<u32> {
        if is_book {
            return Ok(1);
        }
        let model = &self.context.model;
        let own = self.components.borrow().get(stack.components).enchantability;
        let of_item = model.minecraft.as_ref().and_then(|game| game.enchantability.get(&stack.item).copied());
        own.or(of_item).ok_or_else(|| {
            let name = model.items.name(stack.item);
            Obstacle::unknown(format!("how well {name} takes enchantments, which is in a mod's code"), origin)
        })
    }

    fn drawn_level(&self, level: &Provider) -> Computed<DrawnLevel> {
        let (values, chances) = self.whole(level)?.into_iter().unzip();
        Ok(DrawnLevel { values, choice: Choice::by_weight(chances) })
    }
}
