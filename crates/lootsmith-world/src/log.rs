//! What happened, in order.

use lootsmith_core::Time;
use lootsmith_core::player::Change;
use rusqlite::{Row, named_params};

use crate::error::Cause;
use crate::{Error, Stored, World};

pub struct Filter {
    /// How many of the latest events. The changes among and after them come too, up to four for each.
    pub latest: u64,
    pub player: Option<String>,
    pub item: Option<String>,
    pub from: Option<Time>,
    /// Exclusive.
    pub until: Option<Time>,
}

pub enum Entry {
    Event(LoggedEvent),
    Change(LoggedChange),
}

pub struct LoggedEvent {
    pub number: u64,
    pub time: Time,
    pub player: String,
    pub event: String,
    pub luck: f64,
    pub drops: Vec<(String, u64)>,
    pub version: String,
}

pub struct LoggedChange {
    /// The number of the last event before it, which may be its cause.
    pub after_event: u64,
    pub time: Time,
    pub player: String,
    pub change: Change,
}

/// The columns that [`LoggedEvent::read`] takes, and then those for rolling it again.
pub(crate) const EVENTS: &str = "
    SELECT number, time, name, event, luck, drops, version, pack, scenario, seed, turn FROM events
    CROSS JOIN players ON players.id = player
    CROSS JOIN situations ON situations.id = situation
    CROSS JOIN packs ON packs.id = pack";

const FILTERS: &str = "(:player IS NULL OR name = :player) AND (:from IS NULL OR time >= :from) AND (:until IS NULL OR time < :until)";

impl World {
    /// When the last thing happened.
    pub fn latest_time(&self) -> Result<Option<Time>, Error> {
        let query = "SELECT max(time) FROM (
            SELECT * FROM (SELECT time FROM events ORDER BY number DESC LIMIT 1)
            UNION ALL SELECT * FROM (SELECT time FROM changes ORDER BY id DESC LIMIT 1))";
        self.read(|connection| {
            Ok(connection.query_row(query, [], |row| row.get::<_, Option<i64>>(0))?.map(Time))
        })
    }

    /// What tells the first event apart. A copy of the world has the same.
    pub fn beginning(&self) -> Result<Option<String>, Error> {
        let query = "SELECT max(format('%d %d %s', time, seed, name)) FROM events JOIN players ON player = id WHERE number = 1";
        self.read(|connection| Ok(connection.query_row(query, [], |row| row.get(0))?))
    }

    /// The oldest first.
    pub fn log(&self, filter: &Filter) -> Result<Vec<Entry>, Error> {
        let (latest, from, until) = (
            filter.latest.min(1 << 60) as i64,
            filter.from.map(|time| time.0),
            filter.until.map(|time| time.0),
        );
        let values =
            named_params! {":player": filter.player, ":item": filter.item, ":from": from, ":until": until};
        self.read(|connection| {
            let dropped = "(:item IS NULL OR instr(' ' || drops, ' ' || :item || '=') > 0)";
            let mut events = connection.prepare(&format!("{EVENTS} WHERE {FILTERS} AND {dropped} ORDER BY number DESC LIMIT {latest}"))?;
            let events = events.query_and_then(values, LoggedEvent::read)?.collect::<Stored<Vec<_>>>()?;
            let first = events.last().filter(|_| events.len() as i64 == latest).map_or(0, |event| event.number);
            let mut changes = connection.prepare(&format!(
                "SELECT after_event, time, name, change FROM changes CROSS JOIN players ON players.id = player
                 WHERE {FILTERS} AND (:item IS NULL OR instr(change, json_quote(:item)) > 0) ORDER BY changes.id DESC"
            ))?;
            let mut entries: Vec<_> = events.into_iter().map(Entry::Event).collect();
            let most = entries.len() + (latest as usize).saturating_mul(4);
            for change in changes.query_and_then(values, LoggedChange::read)? {
                let change = change?;
                if change.after_event < first || entries.len() >= most {
                    break;
                }
                entries.push(Entry::Change(change));
            }
            entries.reverse();
            entries.sort_by_key(|entry| match entry {
                Entry::Event(event) => (event.number, false),
                Entry::Change(change) => (change.after_event, true),
            });
            Ok(entries)
        })
    }
}

impl LoggedEvent {
    pub(crate) fn read(row: &Row<'_>) -> Stored<Self> {
        let drops = parse_drops(&row.get::<_, String>(5)?)
            .map(|stack| stack.map(|(item, count)| (item.to_owned(), count)))
            .collect::<Stored<_>>()?;
        let (number, time) = (row.get::<_, i64>(0)? as u64, Time(row.get(1)?));
        Ok(Self {
            number,
            time,
            player: row.get(2)?,
            event: row.get(3)?,
            luck: row.get(4)?,
            drops,
            version: row.get(6)?,
        })
    }
}

impl LoggedChange {
    fn read(row: &Row<'_>) -> Stored<Self> {
        let change = serde_json::from_str(&row.get::<_, String>(3)?)?;
        Ok(Self {
            after_event: row.get::<_, i64>(0)? as u64,
            time: Time(row.get(1)?),
            player: row.get(2)?,
            change,
        })
    }
}

pub(crate) fn parse_drops(drops: &str) -> impl Iterator<Item = Stored<(&str, u64)>> {
    drops.split_terminator(' ').map(|stack| {
        let parts = stack.rsplit_once('=').and_then(|(item, count)| Some((item, count.parse().ok()?)));
        parts.ok_or_else(|| Cause::Damaged("an event's drops cannot be read".to_owned()))
    })
}
