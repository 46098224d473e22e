//! The part of a table that one computation looks at.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::equal_items::EqualItems;
use crate::model::ItemId;
use crate::plan::Selection;

/// The ids under which `once`, pity and decks are kept.
pub(super) type StateIds = BTreeSet<Arc<str>>;

/// The default is the whole table. With less, only the results for `items` are right.
#[derive(Default)]
pub(super) struct Focus {
    pub tracked: Tracked,
    /// The rows to bind. `None` for all.
    pub rows: Option<Selection>,
    /// The items that must be told apart from the others. `None` for all.
    pub items: Option<BTreeSet<ItemId>>,
    /// Whether those items need not be told apart from each other, as for the items of one pattern.
    pub items_are_alike: bool,
    /// The items whose holdings are sorted between events. The results for each one alone are then wrong.
    pub equal_items: EqualItems,
}

/// The state whose changes a computation follows. All other state stays 0.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tracked {
    #[default]
    All,
    Only(StateIds),
}

impl Focus {
    /// For asking only whether the events are empty.
    pub fn on_no_item() -> Self {
        Self { items: Some(BTreeSet::new()), ..Self::default() }
    }
}

impl Tracked {
    pub fn contains(&self, id: &str) -> bool {
        match self {
            Self::All => true,
            Self::Only(ids) => ids.contains(id),
        }
    }
}
