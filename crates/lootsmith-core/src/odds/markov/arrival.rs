//! The chance that a player has reached the goal of an absorbing chain by some number of events.
//!
//! With rare drops, nearly every event changes nothing. So each event is split in two. With the chance `pace`, which is
//! the highest chance of leaving any state, it makes a *move*. That move follows the chain with all chances divided by
//! `pace`. The number of moves in n events is binomial:
//!
//! ```text
//! done by n events = the sum over k of P(k moves in n events) × done by k moves
//! ```
//!
//! A dozen pieces that each drop once in a million events thus take about a hundred moves. If a small chain still needs
//! many, it uses powers of its matrix instead.

use super::absorbing::AbsorbingChain;
use super::powers::{MatrixPower, SparseMatrix, Transition};
use crate::dice::{BinomialWeights, binomial_weights};
use crate::odds::budget::{Budget, Budgeted, TooLarge};

const LONGEST_WAIT: u64 = 1 << 62;
/// A state with a lower chance is dropped. All of those together stay far below rounding.
const NEGLIGIBLE: f64 = 1e-26;
/// The budget would end before this many.
const MOST_MOVES: f64 = 1e8;

pub struct Arrival<'a> {
    chain: &'a AbsorbingChain,
    budget: &'a Budget,
    pace: f64,
    /// By state, the chance that a move stays there.
    staying: Vec<f64>,
    /// By the number of moves, as far as they have been made.
    done_by_moves: Vec<f64>,
    /// The chance of each state after those moves, and the states where it is not 0.
    chances: Vec<f64>,
    occupied: Vec<usize>,
    /// A buffer for the next move. It is all zeros in between.
    next_chances: Vec<f64>,
    /// The matrix for 1, 2, 4 and more events, as far as they have been needed.
    powers: Vec<MatrixPower>,
}

impl<'a> Arrival<'a> {
    pub fn new(chain: &'a AbsorbingChain, budget: &'a Budget) -> Self {
        let leaving: Vec<_> = chain.exits.iter().map(|exits| exits.leaving()).collect();
        let pace = leaving.iter().copied().fold(0.0, f64::max).min(1.0);
        let mut chances = vec![0.0; leaving.len()];
        chances[0] = 1.0;
        Self {
            chain,
            budget,
            pace,
            staying: leaving.iter().map(|leaving| (1.0 - leaving / pace).max(0.0)).collect(),
            done_by_moves: vec![0.0],
            chances,
            occupied: vec![0],
            next_chances: vec![0.0; leaving.len()],
            powers: Vec::new(),
        }
    }

    pub fn chance_by(&mut self, events: u64) -> Budgeted<f64> {
        let mean_moves = events as f64 * self.pace;
        if MatrixPower::is_worth_using(mean_moves as u64, self.chances.len() + 2) {
            return self.chance_by_powers(events);
        }
        if mean_moves > MOST_MOVES {
            return Err(TooLarge);
        }
        let BinomialWeights { least, weights } = binomial_weights(events, self.pace);
        self.budget.spend(4 * weights.len())?;
        while self.done_by_moves.len() < least as usize + weights.len() {
            self.make_move()?;
        }
        let done =
            weights.iter().zip(&self.done_by_moves[least as usize..]).map(|(weight, done)| weight * done);
        Ok((done.sum::<f64>() / weights.iter().sum::<f64>()).min(1.0))
    }

    /// The fewest events that reach the goal with this chance. Some number of them must do so.
    pub fn events_for(&mut self, chance: f64) -> Budgeted<u64> {
        // A chance that is met exactly must not be missed through rounding.
        let target = chance * (1.0 - 1e-12);
        let mut too_few = 0;
        let mut enough = 1;
        while self.chance_by(enough)? < target {
            if enough > LONGEST_WAIT {
                return Err(TooLarge);
            }
            too_few = enough;
            enough += 1 + enough / 8;
        }
        while enough - too_few > 1 {
            let middle = too_few + (enough - too_few) / 2;
            if self.chance_by(middle)? < target {
                too_few = middle;
            } else {
                enough = middle;
            }
        }
        Ok(enough)
    }

    fn make_move(&mut self) -> Budgeted<()> {
        let mut done = self.done_by_moves[self.done_by_moves.len() - 1];
        let mut next_occupied = Vec::with_capacity(self.occupied.len());
        let mut add = |state: usize, chance: f64| {
            if self.next_chances[state] == 0.0 && chance > 0.0 {
                next_occupied.push(state);
            }
            self.next_chances[state] += chance;
        };
        let mut work = 0;
        for &state in &self.occupied {
            let chance = std::mem::take(&mut self.chances[state]);
            if chance < NEGLIGIBLE {
                continue;
            }
            let exits = &self.chain.exits[state];
            let moving = chance / self.pace;
            add(state, chance * self.staying[state]);
            for step in &exits.steps {
                add(step.to, moving * step.chance);
            }
            done += moving * exits.done;
            work += 4 + exits.steps.len();
        }
        std::mem::swap(&mut self.chances, &mut self.next_chances);
        self.occupied = next_occupied;
        self.done_by_moves.push(done);
        self.budget.spend(20 + work / 2)
    }

    fn chance_by_powers(&mut self, events: u64) -> Budgeted<f64> {
        let done = self.chances.len();
        let mut chances = vec![0.0; done + 2];
        chances[0] = 1.0;
        for exponent in 0..=events.ilog2() as usize {
            if exponent == self.powers.len() {
                let power = match self.powers.last() {
                    Some(power) => power.squared(self.budget)?,
                    None => self.matrix(),
                };
                self.powers.push(power);
            }
            if (events >> exponent) & 1 == 1 {
                self.budget.spend(chances.len() * chances.len() / 4)?;
                chances = self.powers[exponent].apply(&chances);
            }
        }
        Ok(chances[done].min(1.0))
    }

    /// Two more states, which are never left, stand for "done" and for "hopeless".
    fn matrix(&self) -> MatrixPower {
        let done = self.chain.exits.len();
        let hopeless = done + 1;
        let mut transitions =
            vec![Transition::new(done, done, 1.0), Transition::new(hopeless, hopeless, 1.0)];
        for (from, exits) in self.chain.exits.iter().enumerate() {
            transitions.extend(exits.steps.iter().map(|step| Transition::new(from, step.to, step.chance)));
            transitions.push(Transition::new(from, from, (1.0 - exits.leaving()).max(0.0)));
            transitions.push(Transition::new(from, done, exits.done));
            transitions.push(Transition::new(from, hopeless, exits.hopeless));
        }
        MatrixPower::new(done + 2, &SparseMatrix { transitions })
    }
}
