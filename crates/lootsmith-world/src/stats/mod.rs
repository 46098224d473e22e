//! Counts the drops in a log, and how many were expected. Each event has the odds of its own situation.

mod counts;

use std::collections::BTreeMap;

use lootsmith_answers::loot::DroppedItem;
use lootsmith_core::model::Pattern;
use lootsmith_core::odds::{Answer, Answered, Effort, Method, Question};
use lootsmith_load::Loaded;
use rusqlite::{Connection, Row};

pub use counts::{Group, GroupAtLuck, TableStats};

use crate::error::{Cause, Error};
use crate::events::parse_drops;
use crate::search::Search;
use crate::situation::Situation;
use crate::world::World;
use crate::{packs, stacks};

/// Of the situations that are too large for the least effort, only this many get the full effort.
const MOST_FULL_EFFORTS: usize = 5;
/// Situations come roughly in the order of their packs, so it is enough to keep a few packs loaded.
const MOST_LOADED_PACKS: usize = 9;

/// The counts of any number of worlds, by table.
#[derive(Default)]
pub struct Stats {
    pub tables: BTreeMap<String, TableStats>,
    /// How many situations were too large for the least effort.
    large_situations: usize,
}

/// The logged events of one situation.
struct SituationEvents {
    situation_row: i64,
    luck: f64,
    group: Group,
}

/// The chance of each item, or of one pattern, in an event that does not fail. Failed events are not logged.
type Chances = Vec<(String, f64)>;

/// What is counted in one world.
struct Counting<'a> {
    connection: &'a Connection,
    packs: LoadedPacks,
    /// With `None`, each item is counted.
    search: Option<Search>,
}

impl Stats {
    /// Adds the events of `player`, or of all players.
    pub fn add(&mut self, world: &World, player: Option<&str>, pattern: Option<&str>) -> Result<(), Error> {
        world.read(|connection| {
            let search = pattern.map(|text| Search::new(connection, text)).transpose()?;
            let stacks = if search.is_some() { stacks::column(connection)? } else { "NULL" };
            let mut query = connection.prepare(&format!(
                "SELECT situation, luck, drops, {stacks} AS stacks, count(*) AS times FROM events
                 WHERE ?1 IS NULL OR player = (SELECT id FROM players WHERE name = ?1)
                 GROUP BY situation, drops, stacks ORDER BY situation"
            ))?;
            let mut rows = query.query([player])?;
            let mut counting = Counting { connection, packs: LoadedPacks::default(), search };
            let mut current: Option<SituationEvents> = None;
            while let Some(row) = rows.next()? {
                let situation_row = row.get("situation")?;
                if let Some(finished) = current.take_if(|events| events.situation_row != situation_row) {
                    self.add_situation(&mut counting, finished)?;
                }
                let luck = row.get("luck")?;
                let events =
                    current.get_or_insert(SituationEvents { situation_row, luck, group: Group::default() });
                events.group.add_events(counting.drops_of(row)?, row.get::<_, i64>("times")? as u64);
            }
            if let Some(last) = current {
                self.add_situation(&mut counting, last)?;
            }
            Ok(())
        })
    }

    /// Computes what was expected of these events, and adds them to their table.
    fn add_situation(&mut self, counting: &mut Counting<'_>, events: SituationEvents) -> Result<(), Cause> {
        let SituationEvents { situation_row, luck, mut group } = events;
        let connection = counting.connection;
        let mut query =
            connection.prepare_cached("SELECT pack, event, scenario FROM situations WHERE id = ?")?;
        let (pack_row, table_name, record): (i64, String, String) =
            query.query_row([situation_row], |row| row.try_into())?;
        let pack = counting.packs.get(connection, pack_row)?;
        let situation = Situation::restore(&pack.model, &table_name, &record)?;
        let question = Question::new(pack.calculator(), situation.table, &situation.scenario);

        let chances = match &mut counting.search {
            None => self.with_fitting_effort(question, item_chances),
            Some(search) => {
                let name = search.text.clone();
                let pattern = search.matcher(connection, pack_row)?.map(|matcher| &matcher.pattern);
                self.with_fitting_effort(question, |question| pattern_chance(question, &name, pattern))
            }
        };
        let method = match chances {
            Some(chances) => {
                group.set_expectations(&chances);
                chances.method
            }
            None => {
                // Without odds, any number of hits is plausible.
                group.uncertain_hits = group.events as f64;
                group.unanswered_events = group.events;
                Method::Partial
            }
        };
        let table = self.tables.entry(table_name).or_insert(TableStats { method, by_luck: Vec::new() });
        table.method = table.method.max(method);
        table.add(luck, group);
        Ok(())
    }

    fn with_fitting_effort(
        &mut self,
        question: Question<'_>,
        compute: impl Fn(Question<'_>) -> Answered<Chances>,
    ) -> Option<Answer<Chances>> {
        if let Ok(chances) = compute(question.with_effort(Effort::Minimal)) {
            return Some(chances);
        }
        self.large_situations += 1;
        let effort = if self.large_situations <= MOST_FULL_EFFORTS { Effort::Full } else { Effort::Quick };
        compute(question.with_effort(effort)).ok()
    }
}

impl Counting<'_> {
    /// What counts of the drops in a row of the query.
    fn drops_of(&mut self, row: &Row<'_>) -> Result<Vec<DroppedItem>, Cause> {
        let drops = parse_drops(&row.get::<_, String>("drops")?).collect::<Result<Vec<_>, _>>()?;
        let Some(search) = &mut self.search else { return Ok(drops) };

        let stacks = stacks::parse(row.get::<_, Option<String>>("stacks")?.as_deref())?;
        let mut query = self.connection.prepare_cached("SELECT pack FROM situations WHERE id = ?")?;
        let pack_row = query.query_row([row.get::<_, i64>("situation")?], |row| row.get(0))?;
        let count =
            search.matcher(self.connection, pack_row)?.map_or(0, |matcher| matcher.count(&drops, &stacks));
        Ok(Vec::from_iter((count > 0).then(|| DroppedItem { item: search.text.clone(), count })))
    }
}

fn item_chances(question: Question<'_>) -> Answered<Chances> {
    Ok(question.odds()?.map(|summary| {
        let mut chances = Chances::new();
        for (item, rate) in summary.items {
            chances.push((question.model.items.name(item).to_owned(), rate.chance / (1.0 - summary.failure)));
        }
        chances
    }))
}

/// `pattern` is `None` for a version of the pack in which nothing matches.
fn pattern_chance(question: Question<'_>, name: &str, pattern: Option<&Pattern>) -> Answered<Chances> {
    let odds = question.odds()?;
    let Some(pattern) = pattern else { return Ok(odds.with_value(Chances::new())) };
    Ok(odds.join(question.rate(pattern)?, |summary, rate| {
        Vec::from_iter((rate.chance > 0.0).then(|| (name.to_owned(), rate.chance / (1.0 - summary.failure))))
    }))
}

/// The packs of one world that were needed last.
#[derive(Default)]
struct LoadedPacks {
    by_row: BTreeMap<i64, Loaded>,
}

impl LoadedPacks {
    fn get(&mut self, connection: &Connection, row: i64) -> Result<&Loaded, Cause> {
        if !self.by_row.contains_key(&row) {
            if self.by_row.len() >= MOST_LOADED_PACKS {
                self.by_row.pop_first();
            }
            self.by_row.insert(row, packs::restore(connection, row)?);
        }
        Ok(&self.by_row[&row])
    }
}
