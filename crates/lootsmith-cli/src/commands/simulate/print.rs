//! The answer of `simulate`, for people and as CSV.

use lootsmith_answers::loot::simulate::{SimulationAnswer, SimulationFailure};
use lootsmith_answers::loot::{display_name, note};
use lootsmith_core::Model;
use lootsmith_core::odds::{Method, Question};
use lootsmith_core::simulate::Simulation;
use lootsmith_diagnostics::wording::{number, one_in, percent, plural, significant};
use lootsmith_format::Checked;
use lootsmith_source::Sources;

use crate::failure::Outcome;
use crate::output::diagnostics::print_faults;
use crate::output::grid::{self, Grid, left, right};
use crate::output::{Out, figures};

const CSV_HEADINGS: [&str; 9] =
    ["item", "name", "hits", "total", "chance", "mean", "low", "high", "computed_chance"];

pub fn human(
    pack: &Checked,
    simulation: &Simulation<'_>,
    answer: &SimulationAnswer,
    out: &mut Out,
) -> Outcome {
    let mut events = plural(simulation.events, "event");
    if let Some(players) = simulation.players {
        events += &format!(" for each of {}, {} s apart", plural(players.count, "player"), players.interval);
    }
    out.heading(format!("{}: {events}, seed {}", pack.model.tables.name(simulation.table), answer.seed))?;
    figures::print_assumptions(
        &Question::new(pack.calculator(), simulation.table, simulation.scenario),
        out,
    )?;

    item_grid(&pack.model, answer).print(out)?;
    if answer.items.values().any(|item| item.disagrees) {
        out.line(
            "A gap that large comes by luck less than once in 100,000. \
             If it returns with another seed, it is a fault in Lootsmith.",
        )?;
    }
    print_notes(answer, out)
}

fn item_grid(model: &Model, answer: &SimulationAnswer) -> Grid {
    let method = answer.method.map(|method| method.name()).unwrap_or_default();
    let headings = [
        left("item"),
        left("name"),
        right("observed"),
        right("95% interval"),
        right("1 in"),
        right("mean"),
        right("players with one"),
        right(method),
        left(""),
    ];
    let mut grid = Grid::new(headings).indented();
    for (id, item) in &answer.items {
        let share_of_players = item.players.zip(answer.players).map(|(some, all)| some as f64 / all as f64);
        grid.row([
            id.clone(),
            display_name(model, item.item),
            percent(item.chance),
            format!("{} to {}%", significant(item.low * 100.0, 4), significant(item.high * 100.0, 4)),
            if item.hits > 0 { one_in(item.chance) } else { "-".to_owned() },
            number(item.mean),
            share_of_players.map(percent).unwrap_or_default(),
            item.computed.map(|rate| percent(rate.chance)).unwrap_or_default(),
            if item.disagrees { "← disagrees".to_owned() } else { String::new() },
        ]);
    }
    if answer.empty > 0.0 {
        grid.row([
            "(nothing)".to_owned(),
            String::new(),
            percent(answer.empty),
            String::new(),
            one_in(answer.empty),
            String::new(),
            String::new(),
            answer.computed_empty.map(percent).unwrap_or_default(),
        ]);
    }
    grid
}

pub fn csv(model: &Model, answer: &SimulationAnswer, out: &mut Out) -> Outcome {
    let mut rows = Vec::new();
    for (id, item) in &answer.items {
        rows.push(vec![
            grid::text(id),
            grid::text(&display_name(model, item.item)),
            grid::number(item.hits),
            grid::number(item.total),
            grid::number(item.chance),
            grid::number(item.mean),
            grid::number(item.low),
            grid::number(item.high),
            item.computed.map_or(grid::text(""), |rate| grid::number(rate.chance)),
        ]);
    }
    grid::csv(&CSV_HEADINGS, rows, out)?;
    // The other methods have a note of their own, or are exact.
    if answer.method == Some(Method::Bounded) {
        out.note("the computed chances are lower bounds")?;
    }
    print_notes(answer, out)
}

fn print_notes(answer: &SimulationAnswer, out: &mut Out) -> Outcome {
    for caveat in &answer.caveats {
        // Without computed odds, one of the notes below is about the long run.
        if answer.method.is_some() || !caveat.typed.is_about_long_run() {
            out.note(note(&caveat.typed))?;
        }
    }
    for text in &answer.computation_notes {
        out.note(text)?;
    }
    Ok(())
}

pub fn failure(failure: &SimulationFailure, sources: &Sources, out: &mut Out) -> Outcome {
    print_faults([&*failure.fault], sources, out)?;
    let player = failure.failed_player.map(|player| format!(" of player {player}")).unwrap_or_default();
    out.line(format!("Event {}{player} failed, with seed {}.", failure.failed_event, failure.seed))
}
