//! Questions about a Markov chain whose moves carry rates.
//!
//! A chain has states, and each event makes one move from the current state. If x has the chance of being in each
//! state, and P(i, j) is the mass of the moves from i to j, then after one more event:
//!
//! ```text
//! x'(j) = the sum over i of x(i) × P(i, j)
//! ```
//!
//! # Example
//!
//! A gem has a chance of 1/2, and pity makes it certain on the second try. The state is the number of misses:
//!
//! | From | Chance | Drops | To |
//! |---|---|---|---|
//! | 0 | 1/2 | gem | 0 |
//! | 0 | 1/2 | nothing | 1 |
//! | 1 | 1 | gem | 0 |
//!
//! - **Totals** (this file). x is (1, 0) before the first event and (1/2, 1/2) before the second. So two events
//!   visit state 0 on average 3/2 times, and state 1 half a time. They drop 3/2 × 1/2 + 1/2 × 1 = 5/4 gems.
//! - **Waiting** (`streak`). Follow only the moves without a gem. Their mass is 1/2 after one event and 0 after two,
//!   so two events always give a gem.
//! - **The long run** (`long_run`). From state 0 back to state 0 takes on average 3/2 events and gives one gem. So
//!   the rate is 2/3 of a gem for each event.
//!
//! `absorbing` and `arrival` are about another kind of chain, which a player leaves on reaching a goal.

mod absorbing;
mod arrival;
mod long_run;
mod period;
mod powers;
mod streak;

use super::budget::{Budget, Budgeted};
use super::measure::{Counted, Measure, Rates};
pub(super) use absorbing::{AbsorbingChain, Exits, Step};
pub(super) use arrival::Arrival;
pub(super) use period::greatest_common_divisor;
use powers::{MatrixPower, SparseMatrix, Transition};

/// The chances of the states have settled if one event changes each by less than this fraction.
const SETTLED: f64 = 1e-14;
/// A state whose chance is below this is not required to settle.
const NEGLIGIBLE_CHANCE: f64 = 1e-40;

pub(super) struct Markov {
    /// For each state, the moves out of it. State 0 is the start.
    pub moves: Vec<Vec<Move>>,
}

pub(super) struct Move {
    pub to: usize,
    /// What happens in the move. Its mass is the chance of the move.
    pub rates: Rates,
}

impl Markov {
    pub fn state_count(&self) -> usize {
        self.moves.len()
    }

    fn move_count(&self) -> usize {
        self.moves.iter().map(Vec::len).sum()
    }

    /// The highest chance of `key` in one event, over all states.
    pub fn highest_chance(&self, key: Counted) -> f64 {
        self.hit_by_state(key).into_iter().fold(0.0, f64::max)
    }

    /// The expected totals of this many events: the sum over the states of visits × rates.
    pub fn totals(&self, events: u64, budget: &Budget) -> Budgeted<Rates> {
        let visits = self.visits(events, budget)?;
        let mut totals = Rates::default();
        for (moves, visits) in self.moves.iter().zip(visits) {
            if visits > 0.0 {
                for step in moves {
                    totals.add(&step.rates, visits);
                }
            }
        }
        totals.compact();
        Ok(totals)
    }

    /// For each state, how many of these events start in it on average.
    fn visits(&self, events: u64, budget: &Budget) -> Budgeted<Vec<f64>> {
        let matrix = self.matrix(|rates| rates.mass);
        let mut chances = self.start();
        let mut visits = vec![0.0; self.state_count()];
        let mut events_left = events;
        while events_left > 0 {
            if MatrixPower::is_worth_using(events - events_left, self.state_count()) {
                let rest =
                    MatrixPower::new(self.state_count(), &matrix).visits(&chances, events_left, budget)?;
                for (visits, more) in visits.iter_mut().zip(rest) {
                    *visits += more;
                }
                break;
            }
            let next = matrix.apply(&chances, budget)?;
            // Once the chances have settled, all the remaining events are alike.
            let alike = if has_settled(&chances, &next) { events_left } else { 1 };
            for (visits, chance) in visits.iter_mut().zip(&chances) {
                *visits += chance * alike as f64;
            }
            chances = next;
            events_left -= alike;
        }
        Ok(visits)
    }

    /// For each state, the chance of `key` in one event.
    fn hit_by_state(&self, key: Counted) -> Vec<f64> {
        self.moves.iter().map(|moves| moves.iter().map(|step| step.rates.hit(key)).sum()).collect()
    }

    /// P, where `mass_of` says how much of each move counts.
    fn matrix(&self, mass_of: impl Fn(&Rates) -> f64) -> SparseMatrix {
        let mut transitions = Vec::new();
        for (from, moves) in self.moves.iter().enumerate() {
            for step in moves {
                let mass = mass_of(&step.rates);
                if mass > 0.0 {
                    transitions.push(Transition::new(from, step.to, mass));
                }
            }
        }
        SparseMatrix { transitions }
    }

    /// The chance of each state before the first event.
    fn start(&self) -> Vec<f64> {
        let mut chances = vec![0.0; self.state_count()];
        chances[0] = 1.0;
        chances
    }
}

/// Each change is compared with the chance itself. Otherwise a slow flow into a rare state would look settled.
fn has_settled(before: &[f64], after: &[f64]) -> bool {
    before.iter().zip(after).all(|(before, after)| {
        (before - after).abs() <= SETTLED * after || before.max(*after) < NEGLIGIBLE_CHANCE
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::ItemId;

    #[test]
    fn the_worked_example_holds() {
        let gem = Counted::Item(ItemId(0));
        let hit = |mass| {
            let mut rates = Rates::of_mass(mass);
            rates.push_certain(gem);
            Move { to: 0, rates }
        };
        let miss = Move { to: 1, rates: Rates::of_mass(0.5) };
        let chain = Markov { moves: vec![vec![hit(0.5), miss], vec![hit(1.0)]] };
        let budget = Budget::full();
        assert_eq!(chain.totals(2, &budget).unwrap().hit(gem), 5.0 / 4.0);
        assert_eq!(chain.within(gem, 1, &budget).unwrap().miss, 0.5);
        assert_eq!(chain.tries(gem, 1.0, &budget).unwrap(), Some(2));
        assert!((chain.long_run(&budget).unwrap().hit(gem) - 2.0 / 3.0).abs() < 1e-15);
    }
}
