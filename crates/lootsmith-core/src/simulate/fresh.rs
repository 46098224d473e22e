//! Events that each start from the same fresh player.

use std::ops::Range;
use std::sync::Arc;

use super::graph::Graph;
use super::path::{MOST_DRAWS, Path};
use super::walk::Walker;
use super::{Failure, Simulation, Tally};
use crate::dice::Stream;
use crate::model::{StatusId, limits};
use crate::plan::Plan;
use crate::player::Player;
use crate::roll::roller::merge;
use crate::roll::runner::Runner;
use crate::roll::trace::Observer;

pub(super) struct FreshEvents<'a> {
    runner: Runner,
    player: &'a Player,
    statuses: Vec<(StatusId, u64)>,
    stream: Stream,
    tally: Tally,
    graph: Graph,
    walker: Walker,
    path: Path,
    /// False where the graph does not pay.
    walks: bool,
}

impl<'a> FreshEvents<'a> {
    pub fn new(simulation: &Simulation<'a>, plan: &Arc<Plan>, stream: Stream) -> Self {
        let Simulation { model, scenario, always_run_scripts, .. } = *simulation;
        let mut runner = Runner::new(plan.clone());
        runner.state.skip_trees = always_run_scripts;
        Self {
            runner,
            player: &scenario.player,
            statuses: scenario.player.active_statuses(model, scenario.now()),
            stream,
            tally: Tally::new(model),
            graph: Graph::new(),
            walker: Walker::new(stream, model.items.len()),
            path: Path::default(),
            walks: !always_run_scripts,
        }
    }

    pub fn roll(&mut self, mut numbers: Range<u64>) -> Result<(), Failure> {
        if !self.walks {
            return numbers.try_for_each(|event| self.roll_one(event, &mut ()));
        }
        let (count, mut unseen, mut rolled) = (numbers.end - numbers.start, Vec::new(), 0);
        while !numbers.is_empty() {
            self.walker.walk(&self.graph, &mut numbers, &mut self.tally, &mut unseen);
            unseen.iter().try_for_each(|event| self.learn(*event))?;
            rolled += unseen.len() as u64;
        }
        self.walks = !self.graph.is_full() || rolled <= count / 2;
        Ok(())
    }

    fn learn(&mut self, event: u64) -> Result<(), Failure> {
        if self.graph.is_full() {
            return self.roll_one(event, &mut ());
        }
        let mut path = std::mem::take(&mut self.path);
        path.restart(!self.runner.plan.status_hooks.is_empty());
        self.roll_one(event, &mut path)?;
        // A walk joins the steps of many events, and must not add up to one that would have passed a limit.
        let (state, steps) = (&self.runner.state, MOST_DRAWS as u64 + 1);
        let is_small = state.rolls <= limits::EVENT_ROLLS / steps
            && state.operations <= limits::EVENT_OPERATIONS / steps;
        self.graph.remember(Some(&path).filter(|path| path.is_whole() && is_small), &state.drops);
        self.path = path;
        Ok(())
    }

    fn roll_one(&mut self, event: u64, observer: &mut impl Observer) -> Result<(), Failure> {
        let rolled = self.runner.event(self.stream.event(event), self.player, &self.statuses, observer);
        rolled.map_err(|fault| Failure { player: None, event, fault })?;
        self.tally.add(&merge(&self.runner.state.drops), 1);
        Ok(())
    }

    pub fn finish(mut self) -> Tally {
        self.walker.finish(&self.graph, &mut self.tally);
        self.tally
    }
}
