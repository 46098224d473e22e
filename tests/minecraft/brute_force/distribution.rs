//! Every outcome of a random draw, with its chance. Equal outcomes are merged.

use std::collections::BTreeMap;

#[derive(Clone)]
pub struct Distribution<T> {
    chances: BTreeMap<T, f64>,
}

impl<T: Ord + Clone> Distribution<T> {
    pub fn certain(outcome: T) -> Self {
        Self::from_chances([(outcome, 1.0)])
    }

    /// Outcomes of chance 0 are left out, so that nothing is computed for them.
    pub fn from_chances(outcomes: impl IntoIterator<Item = (T, f64)>) -> Self {
        let mut chances = BTreeMap::new();
        for (outcome, chance) in outcomes {
            if chance > 0.0 {
                *chances.entry(outcome).or_insert(0.0) += chance;
            }
        }
        Self { chances }
    }

    pub fn from_weights(outcomes: impl IntoIterator<Item = (T, f64)>) -> Self {
        let outcomes: Vec<_> = outcomes.into_iter().collect();
        let total: f64 = outcomes.iter().map(|(_, weight)| weight).sum();
        assert!(total > 0.0, "there is nothing to pick from");
        Self::from_chances(outcomes.into_iter().map(|(outcome, weight)| (outcome, weight / total)))
    }

    pub fn uniform(outcomes: impl IntoIterator<Item = T>) -> Self {
        Self::from_weights(outcomes.into_iter().map(|outcome| (outcome, 1.0)))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&T, f64)> {
        self.chances.iter().map(|(outcome, chance)| (outcome, *chance))
    }

    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = &T> {
        self.chances.keys()
    }

    pub fn map<U: Ord + Clone>(&self, mut change: impl FnMut(&T) -> U) -> Distribution<U> {
        Distribution::from_chances(self.iter().map(|(outcome, chance)| (change(outcome), chance)))
    }

    /// Follows each outcome with another draw.
    pub fn then<U: Ord + Clone>(&self, mut draw: impl FnMut(&T) -> Distribution<U>) -> Distribution<U> {
        let mut outcomes = Vec::new();
        for (first, first_chance) in self.iter() {
            for (second, second_chance) in draw(first).chances {
                outcomes.push((second, first_chance * second_chance));
            }
        }
        Distribution::from_chances(outcomes)
    }

    pub fn average(&self, mut measure: impl FnMut(&T) -> f64) -> f64 {
        self.iter().map(|(outcome, chance)| chance * measure(outcome)).sum()
    }

    pub fn chance_that(&self, mut test: impl FnMut(&T) -> bool) -> f64 {
        self.average(|outcome| f64::from(test(outcome)))
    }
}

/// A chance outside 0 to 1 means never or always.
pub fn coin(chance: f64) -> Distribution<bool> {
    let chance = chance.clamp(0.0, 1.0);
    Distribution::from_chances([(true, chance), (false, 1.0 - chance)])
}

pub fn binomial(trials: i64, chance: f64) -> Distribution<i64> {
    let trial = coin(chance);
    let mut successes = Distribution::certain(0);
    for _ in 0..trials {
        successes = successes.then(|so_far| trial.map(|success| so_far + i64::from(*success)));
    }
    successes
}
