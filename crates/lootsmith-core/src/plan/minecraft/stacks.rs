//! What a chain of modifiers makes of one item, as a distribution over stacks.

use std::collections::BTreeMap;

use super::values::{Known, Obstacle, Values, Whole, listed};
use crate::model::ItemId;
use crate::model::minecraft::{Modifier, Operation};

/// A count of 0 is an empty stack, which later modifiers can bring back. A discarded stack is simply absent.
pub(super) type Stacks = BTreeMap<(ItemId, i64), f64>;

impl Values {
    pub(super) fn modify<'a>(
        &self,
        stacks: Stacks,
        mut chain: impl Iterator<Item = &'a Modifier>,
    ) -> Known<Stacks> {
        chain.try_fold(stacks, |stacks, modifier| match self.all_pass(&modifier.conditions)? {
            0.0 => Ok(stacks),
            chance => self.either(stacks, |_| chance, |passed| self.operate(passed, modifier), Ok),
        })
    }

    fn either(
        &self,
        stacks: Stacks,
        chance: impl Fn(ItemId) -> f64,
        pass: impl FnOnce(Stacks) -> Known<Stacks>,
        fail: impl FnOnce(Stacks) -> Known<Stacks>,
    ) -> Known<Stacks> {
        self.spend(10 + 10 * stacks.len())?;
        let part = |share: &dyn Fn(ItemId) -> f64| -> Stacks {
            stacks
                .iter()
                .map(|(stack, mass)| (*stack, mass * share(stack.0)))
                .filter(|(_, mass)| *mass > 0.0)
                .collect()
        };
        let (passed, failed) = (part(&chance), part(&|item| 1.0 - chance(item)));
        let mut sum = if passed.is_empty() { passed } else { pass(passed)? };
        let rest = if failed.is_empty() { failed } else { fail(failed)? };
        rest.into_iter().for_each(|(stack, mass)| *sum.entry(stack).or_default() += mass);
        Ok(sum)
    }

    fn operate(&self, stacks: Stacks, modifier: &Modifier) -> Known<Stacks> {
        let unknown = |what: &std::sync::Arc<str>| Obstacle::Unknown(what.clone(), modifier.origin);
        let level = |input| self.input(input) as i64;
        let adding = |bonus: Whole, cap: i64| {
            self.recount(&stacks, |count| {
                Ok(bonus
                    .iter()
                    .map(|(more, chance)| (count.saturating_add(*more).min(cap), *chance))
                    .collect())
            })
        };
        match &*modifier.operation {
            Operation::Set(count) => {
                self.whole(count).and_then(|counts| self.recount(&stacks, |_| Ok(listed(counts.clone()))))
            }
            Operation::Add(count) => adding(self.whole(count)?, i64::MAX),
            Operation::Clamp(min, max) => {
                let (min, max) = (
                    listed(self.bound(min.as_ref(), i64::MIN)?),
                    listed(self.bound(max.as_ref(), i64::MAX)?),
                );
                self.recount(&stacks, |count| {
                    self.mix(&min, &max, |min, max| Ok([(count.max(min).min(max), 1.0)].into())).map(listed)
                })
            }
            Operation::MultiplyByLevel(input) => {
                let factors = self.uniform(0, level(*input) + 1)?;
                self.recount(&stacks, |count| {
                    Ok(factors
                        .iter()
                        .map(|(factor, chance)| (count.saturating_mul(*factor.max(&1)), *chance))
                        .collect())
                })
            }
            Operation::AddUpToLevel(input, factor) => {
                adding(self.uniform(0, (factor * level(*input) as f64) as i64)?, i64::MAX)
            }
            Operation::AddTrials { level: input, extra, chance } => {
                adding(self.binomial(level(*input).saturating_add(*extra as i64), *chance)?, i64::MAX)
            }
            Operation::AddPerLevel { level: input, .. } if level(*input) == 0 => Ok(stacks),
            Operation::AddPerLevel { level: input, amount, cap } => adding(
                self.floor(&self.real(amount)?, level(*input) as f64, 0.5)?,
                cap.map_or(i64::MAX, |cap| cap as i64),
            ),
            Operation::Thin(chance) => self
                .as_chance(chance)
                .and_then(|chance| self.recount(&stacks, |count| self.binomial(count, chance).map(listed))),
            Operation::Replace(map, doubt) => rename(stacks, |item| {
                map.get(&item)
                    .copied()
                    .map_or_else(|| doubt.as_ref().map_or(Ok(item), |what| Err(unknown(what))), Ok)
            }),
            Operation::Become(item) => rename(stacks, |_| Ok(*item)),
            Operation::Discard => Ok(Stacks::new()),
            Operation::Branch { items, test, pass, fail } => {
                let passes = self.chance(test)?;
                let chance = |item| {
                    if items.as_ref().is_none_or(|items| items.contains(&item)) { passes } else { 0.0 }
                };
                self.either(
                    stacks,
                    chance,
                    |passed| self.modify(passed, pass.iter()),
                    |failed| self.modify(failed, fail.iter()),
                )
            }
            Operation::Sequence(chain) => self.modify(stacks, chain.iter()),
            Operation::Unknown(what) => Err(unknown(what)),
        }
    }

    /// A negative count reads as 0.
    fn recount(&self, stacks: &Stacks, counts: impl Fn(i64) -> Known<Vec<(i64, f64)>>) -> Known<Stacks> {
        let mut recounted = Stacks::new();
        for (&(item, count), mass) in stacks {
            let counts = counts(count)?;
            self.spend(4 * counts.len())?;
            counts.into_iter().for_each(|(count, chance)| {
                *recounted.entry((item, count.max(0))).or_default() += mass * chance
            });
        }
        Ok(recounted)
    }
}

fn rename(stacks: Stacks, new: impl Fn(ItemId) -> Known<ItemId>) -> Known<Stacks> {
    let mut renamed = Stacks::new();
    for ((item, count), mass) in stacks {
        *renamed.entry((new(item)?, count)).or_default() += mass;
    }
    Ok(renamed)
}
