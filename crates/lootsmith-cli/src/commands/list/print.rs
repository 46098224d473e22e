//! The answer of `list`, for people and as CSV.

use lootsmith_answers::loot::list::{ListAnswer, ListedTable};
use lootsmith_core::odds::Method;
use lootsmith_diagnostics::wording::{grouped, plural};

use crate::failure::Outcome;
use crate::output::Out;
use crate::output::grid::{self, Grid, left};

pub fn human(answer: &ListAnswer, out: &mut Out) -> Outcome {
    let mut grid = Grid::new([left("table"), left("pack"), left("odds")]);
    for table in &answer.tables {
        let pack = table.pack.rsplit('/').next().filter(|name| !name.is_empty()).unwrap_or(".");
        let reason = table.unknown.first().map(|unknown| format!(": {}", unknown.what));
        grid.row([
            table.id.clone(),
            pack.to_owned(),
            format!("{}{}", method_name(table), reason.unwrap_or_default()),
        ]);
    }
    grid.print(out)?;
    let exact = answer.tables.iter().filter(|table| table.method == Some(Method::Exact)).count();
    let tables = plural(answer.tables.len(), "table");
    out.line(format!("{tables}, {} with exact odds at these inputs.", grouped(exact as u64)))
}

pub fn csv(answer: &ListAnswer, out: &mut Out) -> Outcome {
    let row = |table: &ListedTable| {
        [&table.id, &table.pack, &table.file, method_name(table)].map(grid::text).into()
    };
    grid::csv(&["table", "pack", "file", "method"], answer.tables.iter().map(row).collect::<Vec<_>>(), out)
}

fn method_name(table: &ListedTable) -> &str {
    table.method.map_or("too large", |method| method.name())
}
