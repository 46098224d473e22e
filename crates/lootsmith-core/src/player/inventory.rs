//! What a player owns, by item id.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::support::names;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Holding {
    pub count: u64,
    /// All that the player ever gained, by any route.
    pub gained: u64,
}

/// A sorted list, so that a roller can remember the index of an item. It is saved as a map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "BTreeMap<String, Holding>")]
pub struct Inventory(Vec<(String, Holding)>);

impl Holding {
    #[inline]
    pub(crate) fn add(&mut self, count: u64) {
        self.count = self.count.saturating_add(count);
        self.gained = self.gained.saturating_add(count);
    }
}

impl Inventory {
    pub fn iter(&self) -> impl Iterator<Item = (&String, &Holding)> {
        self.0.iter().map(|(item, holding)| (item, holding))
    }

    pub fn get(&self, item: &str) -> Option<&Holding> {
        self.position(item).ok().map(|index| &self.0[index].1)
    }

    pub(crate) fn get_mut(&mut self, item: &str) -> Option<&mut Holding> {
        self.position(item).ok().map(|index| &mut self.0[index].1)
    }

    /// Adds the item if it is missing. `hint` is the item's index last time, and is corrected if it is wrong.
    #[inline]
    pub(crate) fn entry(&mut self, item: &str, hint: &mut usize) -> &mut Holding {
        if self.0.get(*hint).is_none_or(|(found, _)| !names::are_equal(found, item)) {
            *hint = match self.position(item) {
                Ok(index) => index,
                Err(index) => {
                    self.0.insert(index, (item.to_owned(), Holding::default()));
                    index
                }
            };
        }
        &mut self.0[*hint].1
    }

    /// Whether the player has none of an item. `hint` is the index that it had, or would have had, last time.
    #[inline]
    pub(crate) fn lacks(&self, item: &str, hint: &mut usize) -> bool {
        let order_at = |index: usize| self.0.get(index).map(|(found, _)| names::compare(found, item));
        match order_at(*hint) {
            Some(Ordering::Equal) => self.0[*hint].1.count == 0,
            Some(Ordering::Greater) | None if *hint == 0 || order_at(*hint - 1) == Some(Ordering::Less) => {
                true
            }
            _ => {
                *hint = self.position(item).unwrap_or_else(|index| index);
                self.get(item).is_none_or(|holding| holding.count == 0)
            }
        }
    }

    pub(crate) fn retain(&mut self, mut keep: impl FnMut(&str, &mut Holding) -> bool) {
        self.0.retain_mut(|(item, holding)| keep(item, holding));
    }

    fn position(&self, item: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(found, _)| found.as_str().cmp(item))
    }
}

impl From<BTreeMap<String, Holding>> for Inventory {
    fn from(holdings: BTreeMap<String, Holding>) -> Self {
        Self(holdings.into_iter().collect())
    }
}

impl FromIterator<(String, Holding)> for Inventory {
    fn from_iter<I: IntoIterator<Item = (String, Holding)>>(holdings: I) -> Self {
        BTreeMap::from_iter(holdings).into()
    }
}

impl Serialize for Inventory {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
