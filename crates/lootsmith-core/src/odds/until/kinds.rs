//! Sorts stacks into kinds, by what they can be used for.
//!
//! A *use* is one need of the goal, or the choices of one ingredient. Stacks with the same uses have the same kind. So
//! for the goal `#weapon=10`, all weapons are one kind, and a player's progress is one number.

use std::collections::BTreeMap;

use crate::model::{Id, Instance, ItemId, Model, Pattern, Stack};

/// An index into the kinds.
pub type Kind = usize;

/// For a kind with more items than this, only the first is named.
const MOST_NAMED_ITEMS: usize = 3;

#[derive(Clone, Debug)]
pub struct Kinds {
    /// One for each use. The needs come first.
    patterns: Vec<Pattern>,
    need_count: usize,
    kinds: Vec<KindContent>,
    /// By item.
    items: Vec<ItemKinds>,
}

#[derive(Clone, Debug)]
struct KindContent {
    uses: Vec<usize>,
    items: Vec<ItemId>,
}

#[derive(Clone, Debug, Default)]
struct ItemKinds {
    /// The uses that also test properties.
    testing_uses: Vec<usize>,
    /// The index has a bit for each of those, which is set if a stack passes its tests.
    by_passed_tests: Vec<Option<Kind>>,
}

impl Kinds {
    pub fn new(model: &Model, patterns: Vec<Pattern>, need_count: usize) -> Self {
        let mut uses_by_item = vec![Vec::new(); model.items.len()];
        for (index, pattern) in patterns.iter().enumerate() {
            for item in pattern.items() {
                uses_by_item[item.index()].push(index);
            }
        }

        let mut kinds = Self { patterns, need_count, kinds: Vec::new(), items: Vec::new() };
        let mut kinds_by_uses = BTreeMap::new();
        for (item, uses) in model.items.ids().zip(uses_by_item) {
            let (plain_uses, testing_uses): (Vec<_>, Vec<_>) =
                uses.into_iter().partition(|index| kinds.patterns[*index].tests().is_empty());
            let mut by_passed_tests = Vec::new();
            for passed in 0..1_usize << testing_uses.len() {
                let passing = testing_uses.iter().enumerate().filter(|(bit, _)| (passed >> bit) & 1 == 1);
                let mut uses = plain_uses.clone();
                uses.extend(passing.map(|(_, index)| *index));
                uses.sort_unstable();
                by_passed_tests.push(kinds.add(item, uses, &mut kinds_by_uses));
            }
            kinds.items.push(ItemKinds { testing_uses, by_passed_tests });
        }
        kinds
    }

    fn add(
        &mut self,
        item: ItemId,
        uses: Vec<usize>,
        known: &mut BTreeMap<Vec<usize>, Kind>,
    ) -> Option<Kind> {
        if uses.is_empty() {
            return None;
        }
        let kind = *known.entry(uses.clone()).or_insert(self.kinds.len());
        if kind == self.kinds.len() {
            self.kinds.push(KindContent { uses, items: Vec::new() });
        }
        self.kinds[kind].items.push(item);
        Some(kind)
    }

    pub fn count(&self) -> usize {
        self.kinds.len()
    }

    /// One for each use.
    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    pub fn uses(&self, kind: Kind) -> &[usize] {
        &self.kinds[kind].uses
    }

    /// How many needs of the goal it can serve. A kind that serves only recipes counts as serving one.
    pub fn need_count(&self, kind: Kind) -> usize {
        self.uses(kind).iter().filter(|index| **index < self.need_count).count().max(1)
    }

    pub fn items(&self, kind: Kind) -> &[ItemId] {
        &self.kinds[kind].items
    }

    /// `None` if the stack is of no use.
    pub fn of_stack(&self, stack: &Instance) -> Option<Kind> {
        let ItemKinds { testing_uses, by_passed_tests } = &self.items[stack.item.index()];
        let mut passed = 0;
        for (bit, index) in testing_uses.iter().enumerate() {
            passed |= usize::from(self.patterns[*index].matches(stack)) << bit;
        }
        by_passed_tests[passed]
    }

    /// An item that is crafted, or that the player starts with, has no properties.
    pub fn of_plain_item(&self, item: ItemId) -> Option<Kind> {
        self.of_stack(&Stack { item, count: 1 }.into())
    }

    /// The kind that has the same stacks as a kind of `other`, which must test the properties of its items alike.
    pub fn same_as(&self, other: &Self, kind: Kind) -> Option<Kind> {
        let item = other.items(kind)[0].index();
        let passed = other.items[item].by_passed_tests.iter().position(|found| *found == Some(kind))?;
        self.items[item].by_passed_tests[passed]
    }

    /// An item's id, or a pattern of the goal.
    pub fn name(&self, model: &Model, kind: Kind) -> String {
        let KindContent { uses, items } = &self.kinds[kind];
        let needs = uses.iter().filter(|index| **index < self.need_count).map(|index| &self.patterns[*index]);
        if let Some(testing) = needs.clone().find(|pattern| !pattern.tests().is_empty()) {
            return testing.to_string();
        }
        match needs.min_by_key(|pattern| pattern.items().count()) {
            Some(narrowest) if items.len() > 1 => narrowest.to_string(),
            _ => name_of_choices(model, items),
        }
    }
}

pub fn name_of_choices(model: &Model, items: &[ItemId]) -> String {
    let names: Vec<_> = items.iter().map(|item| model.items.name(*item)).collect();
    if names.len() > MOST_NAMED_ITEMS {
        format!("{} or any of {} others", names[0], names.len() - 1)
    } else {
        names.join(" or ")
    }
}
