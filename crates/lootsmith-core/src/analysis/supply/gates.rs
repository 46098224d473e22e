//! Whether a player can make a `when` true by getting items.
//!
//! A gate is any formula, so this runs it. Each run shows which item the gate asks about next, and the search then
//! tries a few counts of that item, from the highest down.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::ENDLESS;
use crate::model::{Formula, ItemId, Model, Stack};
use crate::plan::Scenario;
use crate::player::{Player, luck};
use crate::script::{Context, Fact, Holdings, host};

/// How often one search may run its gate.
const MOST_RUNS: usize = 200;
/// The count that stands for an endless supply. A formula can add and multiply it without overflow.
const PLENTY: u64 = 1_000_000_000;

/// For each item, the most that a player can get.
type Amounts<'a> = &'a dyn Fn(ItemId) -> u64;

#[derive(Clone, Copy)]
pub struct GateTester<'a> {
    pub model: &'a Arc<Model>,
    pub scenario: &'a Scenario,
}

/// What a gate asks about the player.
#[derive(Default)]
pub struct Questions {
    /// Those that it counts, and those that give a status which it tests while they are held.
    pub items: BTreeSet<ItemId>,
    pub asks_status: bool,
}

impl GateTester<'_> {
    /// The scenario's player, with more items if the gate needs them. `None` if no such player passes.
    pub fn passing_player(&self, gate: &Formula, most: Amounts<'_>) -> Option<Player> {
        Search::new(*self, gate, most, Goal::Pass).visit(&self.scenario.player)
    }

    pub fn questions(&self, gate: &Formula) -> Questions {
        if !gate.effects.asks {
            return Questions::default();
        }
        let mut search = Search::new(*self, gate, &|_| ENDLESS, Goal::ListQuestions);
        search.visit(&self.scenario.player);
        search.questions
    }

    /// For a gate that fails with these amounts, the items that are too few. Empty if more items do not help.
    pub(super) fn items_to_blame(&self, gate: &Formula, most: Amounts<'_>) -> Vec<ItemId> {
        if self.passing_player(gate, &|_| ENDLESS).is_none() {
            return Vec::new();
        }
        let limited: Vec<_> =
            self.questions(gate).items.into_iter().filter(|item| most(*item) < ENDLESS).collect();
        let closes_it_alone = |suspect: &ItemId| {
            self.passing_player(gate, &|item| if item == *suspect { most(item) } else { ENDLESS }).is_none()
        };
        let decisive: Vec<_> = limited.iter().copied().filter(closes_it_alone).collect();
        if decisive.is_empty() { limited } else { decisive }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Pass,
    ListQuestions,
}

struct Search<'a> {
    tester: GateTester<'a>,
    gate: &'a Formula,
    most: Amounts<'a>,
    goal: Goal,
    runs: usize,
    /// The items whose counts the current branch has chosen.
    decided: Vec<ItemId>,
    questions: Questions,
}

struct Run {
    passes: bool,
    asked_items: Vec<ItemId>,
}

impl<'a> Search<'a> {
    fn new(tester: GateTester<'a>, gate: &'a Formula, most: Amounts<'a>, goal: Goal) -> Self {
        Self { tester, gate, most, goal, runs: 0, decided: Vec::new(), questions: Questions::default() }
    }

    fn visit(&mut self, player: &Player) -> Option<Player> {
        if self.runs == MOST_RUNS {
            return None;
        }
        let run = self.run(player);
        if run.passes && self.goal == Goal::Pass {
            return Some(player.clone());
        }
        let item = run.asked_items.into_iter().find(|item| !self.decided.contains(item))?;
        let model = self.tester.model;
        let owned = player.owned(model.items.name(item));

        self.decided.push(item);
        for count in self.counts_to_try(item, owned).into_iter().rev() {
            let mut richer = player.clone();
            if count > owned {
                richer.gain(model, Stack { item, count: count - owned }, &mut Vec::new());
            }
            if let Some(passing) = self.visit(&richer) {
                return Some(passing);
            }
        }
        self.decided.pop();
        None
    }

    /// The ends of the range, and the counts at which a gate such as `owned("key") == 3` may turn.
    fn counts_to_try(&self, item: ItemId, owned: u64) -> BTreeSet<u64> {
        let most = (self.most)(item).min(PLENTY).max(owned);
        let mut counts = BTreeSet::from([owned, 1, most]);
        for digits in self.gate.text.split(|character: char| !character.is_ascii_digit()) {
            if let Ok(number) = digits.parse::<u64>() {
                counts.extend([number, number.saturating_add(1)]);
            }
        }
        if let Some(ceiling) = host(self.tester.model).and_then(|scripts| scripts.owned_ceiling(item)) {
            counts.insert(ceiling.saturating_sub(1));
        }
        counts.retain(|count| (owned..=most).contains(count));
        counts
    }

    fn run(&mut self, player: &Player) -> Run {
        self.runs += 1;
        let GateTester { model, scenario } = self.tester;
        let statuses = player.active_statuses(model, scenario.now());
        let holdings = Holdings::new(model, player, &statuses);
        let luck = luck(model, scenario.inputs.luck(), &statuses, None);
        let mut facts_of_values = Vec::new();
        let context = Context::new(model, None, luck, &scenario.inputs, &holdings, &mut facts_of_values);
        let mut facts = Vec::new();
        let passes = context.test(self.gate, &holdings, &mut facts).unwrap_or(false);
        let effects = &self.gate.effects;
        if effects.asks && !effects.values.is_empty() {
            facts.extend(facts_of_values);
        }

        let mut asked_items = Vec::new();
        for asked in facts {
            match asked.fact {
                Fact::Owned(item) | Fact::Gained(item) => asked_items.push(item),
                Fact::HasStatus(status) => {
                    self.questions.asks_status = true;
                    let givers = model.held_statuses.iter().filter(|held| held.status == status);
                    asked_items.extend(givers.map(|held| held.item));
                }
            }
        }
        self.questions.items.extend(&asked_items);
        Run { passes, asked_items }
    }
}
