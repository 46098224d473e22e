//! What the server takes from the command line.

use std::path::PathBuf;

use lootsmith_core::{Model, Scenario};

pub struct Options {
    /// Packs that load before the pack of the edited file, such as a game's jar.
    pub under: Vec<PathBuf>,
    /// Whether to leave out the files that a game refuses.
    pub keeps_going: bool,
    /// The inputs and the player that odds are given for.
    pub scenario: Box<dyn Fn(&Model) -> Assumed>,
}

/// The scenario, and a sentence for each flag that had to be left out of it.
pub type Assumed = (Scenario, Vec<String>);
