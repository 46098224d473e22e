//! The odds of one item or pattern from a table that the game rolls. Each table's odds are computed once.

use std::cell::OnceCell;

use crate::analysis::supply::{ENDLESS, Limit, RowDrops};
use crate::model::{Horizon, ItemId, Pattern, Reach, TableId};
use crate::odds::caveats::Caveat;
use crate::odds::{Answer, Effort, Method, Question, Rate, Sought, Summary};
use crate::player::ActiveStatus;

/// A smaller relative difference comes from rounding.
const ROUNDING: f64 = 1e-9;
/// A match counts as possible if some number of events gives it with this chance.
const LEAST_CHANCE: f64 = 1e-11;

#[derive(Clone, Copy)]
pub struct DropOdds {
    pub rate: Rate,
    /// It is `Partial` if `rate` stands in for a long run that is too large to compute.
    pub method: Method,
    pub basis: Basis,
    pub(super) is_complete: bool,
}

/// The events that a rate is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    /// The first event, whose rate is also that of the long run.
    Steady,
    /// The long run, because that differs from the first event and decides the cost.
    LongRun,
    /// The first event. The item stops dropping permanently, as with `once`.
    RunsOut,
    /// The first event. Statuses may change later ones, and routes do not follow statuses.
    WithoutStatuses,
    /// The first event, because the long run is too large to compute.
    LongRunTooLarge,
}

impl Basis {
    /// Why a rate does not cover later events, if it does not.
    pub fn shortcoming(self) -> Option<&'static str> {
        match self {
            Self::Steady | Self::LongRun | Self::RunsOut => None,
            Self::WithoutStatuses => Some("statuses may change later events"),
            Self::LongRunTooLarge => Some("the long run is too large to compute"),
        }
    }

    /// The caveats of a rate with this basis. `question` is about the rate's table.
    pub fn caveats(self, question: &Question<'_>) -> Vec<Caveat> {
        let covers_later_events = self.shortcoming().is_none() && question.evolves();
        let horizon = if covers_later_events { Horizon::LongRun } else { Horizon::Event };
        question.over(horizon).caveats_without_answer()
    }
}

impl DropOdds {
    pub fn ever_drops(&self) -> bool {
        self.rate.chance > 0.0 || self.basis == Basis::RunsOut
    }

    fn new<T>(answer: &Answer<T>, rate: Rate, basis: Basis) -> Self {
        Self { rate, method: answer.method, basis, is_complete: answer.is_complete() }
    }

    fn in_place_of_long_run(self) -> Self {
        Self { method: Method::Partial, basis: Basis::LongRunTooLarge, is_complete: false, ..self }
    }
}

pub(super) struct EntryTable<'a> {
    pub question: Question<'a>,
    /// It includes the hooks of the statuses that the player starts with.
    pub reach: Reach,
    evolves: OnceCell<bool>,
    rows: OnceCell<RowDrops>,
    has_tried_quickly: OnceCell<()>,
    /// Each of these two holds `None` if the odds are too large to compute.
    first_event: OnceCell<Option<Answer<Summary>>>,
    long_run: OnceCell<Option<Answer<Summary>>>,
}

impl<'a> EntryTable<'a> {
    pub fn new(question: Question<'a>) -> Self {
        let Question { model, scenario, table, .. } = question;
        let mut reach = Reach::of(model, [table]);
        for ActiveStatus { id: status, .. } in scenario.player.active_statuses(model, scenario.now()) {
            let status = &model.statuses[status];
            if let Some(hook) = &status.hook
                && status.applies_to(table)
            {
                reach.extend(model, &hook.effects);
                reach.has_hooks = true;
            }
        }
        Self {
            question,
            reach,
            evolves: OnceCell::new(),
            rows: OnceCell::new(),
            has_tried_quickly: OnceCell::new(),
            first_event: OnceCell::new(),
            long_run: OnceCell::new(),
        }
    }

    pub fn id(&self) -> TableId {
        self.question.table
    }

    pub fn may_drop(&self, pattern: &Pattern) -> bool {
        pattern.items().any(|item| self.reach.may_drop(item))
    }

    /// A script can compute an item's name, and a hook can turn a stack into any item.
    pub fn may_drop_unnamed_items(&self) -> bool {
        self.reach.any_item || self.reach.has_hooks
    }

    /// Keeps the odds that take little work. Doing this for all tables first leaves the allowance to the hard ones.
    pub fn try_quickly(&self) {
        self.has_tried_quickly.get_or_init(|| {
            let try_horizon = |horizon, known: &OnceCell<_>| {
                if let Ok(answer) = self.question.over(horizon).with_effort(Effort::Minimal).odds()
                    && answer.is_complete()
                {
                    known.get_or_init(|| Some(answer));
                }
            };
            try_horizon(Horizon::Event, &self.first_event);
            if self.has_lasting_state() {
                try_horizon(Horizon::LongRun, &self.long_run);
            }
        });
    }

    /// `None` if the odds are too large to compute.
    pub fn first_event(&self) -> Option<&Answer<Summary>> {
        self.first_event.get_or_init(|| self.question.odds().ok()).as_ref()
    }

    /// `None` if the odds are too large to compute.
    pub fn drop_odds<'p>(&self, sought: impl Into<Sought<'p>>) -> Option<DropOdds> {
        let sought = sought.into();
        let first = self.first_event_odds(sought)?;
        if !self.has_lasting_state() {
            let evolves = *self.evolves.get_or_init(|| self.question.evolves());
            return Some(if evolves { DropOdds { basis: Basis::WithoutStatuses, ..first } } else { first });
        }
        let has_limit = self.has_limit(sought);
        if has_limit && !self.rows().may_drop_others {
            return Some(self.without_later_drops(sought, first));
        }
        let Some(later) = self.long_run_odds(sought) else { return Some(first.in_place_of_long_run()) };
        // Only some stacks of an item may match, and those may come from a `once` row.
        let may_run_out =
            has_limit || (matches!(sought, Sought::Matches(_)) && self.reach.has_once_per_player);
        // A sample can end before a `once` row has been chosen, and it can miss a rare item.
        if !later.is_complete && (may_run_out || later.rate.chance == 0.0) {
            return Some(first.in_place_of_long_run());
        }
        if later.rate.chance == 0.0 {
            return Some(self.without_later_drops(sought, first));
        }
        let is_same = |later: f64, first: f64| (later / first - 1.0).abs() <= ROUNDING;
        if is_same(later.rate.chance, first.rate.chance) && is_same(later.rate.mean, first.rate.mean) {
            return Some(DropOdds { method: first.method.max(later.method), ..first });
        }
        Some(later)
    }

    /// What the rows allow. `None` if no row or script names the item.
    pub fn limit(&self, item: ItemId) -> Option<&Limit> {
        self.rows().items.get(&item).map(|drop| &drop.limit)
    }

    /// Whether the rows name some of its items, and limit all of those.
    fn has_limit(&self, sought: Sought<'_>) -> bool {
        let limits: Vec<_> = match sought {
            Sought::Item(item) => self.limit(item).into_iter().collect(),
            Sought::Matches(pattern) => pattern.items().filter_map(|item| self.limit(item)).collect(),
        };
        !limits.is_empty() && limits.iter().all(|limit| limit.most() < ENDLESS)
    }

    fn first_event_odds(&self, sought: Sought<'_>) -> Option<DropOdds> {
        match sought {
            Sought::Item(item) => {
                self.first_event().map(|all| DropOdds::new(all, all.value.rate(item), Basis::Steady))
            }
            Sought::Matches(pattern) => odds_of_matches(self.question, pattern, Basis::Steady),
        }
    }

    fn long_run_odds(&self, sought: Sought<'_>) -> Option<DropOdds> {
        match sought {
            Sought::Item(item) => {
                self.long_run().map(|all| DropOdds::new(all, all.value.rate(item), Basis::LongRun))
            }
            Sought::Matches(pattern) => odds_of_matches(self.long_run_question(), pattern, Basis::LongRun),
        }
    }

    /// For an item that does not drop in the long run. It may still drop in the first event, or soon after.
    fn without_later_drops(&self, sought: Sought<'_>, first: DropOdds) -> DropOdds {
        if first.rate.chance > 0.0 {
            return DropOdds { basis: Basis::RunsOut, ..first };
        }
        let question = self.question.with_effort(Effort::Minimal);
        let ever_drops = match sought {
            Sought::Item(item) if !self.reach.items.contains(&item) => Ok(false),
            Sought::Item(item) => question
                .waits(&[item])
                .map(|curves| curves.value.iter().flatten().any(|(_, chance)| *chance > 0.0)),
            Sought::Matches(pattern) => {
                question.tries(pattern, &[LEAST_CHANCE]).map(|waits| waits.value[0].events.is_some())
            }
        };
        match ever_drops {
            Ok(true) => DropOdds { basis: Basis::RunsOut, ..first },
            Ok(false) => first,
            Err(_) => first.in_place_of_long_run(),
        }
    }

    fn has_lasting_state(&self) -> bool {
        self.reach.has_lasting_state() || self.reach.asks
    }

    fn long_run(&self) -> Option<&Answer<Summary>> {
        self.long_run.get_or_init(|| self.long_run_question().odds().ok()).as_ref()
    }

    fn long_run_question(&self) -> Question<'a> {
        let mut question = self.question.over(Horizon::LongRun);
        let only_asks = !self.reach.has_lasting_state();
        // An inventory can grow without end, so more effort seldom makes this exact.
        if only_asks && question.effort == Effort::Full {
            question = question.with_effort(Effort::Quick);
        }
        question
    }

    fn rows(&self) -> &RowDrops {
        self.rows.get_or_init(|| RowDrops::of(self.question.model, &[self.id()]))
    }
}

fn odds_of_matches(question: Question<'_>, pattern: &Pattern, basis: Basis) -> Option<DropOdds> {
    let answer = question.rate(pattern).ok()?;
    Some(DropOdds::new(&answer, answer.value, basis))
}
