//! The odds of one item from a table that the game rolls. Each table's odds are computed once.

use std::cell::OnceCell;

use crate::model::{Horizon, ItemId, Reach, TableId};
use crate::odds::{Answer, Effort, Method, Question, Rate, Summary};
use crate::player::ActiveStatus;

/// A smaller relative difference comes from rounding.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy)]
pub struct DropOdds {
    pub rate: Rate,
    pub method: Method,
    /// Whether `rate` is that of the long run. It is if that differs, because the long run decides the cost.
    pub long_run: bool,
    /// Whether the long run was computed. It is not for a table that only statuses change.
    pub checked_long_run: bool,
    /// Whether the item stops dropping permanently, as with `once`. Then `rate` gives no cost.
    pub runs_out: bool,
    pub(super) is_complete: bool,
}

pub(super) struct EntryTable<'a> {
    question: Question<'a>,
    /// It includes the hooks of the statuses that the player starts with.
    reach: Reach,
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
            }
        }
        Self { question, reach, first_event: OnceCell::new(), long_run: OnceCell::new() }
    }

    pub fn id(&self) -> TableId {
        self.question.table
    }

    pub fn may_drop(&self, item: ItemId) -> bool {
        self.reach.may_drop(item)
    }

    /// The odds of the first event, if they have been computed.
    pub fn known_odds(&self) -> Option<&Answer<Summary>> {
        self.first_event.get()?.as_ref()
    }

    /// What the odds that were computed so far cover.
    pub fn known_horizon(&self) -> Horizon {
        match self.long_run.get() {
            Some(Some(_)) => Horizon::LongRun,
            Some(None) | None => Horizon::Event,
        }
    }

    /// `None` if the odds are too large to compute.
    pub fn drop_odds(&self, item: ItemId) -> Option<DropOdds> {
        let first_event = self.first_event.get_or_init(|| self.question.odds().ok()).as_ref()?;
        let mut odds = DropOdds {
            rate: first_event.value.rate(item),
            method: first_event.method,
            long_run: false,
            checked_long_run: false,
            runs_out: false,
            is_complete: first_event.is_complete(),
        };
        let Some(long_run) = self.long_run.get_or_init(|| self.compute_long_run()) else { return Some(odds) };
        odds.checked_long_run = true;
        let later_rate = long_run.value.rate(item);
        if later_rate.chance == 0.0 {
            odds.runs_out = odds.rate.chance > 0.0 && long_run.is_complete();
        } else if (later_rate.chance / odds.rate.chance - 1.0).abs() > ROUNDING {
            odds.rate = later_rate;
            odds.method = long_run.method;
            odds.long_run = true;
            odds.is_complete = long_run.is_complete();
        }
        Some(odds)
    }

    fn compute_long_run(&self) -> Option<Answer<Summary>> {
        let question = self.question.over(Horizon::LongRun);
        if self.reach.has_pity || self.reach.has_once_per_player {
            question.odds().ok()
        } else if self.reach.asks {
            // Following an inventory with full effort can take seconds.
            question.with_effort(Effort::Minimal).odds().ok()
        } else {
            None
        }
    }
}
