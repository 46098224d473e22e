//! A table that can make more stacks than its container has slots.

use lootsmith_core::analysis::overflow::{Overflow, overflow};
use lootsmith_core::model::{Model, TableId};
use lootsmith_core::plan::Scenario;
use lootsmith_diagnostics::wording::{grouped, percent, plural};
use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use crate::pack::Pack;

/// No player would ever see a rarer loss.
const LEAST_CHANCE: f64 = 1e-9;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let model = pack.model;
    let scenario = Scenario::new(model);
    for container in &pack.facts.containers {
        let overflow = overflow(&scenario.bind(model, container.table), container.slots);
        let Some(mut warning) = overflow_warning(model, container.table, container.slots, &overflow) else {
            continue;
        };
        if let Some(origin) = container.origin {
            warning = warning.related(origin, "the container");
        }
        found.push(warning);
    }
}

/// `None` if it is too rare to matter.
pub fn overflow_warning(
    model: &Model,
    table: TableId,
    slots: usize,
    overflow: &Overflow,
) -> Option<Diagnostic> {
    if overflow.chance < LEAST_CHANCE {
        return None;
    }
    let message = format!(
        "{} makes up to {} stacks for {}, and overflows {} of the time",
        quoted(model.tables.name(table)),
        grouped(overflow.most_stacks),
        plural(slots, "slot"),
        percent(overflow.chance.min(1.0)),
    );
    let help = "the game loses the stacks that do not fit, but the odds count them; \
                it never merges stacks, so use fewer rolls with larger counts";
    Some(Diagnostic::warning(Code::ContainerOverflow, model.tables[table].origin, message).help(help))
}
