//! What a simulation saw of the stacks that match a pattern, and of their groups.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use lootsmith_core::model::{GroupBy, Pattern, PropertyValue};
use lootsmith_core::odds::{GroupRate, Method, Question};
use lootsmith_core::simulate::Tally;
use serde::Serialize;

use super::observed::{Computed, Observed};
use crate::loot::Selection;

#[derive(Default, Serialize)]
pub struct ObservedMatches {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<ObservedPattern>,
    /// In the order of their values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groups: Option<IndexMap<String, Observed>>,
    /// The least certain method of the computed odds.
    #[serde(skip)]
    pub method: Option<Method>,
    /// Whether some odds were too large to compute quickly.
    #[serde(skip)]
    pub lacks_odds: bool,
}

#[derive(Serialize)]
pub struct ObservedPattern {
    pub id: String,
    #[serde(flatten)]
    pub observed: Observed,
}

impl ObservedMatches {
    /// `question` is `None` if there are no odds to compare with.
    pub(super) fn new(
        selection: &Selection,
        pattern: &Pattern,
        tally: &Tally,
        question: Option<&Question<'_>>,
    ) -> Self {
        let mut matches = Self::default();
        if selection.item.is_some() {
            let computed = question.and_then(|question| Computed::new(question, |asked| asked.rate(pattern)));
            let observed = Observed::new(tally, &tally.matches.all, computed.as_ref(), |rate| *rate);
            matches.item = Some(ObservedPattern { id: pattern.to_string(), observed });
            matches.note_odds(computed.as_ref());
        }
        if let Some(by) = selection.by {
            matches.add_groups(by, pattern, tally, question);
        }
        matches
    }

    fn add_groups(&mut self, by: GroupBy, pattern: &Pattern, tally: &Tally, question: Option<&Question<'_>>) {
        let computed =
            question.and_then(|question| Computed::new(question, |asked| asked.groups(by, pattern)));
        let mut values: BTreeSet<&PropertyValue> = tally.matches.groups.keys().collect();
        values
            .extend(computed.iter().flat_map(|computed| &computed.per_event.value).map(|group| &group.value));

        let mut groups = IndexMap::new();
        for value in values {
            let counted = tally.matches.groups.get(value).copied().unwrap_or_default();
            let rate_in = |groups: &Vec<GroupRate>| {
                let found = groups.binary_search_by(|group| group.value.cmp(value));
                found.map(|index| groups[index].rate).unwrap_or_default()
            };
            groups.insert(value.bare(), Observed::new(tally, &counted, computed.as_ref(), rate_in));
        }
        self.groups = Some(groups);
        self.note_odds(computed.as_ref());
    }

    fn note_odds<T>(&mut self, computed: Option<&Computed<T>>) {
        self.method = self.method.max(computed.map(|computed| computed.per_event.method));
        self.lacks_odds |= computed.is_none_or(|computed| computed.per_trial.is_none());
    }
}
