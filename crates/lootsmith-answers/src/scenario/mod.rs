//! Turns the names that a user gives into the inputs and the player of a question.
//!
//! Each error is a message for that user.

mod inputs;
mod options;

pub use inputs::{RememberedInputs, Setting};
pub use options::{PartialScenario, ScenarioOptions, SkippedOption, grant_status, set_input};
