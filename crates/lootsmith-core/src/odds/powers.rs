//! Leaps over many events of a small Markov chain, for chains that cycle or settle too slowly to be stepped.

use super::budget::{Attempt, Budget};

/// The moves over some number of events, as a dense matrix whose rows sum to 1.
pub(super) struct MatrixPower {
    states: usize,
    cells: Vec<f64>,
}

impl MatrixPower {
    /// Whether stepping has by now cost about what leaping would.
    pub fn pays_after(steps: u64, states: usize) -> bool {
        states <= 400 && steps > 1000 + 2 * (states * states) as u64
    }

    /// The leap over one event.
    pub fn new(states: usize, moves: impl Iterator<Item = (usize, usize, f64)>) -> Self {
        let mut cells = vec![0.0; states * states];
        moves.for_each(|(from, to, mass)| cells[from * states + to] += mass);
        Self { states, cells }.normal()
    }

    /// A chance of staying such as 1 - 1e-9 is rounded, and squaring would double that error each time.
    fn normal(mut self) -> Self {
        for row in self.cells.chunks_mut(self.states) {
            let sum = row.iter().sum::<f64>().max(f64::MIN_POSITIVE);
            row.iter_mut().for_each(|cell| *cell /= sum);
        }
        self
    }

    pub fn apply(&self, from: &[f64]) -> Vec<f64> {
        let mut to = vec![0.0; self.states];
        for (share, row) in from.iter().zip(self.cells.chunks(self.states)).filter(|(share, _)| **share > 0.0)
        {
            to.iter_mut().zip(row).for_each(|(to, cell)| *to += share * cell);
        }
        to
    }

    pub fn doubled(&self, budget: &Budget) -> Attempt<Self> {
        budget.spend(
            self.cells.iter().filter(|cell| **cell > 0.0).count() * self.states / 4 + self.cells.len(),
        )?;
        let cells = self.cells.chunks(self.states).flat_map(|row| self.apply(row)).collect();
        Ok(Self { states: self.states, cells }.normal())
    }

    /// The expected visits to each state over this many events.
    pub fn visits(mut self, start: &[f64], mut events: u64, budget: &Budget) -> Attempt<Vec<f64>> {
        let sum = |a: &[f64], b: Vec<f64>| a.iter().zip(b).map(|(a, b)| a + b).collect::<Vec<_>>();
        // `stretch` holds the visits during one leap.
        let (mut visits, mut stretch) = (vec![0.0; self.states], start.to_vec());
        while events > 0 {
            if events % 2 == 1 {
                visits = sum(&stretch, self.apply(&visits));
            }
            stretch = sum(&stretch, self.apply(&stretch));
            (self, events) = (self.doubled(budget)?, events / 2);
        }
        Ok(visits)
    }

    /// The most events, up to `most`, after which the shares still pass a test that only ever turns false; and
    /// those shares.
    pub fn furthest(
        self,
        start: Vec<f64>,
        most: u64,
        passes: impl Fn(&[f64]) -> bool,
        budget: &Budget,
    ) -> Attempt<(u64, Vec<f64>)> {
        let mut leaps = vec![self];
        while leaps.len() as u32 <= most.max(1).ilog2() && passes(&leaps[leaps.len() - 1].apply(&start)) {
            leaps.push(leaps[leaps.len() - 1].doubled(budget)?);
        }
        let (mut events, mut shares) = (0, start);
        for (power, leap) in leaps.iter().enumerate().rev() {
            let next = leap.apply(&shares);
            if most - events >= 1 << power && passes(&next) {
                (events, shares) = (events + (1 << power), next);
            }
        }
        Ok((events, shares))
    }
}
