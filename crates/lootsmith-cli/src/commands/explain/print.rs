//! Prints the answers of `explain`.

use lootsmith_answers::check::{Explanation, ExplanationList};

use crate::failure::Outcome;
use crate::output::Out;
use crate::output::format::Format;
use crate::output::grid::{Grid, left};

pub fn page(explanation: &Explanation, format: Format, out: &mut Out) -> Outcome {
    match format {
        Format::Json => out.json(explanation),
        Format::Human => out.raw(explanation.page),
    }
}

pub fn list(list: &ExplanationList, format: Format, out: &mut Out) -> Outcome {
    if format == Format::Json {
        return out.json(list);
    }
    let mut grid = Grid::new([left("code"), left("severity")]);
    for rule in &list.rules {
        grid.row([rule.code.name().to_owned(), rule.severity.name().to_owned()]);
    }
    grid.print(out)
}
