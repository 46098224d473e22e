//! Prints observed and expected rates, for a person and as CSV.

use lootsmith_core::odds::Method;
use lootsmith_diagnostics::wording::{grouped, percent, plural};
use lootsmith_world::answers::{ItemRates, ObservedRate, StatsAnswer, TableRates};

use crate::failure::Outcome;
use crate::output::Out;
use crate::output::grid::{self, Cell, Grid, left, right};

/// With more values of luck than this, only those that look wrong are shown.
const MOST_LUCKS: usize = 12;

pub fn human(answer: &StatsAnswer, out: &mut Out) -> Outcome {
    for (name, table) in &answer.tables {
        if !table.items.is_empty() {
            print_table(name, table, out)?;
        }
    }
    let items: Vec<&ItemRates> = answer.tables.values().flat_map(|table| table.items.values()).collect();
    let has_unanswered = items.iter().any(|item| item.overall.unanswered_events > 0);
    let is_plausible = items.iter().all(|item| item.is_plausible());
    if items.is_empty() {
        out.line("No logged event matches.")
    } else if is_plausible && has_unanswered {
        out.line("No fault was found, but the events without odds could not be checked.")
    } else if is_plausible {
        out.line("Every gap is plausible: luck alone explains it.")
    } else {
        out.line(
            "A gap marked as a fault comes by luck less than once in 100,000. \
             Look for a reused seed, a restored backup or an edited log.",
        )
    }
}

pub fn csv(answer: &StatsAnswer, out: &mut Out) -> Outcome {
    let headings = ["table", "item", "luck", "events", "hits", "total", "observed", "expected", "plausible"];
    let mut rows = Vec::new();
    for (name, table) in &answer.tables {
        for (item, rates) in &table.items {
            rows.push(csv_row(name, item, grid::text("all"), &rates.overall));
            for at_luck in &rates.by_luck {
                rows.push(csv_row(name, item, grid::number(at_luck.luck), &at_luck.rate));
            }
        }
    }
    grid::csv(&headings, rows, out)?;
    for (name, table) in answer.tables.iter().filter(|(_, table)| table.method != Method::Exact) {
        out.note(format!("the expected rates of {name} are {}", table.method.name()))?;
    }
    Ok(())
}

fn print_table(name: &str, table: &TableRates, out: &mut Out) -> Outcome {
    let mut heading = format!("{name}: {}", plural(table.events, "event"));
    if table.unanswered_events > 0 {
        heading += &format!(" ({} with odds too large to compute)", grouped(table.unanswered_events));
    } else if table.method != Method::Exact {
        heading += &format!(" (expected rates are {})", table.method.name());
    }
    out.heading(heading)?;

    let mut grid = Grid::new([
        left("item"),
        right("luck"),
        right("events"),
        right("hits"),
        right("observed"),
        right("expected"),
        left("gap"),
    ])
    .indented();
    for (item, rates) in &table.items {
        if let [only] = &rates.by_luck[..] {
            grid.row(human_row(item, only.luck.to_string(), &rates.overall));
            continue;
        }
        grid.row(human_row(item, "all".to_owned(), &rates.overall));
        for at_luck in &rates.by_luck {
            if rates.by_luck.len() <= MOST_LUCKS || !at_luck.rate.plausible {
                grid.row(human_row("", at_luck.luck.to_string(), &at_luck.rate));
            }
        }
    }
    grid.print(out)
}

fn human_row(item: &str, luck: String, rate: &ObservedRate) -> [String; 7] {
    let gap = match rate.plausible {
        _ if !rate.is_compared() => "not compared",
        true => "plausible",
        false => "points to a fault",
    };
    let expected = match rate.unanswered_events {
        _ if !rate.is_compared() => "unknown".to_owned(),
        0 => percent(rate.expected),
        _ => format!("at least {}", percent(rate.expected)),
    };
    [
        item.to_owned(),
        luck,
        grouped(rate.events),
        grouped(rate.hits),
        percent(rate.observed),
        expected,
        gap.to_owned(),
    ]
}

fn csv_row(table: &str, item: &str, luck: Cell, rate: &ObservedRate) -> Vec<Cell> {
    vec![
        grid::text(table),
        grid::text(item),
        luck,
        grid::number(rate.events),
        grid::number(rate.hits),
        grid::number(rate.total),
        grid::number(rate.observed),
        if rate.unanswered_events == 0 { grid::number(rate.expected) } else { grid::text("") },
        if rate.is_compared() { grid::number(rate.plausible) } else { grid::text("") },
    ]
}
