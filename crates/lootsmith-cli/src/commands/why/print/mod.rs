//! The answer of `why`, for people.

mod crafts;
mod drops;

use lootsmith_answers::loot::note;
use lootsmith_answers::loot::why::{Blocker, CraftRoute, Matches, Route, WhyAnswer};
use lootsmith_diagnostics::wording::plural;
use lootsmith_format::Checked;
use lootsmith_source::Sources;

use self::crafts::print_craft;
use self::drops::print_drop;
use crate::failure::Outcome;
use crate::output::caveats::{Notes, note_left_out};
use crate::output::{Out, Style};

/// How many tables, how many recipes, and how many ingredients of a recipe are listed.
const MAX_LISTED: usize = 50;
/// How many tables of a data pack are listed although they are closed or not known, if another one is open.
const MAX_WITHOUT_CHANCE: usize = 10;
/// How many of the items of a pattern are named.
const MAX_ITEMS: usize = 8;

pub fn human(pack: &Checked, answer: &WhyAnswer, out: &mut Out) -> Outcome {
    let subject = match &answer.matches {
        Some(matches) => (!matches.tests_properties).then(|| list_items(&matches.items)),
        None => pack.model.items.get(&answer.item).and_then(|item| item.name.clone()),
    };
    match subject {
        Some(subject) => out.heading(format!("{} ({subject})", answer.item))?,
        None => out.heading(&answer.item)?,
    }
    let mut drops = Vec::new();
    let mut crafts = Vec::new();
    for route in &answer.routes {
        match route {
            Route::Drop(route) => drops.push(route),
            Route::Craft(route) => crafts.push(route),
        }
    }
    if crafts.len() > MAX_LISTED {
        let events = |route: &CraftRoute| route.cost.as_ref().map_or(f64::INFINITY, |cost| cost.events);
        let is_blocked = |route: &CraftRoute| route.open != Some(true);
        crafts.sort_by(|a, b| is_blocked(a).cmp(&is_blocked(b)).then(events(a).total_cmp(&events(b))));
    }
    // One loot modifier, or a name that a block may copy, brings in hundreds of tables that drop nothing for sure.
    let mut others = Vec::new();
    if pack.model.minecraft.is_some() && drops.iter().any(|route| route.open == Some(true)) {
        (drops, others) = drops.into_iter().partition(|route| route.chance != Some(0.0));
        drops.extend(others.drain(..others.len().min(MAX_WITHOUT_CHANCE)));
    }
    for route in drops.iter().take(MAX_LISTED) {
        print_drop(route, &pack.sources, out)?;
    }
    print_rest("  ", drops.len(), "more table", out)?;
    if !others.is_empty() {
        let tables = plural(others.len(), "more table");
        out.line(format!("  and {tables} with no known chance at these inputs, which --format json lists"))?;
    }
    for route in crafts.iter().take(MAX_LISTED) {
        print_craft(route, &pack.sources, out)?;
    }
    print_rest("  ", crafts.len(), "more recipe", out)?;
    match &answer.matches {
        Some(matches) => print_what_does_not_match(pack, matches, answer.routes.is_empty(), out)?,
        None if answer.routes.is_empty() => {
            out.line("  No table drops it and no recipe makes it, so only the game can give it.")?;
        }
        None => {}
    }
    print_caveats(answer, out)?;
    note_left_out(&pack.model, out)
}

fn list_items(items: &[String]) -> String {
    match items.len() {
        0 => "no item".to_owned(),
        count if count > MAX_ITEMS => {
            format!("{} and {} more", items[..MAX_ITEMS].join(", "), count - MAX_ITEMS)
        }
        _ => items.join(", "),
    }
}

fn print_what_does_not_match(
    pack: &Checked,
    matches: &Matches,
    has_no_route: bool,
    out: &mut Out,
) -> Outcome {
    if has_no_route {
        out.line("  No table drops a match and no recipe makes one.")?;
    }
    if matches.unmatched_recipes > 0 {
        let recipes = plural(matches.unmatched_recipes, "recipe");
        let reason = if pack.model.minecraft.is_some() {
            "the components of their results are not followed"
        } else {
            "a crafted item has no properties"
        };
        out.line(format!("  Not listed: {recipes}, because {reason}."))?;
    }
    Ok(())
}

fn print_rest(indent: &str, count: usize, noun: &str, out: &mut Out) -> Outcome {
    if count > MAX_LISTED {
        out.line(format!("{indent}and {}, which --format json lists", plural(count - MAX_LISTED, noun)))?;
    }
    Ok(())
}

/// A route has a caveat about the long run only if its figures do not cover the long run.
fn print_caveats(answer: &WhyAnswer, out: &mut Out) -> Outcome {
    let mut notes = Notes::default();
    for route in &answer.routes {
        match route {
            Route::Drop(route) => {
                for caveat in route.caveats.iter().filter(|caveat| {
                    !caveat.typed.is_unknown_content() && !caveat.typed.is_about_whole_pack()
                }) {
                    notes.add(&route.table, note(&caveat.typed));
                }
            }
            // A recipe lists no rows, so only these notes show the unknown content behind its cost.
            Route::Craft(route) => {
                for entry in route.caveats.iter().filter(|entry| !entry.caveat.typed.is_about_whole_pack()) {
                    notes.add(&entry.table, note(&entry.caveat.typed));
                }
            }
        }
    }
    notes.print(out)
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
