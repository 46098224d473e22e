//! The record of one run of a script: what it drew, asked and did.

use std::sync::Arc;

use lootsmith_diagnostics::{Code, Span};

use super::{Action, Context, Ending, Entry, Fact, Holdings, Property};
use crate::dice::{Choice, Dice};
use crate::model::Fault;

pub struct RunState {
    pub context: Arc<Context>,
    holdings: Arc<Holdings>,
    pub answers: Answers,
    pub steps: Vec<Step>,
    /// The names that a replay read from `ctx`.
    pub reads: Vec<String>,
    pub actions: Vec<(Action, Span)>,
    pub operations: u64,
    /// Set when the run was cut off by the clock, so that its ending says nothing about the script's tree.
    pub timed_out: bool,
    /// `Some` while tracing.
    pub notes: Option<Vec<Note>>,
    /// The most recent draw, for the trace.
    pub last_draw: Option<u64>,
}

/// Where a script's draws get their outcomes.
pub enum Answers {
    Refuse,
    Dice(Dice),
    /// These outcomes first. Then the likeliest, until the chance of that stretch falls too low.
    Replay {
        outcomes: std::vec::IntoIter<u64>,
        chance: f64,
        extra_draws: u32,
    },
    /// A replay that was stopped before its end.
    Suspended,
}

#[derive(Clone, Debug)]
pub enum Step {
    Draw(Choice, u64),
    Ask(Fact, u64),
}

/// A line for the trace.
pub struct Note {
    pub origin: Span,
    pub printed: bool,
    pub text: String,
}

/// The script must stop, since its draw gets no outcome.
pub struct Suspended;

impl RunState {
    pub fn new(context: &Arc<Context>, holdings: &Arc<Holdings>, answers: Answers) -> Self {
        Self {
            context: context.clone(),
            holdings: holdings.clone(),
            answers,
            steps: Vec::new(),
            reads: Vec::new(),
            actions: Vec::new(),
            operations: 0,
            timed_out: false,
            notes: None,
            last_draw: None,
        }
    }

    pub fn run(self, entry: Entry<'_>) -> (Self, Ending) {
        let (mut tape, result) = match super::host(&self.context.model).cloned() {
            Some(scripts) => scripts.run(entry, self),
            None => (self, Err(Fault::new(Code::ScriptError, Span::default(), "this pack has no scripts"))),
        };
        let ending =
            Ending { result, actions: std::mem::take(&mut tape.actions), operations: tape.operations };
        (tape, ending)
    }

    pub fn choose(&mut self, choice: Choice) -> Result<u64, Suspended> {
        self.last_draw = None;
        if let Some(outcome) = choice.certain() {
            return Ok(outcome);
        }
        let outcome = match &mut self.answers {
            Answers::Refuse | Answers::Suspended => return Err(Suspended),
            Answers::Dice(dice) => choice.outcome(*self.last_draw.insert(dice.draw())),
            Answers::Replay { outcomes, chance, extra_draws } => match outcomes.next() {
                Some(outcome) => outcome,
                // Following the likeliest outcome of `while chance(0.9)` would never end.
                None if *extra_draws > 64 && *chance < 1e-6 => {
                    self.answers = Answers::Suspended;
                    return Err(Suspended);
                }
                None => {
                    let outcome = likeliest(&choice);
                    *chance *= choice.chance_of(outcome);
                    *extra_draws += 1;
                    outcome
                }
            },
        };
        self.steps.push(Step::Draw(choice, outcome));
        Ok(outcome)
    }

    pub fn read(&mut self, name: &str) -> Property {
        if matches!(self.answers, Answers::Replay { .. }) && self.reads.iter().all(|read| read != name) {
            self.reads.push(name.to_owned());
        }
        self.context.property(name)
    }

    pub fn ask(&mut self, fact: Fact) -> u64 {
        let answer = self.holdings.answer(fact);
        self.steps.push(Step::Ask(fact, answer));
        answer
    }

    pub fn note(&mut self, origin: Span, printed: bool, text: impl FnOnce() -> String) {
        if let Some(notes) = &mut self.notes {
            notes.push(Note { origin, printed, text: text() });
        }
    }
}

/// On a tie `chance` fails, which is what ends most loops.
fn likeliest(choice: &Choice) -> u64 {
    match choice {
        Choice::Uniform(_) => 0,
        _ => (0..choice.outcomes())
            .max_by(|a, b| choice.chance_of(*a).total_cmp(&choice.chance_of(*b)))
            .unwrap_or(0),
    }
}
