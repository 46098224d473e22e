//! What the commands that give odds all print: assumptions, a table of items, and what is not known.

use lootsmith_answers::loot::{CustomItemRate, UnknownContent};
use lootsmith_answers::loot::{assumptions, display_name};
use lootsmith_core::Model;
use lootsmith_core::odds::{Answer, Horizon, Question, Rate, Summary};
use lootsmith_diagnostics::wording::{number, one_in, percent, plural};
use lootsmith_source::Sources;

use super::Out;
use super::grid::{Grid, left, right};
use crate::failure::Outcome;

/// The assumptions go on to a new line after about this many bytes.
const LINE_LENGTH: usize = 96;
/// In characters.
const LONGEST_LABEL: usize = 60;

pub fn describe_horizon(horizon: Horizon) -> String {
    match horizon {
        Horizon::Event => "one event".to_owned(),
        Horizon::Within(events) => format!("{} in a row", plural(events, "event")),
        Horizon::Average(events) => format!("per event over {}", plural(events, "event")),
        Horizon::LongRun => "per event in the long run".to_owned(),
    }
}

/// Prints the inputs and the player's starting state, if there is anything to say.
pub fn print_assumptions(question: &Question<'_>, out: &mut Out) -> Outcome {
    print_assumptions_except(None, question, out)
}

pub fn print_assumptions_except(
    swept_input: Option<&str>,
    question: &Question<'_>,
    out: &mut Out,
) -> Outcome {
    print_phrases(&assumptions(question, swept_input), out)
}

/// The phrases are assumptions.
pub fn print_phrases(phrases: &[String], out: &mut Out) -> Outcome {
    let Some((first, others)) = phrases.split_first() else { return Ok(()) };
    let mut line = format!("with {first}");
    for phrase in others {
        line.push(',');
        if line.len() + phrase.len() > LINE_LENGTH {
            out.line(&line)?;
            line = format!("     {phrase}");
        } else {
            line += &format!(" {phrase}");
        }
    }
    out.line(line)
}

pub fn print_unknown(content: &[UnknownContent], sources: &Sources, out: &mut Out) -> Outcome {
    for unknown in content {
        out.line(format!("Not known: {} ({})", unknown.what, sources.place(unknown.origin)))?;
    }
    Ok(())
}

/// The likeliest item comes first, and each has its custom items under it.
pub fn print_odds(
    model: &Model,
    answer: &Answer<Summary>,
    custom_items: &[CustomItemRate],
    out: &mut Out,
) -> Outcome {
    let summary = &answer.value;
    let mut items = summary.items.clone();
    items.sort_by(|(_, a), (_, b)| a.likeliest_first(*b));
    let mut grid =
        Grid::new([left("item"), left("name"), right("chance"), right("1 in"), right("mean")]).indented();
    for (item, rate) in items {
        grid.row([
            model.items.name(item).to_owned(),
            display_name(model, item),
            percent(rate.chance),
            one_in(rate.chance),
            number(rate.mean),
        ]);
        for custom in custom_items.iter().filter(|custom| custom.item_id == item) {
            let method = if custom.method == answer.method { String::new() } else { custom.method.suffix() };
            grid.row([
                format!("  {}{method}", shortened(custom.tests())),
                custom.name.as_deref().map(shortened).unwrap_or_default(),
                percent(custom.rate.chance),
                one_in(custom.rate.chance),
                number(custom.rate.mean),
            ]);
        }
    }
    let nothing = if answer.unknowns.is_empty() { "(nothing)" } else { "(nothing known)" };
    for (label, chance) in [(nothing, summary.empty), ("(the event fails)", summary.failure)] {
        if chance > 0.0 {
            grid.row([label.to_owned(), String::new(), percent(chance), one_in(chance), String::new()]);
        }
    }
    grid.print(out)
}

/// Custom data can be very long, and would push the figures off the screen.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_LABEL) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// For patterns or groups, in the order given.
pub fn print_rates(heading: &str, rates: impl Iterator<Item = (String, Rate)>, out: &mut Out) -> Outcome {
    let mut grid = Grid::new([left(heading), right("chance"), right("1 in"), right("mean")]).indented();
    for (name, rate) in rates {
        grid.row([name, percent(rate.chance), one_in(rate.chance), number(rate.mean)]);
    }
    grid.print(out)
}
