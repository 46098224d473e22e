//! The answers of `balance`. A figure that would be infinite is `None`.

mod answer;
mod build;
mod by_amount;
mod duel;
mod gear;
mod level;
mod pin;

pub use answer::{BalanceAnswer, ReviewCheck, StackingRisk};
pub use build::{BuildAnswer, BuildFigures};
pub use by_amount::ByAmount;
pub use duel::{DuelAnswer, Favourite, Fighter, Intervals, Prediction};
pub use gear::{GearAnswer, ItemWorth, PricedItems, TableWorth};
pub use level::{CoefficientFigures, CompositeFigures, LevelFigures, LevelsAnswer, RatingCoefficients};
pub use pin::{DriftPoint, PinAnswer};
