//! The values worth trying for each input, and why.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::combine::Choices;
use crate::model::inputs::LUCK;
use crate::model::{Input, InputId, InputKind, Inputs, Model, Value};

const WHOLE_LUCKS: [f64; 5] = [1.0, 2.0, 3.0, 5.0, 10.0];
/// For Minecraft's enchantments, whose declared limit is far above what a player can have.
const USUAL_LEVELS: [f64; 4] = [0.0, 1.0, 2.0, 3.0];
const GUESSES: [f64; 3] = [1.0, 10.0, -1.0];
/// A range with more whole numbers than this is tried in [`PARTS_OF_A_RANGE`] even steps.
const MOST_WHOLE_NUMBERS: f64 = 100.0;
const PARTS_OF_A_RANGE: u32 = 10;
/// For one input. More would not fit in any budget.
const MOST_CANDIDATES: usize = 400;

/// Why a value is worth trying, the best reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    /// It is compared with the input, or lies next to such a value.
    Threshold,
    /// A whole luck, or a usual level.
    Usual,
    /// An end of the range, a listed value, true or false.
    Declared,
    /// Like `Threshold`, but the comparison may have nothing to do with this input.
    LooseThreshold,
    /// The input allows it, but nothing says that a game would pass it.
    Guess,
    /// It finds what no comparison shows. It is only tried with the other inputs unchanged.
    Filler,
}

/// What some code does with one input.
#[derive(Default)]
pub(super) struct Tests {
    pub limits: Vec<Value>,
    /// Values that the code names, but that probably act like one of the others.
    pub alternatives: Vec<Value>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Candidates {
    by_input: BTreeMap<Arc<str>, Vec<Candidate>>,
}

#[derive(Clone, Debug, PartialEq)]
struct Candidate {
    value: Value,
    reason: Reason,
}

/// A threshold, and the nearest whole numbers above and below it.
pub fn around(threshold: f64) -> [f64; 3] {
    [threshold, threshold.floor() + 1.0, threshold.ceil() - 1.0]
}

impl Candidates {
    pub fn len(&self) -> usize {
        self.by_input.len()
    }

    pub fn is_empty(&self) -> bool {
        self.by_input.is_empty()
    }

    pub fn add_input(&mut self, model: &Model, id: InputId, tests: &Tests, loose_limits: &[Value]) {
        let input = &model.inputs[id];
        let mut list = List { input, is_luck: id == LUCK, candidates: Vec::new() };
        for limit in &tests.limits {
            list.add_limit(limit, Reason::Threshold);
        }
        if id == LUCK {
            list.add_numbers(WHOLE_LUCKS, Reason::Usual);
            list.add_numbers(lucks_with_one_status(model), Reason::Usual);
        } else if model.has_inferred_inputs && input.kind != InputKind::String {
            list.add_numbers(USUAL_LEVELS, Reason::Usual);
        }
        for value in [true, false].map(Value::Bool).iter().chain(input.allowed.iter().take(MOST_CANDIDATES)) {
            list.add(value.clone(), Reason::Declared);
        }
        // The user may start from another value.
        list.add(input.default.clone(), Reason::Declared);
        if !model.has_inferred_inputs {
            list.add_range();
        }
        for limit in loose_limits {
            list.add_limit(limit, Reason::LooseThreshold);
        }
        for value in &tests.alternatives {
            list.add(value.clone(), Reason::Filler);
        }
        self.by_input.insert(model.inputs.name(id).into(), list.candidates);
    }

    pub fn merge(&mut self, other: &Self) {
        for (input, added) in &other.by_input {
            let candidates = self.by_input.entry(input.clone()).or_default();
            for candidate in added {
                insert(candidates, candidate.clone());
            }
        }
    }

    pub fn remove_reason(&mut self, reason: Reason) {
        for candidates in self.by_input.values_mut() {
            candidates.retain(|candidate| candidate.reason != reason);
        }
    }

    /// For each input, the values that differ from `start`.
    pub fn choices(&self, model: &Model, start: &Inputs) -> Vec<Choices> {
        let mut all = Vec::new();
        for (input, candidates) in &self.by_input {
            let unchanged = model.inputs.find(input).map(|id| start.get(id));
            let mut candidates = candidates.clone();
            for value in between_thresholds(&candidates) {
                insert(&mut candidates, Candidate { value, reason: Reason::LooseThreshold });
            }
            candidates.retain(|candidate| Some(&candidate.value) != unchanged);
            candidates.sort_by_key(|candidate| candidate.reason);

            let mut choices = Choices { input: input.clone(), main: Vec::new(), fillers: Vec::new() };
            for Candidate { value, reason } in candidates {
                let list = if reason == Reason::Filler { &mut choices.fillers } else { &mut choices.main };
                list.push(value);
            }
            all.push(choices);
        }
        all
    }
}

/// The candidates that one input accepts.
struct List<'a> {
    input: &'a Input,
    is_luck: bool,
    candidates: Vec<Candidate>,
}

impl List<'_> {
    fn add(&mut self, value: Value, reason: Reason) {
        if let Some(value) = self.input.allows(&value) {
            insert(&mut self.candidates, Candidate { value, reason });
        }
    }

    fn add_numbers(&mut self, numbers: impl IntoIterator<Item = f64>, reason: Reason) {
        for number in numbers {
            // Minecraft's block states are text, even when they hold a number. Adding zero turns −0 into 0.
            if self.input.tested.is_empty() {
                self.add(Value::Float(number + 0.0), reason);
            } else if self.input.tested.contains(number.to_string().as_str()) {
                self.add(Value::Text(number.to_string().into()), reason);
            }
        }
    }

    fn add_limit(&mut self, limit: &Value, reason: Reason) {
        let Some(threshold) = limit.number() else {
            // Most texts that a script tests are ids of items.
            let reason = if reason == Reason::LooseThreshold { Reason::Guess } else { reason };
            return self.add(limit.clone(), reason);
        };
        let is_declared = self.input.min.is_some() || !self.input.allowed.is_empty();
        let has_range = is_declared && self.input.max.is_some();
        for number in around(threshold) {
            // `level > 0` is no sign that a level can be negative. Luck often can.
            let is_odd_sign = !self.is_luck && !is_declared && number < 0.0 && threshold >= 0.0;
            let is_guess = is_odd_sign || (reason == Reason::LooseThreshold && !has_range);
            self.add_numbers([number], if is_guess { Reason::Guess } else { reason });
        }
    }

    fn add_range(&mut self) {
        let Input { min, max, kind, .. } = *self.input;
        let is_whole = self.is_luck || kind == InputKind::Int;
        if kind == InputKind::Int {
            self.add_numbers(min.map(f64::ceil).into_iter().chain(max.map(f64::floor)), Reason::Declared);
        } else {
            self.add_numbers(min.into_iter().chain(max), Reason::Declared);
        }
        let (Some(min), Some(max)) = (min, max) else { return self.add_numbers(GUESSES, Reason::Guess) };
        for part in 1..PARTS_OF_A_RANGE {
            let number = min + (max - min) * f64::from(part) / f64::from(PARTS_OF_A_RANGE);
            let rounded = if is_whole { number.round() } else { (number * 1e6).round() / 1e6 };
            self.add_numbers([rounded], Reason::Filler);
        }
        if is_whole && max - min <= MOST_WHOLE_NUMBERS {
            let whole_numbers = (min.ceil() as i64..=max.floor() as i64).map(|number| number as f64);
            self.add_numbers(whole_numbers, Reason::Filler);
        }
    }
}

/// A value that is there already keeps its place, and gets the better of the two reasons.
fn insert(candidates: &mut Vec<Candidate>, new: Candidate) {
    if let Some(known) = candidates.iter_mut().find(|known| known.value == new.value) {
        known.reason = known.reason.min(new.reason);
    } else if candidates.len() < MOST_CANDIDATES {
        candidates.push(new);
    }
}

/// The default luck with one stack of each status that applies to every event.
fn lucks_with_one_status(model: &Model) -> impl Iterator<Item = f64> {
    let default = model.inputs[LUCK].default.number().unwrap_or(0.0);
    let statuses = model.statuses.iter().map(|(_, _, status)| status).take(MOST_CANDIDATES);
    let general = statuses.filter(|status| status.events.is_none() && status.luck != 0.0);
    general.map(move |status| default + status.luck).take(WHOLE_LUCKS.len())
}

/// The middle of each gap between two thresholds that are not whole, since no whole number may lie in it.
fn between_thresholds(candidates: &[Candidate]) -> Vec<Value> {
    let mut fractions = Vec::new();
    for candidate in candidates {
        if let Candidate { value: Value::Float(number), reason: Reason::Threshold } = *candidate
            && number.fract() != 0.0
        {
            fractions.push(number);
        }
    }
    fractions.sort_by(f64::total_cmp);
    fractions.windows(2).map(|pair| Value::Float(pair[0].midpoint(pair[1]))).collect()
}
