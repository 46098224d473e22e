//! The answer of `why`, for people.

use lootsmith_answers::loot::note;
use lootsmith_answers::loot::why::{
    Blocker, CraftRoute, DropRoute, Ingredient, Matches, Route, RouteRow, WhyAnswer,
};
use lootsmith_diagnostics::wording::{grouped, percent, plural, significant};
use lootsmith_format::Checked;
use lootsmith_source::Sources;

use crate::failure::Outcome;
use crate::output::caveats::{Notes, note_left_out};
use crate::output::figures::shortened;
use crate::output::{Out, Style};

/// How many of a table's rows are listed.
const MAX_ROWS: usize = 8;
/// How many of the places that use a table are listed.
const MAX_USES: usize = 3;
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
    note_left_out(&pack.model, "", out)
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

fn print_drop(route: &DropRoute, sources: &Sources, out: &mut Out) -> Outcome {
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

fn print_craft(route: &CraftRoute, sources: &Sources, out: &mut Out) -> Outcome {
    let place = sources.place(route.place.span);
    if let Some(description) = &route.description {
        let mut text = format!("craft {description}");
        if let Some(cost) = &route.cost {
            text += &format!(": {} for each{}", cost.description, cost.method.suffix());
        } else if let Some(reason) = &route.no_cost {
            text += &format!(": {reason}");
        }
        print_route_line(route.open, &text, out)?;
        out.styled(&[(Style::Dim, &format!("      at {place}"))])?;
    } else {
        print_route_line(route.open, &format!("craft by the recipe at {place}"), out)?;
    }
    if let Some(blocker) = &route.closed_by {
        print_blocker("", blocker, sources, out)?;
    }
    for remark in route.cost.iter().flat_map(|cost| &cost.remarks) {
        out.line(format!("      the cost {remark}"))?;
    }
    for ingredient in route.ingredients.iter().take(MAX_LISTED) {
        out.line(format!("      {}", describe_ingredient(ingredient, route.ingredients.len())))?;
    }
    print_rest("      ", route.ingredients.len(), "more ingredient", out)
}

fn describe_ingredient(ingredient: &Ingredient, ingredient_count: usize) -> String {
    let mut text = format!("{} {}", ingredient.amount, ingredient.item.as_deref().unwrap_or("unknown"));
    // The ingredients can share events, so their costs do not add up to the recipe's.
    if ingredient_count > 1 && ingredient.cost.is_some() {
        text += " alone";
    }
    if ingredient.owned > 0 {
        text += &format!(", with {} owned", grouped(ingredient.owned));
    }
    match (&ingredient.cost, &ingredient.no_cost) {
        (Some(cost), _) => format!("{text}: {}{}", cost.description, cost.method.suffix()),
        (None, Some(reason)) => format!("{text}: {reason}"),
        (None, None) => text,
    }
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
