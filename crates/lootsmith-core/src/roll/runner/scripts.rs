//! Scripts, hooks and drawing formulas within an event.

use std::sync::Arc;

use lootsmith_diagnostics::wording::grouped;
use lootsmith_diagnostics::{Code, Spanned};

use super::{Rolled, Run};
use crate::dice::Choice;
use crate::model::{Fault, Instance, Model, PropertyValue, limits};
use crate::plan::{Site, SiteId};
use crate::roll::observer::Observer;
use crate::roll::trace::{Kind, describe_stack};
use crate::script::{Action, Answers, Ending, Fact, Holdings, NoteKind, Returned, RunState, Step};

/// One Rhai operation takes about as long as this many rolls.
const EFFORT_PER_OPERATION: u64 = 7;

impl<O: Observer> Run<'_, O> {
    pub(super) fn script(&mut self, site: SiteId) -> Rolled {
        let ending = self.call(site, None)?;
        self.do_actions(&ending)?;
        self.observer.unindent();
        Ok(())
    }

    /// Lets a hook rewrite the drops from `start` on.
    pub(super) fn hook(&mut self, site: SiteId, start: usize) -> Rolled {
        let ending = self.call(site, Some(start))?;
        if let Ok(Returned::Stacks(stacks)) = &ending.result {
            let model = self.plan.model();
            let origin = self.plan.sites[site].origin();
            self.spend_rolls(stacks.len() as u64, origin)?;
            let before = &self.state.drops[start..];
            self.observer.line(Kind::Drop, origin, || {
                format!("turns {} into {}", list_stacks(model, before), list_stacks(model, stacks))
            });
            self.state.drops.truncate(start);
            self.state.drops.extend_from_slice(stacks);
        }
        self.do_actions(&ending)?;
        self.observer.unindent();
        Ok(())
    }

    pub(super) fn amount(&mut self, site: SiteId) -> Rolled<u64> {
        let ending = self.call(site, None)?;
        self.observer.unindent();
        self.plan.sites[site].amount(&ending)
    }

    pub(super) fn property_formula(&mut self, site: SiteId) -> Rolled<PropertyValue> {
        let ending = self.call(site, None)?;
        self.observer.unindent();
        self.plan.sites[site].property_value(self.plan.model(), &ending)
    }

    fn do_actions(&mut self, ending: &Ending) -> Rolled {
        for &Spanned { value: ref action, span: origin } in &ending.actions {
            self.spend_rolls(1, origin)?;
            match *action {
                Action::Drop(ref stack) => self.add_drop(stack.clone(), origin),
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

    /// Finds the ending in the remembered tree, or else runs the script. The trace is left one level deeper.
    ///
    /// For a hook, `start` is the index of the first drop that it is given.
    #[inline]
    fn call(&mut self, id: SiteId, start: Option<usize>) -> Rolled<Arc<Ending>> {
        let site = &self.plan.sites[id];
        self.observer.line(Kind::Script, site.origin(), || match site {
            Site::Script(call) => format!("script {}", call.name),
            Site::Hook(call) => format!("hook {}", call.name),
            Site::Amount { formula, key, .. } => format!("{key} \"{}\"", formula.text),
            Site::Property { formula, .. } => format!("formula \"{}\"", formula.text),
        });
        self.observer.indent();
        let dice_before = self.dice;
        let mut recorded_draws = 0;
        let mut remembered = None;
        if !O::TRACES && !self.state.skip_trees {
            let input = start.map(|start| &self.state.drops[start..]);
            let choose = |choice: &Choice| {
                let outcome = choice.outcome(self.dice.draw());
                self.observer.record_draw(|| choice.clone(), outcome);
                recorded_draws += 1;
                outcome
            };
            let ask = |fact: Fact| fact.of(self.plan.model(), self.player, self.statuses);
            remembered = self.state.trees.walk(id, input, choose, ask).cloned();
        }
        self.state.effort += recorded_draws as u64 / 4;
        let ending = match remembered {
            Some(ending) => ending,
            None => {
                // The script starts from its beginning, so it must get the draws of the walk again.
                self.dice = dice_before;
                self.call_rhai(id, start, recorded_draws)
            }
        };
        if let Err(fault) = &ending.result {
            return Err(fault.clone());
        }
        self.operations += ending.operations;
        if self.operations > limits::EVENT_OPERATIONS {
            let limit = grouped(limits::EVENT_OPERATIONS);
            let message = format!("the scripts of one event need more than {limit} operations");
            return Err(Fault::new(Code::Limit, site.origin(), message).help("call this script less often"));
        }
        Ok(ending)
    }

    /// The observer has already been told the first `recorded_draws` draws.
    #[cold]
    fn call_rhai(&mut self, id: SiteId, start: Option<usize>, recorded_draws: usize) -> Arc<Ending> {
        let holdings =
            self.holdings.get_or_init(|| Holdings::new(self.plan.model(), self.player, self.statuses));
        let mut run_state = RunState::new(&self.plan.context, holdings, Answers::Dice(self.dice));
        if O::TRACES {
            run_state.notes = Some(Vec::new());
        }
        let input = start.map(|start| &self.state.drops[start..]);
        let entry = self.plan.sites[id].entry(input.unwrap_or_default());
        let (finished, ending) = run_state.run(entry);
        let ending = Arc::new(ending);
        let operations =
            if finished.timed_out { limits::EVENT_OPERATIONS } else { entry.overhead() + ending.operations };
        self.state.effort += EFFORT_PER_OPERATION * operations;
        if let Answers::Dice(dice) = finished.answers {
            self.dice = dice;
        }
        for note in finished.notes.into_iter().flatten() {
            let kind = match note.kind {
                NoteKind::Draw => Kind::Draw,
                NoteKind::Print => Kind::Print,
            };
            self.observer.line(kind, note.origin, || note.text);
        }
        let draws = finished.steps.iter().filter_map(|step| match step {
            Step::Draw { choice, outcome } => Some((choice, *outcome)),
            Step::Ask(_) => None,
        });
        for (choice, outcome) in draws.skip(recorded_draws) {
            self.observer.record_draw(|| choice.clone(), outcome);
        }
        if !finished.timed_out && !self.state.skip_trees {
            self.state.trees.grow(id, input, finished.steps, &ending);
        }
        ending
    }
}

fn list_stacks(model: &Model, stacks: &[Instance]) -> String {
    let shown: Vec<_> = stacks.iter().map(|stack| describe_stack(model, stack)).collect();
    format!("[{}]", shown.join(", "))
}
