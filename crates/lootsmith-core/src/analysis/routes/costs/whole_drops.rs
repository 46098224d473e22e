//! Keeps a cost from using part of a drop that runs out.
//!
//! Five gems drop once, after 10 events on average. A linear programme would take one gem after 2 events. But a player
//! either waits for the whole drop or does without it, so both are solved and the cheaper one counts.

use super::cost::Cost;
use super::solver::Unsolved;
use crate::model::TableId;

/// Each decision doubles the work. Any further drops are waited for.
const MOST_DECISIONS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct LimitedDrop {
    pub table: TableId,
    /// Among the limited drops of the table.
    pub position: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Decision {
    pub drop: LimitedDrop,
    pub is_used: bool,
}

pub(super) struct Solved {
    pub cost: Cost,
    /// A drop that the cost uses, with fewer events than the wait for it.
    pub split_drop: Option<LimitedDrop>,
}

type Solve<'a> = &'a dyn Fn(&[Decision]) -> Result<Solved, Unsolved>;

pub(super) fn least_with_whole_drops(solve: Solve<'_>) -> Result<Cost, Unsolved> {
    least_after(&[], solve)
}

fn least_after(decisions: &[Decision], solve: Solve<'_>) -> Result<Cost, Unsolved> {
    let Solved { cost, split_drop } = solve(decisions)?;
    // A drop that was already decided can seem split only through rounding.
    let is_undecided = |drop: &LimitedDrop| decisions.iter().all(|decision| decision.drop != *drop);
    let Some(drop) = split_drop.filter(is_undecided) else { return Ok(cost) };
    let least_if = |is_used| least_after(&[decisions, &[Decision { drop, is_used }]].concat(), solve);
    let with_drop = least_if(true)?;
    if decisions.len() >= MOST_DECISIONS {
        return Ok(Cost { at_most: true, ..with_drop });
    }
    Ok(match least_if(false) {
        Ok(without) if without.events() < with_drop.events() => without,
        _ => with_drop,
    })
}
