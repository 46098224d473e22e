//! Scripts, hooks and formulas that draw. Each of their endings becomes a list of drops.

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_core::model::{Fault, Instance};
use lootsmith_core::odds::Exploration;
use lootsmith_core::plan::{Site, SiteId};
use lootsmith_core::script::{Action, Ending, Returned};
use lootsmith_diagnostics::quoted;

use super::outcomes::{Outcomes, Way};
use super::{Attempt, CUT, Compiler, Place, Stop};
use crate::loot::{MOST_BRANCHES, NOTHING};

impl Compiler<'_, '_> {
    pub(super) fn script(&mut self, site: SiteId, place: &Place) -> Attempt<Outcomes> {
        let mut ways = Vec::new();
        let listed = self.add_ways(&mut ways, site, &[], &Way::start(&place.chosen, 1.0), place);
        listed.and_then(|()| self.condense(ways, &place.live)).map_err(|stop| self.blame(site, stop))
    }

    /// Calls the hook once for each list of stacks that it can get.
    pub(super) fn hook(&mut self, outcomes: Outcomes, site: SiteId, place: &Place) -> Attempt<Outcomes> {
        self.list_hook(outcomes, site, place).map_err(|stop| self.blame(site, stop))
    }

    /// The chance of each result of a formula that draws.
    pub(super) fn formula_results<T: Ord>(
        &mut self,
        site: SiteId,
        read: impl Fn(&Site, &Ending) -> Result<T, Box<Fault>>,
    ) -> Attempt<BTreeMap<T, f64>> {
        let exploration = self.explore(site, &[]).map_err(|stop| self.blame(site, stop))?;
        let mut chances = BTreeMap::new();
        for each in &exploration.endings {
            *chances.entry(read(&self.plan.sites[site], &each.ending)?).or_default() += each.chance;
        }
        Ok(chances)
    }

    fn list_hook(&mut self, outcomes: Outcomes, site: SiteId, place: &Place) -> Attempt<Outcomes> {
        let mut ways = Vec::new();
        for outcome in outcomes {
            for (drops, chance) in self.store.results::<Vec<Instance>>(outcome.loot)?.iter() {
                let start = Way::start(&outcome.chosen, outcome.chance * chance);
                self.add_ways(&mut ways, site, drops, &start, place)?;
            }
        }
        self.condense(ways, &place.live)
    }

    fn add_ways(
        &mut self,
        ways: &mut Vec<Way>,
        site: SiteId,
        drops: &[Instance],
        start: &Way,
        place: &Place,
    ) -> Attempt<()> {
        let place = place.before(&self.touched_by_any(self.rolled_by(site)));
        for each in &self.explore(site, drops)?.endings {
            let mut way = Way::start(&start.chosen, start.chance * each.chance);
            if let Returned::Stacks(stacks) = each.ending.result.as_ref().map_err(Clone::clone)? {
                way.parts.extend(stacks.iter().map(|stack| self.store.instance(stack)));
                way.parts.retain(|part| *part != NOTHING);
            }
            let mut of_ending = vec![way];
            for action in &each.ending.actions {
                of_ending = self.extend(of_ending, &place, |compiler, place| match &action.value {
                    Action::Drop(stack) => Ok(place.certainly(compiler.store.instance(stack))),
                    Action::Roll(table) => compiler.table(*table, action.span, place),
                    // It has been refused before.
                    Action::Grant(_) => Ok(place.certainly(NOTHING)),
                })?;
            }
            ways.append(&mut of_ending);
            if ways.len() > MOST_BRANCHES {
                return Err(Stop::TooMany);
            }
        }
        Ok(())
    }

    fn explore(&mut self, site: SiteId, drops: &[Instance]) -> Attempt<Arc<Exploration>> {
        let exploration = self.branches.of_site(self.plan, site, drops);
        if exploration.unexplored >= CUT {
            let fault = exploration.endings.iter().find_map(|each| each.ending.result.clone().err());
            return Err(fault.map_or(Stop::TooMany, Stop::Fault));
        }
        self.is_cut |= exploration.unexplored > 0.0;
        self.spend(exploration.endings.len())?;
        Ok(exploration)
    }

    fn blame(&self, site: SiteId, stop: Stop) -> Stop {
        let site = &self.plan.sites[site];
        let subject = match site {
            Site::Script(call) => format!("the script {}", quoted(&call.name)),
            Site::Hook(call) => format!("the hook {}", quoted(&call.name)),
            Site::Amount { .. } | Site::Property { .. } => "this formula".to_owned(),
        };
        let help = match site {
            Site::Script(_) => {
                "make fewer draws in it: move the body of a loop into a table, and roll that table in the loop"
            }
            Site::Hook(_) => {
                "it runs for every list of stacks that its row can drop; put it on a smaller row, or narrow the ranges"
            }
            Site::Amount { .. } | Site::Property { .. } => "make fewer draws in it, or narrow their ranges",
        };
        stop.explain(site.origin(), &format!("{subject} has too many branches for a data pack"), help)
    }
}
