//! Scripts, hooks and drawing formulas within an event.

use std::sync::Arc;

use lootsmith_diagnostics::Code;
use lootsmith_diagnostics::wording::grouped;

use super::{Rolled, Run};
use crate::dice::Choice;
use crate::model::{Fault, Stack, limits};
use crate::plan::{Site, SiteId};
use crate::roll::trace::{Kind, Observer};
use crate::script::{Action, Answers, Ending, Fact, Holdings, Returned, RunState, Step};

impl<O: Observer> Run<'_, O> {
    pub(super) fn script(&mut self, site: SiteId) -> Rolled {
        let ending = self.call(site, None)?;
        self.act(&ending)?;
        self.observer.indent(-1);
        Ok(())
    }

    /// Lets a hook rewrite the drops from `start` on.
    pub(super) fn hook(&mut self, site: SiteId, start: usize) -> Rolled {
        let ending = self.call(site, Some(start))?;
        if let Ok(Returned::Stacks(stacks)) = &ending.result {
            let (plan, origin) = (self.plan, self.plan.sites[site].origin());
            self.spend_rolls(stacks.len() as u64, origin)?;
            let before = &self.state.drops[start..];
            self.observer.line(Kind::Drop, origin, || {
                let list = |stacks: &[Stack]| {
                    let show =
                        |stack: &Stack| format!("{} × {}", plan.model().items.name(stack.item), stack.count);
                    format!("[{}]", stacks.iter().map(show).collect::<Vec<_>>().join(", "))
                };
                format!("turns {} into {}", list(before), list(stacks))
            });
            self.state.drops.truncate(start);
            self.state.drops.extend(stacks);
        }
        self.act(&ending)?;
        self.observer.indent(-1);
        Ok(())
    }

    pub(super) fn amount(&mut self, site: SiteId) -> Rolled<u64> {
        let ending = self.call(site, None)?;
        self.observer.indent(-1);
        self.plan.sites[site].amount(&ending)
    }

    fn act(&mut self, ending: &Ending) -> Rolled {
        for &(action, origin) in &ending.actions {
            self.spend_rolls(1, origin)?;
            match action {
                Action::Drop(stack) => self.drop(stack, origin),
                Action::Roll(table) => self.table(table, self.plan.tables[&table], origin)?,
                Action::Grant(status) => {
                    let statuses = &self.plan.model().statuses;
                    self.observer.line(Kind::Drop, origin, || format!("grants {}", statuses.name(status)));
                    self.state.grants.push(status);
                }
            }
        }
        Ok(())
    }

    /// Leaves the trace one level deeper.
    #[inline]
    fn call(&mut self, id: SiteId, start: Option<usize>) -> Rolled<Arc<Ending>> {
        let site = &self.plan.sites[id];
        self.observer.line(Kind::Script, site.origin(), || match site {
            Site::Script(call) => format!("script {}", call.name),
            Site::Hook(call) => format!("hook {}", call.name),
            Site::Amount(formula, key, _) => format!("{key} \"{}\"", formula.text),
        });
        self.observer.indent(1);
        let before = self.dice;
        let mut reported = 0;
        let mut known = None;
        if !O::TRACES && !self.state.skip_trees {
            let input = start.map(|start| &self.state.drops[start..]);
            let choose = |choice: &Choice| {
                let outcome = choice.outcome(self.dice.draw());
                self.observer.drew(|| choice.clone(), outcome);
                reported += 1;
                outcome
            };
            let ask = |fact: Fact| fact.of(self.plan.model(), self.player, self.statuses);
            known = self.state.trees.walk(id, input, choose, ask).cloned();
        }
        self.state.effort += reported as u64 / 4;
        let ending = known.unwrap_or_else(|| {
            self.dice = before;
            self.call_rhai(id, start, reported)
        });
        ending.result.as_ref().map_err(Clone::clone)?;
        self.operations += ending.operations;
        if self.operations > limits::EVENT_OPERATIONS {
            let limit = grouped(limits::EVENT_OPERATIONS);
            let message = format!("the scripts of one event need more than {limit} operations");
            return Err(Fault::new(Code::Limit, site.origin(), message).help("call this script less often"));
        }
        Ok(ending)
    }

    /// The observer has already heard of the first `reported` draws.
    #[cold]
    fn call_rhai(&mut self, id: SiteId, start: Option<usize>, reported: usize) -> Arc<Ending> {
        let holdings =
            self.holdings.get_or_init(|| Holdings::new(self.plan.model(), self.player, self.statuses));
        let mut tape = RunState::new(&self.plan.context, holdings, Answers::Dice(self.dice));
        tape.notes = O::TRACES.then(Vec::new);
        let input = start.map(|start| &self.state.drops[start..]);
        let entry = self.plan.sites[id].entry(input.unwrap_or_default());
        let (tape, ending) = tape.run(entry);
        let ending = Arc::new(ending);
        self.state.effort +=
            if tape.timed_out { limits::EVENT_OPERATIONS } else { entry.overhead() + ending.operations };
        if let Answers::Dice(dice) = tape.answers {
            self.dice = dice;
        }
        for note in tape.notes.into_iter().flatten() {
            self.observer
                .line(if note.printed { Kind::Print } else { Kind::Draw }, note.origin, || note.text);
        }
        let draws = tape.steps.iter().filter_map(|step| match step {
            Step::Draw(choice, outcome) => Some((choice, *outcome)),
            Step::Ask(..) => None,
        });
        for (choice, outcome) in draws.skip(reported) {
            self.observer.drew(|| choice.clone(), outcome);
        }
        if !tape.timed_out && !self.state.skip_trees {
            self.state.trees.grow(id, input, tape.steps, &ending);
        }
        ending
    }
}
