//! An open world, and the transactions in which it is read and written.

use std::convert::Infallible;
use std::path::Path;

use lootsmith_core::Time;
use lootsmith_load::Loaded;
use rusqlite::{Connection, TransactionBehavior};

use crate::error::{Cause, Error};
use crate::situation::SituationCache;
use crate::{file, packs};

pub struct World {
    connection: Connection,
    /// How errors name the file.
    name: String,
    /// The pack that this connection last played.
    last_pack: Option<SavedPack>,
    situations: SituationCache,
}

struct SavedPack {
    version: String,
    row: i64,
}

/// A transaction that may write.
pub(crate) struct Writer<'a> {
    pub connection: &'a Connection,
    /// The row of the pack that is played.
    pub pack_row: i64,
    pub situations: &'a mut SituationCache,
}

impl World {
    pub fn open_or_create(path: &Path) -> Result<Self, Error> {
        Self::new(path.display().to_string(), file::open_or_create(path))
    }

    /// Opens a world that exists, only for reading.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::new(path.display().to_string(), file::open_for_reading(path))
    }

    /// A world that ends with the process.
    pub fn unsaved() -> Result<Self, Error> {
        Self::new("this game".to_owned(), file::open_temporary())
    }

    fn new(name: String, connection: Result<Connection, Cause>) -> Result<Self, Error> {
        let connection = connection.map_err(|cause| Error::new(&name, cause))?;
        Ok(Self { connection, name, last_pack: None, situations: SituationCache::default() })
    }

    /// All queries of `work` see the same state of the file.
    pub(crate) fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T, Cause>) -> Result<T, Error> {
        let result = match self.connection.unchecked_transaction() {
            Ok(transaction) => work(&transaction),
            Err(error) => Err(error.into()),
        };
        result.map_err(|cause| Error::new(&self.name, cause))
    }

    /// As [`Self::try_write`], for work that never refuses.
    pub(crate) fn write(
        &mut self,
        pack: &Loaded,
        now: Time,
        work: impl FnOnce(&mut Writer<'_>) -> Result<(), Cause>,
    ) -> Result<(), Error> {
        let Ok(()) = self.try_write(pack, now, |writer| work(writer).map(Ok::<(), Infallible>))?;
        Ok(())
    }

    /// Saves the pack if it is new, and all that `work` writes.
    ///
    /// The inner `Err` is a refusal, such as a craft without its ingredients. Nothing is saved then.
    pub(crate) fn try_write<T, E>(
        &mut self,
        pack: &Loaded,
        now: Time,
        work: impl FnOnce(&mut Writer<'_>) -> Result<Result<T, E>, Cause>,
    ) -> Result<Result<T, E>, Error> {
        let result = self.run_transaction(pack, now, work);
        if !matches!(result, Ok(Ok(_))) {
            // The cache may name rows that were rolled back.
            self.situations = SituationCache::default();
        }
        result.map_err(|cause| Error::new(&self.name, cause))
    }

    fn run_transaction<T, E>(
        &mut self,
        pack: &Loaded,
        now: Time,
        work: impl FnOnce(&mut Writer<'_>) -> Result<Result<T, E>, Cause>,
    ) -> Result<Result<T, E>, Cause> {
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let pack_row = match &self.last_pack {
            Some(last) if last.version == pack.version() => last.row,
            _ => packs::save(&transaction, pack, now)?,
        };
        let result =
            work(&mut Writer { connection: &transaction, pack_row, situations: &mut self.situations })?;
        if result.is_ok() {
            transaction.commit()?;
            self.last_pack = Some(SavedPack { version: pack.version().to_owned(), row: pack_row });
        }
        Ok(result)
    }
}
