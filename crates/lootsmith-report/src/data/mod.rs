//! The answers that the page asks for. `web/types.d.ts` declares the same shapes, and must change with them.
//!
//! An answer for a public guide leaves out what players must not see. The page hides nothing by itself.

mod books;
mod caveats;
mod changes;
mod combat;
mod crafts;
mod findings;
mod groups;
mod guarantees;
mod item;
mod luck;
mod minecraft_words;
mod observed;
mod odds;
mod overview;
mod pity_proof;
mod places;
mod rate_list;
mod report;
mod roll;
mod rows;
mod scope;
mod shared_rates;
mod table;
mod test_results;
mod unlocks;
mod waits;

pub use changes::Changes;
pub use combat::CombatCurves;
pub use crafts::Craft;
pub use findings::Findings;
pub use groups::Grouping;
pub use item::{Absences, ItemDetails, MissingFrom};
pub use luck::LuckCurves;
pub use observed::{Observed, ObservedItem, ObservedTable};
pub use overview::{PackOverview, State, title};
pub use report::Report;
pub use roll::Roll;
pub use scope::Scope;
pub use table::TableDetails;
pub use test_results::TestResult;
pub use unlocks::ItemUnlock;
pub use waits::Waits;
