//! Shares in a weighted group whose rows are open only by chance.
//!
//! A row's share depends on the others only through their total weight. So this lists totals, not subsets.

use indexmap::IndexMap;

use super::budget::{Attempt, Budget, TooLarge};
use crate::dice::binomial_weights;
use crate::model::Pity;
use crate::plan::shares::{Candidate, share_out};

const MOST_TOTALS: usize = 2_000_000;

/// Rows that are alike and may be tried.
#[derive(Clone, Copy)]
pub(crate) struct Contender {
    pub weight: f64,
    pub chance: f64,
    /// A row with pity has no chance, and is alone in its contender.
    pub pity: Option<(Pity, u64)>,
    pub rows: u64,
}

impl Contender {
    fn is_gated(&self) -> bool {
        self.chance < 1.0 && self.weight > 0.0 && self.rows > 0
    }

    fn kind(&self) -> (u64, u64) {
        (self.weight.to_bits(), self.chance.to_bits())
    }
}

/// The chance that one roll chooses each contender, and then that it chooses none.
pub(super) fn average_shares(
    contenders: &[Contender],
    out_of: Option<f64>,
    budget: &Budget,
) -> Attempt<Vec<f64>> {
    budget.spend(4 * contenders.len())?;
    let mut classes = IndexMap::<_, Contender>::new();
    for contender in contenders.iter().filter(|contender| contender.is_gated()) {
        classes.entry(contender.kind()).or_insert(Contender { rows: 0, ..*contender }).rows += contender.rows;
    }
    let plain = |contender: &&Contender| contender.pity.is_none() && !contender.is_gated();
    let sure_weight: f64 =
        contenders.iter().filter(plain).map(|plain| plain.weight * plain.rows as f64).sum();

    // The rows with pity, then all other open rows as one.
    let with_pity = contenders.iter().filter(|contender| contender.pity.is_some());
    let mut candidates: Vec<_> =
        with_pity.map(|row| Candidate { weight: row.weight, pity: row.pity }).collect();
    let lump = candidates.len();
    candidates.push(Candidate { weight: 0.0, pity: None });
    let mut shares = Vec::new();
    // Averages over the totals. The lump's entry comes back per unit of weight.
    let mut average = |totals: &[(f64, f64)], extra: f64| -> Attempt<Vec<f64>> {
        budget.spend(totals.len() * (lump + 4))?;
        let mut averages = vec![0.0; lump + 2];
        for (total, chance) in totals {
            let weight = sure_weight + total + extra;
            candidates[lump].weight = weight;
            share_out(&candidates, out_of, &mut shares);
            let sum: f64 = shares.iter().sum();
            if sum <= 0.0 {
                averages[lump + 1] += chance;
                continue;
            }
            shares[lump] = if weight > 0.0 { shares[lump] / weight } else { 0.0 };
            averages.iter_mut().zip(&shares).for_each(|(average, share)| *average += chance * share / sum);
        }
        Ok(averages)
    };

    let gated: Vec<_> = classes.values().copied().collect();
    let mut per_weight = Vec::new();
    let none = [(0.0, 1.0)];
    leave_one_out(&gated, &none, budget, &mut |class, others| {
        per_weight.push(average(others, class.weight)?[lump] * class.chance);
        Ok(())
    })?;
    let overall = average(&with_all(&none, &gated, budget)?, 0.0)?;

    let mut pitied = overall.iter();
    let mut share = |contender: &Contender| match contender.pity {
        Some(_) => pitied.next().copied().unwrap_or(0.0),
        None => {
            let class = classes.get_index_of(&contender.kind());
            contender.weight * contender.rows as f64 * class.map_or(overall[lump], |class| per_weight[class])
        }
    };
    Ok(contenders.iter().map(&mut share).chain([overall[lump + 1]]).collect())
}

type Totals = [(f64, f64)];

/// Visits each class in order, with the totals of every row but one of that class.
fn leave_one_out(
    classes: &[Contender],
    outside: &Totals,
    budget: &Budget,
    visit: &mut dyn FnMut(&Contender, &Totals) -> Attempt<()>,
) -> Attempt<()> {
    match classes {
        [] => Ok(()),
        [class] => visit(class, &with_all(outside, &[Contender { rows: class.rows - 1, ..*class }], budget)?),
        _ => {
            let (left, right) = classes.split_at(classes.len() / 2);
            leave_one_out(left, &with_all(outside, right, budget)?, budget, visit)?;
            leave_one_out(right, &with_all(outside, left, budget)?, budget, visit)
        }
    }
}

/// The distribution of the total open weight, once these classes join.
fn with_all(totals: &Totals, classes: &[Contender], budget: &Budget) -> Attempt<Vec<(f64, f64)>> {
    let mut totals = totals.to_vec();
    for class in classes {
        let (least, weights) = binomial_weights(class.rows, class.chance);
        let sum: f64 = weights.iter().sum();
        if totals.len() * weights.len() > MOST_TOTALS {
            return Err(TooLarge);
        }
        budget.spend(4 * totals.len() * weights.len())?;
        let shifted = (least..).zip(&weights).flat_map(|(open, weight)| {
            totals
                .iter()
                .map(move |(total, chance)| (total + class.weight * open as f64, chance * weight / sum))
        });
        let mut next: Vec<_> = shifted.collect();
        next.sort_by(|a, b| a.0.total_cmp(&b.0));
        next.dedup_by(|later, kept| {
            // Sums of the same weights in another order differ in their last bits.
            let same = later.0 - kept.0 <= kept.0 * 1e-14;
            kept.1 += if same { later.1 } else { 0.0 };
            same
        });
        totals = next;
    }
    Ok(totals)
}
