//! The matrix P of a chain, and its powers.
//!
//! Pⁿ(i, j) is the chance of going from state i to state j in n events. Squaring gives P², P⁴, P⁸ and so on, and
//! any n is a sum of powers of two. For example, P¹³ = P⁸ × P⁴ × P. So a billion events take 30 squarings.
//!
//! One squaring costs states³ steps. So powers are used only for small chains that cycle or settle slowly.

use crate::odds::budget::{Budget, Budgeted};

const MOST_STATES: usize = 400;

/// P as a list of its entries that are not 0.
#[derive(Clone)]
pub(super) struct SparseMatrix {
    pub transitions: Vec<Transition>,
}

#[derive(Clone, Copy)]
pub(super) struct Transition {
    from: u32,
    to: u32,
    mass: f64,
}

impl Transition {
    pub fn new(from: usize, to: usize, mass: f64) -> Self {
        Self { from: from as u32, to: to as u32, mass }
    }
}

impl SparseMatrix {
    /// The chances of the states after one more event.
    pub fn apply(&self, chances: &[f64], budget: &Budget) -> Budgeted<Vec<f64>> {
        budget.spend(self.transitions.len() / 2 + chances.len() / 2 + 8)?;
        let mut next = vec![0.0; chances.len()];
        for transition in &self.transitions {
            next[transition.to as usize] += chances[transition.from as usize] * transition.mass;
        }
        Ok(next)
    }
}

/// Pⁿ for some n, as a full matrix whose rows sum to 1.
pub(super) struct MatrixPower {
    states: usize,
    /// Row by row.
    cells: Vec<f64>,
}

/// The chances of the states after some events.
pub(super) struct ChancesAfter {
    pub events: u64,
    pub chances: Vec<f64>,
}

impl MatrixPower {
    /// Whether the events that were taken one by one have already cost about as much as powers would.
    pub fn is_worth_using(events_so_far: u64, states: usize) -> bool {
        states <= MOST_STATES && events_so_far > 1000 + 2 * (states * states) as u64
    }

    /// P¹.
    pub fn new(states: usize, matrix: &SparseMatrix) -> Self {
        let mut cells = vec![0.0; states * states];
        for transition in &matrix.transitions {
            cells[transition.from as usize * states + transition.to as usize] += transition.mass;
        }
        Self { states, cells }.normalized()
    }

    /// The expected visits to each state in this many events.
    ///
    /// Write V(n) = start × (P⁰ + P¹ + … + Pⁿ⁻¹). Then V(m + n) = V(m) + V(n) × Pᵐ.
    pub fn visits(self, start: &[f64], mut events: u64, budget: &Budget) -> Budgeted<Vec<f64>> {
        let mut visits = vec![0.0; self.states];
        // These are Pᵐ and V(m), for m = 1, 2, 4 and so on.
        let mut power = self;
        let mut block = start.to_vec();
        while events > 0 {
            if events % 2 == 1 {
                visits = vector_sum(&block, &power.apply(&visits));
            }
            block = vector_sum(&block, &power.apply(&block));
            power = power.squared(budget)?;
            events /= 2;
        }
        Ok(visits)
    }

    /// The most events, up to `most_events`, after which the chances still pass a test.
    ///
    /// This is a binary search, so once the test fails it must fail for all later events.
    pub fn last_passing(
        self,
        start: Vec<f64>,
        most_events: u64,
        passes: impl Fn(&[f64]) -> bool,
        budget: &Budget,
    ) -> Budgeted<ChancesAfter> {
        // The power at index k is for 2ᵏ events.
        let mut powers = vec![self];
        for index in 0..most_events.max(1).ilog2() as usize {
            if !passes(&powers[index].apply(&start)) {
                break;
            }
            powers.push(powers[index].squared(budget)?);
        }
        let mut reached = ChancesAfter { events: 0, chances: start };
        for (index, power) in powers.iter().enumerate().rev() {
            let more_events = 1_u64 << index;
            let chances = power.apply(&reached.chances);
            if more_events <= most_events - reached.events && passes(&chances) {
                reached = ChancesAfter { events: reached.events + more_events, chances };
            }
        }
        Ok(reached)
    }

    /// The vector times this matrix.
    pub fn apply(&self, vector: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; self.states];
        for (&factor, row) in vector.iter().zip(self.cells.chunks(self.states)) {
            if factor > 0.0 {
                for (sum, cell) in product.iter_mut().zip(row) {
                    *sum += factor * cell;
                }
            }
        }
        product
    }

    pub fn squared(&self, budget: &Budget) -> Budgeted<Self> {
        let positive_cells = self.cells.iter().filter(|cell| **cell > 0.0).count();
        budget.spend(positive_cells * self.states / 4 + self.cells.len())?;
        let cells = self.cells.chunks(self.states).flat_map(|row| self.apply(row)).collect();
        Ok(Self { states: self.states, cells }.normalized())
    }

    /// Makes each row sum to 1. A chance such as 1 − 1e-9 is rounded, and each squaring would double that error.
    fn normalized(mut self) -> Self {
        for row in self.cells.chunks_mut(self.states) {
            let sum = row.iter().sum::<f64>().max(f64::MIN_POSITIVE);
            for cell in row {
                *cell /= sum;
            }
        }
        self
    }
}

fn vector_sum(left: &[f64], right: &[f64]) -> Vec<f64> {
    left.iter().zip(right).map(|(a, b)| a + b).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thirteen_events_that_alternate_start_seven_times_in_the_first_state() {
        let swap = SparseMatrix { transitions: vec![Transition::new(0, 1, 1.0), Transition::new(1, 0, 1.0)] };
        let visits = MatrixPower::new(2, &swap).visits(&[1.0, 0.0], 13, &Budget::full());
        assert_eq!(visits.unwrap(), [7.0, 6.0]);
    }
}
