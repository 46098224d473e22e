//! The figures of the combat model that differ between two versions of a pack.

use lootsmith_combat::Amount;
use lootsmith_format::Checked;
use lootsmith_format_native::combat;
use serde::Serialize;

/// A smaller relative difference comes from rounding.
const ROUNDING: f64 = 1e-10;

/// `before` or `after` is `None` if that version has no combat model.
#[derive(Clone, Debug, Serialize)]
pub struct CoefficientChange {
    pub name: String,
    pub before: Option<f64>,
    pub after: Option<f64>,
}

pub fn coefficient_changes(old: &Checked, new: &Checked) -> Vec<CoefficientChange> {
    let old_figures = figures(old);
    let new_figures = figures(new);
    // Every combat model has the same figures, in the same order.
    let named = if new_figures.is_empty() { &old_figures } else { &new_figures };
    let mut changes = Vec::new();
    for (index, figure) in named.iter().enumerate() {
        let before = old_figures.get(index).map(|figure| figure.value);
        let after = new_figures.get(index).map(|figure| figure.value);
        let has_changed = match (before, after) {
            (Some(before), Some(after)) => (before - after).abs() > ROUNDING * before.abs(),
            _ => true,
        };
        if has_changed {
            changes.push(CoefficientChange { name: figure.name.clone(), before, after });
        }
    }
    changes
}

struct Figure {
    name: String,
    value: f64,
}

fn figures(pack: &Checked) -> Vec<Figure> {
    let mut figures = Vec::new();
    let Some(solution) = combat::solution(pack) else { return figures };
    for (name, value) in solution.coefficients.named() {
        figures.push(Figure { name, value });
    }
    let parameters = &solution.parameters;
    let top_level = solution.at(parameters.max_level()).standard;
    for amount in Amount::ALL {
        figures
            .push(Figure { name: format!("{} at the top level", amount.name()), value: top_level[amount] });
    }
    figures.push(Figure { name: "fight_seconds".to_owned(), value: parameters.fight_seconds });
    figures.push(Figure {
        name: "fight_seconds_with_skills".to_owned(),
        value: parameters.fight_seconds_with_skills(),
    });
    figures
}
