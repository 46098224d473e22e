//! Tables, and what patches and later packs did to them.

use std::sync::Arc;

use lootsmith_diagnostics::Span;

use super::registry::{ItemId, TableId};
use super::row::Row;
use super::time::{Period, Time};

#[derive(Clone, Debug)]
pub struct Table {
    /// Where the table's name is written.
    pub origin: Span,
    /// The table without timed patches.
    pub root: Arc<Row>,
    /// What replaces `root` while timed patches apply. The periods do not overlap.
    pub timed: Vec<TimedRoot>,
    /// Rows that a patch or a later pack removed.
    pub removed: Vec<Removal>,
}

impl Table {
    /// The table as it is at `time`. Without a time, no timed patch applies.
    pub fn root_at(&self, time: Option<Time>) -> &Arc<Row> {
        let Some(time) = time else { return &self.root };
        match self.timed.iter().find(|timed| timed.period.contains(time)) {
            Some(timed) => &timed.root,
            None => &self.root,
        }
    }

    /// Every form that the table takes over time.
    pub fn roots(&self) -> impl Iterator<Item = &Arc<Row>> {
        std::iter::once(&self.root).chain(self.timed.iter().map(|timed| &timed.root))
    }
}

/// The form that timed patches give a table for one period.
#[derive(Clone, Debug)]
pub struct TimedRoot {
    pub period: Period,
    pub root: Arc<Row>,
}

/// An item or table whose row was removed from a table.
#[derive(Clone, Debug)]
pub struct Removal {
    pub yields: Removed,
    pub cause: RemovalCause,
    /// The patch, or the overriding definition.
    pub by: Span,
    /// `None` when it is gone at all times.
    pub period: Option<Period>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Removed {
    Item(ItemId),
    Table(TableId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemovalCause {
    Patch,
    Override,
}

/// A place outside the tables that makes the game roll a table.
#[derive(Clone, Debug)]
pub struct TableUse {
    pub table: TableId,
    pub origin: Span,
    /// What kind of file it is, such as "structure".
    pub kind: &'static str,
    pub destination: Destination,
}

/// Where the stacks of a table go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Destination {
    /// The stacks that do not fit are lost.
    Container { slots: usize },
    /// A player or the ground, which take them all.
    Open,
}
