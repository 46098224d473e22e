//! Finds attributes that gain value as a player puts more points into them.

use lootsmith_diagnostics::wording::percent;
use lootsmith_diagnostics::{Code, Diagnostic};

use crate::amounts::Amount::{self, Dodge, Parry};
use crate::level::{Evaluation, Level};
use crate::parameters::Parameters;
use crate::solve::Solution;

/// An attribute, or dodge with parry, that gains value as it is stacked.
#[derive(Debug, PartialEq)]
pub struct Stacking {
    pub attributes: Vec<Amount>,
    /// The least share of all points, moved into it, at which its value rises.
    pub from: f64,
    /// The least share at which the player cannot be hurt.
    pub unhittable_at: Option<f64>,
}

/// Moves 0%, 5%, … 50% of all standard points into one attribute, or equally into dodge and parry.
pub fn find(solution: &Solution) -> Vec<Stacking> {
    let level = solution.at(solution.parameters.max_level());
    let mut candidates: Vec<Vec<Amount>> = Amount::ATTRIBUTES.map(|attribute| vec![attribute]).into();
    candidates.push(vec![Dodge, Parry]);
    candidates.into_iter().filter_map(|attributes| try_stacking(&level, attributes)).collect()
}

impl Stacking {
    pub fn describe(&self) -> String {
        let names: Vec<_> = self.attributes.iter().map(|attribute| attribute.name()).collect();
        let mut text = format!(
            "{} gains value once {} of a player's points are moved into it",
            names.join(" with "),
            percent(self.from)
        );
        if let Some(share) = self.unhittable_at {
            text += &format!(", and at {} nothing can hurt the player", percent(share));
        }
        text
    }

    pub(crate) fn diagnostic(&self, parameters: &Parameters) -> Diagnostic {
        let help = "players will pile it up; cap the rate in the game and allow this code, \
                    or use \"roll_model\": \"independent\"";
        Diagnostic::warning(Code::AttributeStacking, parameters.places[self.attributes[0]], self.describe())
            .help(help)
    }
}

/// The standard player, with a share of all points moved.
struct Step {
    share: f64,
    evaluation: Evaluation,
}

fn try_stacking(level: &Level<'_>, attributes: Vec<Amount>) -> Option<Stacking> {
    let steps: Vec<Step> =
        (0..=10).map(|step| move_points(level, &attributes, f64::from(step) / 20.0)).collect();
    let first_rise = steps
        .windows(2)
        .find(|pair| attributes.iter().any(|attribute| value_rises(*attribute, &pair[0], &pair[1])))?;
    let unhittable = steps.iter().find(|step| step.evaluation.ehp.is_none());
    Some(Stacking { attributes, from: first_rise[1].share, unhittable_at: unhittable.map(|step| step.share) })
}

fn move_points(level: &Level<'_>, into: &[Amount], share: f64) -> Step {
    let all_points: f64 = Amount::ATTRIBUTES.into_iter().map(|attribute| level.standard[attribute]).sum();
    let mut build = level.standard;
    for attribute in Amount::ATTRIBUTES {
        build[attribute] *= 1.0 - share;
    }
    for attribute in into {
        build[*attribute] += all_points * share / into.len() as f64;
    }
    Step { share, evaluation: level.evaluate(&build) }
}

/// A value that is infinite counts as a rise.
fn value_rises(attribute: Amount, before: &Step, after: &Step) -> bool {
    match (before.evaluation.marginal_values[attribute], after.evaluation.marginal_values[attribute]) {
        (Some(before), Some(after)) => after > before * (1.0 + 1e-9),
        _ => true,
    }
}
