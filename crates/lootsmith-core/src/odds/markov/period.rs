//! Whether a chain cycles for ever. A row with the chance 0 and `"certain_at": 7` does, with a period of 7.
//!
//! Give each state its distance from some state of a lasting set. The period of the set is the greatest common
//! divisor, over all its moves, of:
//!
//! ```text
//! distance(from) + 1 − distance(to)
//! ```

use indexmap::IndexMap;

use super::Markov;
use crate::odds::budget::{Budget, Budgeted};

impl Markov {
    /// The periods above 1 of the sets of states in which a player can end.
    pub fn periods(&self, budget: &Budget) -> Budgeted<Vec<usize>> {
        let sets = self.lasting_sets(budget)?;
        Ok(sets.iter().map(|set| self.period_from(set.state)).filter(|period| *period > 1).collect())
    }

    fn period_from(&self, start: usize) -> usize {
        let mut period = 0;
        let mut distances = IndexMap::<usize, usize>::from([(start, 0)]);
        let mut next = 0;
        while let Some((&from, &distance)) = distances.get_index(next) {
            next += 1;
            for step in &self.moves[from] {
                let shortest = *distances.entry(step.to).or_insert(distance + 1);
                period = greatest_common_divisor(period, distance + 1 - shortest);
            }
        }
        period
    }
}

pub fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
