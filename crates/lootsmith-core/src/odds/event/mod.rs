//! The odds of one event, composed row by row. It mirrors the runner, with measures in place of draws.
//!
//! Every step takes the state of the slots and the set of those that are `live`: read by something that
//! follows. Its ends keep only those, which is what stops independent `once` rows from multiplying.

mod choose;
mod distinct;
mod repeat;
mod scripts;
mod stage;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use fixedbitset::FixedBitSet;
use lootsmith_diagnostics::Span;
use rustc_hash::FxHashMap;

pub(super) use stage::{Findings, Stage};

use super::budget::Attempt;
use super::measure::{Measure, Spread};
use super::outcome::{End, Lens, Mark, Mixture, Outcome, State};
use crate::model::{Fault, Stack, TableId, limits};
use crate::plan::{NodeId, Work};

type Live = FixedBitSet;
type MemoKey = (NodeId, Part, State, Live);
type Evaluated<M> = Attempt<Rc<Outcome<M>>>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Table,
    Rolls(u64),
    /// Fewer than 2 to this power further rolls, by `repeat_chance`.
    Repeats(u32),
    Hooked,
}

pub(super) struct Evaluator<M> {
    pub stage: Rc<Stage>,
    pub lens: Lens,
    memo: RefCell<FxHashMap<MemoKey, Rc<Outcome<M>>>>,
    /// Lists whole outcomes, for hooks.
    ordered: OnceCell<Box<Evaluator<f64>>>,
}

impl<M: Measure> Evaluator<M> {
    pub fn new(stage: Rc<Stage>, lens: Lens) -> Self {
        Self { stage, lens, memo: RefCell::default(), ordered: OnceCell::new() }
    }

    pub fn event(&self, state: &State, live: &Live) -> Evaluated<M> {
        self.with_status_hooks(self.stage.plan.status_hooks.len(), state, live)
    }

    fn with_status_hooks(&self, count: usize, state: &State, live: &Live) -> Evaluated<M> {
        let plan = &self.stage.plan;
        let Some(&(_, hook)) = plan.status_hooks[..count].last() else {
            return self.table(plan.table, plan.nodes[plan.root].row.origin, state, live);
        };
        let before =
            self.ordered().with_status_hooks(count - 1, state, &(live | &self.stage.site_touches(hook)))?;
        self.hook(hook, &before, live)
    }

    fn table(&self, table: TableId, caller: Span, state: &State, live: &Live) -> Evaluated<M> {
        let stage = &*self.stage;
        if stage.active.borrow().contains(&table) {
            stage.circular.set(true);
            return self.fail(&Fault::table_cycle(caller, stage.plan.model().tables.name(table)));
        }
        let root = stage.plan.tables[&table];
        stage.active.borrow_mut().push(table);
        let outcome = self.remember(root, Part::Table, stage.touches(root), state, live, |state, live| {
            self.first(&[root], state, live)
        });
        stage.active.borrow_mut().pop();
        outcome
    }

    /// Runs a row that has been chosen.
    fn run(&self, id: NodeId, state: &State, live: &Live) -> Evaluated<M> {
        let stage = &*self.stage;
        let node = &stage.plan.nodes[id];
        let mut state = state.clone();
        node.exclusions().for_each(|slot| stage.write(&mut state, slot, 1));
        node.pity.into_iter().for_each(|(slot, _)| stage.write(&mut state, slot, 0));
        if let Work::Fail(fault) = &node.work {
            return self.fail(fault);
        }
        if stage.depth.get() >= limits::ROW_DEPTH {
            return self.fail(&Fault::too_deep(node.row.origin));
        }
        stage.depth.set(stage.depth.get() + 1);
        let outcome = match node.hook {
            None => self.rolls_or_fallback(id, &state, live),
            Some(hook) => self.remember(id, Part::Hooked, stage.touches(id), &state, live, |state, live| {
                let before =
                    self.ordered().rolls_or_fallback(id, state, &(live | &stage.site_touches(hook)))?;
                self.hook(hook, &before, live)
            }),
        };
        stage.depth.set(stage.depth.get() - 1);
        if !self.lens.rows {
            return outcome;
        }
        self.then(&*outcome?, |state| Ok(Rc::new(self.lens.certain(state.clone(), &[], &[Mark::Row(id)]))))
    }

    fn rolls_or_fallback(&self, id: NodeId, state: &State, live: &Live) -> Evaluated<M> {
        let Some(fallback) = self.stage.plan.nodes[id].fallback else {
            return self.all_rolls(id, state, live);
        };
        let rolled = self.all_rolls(id, state, &(live | self.stage.touches(fallback)))?;
        self.follow(&rolled, |end| {
            if end.seen.dropped {
                Ok(self.nothing(&end.state, live))
            } else {
                self.first(&[fallback], &end.state, live)
            }
        })
    }

    /// One roll: the source, times one draw of `count`.
    fn roll(&self, id: NodeId, state: &State, live: &Live) -> Evaluated<M> {
        let node = &self.stage.plan.nodes[id];
        let drops = |stacks: &[Stack]| self.lens.certain(state.within(live), stacks, &[]);
        let yielded = match &node.work {
            Work::Nothing | Work::Fail(_) => self.nothing(state, live),
            Work::Item(item) => Rc::new(drops(&[Stack { item: *item, count: 1 }])),
            Work::Stacks(stacks) => {
                let mut mixture = self.mixture();
                for (outcome, stack) in (0..).zip(&stacks.stacks) {
                    let dropped = if stack.count == 0 { &[] } else { std::slice::from_ref(stack) };
                    mixture.add(&drops(dropped), stacks.choice.chance_of(outcome))?;
                }
                Rc::new(mixture.finish())
            }
            Work::Table(table, _) => self.table(*table, node.row.origin, state, live)?,
            Work::Script(site) => self.script(*site, state, live)?,
            Work::Group(group) => self.group(group, state, live)?,
        };
        self.times_count(id, yielded)
    }

    fn times_count(&self, id: NodeId, yielded: Rc<Outcome<M>>) -> Evaluated<M> {
        let (spread, losses) = self.spread(&self.stage.plan.nodes[id].count);
        if matches!(spread, Spread::Uniform(1, 1)) {
            return Ok(yielded);
        }
        let mut mixture = self.mixture();
        mixture.add_losses(&yielded, 1.0);
        for end in &yielded.ends {
            mixture.add_losses(&losses, end.measure.mass());
            mixture.add_multiple(end, &spread)?;
        }
        Ok(Rc::new(mixture.finish()))
    }

    /// Evaluates a part once for each state of the slots that it touches.
    fn remember(
        &self,
        node: NodeId,
        part: Part,
        touches: &FixedBitSet,
        state: &State,
        live: &Live,
        evaluate: impl FnOnce(&State, &Live) -> Evaluated<M>,
    ) -> Evaluated<M> {
        self.stage.findings.budget.spend(20 + touches.len() / 64)?;
        let key = (node, part, state.within(touches), live & touches);
        let known = self.memo.borrow().get(&key).filter(|_| !self.stage.circular.get()).cloned();
        let outcome = match known {
            Some(outcome) => outcome,
            None => {
                let outcome = evaluate(&key.2, &key.3)?;
                self.stage.findings.budget.keep(4 + outcome.size())?;
                self.memo.borrow_mut().insert(key, outcome.clone());
                outcome
            }
        };
        let untouched = state.filter(|slot| live.contains(slot) && !touches.contains(slot));
        if untouched.is_empty() {
            return Ok(outcome);
        }
        self.stage.findings.budget.spend(outcome.ends.iter().map(|end| 20 + end.measure.size()).sum())?;
        let mut outcome = (*outcome).clone();
        outcome.ends.iter_mut().for_each(|end| end.state = end.state.joined(&untouched));
        Ok(Rc::new(outcome))
    }

    /// `first`, and then whatever `next` gives from the state that it ended in.
    fn then(&self, first: &Outcome<M>, mut next: impl FnMut(&State) -> Evaluated<M>) -> Evaluated<M> {
        let mut sequels = FxHashMap::<State, Rc<Outcome<M>>>::default();
        self.follow(first, |end| match sequels.get(&end.state) {
            Some(sequel) => Ok(sequel.clone()),
            None => Ok(sequels.entry(end.state.clone()).or_insert(next(&end.state)?).clone()),
        })
    }

    fn follow(&self, first: &Outcome<M>, mut next: impl FnMut(&End<M>) -> Evaluated<M>) -> Evaluated<M> {
        let mut mixture = self.mixture();
        mixture.add_losses(first, 1.0);
        for end in &first.ends {
            mixture.add_sequel(end, &*next(end)?)?;
        }
        Ok(Rc::new(mixture.finish()))
    }

    /// Parts in a row, each with the slots that it touches.
    fn sequence(
        &self,
        touches: &[&FixedBitSet],
        state: &State,
        live: &Live,
        part: &dyn Fn(usize, &State, &Live) -> Evaluated<M>,
    ) -> Evaluated<M> {
        if touches.iter().all(|slots| slots.is_clear()) {
            let independent =
                self.product(0..touches.len(), &|index| part(index, &State::default(), &self.stage.none))?;
            if state.is_empty() {
                return Ok(independent);
            }
            return self.then(&independent, |_| Ok(self.nothing(state, live)));
        }
        let mut lives = vec![live.clone()];
        for slots in touches[1..].iter().rev() {
            lives.push(&lives[lives.len() - 1] | *slots);
        }
        let mut outcome = Rc::new(self.lens.certain(state.clone(), &[], &[]));
        for (index, live) in lives.iter().rev().enumerate() {
            outcome = self.then(&outcome, |state| part(index, state, live))?;
        }
        Ok(outcome)
    }

    /// Halves the list, so that many rows of different items cost n log n and not n squared.
    fn product(&self, parts: std::ops::Range<usize>, part: &dyn Fn(usize) -> Evaluated<M>) -> Evaluated<M> {
        match parts.len() {
            0 => Ok(self.nothing(&State::default(), &self.stage.none)),
            1 => part(parts.start),
            length => {
                let middle = parts.start + length / 2;
                let first = self.product(parts.start..middle, part)?;
                self.then(&first, |_| self.product(middle..parts.end, part))
            }
        }
    }

    fn nothing(&self, state: &State, live: &Live) -> Rc<Outcome<M>> {
        Rc::new(self.lens.certain(state.within(live), &[], &[]))
    }

    fn fail(&self, fault: &Fault) -> Evaluated<M> {
        self.stage.findings.fault(fault);
        Ok(Rc::new(Outcome::failure()))
    }

    fn mixture(&self) -> Mixture<'_, M> {
        Mixture::new(&self.lens, &self.stage.findings.budget)
    }

    fn ordered(&self) -> &Evaluator<f64> {
        let lens = || Lens { ordered: true, only_empty: false, ..self.lens.clone() };
        self.ordered.get_or_init(|| Box::new(Evaluator::new(self.stage.clone(), lens())))
    }
}
