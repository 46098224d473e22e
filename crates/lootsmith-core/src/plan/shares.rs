//! How one roll of a weighted group is divided among its rows. Rolling and odds both use these rules.
//!
//! Without pity, a row's share is its weight, and "no row" gets what `out_of` leaves over. With pity:
//!
//! 1. `rest` starts at 1. In order, each row with pity gets `min(rest, pity chance)`, where the base of its pity
//!    chance is `weight / total`. That is subtracted from `rest`.
//! 2. The other rows and "no row" each get `rest × weight / others`, where `others` is the sum of their weights.
//!
//! For example, take the weights 1, 3 and 6. If pity raises the first row from 0.1 to 0.4, the others get
//! 0.6 × 3/9 = 0.2 and 0.6 × 6/9 = 0.4.

use std::sync::Arc;

use crate::dice::Weights;
use crate::model::Pity;

/// An open row of a weighted group.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub weight: f64,
    pub pity: Option<PityProgress>,
}

/// A row's pity, and its misses so far.
#[derive(Clone, Copy)]
pub(crate) struct PityProgress {
    pub pity: Pity,
    pub misses: u64,
}

/// Writes a share for each candidate and then one for "no row". They need not sum to 1.
pub(crate) fn share_out(candidates: &[Candidate], out_of: Option<f64>, shares: &mut Vec<f64>) {
    shares.clear();
    shares.extend(candidates.iter().map(|candidate| candidate.weight));
    let open: f64 = shares.iter().sum();
    let unclaimed = unclaimed(open, out_of);
    shares.push(unclaimed);
    if candidates.iter().all(|candidate| candidate.pity.is_none()) {
        return;
    }

    let total = open + unclaimed;
    let mut rest = 1.0_f64;
    let mut others = unclaimed;
    for (candidate, share) in candidates.iter().zip(shares.iter_mut()) {
        match candidate.pity {
            Some(PityProgress { pity, misses }) => {
                let base = if total > 0.0 { candidate.weight / total } else { 0.0 };
                *share = pity.chance(base, misses).min(rest);
                rest -= *share;
            }
            None => others += candidate.weight,
        }
    }

    let share_of_rest = |weight: f64| if others > 0.0 { rest * weight / others } else { 0.0 };
    for (candidate, share) in candidates.iter().zip(shares.iter_mut()) {
        if candidate.pity.is_none() {
            *share = share_of_rest(candidate.weight);
        }
    }
    shares[candidates.len()] = if total > 0.0 { share_of_rest(unclaimed) } else { rest };
}

/// What `out_of` leaves over. Weights such as 0.1 + 0.2 + 0.7 fill their total despite rounding.
pub(crate) fn unclaimed(open: f64, out_of: Option<f64>) -> f64 {
    match out_of {
        Some(total) if total - open > total * 1e-14 => total - open,
        _ => 0.0,
    }
}

/// The choice of a group whose shares never change: one outcome for each weight, then one for "no row".
pub(super) fn fixed_choice(mut weights: Vec<f64>, out_of: Option<f64>) -> Option<Arc<Weights>> {
    let sum: f64 = weights.iter().sum();
    weights.push(if sum > 0.0 { unclaimed(sum, out_of) } else { 1.0 });
    Weights::new(weights).map(Arc::new)
}
