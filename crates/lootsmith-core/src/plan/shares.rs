//! How one roll of a weighted group is shared out. Rolling and odds both take it from here.

use crate::model::Pity;

/// An open row of a weighted group.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub weight: f64,
    /// With the misses so far.
    pub pity: Option<(Pity, u64)>,
}

/// Writes a weight for each candidate and then one for nothing. They need not sum to 1.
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
    let (mut rest, mut others) = (1.0_f64, unclaimed);
    for (candidate, share) in candidates.iter().zip(shares.iter_mut()) {
        match candidate.pity {
            Some((pity, misses)) => {
                let base = if total > 0.0 { candidate.weight / total } else { 0.0 };
                *share = pity.chance(base, misses).min(rest);
                rest -= *share;
            }
            None => others += candidate.weight,
        }
    }
    let part = |weight: f64| if others > 0.0 { rest * weight / others } else { 0.0 };
    for (candidate, share) in candidates.iter().zip(shares.iter_mut()) {
        if candidate.pity.is_none() {
            *share = part(candidate.weight);
        }
    }
    shares[candidates.len()] = if total > 0.0 { part(unclaimed) } else { rest };
}

/// What `out_of` leaves over. Weights such as 0.1 + 0.2 + 0.7 fill their total despite rounding.
pub(crate) fn unclaimed(open: f64, out_of: Option<f64>) -> f64 {
    out_of.filter(|total| total - open > total * 1e-14).map_or(0.0, |total| total - open)
}
