//! Events that each start from the same fresh player.

use std::ops::Range;
use std::sync::Arc;

use super::graph::Graph;
use super::matches::Watched;
use super::path::{MOST_DRAWS, Path};
use super::settings::{Failure, Simulation};
use super::tally::Tally;
use super::walk::Walker;
use crate::dice::Stream;
use crate::model::limits;
use crate::plan::{Plan, bounds};
use crate::player::{ActiveStatus, Player};
use crate::roll::merge::merge;
use crate::roll::observer::Observer;
use crate::roll::runner::Runner;

pub(super) struct FreshEvents<'a> {
    runner: Runner,
    player: &'a Player,
    statuses: Vec<ActiveStatus>,
    stream: Stream,
    watched: Option<Watched<'a>>,
    tally: Tally,
    graph: Graph,
    walker: Walker,
    path: Path,
    /// The graph knows nothing of properties or patterns. This also becomes false if it is too little help.
    uses_graph: bool,
}

impl<'a> FreshEvents<'a> {
    pub fn new(simulation: &Simulation<'a>, plan: &Arc<Plan>, stream: Stream) -> Self {
        let Simulation { model, scenario, watched, always_run_scripts, .. } = *simulation;
        let mut runner = Runner::new(plan.clone());
        runner.state.skip_trees = always_run_scripts;
        // Properties have a stream of their own, so leaving them out changes no other draw.
        let has_properties =
            plan.nodes.iter().any(|node| node.properties.is_some()) || plan.all_variants().next().is_some();
        let draws_properties = has_properties
            && (always_run_scripts
                || watched.is_some_and(|watched| watched.needs_properties())
                || !plan.properties_never_change_items()
                || bounds::may_pass_limits(plan));
        runner.state.skip_properties = !draws_properties;
        Self {
            runner,
            player: &scenario.player,
            statuses: scenario.player.active_statuses(model, scenario.now()),
            stream,
            watched,
            tally: Tally::new(model),
            graph: Graph::new(),
            walker: Walker::new(stream, model.items.len()),
            path: Path::default(),
            uses_graph: !always_run_scripts && !draws_properties && watched.is_none(),
        }
    }

    pub fn roll(&mut self, mut numbers: Range<u64>) -> Result<(), Failure> {
        if !self.uses_graph {
            for event in numbers {
                self.roll_one(event, &mut ())?;
            }
            return Ok(());
        }
        let count = numbers.end - numbers.start;
        let mut unseen = Vec::new();
        let mut rolled_in_full = 0;
        while !numbers.is_empty() {
            self.walker.walk(&self.graph, &mut numbers, &mut self.tally, &mut unseen);
            for &event in &unseen {
                self.roll_and_remember(event)?;
            }
            rolled_in_full += unseen.len() as u64;
        }
        self.uses_graph = !self.graph.is_full() || rolled_in_full <= count / 2;
        Ok(())
    }

    fn roll_and_remember(&mut self, event: u64) -> Result<(), Failure> {
        if self.graph.is_full() {
            return self.roll_one(event, &mut ());
        }
        let mut path = std::mem::take(&mut self.path);
        path.restart(&self.runner.plan);
        self.roll_one(event, &mut path)?;
        // A walk can join steps from different events, and it checks no limits. So only events are remembered
        // that are small enough for any joined walk to stay within the limits.
        let state = &self.runner.state;
        let most_steps = MOST_DRAWS as u64 + 1;
        let is_small = state.rolls <= limits::EVENT_ROLLS / most_steps
            && state.operations <= limits::EVENT_OPERATIONS / most_steps;
        if path.is_complete() && is_small {
            self.graph.remember(&path, &state.drops);
        } else {
            self.graph.count_skipped_event();
        }
        self.path = path;
        Ok(())
    }

    fn roll_one(&mut self, event: u64, observer: &mut impl Observer) -> Result<(), Failure> {
        let rolled = self.runner.event(self.stream.event(event), self.player, &self.statuses, observer);
        rolled.map_err(|fault| Failure { player: None, event, fault })?;
        let drops = &self.runner.state.drops;
        self.tally.add(&merge(drops), 1);
        if let Some(watched) = self.watched {
            self.tally.matches.add_event(self.runner.plan.model(), watched, drops);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Tally {
        self.walker.finish(&self.graph, &mut self.tally);
        self.tally
    }
}
