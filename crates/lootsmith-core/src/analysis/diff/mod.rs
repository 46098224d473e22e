//! What changed between two versions of a pack. Tables and items are matched by id.
//!
//! 1. `edit` finds the tables that the edit reaches. `shared` may leave some out, and `subject` prepares the rest.
//! 2. `given` compares them at the given inputs.
//! 3. `search` compares them at each `variation` of the inputs, and `moves` keeps the greatest results.
//! 4. `properties` compares the properties of the items, at the given inputs and at the others.
//!
//! Steps 2 and 3 use `table`, which asks each `side` within its share of the `work`.
//! The results are a `change` for each item, made of `comparison` and `range`, and a `gap` for what was left out.
//! A move in `value` or in a property has its `occasion`, and `greatest` keeps those at other inputs.
//! `item_edits` needs no odds.

mod change;
mod comparison;
mod edit;
mod first_events;
mod gap;
mod given;
mod greatest;
mod item_edits;
mod moves;
mod occasion;
mod properties;
mod range;
mod search;
mod shared;
mod side;
mod subject;
mod table;
mod value;
mod variation;
mod work;

use indexmap::IndexSet;
use serde::Serialize;

pub use change::{Change, FirstEvents};
pub use comparison::{Comparison, Methods};
pub use edit::{Edit, ReachedTable};
pub use gap::{Gap, TableGap};
pub use item_edits::{ItemEdit, Setting};
pub use moves::Elsewhere;
pub use occasion::Occasion;
pub use properties::{Direction, Figures, Numbers, PropertyChange};
pub use range::{CountRange, RangeChange};
pub use shared::{Followers, SharedEdit};
pub use side::Side;
pub use value::{MeanValue, ValueChange};
pub use variation::{StatusStacks, Variation};

use super::recipes::{RecipeChange, recipe_changes};
use crate::model::{Fault, Horizon, Reach};
use crate::odds::{Allowance, Effort};
use item_edits::item_edits;
use properties::ComparedProperties;
use search::{Searched, search};
use side::Request;
use subject::Subject;
use table::Compared;

#[derive(Default, Serialize)]
pub struct Diff {
    pub changes: Vec<Change>,
    /// By table, and then the greatest first.
    pub elsewhere: Vec<Elsewhere>,
    /// These two are as `changes` and `elsewhere`, for Minecraft's named and custom items. Each `item` is a pattern.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variants: Vec<Change>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variants_elsewhere: Vec<Elsewhere>,
    /// By table. Those at the given inputs come first, here and in `properties`.
    pub values: Vec<ValueChange>,
    pub properties: Vec<PropertyChange>,
    pub items: Vec<ItemEdit>,
    pub recipes: Vec<RecipeChange>,
    /// Tables that were edited, but whose odds are the same in this scenario.
    pub unmoved: Vec<String>,
    /// Tables whose first event or long run is too large to compare.
    pub unanswered: Vec<String>,
    pub incomplete: Vec<TableGap>,
    /// Empty with [`Followers::Compared`].
    #[serde(skip)]
    pub shared: Vec<SharedEdit>,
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
    /// Only the given inputs: for the side effects of one new number.
    GivenInputs,
    /// Some seconds.
    Full,
}

impl Depth {
    /// The steps for other inputs.
    fn search_steps(self) -> u64 {
        if self == Self::GivenInputs { 0 } else { self.range_steps() }
    }

    /// The steps for the ranges of one table's counts.
    fn range_steps(self) -> u64 {
        match self {
            Self::Save => 6_000_000,
            Self::Page | Self::GivenInputs => 30_000_000,
            Self::Full => 300_000_000,
        }
    }

    /// The steps for properties at the given inputs. At other inputs they get as many as the items do.
    fn property_steps(self) -> u64 {
        match self {
            Self::Save | Self::GivenInputs => 100_000_000,
            Self::Page => 200_000_000,
            Self::Full => 1_000_000_000,
        }
    }
}

pub fn diff(
    old: Side<'_>,
    new: Side<'_>,
    depth: Depth,
    followers: Followers<'_>,
    allowance: &Allowance,
) -> Diff {
    let sides = [old, new];
    let mut edit = Edit::between(old, new);
    let shared = match followers {
        Followers::Compared => Vec::new(),
        Followers::Named { except } => shared::remove_followers(&mut edit, sides, except),
    };
    let events = edit.tables.iter().filter(|table| !is_only_for_properties(table.name, sides));
    let subjects: Vec<_> = events.map(|table| Subject::new(table, &edit, sides)).collect();
    let given = given::compare(&subjects, sides, depth, allowance);
    let searched = search(&subjects, &given, sides, depth.search_steps(), allowance);

    let properties = properties::compare(&subjects, &given, sides, depth, allowance);
    let mut diff = Diff {
        items: item_edits(old.model, new.model),
        recipes: recipe_changes(old.model, new.model),
        ..Diff::default()
    };
    for (((subject, given), searched), properties) in subjects.iter().zip(given).zip(searched).zip(properties)
    {
        diff.add_table(subject, given, searched, properties);
    }
    if depth == Depth::GivenInputs {
        diff.incomplete.retain(|incomplete| !incomplete.gap.is_about_other_inputs());
    }
    diff.variants = diff.changes.extract_if(.., |change| new.is_custom_item(&change.item)).collect();
    diff.variants_elsewhere =
        diff.elsewhere.extract_if(.., |entry| new.is_custom_item(&entry.change.item)).collect();
    // The exit status of `diff` must not depend on whether followers are compared.
    let followers = shared.iter().filter(|_| depth == Depth::Full).flat_map(|edit| &edit.followers);
    let checked_for_faults = edit.checked_for_faults.iter().copied().chain(followers.map(String::as_str));
    for table in checked_for_faults.take_while(|_| allowance.steps_left() > 0) {
        let request = Request { table, horizon: Horizon::Event, effort: Effort::Minimal };
        diff.add_faults(new.odds(request, allowance).unwrap_or_default().faults);
    }
    diff.shared = shared;
    diff
}

/// A table for `with` drops nothing by itself. Its edit shows in the tables that use it.
fn is_only_for_properties(table: &str, sides: [Side<'_>; 2]) -> bool {
    if sides.iter().all(|side| side.model.properties.is_empty()) {
        return false;
    }
    let reaches = sides.map(|side| Reach::of(side.model, side.model.tables.find(table)));
    reaches.iter().any(Reach::gives_only_properties)
        && reaches.iter().all(|reach| reach.items.is_empty() && !reach.any_item)
}

impl Diff {
    /// The changes of items, and then those of custom items.
    pub fn all_changes(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter().chain(&self.variants)
    }

    pub fn all_elsewhere(&self) -> impl Iterator<Item = &Elsewhere> {
        self.elsewhere.iter().chain(&self.variants_elsewhere)
    }

    /// The tables in which something moved, at any inputs.
    pub fn moved_tables(&self) -> IndexSet<&str> {
        let mut tables = IndexSet::new();
        tables.extend(self.all_changes().map(|change| change.table.as_str()));
        tables.extend(self.all_elsewhere().map(|entry| entry.change.table.as_str()));
        tables.extend(self.values.iter().map(|change| change.table.as_str()));
        tables.extend(self.properties.iter().map(|change| change.table.as_str()));
        tables
    }

    /// Whether there is nothing to report.
    pub fn is_empty(&self) -> bool {
        self.all_changes().next().is_none()
            && self.all_elsewhere().next().is_none()
            && self.values.is_empty()
            && self.properties.is_empty()
            && self.items.is_empty()
            && self.recipes.is_empty()
            && self.unmoved.is_empty()
            && self.incomplete.is_empty()
            && self.shared.is_empty()
    }

    fn add_table(
        &mut self,
        subject: &Subject<'_>,
        given: Compared,
        searched: Searched,
        properties: ComparedProperties,
    ) {
        let name = subject.table.name;
        if !given.is_answered() || given.gaps.contains(&Gap::LongRun) {
            self.unanswered.push(name.to_owned());
        }
        let is_unmoved = subject.table.is_edited
            && given.is_certain()
            && given.changes.is_empty()
            && given.values.is_empty()
            && properties.are_unmoved_at_given_inputs();
        if is_unmoved {
            self.unmoved.push(name.to_owned());
        }

        let mut gaps = given.gaps;
        for gap in searched.gaps.into_iter().chain(properties.gaps) {
            if !gaps.contains(&gap) {
                gaps.push(gap);
            }
        }
        let is_unmoved_anywhere = is_unmoved
            && searched.elsewhere.is_empty()
            && searched.values.is_empty()
            && properties.changes.is_empty();
        if is_unmoved_anywhere && subject.uses(|reach| reach.asks) {
            gaps.push(Gap::OwnedItems);
        }
        if is_unmoved_anywhere && properties.were_reached {
            gaps.push(Gap::PropertyCombinations);
        }
        self.incomplete.extend(gaps.into_iter().map(|gap| TableGap { table: name.to_owned(), gap }));

        self.add_faults(given.faults);
        self.changes.extend(given.changes);
        self.elsewhere.extend(searched.elsewhere);
        self.values.extend(given.values.into_iter().chain(searched.values));
        self.properties.extend(properties.changes);
    }

    fn add_faults(&mut self, faults: Vec<Fault>) {
        for fault in faults {
            if !self.faults.contains(&fault) {
                self.faults.push(fault);
            }
        }
    }
}
