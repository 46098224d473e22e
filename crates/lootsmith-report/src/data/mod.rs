//! The answers that the page asks for. `web/types.d.ts` declares the same shapes, and must change with them.

mod answer;
mod caveats;
mod combat;
mod crafts;
mod curves;
mod findings;
mod observed;
mod overview;
mod places;
mod report;
mod roll;
mod rows;
mod sources;
mod table;
mod test_results;

pub use answer::{PageAnswer, Topic, all_answers};
pub use caveats::PlacedCaveat;
pub use combat::CombatCurves;
pub use crafts::Craft;
pub use curves::{LuckCurves, WaitCurves};
pub use findings::Findings;
pub use observed::{ObservedItem, ObservedTable};
pub use overview::{PackOverview, State, title};
pub use report::Report;
pub use roll::Roll;
pub use sources::ItemSource;
pub use table::TableDetails;
pub use test_results::TestResult;
