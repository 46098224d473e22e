//! One roll of a pool: which candidates its entries offer, and each one's chance of being picked.

use std::sync::Arc;

use super::rivals::{Offers, inverse_totals};
use super::values::{Known, Obstacle, Values};
use crate::model::Row;
use crate::model::minecraft::{Modifier, Role};
use crate::plan::Closure;

pub(super) struct Candidate<'a> {
    pub row: &'a Arc<Row>,
    /// The modifiers of the composite entries around it, innermost first.
    pub around: Vec<&'a Modifier>,
    pub weight: u64,
    pub closed: Option<Closure>,
    /// A condition that cannot be known. The candidate still competes, so that the others are not overstated.
    pub obstacle: Option<Obstacle>,
}

/// The ways in which an entry can expand: the chance, whether it succeeds, and the candidates that it adds.
type Expansions = Vec<(f64, bool, Vec<usize>)>;

pub(super) struct Pool<'a> {
    pub candidates: Vec<Candidate<'a>>,
    entries: Vec<Expansions>,
}

/// What a composite passes on to its entries.
#[derive(Clone, Default)]
struct Outer<'a> {
    modifiers: Vec<&'a Modifier>,
    closed: Option<Closure>,
    obstacle: Option<Obstacle>,
}

impl<'a> Pool<'a> {
    pub fn new(entries: &'a [Arc<Row>], values: &Values) -> Known<Self> {
        let mut pool = Self { candidates: Vec::new(), entries: Vec::new() };
        pool.entries =
            entries.iter().map(|entry| pool.expand(entry, Outer::default(), values)).collect::<Known<_>>()?;
        Ok(pool)
    }

    fn expand(&mut self, row: &'a Arc<Row>, mut outer: Outer<'a>, values: &Values) -> Known<Expansions> {
        let minecraft = row.minecraft();
        let passes = match values.all_pass(&minecraft.conditions) {
            Err(Obstacle::TooLarge) => return Err(Obstacle::TooLarge),
            chance => chance.map_err(|obstacle| outer.obstacle = Some(obstacle)).unwrap_or(1.0),
        };
        if passes <= 0.0 && outer.closed.is_none() {
            outer.closed = Some(values.closure(row));
        }
        let mut ways = match minecraft.role {
            Role::Plain | Role::Pool { .. } => {
                let weight = (f64::from(
                    row.weight.factor as f32 + minecraft.quality as f32 * values.context.luck as f32,
                ))
                .floor()
                .min(4e9) as u64;
                self.candidates.push(Candidate {
                    row,
                    around: outer.modifiers,
                    weight,
                    closed: outer.closed,
                    obstacle: outer.obstacle,
                });
                vec![(1.0, true, if weight > 0 { vec![self.candidates.len() - 1] } else { Vec::new() })]
            }
            _ => {
                outer.modifiers.splice(0..0, &minecraft.modifiers);
                self.compose(row, outer, values)?
            }
        };
        ways.iter_mut().for_each(|way| way.0 *= passes);
        ways.push((1.0 - passes, false, Vec::new()));
        ways.retain(|way| way.0 > 0.0);
        Ok(ways)
    }

    fn compose(&mut self, row: &'a Row, mut outer: Outer<'a>, values: &Values) -> Known<Expansions> {
        let stops_on = match row.minecraft().role {
            Role::Alternatives => Some(true),
            Role::Sequence => Some(false),
            _ => None,
        };
        let (mut going, mut stopped) = (vec![(1.0, stops_on != Some(true), Vec::new())], Expansions::new());
        for child in row.children() {
            let first = self.candidates.len();
            let ways = self.expand(child, outer.clone(), values)?;
            for (chance, succeeds, so_far) in std::mem::take(&mut going) {
                for (next, child_succeeds, added) in &ways {
                    values.spend(20 + so_far.len() + added.len())?;
                    let stops = stops_on == Some(*child_succeeds);
                    let way = (
                        chance * next,
                        if stops { *child_succeeds } else { succeeds },
                        [&so_far[..], added].concat(),
                    );
                    if stops { stopped.push(way) } else { going.push(way) }
                }
            }
            if stops_on.is_some() {
                outer.obstacle = outer.obstacle.or_else(|| {
                    self.candidates[first..].iter().find_map(|candidate| candidate.obstacle.clone())
                });
            }
            if going.is_empty() && outer.closed.is_none() {
                let reason = if stops_on == Some(true) {
                    "an earlier alternative always succeeds"
                } else {
                    "an earlier entry of the sequence always fails"
                };
                outer.closed = Some(Closure {
                    origin: child.origin,
                    reason: reason.to_owned() + values.describe(child).as_str(),
                });
            }
        }
        stopped.append(&mut going);
        Ok(stopped)
    }

    /// Whether the same candidates are offered on every roll, so that their weights say it all.
    pub fn is_steady(&self) -> bool {
        self.entries.iter().all(|ways| ways.len() == 1)
    }

    /// Each candidate's chance. It depends on the other entries only through their total weight.
    pub fn chances(&self, values: &Values) -> Known<Vec<f64>> {
        let weigh = |added: &[usize]| added.iter().map(|index| self.candidates[*index].weight).sum::<u64>();
        let (steady, mut entries): (Vec<_>, Vec<_>) = self.entries.iter().partition(|ways| ways.len() == 1);
        let sure = vec![(1.0, true, steady.iter().flat_map(|ways| ways[0].2.iter().copied()).collect())];
        entries.insert(0, &sure);
        let offers: Vec<Offers> = entries
            .iter()
            .map(|ways| ways.iter().map(|(chance, _, added)| (*chance, weigh(added))).collect())
            .collect();
        let mut chances = vec![0.0; self.candidates.len()];
        let inverses = inverse_totals(&offers, values)?;
        for ((chance, _, added), inverse) in entries.into_iter().flatten().zip(inverses.concat()) {
            for &index in added {
                chances[index] += chance * inverse * self.candidates[index].weight as f64;
            }
        }
        // Rounding over many entries must not pass for a chance of no drop.
        let offers_none =
            |offers: &Offers| offers.iter().filter(|offer| offer.1 == 0).map(|offer| offer.0).sum::<f64>();
        let (filled, sum) =
            (1.0 - offers.iter().map(offers_none).product::<f64>(), chances.iter().sum::<f64>());
        if filled > 0.5 && (filled - sum).abs() > 1e-15 {
            chances.iter_mut().for_each(|chance| *chance *= filled / sum);
        }
        Ok(chances)
    }
}
