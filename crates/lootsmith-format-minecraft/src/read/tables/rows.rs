//! Builds the model's rows.

use std::sync::Arc;

use lootsmith_core::model::minecraft::MinecraftRules;
use lootsmith_core::model::{Group, Mode, Row, Source};
use lootsmith_diagnostics::Span;

/// A row without conditions or functions.
pub(super) fn plain_row(origin: Span, source: Source) -> Row {
    Row::with_minecraft_rules(origin, source, MinecraftRules::default())
}

pub(super) fn group_row(origin: Span, mode: Mode, children: Vec<Row>, rules: MinecraftRules) -> Row {
    let rows = children.into_iter().map(Arc::new).collect();
    let group = Group { mode, rows, ..Group::default() };
    Row::with_minecraft_rules(origin, Source::Rows(Box::new(group)), rules)
}
