//! The answer of `why`, for people.

use lootsmith_answers::loot::note;
use lootsmith_answers::loot::why::{Blocker, CraftRoute, DropRoute, Route, RouteRow, WhyAnswer};
use lootsmith_core::ItemId;
use lootsmith_diagnostics::wording::{percent, significant};
use lootsmith_format::Checked;
use lootsmith_source::Sources;

use crate::failure::Outcome;
use crate::output::caveats::Notes;
use crate::output::{Out, Style};

/// How many of a table's rows are listed.
const MAX_ROWS: usize = 8;

pub fn human(pack: &Checked, item: ItemId, answer: &WhyAnswer, out: &mut Out) -> Outcome {
    match &pack.model.items[item].name {
        Some(name) => out.heading(format!("{} ({name})", answer.item))?,
        None => out.heading(&answer.item)?,
    }
    for route in &answer.routes {
        match route {
            Route::Drop(route) => print_drop(route, &pack.sources, out)?,
            Route::Craft(route) => print_craft(route, &pack.sources, out)?,
        }
    }
    if answer.routes.is_empty() {
        out.line("  No table drops it and no recipe makes it, so only the game can give it.")?;
    }
    print_caveats(answer, out)
}

/// A route has a caveat about the long run only if its figures do not cover the long run.
fn print_caveats(answer: &WhyAnswer, out: &mut Out) -> Outcome {
    let mut notes = Notes::default();
    for route in &answer.routes {
        match route {
            Route::Drop(route) => {
                for caveat in route.caveats.iter().filter(|caveat| !caveat.typed.is_unknown_content()) {
                    notes.add(&route.table, note(&caveat.typed));
                }
            }
            // A recipe's cost is not marked as partial, so it needs the notes about unknown content too.
            Route::Craft(route) => {
                for entry in &route.caveats {
                    notes.add(&entry.table, note(&entry.caveat.typed));
                }
            }
        }
    }
    notes.print(out)
}

fn print_drop(route: &DropRoute, sources: &Sources, out: &mut Out) -> Outcome {
    let mut text = format!("drop from {}", route.table);
    if let Some(odds) = describe_odds(route) {
        text += &format!(": {odds}");
    }
    if route.is_unlisted_event {
        text += "; but pack.json lists no such event";
    }
    print_route_line(route.open, &text, out)?;
    for row in route.rows.iter().take(MAX_ROWS) {
        print_row(row, sources, out)?;
    }
    if route.rows.len() > MAX_ROWS {
        out.line(format!("      and {} more rows", route.rows.len() - MAX_ROWS))?;
    }
    Ok(())
}

/// `None` if the item does not drop.
fn describe_odds(route: &DropRoute) -> Option<String> {
    let (Some(chance), Some(mean), Some(method)) = (route.chance, route.mean, route.method) else {
        return Some("the odds are too large to compute".to_owned());
    };
    if route.runs_out {
        let mut text = format!("{} at first{}, but it runs out", percent(chance), method.suffix());
        if let Some(tries) = &route.tries {
            text += &format!("; tries to the first: {tries}");
        }
        return Some(text);
    }
    let events_per_drop = route.events_per_drop?;
    let mut text = percent(chance);
    if route.long_run {
        text += " in the long run";
    }
    text += &format!(", {} for a drop", describe_events(events_per_drop));
    let drops_several = mean > chance * 1.001;
    if drops_several {
        text += &format!(", {} for each", describe_events(1.0 / mean));
    }
    Some(format!("{text}{}", method.suffix()))
}

fn print_row(row: &RouteRow, sources: &Sources, out: &mut Out) -> Outcome {
    let through = if row.through.is_empty() {
        String::new()
    } else {
        format!("through {}, ", row.through.join(" → "))
    };
    match &row.closed_by {
        Some(blocker) => print_blocker(&through, blocker, sources, out),
        None => out.styled(&[(Style::Dim, &format!("      {through}at {}", sources.place(row.place.span)))]),
    }
}

fn print_craft(route: &CraftRoute, sources: &Sources, out: &mut Out) -> Outcome {
    let place = sources.place(route.place.span);
    if let Some(description) = &route.description {
        let mut text = format!("craft {description}");
        if let Some(events) = route.events {
            text += &format!(": {} for each", describe_events(events));
        }
        print_route_line(route.open, &text, out)?;
        out.styled(&[(Style::Dim, &format!("      at {place}"))])?;
    } else {
        print_route_line(route.open, &format!("craft by the recipe at {place}"), out)?;
    }
    if let Some(blocker) = &route.closed_by {
        print_blocker("", blocker, sources, out)?;
    }
    for ingredient in &route.ingredients {
        let item = ingredient.item.as_deref().unwrap_or("unknown");
        let cost = match ingredient.events {
            Some(events) => describe_events(events),
            None => "no known route to it is open and lasts".to_owned(),
        };
        out.line(format!("      {} {item}: {cost}", ingredient.amount))?;
    }
    Ok(())
}

fn print_route_line(is_open: Option<bool>, text: &str, out: &mut Out) -> Outcome {
    let mark = match is_open {
        Some(true) => (Style::Good, "  ✓ "),
        Some(false) => (Style::Bad, "  ✗ "),
        None => (Style::Plain, "  ? "),
    };
    out.styled(&[mark, (Style::Plain, text)])
}

fn print_blocker(through: &str, blocker: &Blocker, sources: &Sources, out: &mut Out) -> Outcome {
    out.styled(&[
        (Style::Plain, &format!("      {}: {through}{}", blocker.cause.verdict(), blocker.reason)),
        (Style::Dim, &format!("  {}", sources.place(blocker.place.span))),
    ])
}

fn describe_events(count: f64) -> String {
    let count = significant(count, 4);
    if count == "1" { "1 event".to_owned() } else { format!("{count} events") }
}
