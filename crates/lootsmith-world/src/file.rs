//! Opens a world's file. Nothing is written to it until it is known to be an undamaged world of this format.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use crate::error::Cause;

const FORMAT_VERSION: i64 = 1;
/// The letters "LOOT".
const APPLICATION_ID: i64 = 0x4C4F_4F54;
/// How long to wait for another process's transaction.
const MOST_MILLISECONDS_TO_WAIT: i32 = 60_000;
const SQLITE_HEADER_BYTES: u64 = 100;

const TABLE_COUNT: i64 = 8;
const COUNT_TABLES: &str = "
    SELECT count(*) FROM sqlite_schema
    WHERE type = 'table'
      AND name IN ('packs', 'contents', 'pack_files', 'loads', 'players', 'situations', 'events', 'changes')";

pub(crate) fn open_or_create(path: &Path) -> Result<Connection, Cause> {
    let mut connection = connect(path, OpenFlags::SQLITE_OPEN_CREATE)?;
    if is_blank(&connection)? {
        create_tables(&mut connection)?;
    }
    verify(&connection)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    use_write_ahead_log(&connection)?;
    connection.pragma_update(None, "synchronous", "FULL")?;
    Ok(connection)
}

pub(crate) fn open_for_reading(path: &Path) -> Result<Connection, Cause> {
    let absolute = std::path::absolute(path).map_err(Cause::Io)?;
    if absolute.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        return Err(Cause::Missing);
    }
    let connection = connect(path, OpenFlags::empty())?;
    verify(&connection)?;
    connection.pragma_update(None, "query_only", true)?;
    Ok(connection)
}

/// SQLite moves such a database to a temporary file as it grows, so it needs little memory.
pub(crate) fn open_temporary() -> Result<Connection, Cause> {
    let mut connection = Connection::open("")?;
    create_tables(&mut connection)?;
    Ok(connection)
}

fn connect(path: &Path, extra_flags: OpenFlags) -> Result<Connection, Cause> {
    // An absolute path cannot be taken for one of SQLite's special names, such as `:memory:`.
    let path = std::path::absolute(path).map_err(Cause::Io)?;
    if let Ok(file) = path.metadata() {
        if file.is_dir() {
            return Err(Cause::Io(ErrorKind::IsADirectory.into()));
        }
        // SQLite would take a file of one byte for an empty one.
        if !file.is_file() || (1..SQLITE_HEADER_BYTES).contains(&file.len()) {
            return Err(Cause::NotAWorld);
        }
    }
    let mut journal = path.clone().into_os_string();
    journal.push("-wal");
    let had_journal = Path::new(&journal).exists();

    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX | extra_flags;
    let mut connection = Connection::open_with_flags(&path, flags)?;
    // Closing would copy the journal into the file, even into a file that is then refused.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, had_journal)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    // SQLite's own handler waits longer and longer, so a busy process could keep this one out.
    connection.busy_handler(Some(wait_for_lock))?;
    Ok(connection)
}

/// Sleeps briefly, and says whether to try again.
fn wait_for_lock(attempts: i32) -> bool {
    std::thread::sleep(Duration::from_millis(1));
    attempts < MOST_MILLISECONDS_TO_WAIT
}

/// SQLite does not call the busy handler when it changes the journal mode, so this waits by itself.
fn use_write_ahead_log(connection: &Connection) -> Result<(), Cause> {
    let mut attempts = 0;
    while let Err(error) = connection.pragma_update(None, "journal_mode", "WAL") {
        if error.sqlite_error_code() != Some(ErrorCode::DatabaseBusy) || !wait_for_lock(attempts) {
            return Err(error.into());
        }
        attempts += 1;
    }
    Ok(())
}

fn query_number(connection: &Connection, query: &str) -> Result<i64, Cause> {
    Ok(connection.query_row(query, [], |row| row.get(0))?)
}

fn is_blank(connection: &Connection) -> Result<bool, Cause> {
    let application = query_number(connection, "PRAGMA application_id")?;
    let version = query_number(connection, "PRAGMA user_version")?;
    let schema_entries = query_number(connection, "SELECT count(*) FROM sqlite_schema")?;
    Ok(application == 0 && version == 0 && schema_entries == 0)
}

fn create_tables(connection: &mut Connection) -> Result<(), Cause> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have been first.
    if is_blank(&transaction)? {
        transaction.execute_batch(include_str!("schema.sql"))?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", FORMAT_VERSION)?;
    }
    Ok(transaction.commit()?)
}

fn verify(connection: &Connection) -> Result<(), Cause> {
    let application = query_number(connection, "PRAGMA application_id")?;
    let version = query_number(connection, "PRAGMA user_version")?;
    if application != APPLICATION_ID || version < FORMAT_VERSION {
        return Err(Cause::NotAWorld);
    }
    if version > FORMAT_VERSION {
        return Err(Cause::NewerFormat { found: version, supported: FORMAT_VERSION });
    }
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(Cause::Damaged(verdict.lines().last().unwrap_or_default().to_owned()));
    }
    if query_number(connection, COUNT_TABLES)? != TABLE_COUNT {
        return Err(Cause::Damaged("a table is missing".to_owned()));
    }
    Ok(())
}
