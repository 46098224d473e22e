//! The answer of `log`: the latest events, and what else happened to the players.

use lootsmith_answers::loot::{DroppedItem, DroppedStack};
use lootsmith_answers::play::{PlayerChange, Timestamp};
use lootsmith_core::Time;
use lootsmith_core::model::Pattern;
use lootsmith_core::player::Change;
use rusqlite::{Connection, Row, ToSql, named_params};
use serde::Serialize;

use crate::error::{Cause, Error};
use crate::events::{self, parse_drops};
use crate::search::{Matcher, Search};
use crate::stacks;
use crate::world::World;

/// At most this many changes are shown for each event that is asked for.
const CHANGES_PER_EVENT: usize = 4;

const MATCHES_PLAYER_AND_TIME: &str = "
    (:player IS NULL OR name = :player)
    AND (:from IS NULL OR time >= :from)
    AND (:until IS NULL OR time < :until)";

pub struct LogFilter {
    /// How many of the latest events. The changes between and after them are shown too.
    pub latest: u64,
    pub player: Option<String>,
    /// An id or a pattern.
    pub item: Option<String>,
    pub from: Option<Time>,
    /// Exclusive.
    pub until: Option<Time>,
}

/// Each list has the oldest first.
#[derive(Serialize)]
pub struct LogAnswer {
    pub events: Vec<LoggedEvent>,
    pub changes: Vec<LoggedChange>,
}

#[derive(Serialize)]
pub struct LoggedEvent {
    pub number: u64,
    pub time: Timestamp,
    pub player: String,
    /// The id of the table that was rolled.
    pub event: String,
    pub luck: f64,
    pub drops: Vec<DroppedItem>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stacks: Vec<DroppedStack>,
    /// The pack's version.
    pub version: String,
}

#[derive(Serialize)]
pub struct LoggedChange {
    #[serde(flatten)]
    pub change: PlayerChange,
    /// The number of the last event before it, which may be its cause.
    pub after_event: u64,
    pub time: Timestamp,
    pub player: String,
}

pub enum LogEntry<'a> {
    Event(&'a LoggedEvent),
    Change(&'a LoggedChange),
}

impl LogAnswer {
    pub fn new(world: &World, filter: &LogFilter) -> Result<Self, Error> {
        let latest = filter.latest.min(1 << 60) as usize;
        let from = filter.from.map(|time| time.0);
        let until = filter.until.map(|time| time.0);
        // SQLite can look for an id by itself.
        let id = filter.item.as_deref().filter(|text| Pattern::is_plain(text));
        let pattern = filter.item.as_deref().filter(|text| !Pattern::is_plain(text));
        let values = named_params! {":player": filter.player, ":item": id, ":from": from, ":until": until};
        world.read(|connection| {
            let mut search = pattern.map(|text| Search::new(connection, text)).transpose()?;
            let events = latest_events(connection, values, search.as_mut(), latest)?;
            // If older events were left out, so are the changes from their time.
            let first_event = match events.first() {
                Some(oldest) if events.len() == latest => oldest.number,
                _ => 0,
            };
            let matcher = search.as_ref().map(|search| &search.newest);
            let most_changes = latest.saturating_mul(CHANGES_PER_EVENT);
            let changes = latest_changes(connection, values, matcher, first_event, most_changes)?;
            Ok(Self { events, changes })
        })
    }

    /// The events and the changes together, in the order in which they happened.
    pub fn entries(&self) -> Vec<LogEntry<'_>> {
        let mut entries: Vec<_> = self.events.iter().map(LogEntry::Event).collect();
        entries.extend(self.changes.iter().map(LogEntry::Change));
        // The sort is stable, so each event stays before the changes that follow it.
        entries.sort_by_key(|entry| match entry {
            LogEntry::Event(event) => event.number,
            LogEntry::Change(change) => change.after_event,
        });
        entries
    }
}

/// The values of a [`LogFilter`], by the names that they have in a query.
type FilterValues<'a> = &'a [(&'a str, &'a dyn ToSql)];

fn latest_events(
    connection: &Connection,
    values: FilterValues<'_>,
    mut search: Option<&mut Search>,
    most: usize,
) -> Result<Vec<LoggedEvent>, Cause> {
    let mut query = connection.prepare(&format!(
        "{} WHERE {MATCHES_PLAYER_AND_TIME}
           AND (:item IS NULL OR instr(' ' || drops, ' ' || :item || '=') > 0)
         ORDER BY number DESC",
        events::select(connection)?
    ))?;
    let mut rows = query.query(values)?;
    let mut events = Vec::new();
    while events.len() < most
        && let Some(row) = rows.next()?
    {
        let event = LoggedEvent::read(row)?;
        if let Some(search) = &mut search {
            let matcher = search.matcher(connection, row.get("pack")?)?;
            if matcher.is_none_or(|matcher| matcher.count(&event.drops, &event.stacks) == 0) {
                continue;
            }
        }
        events.push(event);
    }
    events.reverse();
    Ok(events)
}

fn latest_changes(
    connection: &Connection,
    values: FilterValues<'_>,
    matcher: Option<&Matcher>,
    first_event: u64,
    most: usize,
) -> Result<Vec<LoggedChange>, Cause> {
    let mut query = connection.prepare(&format!(
        "SELECT after_event, time, name, change
         FROM changes CROSS JOIN players ON players.id = player
         WHERE {MATCHES_PLAYER_AND_TIME}
           AND (:item IS NULL OR instr(change, json_quote(:item)) > 0)
         ORDER BY changes.id DESC"
    ))?;
    let mut changes = Vec::new();
    for change in query.query_and_then(values, LoggedChange::read)? {
        let change = change?;
        if change.after_event < first_event || changes.len() >= most {
            break;
        }
        if matcher.is_none_or(|matcher| change.change.items().any(|item| matcher.matches_item(item))) {
            changes.push(change);
        }
    }
    changes.reverse();
    Ok(changes)
}

impl LoggedEvent {
    /// Reads a row of [`events::select`].
    pub(super) fn read(row: &Row<'_>) -> Result<Self, Cause> {
        let drops: String = row.get("drops")?;
        let stacks: Option<String> = row.get("stacks")?;
        Ok(Self {
            number: row.get::<_, i64>("number")? as u64,
            time: Timestamp(Time(row.get("time")?)),
            player: row.get("name")?,
            event: row.get("event")?,
            luck: row.get("luck")?,
            drops: parse_drops(&drops).collect::<Result<_, _>>()?,
            stacks: stacks::parse(stacks.as_deref())?,
            version: row.get("version")?,
        })
    }
}

impl LoggedChange {
    fn read(row: &Row<'_>) -> Result<Self, Cause> {
        let change: Change = serde_json::from_str(&row.get::<_, String>("change")?)?;
        Ok(Self {
            change: change.into(),
            after_event: row.get::<_, i64>("after_event")? as u64,
            time: Timestamp(Time(row.get("time")?)),
            player: row.get("name")?,
        })
    }
}
