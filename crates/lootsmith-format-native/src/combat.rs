//! A pack's combat model, and the `stats` of its items.

use std::sync::Arc;

use lootsmith_combat::{Amount, Amounts, Solution};
use lootsmith_core::Model;
use lootsmith_core::model::Item;
use lootsmith_diagnostics::{Code, Diagnostic};
use lootsmith_format::allow::{Allowance, Scope};
use lootsmith_format::{Checked, allow};
use lootsmith_source::json::Document;
use lootsmith_source::{File, Layer, Text};

/// The last pack's combat model, if it has one without errors.
pub fn solution(checked: &Checked) -> Option<&Solution> {
    checked.attachment.as_ref()?.downcast_ref()
}

/// Checks a model that is in no pack, whatever its file is called.
pub fn check_alone(layer: &Layer, file: &File) -> Checked {
    let mut checked = Checked::default();
    let allowances = read(&[checked.sources.add(layer, file)], &mut checked);
    allow::apply(&allowances, &mut checked);
    lootsmith_diagnostics::sort(&mut checked.diagnostics);
    checked
}

/// What an item's stats add up to, with composites resolved.
pub fn gear(solution: &Solution, item: &Item) -> Result<Amounts, Vec<Diagnostic>> {
    let mut gear = Amounts::<f64>::default();
    let mut errors = Vec::new();
    for stat in &item.stats {
        match solution.parameters.point_of(&stat.name) {
            Ok(_) if stat.points.abs() > 1e15 => {
                let message = "the points of a stat must be from -1e15 to 1e15";
                errors
                    .push(Diagnostic::error(Code::Limit, stat.origin, message).help("bring it closer to 0"));
            }
            Ok(one_point) => {
                for amount in Amount::ALL {
                    gear[amount] += one_point[amount] * stat.points;
                }
            }
            Err((message, help)) => {
                errors.push(Diagnostic::error(Code::UnknownName, stat.origin, message).help(help))
            }
        }
    }
    if errors.is_empty() { Ok(gear) } else { Err(errors) }
}

/// Every pack's model is checked, and the last one counts.
pub(crate) fn read(texts: &[Arc<Text>], checked: &mut Checked) -> Vec<Allowance> {
    let mut allowances = Vec::new();
    let mut solution = None;
    for text in texts {
        let mut found = Vec::new();
        let document = Document::parse(text.clone(), &mut found);
        solution = lootsmith_combat::read(&document, &mut found);
        checked.diagnostics.append(&mut found);
        if let Some(list) = document.root().get("allow") {
            allowances.extend(allow::listed(list, Scope::Files(text.number..text.number + 1)));
        }
    }
    if let Some(solution) = solution {
        check_gear(&solution, &checked.model, &mut checked.diagnostics);
        checked.attachment = Some(Box::new(solution));
    }
    allowances
}

fn check_gear(solution: &Solution, model: &Model, found: &mut Vec<Diagnostic>) {
    let top = solution.at(solution.parameters.max_level());
    for (_, name, item) in model.items.iter().filter(|(_, _, item)| !item.stats.is_empty()) {
        match gear(solution, item) {
            Err(errors) => found.extend(errors),
            Ok(gear) if top.worth(&gear).table_overflow => {
                let message = format!(
                    "with {name}, the attack table of a standard player overflows even at level {}",
                    top.level
                );
                found.push(
                    Diagnostic::warning(Code::TableOverflow, item.origin, message)
                        .help("lower its dodge, parry or crit"),
                );
            }
            Ok(_) => {}
        }
    }
}
