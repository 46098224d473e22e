//! Keeps the greatest moves in value or in properties that one table shows at other inputs.

use std::collections::BTreeMap;

use super::moves::CLEARLY_GREATER;
use super::occasion::Occasion;
use super::variation::Variation;

/// A move that shows at the given inputs is worth repeating only if it is this many times greater elsewhere.
const WORTH_REPEATING: f64 = 2.0;

pub(super) trait Move {
    /// Equal for the moves of the same figure.
    type Key: Ord;

    fn key(&self) -> Self::Key;

    /// It is 0 or more.
    fn size(&self) -> f64;

    fn occasion(&mut self) -> &mut Occasion;
}

pub(super) struct GreatestMoves<M: Move> {
    sizes_at_given_inputs: BTreeMap<M::Key, f64>,
    greatest: BTreeMap<M::Key, M>,
}

impl<M: Move> GreatestMoves<M> {
    pub fn new(at_given_inputs: &[M]) -> Self {
        let mut sizes_at_given_inputs = BTreeMap::new();
        for given in at_given_inputs {
            let size: &mut f64 = sizes_at_given_inputs.entry(given.key()).or_default();
            *size = size.max(given.size());
        }
        Self { sizes_at_given_inputs, greatest: BTreeMap::new() }
    }

    pub fn add(&mut self, variation: &Variation, moves: Vec<M>) {
        for mut found in moves {
            let key = found.key();
            let at_given_inputs = self.sizes_at_given_inputs.get(&key).map(|size| size * WORTH_REPEATING);
            let to_beat = self.greatest.get(&key).map(M::size).or(at_given_inputs);
            // Unlikely inputs count only if no others show the move.
            if to_beat.is_none_or(|size| !variation.is_guess && found.size() > size * CLEARLY_GREATER) {
                *found.occasion() = found.occasion().at(variation);
                self.greatest.insert(key, found);
            }
        }
    }

    pub fn into_list(self) -> Vec<M> {
        self.greatest.into_values().collect()
    }
}
