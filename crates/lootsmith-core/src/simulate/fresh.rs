//! Events that each start from the same fresh player.

use std::ops::Range;
use std::sync::Arc;

use super::event_tree::{EventTree, Path};
use super::{Failure, Simulation, Tally};
use crate::dice::Stream;
use crate::plan::Plan;
use crate::roller::merge;
use crate::runner::Runner;
use crate::trace::Observer;
use crate::{Player, StatusId};

pub(super) struct FreshEvents<'a> {
    rolled: Rolled<'a>,
    /// `None` where it does not pay.
    tree: Option<EventTree>,
}

/// The events that are really rolled.
struct Rolled<'a> {
    runner: Runner,
    player: &'a Player,
    statuses: Vec<(StatusId, u64)>,
    stream: Stream,
    tally: Tally,
}

impl<'a> FreshEvents<'a> {
    pub fn new(simulation: &Simulation<'a>, plan: &Arc<Plan>, stream: Stream) -> Self {
        let Simulation { model, scenario, always_run_scripts, .. } = *simulation;
        let mut runner = Runner::new(plan.clone());
        runner.state.skip_trees = always_run_scripts;
        let statuses = scenario.player.active_statuses(model, scenario.now());
        Self {
            rolled: Rolled { runner, player: &scenario.player, statuses, stream, tally: Tally::new(model) },
            tree: (!always_run_scripts).then(EventTree::new),
        }
    }

    pub fn roll(&mut self, mut numbers: Range<u64>) -> Result<(), Failure> {
        let (rolled, count) = (&mut self.rolled, numbers.end - numbers.start);
        let Some(tree) = &mut self.tree else {
            return numbers.try_for_each(|event| rolled.roll(event, &mut ()));
        };
        let (stream, mut path, mut unseen) = (rolled.stream, Path::default(), 0);
        while let Some(event) = numbers.find(|event| !tree.count(stream.event(*event))) {
            if tree.is_full() {
                unseen += 1;
                rolled.roll(event, &mut ())?;
            } else {
                path.0.clear();
                rolled.roll(event, &mut path)?;
                tree.remember(&path, &merge(&rolled.runner.state.drops));
            }
        }
        if let Some(tree) = self.tree.take_if(|_| unseen > count / 2) {
            tree.add_to(&mut rolled.tally);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Tally {
        self.tree.into_iter().for_each(|tree| tree.add_to(&mut self.rolled.tally));
        self.rolled.tally
    }
}

impl Rolled<'_> {
    #[inline(never)]
    fn roll(&mut self, event: u64, observer: &mut impl Observer) -> Result<(), Failure> {
        let rolled = self.runner.event(self.stream.event(event), self.player, &self.statuses, observer);
        rolled.map_err(|fault| Failure { player: None, event, fault })?;
        self.tally.add(&merge(&self.runner.state.drops), 1);
        Ok(())
    }
}
