//! Sorts items into groups whose odds come from the same chain.

use std::collections::BTreeMap;

use super::Solver;
use crate::model::ItemId;
use crate::odds::budget::Budgeted;
use crate::odds::equal_rows::EqualRowClasses;
use crate::odds::focus::StateIds;
use crate::odds::influence::Influence;
use crate::plan::NodeId;

pub(super) struct ItemGroups {
    /// The first group is for items that no row names, and may be empty. Of twins, only one is in a group.
    pub groups: Vec<Vec<ItemId>>,
    twins: BTreeMap<ItemId, ItemId>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct GroupKey {
    state: StateIds,
    /// The equal rows that cannot be merged with the others.
    rows_kept_apart: Vec<NodeId>,
}

impl ItemGroups {
    /// The item in the groups that has the odds of this one.
    pub fn stand_in(&self, item: ItemId) -> ItemId {
        self.twins.get(&item).copied().unwrap_or(item)
    }
}

impl Solver<'_> {
    pub(super) fn group_items(
        &self,
        influence: &Influence<'_>,
        items: impl Iterator<Item = ItemId>,
    ) -> Budgeted<ItemGroups> {
        let budget = self.budget();
        let mut result = ItemGroups { groups: vec![Vec::new()], twins: BTreeMap::new() };
        let mut equal_rows_by_item = BTreeMap::new();
        if self.feedback.merges_equal_rows(self.question.horizon) {
            let plan = self.question.first_plan();
            let classes = EqualRowClasses::find(&plan, &self.question.scenario.player, budget)?;
            equal_rows_by_item = classes.rows_by_item();
            result.twins = classes.twins(&plan);
        }

        let mut stand_ins: Vec<_> = items.map(|item| result.stand_in(item)).collect();
        stand_ins.sort_unstable();
        stand_ins.dedup();

        let key_of_unnamed =
            GroupKey { state: influence.state_affecting(&[], budget)?, rows_kept_apart: Vec::new() };
        let mut group_numbers = BTreeMap::from([(key_of_unnamed, 0)]);
        for item in stand_ins {
            let key = GroupKey {
                state: influence.state_affecting(&[item], budget)?,
                rows_kept_apart: equal_rows_by_item.remove(&item).unwrap_or_default(),
            };
            let number = *group_numbers.entry(key).or_insert_with(|| {
                result.groups.push(Vec::new());
                result.groups.len() - 1
            });
            result.groups[number].push(item);
        }
        Ok(result)
    }
}
