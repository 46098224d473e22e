//! A table that drops the item.

use lootsmith_answers::loot::why::{DropRoute, RouteRow};
use lootsmith_diagnostics::wording::{percent, plural, significant};
use lootsmith_source::Sources;

use super::{MAX_LISTED, print_blocker, print_rest, print_route_line};
use crate::failure::Outcome;
use crate::output::figures::shortened;
use crate::output::{Out, Style};

/// How many of a table's rows are listed.
const MAX_ROWS: usize = 8;
/// How many of the places that use a table are listed.
const MAX_USES: usize = 3;

pub(super) fn print_drop(route: &DropRoute, sources: &Sources, out: &mut Out) -> Outcome {
    let mut text = format!("drop from {}", route.table);
    if let Some(odds) = describe_odds(route) {
        text += &format!(": {odds}");
    }
    if route.is_unlisted_event {
        text += "; but pack.json lists no such event";
    }
    print_route_line(route.open, &text, out)?;
    for custom in route.variants.iter().take(MAX_LISTED) {
        let name = custom.name.as_ref().filter(|_| !custom.properties.contains_key("name"));
        let name = name.map(|name| format!(" ({name})")).unwrap_or_default();
        let pattern = format!("{}{}", custom.item, shortened(custom.tests()));
        out.line(format!(
            "      {pattern}{name}: {}{}",
            percent(custom.rate.chance),
            custom.method.suffix()
        ))?;
    }
    print_rest("      ", route.variants.len(), "more custom item", out)?;
    for row in route.rows.iter().take(MAX_ROWS) {
        print_row(row, sources, out)?;
    }
    if route.rows.len() > MAX_ROWS {
        out.line(format!("      and {} more rows", route.rows.len() - MAX_ROWS))?;
    }
    for found in route.used_by.iter().take(MAX_USES) {
        out.styled(&[(
            Style::Dim,
            &format!("      used by the {} at {}", found.kind, sources.place(found.place.span)),
        )])?;
    }
    if route.used_by.len() > MAX_USES {
        out.styled(&[(
            Style::Dim,
            &format!("      and in {}", plural(route.used_by.len() - MAX_USES, "more place")),
        )])?;
    }
    Ok(())
}

/// `None` if the item does not drop.
fn describe_odds(route: &DropRoute) -> Option<String> {
    let (Some(chance), Some(mean), Some(method)) = (route.chance, route.mean, route.method) else {
        return Some("the odds are too large to compute".to_owned());
    };
    if route.runs_out {
        let mut text = if chance > 0.0 {
            format!("{} at first{}, but it runs out", percent(chance), method.suffix())
        } else {
            "only after the first event, and it runs out".to_owned()
        };
        if let Some(tries) = &route.tries {
            text += &format!("; tries to the first: {tries}");
        } else {
            text += "; the tries to the first are too large to compute";
        }
        return Some(text);
    }
    let events_per_drop = route.events_per_drop?;
    let mut text = percent(chance);
    if route.long_run {
        text += " in the long run";
    } else if route.first_event_only {
        text += " in the first event";
    }
    text += &format!(", {} for a drop", describe_events(events_per_drop));
    let drops_several = mean > chance * 1.001;
    if drops_several {
        text += &format!(", {} for each", describe_events(1.0 / mean));
    }
    if let Some(shortcoming) = route.shortcoming {
        text += &format!(" at that rate; {shortcoming}");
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
        None => {
            let item = row.item.as_ref().map_or(String::new(), |item| format!("{item} "));
            out.styled(&[(Style::Dim, &format!("      {through}{item}at {}", sources.place(row.place.span)))])
        }
    }
}

fn describe_events(count: f64) -> String {
    let count = significant(count, 4);
    if count == "1" { "1 event".to_owned() } else { format!("{count} events") }
}
