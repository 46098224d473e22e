//! One roll of a pool: which candidates its entries offer, and each one's chance of being picked.
//!
//! On each roll the game **expands** every entry. An entry whose conditions pass offers itself as a **candidate**,
//! and a composite entry offers candidates from its children. The game then picks one candidate by weight.
//!
//! With random conditions the total weight `T` is random too. A candidate's chance is then a sum over the
//! expansions of its entry that offer it:
//!
//! ```text
//! P(picked) = Σ P(expansion) × weight × mean(1 / T, given that expansion)
//! ```
//!
//! For example, A has weight 1 and is always offered, and B has weight 3 and is offered half of the time.
//! Then B gets 1/2 × 3 × 1/4 = 3/8, and A gets 1 × 1 × (1/2 × 1/4 + 1/2 × 1/1) = 5/8.

use std::sync::Arc;

use super::Evaluator;
use super::budget::Budget;
use super::obstacle::{Computed, Obstacle};
use super::rivals::{Offer, mean_inverse_totals};
use super::row::MinecraftRow;
use crate::model::Row;
use crate::model::minecraft::{Modifier, Role};
use crate::plan::node::WhyClosed;

/// Larger weights are lowered to this, so that their sums fit in 64 bits.
const LARGEST_WEIGHT: f64 = 4e9;

pub(in crate::plan) struct Pool<'a> {
    pub candidates: Vec<Candidate<'a>>,
    /// For each entry, all ways in which it can expand.
    entries: Vec<Vec<Expansion>>,
}

pub(in crate::plan) struct Candidate<'a> {
    pub entry: MinecraftRow<'a>,
    pub weight: u64,
    pub inherited: Inherited<'a>,
}

/// What an entry gets from its own conditions and from the composite entries around it.
#[derive(Clone, Default)]
pub(in crate::plan) struct Inherited<'a> {
    /// The modifiers of the composite entries, innermost first.
    pub modifiers: Vec<&'a Modifier>,
    pub closed: Option<WhyClosed>,
    /// Why its row cannot be bound. The candidate still competes, so that the others do not get too much.
    pub obstacle: Option<Obstacle>,
}

/// One way in which an entry can expand.
struct Expansion {
    chance: f64,
    /// This decides whether an `alternatives` or a `sequence` around the entry goes on.
    succeeds: bool,
    /// Indices into the pool's candidates.
    offered: Vec<usize>,
}

impl<'a> Pool<'a> {
    pub fn new(entries: &'a [Arc<Row>], evaluator: &Evaluator) -> Computed<Self> {
        let mut pool = Self { candidates: Vec::new(), entries: Vec::new() };
        for entry in entries {
            let expansions = pool.expand(MinecraftRow::nested(entry)?, Inherited::default(), evaluator)?;
            pool.entries.push(expansions);
        }
        Ok(pool)
    }

    /// Whether every roll offers the same candidates. Their weights then give their chances directly.
    pub fn has_fixed_candidates(&self) -> bool {
        self.entries.iter().all(|expansions| expansions.len() == 1)
    }

    /// Each candidate's chance of being picked, by the formula at the top of this file.
    pub fn chances(&self, budget: &Budget) -> Computed<Vec<f64>> {
        // The entries that always expand in the same way act as one, which comes first.
        let mut always_offered = Vec::new();
        let mut entries: Vec<&[Expansion]> = Vec::new();
        for expansions in &self.entries {
            match &expansions[..] {
                [only] => always_offered.extend(&only.offered),
                several => entries.push(several),
            }
        }
        let fixed = [Expansion { chance: 1.0, succeeds: true, offered: always_offered }];
        entries.insert(0, &fixed);

        let offers: Vec<_> = entries.iter().map(|expansions| self.offers(expansions)).collect();
        let inverse_totals = mean_inverse_totals(&offers, budget)?.concat();
        let mut chances = vec![0.0; self.candidates.len()];
        for (expansion, inverse_total) in entries.into_iter().flatten().zip(inverse_totals) {
            for &index in &expansion.offered {
                chances[index] += expansion.chance * inverse_total * self.candidates[index].weight as f64;
            }
        }
        correct_rounding(&mut chances, &offers);
        Ok(chances)
    }

    fn offers(&self, expansions: &[Expansion]) -> Vec<Offer> {
        let offer = |expansion: &Expansion| Offer {
            chance: expansion.chance,
            weight: expansion.offered.iter().map(|index| self.candidates[*index].weight).sum(),
        };
        expansions.iter().map(offer).collect()
    }

    /// Adds the entry's candidates to the pool, and lists its expansions.
    fn expand(
        &mut self,
        entry: MinecraftRow<'a>,
        mut inherited: Inherited<'a>,
        evaluator: &Evaluator,
    ) -> Computed<Vec<Expansion>> {
        let chance = if inherited.closed.is_some() {
            evaluator.without_notes(|| evaluator.row_chance(entry))
        } else {
            evaluator.row_chance(entry)
        };
        let passes = match chance {
            Ok(chance) => chance,
            Err(Obstacle::TooLarge) => return Err(Obstacle::TooLarge),
            Err(unknown) => {
                inherited.obstacle = Some(unknown);
                1.0
            }
        };
        if passes <= 0.0 && inherited.closed.is_none() {
            inherited.closed = Some(evaluator.why_closed(entry));
        }
        let mut expansions = match entry.rules.role {
            Role::Plain | Role::Pool { .. } => {
                let weight = weight_at(entry, evaluator.luck());
                let offered = if weight > 0 { vec![self.candidates.len()] } else { Vec::new() };
                self.candidates.push(Candidate { entry, weight, inherited });
                vec![Expansion { chance: 1.0, succeeds: true, offered }]
            }
            Role::Alternatives | Role::Sequence | Role::Union => {
                inherited.modifiers.splice(0..0, &entry.rules.modifiers);
                self.expand_children(entry, inherited, evaluator)?
            }
        };
        for expansion in &mut expansions {
            expansion.chance *= passes;
        }
        expansions.push(Expansion { chance: 1.0 - passes, succeeds: false, offered: Vec::new() });
        expansions.retain(|expansion| expansion.chance > 0.0);
        Ok(expansions)
    }

    /// The expansions of a composite entry whose own conditions have passed.
    fn expand_children(
        &mut self,
        composite: MinecraftRow<'a>,
        mut inherited: Inherited<'a>,
        evaluator: &Evaluator,
    ) -> Computed<Vec<Expansion>> {
        // A group of one child is that child, so it fails when the child fails.
        let role = match (&composite.rules.role, composite.row.children()) {
            (Role::Union, [_]) => &Role::Sequence,
            (role, _) => role,
        };
        // `alternatives` fails if no child stops it. The others succeed.
        let succeeds_at_end = !matches!(role, Role::Alternatives);
        let mut running = vec![Expansion { chance: 1.0, succeeds: succeeds_at_end, offered: Vec::new() }];
        let mut stopped = Vec::new();
        for child in composite.row.children() {
            let child = MinecraftRow::nested(child)?;
            let child_expansions = self.expand(child, inherited.clone(), evaluator)?;
            for so_far in std::mem::take(&mut running) {
                for next in &child_expansions {
                    evaluator.budget.spend(20 + so_far.offered.len() + next.offered.len())?;
                    let chance = so_far.chance * next.chance;
                    let offered = [&so_far.offered[..], &next.offered].concat();
                    if stops_after(role, next) {
                        stopped.push(Expansion { chance, succeeds: next.succeeds, offered });
                    } else {
                        running.push(Expansion { chance, succeeds: succeeds_at_end, offered });
                    }
                }
            }
            if running.is_empty() && inherited.closed.is_none() {
                inherited.closed = Some(why_never_reached(role, child, evaluator));
            }
        }
        stopped.append(&mut running);
        Ok(stopped)
    }
}

/// `floor(weight + quality × luck)`, in 32 bits as in the game. A negative result is 0.
fn weight_at(entry: MinecraftRow<'_>, luck: f64) -> u64 {
    let weight = entry.row.weight.factor as f32 + entry.rules.quality as f32 * luck as f32;
    f64::from(weight).floor().min(LARGEST_WEIGHT) as u64
}

fn stops_after(role: &Role, child: &Expansion) -> bool {
    match role {
        Role::Alternatives => child.succeeds,
        Role::Sequence => !child.succeeds,
        Role::Union | Role::Plain | Role::Pool { .. } => false,
    }
}

/// For the children after one that always stops the composite.
fn why_never_reached(role: &Role, stopper: MinecraftRow<'_>, evaluator: &Evaluator) -> WhyClosed {
    let cause = match role {
        Role::Alternatives => "an earlier alternative always succeeds",
        _ => "an earlier entry of the sequence always fails",
    };
    let inputs = evaluator.describe_inputs(&stopper.rules.conditions);
    WhyClosed {
        origin: stopper.row.origin,
        reason: format!("{cause}{inputs}"),
        assumed: evaluator.assumed_in(&stopper.rules.conditions),
    }
}

/// Scales the chances so that they add up to `1 − Π P(the entry offers nothing)`.
///
/// Otherwise the rounding errors of many entries would look like a small chance of no drop.
fn correct_rounding(chances: &mut [f64], entries: &[Vec<Offer>]) {
    let offers_nothing = |offers: &Vec<Offer>| -> f64 {
        offers.iter().filter(|offer| offer.weight == 0).map(|offer| offer.chance).sum()
    };
    let picks_something = 1.0 - entries.iter().map(offers_nothing).product::<f64>();
    let sum: f64 = chances.iter().sum();
    // For a small chance, the subtraction above is less precise than the sum.
    if picks_something > 0.5 && (picks_something - sum).abs() > 1e-15 {
        for chance in chances {
            *chance *= picks_something / sum;
        }
    }
}
