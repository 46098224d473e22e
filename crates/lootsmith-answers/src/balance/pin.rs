//! The answer of `balance --pin`: what it costs to hold one coefficient at a given number.

use lootsmith_combat::pin::audit;
use lootsmith_combat::{Amount, Level, NamedNumber, Solution};
use serde::Serialize;

#[derive(Serialize)]
pub struct PinAnswer {
    pub name: String,
    pub pinned: f64,
    /// What the model gives without the pin.
    pub solved: f64,
    /// The worth of a point at the standard build.
    pub value: Option<f64>,
    pub drift: Vec<DriftPoint>,
    pub max_drift: f64,
    /// The attribute that the coefficient belongs to.
    #[serde(skip)]
    pub attribute: Amount,
}

#[derive(Serialize)]
pub struct DriftPoint {
    pub points: f64,
    /// The fraction by which one more point gives more than it would in a linear model.
    pub drift: f64,
}

impl PinAnswer {
    /// `level` belongs to the solution with all pins in place.
    pub fn new(unpinned: &Solution, level: &Level<'_>, pin: &NamedNumber) -> Self {
        let audit = audit(unpinned, level, pin);
        let drift: Vec<DriftPoint> = audit
            .drift
            .iter()
            .map(|drift| DriftPoint { points: drift.points, drift: drift.fraction })
            .collect();
        let max_drift = drift.iter().map(|point| point.drift.abs()).fold(0.0, f64::max);
        Self {
            name: audit.coefficient,
            pinned: audit.pinned,
            solved: audit.solved,
            value: audit.value,
            drift,
            max_drift,
            attribute: audit.attribute,
        }
    }

    /// The drift, if it is the same at every number of points. The attribute is then still linear.
    pub fn constant_drift(&self) -> Option<f64> {
        let (first, rest) = self.drift.split_first()?;
        rest.iter().all(|point| (point.drift - first.drift).abs() < 1e-9).then_some(first.drift)
    }
}
