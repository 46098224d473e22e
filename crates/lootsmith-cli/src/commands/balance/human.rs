use lootsmith_combat::pin::Audit;
use lootsmith_combat::{Amount, Evaluation, Level, review};
use lootsmith_core::odds::Method;
use lootsmith_core::support::statistics::interval;
use lootsmith_diagnostics::wording::{number, percent, plural, significant};

use super::gear::Gear;
use super::json::names;
use super::{Duel, Report};
use crate::failure::Outcome;
use crate::output::grid::Grid;
use crate::output::{Out, Style};

/// A build or a duel is shown on its own, since the rest would bury it.
pub fn print(report: &Report<'_>, out: &mut Out) -> Outcome {
    let (level, rules) = (&report.level, &report.level.solution.parameters);
    out.heading(format!(
        "{} model at level {}, where f = {}",
        rules.roll_model.name(),
        level.level,
        number(level.growth)
    ))?;
    if report.build.is_none() && report.duel.is_none() {
        print_solution(level, out)?;
        report.gear.iter().try_for_each(|gear| print_gear(gear, out))?;
        print_review(level, out)?;
    }
    report.pins.iter().try_for_each(|audit| print_audit(audit, out))?;
    if let Some(build) = &report.build {
        section("Build", out)?;
        print_build(build, out)?;
        let (best, worth) = build.best_next();
        let kill = build.kill_seconds.map_or("never kills a standard player".to_owned(), |seconds| {
            format!("kills a standard player in {} s", number(seconds))
        });
        let survive = build.survive_seconds.map_or("cannot be hurt by one".to_owned(), |seconds| {
            format!("survives one for {} s", number(seconds))
        });
        out.line(format!("  It {kill}, and {survive}."))?;
        let worth = worth.map_or(String::new(), |worth| format!(", where it is worth {}", number(worth)));
        out.line(format!("  The next point is best spent on {}{worth}.", names(&best).join(" or ")))?;
        if build.table_overflow {
            out.styled(&[
                (Style::Bad, "  warning[table-overflow]"),
                (Style::Plain, ": against a standard player, the attack table has no room for normal hits."),
            ])?;
        }
    }
    report.duel.iter().try_for_each(|duel| print_duel(duel, out))
}

fn section(title: &str, out: &mut Out) -> Outcome {
    out.line("")?;
    out.heading(title)
}

fn or_dash(figure: Option<f64>) -> String {
    figure.map_or("-".to_owned(), number)
}

fn print_solution(level: &Level<'_>, out: &mut Out) -> Outcome {
    let rules = &level.solution.parameters;
    section("Formulas, with f the growth curve at the owner's level", out)?;
    level.solution.formulas().iter().try_for_each(|formula| out.line(format!("  {formula}")))?;
    section("Standard player", out)?;
    print_build(&level.evaluate(&level.standard), out)?;
    out.line(format!(
        "  A fight takes {} s, or {} s with skills.",
        number(rules.fight_seconds),
        number(rules.fight_seconds_with_skills())
    ))?;
    if !rules.composites.is_empty() {
        section("Composites", out)?;
        let mut grid = Grid::new(["name", ">worth", "one point grants"]).indented();
        for (name, grants) in &rules.composites {
            let granted = Amount::ATTRIBUTES
                .into_iter()
                .filter(|attribute| grants[*attribute] > 0.0)
                .map(|attribute| format!("{} {}", grants[attribute], attribute.name()));
            grid.row([
                name.clone(),
                number(rules.composite_value(grants)),
                granted.collect::<Vec<_>>().join(", "),
            ]);
        }
        grid.print(out)?;
    }
    if !rules.systems.is_empty() {
        section("Gear systems", out)?;
        let mut grid = Grid::new(
            ["system".to_owned()].into_iter().chain(Amount::ALL.map(|amount| format!(">{}", amount.name()))),
        )
        .indented();
        for (name, shares) in &rules.systems {
            grid.row(
                [name.clone()]
                    .into_iter()
                    .chain(Amount::ALL.map(|amount| number(shares[amount] * level.standard[amount]))),
            );
        }
        grid.print(out)?;
    }
    Ok(())
}

fn print_build(found: &Evaluation, out: &mut Out) -> Outcome {
    let mut grid = Grid::new(["amount", ">points", ">rate", ">worth of a point"]).indented();
    for amount in Amount::ALL {
        let rate =
            if Amount::RATINGS.contains(&amount) { percent(found.rates[amount]) } else { String::new() };
        grid.row([
            amount.name().to_owned(),
            number(found.build[amount]),
            rate,
            or_dash(found.marginal_values[amount]),
        ]);
    }
    grid.print(out)?;
    out.line(format!(
        "  DPS {}, EDPS {}, EHP {}.",
        number(found.dps),
        number(found.edps),
        found.ehp.map_or("without limit".to_owned(), number)
    ))
}

fn print_gear(gear: &Gear, out: &mut Out) -> Outcome {
    section("Items, in points of health", out)?;
    let mut items = Grid::new(["item", "name", ">worth", ">EHP × EDPS", ""]).indented();
    for item in &gear.items {
        let overflow = if item.table_overflow { "overflows the attack table" } else { "" };
        items.row([
            item.item.clone(),
            item.name.clone(),
            or_dash(item.worth),
            item.power_gain.map_or("-".to_owned(), signed),
            overflow.to_owned(),
        ]);
    }
    items.print(out)?;
    let mut tables = Grid::new(["table", ">worth per event", ">in the long run", ""]).indented();
    for table in &gear.tables {
        let method =
            if table.method == Method::Exact { String::new() } else { table.method.name().to_owned() };
        tables.row([
            table.table.clone(),
            or_dash(table.worth),
            table.long_run_worth.map_or(String::new(), number),
            method,
        ]);
    }
    if gear.tables.is_empty() { Ok(()) } else { section("Loot tables", out).and_then(|()| tables.print(out)) }
}

fn signed(fraction: f64) -> String {
    format!("{}{}%", if fraction > 0.0 { "+" } else { "" }, significant(fraction * 100.0, 3))
}

fn print_review(level: &Level<'_>, out: &mut Out) -> Outcome {
    section("Review", out)?;
    for check in review::review(level.solution) {
        out.styled(&[
            if check.passed { (Style::Good, "  ✓ ") } else { (Style::Bad, "  ✗ ") },
            (Style::Plain, check.claim),
        ])?;
    }
    review::stacking(level.solution)
        .iter()
        .try_for_each(|stacking| out.line(format!("      {}", stacking.describe())))
}

fn print_audit(audit: &Audit, out: &mut Out) -> Outcome {
    section(
        &format!(
            "{} is pinned at {}, where the model gives {}",
            audit.coefficient,
            audit.pinned,
            number(audit.solved)
        ),
        out,
    )?;
    if let [(_, first), rest @ ..] = &audit.drift[..]
        && rest.iter().all(|(_, drift)| (drift - first).abs() < 1e-9)
    {
        let worth = number(1.0 + first);
        return out.line(format!("  It stays linear: every point is worth {worth} times its stated value."));
    }
    let mut grid =
        Grid::new([&format!(">{}", audit.attribute.name()), ">a point's drift from linear"]).indented();
    audit.drift.iter().for_each(|(points, drift)| grid.row([number(*points), signed(*drift)]));
    grid.print(out)
}

fn print_duel(duel: &Duel, out: &mut Out) -> Outcome {
    section(&format!("{}, seed {}", plural(duel.count, "duel"), duel.seed), out)?;
    out.line(format!("  First is {}, and second is {}.", duel.names[0], duel.names[1]))?;
    let mut grid = Grid::new(["outcome", ">rate", ">95% interval"]).indented();
    for (name, count) in duel.outcomes().into_iter().filter(|(name, count)| *count > 0 || *name != "timeouts")
    {
        let (low, high) = interval(count, duel.count);
        grid.row([
            name.replace('_', " "),
            percent(count as f64 / duel.count as f64),
            format!("{} to {}%", significant(low * 100.0, 4), significant(high * 100.0, 4)),
        ]);
    }
    grid.print(out)?;
    duel.results.mean_seconds.iter().try_for_each(|(mean, half)| {
        out.line(format!(
            "  A duel takes {} s on average (± {}).",
            significant(*mean, 5),
            significant(*half, 2)
        ))
    })?;
    let [first, second] = duel
        .kill_seconds
        .map(|seconds| seconds.map_or("never".to_owned(), |seconds| format!("in {} s", number(seconds))));
    out.line(format!(
        "  The model favours {}: at mean damage the first kills {first}, and the second {second}.",
        duel.favourite()
    ))
}
