//! Splits a table into parts that every event rolls, and that cannot affect each other.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexSet;

use super::graph::{GraphRow, RowGraph, RowIndex};
use crate::model::{Amount, Mode, Row, Source};
use crate::odds::budget::{Budget, Budgeted};
use crate::odds::focus::Focus;

/// A row that cannot be split further.
struct Piece<'g> {
    /// The row, the rows above it and the rows under it.
    rows: Vec<RowIndex>,
    state: Vec<&'g Arc<str>>,
}

/// `None` unless at least two parts have state. The rows without state make one part.
pub(super) fn independent_parts(graph: &RowGraph<'_>, budget: &Budget) -> Budgeted<Option<Vec<Focus>>> {
    let mut pieces = Vec::new();
    split(graph, &mut vec![graph.root], &mut pieces, budget)?;
    let (with_state, without_state): (Vec<_>, Vec<_>) =
        pieces.iter().partition(|piece| !piece.state.is_empty());
    let mut parts = join_by_state(&with_state);
    if parts.len() < 2 {
        return Ok(None);
    }
    parts.push(without_state);

    let focus_on = |part: &Vec<&Piece<'_>>| {
        let rows = part.iter().flat_map(|piece| piece.rows.iter().copied());
        Focus { rows: Some(graph.select(rows)), ..Focus::on_no_item() }
    };
    Ok(Some(parts.iter().map(focus_on).collect()))
}

/// `way` leads from the root to the row to split.
fn split<'g>(
    graph: &'g RowGraph<'g>,
    way: &mut Vec<RowIndex>,
    pieces: &mut Vec<Piece<'g>>,
    budget: &Budget,
) -> Budgeted<()> {
    let row = &graph.rows[way[way.len() - 1]];
    if !can_be_split(graph, row) {
        let piece = Piece::new(graph, way);
        budget.spend(60 * piece.rows.len())?;
        pieces.push(piece);
        return Ok(());
    }
    for &child in &row.children {
        way.push(child);
        split(graph, way, pieces, budget)?;
        way.pop();
    }
    Ok(())
}

fn can_be_split(graph: &RowGraph<'_>, row: &GraphRow<'_>) -> bool {
    let rolls_all_children = match &row.row.source {
        Source::Rows(group) => group.mode == Mode::Each,
        // A selection applies to every use of a table.
        Source::Table(_) => graph.rows[row.children[0]].parents.len() == 1,
        _ => false,
    };
    row.leads_to_state && rolls_all_children && only_passes_through(row.row)
}

/// Whether the row has no draw and no state of its own, and so cannot link the rows under it.
///
/// This is not "always open". A `when` is allowed, since it has the same value in every event here.
fn only_passes_through(row: &Row) -> bool {
    let is_fixed =
        |amount: &Amount| amount.literal().is_some_and(|range| range.min == range.max && range.min > 0);
    let rules = row.rules();
    row.chance.is_none()
        && is_fixed(&row.rolls)
        && is_fixed(&row.count)
        && rules.state_id.is_none()
        && rules.repeat_chance.is_none()
        && rules.fallback.is_none()
        && rules.hook.is_none()
        && !row.gives_properties()
}

impl<'g> Piece<'g> {
    fn new(graph: &'g RowGraph<'g>, way: &[RowIndex]) -> Self {
        let mut rows = IndexSet::<RowIndex>::from_iter(way.iter().copied());
        let mut state = Vec::new();
        let mut next = way.len() - 1;
        while let Some(&index) = rows.get_index(next) {
            rows.extend(&graph.rows[index].children);
            state.extend(graph.rows[index].row.state_ids());
            next += 1;
        }
        Self { rows: rows.into_iter().collect(), state }
    }
}

/// Pieces that share some state, directly or through other pieces, make one part.
fn join_by_state<'p, 'g>(pieces: &[&'p Piece<'g>]) -> Vec<Vec<&'p Piece<'g>>> {
    let mut pieces_by_state = BTreeMap::<&str, Vec<usize>>::new();
    for (index, piece) in pieces.iter().enumerate() {
        for id in &piece.state {
            pieces_by_state.entry(id).or_default().push(index);
        }
    }
    let mut is_in_a_part = vec![false; pieces.len()];
    let mut parts = Vec::new();
    for first in 0..pieces.len() {
        let mut part = Vec::new();
        let mut pending = vec![first];
        while let Some(index) = pending.pop() {
            if is_in_a_part[index] {
                continue;
            }
            is_in_a_part[index] = true;
            part.push(pieces[index]);
            for id in &pieces[index].state {
                pending.extend(pieces_by_state.remove(&***id).unwrap_or_default());
            }
        }
        if !part.is_empty() {
            parts.push(part);
        }
    }
    parts
}
