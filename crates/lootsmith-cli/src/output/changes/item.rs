//! One line for the change of one item.

use lootsmith_core::analysis::diff::{Change, Comparison, Methods, RangeChange};
use lootsmith_diagnostics::wording::{grouped, number, percent};

use crate::failure::Outcome;
use crate::output::{Out, Style};

/// `circumstances` says where the change shows, if not at the given inputs.
pub(super) fn print(change: &Change, circumstances: Option<&str>, out: &mut Out) -> Outcome {
    let mut parts = Vec::new();
    if change.fresh.differs() {
        parts.push(describe(&change.fresh));
    }
    if let Some(long_run) = change.long_run.filter(Comparison::differs) {
        parts.push(format!("in the long run {}", describe(&long_run)));
    }
    if let Some(within) = change.within {
        parts.push(format!("within {} events {}", within.events, describe(&within.comparison)));
    }
    let mut text = format!("{} {}", change.item, parts.join("; "));
    if let Some(circumstances) = circumstances {
        text += &format!(", {circumstances}");
    }

    // The arrow follows the first figure that is printed.
    let movement = change.comparisons().find(Comparison::differs).map_or(0.0, |first| first.movement());
    let arrow = if movement > 0.0 {
        (Style::Good, "  ▲ ")
    } else if movement < 0.0 {
        (Style::Bad, "  ▼ ")
    } else {
        (Style::Plain, "  ~ ")
    };
    out.styled(&[arrow, (Style::Plain, &text)])
}

fn describe(comparison: &Comparison) -> String {
    let Comparison { before, after, method, methods, range, .. } = *comparison;
    let mut parts = Vec::new();
    if comparison.chance_differs() {
        parts.push(format!("{} → {}", percent(before.chance), percent(after.chance)));
    }
    let mean_repeats_chance = comparison.chance_differs() && comparison.is_one_at_most();
    if comparison.mean_differs() && !mean_repeats_chance {
        parts.push(format!("mean {} → {}", number(before.mean), number(after.mean)));
    }
    if let Some(range) = range {
        parts.push(format!("{}, with the same mean of {}", describe_range(range), number(after.mean)));
    }
    let method = match methods {
        Some(Methods { before, after }) => format!(" ({} → {})", before.name(), after.name()),
        None => method.suffix(),
    };
    format!("{}{method}", parts.join(", "))
}

fn describe_range(range: RangeChange) -> String {
    let [before, after] = [range.before, range.after].map(|counts| {
        if counts.min == counts.max {
            grouped(counts.min)
        } else {
            format!("{} to {}", grouped(counts.min), grouped(counts.max))
        }
    });
    let [old_deviation, new_deviation] = [range.before.deviation, range.after.deviation].map(number);
    if range.ends_differ() {
        format!("count {before} → {after}")
    } else if old_deviation != new_deviation {
        format!("count {after}, standard deviation {old_deviation} → {new_deviation}")
    } else {
        format!("count {after}, other chances for each count")
    }
}
