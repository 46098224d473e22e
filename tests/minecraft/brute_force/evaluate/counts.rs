//! How many items drop. Only these numbers are kept of a finished stack, which keeps the states few.

use super::super::distribution::Distribution;
use super::super::pattern::Pattern;
use super::Stack;

/// The chance of each number of items that match one pattern.
#[derive(Clone, Default)]
pub struct Counts {
    chances: Vec<f64>,
}

impl Counts {
    pub fn chance_of(&self, count: usize) -> f64 {
        self.chances.get(count).copied().unwrap_or(0.0)
    }

    pub fn mean(&self) -> f64 {
        self.possible().map(|(count, chance)| count as f64 * chance).sum()
    }

    pub fn highest(&self) -> usize {
        self.chances.len().saturating_sub(1)
    }

    fn possible(&self) -> impl Iterator<Item = (usize, f64)> {
        self.chances.iter().copied().enumerate().filter(|(_, chance)| *chance > 0.0)
    }

    fn add(&mut self, count: usize, chance: f64) {
        if self.chances.len() <= count {
            self.chances.resize(count + 1, 0.0);
        }
        self.chances[count] += chance;
    }

    fn plus(&self, other: &Self) -> Self {
        let others: Vec<_> = other.possible().collect();
        let mut sum = Self::default();
        for (first, first_chance) in self.possible() {
            for (second, second_chance) in &others {
                sum.add(first + second, first_chance * second_chance);
            }
        }
        sum
    }
}

/// The counts for each of the patterns that were asked about.
#[derive(Clone)]
pub struct Drops {
    pub by_pattern: Vec<Counts>,
}

impl Drops {
    pub fn nothing(patterns: &[Pattern]) -> Self {
        Self { by_pattern: vec![Counts { chances: vec![1.0] }; patterns.len()] }
    }

    pub fn of_one_stack(patterns: &[Pattern], stacks: &Distribution<Stack>) -> Self {
        let mut by_pattern = vec![Counts::default(); patterns.len()];
        for (pattern, counts) in patterns.iter().zip(&mut by_pattern) {
            for (stack, chance) in stacks.iter() {
                counts.add(if pattern.matches(stack) { stack.count as usize } else { 0 }, chance);
            }
        }
        Self { by_pattern }
    }

    /// Exactly one of the `options` happens. The distribution says which.
    pub fn one_of(options: &[Self], choice: &Distribution<usize>) -> Self {
        let mut by_pattern = vec![Counts::default(); options[0].by_pattern.len()];
        for (index, option_chance) in choice.iter() {
            for (mixed, counts) in by_pattern.iter_mut().zip(&options[*index].by_pattern) {
                for (count, chance) in counts.possible() {
                    mixed.add(count, option_chance * chance);
                }
            }
        }
        Self { by_pattern }
    }

    /// Both happen, independently.
    pub fn plus(&self, other: &Self) -> Self {
        let pairs = self.by_pattern.iter().zip(&other.by_pattern);
        Self { by_pattern: pairs.map(|(first, second)| first.plus(second)).collect() }
    }

    pub fn highest(&self) -> usize {
        self.by_pattern.iter().map(Counts::highest).max().unwrap_or(0)
    }
}
