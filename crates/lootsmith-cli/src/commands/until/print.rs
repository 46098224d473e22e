//! The answer of `until`, for people.

use lootsmith_answers::loot::until::UntilAnswer;
use lootsmith_answers::loot::{assumptions_of_all, describe_method, note};
use lootsmith_core::odds::caveats::Caveat;
use lootsmith_core::odds::until::{Bottleneck, Completion, Figure, SHARES, Spread, Until};
use lootsmith_core::odds::{Answer, Method};
use lootsmith_diagnostics::wording::{grouped, percent, plural, significant};
use lootsmith_source::Sources;

use crate::failure::Outcome;
use crate::output::diagnostics::print_faults;
use crate::output::grid::{self, Grid, left, right};
use crate::output::{Out, figures};

const BAR_WIDTH: usize = 40;
const MAX_SHORTAGES: usize = 10;

pub fn human(until: &Until<'_>, answer: &UntilAnswer, sources: &Sources, out: &mut Out) -> Outcome {
    let completion = &answer.typed.value;
    let tables = until.schedule.describe(until.calculator.model());
    out.heading(format!("until {}, from {tables} ({})", until.goal, method(&answer.typed)))?;
    let questions: Vec<_> = until.schedule.tables().map(|table| until.question(table)).collect();
    figures::print_phrases(&assumptions_of_all(&questions), out)?;

    if completion.events.mean.value == Some(0.0) {
        out.line("The player has this from the start.")?;
    } else if completion.reachable > 0.0 {
        print_figures(completion, out)?;
        print_chart(completion, out)?;
    }
    // A goal of one thing is its own bottleneck.
    let is_worth_naming = |bottleneck: &&Bottleneck| {
        (completion.reachable > 0.0 || completion.shortages.is_empty())
            && until.goal.needs().iter().any(|need| need.pattern.to_string() != bottleneck.name)
    };
    if let Some(bottleneck) = completion.bottleneck.as_ref().filter(is_worth_naming) {
        out.line(describe_bottleneck(bottleneck, completion))?;
    }
    print_shortages(answer, out)?;

    figures::print_unknown(&answer.unknown, sources, out)?;
    print_faults(&answer.typed.faults, sources, out)?;
    for caveat in completion.caveats.iter().filter(|caveat| !caveat.is_unknown_content()) {
        out.note(note(caveat))?;
    }
    Ok(())
}

fn method(answer: &Answer<Completion>) -> String {
    let sample = answer
        .value
        .sampled_players
        .map(|players| format!("{}, with 95% intervals", plural(players, "player")));
    match (answer.method, sample) {
        (Method::Sampled, Some(sample)) => format!("sampled: {sample}"),
        (_, Some(sample)) => format!("{}; sampled from {sample}", describe_method(answer)),
        (Method::Bounded, None) => {
            format!("bounded: {} of the probability is unexplored", significant(answer.error, 2))
        }
        (_, None) => describe_method(answer),
    }
}

fn print_figures(completion: &Completion, out: &mut Out) -> Outcome {
    let headings = SHARES.map(percent);
    let [half, most, nearly_all] = headings.each_ref().map(|heading| right(heading));
    let mut grid = Grid::new([left(""), right("mean"), half, most, nearly_all]).indented();
    // A player who was not followed to the end may still get there.
    let is_cut_short =
        completion.caveats.iter().any(|caveat| matches!(caveat, Caveat::PlayersUnfinished { .. }));
    let missing = if is_cut_short { "unknown" } else { "never" };
    add_rows(&mut grid, "events", completion.events, missing);
    if let Some(hours) = completion.hours {
        add_rows(&mut grid, "hours", hours, missing);
    }
    grid.print(out)
}

/// `missing` stands for a figure that has no value.
fn add_rows(grid: &mut Grid, label: &str, spread: Spread, missing: &str) {
    let figures = || [spread.mean].into_iter().chain(spread.by_share);
    let value = |figure: Figure| figure.value.map_or(missing.to_owned(), amount);
    grid.row([label.to_owned()].into_iter().chain(figures().map(value)));
    if spread.by_share[0].interval.is_some() {
        grid.row([String::new()].into_iter().chain(figures().map(interval)));
    }
}

fn interval(figure: Figure) -> String {
    match figure.interval {
        None => String::new(),
        Some(interval) if interval.high.is_infinite() => format!("({} or more)", amount(interval.low)),
        Some(interval) => format!("({} to {})", amount(interval.low), amount(interval.high)),
    }
}

/// Events or hours.
fn amount(value: f64) -> String {
    if value >= 999.95 { grouped(value.round() as u128) } else { significant(value, 4) }
}

fn print_chart(completion: &Completion, out: &mut Out) -> Outcome {
    if completion.curve.len() < 2 {
        return Ok(());
    }
    let has_hours = completion.hours.is_some();
    let hours_heading = if has_hours { "hours" } else { "" };
    let mut chart = Grid::new([right("events"), right(hours_heading), right("done"), left("")]).indented();
    for point in &completion.curve {
        let hours = if has_hours { amount(point.hours) } else { String::new() };
        chart.row([
            grouped(point.events),
            hours,
            share(point.done, completion),
            grid::bar(point.done, BAR_WIDTH),
        ]);
    }
    out.line("")?;
    chart.print(out)?;
    out.line("")
}

/// A sample cannot give more than three digits.
fn share(players: f64, completion: &Completion) -> String {
    let is_rough = completion.sampled_players.is_some() && players < 0.9995;
    if is_rough { format!("{}%", significant(players * 100.0, 3)) } else { percent(players) }
}

fn describe_bottleneck(bottleneck: &Bottleneck, completion: &Completion) -> String {
    let Bottleneck { name, equals, .. } = bottleneck;
    let players = share(bottleneck.share, completion);
    let when = if completion.shortages.is_empty() { "last" } else { "last or never" };
    match equals {
        0 => format!("Bottleneck: {name}, which {players} of players get {when}."),
        _ => format!(
            "Bottleneck: {name} and {}, which {players} of players each get {when}.",
            plural(*equals, "other")
        ),
    }
}

fn print_shortages(answer: &UntilAnswer, out: &mut Out) -> Outcome {
    let completion = &answer.typed.value;
    let never = 1.0 - completion.reachable;
    if completion.shortages.is_empty() {
        if never > 0.0 && completion.sampled_players.is_some() {
            out.line(format!(
                "{} of the sampled players were not done when the sample ended.",
                share(never, completion)
            ))?;
        }
        return Ok(());
    }
    let known = if answer.unknown.is_empty() { "" } else { ", by what the files show" };
    if never < 1e-6 {
        out.line(format!("Very few players never get there{known}:"))?;
    } else if completion.reachable > 0.0 {
        let players = share(completion.reachable, completion);
        out.line(format!("Only {players} of players ever get there{known}:"))?;
    } else if completion.sampled_players.is_some() {
        out.line(format!("No sampled player ever got there{known}:"))?;
    } else {
        out.line(format!("No player ever gets there{known}:"))?;
    }
    for shortage in completion.shortages.iter().take(MAX_SHORTAGES) {
        if shortage.share < 1.0 {
            out.line(format!("  for {} of players, {}", share(shortage.share, completion), shortage.reason))?;
        } else {
            out.line(format!("  {}", shortage.reason))?;
        }
    }
    if completion.shortages.len() > MAX_SHORTAGES {
        out.line(format!(
            "  … and {} more, which --format json lists",
            completion.shortages.len() - MAX_SHORTAGES
        ))?;
    }
    Ok(())
}
