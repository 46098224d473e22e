//! The answer of `balance` at one level.

use lootsmith_combat::stacking::{self, Stacking};
use lootsmith_combat::{Amounts, Level, review};
use lootsmith_format::Checked;
use lootsmith_source::Located;
use serde::Serialize;

use super::build::BuildAnswer;
use super::by_amount::names;
use super::duel::{DuelAnswer, Fighter};
use super::error::BalanceError;
use super::gear::{GearAnswer, PricedItems};
use super::level::LevelFigures;
use super::model::{CombatModel, Solved};
use super::parse;
use super::pin::PinAnswer;
use super::request::{BalanceRequest, DuelRequest};
use crate::check::DiagnosticList;
use crate::scenario::ScenarioOptions;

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
    pub fn compute<'a>(model: &CombatModel<'a>, request: &BalanceRequest) -> Result<Self, BalanceError<'a>> {
        let Solved { unpinned, pins, solution } = model.solve(&request.pins)?;
        let levels = parse::levels(None, request.level, solution.parameters.max_level())?;
        let level = solution.at(*levels.start());

        let mut build = None;
        if !request.build.is_empty() {
            build = Some(parse::build(&level, &request.build, request.read_build_file)?);
        }
        let duel = match &request.duel {
            Some(duel) => Some(simulate_duels(&level, request, duel, build)?),
            None => None,
        };
        let gear = match model.pack {
            Some(pack) => price_gear(pack, &level, &request.scenario)?,
            None => None,
        };
        let mut checks = Vec::new();
        for review::Check { name, claim, passed } in review::review(&solution) {
            checks.push(ReviewCheck { name, claim, passed });
        }
        Ok(Self {
            level: LevelFigures::new(&level),
            formulas: solution.formulas(),
            review: checks,
            stacking: stacking::find(&solution).iter().map(StackingRisk::new).collect(),
            build: build.map(|build| BuildAnswer::new(&level, &build)),
            duel,
            pins: pins.iter().map(|pin| PinAnswer::new(unpinned, &level, pin)).collect(),
            gear,
            diagnostics: DiagnosticList::new(&model.warnings(), &model.checked.sources).diagnostics,
        })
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

/// The fighters are the request's build if there is room for it, then the duel's builds, then standard players.
fn simulate_duels(
    level: &Level<'_>,
    request: &BalanceRequest,
    duel: &DuelRequest,
    build: Option<Amounts>,
) -> Result<DuelAnswer, BalanceError<'static>> {
    let mut fighters = Vec::new();
    if let Some(build) = build
        && duel.builds.len() < 2
    {
        fighters.push(Fighter { name: request.build.join(","), build });
    }
    for text in &duel.builds {
        let build = parse::build(level, std::slice::from_ref(text), request.read_build_file)?;
        fighters.push(Fighter { name: text.clone(), build });
    }
    let mut fighters = fighters.into_iter();
    let first = fighters.next().unwrap_or_else(|| Fighter::standard(level));
    let second = fighters.next().unwrap_or_else(|| Fighter::standard(level));
    Ok(DuelAnswer::new(level, first, second, duel.duels, duel.seed))
}

fn price_gear<'a>(
    pack: &'a Checked,
    level: &Level<'_>,
    options: &ScenarioOptions,
) -> Result<Option<GearAnswer>, BalanceError<'a>> {
    let items = PricedItems::new(pack, level)
        .map_err(|diagnostics| BalanceError::Invalid { diagnostics, sources: &pack.sources })?;
    let scenario = options.build(&pack.model).map_err(BalanceError::Usage)?;
    items.answer(&scenario).map_err(BalanceError::Unanswerable)
}
