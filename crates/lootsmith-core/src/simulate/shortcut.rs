//! Events that each start from the same fresh player.

use std::ops::Range;
use std::sync::Arc;

use super::{Failure, Simulation, Tally};
use crate::dice::Stream;
use crate::plan::Plan;
use crate::roller::merge;
use crate::runner::Runner;
use crate::{Player, StatusId};

pub(super) struct FreshEvents<'a> {
    runner: Runner,
    player: &'a Player,
    statuses: Vec<(StatusId, u64)>,
    stream: Stream,
    tally: Tally,
}

impl<'a> FreshEvents<'a> {
    pub fn new(simulation: &Simulation<'a>, plan: &Arc<Plan>, stream: Stream) -> Self {
        let Simulation { model, scenario, .. } = *simulation;
        let mut runner = Runner::new(plan.clone());
        runner.state.skip_trees = simulation.always_run_scripts;
        let statuses = scenario.player.active_statuses(model, scenario.now());
        Self { runner, player: &scenario.player, statuses, stream, tally: Tally::new(model) }
    }

    pub fn roll(&mut self, numbers: Range<u64>) -> Result<(), Failure> {
        for event in numbers {
            let rolled = self.runner.event(self.stream.event(event), self.player, &self.statuses, &mut ());
            rolled.map_err(|fault| Failure { player: None, event, fault })?;
            self.tally.add(&merge(&self.runner.state.drops), 1);
        }
        Ok(())
    }

    pub fn finish(self) -> Tally {
        self.tally
    }
}
