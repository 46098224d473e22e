//! Why there is no number to give.

use std::fmt;

use lootsmith_core::Fault;
use lootsmith_diagnostics::Span;
use lootsmith_diagnostics::wording::number;
use lootsmith_load::Loaded;
use serde::Serialize;

use super::Tune;
use super::choice::Varied;
use super::search::{Miss, Obstacle, Point, Search};

const ONLY_A_SAMPLE: &str = "only a sample could judge these odds, and a sample is too rough to tune by";

pub enum Refusal {
    /// The question is wrong, or it must say which number to vary.
    Unclear {
        problem: String,
        choices: Vec<Choice>,
    },
    OutOfReach {
        problem: String,
        range: Option<Range>,
    },
    /// The odds are too large to compute, at least near the target.
    TooLarge {
        problem: String,
        range: Option<Range>,
    },
    EventsFail(Vec<Fault>),
}

/// A number that could be varied.
#[derive(Serialize)]
pub struct Choice {
    pub vary: String,
    /// `None` for a row that has no plain number.
    pub value: Option<f64>,
    pub place: String,
}

/// The lowest and the highest figure that the number gave.
#[derive(Clone, Copy, Serialize)]
pub struct Range {
    pub min: f64,
    pub max: f64,
}

impl Refusal {
    pub(super) fn unclear(problem: String) -> Self {
        Self::Unclear { problem, choices: Vec::new() }
    }

    pub(super) fn out_of_reach(problem: String, range: Option<Range>) -> Self {
        Self::OutOfReach { problem, range }
    }

    pub(super) fn too_large() -> Self {
        Self::TooLarge {
            problem: format!("{ONLY_A_SAMPLE}; ask about fewer events, or about a smaller table"),
            range: None,
        }
    }

    pub(super) fn blocked(varied: &[Varied], obstacle: &Obstacle) -> Self {
        Self::with_obstacle(format!("{} cannot be varied", names(varied)), obstacle, None)
    }

    pub(super) fn missed(tune: &Tune<'_>, varied: &[Varied], search: &Search<'_>, miss: &Miss) -> Self {
        let target = tune.target;
        let names = names(varied);
        let noun = target.noun();
        let at = |point: Point| format!("{} at {}", target.show(point.figure), number(point.number));
        let [lowest, highest] = search.extremes();
        let range = Some(Range { min: lowest.figure, max: highest.figure });
        let wanted = format!("a {noun} of {} is out of reach", target.show(target.value()));
        let reach = format!("{wanted}: {names} gives from {} to {}", at(lowest), at(highest));
        match (miss, search.limit()) {
            (Miss::Jump(before, after), _) => {
                let (from, to) = (target.show(before.figure), target.show(after.figure));
                Self::out_of_reach(
                    format!(
                        "{wanted}: where {names} is {}, it jumps from {from} to {to}",
                        number(after.number)
                    ),
                    range,
                )
            }
            (Miss::Blocked(obstacle), _) => {
                Self::with_obstacle(format!("{reach}; near the target"), obstacle, range)
            }
            (Miss::OutOfReach, Some(obstacle)) => {
                Self::with_obstacle(format!("{reach}; beyond that"), obstacle, range)
            }
            (Miss::OutOfReach, None) if lowest.figure == highest.figure => Self::out_of_reach(
                format!("{wanted}: it is {} whatever {names} is", target.show(lowest.figure)),
                range,
            ),
            (Miss::OutOfReach, None) => Self::out_of_reach(reach, range),
        }
    }

    pub(super) fn found_no_effect(&self) -> bool {
        matches!(self, Self::OutOfReach { range: Some(range), .. } if range.min == range.max)
    }

    fn with_obstacle(problem: String, obstacle: &Obstacle, range: Option<Range>) -> Self {
        match obstacle {
            Obstacle::TooLarge => Self::TooLarge { problem: format!("{problem}, {ONLY_A_SAMPLE}"), range },
            Obstacle::Fault(message) => Self::out_of_reach(format!("{problem}, {message}"), range),
        }
    }
}

/// Without the choices or the faults.
impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unclear { problem, .. }
            | Self::OutOfReach { problem, .. }
            | Self::TooLarge { problem, .. } => out.write_str(problem),
            Self::EventsFail(_) => out.write_str("an event can fail; fix the script or formula first"),
        }
    }
}

fn names(varied: &[Varied]) -> String {
    let mut names: Vec<_> = varied.iter().map(|varied| varied.name.as_str()).collect();
    names.dedup();
    names.join(" with ")
}

pub(super) fn in_base_pack(pack: &Loaded, span: Span) -> String {
    let advice = match pack.format.settings_file() {
        Some(_) => "put your own version of it in your pack",
        None => "set the number with a patch in your own pack",
    };
    format!("{} is in a base pack, which is never edited; {advice}", pack.sources.text(span).full_path())
}
