//! How one property of some items changed in one table.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::figures::{Direction, Figures, NumberShare};
use super::shares::{ItemShares, TableShares};
use crate::analysis::diff::comparison::differ;
use crate::analysis::diff::greatest::Move;
use crate::analysis::diff::occasion::Occasion;
use crate::model::{Horizon, PropertyValue, Value};
use crate::odds::Method;

/// A series without an end is cut off somewhere below this, and not always at the same place.
const NEGLIGIBLE_SHARE: f64 = 1e-18;

#[derive(Clone, Serialize)]
pub struct PropertyChange {
    pub table: String,
    /// They all have these figures.
    pub items: Vec<String>,
    pub property: String,
    /// The text, `true` or `false` whose share moved. `None` for a number.
    pub value: Option<PropertyValue>,
    pub before: Figures,
    pub after: Figures,
    /// The less certain method of the two versions.
    pub method: Method,
    pub direction: Direction,
    /// The move in words, such as `icy 25% → 40%`.
    pub summary: String,
    #[serde(flatten)]
    pub occasion: Occasion,
}

/// The figures of one value, or of all numbers, that differ between the versions.
struct MovedFigures {
    value: Option<PropertyValue>,
    before: Figures,
    after: Figures,
}

impl PropertyChange {
    /// Each change is about one item. An item that drops in only one version has no shares to compare.
    pub(super) fn list(
        table: &str,
        property: &str,
        horizon: Horizon,
        shares: &[TableShares; 2],
    ) -> Vec<Self> {
        let [before, after] = shares;
        let mut changes = Vec::new();
        for (item, old) in &before.items {
            let Some(new) = after.items.get(item) else { continue };
            for moved in moved_values(old, new).into_iter().chain(moved_numbers(old, new)) {
                changes.push(Self {
                    table: table.to_owned(),
                    items: vec![item.clone()],
                    property: property.to_owned(),
                    method: before.method.max(after.method).unwrap_or(Method::Exact),
                    direction: moved.direction(),
                    summary: moved.describe(property),
                    occasion: Occasion::new(horizon, None),
                    value: moved.value,
                    before: moved.before,
                    after: moved.after,
                });
            }
        }
        changes
    }

    pub(super) fn has_figures_of(&self, other: &Self) -> bool {
        self.before.equals(&other.before) && self.after.equals(&other.after)
    }

    /// Joins the changes that differ only in their item. Those at the given inputs come first, the greatest first.
    pub(super) fn join_and_sort(changes: Vec<Self>) -> Vec<Self> {
        let mut by_subject = BTreeMap::<_, Vec<Self>>::new();
        for change in changes {
            let subject =
                (change.property.clone(), change.value.clone(), change.occasion.description.clone());
            let similar = by_subject.entry(subject).or_default();
            match similar.iter_mut().find(|known| known.has_figures_of(&change)) {
                Some(known) => known.items.extend(change.items),
                None => similar.push(change),
            }
        }
        let mut joined: Vec<_> = by_subject.into_values().flatten().collect();
        // Equal sizes can differ in their last bits, which must not decide their order.
        joined.sort_by(|a, b| (b.size() as f32).total_cmp(&(a.size() as f32)));
        joined.sort_by_key(|change| !change.occasion.is_at_given_inputs());
        joined
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::analysis::diff) struct FigureKey {
    items: Vec<String>,
    property: String,
    value: Option<PropertyValue>,
}

impl Move for PropertyChange {
    type Key = FigureKey;

    fn key(&self) -> FigureKey {
        FigureKey { items: self.items.clone(), property: self.property.clone(), value: self.value.clone() }
    }

    fn size(&self) -> f64 {
        self.before.movement_to(&self.after).abs()
    }

    fn occasion(&mut self) -> &mut Occasion {
        &mut self.occasion
    }
}

impl MovedFigures {
    fn direction(&self) -> Direction {
        let movement = self.before.movement_to(&self.after);
        if movement > 0.0 {
            Direction::Up
        } else if movement < 0.0 {
            Direction::Down
        } else {
            Direction::Neither
        }
    }

    /// A value is written as in a pattern, where a bare name stands for `true`.
    fn describe(&self, property: &str) -> String {
        let figures = self.before.describe_move_to(&self.after);
        match &self.value {
            Some(value) if *value.value() != Value::Bool(true) => {
                format!("{property}={value} {figures}")
            }
            _ => format!("{property} {figures}"),
        }
    }
}

/// The texts, and `true` and `false`.
fn moved_values(old: &ItemShares, new: &ItemShares) -> Vec<MovedFigures> {
    let values: BTreeSet<_> = old.by_value.keys().chain(new.by_value.keys()).collect();
    let mut moved = Vec::new();
    for value in values.into_iter().filter(|value| value.value().number().is_none()) {
        let [before, after] = [old, new].map(|shares| Figures {
            share: shares.by_value.get(value).copied().unwrap_or(0.0),
            numbers: None,
        });
        if differ(before.share, after.share, old.margin + new.margin) {
            moved.push(MovedFigures { value: Some(value.clone()), before, after });
        }
    }
    moved
}

/// `None` if each number has the same share in both versions. The type of the numbers does not count.
fn moved_numbers(old: &ItemShares, new: &ItemShares) -> Option<MovedFigures> {
    let numbers = [old, new].map(number_shares);
    let mut pairs = BTreeMap::<u64, [f64; 2]>::new();
    for (version, list) in numbers.iter().enumerate() {
        for entry in list {
            pairs.entry(entry.number.to_bits()).or_default()[version] += entry.share;
        }
    }
    let margin = old.margin + new.margin;
    let has_moved = pairs.values().any(|[before, after]| differ(*before, *after, margin + NEGLIGIBLE_SHARE));
    let [before, after] = numbers.map(|list| Figures::of_numbers(&list, margin > 0.0));
    has_moved.then_some(MovedFigures { value: None, before, after })
}

fn number_shares(shares: &ItemShares) -> Vec<NumberShare> {
    let with_number = |(value, share): (&PropertyValue, &f64)| {
        Some(NumberShare { number: value.value().number()?, share: *share })
    };
    shares.by_value.iter().filter_map(with_number).collect()
}
