//! The answers of `balance`. A figure that would be infinite is `None`.

mod answer;
mod build;
mod by_amount;
mod duel;
mod error;
mod gear;
mod level;
mod model;
mod parse;
mod pin;
mod request;

pub use answer::{BalanceAnswer, ReviewCheck, StackingRisk};
pub use build::{BuildAnswer, BuildFigures};
pub use by_amount::ByAmount;
pub use duel::{DuelAnswer, Favourite, Intervals, Prediction};
pub use error::BalanceError;
pub use gear::{GearAnswer, ItemWorth, TableWorth};
pub use level::{CoefficientFigures, CompositeFigures, LevelFigures, LevelsAnswer, RatingCoefficients};
pub use model::CombatModel;
pub use pin::{DriftPoint, PinAnswer};
pub use request::{BalanceRequest, DuelRequest, LevelsRequest, ReadBuildFile};
