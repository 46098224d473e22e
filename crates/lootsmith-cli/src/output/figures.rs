//! What the commands that give odds all print: assumptions and a table of items.

use lootsmith_answers::loot::{assumptions, display_name};
use lootsmith_core::Model;
use lootsmith_core::odds::{Question, Rate, Summary};
use lootsmith_diagnostics::wording::{number, one_in, percent};

use super::Out;
use super::grid::{Grid, left, right};
use crate::failure::Outcome;

/// The assumptions go on to a new line after about this many bytes.
const LINE_LENGTH: usize = 96;

/// Prints the inputs and the player's starting state, if there is anything to say.
pub fn print_assumptions(question: &Question<'_>, out: &mut Out) -> Outcome {
    print_assumptions_except(None, question, out)
}

pub fn print_assumptions_except(
    swept_input: Option<&str>,
    question: &Question<'_>,
    out: &mut Out,
) -> Outcome {
    let phrases = assumptions(question, swept_input);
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

/// The likeliest item comes first.
pub fn print_odds(model: &Model, summary: &Summary, out: &mut Out) -> Outcome {
    let mut items = summary.items.clone();
    // Equal chances can differ in their last bits, which must not decide their order.
    items.sort_by(|(_, a), (_, b)| (b.chance as f32).total_cmp(&(a.chance as f32)));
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
    }
    for (label, chance) in [("(nothing)", summary.empty), ("(the event fails)", summary.failure)] {
        if chance > 0.0 {
            grid.row([label.to_owned(), String::new(), percent(chance), one_in(chance), String::new()]);
        }
    }
    grid.print(out)
}

/// For patterns or groups, in the order given.
pub fn print_rates(heading: &str, rates: impl Iterator<Item = (String, Rate)>, out: &mut Out) -> Outcome {
    let mut grid = Grid::new([left(heading), right("chance"), right("1 in"), right("mean")]).indented();
    for (name, rate) in rates {
        grid.row([name, percent(rate.chance), one_in(rate.chance), number(rate.mean)]);
    }
    grid.print(out)
}
