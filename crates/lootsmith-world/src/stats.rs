//! Observed against expected rates. Each event is held to the odds of its own pack, luck and pity.

use std::collections::BTreeMap;

use lootsmith_core::odds::{Effort, Method, Question};
use lootsmith_core::support::statistics::{IMPLAUSIBLE, chance_of_gap};
use lootsmith_load::Loaded;
use rusqlite::Connection;

use crate::log::parse_drops;
use crate::{Error, Stored, World, packs, situation};

/// So many situations get the full budget, if the quick one leaves them inexact.
const HARD_SITUATIONS: usize = 5;

/// The figures of any number of worlds, by table.
#[derive(Default)]
pub struct Stats {
    pub tables: BTreeMap<String, TableStats>,
    hard_situations: usize,
}

pub struct TableStats {
    /// The least sure way in which an event's odds were had.
    pub method: Method,
    /// In rising order of luck.
    pub by_luck: Vec<(f64, Group)>,
}

/// Some events of one table.
#[derive(Clone, Default)]
pub struct Group {
    pub events: u64,
    pub items: BTreeMap<String, Counts>,
    /// How many hits the expectation may be off by, where odds were not exact.
    doubt: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub hits: u64,
    pub total: u128,
    pub expected_hits: f64,
}

impl Group {
    /// An upper bound on the chance of a gap as large as this item's.
    pub fn chance_of_gap(&self, counts: &Counts) -> f64 {
        let margin = self.doubt + counts.expected_hits * 1e-9;
        let nearest =
            (counts.hits as f64).clamp(counts.expected_hits - margin, counts.expected_hits + margin);
        chance_of_gap(counts.hits, self.events, nearest / self.events as f64)
    }

    pub fn is_plausible(&self, counts: &Counts) -> bool {
        self.chance_of_gap(counts) >= IMPLAUSIBLE
    }

    fn absorb(&mut self, other: &Self) {
        (self.events, self.doubt) = (self.events + other.events, self.doubt + other.doubt);
        for (item, more) in &other.items {
            let counts = self.items.entry(item.clone()).or_default();
            *counts = Counts {
                hits: counts.hits + more.hits,
                total: counts.total + more.total,
                expected_hits: counts.expected_hits + more.expected_hits,
            };
        }
    }
}

impl TableStats {
    pub fn all(&self) -> Group {
        let mut all = Group::default();
        self.by_luck.iter().for_each(|(_, group)| all.absorb(group));
        all
    }
}

impl Stats {
    pub fn add(&mut self, world: &World, player: Option<&str>) -> Result<(), Error> {
        world.read(|connection| {
            let mut query = connection.prepare(
                "SELECT situation, luck, drops, count(*) FROM events
                 WHERE ?1 IS NULL OR player = (SELECT id FROM players WHERE name = ?1)
                 GROUP BY situation, drops ORDER BY situation",
            )?;
            let mut rows = query.query([player])?;
            let (mut current, mut packs) = (None::<(i64, f64, Group)>, BTreeMap::new());
            while let Some(row) = rows.next()? {
                let (situation, luck, drops, times): (i64, f64, String, i64) = row.try_into()?;
                if let Some(finished) = current.take_if(|(other, ..)| *other != situation) {
                    self.settle(connection, &mut packs, finished)?;
                }
                let (_, _, group) = current.get_or_insert((situation, luck, Group::default()));
                group.events += times as u64;
                for stack in parse_drops(&drops) {
                    let (item, count) = stack?;
                    let counts = group.items.entry(item.to_owned()).or_default();
                    (counts.hits, counts.total) =
                        (counts.hits + times as u64, counts.total + u128::from(count) * times as u128);
                }
            }
            current.map_or(Ok(()), |finished| self.settle(connection, &mut packs, finished))
        })
    }

    /// Adds what was to be expected of one situation's events, and files them.
    fn settle(
        &mut self,
        connection: &Connection,
        packs: &mut BTreeMap<i64, Loaded>,
        (id, luck, mut group): (i64, f64, Group),
    ) -> Stored<()> {
        let mut query =
            connection.prepare_cached("SELECT pack, event, scenario FROM situations WHERE id = ?")?;
        let (pack, event, record): (i64, String, String) = query.query_row([id], |row| row.try_into())?;
        if !packs.contains_key(&pack) {
            // Situations come roughly in the order of their packs, so a few at a time are enough.
            if packs.len() > 8 {
                packs.pop_first();
            }
            packs.insert(pack, packs::restore(connection, pack)?);
        }
        let model = &packs[&pack].model;
        let (table, scenario) = situation::restore(model, &event, &record)?;
        let question = Question::new(packs[&pack].calculator(), table, &scenario);
        let answer = question.with_effort(Effort::Minimal).odds().or_else(|_| {
            self.hard_situations += 1;
            question
                .with_effort(if self.hard_situations <= HARD_SITUATIONS {
                    Effort::Full
                } else {
                    Effort::Quick
                })
                .odds()
        });
        let events = group.events as f64;
        group.doubt = events
            * answer.as_ref().map_or(1.0, |answer| {
                if answer.method == Method::Sampled { 2.0 * answer.error } else { answer.error }
            });
        for (answer, (item, rate)) in
            answer.iter().flat_map(|answer| answer.value.items.iter().map(move |item| (answer, item)))
        {
            // Events that failed are not in the log.
            let chance = rate.chance / (1.0 - answer.value.failure);
            group.items.entry(model.items.name(*item).to_owned()).or_default().expected_hits =
                events * chance.min(1.0);
        }
        let table =
            self.tables.entry(event).or_insert(TableStats { method: Method::Exact, by_luck: Vec::new() });
        table.method = table.method.max(answer.map_or(Method::Partial, |answer| answer.method));
        match table.by_luck.binary_search_by(|(other, _)| other.total_cmp(&luck)) {
            Ok(index) => table.by_luck[index].1.absorb(&group),
            Err(index) => table.by_luck.insert(index, (luck, group)),
        }
        Ok(())
    }
}
