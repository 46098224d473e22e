//! The figures of a sample of players, with their 95% intervals.

use super::player::{Ending, SampledPlayer};
use crate::model::Schedule;
use crate::odds::caveats::Caveat;
use crate::odds::sample::quantile;
use crate::odds::until::answer::{Cause, Figure, Findings, SHARES, curve_events};
use crate::support::statistics::{Interval, interval, interval_of_mean};

/// The wait of a player who was never done. It sorts after all others.
const NEVER: u64 = u64::MAX;

pub(super) fn summarize(players: &[SampledPlayer], schedule: &Schedule) -> Findings {
    let count = players.len() as u64;
    let share_of = |players: usize| players as f64 / count as f64;
    let mut findings = Findings {
        // The interval is widest for a chance of one half.
        error: interval(count / 2, count).width() / 2.0,
        sampled_players: Some(count),
        ..Findings::default()
    };
    let mut waits = Vec::with_capacity(players.len());
    let mut unfinished_after = Vec::new();
    for player in players {
        match &player.ending {
            Ending::Done { events, last } => {
                waits.push(*events);
                for &cause in last {
                    *findings.last.entry(cause).or_default() += 1.0;
                }
            }
            Ending::Hopeless { lacking } => {
                for &kind in lacking {
                    *findings.lacking.entry(kind).or_default() += 1.0;
                }
            }
            Ending::Unfinished { events, missing } => {
                unfinished_after.push(*events);
                for &kind in missing {
                    *findings.last.entry(Cause::Kind(kind)).or_default() += 1.0;
                }
            }
        }
    }
    for players in findings.last.values_mut().chain(findings.lacking.values_mut()) {
        *players /= count as f64;
    }
    if let Some(&events) = unfinished_after.iter().min() {
        findings.caveats.push(Caveat::PlayersUnfinished { share: share_of(unfinished_after.len()), events });
    }

    waits.sort_unstable();
    findings.reachable = share_of(waits.len());
    if waits.len() == players.len() {
        findings.events.mean = mean(waits.iter().map(|events| *events as f64));
        findings.mean_hours = mean(waits.iter().map(|events| schedule.hours_for(*events)));
    }
    if !waits.is_empty() {
        for events in curve_events(waits[waits.len() / 100], waits[waits.len() * 99 / 100]) {
            findings.curve.insert(events, share_of(waits.partition_point(|wait| *wait <= events)));
        }
    }
    waits.resize(players.len(), NEVER);
    findings.events.by_share = SHARES.map(|share| enough_for(share, &waits));
    findings
}

fn mean(values: impl ExactSizeIterator<Item = f64> + Clone) -> Figure {
    let count = values.len() as u64;
    let sum: f64 = values.clone().sum();
    let squares: f64 = values.map(|value| value * value).sum();
    Figure { value: Some(sum / count as f64), interval: Some(interval_of_mean(sum, squares, count)) }
}

fn enough_for(share: f64, waits: &[u64]) -> Figure {
    let wait = quantile(waits, share);
    let finite = |events: Option<u64>| events.filter(|events| *events != NEVER).map(|events| events as f64);
    let Some((events, interval)) = finite(wait.events).zip(wait.interval) else { return Figure::default() };
    let interval =
        Interval { low: interval.low as f64, high: finite(interval.high).unwrap_or(f64::INFINITY) };
    Figure { value: Some(events), interval: Some(interval) }
}
