//! What the engine asks of a script host.

use std::sync::Arc;

use lootsmith_diagnostics::{Code, Span};

use super::entry::{Ending, Entry, Returned};
use super::run_state::RunState;
use crate::model::{Fault, ItemId, Model};

pub trait Scripts: Send + Sync {
    /// Runs one piece of script. Every draw, question and action goes through `state`.
    fn run(&self, entry: Entry<'_>, state: RunState) -> (RunState, Result<Returned, Box<Fault>>);

    /// A count of this item from which on all counts look the same to `owned` and `gained`, if there is one.
    fn owned_ceiling(&self, item: ItemId) -> Option<u64>;

    /// Whether any script or formula asks `owned`, `gained` or `has_status`.
    fn asks(&self) -> bool;

    /// A hash of the functions that a formula, or a function's name, may lead to.
    fn fingerprint(&self, code: &str) -> u64;
}

/// Gives a model the host that runs its scripts.
pub fn attach(model: &mut Model, scripts: Arc<dyn Scripts>) {
    model.scripts = Some(Box::new(scripts));
}

/// The host that runs a model's scripts, if it has any.
#[inline]
pub fn host(model: &Model) -> Option<&Arc<dyn Scripts>> {
    model.scripts.as_ref()?.downcast_ref()
}

impl RunState {
    /// Runs a piece of script in the model's host.
    pub fn run(self, entry: Entry<'_>) -> (Self, Ending) {
        let (mut state, result) = match host(&self.context.model).cloned() {
            Some(scripts) => scripts.run(entry, self),
            None => (self, Err(Fault::new(Code::ScriptError, Span::default(), "this pack has no scripts"))),
        };
        let actions = std::mem::take(&mut state.actions);
        let ending = Ending { result, actions, operations: state.operations };
        (state, ending)
    }
}
