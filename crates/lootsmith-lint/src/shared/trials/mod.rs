//! Runs each formula, script and hook at the inputs that it reads, and finds the events that it fails.
//!
//! Take `"count": "10 - level"` in a table that is rolled `"when": "level <= 12"`.
//!
//! 1. The formula runs on its own, at the points that core's `input_points` gives. It fails at level 60.
//! 2. That is only a suspicion, since the gate is closed there. So the gate's points are tried too, and at level 12
//!    the gate is open and the formula still fails.
//! 3. The whole event is bound at level 12. It gets to the row, so the failure is real.
//!
//! - `pieces` lists the code, and `places` finds the ways from an event to a row.
//! - `trial` is one set of inputs, and what the player has.
//! - `alone` does steps 1 and 2 for one trial, and `in_event` does step 3.
//! - `steering` makes a row give its rarer drops, for its hook.
//! - `budget` shares out the work.

mod alone;
mod budget;
mod in_event;
mod pieces;
mod places;
mod steering;
mod trial;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use lootsmith_core::analysis::dry_run::DryRun;
use lootsmith_core::analysis::input_points::{InputValues, Point};
use lootsmith_core::model::Period;
use lootsmith_core::script::Context;
use lootsmith_core::{Fault, Inputs, ItemId, Model, Time};
use lootsmith_diagnostics::Span;

use crate::pack::Pack;
use budget::Budget;
use in_event::BoundEvent;
use pieces::{Code, Owner, Piece};
use places::{Places, Route};
pub use trial::Trial;

/// For one piece of code.
const MOST_SUSPICIONS: usize = 6;
const MOST_GATE_POINTS: usize = 90;

pub struct Failure {
    pub fault: Fault,
    pub trial: Trial,
    /// Whether it takes certain draws as well as certain inputs.
    pub needs_draws: bool,
    /// What the recipe makes, if the fault is in a recipe.
    pub recipe: Option<ItemId>,
}

/// At most one for each place. `suspects` has, by the origin of a row, inputs at which it is known to fail. These come
/// first, since the budget may not reach every row of a large pack.
pub fn failures(pack: &Pack<'_>, suspects: &BTreeMap<Span, Point>) -> Vec<Failure> {
    let mut places = Places::new(pack);
    let mut groups = pieces::grouped_by_code(pack, &mut places);
    let mut search = Search {
        model: pack.model,
        places,
        budget: Budget::new(pack.model, &groups),
        contexts: HashMap::new(),
        runs: HashMap::new(),
        events: HashMap::new(),
        failures: BTreeMap::new(),
        steers_draws: false,
    };
    for piece in groups.iter().flatten() {
        if let Owner::Row(place) = &piece.owner
            && let Some(point) = suspects.get(&place.row.origin)
            && !matches!(piece.code, Code::Script(_) | Code::Hook(_))
            && search.budget.start_confirming()
        {
            search.confirm(piece, std::slice::from_ref(point));
        }
    }
    search.try_groups(&groups);
    // Rare drops have a budget of their own, so that they take no inputs away from any code.
    groups.retain(|group| matches!(group[0].code, Code::Hook(_)));
    search.steers_draws = true;
    search.try_groups(&groups);
    search.failures.into_values().collect()
}

/// A time at which a timed form of a table applies.
pub fn time_within(period: Period) -> Time {
    period.from.or(period.until.map(|until| until.plus_seconds(-1.0))).unwrap_or_default()
}

struct Search<'a> {
    model: &'a Arc<Model>,
    places: Places<'a>,
    budget: Budget,
    /// By the flags of a trial. Computing the pack's values again for each piece would take quadratic time.
    contexts: HashMap<String, Arc<Context>>,
    /// The runs of the current group's code, by the command of their trial.
    runs: HashMap<String, DryRun>,
    /// By the command of their trial.
    events: HashMap<String, Rc<BoundEvent>>,
    failures: BTreeMap<Span, Failure>,
    /// Whether hooks get the rarer drops of their rows, and not random ones.
    steers_draws: bool,
}

impl<'a> Search<'a> {
    fn try_groups(&mut self, groups: &[Vec<Piece<'a>>]) {
        self.budget = Budget::new(self.model, groups);
        for group in groups {
            if !self.budget.start_group() {
                break;
            }
            self.runs.clear();
            let suspicions = self.suspicions(&group[0]);
            for piece in group {
                if suspicions.is_empty() || !self.budget.start_confirming() {
                    break;
                }
                self.confirm(piece, &suspicions);
            }
        }
    }

    /// The points at which the code may fail an event.
    fn suspicions(&mut self, piece: &Piece<'a>) -> Vec<Point> {
        let points = self.points(piece.input_values(self.model), self.budget.most_points());
        if !piece.runs_alone() {
            return points;
        }
        let events = piece.events_to_try(self.model);
        let mut suspicions = Vec::new();
        // Other values of the same inputs would mostly show the same fault again.
        let mut seen = HashSet::new();
        for (tried, point) in points.into_iter().enumerate() {
            if !self.budget.allows_point(tried) || suspicions.len() == MOST_SUSPICIONS {
                break;
            }
            let inputs: Vec<_> = point.changes.iter().map(|change| change.input.clone()).collect();
            let mut is_new = false;
            for event in &events {
                for fault in self.run_alone(piece, &Trial::new(*event, point.clone())).faults {
                    is_new |= seen.insert((fault.origin, inputs.clone()));
                }
            }
            if is_new {
                suspicions.push(point);
            }
        }
        suspicions
    }

    /// Looks for an event that gets to the piece and fails there, at these points or near them.
    fn confirm(&mut self, piece: &Piece<'a>, suspicions: &[Point]) {
        for route in self.places.routes_to(&piece.owner, &mut self.budget) {
            let gate_points = self.points(route.gate_values(self.model), MOST_GATE_POINTS);
            let mut seen = HashSet::new();
            for suspicion in suspicions {
                for gate_point in &gate_points {
                    if !self.budget.allows_more() {
                        return;
                    }
                    let point = suspicion.followed_by(gate_point);
                    self.budget.spend(budget::COST_OF_A_POINT);
                    if seen.insert(point.to_string()) && self.try_route(piece, &route, point) {
                        break;
                    }
                }
            }
        }
    }

    /// Gives whether the event got to the piece.
    fn try_route(&mut self, piece: &Piece<'a>, route: &Route<'a>, point: Point) -> bool {
        let mut trial = Trial { at: route.at, ..Trial::new(route.event, point) };
        if let Owner::Status(status) = piece.owner {
            trial.statuses.insert(status);
        }
        if !self.open_gates(piece, route, &mut trial) {
            return false;
        }
        if piece.runs_alone() {
            let faults = self.run_alone(piece, &trial).faults;
            if faults.iter().all(|fault| self.failures.contains_key(&fault.origin)) {
                return !faults.is_empty();
            }
        }
        let Some(dry_run) = self.run_in_event(piece, route, &trial) else { return false };
        let recipe = if let Owner::Recipe(item) = piece.owner { Some(item) } else { None };
        for fault in dry_run.faults {
            let trial = Trial { may_need_pity: route.may_need_pity(), ..trial.without_defaults(self.model) };
            let failure = Failure { trial, needs_draws: dry_run.can_pass, recipe, fault };
            self.failures.entry(failure.fault.origin).or_insert(failure);
        }
        true
    }

    /// The default inputs come first.
    fn points(&mut self, mut values: InputValues, most: usize) -> Vec<Point> {
        let mut points = vec![Point::default()];
        if !values.is_empty() {
            values.remove_guesses();
            points.extend(values.points(self.model, &Inputs::defaults(self.model), most));
            self.budget.spend(budget::COST_OF_LISTING_POINTS + self.model.inputs.len() as u64);
        }
        points
    }
}
