//! What a list of modifiers makes of one item, as a distribution over stacks.

use std::collections::BTreeMap;

use super::Evaluator;
use super::components::ComponentsId;
use super::distribution::{
    Rounding, WholeDistribution, binomial, certain_whole, listed, mix_pairs, round_product, uniform,
};
use super::enchanting::Books;
use super::obstacle::{Computed, Obstacle};
use crate::dice::Choice;
use crate::model::minecraft::{Modifier, Operation};
use crate::model::{ItemId, Stack, limits};
use crate::plan::node::{ModifierStep, Stacks};
use crate::plan::shares::unclaimed;

/// Each possible stack, with its chance. A discarded stack is left out, so the chances may add up to less than 1.
pub(super) type StackDistribution = BTreeMap<StackState, f64>;

/// A stack on its way through the modifiers. A count of 0 is an empty stack, which later modifiers can fill again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct StackState {
    pub item: ItemId,
    pub count: u64,
    pub components: ComponentsId,
}

impl StackState {
    pub fn new(item: ItemId, count: u64) -> Self {
        Self { item, count, components: ComponentsId::NONE }
    }
}

/// Chances that add up to within this of 1 have only lost rounding errors, and no discarded stack.
const ROUNDING: f64 = 1e-12;

impl Evaluator {
    /// What one item becomes after the modifiers.
    pub fn stacks(&self, item: ItemId, modifiers: &[&Modifier]) -> Computed<Stacks> {
        let one_item = StackDistribution::from([(StackState::new(item, 1), 1.0)]);
        let mut outcomes = by_item_and_count(self.apply_all(one_item, modifiers.iter().copied())?);
        if outcomes.keys().any(|stack| stack.count > limits::COUNT) {
            return Err(Obstacle::TooLarge);
        }
        let discarded =
            unclaimed(outcomes.values().flat_map(BTreeMap::values).sum::<f64>() + ROUNDING, Some(1.0));
        if discarded > 0.0 {
            let empty = outcomes.entry(Stack { item, count: 0 }).or_default();
            *empty.entry(ComponentsId::NONE).or_default() += discarded + ROUNDING;
        }
        let step = |modifier: &&Modifier| ModifierStep {
            name: modifier.name.clone(),
            origin: modifier.origin,
            skipped: self.first_failing(&modifier.conditions),
        };
        Ok(Stacks {
            stacks: outcomes.keys().copied().collect(),
            choice: Choice::by_weight(outcomes.values().map(|variants| variants.values().sum()).collect()),
            variants: self.variants(outcomes.values()),
            steps: modifiers.iter().map(step).collect(),
        })
    }

    fn apply_all<'a>(
        &self,
        mut stacks: StackDistribution,
        modifiers: impl Iterator<Item = &'a Modifier>,
    ) -> Computed<StackDistribution> {
        for modifier in modifiers {
            let chance = self.all_pass(&modifier.conditions)?;
            if chance == 0.0 {
                continue;
            }
            let changed = match &*modifier.operation {
                Operation::Enchant { how, book, enchanted_book } => {
                    let books = Books { plain: *book, enchanted: *enchanted_book };
                    self.enchant(&stacks, how, books, chance, modifier.origin)
                }
                _ => self.branch(&stacks, |_| chance, |passed| self.apply(passed, modifier), Ok),
            };
            stacks = self.assume(changed, modifier.origin, || stacks)?;
            stacks = self.limit_variants(stacks, modifier.origin)?;
        }
        Ok(stacks)
    }

    /// Sends each stack to `pass` with its `chance`, and otherwise to `fail`. The two results are added.
    fn branch(
        &self,
        stacks: &StackDistribution,
        chance: impl Fn(StackState) -> f64,
        pass: impl FnOnce(StackDistribution) -> Computed<StackDistribution>,
        fail: impl FnOnce(StackDistribution) -> Computed<StackDistribution>,
    ) -> Computed<StackDistribution> {
        self.budget.spend(10 + 10 * stacks.len())?;
        let passed = scale(stacks, &chance);
        let failed = scale(stacks, |stack| 1.0 - chance(stack));
        // A branch that no stack takes is not evaluated, since it may hold something unknown.
        let mut sum = if passed.is_empty() { passed } else { pass(passed)? };
        if !failed.is_empty() {
            for (stack, chance) in fail(failed)? {
                *sum.entry(stack).or_default() += chance;
            }
        }
        Ok(sum)
    }

    /// Applies a modifier whose conditions have passed.
    fn apply(&self, stacks: StackDistribution, modifier: &Modifier) -> Computed<StackDistribution> {
        let budget = &self.budget;
        let level_of = |input| self.input(input) as i64;
        match &*modifier.operation {
            Operation::Set(count) => {
                let counts = listed(self.whole(count)?);
                self.change_counts(&stacks, |_| Ok(counts.clone()))
            }
            Operation::Add(count) => self.add(&stacks, &self.whole(count)?, None),
            Operation::Clamp { min, max } => {
                let min = listed(self.whole_or(min.as_ref(), i64::MIN)?);
                let max = listed(self.whole_or(max.as_ref(), i64::MAX)?);
                self.change_counts(&stacks, |count| {
                    let clamp = |min: i64, max: i64| Ok(certain_whole(count.max(min).min(max)));
                    Ok(listed(mix_pairs(&min, &max, budget, clamp)?))
                })
            }
            Operation::MultiplyByLevel(level) => {
                // A factor of 0 counts as 1, which makes 1 twice as likely as the others.
                let factors = uniform(0, level_of(*level) + 1, budget)?;
                self.change_counts(&stacks, |count| {
                    let multiply =
                        |(&factor, &chance): (&i64, &f64)| (count.saturating_mul(factor.max(1)), chance);
                    Ok(factors.iter().map(multiply).collect())
                })
            }
            Operation::AddUpToLevel { level, factor } => {
                let most = (factor * level_of(*level) as f64) as i64;
                self.add(&stacks, &uniform(0, most, budget)?, None)
            }
            Operation::AddTrials { level, extra, chance } => {
                let trials = level_of(*level).saturating_add(*extra as i64);
                self.add(&stacks, &binomial(trials, *chance, budget)?, None)
            }
            Operation::AddPerLevel { level, .. } if level_of(*level) == 0 => Ok(stacks),
            Operation::AddPerLevel { level, amount, cap } => {
                let bonus =
                    round_product(&self.real(amount)?, level_of(*level) as f64, Rounding::Nearest, budget)?;
                self.add(&stacks, &bonus, *cap)
            }
            Operation::Thin(chance) => {
                let chance = self.as_chance(chance)?;
                self.change_counts(&stacks, |count| Ok(listed(binomial(count, chance, budget)?)))
            }
            Operation::SetUpToStackSize { count, adds } => {
                self.set_up_to_stack_size(&stacks, &self.whole(count)?, *adds, modifier.origin)
            }
            Operation::Smelt { recipes, count, doubt } => self.change_stacks(&stacks, |stack| {
                self.smelt(stack, recipes, *count, doubt.as_ref(), modifier.origin)
            }),
            Operation::Exchange { from, to } => self.change_stacks(&stacks, |stack| {
                let is_exchanged = stack.item == *from && stack.count > 0;
                Ok(vec![(if is_exchanged { StackState::new(*to, 1) } else { stack }, 1.0)])
            }),
            Operation::Become(item) => self.change_stacks(&stacks, |stack| {
                Ok(Vec::from_iter((stack.count > 0).then_some((StackState { item: *item, ..stack }, 1.0))))
            }),
            Operation::Change { changes, must_fit } => {
                self.change_components(&stacks, changes, *must_fit, modifier.origin)
            }
            // `apply_all` has done this, together with its conditions.
            Operation::Enchant { .. } => Ok(stacks),
            Operation::Discard => Ok(StackDistribution::new()),
            Operation::Branch { items, test, pass, fail } => {
                let passes = self.chance(test)?;
                let is_listed = |stack: StackState| {
                    items.as_ref().is_none_or(|items| stack.count > 0 && items.contains(&stack.item))
                };
                self.branch(
                    &stacks,
                    |stack| if is_listed(stack) { passes } else { 0.0 },
                    |passed| self.apply_all(passed, pass.iter()),
                    |failed| self.apply_all(failed, fail.iter()),
                )
            }
            Operation::Sequence(modifiers) => self.apply_all(stacks, modifiers.iter()),
            Operation::Unknown(what) => Err(Obstacle::unknown(what.clone(), modifier.origin)),
        }
    }

    /// Adds a random bonus to each count. `cap` limits the sum.
    fn add(
        &self,
        stacks: &StackDistribution,
        bonus: &WholeDistribution,
        cap: Option<u64>,
    ) -> Computed<StackDistribution> {
        let cap = cap.map_or(i64::MAX, |cap| cap as i64);
        self.change_counts(stacks, |count| {
            let add = |(&more, &chance): (&i64, &f64)| (count.saturating_add(more).min(cap), chance);
            Ok(bonus.iter().map(add).collect())
        })
    }

    /// `new_counts` lists what a count may become, with the chances. A negative count becomes 0.
    fn change_counts(
        &self,
        stacks: &StackDistribution,
        new_counts: impl Fn(i64) -> Computed<Vec<(i64, f64)>>,
    ) -> Computed<StackDistribution> {
        self.change_stacks(stacks, |stack| {
            let with_count =
                |(count, chance): (i64, f64)| (StackState { count: count.max(0) as u64, ..stack }, chance);
            Ok(new_counts(stack.count as i64)?.into_iter().map(with_count).collect())
        })
    }

    /// `new_stacks` lists what a stack may become, with the chances.
    pub(super) fn change_stacks(
        &self,
        stacks: &StackDistribution,
        mut new_stacks: impl FnMut(StackState) -> Computed<Vec<(StackState, f64)>>,
    ) -> Computed<StackDistribution> {
        let mut changed = StackDistribution::new();
        for (stack, stack_chance) in stacks {
            let results = new_stacks(*stack)?;
            self.budget.spend(4 * results.len())?;
            for (result, chance) in results {
                *changed.entry(result).or_default() += stack_chance * chance;
            }
        }
        Ok(changed)
    }
}

/// A seed picks among the results in this order, so components cannot change which item it drops.
fn by_item_and_count(stacks: StackDistribution) -> BTreeMap<Stack, BTreeMap<ComponentsId, f64>> {
    let mut items = stacks.keys().filter(|stack| stack.count > 0).map(|stack| stack.item);
    let first_item = items.next();
    // An empty stack skips the modifiers that change the item. It must still come before the full ones.
    let only_item = first_item.filter(|first| items.all(|item| item == *first));
    let mut outcomes = BTreeMap::<_, BTreeMap<_, f64>>::new();
    for (mut stack, chance) in stacks {
        if stack.count == 0 {
            stack = StackState::new(only_item.unwrap_or(stack.item), 0);
        }
        let variants = outcomes.entry(Stack { item: stack.item, count: stack.count }).or_default();
        *variants.entry(stack.components).or_default() += chance;
    }
    outcomes
}

/// Multiplies each stack's chance by a factor, and leaves out the stacks that become impossible.
fn scale(stacks: &StackDistribution, factor: impl Fn(StackState) -> f64) -> StackDistribution {
    let scaled = stacks.iter().map(|(stack, chance)| (*stack, chance * factor(*stack)));
    scaled.filter(|(_, chance)| *chance > 0.0).collect()
}
