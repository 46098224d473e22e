//! The inputs at which a table, a formula or a script is worth trying, besides the usual ones.
//!
//! For `"when": "level >= 40 && boss"`, with `level` from 1 to 60, the values are 40, 41, 39, 1 and 60, and true and
//! false. The points change one input first, then both. The other levels come last.
//!
//! - `gather` and `minecraft` find the inputs that are read, and what they are compared with.
//! - `candidates` turns that into the values of one input.
//! - `combine` puts values of several inputs together as a `point`.

mod candidates;
mod combine;
mod gather;
mod minecraft;
mod point;

pub use candidates::around;
use candidates::{Candidates, Reason};
use gather::Gathered;
pub use point::{Change, Point};

use crate::model::{Effects, Inputs, Model, Reach, Row, TableId};

/// The values worth trying for each input. Inputs go by name, so that two versions of a pack can be merged.
#[derive(Clone, Debug, Default)]
pub struct InputValues {
    all: Candidates,
    /// The values of each row or script that reads several inputs. These are the likeliest to matter together.
    groups: Vec<Candidates>,
}

impl InputValues {
    /// For these tables in all their forms, and for every table that they may roll.
    pub fn of_tables(model: &Model, tables: impl IntoIterator<Item = TableId>) -> Self {
        let mut values = Self::default();
        for table in Reach::of(model, tables).tables {
            for root in model.tables[table].roots() {
                values.add_rows(model, root);
            }
        }
        values
    }

    /// Adds a row and the rows under it, without the tables that they roll.
    pub fn add_rows(&mut self, model: &Model, root: &Row) {
        root.walk(&mut |row| self.add_row(model, row));
    }

    /// Adds a row without the rows under it.
    pub fn add_row(&mut self, model: &Model, row: &Row) {
        let mut gathered = Gathered::new(model);
        gathered.row(row);
        self.add(gathered);
    }

    /// Adds only what decides whether a row of Lootsmith's own format runs: its gates, weight and rolls.
    pub fn add_gates(&mut self, model: &Model, row: &Row) {
        let mut gathered = Gathered::new(model);
        gathered.gates(row);
        self.add(gathered);
    }

    /// Adds a formula, a script or a hook, with the values and functions that it uses.
    pub fn add_code(&mut self, model: &Model, effects: &Effects) {
        let mut gathered = Gathered::new(model);
        gathered.code(effects);
        self.add(gathered);
    }

    /// Adds other values, which may be from another version of the pack. Those that are here already come first.
    pub fn merge(&mut self, other: Self) {
        self.all.merge(&other.all);
        self.groups.extend(other.groups);
    }

    /// Leaves out the values that a pack allows but gives no reason to expect, such as -1 for an input without a `min`.
    pub fn remove_guesses(&mut self) {
        self.all.remove_reason(Reason::Guess);
        for group in &mut self.groups {
            group.remove_reason(Reason::Guess);
        }
    }

    /// Whether no input is read.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// At most `most` different points, the most telling first. `start` has the inputs of `model` that the points
    /// change, and is not one of them.
    pub fn points(&self, model: &Model, start: &Inputs, most: usize) -> Vec<Point> {
        let all = self.all.choices(model, start);
        let groups = self.groups.iter().take(most).map(|group| group.choices(model, start));
        combine::points(&all, &groups.collect::<Vec<_>>(), most)
    }

    fn add(&mut self, gathered: Gathered<'_>) {
        let candidates = gathered.into_candidates();
        self.all.merge(&candidates);
        if candidates.len() > 1 && self.groups.last() != Some(&candidates) {
            self.groups.push(candidates);
        }
    }
}
