//! The odds of scripts and hooks: a sum over the leaves of their trees.

use std::rc::Rc;

use lootsmith_diagnostics::Span;

use super::{Evaluated, Evaluator, Live};
use crate::model::{Stack, TableId};
use crate::odds::budget::Attempt;
use crate::odds::measure::Measure;
use crate::odds::outcome::{Mark, Mixture, Outcome, State};
use crate::plan::SiteId;
use crate::script::{Action, Returned};

/// A stretch of what a script did. Drops that follow each other are one part.
enum Part {
    Drops(Vec<Stack>),
    Roll(TableId, Span),
}

impl<M: Measure> Evaluator<M> {
    pub(super) fn script(&self, site: SiteId, state: &State, live: &Live) -> Evaluated<M> {
        let mut mixture = self.mixture();
        self.add_call(&mut mixture, site, &[], &[], state, live, 1.0)?;
        Ok(Rc::new(mixture.finish()))
    }

    pub(super) fn hook(&self, site: SiteId, before: &Outcome<f64>, live: &Live) -> Evaluated<M> {
        let mut mixture = self.mixture();
        mixture.add_losses(before, 1.0);
        // If the budget runs out, it should be on the rarest inputs.
        let mut ends: Vec<_> = before.ends.iter().collect();
        ends.sort_by(|a, b| b.measure.total_cmp(&a.measure));
        for end in ends {
            self.add_call(
                &mut mixture,
                site,
                &end.seen.stacks,
                &end.seen.marks,
                &end.state,
                live,
                end.measure,
            )?;
        }
        Ok(Rc::new(mixture.finish()))
    }

    #[expect(clippy::too_many_arguments, reason = "a hook's input, and where to go on from")]
    fn add_call(
        &self,
        mixture: &mut Mixture<'_, M>,
        site: SiteId,
        input: &[Stack],
        marks: &[Mark],
        state: &State,
        live: &Live,
        reach: f64,
    ) -> Attempt<()> {
        let exploration = self.stage.explore(site, input);
        mixture.lost += reach * exploration.unexplored;
        for (chance, ending) in &exploration.endings {
            let kept = match &ending.result {
                Ok(Returned::Stacks(stacks)) => stacks.clone(),
                Ok(_) => Vec::new(),
                Err(fault) => {
                    mixture.add(&*self.fail(fault)?, reach * chance)?;
                    continue;
                }
            };
            mixture.add(&*self.act(kept, marks.to_vec(), &ending.actions, state, live)?, reach * chance)?;
        }
        Ok(())
    }

    fn act(
        &self,
        kept: Vec<Stack>,
        mut marks: Vec<Mark>,
        actions: &[(Action, Span)],
        state: &State,
        live: &Live,
    ) -> Evaluated<M> {
        let mut parts = vec![Part::Drops(kept)];
        for &(action, origin) in actions {
            match (action, parts.last_mut()) {
                (Action::Drop(stack), _) if stack.count == 0 => {}
                (Action::Drop(stack), Some(Part::Drops(stacks))) => stacks.push(stack),
                (Action::Drop(stack), _) => parts.push(Part::Drops(vec![stack])),
                (Action::Roll(table), _) => parts.push(Part::Roll(table, origin)),
                (Action::Grant(status), _) => marks.push(Mark::Grant(status)),
            }
        }
        let stage = &*self.stage;
        let touches = parts.iter().map(|part| match part {
            Part::Drops(_) => &stage.none,
            Part::Roll(table, _) => stage.touches(stage.plan.tables[table]),
        });
        self.sequence(&touches.collect::<Vec<_>>(), state, live, &|index, state, live| match &parts[index] {
            Part::Drops(stacks) => Ok(Rc::new(self.lens.certain(
                state.within(live),
                stacks,
                if index == 0 { &marks } else { &[] },
            ))),
            Part::Roll(table, origin) => self.table(*table, *origin, state, live),
        })
    }
}
