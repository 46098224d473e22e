//! A table that can make more stacks than its container has slots.

use lootsmith_core::analysis::overflow::overflow;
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
        if overflow.chance < LEAST_CHANCE {
            continue;
        }
        let message = format!(
            "{} makes up to {} stacks for {}, and overflows {} of the time",
            quoted(model.tables.name(container.table)),
            grouped(overflow.most_stacks),
            plural(container.slots, "slot"),
            percent(overflow.chance.min(1.0)),
        );
        let help = "the game loses the stacks that do not fit, but the odds count them; \
                    it never merges stacks, so use fewer rolls with larger counts";
        let mut warning =
            Diagnostic::warning(Code::ContainerOverflow, model.tables[container.table].origin, message);
        if let Some(origin) = container.origin {
            warning = warning.related(origin, "the container");
        }
        found.push(warning.help(help));
    }
}
