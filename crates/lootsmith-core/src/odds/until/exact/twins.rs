//! Finds kinds that can change places without changing the goal, the recipes or any move of the drop chain.
//!
//! A player with 2 of one twin and 0 of another has the same future as one with 0 and 2. So their counts are sorted.
//! This looks only at the chances, so it works whatever gives the drops: rows, several tables or a script.

use std::collections::{BTreeMap, BTreeSet};

use super::sets::StackedKind;
use crate::odds::budget::{Budget, Budgeted};
use crate::odds::sorter::Category;
use crate::odds::until::crafting::Network;
use crate::odds::until::drops::{DropChain, DropMove};
use crate::odds::until::kinds::Kind;

/// Chances that differ by less than this fraction are equal.
const ROUNDING: f64 = 1e-12;

pub(super) struct Twins {
    /// Each has two or more kinds.
    classes: Vec<Vec<Kind>>,
}

impl Twins {
    pub fn find(
        network: &Network,
        drops: &DropChain,
        stacked: &[StackedKind],
        budget: &Budget,
    ) -> Budgeted<Self> {
        // Comparing these sums first rules out most pairs quickly.
        let mut total_chances = vec![0.0; network.kinds.count()];
        for step in drops.states.iter().flat_map(|state| &state.moves) {
            for gain in &step.gains {
                total_chances[gain.category as Kind] += step.chance;
            }
        }
        let look_alike = |a: Kind, b: Kind| {
            network.ceiling(a) == network.ceiling(b)
                && network.first_stock[a] == network.first_stock[b]
                && are_equal(total_chances[a], total_chances[b])
        };

        let mut classes: Vec<Vec<Kind>> = Vec::new();
        let is_plain = |kind: &Kind| stacked.iter().all(|set| set.kind != *kind);
        'kinds: for kind in drops.given_kinds().ones().filter(is_plain) {
            for class in classes.iter_mut().filter(|class| look_alike(class[0], kind)) {
                budget.spend(50 * network.parts[network.part_of(kind)].kinds.len())?;
                if network.can_swap(class[0], kind)
                    && can_swap(drops, [class[0] as Category, kind as Category], budget)?
                {
                    class.push(kind);
                    continue 'kinds;
                }
            }
            classes.push(vec![kind]);
        }
        classes.retain(|class| class.len() > 1);
        Ok(Self { classes })
    }

    /// Gives the largest counts of each class to its first kinds.
    pub fn sort(&self, stock: &mut [u64]) {
        for class in &self.classes {
            let mut counts: Vec<_> = class.iter().map(|kind| stock[*kind]).collect();
            counts.sort_unstable_by(|a, b| b.cmp(a));
            for (kind, count) in class.iter().zip(counts) {
                stock[*kind] = count;
            }
        }
    }

    /// Undoes what sorting did to shares that are by kind.
    pub fn share_equally<T: Ord>(&self, shares: &mut BTreeMap<T, f64>, key: impl Fn(Kind) -> T) {
        for class in &self.classes {
            let total: f64 = class.iter().filter_map(|kind| shares.get(&key(*kind))).sum();
            if total > 0.0 {
                shares.extend(class.iter().map(|kind| (key(*kind), total / class.len() as f64)));
            }
        }
    }

    pub fn with_their_twins(&self, kinds: &[Kind]) -> BTreeSet<Kind> {
        let classes = self.classes.iter().filter(|class| class.iter().any(|twin| kinds.contains(twin)));
        classes.flatten().chain(kinds).copied().collect()
    }

    /// An upper bound. The n kinds of a class with c possible counts have (c + n − 1 choose n) sorted stocks.
    pub fn most_stocks(&self, network: &Network, drops: &DropChain) -> f64 {
        let mut most = 1.0;
        for kind in drops.given_kinds().ones() {
            let counts = network.ceiling(kind).saturating_sub(network.first_stock[kind]) as f64 + 1.0;
            let earlier_twins =
                self.classes.iter().find_map(|class| class.iter().position(|twin| *twin == kind));
            let earlier_twins = earlier_twins.unwrap_or(0) as f64;
            most *= (counts + earlier_twins) / (1.0 + earlier_twins);
        }
        most
    }
}

fn can_swap(drops: &DropChain, [first, second]: [Category; 2], budget: &Budget) -> Budgeted<bool> {
    for state in &drops.states {
        budget.spend(3 * state.moves.len())?;
        let has_either =
            |step: &&DropMove| step.gains.iter().any(|gain| [first, second].contains(&gain.category));
        for step in state.moves.iter().filter(has_either) {
            budget.spend(100)?;
            let mut gains = step.gains.clone();
            for gain in &mut gains {
                if gain.category == first {
                    gain.category = second;
                } else if gain.category == second {
                    gain.category = first;
                }
            }
            gains.sort_unstable();
            let mirror =
                state.moves.binary_search_by(|other| (other.to, &other.gains).cmp(&(step.to, &gains)));
            if !mirror.is_ok_and(|index| are_equal(state.moves[index].chance, step.chance)) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

fn are_equal(a: f64, b: f64) -> bool {
    (a - b).abs() <= ROUNDING * a.max(b)
}
