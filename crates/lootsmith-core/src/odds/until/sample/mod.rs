//! Estimates the wait for a goal by following many players, on all cores.
//!
//! The players come in rounds. The size of a round depends only on the work of the earlier ones, which is counted in steps.
//! So the answer is the same on every machine.
//!
//! - `sources` and `chain_source` give a player's events, and `player` follows one player to the goal.
//! - `summary` turns the players' waits into figures.

mod chain_source;
mod player;
mod sources;
mod summary;

use std::ops::Range;

use super::answer::Findings;
use super::crafting::{Network, Recipes};
use super::drops::DropChain;
use super::{Problem, Until};
use crate::model::Fault;
use crate::odds::budget::Budgeted;
use crate::support::parallel;
use chain_source::{ChainSource, PreparedChain};
use player::{Ending, Follower, SampledPlayer};
use sources::{RollerSource, Source};

const MOST_PLAYERS: u64 = 100_000;
const FIRST_ROUND: u64 = 32;
const BATCHES_PER_ROUND: u64 = 16;
/// They take about two seconds of one core.
const FULL_STEPS: u64 = 600_000_000;
/// One player may take this share of the steps.
const MOST_SHARE_OF_ONE_PLAYER: u64 = 16;
/// If some players never seem to finish, the later ones get only this many times the steps of the slowest who did.
const PATIENCE: u64 = 20;

struct Sampler<'a> {
    until: Until<'a>,
    network: &'a Network,
    recipes: &'a Recipes<'a>,
    chain: Option<PreparedChain<'a>>,
}

struct Batch {
    players: Vec<SampledPlayer>,
    faults: Vec<Fault>,
}

/// Without a drop chain, it rolls the events.
pub(super) fn sample(
    problem: &Problem<'_>,
    network: &Network,
    drops: Option<&DropChain>,
) -> Budgeted<Findings> {
    let sampler = Sampler {
        until: problem.until,
        network,
        recipes: problem.recipes,
        chain: drops.map(PreparedChain::new),
    };
    let target = problem.until.effort.scale(FULL_STEPS);
    let mut steps_per_player = target / MOST_SHARE_OF_ONE_PLAYER;
    let mut players: Vec<SampledPlayer> = Vec::new();
    let mut spent = 0;
    let mut round_size = FIRST_ROUND;
    while round_size > 0 {
        let first = players.len() as u64;
        let mut round_steps = 0;
        for batch in sampler.round(first..first + round_size, steps_per_player)? {
            round_steps += batch.players.iter().map(|player| player.steps).sum::<u64>();
            players.extend(batch.players);
            for fault in &batch.faults {
                problem.found.note_fault(fault);
            }
        }
        problem.allowance.spend(round_steps);

        let is_unfinished = |player: &&SampledPlayer| matches!(player.ending, Ending::Unfinished { .. });
        if first == 0 && players.iter().any(|player| is_unfinished(&player)) {
            let others = players.iter().filter(|player| !is_unfinished(player));
            let Some(slowest) = others.map(|player| player.steps).max() else { break };
            steps_per_player = steps_per_player.min(PATIENCE * slowest);
            // This round says little about the cost of the next, so it is not counted.
            continue;
        }
        spent += round_steps;
        let affordable = target.saturating_sub(spent) / round_steps.div_ceil(round_size).max(1);
        round_size = affordable.min(8 * players.len() as u64).min(MOST_PLAYERS - players.len() as u64);
        if round_size < players.len() as u64 / 20 && players.len() as u64 + round_size < MOST_PLAYERS {
            break;
        }
    }
    Ok(summary::summarize(&players, problem.until.schedule))
}

impl Sampler<'_> {
    fn round(&self, numbers: Range<u64>, steps_per_player: u64) -> Budgeted<Vec<Batch>> {
        let size = (numbers.end - numbers.start).div_ceil(BATCHES_PER_ROUND);
        let starts = numbers.clone().step_by(size as usize);
        let batches: Vec<_> = starts.map(|start| start..numbers.end.min(start + size)).collect();
        let results = parallel::map(&batches, |numbers| match &self.chain {
            Some(chain) => self.batch(ChainSource::new(chain), numbers.clone(), steps_per_player),
            None => {
                let source = RollerSource::new(&self.until, self.network, self.recipes);
                self.batch(source, numbers.clone(), steps_per_player)
            }
        });
        results.into_iter().collect()
    }

    fn batch(&self, source: impl Source, numbers: Range<u64>, steps_per_player: u64) -> Budgeted<Batch> {
        let mut follower = Follower::new(self.network, source);
        let players =
            numbers.map(|number| follower.follow(number, steps_per_player)).collect::<Budgeted<_>>()?;
        Ok(Batch { players, faults: follower.source.take_faults() })
    }
}
