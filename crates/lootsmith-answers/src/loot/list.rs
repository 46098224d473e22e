//! The answer of `list`.

use lootsmith_core::TableId;
use lootsmith_core::odds::{Allowance, Effort, Method, Question};
use lootsmith_core::plan::Scenario;
use lootsmith_core::support::parallel;
use lootsmith_format::Checked;
use serde::Serialize;

use super::odds::UnknownContent;

#[derive(Serialize)]
pub struct ListAnswer {
    /// Those of the last pack come first.
    pub tables: Vec<ListedTable>,
    /// The files and folders that the game does not load.
    pub left_out: Vec<String>,
}

#[derive(Serialize)]
pub struct ListedTable {
    pub id: String,
    pub pack: String,
    pub file: String,
    pub line: usize,
    /// How the odds of one event are found. `None` if they are too large to compute or to sample.
    pub method: Option<Method>,
    /// What makes them partial.
    pub unknown: Vec<UnknownContent>,
}

impl ListAnswer {
    /// Only the tables whose ids hold `filter`. `own_pack` is the label of the last pack.
    pub fn compute(
        pack: &Checked,
        own_pack: &str,
        filter: &str,
        scenario: &Scenario,
        allowance: &Allowance,
    ) -> Self {
        let ids: Vec<_> =
            pack.model.tables.ids().filter(|table| pack.model.tables.name(*table).contains(filter)).collect();
        // Most tables are small. The few others then share the allowance.
        let mut tables = parallel::map(&ids, |table| {
            ListedTable::new(
                pack,
                &Question::new(pack.calculator(), *table, scenario).with_effort(Effort::Minimal),
            )
        });
        let is_hard = |listed: &ListedTable| matches!(listed.method, None | Some(Method::Bounded));
        let hard: Vec<(_, &TableId)> =
            tables.iter_mut().zip(&ids).filter(|(listed, _)| is_hard(listed)).collect();
        for (tables_left, (listed, table)) in (1..=hard.len()).rev().zip(hard) {
            let share = allowance.for_one_of(tables_left);
            *listed = ListedTable::new(
                pack,
                &Question::new(pack.calculator(), *table, scenario).with_allowance(&share),
            );
        }
        tables.sort_by_key(|listed| listed.pack != own_pack);
        Self { tables, left_out: pack.model.left_out.iter().map(ToString::to_string).collect() }
    }
}

impl ListedTable {
    fn new(pack: &Checked, question: &Question<'_>) -> Self {
        let origin = pack.model.tables[question.table].origin;
        let text = pack.sources.text(origin);
        let answer = question.odds().ok();
        let unknowns = answer.iter().flat_map(|answer| &answer.unknowns);
        Self {
            id: pack.model.tables.name(question.table).to_owned(),
            pack: text.pack.clone(),
            file: text.path.clone(),
            line: text.line_of(origin.start) + 1,
            method: answer.as_ref().map(|answer| answer.method),
            unknown: unknowns.map(|unknown| UnknownContent::new(unknown, &pack.sources)).collect(),
        }
    }
}
