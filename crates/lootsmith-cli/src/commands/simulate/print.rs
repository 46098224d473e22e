//! The answer of `simulate`, for people and as CSV.

use lootsmith_answers::loot::simulate::{Observed, SimulationAnswer, SimulationFailure};
use lootsmith_answers::loot::{display_name, note};
use lootsmith_core::odds::{Method, Question};
use lootsmith_core::simulate::Simulation;
use lootsmith_diagnostics::wording::{number, one_in, percent, plural, significant};
use lootsmith_format::Checked;
use lootsmith_source::Sources;

use crate::failure::Outcome;
use crate::output::diagnostics::print_faults;
use crate::output::grid::{self, Grid, left, right};
use crate::output::{Out, figures};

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

    if let Some(item) = answer.matches.item.as_ref().filter(|_| answer.matches.groups.is_some()) {
        out.line(format!("Only {}:", item.id))?;
    }

    let lines = Lines::new(simulation, answer);
    let mut grid = lines.grid(answer);
    if simulation.watched.is_none() && answer.empty > 0.0 {
        grid.row(empty_row(answer));
    }
    grid.print(out)?;
    if let Some(value) = answer.value.as_ref().filter(|_| simulation.watched.is_none()) {
        let computed = answer.method.zip(value.computed);
        let computed = computed.map(|(method, mean)| format!(" ({}: {})", method.name(), number(mean)));
        out.line(format!("Mean value: {}{}", number(value.mean), computed.unwrap_or_default()))?;
    }
    if lines.lines.iter().any(|line| line.observed.disagrees) {
        out.line(
            "A gap that large comes by luck less than once in 100,000. \
             If it returns with another seed, it is a fault in Lootsmith.",
        )?;
    }
    print_notes(answer, out)
}

/// What is shown: the groups, the pattern that was asked about, or else each item.
struct Lines<'a> {
    /// What the keys are, such as "item" or "rarity".
    heading: &'a str,
    lines: Vec<Line<'a>>,
}

struct Line<'a> {
    key: &'a str,
    name: String,
    observed: &'a Observed,
}

impl<'a> Lines<'a> {
    fn new(simulation: &Simulation<'a>, answer: &'a SimulationAnswer) -> Self {
        let model = simulation.model;
        let unnamed = |key: &'a String, observed| Line { key, name: String::new(), observed };
        let by = simulation.watched.and_then(|watched| watched.by);
        if let Some((by, groups)) = by.zip(answer.matches.groups.as_ref()) {
            let lines = groups.iter().map(|(value, observed)| unnamed(value, observed));
            return Self { heading: by.name(model), lines: lines.collect() };
        }
        if let Some(item) = &answer.matches.item {
            return Self { heading: "item", lines: vec![unnamed(&item.id, &item.observed)] };
        }
        let lines = answer.items.iter().map(|(key, item)| Line {
            key,
            name: display_name(model, item.item),
            observed: &item.observed,
        });
        Self { heading: "item", lines: lines.collect() }
    }

    fn grid(&self, answer: &SimulationAnswer) -> Grid {
        let method = answer.method.map(|method| method.name()).unwrap_or_default();
        let headings = [
            left(self.heading),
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
        for Line { key, name, observed } in &self.lines {
            let share_of_players =
                observed.players.zip(answer.players).map(|(some, all)| some as f64 / all as f64);
            grid.row([
                key.to_string(),
                name.clone(),
                percent(observed.chance),
                format!(
                    "{} to {}%",
                    significant(observed.low * 100.0, 4),
                    significant(observed.high * 100.0, 4)
                ),
                if observed.hits > 0 { one_in(observed.chance) } else { "-".to_owned() },
                number(observed.mean),
                share_of_players.map(percent).unwrap_or_default(),
                observed.computed.map(|rate| percent(rate.chance)).unwrap_or_default(),
                if observed.disagrees { "← disagrees".to_owned() } else { String::new() },
            ]);
        }
        grid
    }
}

fn empty_row(answer: &SimulationAnswer) -> [String; 8] {
    [
        "(nothing)".to_owned(),
        String::new(),
        percent(answer.empty),
        String::new(),
        one_in(answer.empty),
        String::new(),
        String::new(),
        answer.computed_empty.map(percent).unwrap_or_default(),
    ]
}

pub fn csv(simulation: &Simulation<'_>, answer: &SimulationAnswer, out: &mut Out) -> Outcome {
    let lines = Lines::new(simulation, answer);
    let mut rows = Vec::new();
    for Line { key, name, observed } in &lines.lines {
        rows.push(vec![
            grid::text(key),
            grid::text(name),
            grid::number(observed.hits),
            grid::number(observed.total),
            grid::number(observed.chance),
            grid::number(observed.mean),
            grid::number(observed.low),
            grid::number(observed.high),
            observed.computed.map_or(grid::text(""), |rate| grid::number(rate.chance)),
        ]);
    }
    let headings =
        [lines.heading, "name", "hits", "total", "chance", "mean", "low", "high", "computed_chance"];
    grid::csv(&headings, rows, out)?;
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
