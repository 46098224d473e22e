//! What a reader of an answer must know, besides its method.
//!
//! An answer can be exact and still mislead. For example, pity may make later events differ from the first one.
//! Code that shows an answer must also show [`Question::caveats`].

mod caveat;
mod inputs;
mod long_run;
mod properties;

use std::sync::Arc;

pub use caveat::{Caveat, LongRunChange, LongRunDifference, RateChange, UntestedValue};

use super::{Answer, Effort, GroupRate, Horizon, Question, Rate, Summary, Wait};
use crate::model::{GroupBy, ItemId, Pattern, Row, Unknown};

impl Question<'_> {
    /// All the caveats of an answer to this question.
    ///
    /// This may compute more odds with [`Effort::Minimal`], to compare the first event with the long run.
    pub fn caveats<T: AnswerValue>(&self, answer: &Answer<T>) -> Vec<Caveat> {
        self.caveats_about(None, answer)
    }

    /// As [`Self::caveats`], for a reader who cares most about this item.
    pub fn caveats_about<T: AnswerValue>(&self, item: Option<ItemId>, answer: &Answer<T>) -> Vec<Caveat> {
        let question = self.over(T::horizon(self.horizon));
        let compares_long_run = question.may_differ_from_long_run();
        let needs_summary = compares_long_run || self.model.has_inferred_inputs;

        let mut extra_answer = None;
        if needs_summary && answer.value.summary().is_none() {
            extra_answer = self.over(Horizon::Event).with_effort(Effort::Minimal).odds().ok();
        }
        let summary = answer.value.summary().or(extra_answer.as_ref().map(|extra| &extra.value));

        let long_run_change = match summary {
            _ if !compares_long_run => None,
            Some(first_event) => long_run::compare(&question, first_event, item),
            None => Some(LongRunChange::NotCompared),
        };
        let mut caveats = question.list_caveats(long_run_change, summary, &answer.unknowns);
        caveats.extend(T::own_caveat(self.horizon));
        caveats
    }

    /// As [`Self::caveats`], for a reader who cares most about the stacks that match a pattern, or about their groups.
    ///
    /// Their odds can change in the long run although those of every item stay the same.
    pub fn caveats_about_matches<T: AnswerValue>(
        &self,
        pattern: &Pattern,
        by: Option<GroupBy>,
        answer: &Answer<T>,
    ) -> Vec<Caveat> {
        self.caveats_about_all(std::slice::from_ref(pattern), by, answer)
    }

    /// As [`Self::caveats_about_matches`], for any number of patterns. The first one that changes in the long run is named.
    pub fn caveats_about_all<T: AnswerValue>(
        &self,
        patterns: &[Pattern],
        by: Option<GroupBy>,
        answer: &Answer<T>,
    ) -> Vec<Caveat> {
        let mut caveats = self.caveats_about(patterns.first().and_then(Pattern::only_id), answer);
        let question = self.over(T::horizon(self.horizon));
        let mut not_items = patterns.iter().filter(|pattern| pattern.only_id().is_none() || by.is_some());
        if question.may_differ_from_long_run()
            && let Some(change) =
                not_items.find_map(|pattern| long_run::compare_matches(&question, pattern, by))
        {
            caveats.retain(|caveat| !caveat.is_about_long_run());
            caveats.insert(0, Caveat::LongRunDiffers(long_run::difference(&question, change)));
        }
        caveats.extend(patterns.iter().flat_map(|pattern| self.caveats_of_pattern(pattern)));
        caveats
    }

    /// The caveats that come from the pattern itself.
    pub fn caveats_of_pattern(&self, pattern: &Pattern) -> Vec<Caveat> {
        properties::texts_never_given(self, pattern)
    }

    /// As [`Self::caveats`], for callers that ask many questions. It computes no odds.
    ///
    /// So it says only that the long run may differ. It notices that nothing drops only in an answer of
    /// [`Self::odds`].
    pub fn quick_caveats<T: AnswerValue>(&self, answer: &Answer<T>) -> Vec<Caveat> {
        let question = self.over(T::horizon(self.horizon));
        let long_run_change = question.may_differ_from_long_run().then_some(LongRunChange::NotCompared);
        let mut caveats = question.list_caveats(long_run_change, answer.value.summary(), &answer.unknowns);
        caveats.extend(T::own_caveat(self.horizon));
        caveats
    }

    /// As [`Self::quick_caveats`], for figures that are not an [`Answer`], such as those of a simulation.
    pub fn caveats_without_answer(&self) -> Vec<Caveat> {
        let long_run_change = self.may_differ_from_long_run().then_some(LongRunChange::NotCompared);
        let plan = self.scenario.bind(self.model, self.table);
        self.list_caveats(long_run_change, None, &plan.unknowns)
    }

    fn may_differ_from_long_run(&self) -> bool {
        self.horizon == Horizon::Event && self.evolves()
    }

    fn list_caveats(
        &self,
        long_run_change: Option<LongRunChange>,
        summary: Option<&Summary>,
        unknowns: &[Unknown],
    ) -> Vec<Caveat> {
        let mut caveats = Vec::new();
        if let Some(change) = long_run_change {
            caveats.push(Caveat::LongRunDiffers(long_run::difference(self, change)));
        }
        caveats.extend(inputs::untested_values(self).into_iter().map(Caveat::UntestedInputValue));
        if summary.is_some_and(|summary| inputs::nothing_drops(self, summary)) {
            caveats.push(Caveat::NothingDrops);
        }
        if summary.is_some() && self.is_made_for_with() {
            caveats.push(Caveat::OnlyProperties);
        }
        if self.has_timed_patches() {
            match self.scenario.at {
                None => caveats.push(Caveat::TimedPatchesLeftOut),
                Some(at) if self.horizon != Horizon::Event => caveats.push(Caveat::TimedPatchesHeld { at }),
                Some(_) => {}
            }
        }
        if self.may_pass_limits() {
            caveats.push(Caveat::LimitsMayBePassed);
        }
        if !self.model.left_out.is_empty() {
            caveats.push(Caveat::FilesLeftOut(self.model.left_out.clone()));
        }
        caveats.extend(self.model.assumptions.get(&self.table).copied().map(Caveat::Assumption));
        for Unknown { what, origin } in unknowns {
            caveats.push(Caveat::UnknownContent { what: what.clone(), origin: *origin });
        }
        caveats
    }

    fn has_timed_patches(&self) -> bool {
        if self.model.patch_times.is_empty() {
            return false;
        }
        // This includes the tables that only a status's hook rolls.
        let reach = self.feedback().reach;
        reach.tables.iter().any(|table| !self.model.tables[*table].timed.is_empty())
    }
}

/// The value of an answer, as far as caveats need to know it.
pub trait AnswerValue {
    /// The events that the value is about. Some kinds of question ignore the horizon that was asked for.
    fn horizon(asked: Horizon) -> Horizon {
        asked
    }

    /// A caveat that only this kind of question has.
    fn own_caveat(_horizon: Horizon) -> Option<Caveat> {
        None
    }

    /// The odds of all items, if the value has them.
    fn summary(&self) -> Option<&Summary> {
        None
    }
}

/// The value of [`Question::odds`].
impl AnswerValue for Summary {
    fn summary(&self) -> Option<&Summary> {
        Some(self)
    }
}

/// The value of [`Question::rate`].
impl AnswerValue for Rate {}

/// The value of [`Question::rates`].
impl AnswerValue for Vec<Rate> {}

/// The value of [`Question::groups`].
impl AnswerValue for Vec<GroupRate> {}

/// The value of [`Question::counts`].
impl AnswerValue for Vec<(u64, f64)> {}

/// The value of [`Question::all_of`].
impl AnswerValue for f64 {
    fn own_caveat(horizon: Horizon) -> Option<Caveat> {
        matches!(horizon, Horizon::Within(2..)).then_some(Caveat::AllInOneEvent)
    }
}

/// The value of [`Question::tries`].
impl AnswerValue for Vec<Wait> {
    fn horizon(_asked: Horizon) -> Horizon {
        Horizon::LongRun
    }
}

/// The value of [`Question::waits`].
impl AnswerValue for Vec<Vec<(u64, f64)>> {
    fn horizon(_asked: Horizon) -> Horizon {
        Horizon::LongRun
    }
}

/// The value of [`Question::rows`].
impl AnswerValue for Vec<(Arc<Row>, f64)> {
    fn horizon(_asked: Horizon) -> Horizon {
        Horizon::Event
    }
}
