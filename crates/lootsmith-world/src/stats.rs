//! Counts the drops in a log, and how many were expected. Each event has the odds of its own situation.

use std::collections::BTreeMap;

use lootsmith_core::Model;
use lootsmith_core::odds::{Answer, Effort, Method, Question, Summary};
use lootsmith_core::support::statistics::{IMPLAUSIBLE, chance_of_gap};
use lootsmith_load::Loaded;
use rusqlite::Connection;

use crate::error::{Cause, Error};
use crate::events::parse_drops;
use crate::packs;
use crate::situation::Situation;
use crate::world::World;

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

pub struct TableStats {
    /// The least certain method behind the odds of any event.
    pub method: Method,
    /// In rising order of luck.
    pub by_luck: Vec<GroupAtLuck>,
}

pub struct GroupAtLuck {
    pub luck: f64,
    pub group: Group,
}

/// Some events of one table.
#[derive(Clone, Default)]
pub struct Group {
    pub events: u64,
    /// The events whose odds are too large to compute or to sample. They add nothing to the expected hits.
    pub unanswered_events: u64,
    pub items: BTreeMap<String, Counts>,
    /// By how many hits an expectation may be wrong, because some odds were not exact.
    uncertain_hits: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Counts {
    /// In how many events the item dropped.
    pub hits: u64,
    /// How many of it dropped in all.
    pub total: u128,
    pub expected_hits: f64,
}

/// The logged events of one situation.
struct SituationEvents {
    situation_row: i64,
    luck: f64,
    group: Group,
}

impl Stats {
    /// Adds the events of `player`, or of all players.
    pub fn add(&mut self, world: &World, player: Option<&str>) -> Result<(), Error> {
        world.read(|connection| {
            let mut query = connection.prepare(
                "SELECT situation, luck, drops, count(*)
                 FROM events
                 WHERE ?1 IS NULL OR player = (SELECT id FROM players WHERE name = ?1)
                 GROUP BY situation, drops
                 ORDER BY situation",
            )?;
            let mut rows = query.query([player])?;
            let mut packs = LoadedPacks::default();
            let mut current: Option<SituationEvents> = None;
            while let Some(row) = rows.next()? {
                let (situation_row, luck, drops, times): (i64, f64, String, i64) = row.try_into()?;
                if let Some(finished) = current.take_if(|events| events.situation_row != situation_row) {
                    self.add_situation(connection, &mut packs, finished)?;
                }
                let events =
                    current.get_or_insert(SituationEvents { situation_row, luck, group: Group::default() });
                events.group.add_events(&drops, times as u64)?;
            }
            if let Some(last) = current {
                self.add_situation(connection, &mut packs, last)?;
            }
            Ok(())
        })
    }

    /// Computes what was expected of these events, and adds them to their table.
    fn add_situation(
        &mut self,
        connection: &Connection,
        packs: &mut LoadedPacks,
        events: SituationEvents,
    ) -> Result<(), Cause> {
        let SituationEvents { situation_row, luck, mut group } = events;
        let mut query =
            connection.prepare_cached("SELECT pack, event, scenario FROM situations WHERE id = ?")?;
        let (pack_row, table_name, record): (i64, String, String) =
            query.query_row([situation_row], |row| row.try_into())?;
        let pack = packs.get(connection, pack_row)?;
        let situation = Situation::restore(&pack.model, &table_name, &record)?;

        let method = match self.odds(Question::new(pack.calculator(), situation.table, &situation.scenario)) {
            Some(odds) => {
                group.set_expectations(&pack.model, &odds);
                odds.method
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

    fn odds(&mut self, question: Question<'_>) -> Option<Answer<Summary>> {
        if let Ok(odds) = question.with_effort(Effort::Minimal).odds() {
            return Some(odds);
        }
        self.large_situations += 1;
        let effort = if self.large_situations <= MOST_FULL_EFFORTS { Effort::Full } else { Effort::Quick };
        question.with_effort(effort).odds().ok()
    }
}

impl TableStats {
    /// The events at every luck, as one group.
    pub fn all(&self) -> Group {
        let mut all = Group::default();
        for at_luck in &self.by_luck {
            all.merge(&at_luck.group);
        }
        all
    }

    fn add(&mut self, luck: f64, group: Group) {
        match self.by_luck.binary_search_by(|other| other.luck.total_cmp(&luck)) {
            Ok(index) => self.by_luck[index].group.merge(&group),
            Err(index) => self.by_luck.insert(index, GroupAtLuck { luck, group }),
        }
    }
}

impl Group {
    /// An upper bound on the chance of a gap as large as this item's.
    ///
    /// The expected hits are known only within a margin. The gap is measured to the nearest value within it.
    pub fn chance_of_gap(&self, counts: &Counts) -> f64 {
        let margin = self.uncertain_hits + counts.expected_hits * 1e-9;
        let nearest =
            (counts.hits as f64).clamp(counts.expected_hits - margin, counts.expected_hits + margin);
        chance_of_gap(counts.hits, self.events, nearest / self.events as f64)
    }

    pub fn is_plausible(&self, counts: &Counts) -> bool {
        self.chance_of_gap(counts) >= IMPLAUSIBLE
    }

    /// Counts `times` events that all had these drops.
    fn add_events(&mut self, drops: &str, times: u64) -> Result<(), Cause> {
        self.events += times;
        for stack in parse_drops(drops) {
            let stack = stack?;
            let counts = self.items.entry(stack.item).or_default();
            counts.hits += times;
            counts.total += u128::from(stack.count) * u128::from(times);
        }
        Ok(())
    }

    fn set_expectations(&mut self, model: &Model, odds: &Answer<Summary>) {
        let events = self.events as f64;
        // The error of a sample holds only 95% of the time, so it is doubled. Partial odds may be sampled too.
        let error = if odds.method >= Method::Sampled { 2.0 * odds.error } else { odds.error };
        self.uncertain_hits = events * error;
        for (item, rate) in &odds.value.items {
            // Failed events are not logged, so this is the chance given that the event did not fail.
            let chance = rate.chance / (1.0 - odds.value.failure);
            let counts = self.items.entry(model.items.name(*item).to_owned()).or_default();
            counts.expected_hits = events * chance.min(1.0);
        }
    }

    fn merge(&mut self, other: &Self) {
        self.events += other.events;
        self.unanswered_events += other.unanswered_events;
        self.uncertain_hits += other.uncertain_hits;
        for (item, more) in &other.items {
            let counts = self.items.entry(item.clone()).or_default();
            counts.hits += more.hits;
            counts.total += more.total;
            counts.expected_hits += more.expected_hits;
        }
    }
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
