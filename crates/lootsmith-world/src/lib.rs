//! Saved players and the drop log, in one SQLite file.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

pub mod answers;
mod error;
mod file;
pub mod log;
mod packs;
mod play;
pub mod pooling;
mod replay;
mod situation;
pub mod stats;

pub use error::Error;
pub use packs::Load;
pub use play::Table;
pub use replay::Replay;

pub struct World {
    connection: rusqlite::Connection,
    /// How errors name the file.
    name: String,
    /// The pack that this connection last played, with its row.
    pack: Option<(String, i64)>,
    situations: situation::Situations,
}

type Stored<T> = Result<T, error::Cause>;

impl World {
    fn read<T>(&self, work: impl FnOnce(&rusqlite::Connection) -> Stored<T>) -> Result<T, Error> {
        // One transaction, so that all queries see the same moment.
        let in_one_view = || work(&*self.connection.unchecked_transaction()?);
        in_one_view().map_err(|cause| Error::new(&self.name, cause))
    }
}
