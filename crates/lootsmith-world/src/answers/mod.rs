//! The answers that need a world file. Each serializes to the JSON that its command promises.

mod history;
mod log;
mod play;
mod replay;
mod stats;

pub use history::{HistoryAnswer, PlayedVersion};
pub use log::{LogAnswer, LogEntry, LogFilter, LoggedChange, LoggedEvent};
pub use play::PlayAnswer;
pub use replay::ReplayAnswer;
pub use stats::{ItemRates, ObservedRate, RateAtLuck, StatsAnswer, TableRates};
