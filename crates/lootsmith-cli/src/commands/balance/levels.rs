//! The standard player at each level.

use lootsmith_combat::{Amount, Level};
use lootsmith_diagnostics::wording::number;
use serde_json::json;

use crate::failure::Outcome;
use crate::flags::TableFormat;
use crate::output::grid::Grid;
use crate::output::{Out, grid};

pub fn print(levels: &[Level<'_>], format: TableFormat, out: &mut Out) -> Outcome {
    let Some(first) = levels.first() else { return Ok(()) };
    let with_systems = format == TableFormat::Csv;
    let headings: Vec<_> = columns(first, with_systems).into_iter().map(|(heading, _)| heading).collect();
    let rows = levels.iter().map(|level| columns(level, with_systems).into_iter().map(|(_, figure)| figure));
    match format {
        TableFormat::Json => {
            out.json(&json!({"levels": levels.iter().map(super::json::level).collect::<Vec<_>>()}))
        }
        TableFormat::Csv => grid::csv(&headings, rows.map(|row| row.map(grid::number).collect()), out),
        TableFormat::Human => {
            let mut table = Grid::new(headings.iter().map(|heading| format!(">{heading}")));
            rows.for_each(|row| table.row(row.map(number)));
            table.print(out)
        }
    }
}

fn columns(level: &Level<'_>, with_systems: bool) -> Vec<(String, f64)> {
    let (rules, standard) = (&level.solution.parameters, level.evaluate(&level.standard));
    let amounts = Amount::ALL.map(|amount| (amount.name(), level.standard[amount]));
    let results = [("dps", standard.dps), ("ehp", standard.ehp.unwrap_or(0.0)), ("edps", standard.edps)];
    let figures =
        [("level", level.level as f64), ("growth", level.growth)].into_iter().chain(amounts).chain(results);
    let mut columns: Vec<_> = figures.map(|(heading, figure)| (heading.to_owned(), figure)).collect();
    if with_systems {
        columns.extend([
            ("fight_seconds".to_owned(), rules.fight_seconds),
            ("fight_seconds_with_skills".to_owned(), rules.fight_seconds_with_skills()),
        ]);
        for (system, shares) in &rules.systems {
            columns.extend(Amount::ALL.map(|amount| {
                (format!("{system}.{}", amount.name()), shares[amount] * level.standard[amount])
            }));
        }
    }
    columns
}
