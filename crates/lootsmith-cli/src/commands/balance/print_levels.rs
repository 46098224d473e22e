//! Prints the standard player at each level, for a person and as CSV.

use lootsmith_answers::balance::{LevelFigures, LevelsAnswer};
use lootsmith_combat::Amount;
use lootsmith_diagnostics::wording::number;

use crate::failure::Outcome;
use crate::output::Out;
use crate::output::grid::{self, Grid, right};

pub fn human(answer: &LevelsAnswer, out: &mut Out) -> Outcome {
    let Some(first) = answer.levels.first() else { return Ok(()) };
    let mut table = Grid::new(main_columns(first).iter().map(|column| right(&column.heading)));
    for level in &answer.levels {
        table.row(main_columns(level).iter().map(|column| number(column.figure)));
    }
    table.print(out)
}

pub fn csv(answer: &LevelsAnswer, out: &mut Out) -> Outcome {
    let Some(first) = answer.levels.first() else { return Ok(()) };
    let headings: Vec<String> = all_columns(first).into_iter().map(|column| column.heading).collect();
    let row = |level| all_columns(level).iter().map(|column| grid::number(column.figure)).collect();
    grid::csv(&headings, answer.levels.iter().map(row), out)
}

struct Column {
    heading: String,
    figure: f64,
}

fn column(heading: &str, figure: f64) -> Column {
    Column { heading: heading.to_owned(), figure }
}

fn main_columns(level: &LevelFigures) -> Vec<Column> {
    let standard = &level.standard;
    let mut columns = vec![column("level", level.level as f64), column("growth", level.growth)];
    for amount in Amount::ALL {
        columns.push(column(amount.name(), standard.points[amount]));
    }
    columns.push(column("dps", standard.dps));
    columns.push(column("ehp", standard.ehp.unwrap_or(0.0)));
    columns.push(column("edps", standard.edps));
    columns
}

fn all_columns(level: &LevelFigures) -> Vec<Column> {
    let mut columns = main_columns(level);
    columns.push(column("fight_seconds", level.fight_seconds));
    columns.push(column("fight_seconds_with_skills", level.fight_seconds_with_skills));
    for (system, points) in &level.systems {
        for amount in Amount::ALL {
            columns.push(column(&format!("{system}.{}", amount.name()), points[amount]));
        }
    }
    columns
}
