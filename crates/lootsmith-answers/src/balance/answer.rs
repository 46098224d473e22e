//! The answer of `balance` at one level.

use lootsmith_combat::stacking::{self, Stacking};
use lootsmith_combat::{Level, review};
use lootsmith_source::Located;
use serde::Serialize;

use super::build::BuildAnswer;
use super::by_amount::names;
use super::duel::DuelAnswer;
use super::gear::GearAnswer;
use super::level::LevelFigures;
use super::pin::PinAnswer;

#[derive(Serialize)]
pub struct BalanceAnswer {
    #[serde(flatten)]
    pub level: LevelFigures,
    pub formulas: Vec<String>,
    pub review: Vec<ReviewCheck>,
    pub stacking: Vec<StackingRisk>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub build: Option<BuildAnswer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duel: Option<DuelAnswer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pins: Vec<PinAnswer>,
    #[serde(flatten)]
    pub gear: Option<GearAnswer>,
    /// The warnings about the model's file.
    pub diagnostics: Vec<Located>,
}

#[derive(Serialize)]
pub struct ReviewCheck {
    pub name: &'static str,
    pub claim: &'static str,
    pub passed: bool,
}

/// Attributes that gain value as a player puts more points into them.
#[derive(Serialize)]
pub struct StackingRisk {
    pub attributes: Vec<&'static str>,
    /// The least share of all points at which the value rises.
    pub from: f64,
    /// The least share at which the player cannot be hurt.
    pub unhittable_at: Option<f64>,
    #[serde(skip)]
    pub description: String,
}

impl BalanceAnswer {
    /// The parts that every answer has. The caller sets the others that were asked for.
    pub fn new(level: &Level<'_>) -> Self {
        let mut checks = Vec::new();
        for review::Check { name, claim, passed } in review::review(level.solution) {
            checks.push(ReviewCheck { name, claim, passed });
        }
        Self {
            level: LevelFigures::new(level),
            formulas: level.solution.formulas(),
            review: checks,
            stacking: stacking::find(level.solution).iter().map(StackingRisk::new).collect(),
            build: None,
            duel: None,
            pins: Vec::new(),
            gear: None,
            diagnostics: Vec::new(),
        }
    }
}

impl StackingRisk {
    fn new(stacking: &Stacking) -> Self {
        Self {
            attributes: names(&stacking.attributes),
            from: stacking.from,
            unhittable_at: stacking.unhittable_at,
            description: stacking.describe(),
        }
    }
}
