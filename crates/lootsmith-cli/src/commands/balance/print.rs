//! Prints the answer of `balance` at one level, for a person.

use lootsmith_answers::balance::{
    BalanceAnswer, BuildAnswer, BuildFigures, DuelAnswer, Favourite, ItemWorth, LevelFigures, PinAnswer,
    TableWorth,
};
use lootsmith_combat::Amount;
use lootsmith_core::odds::Method;
use lootsmith_core::support::statistics::Interval;
use lootsmith_diagnostics::wording::{number, percent, plural, significant};

use crate::failure::Outcome;
use crate::output::grid::{Grid, left, right};
use crate::output::{Out, Style};

pub fn human(answer: &BalanceAnswer, out: &mut Out) -> Outcome {
    let level = &answer.level;
    out.heading(format!(
        "{} model at level {}, where f = {}",
        level.roll_model,
        level.level,
        number(level.growth)
    ))?;
    // A build or a duel is shown without the solution, where it would be hard to find.
    if answer.build.is_none() && answer.duel.is_none() {
        print_solution(answer, out)?;
    }
    for pin in &answer.pins {
        print_pin(pin, out)?;
    }
    if let Some(build) = &answer.build {
        print_build(build, out)?;
    }
    if let Some(duel) = &answer.duel {
        print_duel(duel, out)?;
    }
    Ok(())
}

fn print_solution(answer: &BalanceAnswer, out: &mut Out) -> Outcome {
    let level = &answer.level;
    section("Formulas, with f the growth curve at the owner's level", out)?;
    for formula in &answer.formulas {
        out.line(format!("  {formula}"))?;
    }
    section("Standard player", out)?;
    print_figures(&level.standard, out)?;
    out.line(format!(
        "  A fight takes {} s, or {} s with skills.",
        number(level.fight_seconds),
        number(level.fight_seconds_with_skills)
    ))?;
    if !level.composites.is_empty() {
        print_composites(level, out)?;
    }
    if !level.systems.is_empty() {
        print_systems(level, out)?;
    }
    if let Some(gear) = &answer.gear {
        print_items(&gear.items, out)?;
        if !gear.tables.is_empty() {
            print_tables(&gear.tables, out)?;
        }
    }
    print_review(answer, out)
}

fn print_figures(figures: &BuildFigures, out: &mut Out) -> Outcome {
    let mut grid =
        Grid::new([left("amount"), right("points"), right("rate"), right("worth of a point")]).indented();
    for amount in Amount::ALL {
        let rate = if amount.is_rating() { percent(figures.rates[amount]) } else { String::new() };
        let worth = number_or_dash(figures.marginal_values[amount]);
        grid.row([amount.name().to_owned(), number(figures.points[amount]), rate, worth]);
    }
    grid.print(out)?;
    let ehp = figures.ehp.map_or("without limit".to_owned(), number);
    out.line(format!("  DPS {}, EDPS {}, EHP {ehp}.", number(figures.dps), number(figures.edps)))
}

fn print_composites(level: &LevelFigures, out: &mut Out) -> Outcome {
    section("Composites", out)?;
    let mut grid = Grid::new([left("name"), right("worth"), left("one point grants")]).indented();
    for (name, composite) in &level.composites {
        let mut grants = Vec::new();
        for attribute in Amount::ATTRIBUTES {
            if composite.grants[attribute] > 0.0 {
                grants.push(format!("{} {}", composite.grants[attribute], attribute.name()));
            }
        }
        grid.row([name.clone(), number(composite.worth), grants.join(", ")]);
    }
    grid.print(out)
}

fn print_systems(level: &LevelFigures, out: &mut Out) -> Outcome {
    section("Gear systems", out)?;
    let mut headings = vec![left("system")];
    headings.extend(Amount::ALL.map(|amount| right(amount.name())));
    let mut grid = Grid::new(headings).indented();
    for (name, points) in &level.systems {
        let mut row = vec![name.clone()];
        row.extend(Amount::ALL.map(|amount| number(points[amount])));
        grid.row(row);
    }
    grid.print(out)
}

fn print_items(items: &[ItemWorth], out: &mut Out) -> Outcome {
    section("Items, in points of health", out)?;
    let mut grid =
        Grid::new([left("item"), left("name"), right("worth"), right("EHP × EDPS"), left("")]).indented();
    for item in items {
        let overflow = if item.table_overflow { "overflows the attack table" } else { "" };
        grid.row([
            item.item.clone(),
            item.name.clone(),
            number_or_dash(item.worth),
            item.power_gain.map_or("-".to_owned(), signed_percent),
            overflow.to_owned(),
        ]);
    }
    grid.print(out)
}

fn print_tables(tables: &[TableWorth], out: &mut Out) -> Outcome {
    section("Loot tables", out)?;
    let mut grid =
        Grid::new([left("table"), right("worth per event"), right("in the long run"), left("")]).indented();
    for table in tables {
        let method = if table.method == Method::Exact { "" } else { table.method.name() };
        grid.row([
            table.table.clone(),
            number_or_dash(table.worth),
            table.long_run_worth.map(number).unwrap_or_default(),
            method.to_owned(),
        ]);
    }
    grid.print(out)?;
    for table in tables {
        for caveat in &table.caveats {
            out.note(format!("{}: {}", table.table, caveat.message))?;
        }
    }
    Ok(())
}

fn print_review(answer: &BalanceAnswer, out: &mut Out) -> Outcome {
    section("Review", out)?;
    for check in &answer.review {
        let mark = if check.passed { (Style::Good, "  ✓ ") } else { (Style::Bad, "  ✗ ") };
        out.styled(&[mark, (Style::Plain, check.claim)])?;
    }
    for risk in &answer.stacking {
        out.line(format!("      {}", risk.description))?;
    }
    Ok(())
}

fn print_pin(pin: &PinAnswer, out: &mut Out) -> Outcome {
    section(
        &format!("{} is pinned at {}, where the model gives {}", pin.name, pin.pinned, number(pin.solved)),
        out,
    )?;
    if let Some(drift) = pin.constant_drift() {
        let worth = number(1.0 + drift);
        return out.line(format!("  It stays linear: every point is worth {worth} times its stated value."));
    }
    let mut grid = Grid::new([right(pin.attribute.name()), right("a point's drift from linear")]).indented();
    for point in &pin.drift {
        grid.row([number(point.points), signed_percent(point.drift)]);
    }
    grid.print(out)
}

fn print_build(build: &BuildAnswer, out: &mut Out) -> Outcome {
    section("Build", out)?;
    print_figures(&build.figures, out)?;
    let attack = match build.figures.kill_seconds {
        Some(seconds) => format!("kills a standard player in {} s", number(seconds)),
        None => "never kills a standard player".to_owned(),
    };
    let defence = match build.figures.survive_seconds {
        Some(seconds) => format!("survives one for {} s", number(seconds)),
        None => "cannot be hurt by one".to_owned(),
    };
    out.line(format!("  It {attack}, and {defence}."))?;
    let worth = match build.best_next_worth {
        Some(worth) => format!(", where it is worth {}", number(worth)),
        None => String::new(),
    };
    out.line(format!("  The next point is best spent on {}{worth}.", build.best_next.join(" or ")))?;
    if build.figures.table_overflow {
        out.styled(&[
            (Style::Bad, "  warning[table-overflow]"),
            (Style::Plain, ": against a standard player, the attack table has no room for normal hits."),
        ])?;
    }
    Ok(())
}

fn print_duel(duel: &DuelAnswer, out: &mut Out) -> Outcome {
    section(&format!("{}, seed {}", plural(duel.duels, "duel"), duel.seed), out)?;
    out.line(format!("  First is {}, and second is {}.", duel.first_name, duel.second_name))?;
    let mut grid = Grid::new([left("outcome"), right("rate"), right("95% interval")]).indented();
    grid.row(outcome_row("first wins", duel.first_wins, duel.intervals.first_wins));
    grid.row(outcome_row("second wins", duel.second_wins, duel.intervals.second_wins));
    grid.row(outcome_row("draws", duel.draws, duel.intervals.draws));
    if duel.timeouts > 0.0 {
        grid.row(outcome_row("timeouts", duel.timeouts, duel.intervals.timeouts));
    }
    grid.print(out)?;
    if let Some(mean) = duel.length {
        let seconds = significant(mean.seconds, 5);
        let margin = significant(mean.margin, 2);
        out.line(format!("  A duel takes {seconds} s on average (± {margin})."))?;
    }
    let favourite = match duel.predicted.favourite {
        Favourite::First => "first",
        Favourite::Second => "second",
        Favourite::Neither => "neither",
    };
    let first = kill_time(duel.predicted.first_kill_seconds);
    let second = kill_time(duel.predicted.second_kill_seconds);
    out.line(format!(
        "  The model favours {favourite}: at mean damage the first kills {first}, and the second {second}."
    ))
}

fn outcome_row(outcome: &str, fraction: f64, interval: Interval) -> [String; 3] {
    let low = significant(interval.low * 100.0, 4);
    let high = significant(interval.high * 100.0, 4);
    [outcome.to_owned(), percent(fraction), format!("{low} to {high}%")]
}

fn kill_time(seconds: Option<f64>) -> String {
    match seconds {
        Some(seconds) => format!("in {} s", number(seconds)),
        None => "never".to_owned(),
    }
}

fn section(title: &str, out: &mut Out) -> Outcome {
    out.line("")?;
    out.heading(title)
}

fn number_or_dash(figure: Option<f64>) -> String {
    figure.map_or("-".to_owned(), number)
}

fn signed_percent(fraction: f64) -> String {
    let sign = if fraction > 0.0 { "+" } else { "" };
    format!("{sign}{}%", significant(fraction * 100.0, 3))
}
