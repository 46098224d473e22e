//! What `balance` is asked.

use std::path::Path;

use lootsmith_load::ReadError;
use lootsmith_source::File;

use crate::scenario::ScenarioOptions;

/// Reads a build that is given as the path of a JSON file. A host without files can refuse every path.
pub type ReadBuildFile = fn(&Path) -> Result<File, ReadError>;

/// A question about one level.
pub struct BalanceRequest {
    /// `None` is the highest level.
    pub level: Option<usize>,
    /// Each is `NAME=VALUE`, or several with commas between them.
    pub pins: Vec<String>,
    /// The parts of one build. Each is `standard`, a list of `name=number`, a JSON object or a JSON file.
    pub build: Vec<String>,
    pub duel: Option<DuelRequest>,
    /// The inputs and the player for which loot tables are priced.
    pub scenario: ScenarioOptions,
    pub read_build_file: ReadBuildFile,
}

pub struct DuelRequest {
    /// At most two builds. With fewer, the request's own build fights first, and then standard players.
    pub builds: Vec<String>,
    /// At least 1.
    pub duels: u64,
    pub seed: u64,
}

/// A question about the standard player at several levels.
pub struct LevelsRequest {
    /// Such as `1..60`.
    pub range: Option<String>,
    /// The only level, if there is no range. `None` is the highest level.
    pub level: Option<usize>,
    /// As in [`BalanceRequest`].
    pub pins: Vec<String>,
}
