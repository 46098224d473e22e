//! The replies of `play`. Those that show a world's log are in `lootsmith_world::answers`.

mod change;
mod event;
mod item;
mod reload;
mod reply;
mod state;
mod timestamp;

pub use change::{PlayerChange, describe_items};
pub use event::{EventWriter, RolledEvent};
pub use item::ItemAnswer;
pub use reload::{Reload, ReloadEvent};
pub use reply::{ActionAnswer, PlayError, Reply};
pub use state::{ActiveStatus, PlayerState};
pub use timestamp::Timestamp;
