//! A player's events as a Markov chain, whose states are the players that a table can tell apart.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Question;
use super::budget::{Attempt, TooLarge};
use super::event::{Evaluator, Findings, Stage};
use super::feedback::Feedback;
use super::influence::Ids;
use super::measure::Measure;
use super::outcome::{End, Lens, Mark, Seen};
use crate::model::{ItemId, StatusId, Time};
use crate::plan::{BindInputs, Plan, SlotKind, Work};
use crate::player::Player;
use crate::roll::roller::settle;

const MOST_STATES: usize = 100_000;

/// The ways out of one state.
pub(super) struct Exits<M> {
    pub moves: Vec<(usize, Seen, M)>,
    /// A failed event changes nothing, but time still passes.
    pub idle: usize,
    pub failed: f64,
    pub lost: f64,
}

/// One computation over a table: what it looks at, and which state it follows.
pub(super) struct Pass<'a> {
    pub question: &'a Question<'a>,
    pub feedback: &'a Feedback,
    pub findings: &'a Rc<Findings>,
    pub lens: Lens,
    /// `None` for all.
    pub tracked: Option<Ids>,
}

type Situation = (Vec<(StatusId, u64)>, crate::player::Inventory);

impl Pass<'_> {
    /// The exits of every state that is left within `events` events, the start first. A single event has no
    /// next state to tell apart, so it leads back to the start.
    pub fn chain<M: Measure>(&self, events: u64) -> Attempt<Vec<Exits<M>>> {
        if events <= 1 {
            let (player, now) = (&self.question.scenario.player, self.question.scenario.now());
            let evaluator = self.evaluator::<M>(player, now, self.lens.clone());
            let outcome = evaluator.event(&evaluator.stage.load(player), &evaluator.stage.none)?;
            let moves = outcome.ends.iter().map(|end| (0, end.seen.clone(), end.measure.clone())).collect();
            return Ok(vec![Exits { moves, idle: 0, failed: outcome.failed, lost: outcome.lost }]);
        }
        // Which counts scripts ask for shows only as they run, so start again whenever another one turns up.
        loop {
            let owned = self.findings.owned.borrow().clone();
            if let Some(chain) = self.explore_chain(events, &owned)? {
                return Ok(chain);
            }
        }
    }

    pub fn evaluator<M: Measure>(&self, player: &Player, now: Time, mut lens: Lens) -> Evaluator<M> {
        let Question { model, table, scenario, .. } = *self.question;
        let statuses = player.active_statuses(model, now);
        let plan = Plan::bind(
            model,
            table,
            BindInputs { inputs: &scenario.inputs, player, statuses: &statuses, at: scenario.at },
        );
        lens.only_empty &= drops_are_final(&plan);
        let tracks = |id: &str| self.tracked.as_ref().is_none_or(|ids| ids.contains(id));
        Evaluator::new(Rc::new(Stage::new(plan, player, &statuses, tracks, self.findings)), lens)
    }

    fn explore_chain<M: Measure>(
        &self,
        events: u64,
        owned: &BTreeSet<ItemId>,
    ) -> Attempt<Option<Vec<Exits<M>>>> {
        let Question { model, scenario, .. } = *self.question;
        let mut lens = self.lens.clone();
        lens.grants.clone_from(&self.feedback.statuses);
        let held = self.feedback.carriers.iter().filter(|item| model.items[**item].while_held.is_some());
        let mut kept: BTreeMap<_, _> = held.map(|item| (*item, 1)).collect();
        let ceiling = |item| crate::script::host(model).and_then(|scripts| scripts.owned_ceiling(item));
        kept.extend(owned.iter().map(|item| (*item, ceiling(*item).unwrap_or(u64::MAX).max(1))));
        lens.watched.extend(self.feedback.carriers.iter().map(|item| (*item, 1)));
        lens.watched.extend(&kept);
        // Counts that never change stay as they began.
        kept.extend(
            scenario
                .player
                .inventory
                .iter()
                .filter_map(|(name, _)| model.items.find(name))
                .filter(|item| !lens.watched.contains_key(item))
                .map(|item| (item, u64::MAX)),
        );

        let mut states = IndexSet::<Player, FxBuildHasher>::default();
        states.insert(self.normal(scenario.player.clone(), scenario.now(), &kept));
        let mut evaluators = FxHashMap::<Situation, Evaluator<M>>::default();
        let (mut chain, mut depth, mut layer_end) = (Vec::new(), 0, 1);
        while let Some(player) = states.get_index(chain.len()).cloned() {
            if chain.len() == layer_end {
                (depth, layer_end) = (depth + 1, states.len());
                if depth == events {
                    break;
                }
            }
            let situation = (player.active_statuses(model, Time(0)), player.inventory.clone());
            let is_new = !evaluators.contains_key(&situation);
            let evaluator =
                evaluators.entry(situation).or_insert_with(|| self.evaluator(&player, Time(0), lens.clone()));
            let stage = &*evaluator.stage;
            self.findings.budget.spend(if is_new { 20_000 + 200 * stage.plan.nodes.len() } else { 0 })?;
            let lasting = stage.slots_where(|kind| matches!(kind, SlotKind::Pity | SlotKind::OncePerPlayer));
            let outcome = evaluator.event(&stage.load(&player), &lasting)?;
            if self.findings.owned.borrow().len() > owned.len() {
                return Ok(None);
            }
            self.findings.budget.spend(500 * (outcome.ends.len() + 1))?;
            self.findings.budget.keep(outcome.size())?;
            let mut enter = |player| {
                states.insert_full(self.normal(player, Time(0).plus_seconds(self.question.interval), &kept)).0
            };
            let step = |end: &End<M>| {
                let mut next = player.clone();
                lasting.ones().for_each(|slot| stage.plan.slots[slot].store(&mut next, end.state.get(slot)));
                let grant = |mark: &Mark| if let Mark::Grant(status) = mark { Some(*status) } else { None };
                let grants: Vec<_> = end.seen.marks.iter().filter_map(grant).collect();
                settle(
                    model,
                    stage.plan.table,
                    &mut next,
                    &end.seen.stacks,
                    &grants,
                    Time(0),
                    &mut Vec::new(),
                );
                (enter(next), end.seen.clone(), end.measure.clone())
            };
            let moves = outcome.ends.iter().map(step).collect();
            let idle = if outcome.failed + outcome.lost > 0.0 { enter(player) } else { chain.len() };
            chain.push(Exits { moves, idle, failed: outcome.failed, lost: outcome.lost });
            if states.len() > MOST_STATES {
                return Err(TooLarge);
            }
        }
        // States that only the last event leads to are never left.
        chain.extend((chain.len()..states.len()).map(|idle| Exits {
            moves: Vec::new(),
            idle,
            failed: 0.0,
            lost: 0.0,
        }));
        Ok(Some(chain))
    }

    /// Forgets all that the table cannot notice, and moves the clock so that `now` is 0.
    fn normal(&self, mut player: Player, now: Time, kept: &BTreeMap<ItemId, u64>) -> Player {
        let model = self.question.model;
        player.achievements.clear();
        player.pity.retain(|_, misses| *misses > 0);
        player.inventory.retain(|name, holding| {
            let most = model.items.find(name).and_then(|item| kept.get(&item)).copied().unwrap_or(0);
            *holding = crate::player::Holding { count: holding.count.min(most), gained: 0 };
            holding.count > 0
        });
        player.statuses.retain(|name, granted| {
            let matters =
                model.statuses.find(name).is_some_and(|id| self.feedback.statuses.contains_key(&id));
            let lasts = granted.lasts_at(now);
            granted.applied = true;
            granted.until = granted.until.map(|until| Time(until.0.saturating_sub(now.0)));
            matters && lasts
        });
        player
    }
}

/// Whether nothing in the plan can take a drop back.
fn drops_are_final(plan: &Plan) -> bool {
    let keeps = |node: &crate::plan::PlanNode| {
        let positive = node.count.is_always_positive();
        node.hook.is_none() && (positive || matches!(node.work, Work::Nothing))
    };
    plan.status_hooks.is_empty() && plan.nodes.iter().all(keeps)
}
