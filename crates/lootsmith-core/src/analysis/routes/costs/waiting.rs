//! The rate of a drop that runs out: its amount, divided by the average wait for it.
//!
//! With `miss(n)` as the chance of no drop in `n` events,
//!
//! ```text
//! average wait = miss(0) + miss(1) + miss(2) + …
//! ```
//!
//! The odds give `miss` only at some points. Between two points, each event is taken to have the same chance.

use crate::analysis::routes::crafting::Network;
use crate::analysis::routes::drop_odds::Basis;
use crate::analysis::routes::item_sources::TableDrop;
use crate::model::ItemId;
use crate::odds::{Effort, Method, Rate};

/// A curve ends after 99.9% of the drops. If more players than this have none by then, some never get one.
const MOST_LEFT_WAITING: f64 = 0.0011;
/// A smaller relative difference comes from rounding.
const ROUNDING: f64 = 1e-6;

/// `None` if some players never get the drop, so that it has no average wait.
pub(super) fn with_average_rate(
    network: &Network<'_>,
    item: ItemId,
    mut drop: TableDrop,
) -> Option<TableDrop> {
    let first = drop.odds.rate;
    let question = network.router.tables[&drop.table].question.with_effort(Effort::Minimal);
    let Ok(curves) = question.waits(&[item]) else {
        drop.odds.basis = Basis::LongRunTooLarge;
        return (first.mean > 0.0).then_some(drop);
    };
    let wait = average_wait(curves.value.first()?)?;
    let amount = if first.chance > 0.0 { first.mean / first.chance } else { 1.0 };
    // The wait for a later drop may differ from that for the first.
    let is_only_drop = network.sources[&item].limited_amount() as f64 <= amount * (1.0 + ROUNDING);
    let method = if wait.is_exact && is_only_drop { Method::Exact } else { Method::Bounded };
    drop.odds.method = method.max(curves.method);
    drop.odds.basis = Basis::RunsOut;
    drop.odds.rate = Rate { chance: 1.0 / wait.events, mean: amount / wait.events };
    Some(drop)
}

struct Wait {
    events: f64,
    is_exact: bool,
}

/// `curve` has numbers of events from 0 on, each with the chance of a drop by then.
fn average_wait(curve: &[(u64, f64)]) -> Option<Wait> {
    let mut events = 0.0;
    let mut chances = Vec::new();
    let mut has_gap = false;
    let mut miss = 1.0;
    for (&(from, _), &(to, hit)) in curve.iter().zip(curve.get(1..)?) {
        let length = (to - from) as f64;
        let next_miss = (1.0 - hit).max(0.0);
        // The chance of a drop in each of these events: (1 − chance)^length = next_miss / miss.
        let chance = -((next_miss / miss).ln() / length).exp_m1();
        events += if chance > 0.0 { (miss - next_miss) / chance } else { miss * length };
        chances.push(chance);
        has_gap |= to - from > 1;
        miss = next_miss;
        if miss < 1e-12 {
            break;
        }
    }
    let last_chance = *chances.last()?;
    if miss > MOST_LEFT_WAITING || last_chance <= 0.0 {
        return None;
    }
    let is_constant = chances.iter().all(|chance| (chance / last_chance - 1.0).abs() < ROUNDING);
    let is_complete = !has_gap && miss < 1e-12;
    Some(Wait { events: events + miss / last_chance, is_exact: is_constant || is_complete })
}
