//! What changed between two versions of a pack. Tables and items are matched by id.
//!
//! 1. `edit` finds the tables that the edit reaches, and `subject` prepares each of them.
//! 2. `given` compares them at the given inputs.
//! 3. `search` compares them at each `variation` of the inputs, and `moves` keeps the greatest results.
//!
//! Both use `table`, which asks each `side` within its share of the `work`.
//! The results are a `change` for each item, made of `comparison` and `range`, and a `gap` for what was left out.

mod change;
mod comparison;
mod edit;
mod first_events;
mod gap;
mod given;
mod moves;
mod range;
mod search;
mod side;
mod subject;
mod table;
mod variation;
mod work;

use serde::Serialize;

pub use change::{Change, FirstEvents};
pub use comparison::{Comparison, Methods};
pub use edit::{Edit, ReachedTable};
pub use gap::{Gap, TableGap};
pub use moves::Elsewhere;
pub use range::{CountRange, RangeChange};
pub use side::Side;
pub use variation::{StatusStacks, Variation};

use super::recipes::{RecipeChange, recipe_changes};
use crate::model::{Fault, Horizon};
use crate::odds::{Allowance, Effort};
use search::{Searched, search};
use side::Request;
use subject::Subject;
use table::Compared;

#[derive(Default, Serialize)]
pub struct Diff {
    pub changes: Vec<Change>,
    /// By table, and then the greatest first.
    pub elsewhere: Vec<Elsewhere>,
    pub recipes: Vec<RecipeChange>,
    /// Tables that were edited, but whose odds are the same in this scenario.
    pub unmoved: Vec<String>,
    /// Tables whose first event or long run is too large to compare.
    pub unanswered: Vec<String>,
    pub incomplete: Vec<TableGap>,
    /// Ways in which an event of a reached table can fail in the new version.
    #[serde(skip)]
    pub faults: Vec<Fault>,
}

/// How long a reader waits for a comparison.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Some tens of milliseconds, after each save.
    Save,
    /// The given inputs in full, but only a short search: for a page that asks again whenever an input changes.
    Page,
    /// Some seconds.
    Full,
}

impl Depth {
    /// The steps for other inputs. The ranges of one table's counts may take as many again.
    fn search_steps(self) -> u64 {
        match self {
            Self::Save => 6_000_000,
            Self::Page => 30_000_000,
            Self::Full => 300_000_000,
        }
    }
}

pub fn diff(old: Side<'_>, new: Side<'_>, depth: Depth, allowance: &Allowance) -> Diff {
    let sides = [old, new];
    let edit = Edit::between(old, new);
    let subjects: Vec<_> = edit.tables.iter().map(|table| Subject::new(table, &edit, sides)).collect();
    let given = given::compare(&subjects, sides, depth, allowance);
    let searched = search(&subjects, &given, sides, depth.search_steps(), allowance);

    let mut diff = Diff { recipes: recipe_changes(old.model, new.model), ..Diff::default() };
    for ((subject, given), searched) in subjects.iter().zip(given).zip(searched) {
        diff.add_table(subject, given, searched);
    }
    for &table in edit.checked_for_faults.iter().take_while(|_| allowance.steps_left() > 0) {
        let request = Request { table, horizon: Horizon::Event, effort: Effort::Minimal };
        diff.add_faults(new.odds(request, allowance).unwrap_or_default().faults);
    }
    diff
}

impl Diff {
    /// Whether there is nothing to report.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
            && self.elsewhere.is_empty()
            && self.recipes.is_empty()
            && self.unmoved.is_empty()
            && self.incomplete.is_empty()
    }

    fn add_table(&mut self, subject: &Subject<'_>, given: Compared, searched: Searched) {
        let name = subject.table.name;
        if !given.is_answered() || given.gaps.contains(&Gap::LongRun) {
            self.unanswered.push(name.to_owned());
        }
        let is_unmoved = subject.table.is_edited && given.is_certain() && given.changes.is_empty();
        if is_unmoved {
            self.unmoved.push(name.to_owned());
        }

        let mut gaps = given.gaps;
        for gap in searched.gaps {
            if !gaps.contains(&gap) {
                gaps.push(gap);
            }
        }
        if is_unmoved && searched.elsewhere.is_empty() && subject.uses(|reach| reach.asks) {
            gaps.push(Gap::OwnedItems);
        }
        self.incomplete.extend(gaps.into_iter().map(|gap| TableGap { table: name.to_owned(), gap }));

        self.add_faults(given.faults);
        self.changes.extend(given.changes);
        self.elsewhere.extend(searched.elsewhere);
    }

    fn add_faults(&mut self, faults: Vec<Fault>) {
        for fault in faults {
            if !self.faults.contains(&fault) {
                self.faults.push(fault);
            }
        }
    }
}
