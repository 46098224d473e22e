//! The shares in a weighted group whose rows are *gated*: open only with some `chance`.
//!
//! A roll first tests each row's chance, and then chooses among the open rows by weight. So:
//!
//! ```text
//! share = chance × weight × the average of 1 / (weight + W)
//! ```
//!
//! W is the total weight of the *other* open rows. There are far fewer totals than sets of open rows, so this
//! file lists the totals.
//!
//! For example, row A has weight 1 and chance 1/2, and row B has weight 1 and is always open. For A, W is always
//! 1, so its share is 1/2 × 1 × 1/2 = 1/4. For B, W is 0 or 1, so its share is 1 × 1 × (1/1 + 1/2) / 2 = 3/4.
//!
//! `out_of` and pity change how the open rows share a roll. `share_out` applies them, as it does for rolling.

use indexmap::IndexMap;

use super::budget::{Budget, Budgeted, TooLarge};
use crate::dice::{BinomialWeights, binomial_weights};
use crate::plan::shares::{Candidate, PityProgress, share_out};

const MOST_TOTALS: usize = 2_000_000;
/// Sums of the same weights in another order differ by up to this fraction.
const ROUNDING: f64 = 1e-14;

/// Some rows with the same weight and chance, which no other gate closes.
#[derive(Clone, Copy)]
pub(super) struct EqualRows {
    /// The weight of each one.
    pub weight: f64,
    pub chance: f64,
    /// A row with pity has no `chance`, and stands alone.
    pub pity: Option<PityProgress>,
    pub count: u64,
}

/// The chance that one roll chooses from each element of `rows`, and last the chance that it chooses no row.
pub(super) fn average_shares(rows: &[EqualRows], out_of: Option<f64>, budget: &Budget) -> Budgeted<Vec<f64>> {
    budget.spend(4 * rows.len())?;
    let mut classes = IndexMap::<ClassKey, EqualRows>::new();
    for gated in rows.iter().filter(|rows| rows.is_gated()) {
        let class = classes.entry(gated.class_key()).or_insert(EqualRows { count: 0, ..*gated });
        class.count += gated.count;
    }
    let gated: Vec<_> = classes.values().copied().collect();
    let mut averager = Averager::new(rows, out_of, budget);

    // For each class: the share of one row, divided by its weight.
    let mut class_share_per_weight = Vec::new();
    leave_one_out(&gated, NO_ROWS, budget, &mut |class, others| {
        let when_open = averager.average(others, class.weight)?;
        class_share_per_weight.push(when_open.per_weight * class.chance);
        Ok(())
    })?;
    let overall = averager.average(&add_classes(NO_ROWS, &gated, budget)?, 0.0)?;

    let mut pity_shares = overall.with_pity.into_iter();
    let mut shares = Vec::with_capacity(rows.len() + 1);
    for equal in rows {
        if equal.pity.is_some() {
            shares.push(pity_shares.next().unwrap_or(0.0));
            continue;
        }
        let per_weight = match classes.get_index_of(&equal.class_key()) {
            Some(class) => class_share_per_weight[class],
            None => overall.per_weight,
        };
        shares.push(equal.total_weight() * per_weight);
    }
    shares.push(overall.no_row);
    Ok(shares)
}

/// Gated rows with the same key have the same share.
#[derive(PartialEq, Eq, Hash)]
struct ClassKey {
    weight_bits: u64,
    chance_bits: u64,
}

impl EqualRows {
    fn is_gated(&self) -> bool {
        self.chance < 1.0 && self.weight > 0.0 && self.count > 0
    }

    fn class_key(&self) -> ClassKey {
        ClassKey { weight_bits: self.weight.to_bits(), chance_bits: self.chance.to_bits() }
    }

    fn total_weight(&self) -> f64 {
        self.weight * self.count as f64
    }
}

/// One possible total weight of the gated rows that are open.
#[derive(Clone, Copy)]
struct Total {
    weight: f64,
    chance: f64,
}

const NO_ROWS: &[Total] = &[Total { weight: 0.0, chance: 1.0 }];

/// Shares out a roll for each total, and averages the results.
struct Averager<'a> {
    /// The rows with pity, and last all the other open rows as one.
    candidates: Vec<Candidate>,
    /// The weight of the rows that have neither a chance nor pity.
    always_open_weight: f64,
    out_of: Option<f64>,
    budget: &'a Budget,
    /// A buffer for `share_out`.
    shares: Vec<f64>,
}

struct AverageShares {
    with_pity: Vec<f64>,
    /// The share of an open row without pity, divided by its weight.
    per_weight: f64,
    no_row: f64,
}

impl<'a> Averager<'a> {
    fn new(rows: &[EqualRows], out_of: Option<f64>, budget: &'a Budget) -> Self {
        let always_open = rows.iter().filter(|rows| rows.pity.is_none() && !rows.is_gated());
        let always_open_weight = always_open.map(EqualRows::total_weight).sum();
        let with_pity = rows.iter().filter(|rows| rows.pity.is_some());
        let mut candidates: Vec<_> =
            with_pity.map(|row| Candidate { weight: row.weight, pity: row.pity }).collect();
        candidates.push(Candidate { weight: 0.0, pity: None });
        Self { candidates, always_open_weight, out_of, budget, shares: Vec::new() }
    }

    /// `extra_weight` is that of a gated row which is taken to be open, and which `totals` leaves out.
    fn average(&mut self, totals: &[Total], extra_weight: f64) -> Budgeted<AverageShares> {
        let pity_rows = self.candidates.len() - 1;
        self.budget.spend(totals.len() * (pity_rows + 4))?;
        let mut average = AverageShares { with_pity: vec![0.0; pity_rows], per_weight: 0.0, no_row: 0.0 };
        for total in totals {
            let open_weight = self.always_open_weight + total.weight + extra_weight;
            self.candidates[pity_rows].weight = open_weight;
            share_out(&self.candidates, self.out_of, &mut self.shares);
            let sum: f64 = self.shares.iter().sum();
            if sum <= 0.0 {
                average.no_row += total.chance;
                continue;
            }
            for (average, share) in average.with_pity.iter_mut().zip(&self.shares) {
                *average += total.chance * share / sum;
            }
            let per_weight = if open_weight > 0.0 { self.shares[pity_rows] / open_weight } else { 0.0 };
            average.per_weight += total.chance * per_weight / sum;
            average.no_row += total.chance * self.shares[pity_rows + 1] / sum;
        }
        Ok(average)
    }
}

/// Visits each class in order, with the totals of all the rows except one row of that class.
///
/// `outside` has the totals of the rows that are not in `classes`. Halving the list lets the classes in one half
/// share the work for the other half.
fn leave_one_out(
    classes: &[EqualRows],
    outside: &[Total],
    budget: &Budget,
    visit: &mut dyn FnMut(&EqualRows, &[Total]) -> Budgeted<()>,
) -> Budgeted<()> {
    match classes {
        [] => Ok(()),
        [class] => {
            let others = EqualRows { count: class.count - 1, ..*class };
            visit(class, &add_classes(outside, &[others], budget)?)
        }
        _ => {
            let (left, right) = classes.split_at(classes.len() / 2);
            leave_one_out(left, &add_classes(outside, right, budget)?, budget, visit)?;
            leave_one_out(right, &add_classes(outside, left, budget)?, budget, visit)
        }
    }
}

/// The totals once the rows of these classes are added.
fn add_classes(totals: &[Total], classes: &[EqualRows], budget: &Budget) -> Budgeted<Vec<Total>> {
    let mut totals = totals.to_vec();
    for class in classes {
        totals = add_class(&totals, class, budget)?;
    }
    Ok(totals)
}

/// The number of open rows in a class has a binomial distribution.
fn add_class(totals: &[Total], class: &EqualRows, budget: &Budget) -> Budgeted<Vec<Total>> {
    let BinomialWeights { least: fewest_open, weights: likelihoods } =
        binomial_weights(class.count, class.chance);
    let sum: f64 = likelihoods.iter().sum();
    let pairs = totals.len() * likelihoods.len();
    if pairs > MOST_TOTALS {
        return Err(TooLarge);
    }
    budget.spend(4 * pairs)?;
    let mut next = Vec::with_capacity(pairs);
    for (open, likelihood) in (fewest_open..).zip(&likelihoods) {
        for total in totals {
            let weight = total.weight + class.weight * open as f64;
            next.push(Total { weight, chance: total.chance * likelihood / sum });
        }
    }
    next.sort_by(|a, b| a.weight.total_cmp(&b.weight));
    next.dedup_by(|later, kept| {
        let is_same = later.weight - kept.weight <= kept.weight * ROUNDING;
        if is_same {
            kept.chance += later.chance;
        }
        is_same
    });
    Ok(next)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_match_the_worked_example() {
        let rows = [0.5, 1.0].map(|chance| EqualRows { weight: 1.0, chance, pity: None, count: 1 });
        assert_eq!(average_shares(&rows, None, &Budget::full()).unwrap(), [0.25, 0.75, 0.0]);
    }
}
