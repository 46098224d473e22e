//! Finds logged drops that match a pattern. Each event is read with the version of the pack that it was rolled on.

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_answers::loot::{DroppedItem, DroppedStack};
use lootsmith_core::Model;
use lootsmith_core::model::{Instance, Pattern, Properties, Property};
use rusqlite::Connection;

use crate::error::Cause;
use crate::packs;

/// Events come in the order of their packs, so it is enough to keep a few.
const MOST_KEPT_MATCHERS: usize = 9;

pub(crate) struct Search {
    pub text: String,
    /// For the newest version that has all the names in the pattern.
    pub newest: Matcher,
    /// By the row of a pack. `None` if that version lacks a name in the pattern, so that nothing matches.
    by_pack: BTreeMap<i64, Option<Matcher>>,
}

#[derive(Clone)]
pub(crate) struct Matcher {
    model: Arc<Model>,
    pub pattern: Pattern,
}

impl Search {
    /// Fails if no version of the pack accepts the pattern.
    pub fn new(connection: &Connection, text: &str) -> Result<Self, Cause> {
        let mut query = connection.prepare("SELECT id FROM packs ORDER BY id DESC")?;
        let mut first_problem = None;
        for pack_row in query.query_map([], |row| row.get(0))? {
            match Matcher::new(connection, pack_row?, text)? {
                Ok(newest) => return Ok(Self { text: text.to_owned(), newest, by_pack: BTreeMap::new() }),
                Err(problem) => first_problem = first_problem.or(Some(problem)),
            }
        }
        Err(Cause::Pattern(first_problem.unwrap_or_else(|| "no pack has been played".to_owned())))
    }

    pub fn matcher(&mut self, connection: &Connection, pack_row: i64) -> Result<Option<&Matcher>, Cause> {
        if !self.by_pack.contains_key(&pack_row) {
            if self.by_pack.len() >= MOST_KEPT_MATCHERS {
                self.by_pack.clear();
            }
            self.by_pack.insert(pack_row, Matcher::new(connection, pack_row, &self.text)?.ok());
        }
        Ok(self.by_pack[&pack_row].as_ref())
    }
}

impl Matcher {
    /// The inner error says why this version refuses the pattern.
    fn new(connection: &Connection, pack_row: i64, text: &str) -> Result<Result<Self, String>, Cause> {
        let model = packs::restore(connection, pack_row)?.model.clone();
        Ok(match Pattern::parse(&model, text) {
            Ok(pattern) => Ok(Self { model, pattern }),
            Err(error) => Err(error.to_string()),
        })
    }

    /// How many of an event's items match. `stacks` is empty if it had no properties.
    pub fn count(&self, drops: &[DroppedItem], stacks: &[DroppedStack]) -> u64 {
        let counts: Vec<u64> = if stacks.is_empty() {
            drops.iter().filter(|drop| self.matches_item(&drop.item)).map(|drop| drop.count).collect()
        } else {
            stacks.iter().filter(|stack| self.matches_stack(stack)).map(|stack| stack.count).collect()
        };
        counts.into_iter().fold(0, u64::saturating_add)
    }

    /// Whether the item matches when it has no properties.
    pub fn matches_item(&self, id: &str) -> bool {
        self.matches(id, Properties::default())
    }

    fn matches_stack(&self, stack: &DroppedStack) -> bool {
        let properties = stack.properties.iter().filter_map(|(name, value)| {
            Some(Property { id: self.model.properties.find(name)?, value: value.clone() })
        });
        self.matches(&stack.item, Properties::new(properties))
    }

    fn matches(&self, id: &str, properties: Properties) -> bool {
        self.model
            .items
            .find(id)
            .is_some_and(|item| self.pattern.matches(&Instance { item, count: 1, properties }))
    }
}
