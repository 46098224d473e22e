//! The chain of what a player gains towards a goal, on one table or on several.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::Solver;
use crate::model::{ItemId, Pattern, Reach, TableId, Turn};
use crate::odds::budget::Budgeted;
use crate::odds::chain::ChainState;
use crate::odds::focus::{Focus, StateIds, Tracked};
use crate::odds::followed::Followed;
use crate::odds::influence::Influence;
use crate::odds::measure::JointCounts;
use crate::odds::question::Question;
use crate::odds::sorter::Sorter;

impl Solver<'_> {
    /// The solver's feedback must cover the tables of all the turns. Its question must be about the first turn.
    pub fn gains(&self, sorter: &Rc<Sorter>, turns: &[Turn]) -> Budgeted<Vec<ChainState<JointCounts>>> {
        let patterns = sorter.patterns();
        let tables: BTreeSet<_> = turns.iter().map(|turn| turn.table).collect();
        let focus = match tables.len() {
            1 => self.focus_on_patterns(patterns)?,
            _ => self.focus_on_several_tables(&tables, patterns)?,
        };
        let followed = Followed::for_patterns(self.question.model, patterns);
        let mut builder = self.sorting_builder(sorter.clone(), followed, &focus);
        builder.turns = (tables.len() > 1).then_some(turns);
        builder.build()
    }

    fn focus_on_several_tables(&self, tables: &BTreeSet<TableId>, patterns: &[Pattern]) -> Budgeted<Focus> {
        let items: BTreeSet<ItemId> = patterns.iter().flat_map(Pattern::items).collect();
        let tracked = self.state_of_separate_tables(tables, &Vec::from_iter(items))?;
        Ok(Focus { tracked, ..self.focus_with_all_state(patterns)? })
    }

    /// Leaves out the state that cannot affect the items, unless one table may affect another through it.
    fn state_of_separate_tables(&self, tables: &BTreeSet<TableId>, items: &[ItemId]) -> Budgeted<Tracked> {
        let mut all_state = StateIds::new();
        let mut tracked = StateIds::new();
        for &table in tables {
            let question = Question { table, ..*self.question };
            let own_state = Reach::of(question.model, [table]).state_ids;
            let influence = Influence::new(&question, self.feedback, &self.attempt.failing_rows.borrow());
            let Some(influence) = influence.filter(|_| all_state.is_disjoint(&own_state)) else {
                return Ok(Tracked::All);
            };
            tracked.extend(influence.state_affecting(items, self.budget())?);
            all_state.extend(own_state);
        }
        Ok(Tracked::Only(tracked))
    }
}
