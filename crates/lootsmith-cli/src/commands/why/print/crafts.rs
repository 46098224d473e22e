//! A recipe that makes the item.

use lootsmith_answers::loot::why::{CraftRoute, Ingredient};
use lootsmith_diagnostics::wording::grouped;
use lootsmith_source::Sources;

use super::{MAX_LISTED, print_blocker, print_rest, print_route_line};
use crate::failure::Outcome;
use crate::output::{Out, Style};

pub(super) fn print_craft(route: &CraftRoute, sources: &Sources, out: &mut Out) -> Outcome {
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
