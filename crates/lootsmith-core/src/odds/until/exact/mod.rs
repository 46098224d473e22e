//! Computes the wait for a goal from a chain whose state is the drop chain's state and the stock.
//!
//! - `progress` builds that chain, and `stocks` numbers the stocks in it.
//! - `sets` and `twins` find pieces that need not be told apart, so that 24 of them have 25 states and not 2²⁴.
//!   `piece_rows` compares the rows of the pieces for `sets`.
//! - `useful_moves` merges the moves that differ only in what the player already has enough of.

mod piece_rows;
mod progress;
mod sets;
mod stocks;
mod twins;
mod useful_moves;

use std::collections::BTreeMap;

use super::Problem;
use super::answer::{Cause, Completion, Figure, Findings, SHARES, curve_events};
use super::crafting::Network;
use super::drops::DropChain;
use super::kinds::Kind;
use crate::odds::answer::Estimate;
use crate::odds::budget::{Budget, Budgeted, TooLarge};
use crate::odds::markov::Arrival;
use crate::odds::method::LARGEST_BOUNDED_ERROR;
use progress::{Credit, Progress};
use sets::{Sets, StackedKind};
use stocks::Stop;
use twins::Twins;

/// They take about two seconds.
const FULL_STEPS: u64 = 700_000_000;
/// A chain that may have more states than this gets only a short try.
const MANY_STATES: f64 = 200_000.0;
/// With a lower chance of ever getting done, a chart would show nothing.
const LEAST_CHARTED: f64 = 1e-6;

/// `None` if the goal has no sets, or if it is too large even so.
pub(super) fn with_sets(problem: &Problem<'_>, network: &Network) -> Option<Estimate<Completion>> {
    let sets = Sets::find(problem, network)?;
    let stacked: Vec<Kind> = sets.stacked.iter().map(|stacked| stacked.kind).collect();
    let drops =
        DropChain::build(problem, &sets.network, &stacked).ok().filter(|drops| sets.hold_in(drops))?;
    let mut findings = compute(problem, &sets.network, &drops, &sets.stacked).ok()?;
    findings.last = sets.by_own_causes(&findings.last, network);
    findings.lacking = sets.by_own_kinds(&findings.lacking, network);
    let given = sets.by_own_kinds(&drops.given_kinds().ones().map(|kind| (kind, 1.0)).collect(), network);
    Some(problem.describe(network, findings, Some(&given.into_keys().collect())))
}

pub(super) fn compute(
    problem: &Problem<'_>,
    network: &Network,
    drops: &DropChain,
    stacked: &[StackedKind],
) -> Budgeted<Findings> {
    let effort = problem.until.effort;
    let budget = Budget::new(effort, effort.scale(FULL_STEPS), problem.allowance);
    let findings = Twins::find(network, drops, stacked, &budget).and_then(|twins| {
        let progress = build_progress(network, drops, stacked, &twins, &budget)?;
        let mut findings = measure(&progress, drops, &budget)?;
        twins.share_equally(&mut findings.last, Cause::Kind);
        twins.share_equally(&mut findings.lacking, |kind| kind);
        Ok(findings)
    });
    budget.report();
    findings
}

/// With a loop of recipes, it is not known how much of a kind can be of use. So this raises the ceilings until they do.
fn build_progress(
    network: &Network,
    drops: &DropChain,
    stacked: &[StackedKind],
    twins: &Twins,
    budget: &Budget,
) -> Budgeted<Progress> {
    let mut network = network.clone();
    let mut is_short_try = false;
    loop {
        if !is_short_try && twins.most_stocks(&network, drops) * drops.states.len() as f64 > MANY_STATES {
            is_short_try = true;
            budget.leave_few_steps();
        }
        match Progress::build(&network, drops, stacked, twins, budget) {
            Ok(progress) => return Ok(progress),
            Err(Stop::TooLarge) => return Err(TooLarge),
            Err(Stop::LowCeilings(kinds)) => {
                for kind in twins.with_their_twins(&kinds) {
                    network.raise_ceiling(kind);
                }
            }
        }
    }
}

fn measure(progress: &Progress, drops: &DropChain, budget: &Budget) -> Budgeted<Findings> {
    let visits = progress.chain.visits(budget)?;
    let total = |per_visit: &dyn Fn(usize) -> f64| -> f64 {
        visits.iter().enumerate().map(|(state, count)| count * per_visit(state)).sum()
    };
    let done = total(&|state| progress.chain.exits[state].done);
    let hopeless = total(&|state| progress.chain.exits[state].hopeless);
    let mean = total(&|_| 1.0);

    let mut findings = Findings {
        reachable: done / (done + hopeless),
        last: shares(&progress.last, &visits),
        lacking: shares(&progress.lacking, &visits),
        error: drops.unexplored * mean,
        ..Findings::default()
    };
    if findings.error > LARGEST_BOUNDED_ERROR {
        return Err(TooLarge);
    }
    if findings.reachable == 1.0 {
        findings.events.mean = Figure::exact(mean);
        findings.mean_hours = Figure::exact(total(&|state| drops.states[progress.drop_state(state)].hours));
    }

    let mut arrival = Arrival::new(&progress.chain, budget);
    for (share, figure) in SHARES.into_iter().zip(&mut findings.events.by_share) {
        if findings.reachable >= share * (1.0 - 1e-13) {
            *figure = Figure::exact(arrival.events_for(share)? as f64);
        }
    }
    if findings.reachable >= LEAST_CHARTED {
        let first = arrival.events_for(0.01 * findings.reachable)?;
        let last = arrival.events_for(0.99 * findings.reachable)?;
        for events in curve_events(first, last) {
            findings.curve.insert(events, arrival.chance_by(events)?);
        }
    }
    Ok(findings)
}

fn shares<T: Copy + Ord>(credits: &[Credit<T>], visits: &[f64]) -> BTreeMap<T, f64> {
    let mut shares = BTreeMap::new();
    for credit in credits {
        *shares.entry(credit.cause).or_default() += visits[credit.state] * credit.chance;
    }
    shares
}
