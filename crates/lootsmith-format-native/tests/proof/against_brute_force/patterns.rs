//! The questions about patterns, groups and value.

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_core::model::{GroupBy, Horizon};
use lootsmith_core::odds::{Answer, Summary};

use super::{Case, EVENTS, Expected, count, mean, positive};
use crate::known_patterns::{ITEM_PATTERNS, KnownPattern, groupings_for, groups_of, patterns_for};
use crate::lifetime::count_if;
use crate::spec::ITEMS;
use crate::stack::{ITEM_FACTS, Stack, value_json};

impl Case<'_> {
    pub(super) fn patterns(&self, horizon: Horizon, expected: Expected<'_>) {
        let question = self.ask(horizon);
        let known = patterns_for(self.pack);
        let patterns: Vec<_> = known.iter().map(|known| known.parse(self.loaded)).collect();

        // Each pattern is also asked alone, since the engine then follows fewer properties.
        let together = self.coverage.note(question.rates(&patterns));
        for (index, pattern) in patterns.iter().enumerate() {
            let what = format!("{pattern}, {horizon:?}");
            let counts = expected(&|dropped| known[index].count(dropped));
            if let Some(answer) = &together {
                self.agree_on_rate(answer, answer.value[index], &counts, &format!("{what}, among others"));
            }
            if let Some(answer) = self.coverage.note(question.rate(pattern)) {
                self.agree_on_rate(&answer, answer.value, &counts, &what);
            }
            if index == 1
                && let Some(answer) = self.coverage.note(question.counts(pattern))
            {
                self.agree_on_counts(&answer, &counts, &what);
            }
        }

        if let Some(answer) = self.coverage.note(question.all_matching(&patterns[..2])) {
            let both = expected(&|dropped| known[..2].iter().all(|known| known.count(dropped) > 0).into());
            let what = format!("both {} and {}, {horizon:?}", patterns[0], patterns[1]);
            self.agree(&answer, answer.value, positive(&both), &what);
        }

        let filters = [known[1], &ITEM_PATTERNS[0], known[known.len() - 1]];
        for (by, filter) in groupings_for(self.pack).into_iter().zip(filters) {
            self.groups(horizon, by, filter, expected);
        }
        if self.pack.has_properties() {
            self.variants(horizon, expected);
        }
    }

    fn variants(&self, horizon: Horizon, expected: Expected<'_>) {
        let maker = self.loaded.model.properties.find("maker").unwrap();
        let Some(answer) = self.coverage.note(self.ask(horizon).variants(maker)) else { return };
        let mut found = BTreeMap::new();
        for (variant, mean) in &answer.value {
            let item = ITEMS.iter().position(|name| self.loaded.item(name) == variant.item).unwrap();
            found.insert((item, variant.value.as_ref().and_then(|value| value.value().text())), *mean);
        }
        let variant_of = |stack: &Stack| (stack.item, stack.properties.maker);
        let possible = self.possible_stacks();
        for variant in BTreeSet::from_iter(possible.iter().map(variant_of).chain(found.keys().copied())) {
            let counts = expected(&|dropped| count_if(dropped, |stack| variant_of(stack) == variant));
            let what = format!("mean of {variant:?}, {horizon:?}");
            self.agree(&answer, found.get(&variant).copied().unwrap_or(0.0), mean(&counts), &what);
        }
    }

    fn possible_stacks(&self) -> BTreeSet<Stack> {
        let steps = self.lifetime.transitions.iter().flatten();
        steps.flat_map(|step| step.stacks.iter().flatten().copied()).collect()
    }

    pub(super) fn mean_value(&self, answer: &Answer<Summary>, expected: Expected<'_>) {
        let mut value = 0.0;
        for (item, facts) in ITEM_FACTS.iter().enumerate() {
            value += facts.value.unwrap_or(0.0) * mean(&expected(&|dropped| count(dropped, item)));
        }
        self.agree(answer, answer.value.mean_value(&self.loaded.model).unwrap(), value, "value");
    }

    pub(super) fn tries_for_a_pattern(&self) {
        let known = patterns_for(self.pack)[1];
        let ever = self.lifetime.ever(EVENTS, |dropped| known.count(dropped) > 0);
        self.tries((&known.parse(self.loaded)).into(), &ever);
    }

    fn groups(&self, horizon: Horizon, by: &str, filter: &KnownPattern, expected: Expected<'_>) {
        let group_by = GroupBy::parse(&self.loaded.model, by).unwrap();
        let answered = self.ask(horizon).groups(group_by, &filter.parse(self.loaded));
        let Some(answer) = self.coverage.note(answered) else { return };
        assert!(answer.value.is_sorted_by(|a, b| a.value < b.value));
        let groups = answer.value.iter();
        let found: BTreeMap<_, _> =
            groups.map(|group| (value_json(group.value.value()).to_string(), group.rate)).collect();

        let mut members = BTreeMap::<String, BTreeSet<Stack>>::new();
        members.extend(found.keys().map(|value| (value.clone(), BTreeSet::new())));
        for stack in self.possible_stacks().into_iter().filter(filter.matches) {
            for value in groups_of(&stack, by) {
                members.entry(value).or_default().insert(stack);
            }
        }

        for (value, members) in members {
            let counts = expected(&|dropped| count_if(dropped, |stack| members.contains(stack)));
            let what = format!("{} with the {by} {value}, {horizon:?}", filter.text);
            self.agree_on_rate(&answer, found.get(&value).copied().unwrap_or_default(), &counts, &what);
        }
    }
}
