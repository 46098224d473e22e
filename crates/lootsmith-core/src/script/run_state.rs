//! The record of one run of a script: what it drew, asked and did.

use std::sync::Arc;

use lootsmith_diagnostics::{Span, Spanned};

use super::context::{Context, Property};
use super::entry::{Action, Entry};
use super::fact::{AnsweredFact, Fact, Holdings};
use crate::dice::{Choice, Dice};
use crate::model::limits;

/// A replay is suspended when it has made more draws of its own than this, and their chance is below
/// [`REPLAY_CHANCE_LIMIT`]. Otherwise the likeliest outcomes of `while chance(0.9)` would never end.
const REPLAY_DRAW_LIMIT: u32 = 64;
const REPLAY_CHANCE_LIMIT: f64 = 1e-6;

#[derive(Clone)]
pub struct RunState {
    pub context: Arc<Context>,
    holdings: Arc<Holdings>,
    pub answers: Answers,
    pub steps: Vec<Step>,
    /// The names that a replay read from `ctx`.
    pub reads: Vec<String>,
    pub actions: Vec<Spanned<Action>>,
    pub operations: u64,
    /// Set when the run took too long. Its ending then depends on the machine, and must not be remembered.
    pub timed_out: bool,
    /// `Some` while tracing.
    pub notes: Option<Vec<Note>>,
    /// The most recent draw, for the trace.
    pub last_draw: Option<u64>,
}

/// Where a script's draws get their outcomes.
#[derive(Clone)]
pub enum Answers {
    /// The script is not allowed to draw.
    Refuse,
    Dice(Dice),
    /// These outcomes first. After them, always the likeliest outcome.
    Replay {
        outcomes: std::vec::IntoIter<u64>,
        /// The chance of the draws after `outcomes`, and their number.
        chance: f64,
        extra_draws: u32,
    },
    /// A replay that was stopped before its end.
    Suspended,
}

/// A draw with its outcome, or a question with its answer.
#[derive(Clone, Debug)]
pub enum Step {
    Draw { choice: Choice, outcome: u64 },
    Ask(AnsweredFact),
}

/// A line for the trace.
#[derive(Clone)]
pub struct Note {
    pub origin: Span,
    pub kind: NoteKind,
    pub text: String,
}

#[derive(Clone, Copy)]
pub enum NoteKind {
    Draw,
    Print,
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

    pub fn choose(&mut self, choice: Choice) -> Result<u64, Suspended> {
        self.last_draw = None;
        if let Some(outcome) = choice.certain() {
            return Ok(outcome);
        }
        let outcome = match &mut self.answers {
            Answers::Refuse | Answers::Suspended => return Err(Suspended),
            Answers::Dice(dice) => {
                let draw = dice.draw();
                self.last_draw = Some(draw);
                choice.outcome(draw)
            }
            Answers::Replay { outcomes, chance, extra_draws } => match outcomes.next() {
                Some(outcome) => outcome,
                None if *extra_draws > REPLAY_DRAW_LIMIT && *chance < REPLAY_CHANCE_LIMIT => {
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
        self.steps.push(Step::Draw { choice, outcome });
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
        self.steps.push(Step::Ask(AnsweredFact { fact, answer }));
        answer
    }

    /// What the finished run cost, in Rhai operations. Those of a run that timed out were slow.
    pub(crate) fn cost(&self, entry: Entry<'_>) -> u64 {
        if self.timed_out { limits::EVENT_OPERATIONS } else { entry.overhead() + self.operations }
    }

    pub fn note(&mut self, origin: Span, kind: NoteKind, text: impl FnOnce() -> String) {
        if let Some(notes) = &mut self.notes {
            notes.push(Note { origin, kind, text: text() });
        }
    }
}

/// On a tie the last outcome wins. So `chance(0.5)` fails, which ends most loops.
fn likeliest(choice: &Choice) -> u64 {
    match choice {
        Choice::Uniform(_) => 0,
        _ => (0..choice.outcomes())
            .max_by(|a, b| choice.chance_of(*a).total_cmp(&choice.chance_of(*b)))
            .unwrap_or(0),
    }
}
