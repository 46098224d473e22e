//! Pity: a chance that rises with each failed try.
//!
//! Tries are numbered from 1. For a row whose own chance is `base`, the chance on try `n` is:
//!
//! ```text
//! 1                                           if n ≥ certain_at
//! min(1, base + ramp × (n − ramp_from + 1))   if n ≥ ramp_from
//! base                                        otherwise
//! ```
//!
//! With base 0.1, `ramp` 0.2 and `ramp_from` 3, the first four tries have 0.1, 0.1, 0.3 and 0.5.

use lootsmith_diagnostics::Span;

#[derive(Clone, Copy, Debug)]
pub struct Pity {
    pub origin: Span,
    pub certain_at: Option<u64>,
    pub ramp_from: u64,
    /// 0 for no ramp.
    pub ramp: f64,
}

impl Pity {
    /// The chance on the try that follows `misses` failed ones.
    pub fn chance(&self, base: f64, misses: u64) -> f64 {
        let attempt = misses.saturating_add(1);
        if self.certain_at.is_some_and(|certain_at| attempt >= certain_at) {
            1.0
        } else if attempt >= self.ramp_from {
            (base + self.ramp * (attempt - self.ramp_from + 1) as f64).min(1.0)
        } else {
            base
        }
    }

    /// The number of misses after which more misses no longer change the chance.
    pub fn saturation(&self) -> u64 {
        let until_certain = self.certain_at.map(|attempt| attempt.saturating_sub(1));
        if self.ramp > 0.0 {
            // After 1 / ramp steps the chance is 1, even from a base of 0.
            let until_ramp_ends = self.ramp_from.saturating_add((1.0 / self.ramp).ceil() as u64);
            until_certain.map_or(until_ramp_ends, |misses| misses.min(until_ramp_ends))
        } else {
            until_certain.unwrap_or(0)
        }
    }

    pub fn same_settings(&self, other: &Self) -> bool {
        self.certain_at == other.certain_at && self.ramp_from == other.ramp_from && self.ramp == other.ramp
    }
}
