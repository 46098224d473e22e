//! Minecraft's weights are whole. Multiplying all those of a pool changes no odds, and gives finer steps.

use lootsmith_core::odds::Rate;
use lootsmith_diagnostics::Edit;
use lootsmith_format::editable::{Domain, EditableNumber, Notation};
use serde::Serialize;

use super::Target;
use super::choice::{Chooser, Varied};
use super::search::{Found, Point, Search, TOLERANCE, is_near_enough};
use super::trials::Trials;

const LARGEST_FACTOR: f64 = 100_000.0;
const MOST_CHECKS: usize = 4;

#[derive(Clone, Copy, Serialize)]
pub struct ScaledPool {
    /// For every other weight of the pool, and for every quality.
    pub factor: u64,
    pub weight: u64,
    pub actual: Rate,
}

/// The smallest factor that does, as far as a few trials show. `nearest` is the best weight without scaling.
pub(super) fn scale_pool(
    chooser: &Chooser<'_>,
    trials: &mut Trials<'_>,
    varied: &Varied,
    nearest: Point,
    target: Target,
) -> Option<ScaledPool> {
    let entries = chooser.rows.entries_beside(varied.row?);
    let mut others: Vec<EditableNumber> =
        entries.iter().flat_map(|id| chooser.numbers_of(*id)).map(|other| other.number).collect();
    others.retain(|other| {
        ["weight", "quality"].contains(&other.key.as_str()) && other.place.span != varied.number.place.span
    });
    others.sort_by_key(|other| other.place.span);
    others.dedup_by_key(|other| other.place.span);
    if others.is_empty() || varied.number.key != "weight" {
        return None;
    }
    let edits = |factor: f64, weight: f64| -> Vec<Edit> {
        let scaled = others.iter().map(|other| other.place.edit(other.value.trunc() * factor));
        scaled.chain([varied.number.place.edit(weight)]).collect()
    };

    // At the largest factor, the weight is as good as a fraction.
    let total = others.iter().map(|other| other.value.abs()).sum::<f64>() + nearest.number + 1.0;
    let largest = LARGEST_FACTOR.min((Domain::COUNT.max / total).floor());
    let start = Point { number: nearest.number * largest, ..nearest };
    let mut figure_at = |weight| trials.figure(&edits(largest, weight));
    let found = Search::new(&mut figure_at, Domain::COUNT, Notation::Decimal, start, target.value()).run();
    let Ok(Found::Shortest { shortest, .. }) = found else { return None };
    let ideal = shortest / largest;

    // With one roll, chance = weight / total, which moves by a smaller share than the weight does.
    let is_promising = |factor: &f64| ((ideal * factor).round() / factor - ideal).abs() <= TOLERANCE * ideal;
    let factors = (2..largest as u64).map(|factor| factor as f64).filter(is_promising).take(MOST_CHECKS);
    factors.chain([largest]).find_map(|factor| {
        let weight = (ideal * factor).round();
        let actual = trials.run(&edits(factor, weight)).ok()?.rate.value;
        is_near_enough(target.figure_of(actual), target.value()).then_some(ScaledPool {
            factor: factor as u64,
            weight: weight as u64,
            actual,
        })
    })
}
