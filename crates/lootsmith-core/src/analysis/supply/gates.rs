//! Whether a player can make a `when` true by getting items.
//!
//! A gate is any formula, so this runs it. Each run shows which item the gate asks about next, and the search then
//! tries a few counts of that item, from the highest down. A player can spend items, so `gained` may exceed `owned`.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::ENDLESS;
use crate::model::{Formula, ItemId, Model};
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
        if !gate.effects.asks() {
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
    /// The counts that the current branch has chosen.
    decided: Vec<Count>,
    questions: Questions,
}

struct Run {
    passes: bool,
    asked_counts: Vec<Count>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Count {
    Owned(ItemId),
    Gained(ItemId),
}

impl Count {
    fn item(self) -> ItemId {
        match self {
            Self::Owned(item) | Self::Gained(item) => item,
        }
    }

    fn of(self, model: &Model, player: &Player) -> u64 {
        match self {
            Self::Owned(item) => player.owned(model.items.name(item)),
            Self::Gained(item) => player.gained(model.items.name(item)),
        }
    }

    /// The same player with a higher count. The other count of the item changes only if it must.
    fn raised_to(self, count: u64, model: &Model, player: &Player) -> Player {
        let mut richer = player.clone();
        let holding = richer.inventory.entry(model.items.name(self.item()), &mut 0);
        holding.gained = holding.gained.max(count);
        if matches!(self, Self::Owned(_)) {
            holding.count = count;
        }
        richer
    }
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
        let asked = run.asked_counts.into_iter().find(|asked| !self.decided.contains(asked))?;
        let model = self.tester.model;
        self.decided.push(asked);
        for count in self.counts_to_try(asked.item(), asked.of(model, player)).into_iter().rev() {
            if let Some(passing) = self.visit(&asked.raised_to(count, model, player)) {
                return Some(passing);
            }
        }
        self.decided.pop();
        None
    }

    /// The ends of the range, and the counts at which a gate such as `owned("key") == 3` may turn.
    fn counts_to_try(&self, item: ItemId, least: u64) -> BTreeSet<u64> {
        let most = (self.most)(item).min(PLENTY).max(least);
        let mut counts = BTreeSet::from([least, 1, most]);
        for digits in self.gate.text.split(|character: char| !character.is_ascii_digit()) {
            if let Ok(number) = digits.parse::<u64>() {
                counts.extend([number, number.saturating_add(1)]);
            }
        }
        if let Some(ceiling) = host(self.tester.model).and_then(|scripts| scripts.owned_ceiling(item)) {
            counts.insert(ceiling.saturating_sub(1));
        }
        counts.retain(|count| (least..=most).contains(count));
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
        if effects.asks() && !effects.values.is_empty() {
            facts.extend(facts_of_values);
        }

        let mut asked_counts = Vec::new();
        for asked in facts {
            match asked.fact {
                Fact::Owned(item) => asked_counts.push(Count::Owned(item)),
                Fact::Gained(item) => asked_counts.push(Count::Gained(item)),
                Fact::HasStatus(status) => {
                    self.questions.asks_status = true;
                    let givers = model.held_statuses.iter().filter(|held| held.status == status);
                    asked_counts.extend(givers.map(|held| Count::Owned(held.item)));
                }
            }
        }
        self.questions.items.extend(asked_counts.iter().map(|count| count.item()));
        Run { passes, asked_counts }
    }
}
