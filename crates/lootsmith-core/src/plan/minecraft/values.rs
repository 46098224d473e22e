//! MinecraftRules predicates and providers as chances and distributions.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_diagnostics::Span;

use crate::dice::binomial_weights;
use crate::model::minecraft::{Combination, Condition, Predicate, Provider};
use crate::model::{InputId, Value};
use crate::script::Context;

/// How many steps one plan's distributions may take.
pub(super) const STEPS: u64 = 20_000_000;

pub(super) type Whole = BTreeMap<i64, f64>;

/// A real number's distribution, as chances of being uniform between two ends, which may be the same.
pub(super) type Real = Vec<(f64, f64, f64)>;

#[derive(Clone)]
pub(super) enum Obstacle {
    Unknown(Arc<str>, Span),
    TooLarge,
}

pub(super) type Known<T> = Result<T, Obstacle>;

pub(super) struct Values {
    pub context: Arc<Context>,
    pub steps: Cell<u64>,
}

impl Values {
    pub fn spend(&self, steps: impl TryInto<u64>) -> Known<()> {
        let left = steps.try_into().ok().and_then(|steps| self.steps.get().checked_sub(steps));
        self.steps.set(left.unwrap_or(0));
        left.map(drop).ok_or(Obstacle::TooLarge)
    }

    pub fn input(&self, input: InputId) -> f64 {
        match self.context.inputs.get(input) {
            Value::Bool(flag) => u8::from(*flag).into(),
            Value::Text(text) => text.parse().unwrap_or(f64::NAN),
            number => number.number().unwrap_or(0.0),
        }
    }

    pub fn has_tool(&self) -> bool {
        !self.context.event.is_some_and(|event| self.context.model.tables[event].root.minecraft().lacks_tool)
    }

    pub fn all_pass(&self, conditions: &[Condition]) -> Known<f64> {
        Self::product(conditions.iter().map(|condition| self.chance(&condition.test)))
    }

    /// One factor of 0 settles it, whatever cannot be known of the others.
    fn product(factors: impl Iterator<Item = Known<f64>>) -> Known<f64> {
        let mut product = Ok(1.0);
        for factor in factors {
            match factor {
                Ok(0.0) | Err(Obstacle::TooLarge) => return factor,
                _ => product = product.and_then(|product| Ok(product * factor?)),
            }
        }
        product
    }

    pub fn chance(&self, predicate: &Predicate) -> Known<f64> {
        self.spend(4)?;
        let certain = |holds: bool| Ok(u8::from(holds).into());
        match predicate {
            Predicate::Chance(chance) => self.as_chance(chance),
            Predicate::HasTool => certain(self.has_tool()),
            Predicate::Flag(input) => certain(self.input(*input) > 0.0),
            Predicate::OneOf(input, options) => certain(
                matches!(self.context.inputs.get(*input), Value::Text(text) if options.contains(text)),
            ),
            Predicate::Range(input, min, max) => {
                certain((min.unwrap_or(f64::MIN)..=max.unwrap_or(f64::MAX)).contains(&self.input(*input)))
            }
            Predicate::Within(value, min, max) => {
                let (value, min, max) = (
                    self.whole(value)?,
                    self.bound(min.as_ref(), i64::MIN)?,
                    self.bound(max.as_ref(), i64::MAX)?,
                );
                self.spend(value.len() * (min.len() + max.len()))?;
                let inside = |(value, chance): (&i64, &f64)| {
                    chance
                        * min.range(..=value).map(|(_, p)| p).sum::<f64>()
                        * max.range(value..).map(|(_, p)| p).sum::<f64>()
                };
                Ok(value.iter().map(inside).sum::<f64>().clamp(0.0, 1.0))
            }
            Predicate::Not(inner) => Ok(1.0 - self.chance(inner)?),
            Predicate::All(terms) => Self::product(terms.iter().map(|term| self.chance(term))),
            Predicate::Any(terms) => {
                Ok(1.0 - Self::product(terms.iter().map(|term| Ok(1.0 - self.chance(term)?)))?)
            }
            Predicate::Unknown(what, origin) => Err(Obstacle::Unknown(what.clone(), *origin)),
        }
    }

    pub fn bound(&self, provider: Option<&Provider>, otherwise: i64) -> Known<Whole> {
        provider.map_or_else(|| Ok([(otherwise, 1.0)].into()), |provider| self.whole(provider))
    }

    /// The chance that a fresh draw falls below the provider's value.
    pub fn as_chance(&self, provider: &Provider) -> Known<f64> {
        // The integral of a number clamped to 0..1.
        let area = |x: f64| x.clamp(0.0, 1.0).powi(2) / 2.0 + (x - 1.0).max(0.0);
        let piece = |(chance, low, high): (f64, f64, f64)| {
            chance * if low < high { (area(high) - area(low)) / (high - low) } else { low.clamp(0.0, 1.0) }
        };
        Ok(self.real(provider)?.into_iter().map(piece).sum::<f64>().min(1.0))
    }

    /// Each pair of independent values, turned into a distribution of its own.
    pub fn mix<A: Copy, B: Copy>(
        &self,
        first: &[(A, f64)],
        second: &[(B, f64)],
        then: impl Fn(A, B) -> Known<Whole>,
    ) -> Known<Whole> {
        let mut mixed = Whole::new();
        for (&(a, p), &(b, q)) in first.iter().flat_map(|a| second.iter().map(move |b| (a, b))) {
            let inner = then(a, b)?;
            self.spend(4 * inner.len() + 4)?;
            inner.into_iter().for_each(|(value, chance)| *mixed.entry(value).or_default() += p * q * chance);
        }
        Ok(mixed)
    }

    pub fn uniform(&self, min: i64, max: i64) -> Known<Whole> {
        let count = max.max(min).abs_diff(min).saturating_add(1);
        self.spend(count.saturating_mul(20))?;
        Ok((min..=max.max(min)).map(|value| (value, 1.0 / count as f64)).collect())
    }

    pub fn binomial(&self, trials: i64, chance: f64) -> Known<Whole> {
        self.spend(if trials as f64 > crate::model::limits::BINOMIAL_TRIALS as f64 {
            u64::MAX
        } else {
            trials.clamp(0, 20_000) as u64
        })?;
        let (least, weights) = binomial_weights(trials.max(0) as u64, chance);
        let sum: f64 = weights.iter().sum();
        Ok((least as i64..).zip(weights.into_iter().map(|weight| weight / sum)).collect())
    }

    pub fn whole(&self, provider: &Provider) -> Known<Whole> {
        match provider {
            Provider::Uniform(min, max) => {
                self.mix(&listed(self.whole(min)?), &listed(self.whole(max)?), |min, max| {
                    self.uniform(min, max)
                })
            }
            Provider::Binomial(trials, chance) => {
                self.mix(&listed(self.whole(trials)?), &self.points(chance)?, |trials, chance| {
                    self.binomial(trials, chance)
                })
            }
            Provider::Cases(..) | Provider::Weighted(_) => {
                self.mix(&self.branches(provider)?, &[((), 1.0)], |branch, ()| self.whole(branch))
            }
            Provider::Combined(combination, _, origin) => {
                let real = self.real(provider)?;
                // The game rounds a sum down. No source says which way it rounds the others.
                if *combination == Combination::Sum
                    || real.iter().all(|&(_, low, high)| low == high && low.fract() == 0.0)
                {
                    self.floor(&real, 1.0, 0.0)
                } else {
                    Err(Obstacle::Unknown(
                        "how the game rounds this number, which is not whole".into(),
                        *origin,
                    ))
                }
            }
            _ => self.floor(&self.real(provider)?, 1.0, 0.5),
        }
    }

    /// The providers that one may hand over to, with their chances.
    fn branches<'a>(&self, provider: &'a Provider) -> Known<Vec<(&'a Provider, f64)>> {
        let mut branches = Vec::new();
        match provider {
            Provider::Cases(cases, otherwise) => {
                let mut rest = 1.0;
                for (test, branch) in cases {
                    let passes = if rest > 0.0 { self.chance(test)? } else { 0.0 };
                    branches.push((branch, rest * passes));
                    rest *= 1.0 - passes;
                }
                branches.push((otherwise, rest));
            }
            Provider::Weighted(options) => {
                let total: f64 = options.iter().map(|(weight, _)| weight).sum();
                branches.extend(options.iter().map(|(weight, branch)| (branch, weight / total)));
            }
            _ => branches.push((provider, 1.0)),
        }
        branches.retain(|(_, chance)| *chance > 0.0);
        Ok(branches)
    }

    fn combine(&self, combination: Combination, operands: &[Provider]) -> Known<Real> {
        let start = match combination {
            Combination::Sum | Combination::Average => 0.0,
            Combination::Product => 1.0,
            Combination::Minimum => f64::MAX,
            Combination::Maximum => f64::MIN,
        };
        let join = |(a, b): (f64, f64), (c, d): (f64, f64)| match combination {
            Combination::Sum | Combination::Average => (a == b || c == d).then_some((a + c, b + d)),
            Combination::Product => (a == b || c == d).then_some(((a * c).min(b * d), (a * c).max(b * d))),
            Combination::Minimum => (b <= c).then_some((a, b)).or((d <= a).then_some((c, d))),
            Combination::Maximum => (b <= c).then_some((c, d)).or((d <= a).then_some((a, b))),
        };
        let combined = operands.iter().try_fold(vec![(1.0, start, start)], |so_far, operand| {
            self.cross(&so_far, &self.real(operand)?, join)
        })?;
        let divisor = if combination == Combination::Average { operands.len().max(1) as f64 } else { 1.0 };
        let scale = |end: f64| (end / divisor).clamp(-1e18, 1e18);
        Ok(combined.into_iter().map(|(chance, low, high)| (chance, scale(low), scale(high))).collect())
    }

    /// The distribution of `floor(value × factor + shift)`. Single values are worked in 32 bits, as the game does.
    pub fn floor(&self, real: &Real, factor: f64, shift: f64) -> Known<Whole> {
        let pieces: Vec<_> = real.iter().map(|&(chance, low, high)| ((low, high), chance)).collect();
        self.mix(&pieces, &[((), 1.0)], |(low, high), ()| {
            if low == high || factor == 0.0 {
                return Ok([((f64::from(low as f32 * factor as f32) + shift).floor() as i64, 1.0)].into());
            }
            let (from, to) =
                ((low * factor).min(high * factor) + shift, (low * factor).max(high * factor) + shift);
            let steps = self.uniform(from.floor() as i64, (to.ceil() - 1.0) as i64)?;
            Ok(steps
                .into_keys()
                .map(|step| (step, (to.min(step as f64 + 1.0) - from.max(step as f64)) / (to - from)))
                .collect())
        })
    }

    pub fn real(&self, provider: &Provider) -> Known<Real> {
        self.spend(4)?;
        let point = |value: f64| Ok(vec![(1.0, value, value)]);
        match provider {
            Provider::Constant(value) => point(*value),
            Provider::Input(input, factor) => point(self.input(*input) * factor),
            Provider::Reciprocal(input) => {
                point(Some(self.input(*input)).filter(|value| *value > 0.0).map_or(1.0, f64::recip))
            }
            Provider::ByLevel { level, values, step } => {
                let level = self.input(*level) as usize;
                let listed = values.get(level).or(values.last()).copied().unwrap_or(0.0);
                point(listed + step * (level + 1).saturating_sub(values.len()) as f64)
            }
            Provider::Binomial(..) => Ok(self
                .whole(provider)?
                .into_iter()
                .map(|(value, chance)| (chance, value as f64, value as f64))
                .collect()),
            Provider::Uniform(min, max) => {
                self.cross(&self.real(min)?, &self.real(max)?, |(low, a), (high, b)| {
                    (low == a && high == b).then_some((low, high.max(low)))
                })
            }
            Provider::Combined(combination, operands, _) => self.combine(*combination, operands),
            Provider::Cases(..) | Provider::Weighted(_) => {
                let mut pieces = Real::new();
                for (branch, share) in self.branches(provider)? {
                    pieces.extend(
                        self.real(branch)?.into_iter().map(|(chance, low, high)| (share * chance, low, high)),
                    );
                    self.spend(pieces.len())?;
                }
                Ok(pieces)
            }
            Provider::Unknown(what, origin) => Err(Obstacle::Unknown(what.clone(), *origin)),
        }
    }

    /// `join` gives `None` where the result would not be uniform.
    fn cross(
        &self,
        first: &Real,
        second: &Real,
        join: impl Fn((f64, f64), (f64, f64)) -> Option<(f64, f64)>,
    ) -> Known<Real> {
        self.spend(20 * first.len() * second.len())?;
        let pairs = first.iter().flat_map(|a| second.iter().map(move |b| (a, b)));
        let joined =
            pairs.map(|(&(p, a, b), &(q, c, d))| join((a, b), (c, d)).map(|(low, high)| (p * q, low, high)));
        joined.collect::<Option<_>>().ok_or_else(Obstacle::continuous)
    }

    fn points(&self, provider: &Provider) -> Known<Vec<(f64, f64)>> {
        let point = |(chance, low, high)| (low == high).then_some((low, chance));
        self.real(provider)?.into_iter().map(point).collect::<Option<_>>().ok_or_else(Obstacle::continuous)
    }
}

impl Obstacle {
    /// Its place is left for the row to fill in.
    fn continuous() -> Self {
        Self::Unknown(
            "a continuous random number inside another random number, which is not computed".into(),
            Span::default(),
        )
    }
}

pub(super) fn listed(whole: Whole) -> Vec<(i64, f64)> {
    whole.into_iter().collect()
}
