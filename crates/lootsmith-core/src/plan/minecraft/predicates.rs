//! The chance that a predicate passes.
//!
//! Every random test is a new draw, so the tests are independent:
//!
//! ```text
//! P(not a) = 1 − P(a)      P(all) = Π P(term)      P(any) = 1 − Π (1 − P(term))
//! ```

use super::Evaluator;
use super::distribution::{Interval, Piece, points};
use super::obstacle::{Computed, Obstacle};
use super::row::MinecraftRow;
use crate::model::Value;
use crate::model::minecraft::{Condition, Predicate, Provider};

impl Evaluator {
    /// The chance that all of a row's conditions pass.
    pub fn row_chance(&self, row: MinecraftRow<'_>) -> Computed<f64> {
        row.check_fields()?;
        self.all_pass(&row.rules.conditions)
    }

    pub(super) fn all_pass(&self, conditions: &[Condition]) -> Computed<f64> {
        self.product(conditions.iter().map(|condition| self.condition_chance(condition)))
    }

    /// A test whose numbers are unknown passes, so that its drops are still listed.
    pub(super) fn condition_chance(&self, condition: &Condition) -> Computed<f64> {
        self.assume(self.chance(&condition.test), condition.origin, || 1.0)
    }

    pub(super) fn chance(&self, predicate: &Predicate) -> Computed<f64> {
        self.budget.spend(4)?;
        let certain = |passes: bool| Ok(f64::from(passes));
        match predicate {
            Predicate::Chance(chance) => self.as_chance(chance),
            Predicate::Has(parameter) => certain(self.has(*parameter)),
            Predicate::IsEvent(tables) => {
                certain(self.context.event.is_some_and(|event| tables.contains(&event)))
            }
            Predicate::IsEventOfBlock => {
                let id = self.context.event.map_or("", |event| self.context.model.tables.name(event));
                certain(id.split_once(":blocks/").is_some_and(|(_, block)| !block.contains('/')))
            }
            Predicate::Flag(input) => certain(self.input(*input) > 0.0),
            Predicate::IsModId(input) => {
                let id = self.context.inputs.get(*input).text().unwrap_or_default();
                certain(id.contains(':') && !id.starts_with(crate::model::DEFAULT_NAMESPACE))
            }
            Predicate::OneOf { input, options } => {
                let value = self.context.inputs.get(*input);
                certain(matches!(value, Value::Text(text) if options.contains(text)))
            }
            Predicate::Range { input, min, max } => {
                let range = min.unwrap_or(f64::MIN)..=max.unwrap_or(f64::MAX);
                certain(range.contains(&self.input(*input)))
            }
            Predicate::Within { value, min, max, is_whole: true } => {
                self.chance_within(value, min.as_ref(), max.as_ref())
            }
            Predicate::Within { value, min, max, is_whole: false } => {
                self.chance_within_reals(value, min.as_ref(), max.as_ref())
            }
            Predicate::Not(inner) => Ok(1.0 - self.chance(inner)?),
            Predicate::All(terms) => self.product(terms.iter().map(|term| self.chance(term))),
            Predicate::Any(terms) => {
                let all_fail = self.product(terms.iter().map(|term| Ok(1.0 - self.chance(term)?)))?;
                Ok(1.0 - all_fail)
            }
            Predicate::Unknown { unknown, input } => {
                self.note_unknown(&unknown.what, unknown.origin);
                certain(input.is_some_and(|input| self.input(input) > 0.0))
            }
        }
    }

    /// One factor that is known to be 0 makes the product 0, whatever is unknown about the others.
    fn product(&self, factors: impl Iterator<Item = Computed<f64>>) -> Computed<f64> {
        let notes_at_start = self.unknowns.borrow().len();
        let mut notes_so_far = notes_at_start;
        let mut product = 1.0;
        let mut first_unknown = None;
        for factor in factors {
            let is_assumed = self.unknowns.borrow().len() > notes_so_far;
            notes_so_far = self.unknowns.borrow().len();
            match factor {
                Err(Obstacle::TooLarge) => return factor,
                Ok(0.0) if !is_assumed => {
                    self.unknowns.borrow_mut().truncate(notes_at_start);
                    return factor;
                }
                Ok(factor) => product *= factor,
                Err(unknown) => first_unknown = first_unknown.or(Some(unknown)),
            }
        }
        match first_unknown {
            Some(unknown) => Err(unknown),
            None => Ok(product),
        }
    }

    /// `Σ P(value = v) × P(min ≤ v) × P(max ≥ v)`, since the three numbers are independent.
    fn chance_within(
        &self,
        value: &Provider,
        min: Option<&Provider>,
        max: Option<&Provider>,
    ) -> Computed<f64> {
        let values = self.whole(value)?;
        let min = self.whole_or(min, i64::MIN)?;
        let max = self.whole_or(max, i64::MAX)?;
        self.budget.spend(values.len() * (min.len() + max.len()))?;
        let inside = |(value, chance): (&i64, &f64)| {
            let min_allows: f64 = min.range(..=value).map(|(_, chance)| chance).sum();
            let max_allows: f64 = max.range(value..).map(|(_, chance)| chance).sum();
            chance * min_allows * max_allows
        };
        Ok(values.iter().map(inside).sum::<f64>().clamp(0.0, 1.0))
    }

    /// As [`Self::chance_within`]. The value may be continuous, but the ends may not.
    fn chance_within_reals(
        &self,
        value: &Provider,
        min: Option<&Provider>,
        max: Option<&Provider>,
    ) -> Computed<f64> {
        let end = |end: Option<&Provider>, default| {
            points(&self.real(end.unwrap_or(&Provider::Constant(default)))?)
        };
        let pieces = self.real(value)?;
        let highest = end(max, f64::MAX)?;
        let mut chance = 0.0;
        for (min, min_chance) in end(min, f64::MIN)? {
            self.budget.spend(pieces.len() * highest.len())?;
            for &(max, max_chance) in &highest {
                let inside = |piece: &Piece| piece.chance * share_between(piece.interval, min, max);
                chance += min_chance * max_chance * pieces.iter().map(inside).sum::<f64>();
            }
        }
        Ok(chance.min(1.0))
    }

    /// The chance that a new draw from 0 to 1 is below the provider's value.
    ///
    /// That is the mean of the value, clamped to 0..1.
    pub(super) fn as_chance(&self, provider: &Provider) -> Computed<f64> {
        let pieces = self.real(provider)?;
        let part = |piece: &Piece| piece.chance * clamped_mean(piece.interval);
        Ok(pieces.iter().map(part).sum::<f64>().min(1.0))
    }
}

fn share_between(Interval { low, high }: Interval, min: f64, max: f64) -> f64 {
    if low < high {
        (high.min(max) - low.max(min)).max(0.0) / (high - low)
    } else {
        // The game compares in 32 bits, where 1 / 10 is 0.1.
        f64::from((min as f32..=max as f32).contains(&(low as f32)))
    }
}

/// The mean of `clamp(x, 0, 1)` over an interval: `(F(high) − F(low)) / (high − low)`, where `F` is its integral.
fn clamped_mean(Interval { low, high }: Interval) -> f64 {
    let integral = |x: f64| x.clamp(0.0, 1.0).powi(2) / 2.0 + (x - 1.0).max(0.0);
    if low < high { (integral(high) - integral(low)) / (high - low) } else { low.clamp(0.0, 1.0) }
}
