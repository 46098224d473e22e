//! A row's `rolls`, `repeat_chance` and `count`.
//!
//! With `repeat_chance` p, a row makes k extra rolls with the chance (1 − p) × p^k. The binary digits of k are
//! independent of each other:
//!
//! ```text
//! P(the digit for n = 1, 2, 4, … is set) = p^n / (1 + p^n)
//! ```
//!
//! So the loop becomes a few pools, of 1, 2, 4, … rolls. Leaving out the digits from n on cuts a chance of p^n.

use lootsmith_core::model::{Fault, Stack, WholeRange, limits};
use lootsmith_core::plan::{NodeId, Quantity, Work};
use lootsmith_diagnostics::Code;

use super::outcomes::{Mixture, Outcomes};
use super::{Attempt, CUT, Compiler, Place, Usage};
use crate::loot::{NOTHING, Weighted, exactly, numbers, width};

/// With this chance, a `rolls` or `count` lies evenly in the range.
pub(super) struct Amount {
    pub chance: f64,
    pub range: WholeRange,
}

/// Some extra rolls, which are made all together or not at all.
struct Digit {
    rolls: u64,
    /// Its weight. Not making them has the weight 1.
    weight: f64,
}

impl Compiler<'_, '_> {
    pub(super) fn all_rolls(&mut self, id: NodeId, place: &Place) -> Attempt<Outcomes> {
        let node = &self.plan.nodes[id];
        let amounts = self.amounts(&node.rolls)?;
        let digits = self.digits(id)?;
        if let Work::Group(group) = &node.work
            && group.children.iter().any(|child| self.plan.nodes[*child].taken.is_some())
            && (node.repeat_chance > 0.0 || amounts.iter().any(|amount| amount.range.max > 1))
        {
            return self.distinct_rolls(id, group, &amounts, place);
        }
        let places = place.for_steps(&vec![self.touched(id); 1 + digits.len()]);
        self.chain(place, &places, |compiler, index, place| {
            let mut mixture = Mixture::default();
            if index == 0 {
                for amount in &amounts {
                    mixture.add(amount.chance, compiler.repeat(id, amount.range, place)?);
                }
            } else {
                let digit = &digits[index - 1];
                mixture.add(digit.weight, compiler.repeat(id, exactly(digit.rolls), place)?);
                mixture.add(1.0, place.certainly(NOTHING));
            }
            mixture.finish(compiler.store)
        })
    }

    fn digits(&mut self, id: NodeId) -> Attempt<Vec<Digit>> {
        let node = &self.plan.nodes[id];
        let mut digits = Vec::new();
        let mut next = Digit { rolls: 1, weight: node.repeat_chance };
        // The first digit always stays, since it may be the only way to a drop.
        while next.weight >= CUT || (digits.is_empty() && next.weight > 0.0) {
            if next.rolls > limits::ROW_ROLLS {
                let message = "this row repeats too often for a data pack";
                let fault = Fault::new(Code::NotExportable, node.row.origin, message);
                return Err(fault.help("lower its \"repeat_chance\"").into());
            }
            let doubled = Digit { rolls: 2 * next.rolls, weight: next.weight * next.weight };
            digits.push(std::mem::replace(&mut next, doubled));
            self.is_cut = true;
        }
        Ok(digits)
    }

    fn repeat(&mut self, id: NodeId, times: WholeRange, place: &Place) -> Attempt<Outcomes> {
        if times.max == 0 {
            return Ok(place.certainly(NOTHING));
        }
        let key = (id, times, place.clone());
        if let Some(known) = self.repeats.get(&key) {
            return Ok(known.clone());
        }
        let outcomes = self.repeat_anew(id, times, place)?;
        self.spend(outcomes.len())?;
        self.repeats.insert(key, outcomes.clone());
        Ok(outcomes)
    }

    /// If a roll can choose a `once` row, the rolls are cut in two halves.
    fn repeat_anew(&mut self, id: NodeId, times: WholeRange, place: &Place) -> Attempt<Outcomes> {
        if times == exactly(1) {
            return self.roll(id, place, |compiler, place| compiler.source(id, place));
        }
        let before_more = place.before(&self.touched(id));
        if let [only] = &self.repeat(id, exactly(1), &before_more)?[..]
            && only.chosen == before_more.still_chosen()
        {
            return Ok(place.certainly(self.store.rolls(times, only.loot)));
        }
        if width(times) > 1 {
            let mut mixture = Mixture::default();
            for rolls in numbers(times)? {
                mixture.add(1.0, self.repeat(id, exactly(rolls), place)?);
            }
            return mixture.finish(self.store);
        }
        let halves = [times.min / 2, times.min - times.min / 2];
        self.chain(place, &[before_more, place.clone()], |compiler, index, place| {
            compiler.repeat(id, exactly(halves[index]), place)
        })
    }

    /// One roll: the source, and then the row's count. Under `with`, its properties take the place of the count.
    pub(super) fn roll(
        &mut self,
        id: NodeId,
        place: &Place,
        mut source: impl FnMut(&mut Self, &Place) -> Attempt<Outcomes>,
    ) -> Attempt<Outcomes> {
        let node = &self.plan.nodes[id];
        if let Some(step) = node.properties.as_deref().filter(|_| place.usage == Usage::Properties) {
            let places = [place.before(&self.touched_by_any(step.with)), place.clone()];
            return self.chain(place, &places, |compiler, index, place| {
                if index == 0 { source(compiler, place) } else { compiler.draw_properties(step, place) }
            });
        }
        let mut outcomes = source(self, place)?;
        if matches!(node.count, Quantity::Fixed(1)) {
            return Ok(outcomes);
        }
        let amounts = self.amounts(&node.count)?;
        for outcome in &mut outcomes {
            let mut options = Vec::new();
            for amount in &amounts {
                for Weighted { weight, loot } in self.store.multiplied(outcome.loot, amount.range)? {
                    options.push(Weighted { weight: weight * amount.chance, loot });
                }
                self.spend(1)?;
            }
            outcome.loot = self.store.choice_with_ranges(options);
        }
        Ok(outcomes)
    }

    fn source(&mut self, id: NodeId, place: &Place) -> Attempt<Outcomes> {
        let node = &self.plan.nodes[id];
        match &node.work {
            // Only Minecraft's rows have `Stacks`, and they are not exported.
            Work::Nothing | Work::Fail(_) | Work::Stacks(_) => Ok(place.certainly(NOTHING)),
            Work::Item(item) => {
                Ok(place.certainly(self.store.instance(&Stack { item: *item, count: 1 }.into())))
            }
            Work::Table { table, .. } => self.table(*table, node.row.origin, place),
            Work::Script(site) => self.script(*site, place),
            Work::Group(group) => self.group(group, place),
        }
    }

    fn amounts(&mut self, quantity: &Quantity) -> Attempt<Vec<Amount>> {
        let range = match quantity {
            Quantity::Fixed(number) => exactly(*number),
            Quantity::Drawn { least, choice } => {
                WholeRange { min: *least, max: least + choice.outcomes() - 1 }
            }
            Quantity::Scripted(site) => {
                let chances = self.formula_results(*site, |site, ending| site.amount(ending))?;
                return Ok(chances
                    .into_iter()
                    .map(|(number, chance)| Amount { chance, range: exactly(number) })
                    .collect());
            }
        };
        Ok(vec![Amount { chance: 1.0, range }])
    }
}
