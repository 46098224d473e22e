//! What a pack in Lootsmith's own format says about its form in Minecraft. Only an export reads this.

use std::collections::BTreeMap;

use lootsmith_diagnostics::{Span, Spanned};

use crate::model::{ItemId, TableId};

#[derive(Clone, Debug, Default)]
pub struct Counterparts {
    pub items: BTreeMap<ItemId, GameItem>,
    /// The kind of event that a table is for, such as "block".
    pub table_types: BTreeMap<TableId, Spanned<String>>,
}

/// The item of the game that stands for one of the pack's.
#[derive(Clone, Debug)]
pub struct GameItem {
    pub origin: Span,
    pub id: Spanned<String>,
    /// A JSON object, as text.
    pub components: Option<String>,
}
