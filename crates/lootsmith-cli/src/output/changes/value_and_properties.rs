//! The lines for the moves in a table's value and in its properties.

use lootsmith_core::analysis::diff::{Direction, Occasion, PropertyChange, ValueChange};
use lootsmith_core::odds::Method;
use lootsmith_diagnostics::wording::{number, plural};

use crate::failure::Outcome;
use crate::output::{Out, Style};

/// For one table. A new weight for one of 200 affixes moves all the others a little.
const MAX_AT_GIVEN_INPUTS: usize = 8;
const MAX_AT_OTHER_INPUTS: usize = 4;
const MAX_NAMED_ITEMS: usize = 3;

pub(super) fn print_value(change: &ValueChange, out: &mut Out) -> Outcome {
    let direction = if change.after.mean > change.before.mean { Direction::Up } else { Direction::Down };
    let text = format!("(value) mean {} → {}", number(change.before.mean), number(change.after.mean));
    print_line(direction, &text, change.method, &change.occasion, out)
}

/// `changes` has the greatest first.
pub(super) fn print_properties(changes: &[&PropertyChange], out: &mut Out) -> Outcome {
    let (given, others): (Vec<&PropertyChange>, Vec<_>) =
        changes.iter().partition(|change| change.occasion.is_at_given_inputs());
    let mut omitted = changes.len();
    for change in given.iter().take(MAX_AT_GIVEN_INPUTS).chain(others.iter().take(MAX_AT_OTHER_INPUTS)) {
        let text = format!("{}: {}", list_items(&change.items), change.summary);
        print_line(change.direction, &text, change.method, &change.occasion, out)?;
        omitted -= 1;
    }
    if omitted > 0 {
        let text =
            format!("  … and {} in properties, which --format json lists", plural(omitted, "more move"));
        out.styled(&[(Style::Dim, &text)])?;
    }
    Ok(())
}

/// Whether they would print the same lines.
pub(super) fn read_the_same(first: &[&PropertyChange], second: &[&PropertyChange]) -> bool {
    let is_same = |(a, b): (&&PropertyChange, &&PropertyChange)| {
        a.items == b.items
            && a.summary == b.summary
            && a.method == b.method
            && a.occasion.description == b.occasion.description
    };
    first.len() == second.len() && first.iter().zip(second).all(is_same)
}

fn print_line(
    direction: Direction,
    text: &str,
    method: Method,
    occasion: &Occasion,
    out: &mut Out,
) -> Outcome {
    let arrow = match direction {
        Direction::Up => (Style::Good, "  ▲ "),
        Direction::Down => (Style::Bad, "  ▼ "),
        Direction::Neither => (Style::Plain, "  ~ "),
    };
    let mut text = format!("{text}{}", method.suffix());
    if !occasion.description.is_empty() {
        text += &format!(", {}", occasion.description);
    }
    out.styled(&[arrow, (Style::Plain, &text)])
}

fn list_items(items: &[String]) -> String {
    if items.len() > MAX_NAMED_ITEMS + 1 {
        format!("{} and {} more", items[..MAX_NAMED_ITEMS].join(", "), items.len() - MAX_NAMED_ITEMS)
    } else {
        items.join(", ")
    }
}
