//! What the designer states.

use lootsmith_diagnostics::{Help, Span, did_you_mean, quoted};

use crate::{Amount, Amounts, Rates};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RollModel {
    SingleRoll,
    Independent,
}

impl RollModel {
    pub fn name(self) -> &'static str {
        if self == Self::SingleRoll { "single_roll" } else { "independent" }
    }
}

#[derive(Clone, Debug)]
pub struct Parameters {
    pub roll_model: RollModel,
    /// The growth curve's value at each level, from 1 on.
    pub growth: Vec<f64>,
    pub health_per_growth: f64,
    pub fight_seconds: f64,
    pub attack_power_dps_share: f64,
    pub total_rates: Rates,
    pub other_rates: Rates,
    /// The worth of a point of each attribute, in points of health.
    pub values: Amounts,
    pub edps_bonus: f64,
    pub ehp_bonus: f64,
    pub crit_multiplier: f64,
    pub parry_reduction: f64,
    pub swing_seconds: f64,
    /// What one point of each grants.
    pub composites: Vec<(String, Amounts)>,
    /// Each system's share of each amount.
    pub systems: Vec<(String, Amounts)>,
    /// Where each rating's rate stands in the file. Other amounts have the place of `rates`.
    pub places: Amounts<Span>,
}

impl Parameters {
    pub fn max_level(&self) -> usize {
        self.growth.len()
    }

    /// The part of a standard rate that comes from rating.
    pub fn rated(&self, rating: Amount) -> f64 {
        self.total_rates[rating] - self.other_rates[rating]
    }

    pub fn fight_seconds_with_skills(&self) -> f64 {
        self.fight_seconds * (1.0 + self.ehp_bonus) / (1.0 + self.edps_bonus)
    }

    pub fn composite_value(&self, grants: &Amounts) -> f64 {
        Amount::ATTRIBUTES.into_iter().map(|attribute| grants[attribute] * self.values[attribute]).sum()
    }

    /// What one point of an amount or a composite adds. The error has a message and a help.
    pub fn point_of(&self, name: &str) -> Result<Amounts, (String, Help)> {
        let composite = || self.composites.iter().find(|(other, _)| other == name).map(|(_, grants)| *grants);
        Amount::named(name).map(|amount| Amounts::default().with(amount, 1.0)).or_else(composite).ok_or_else(
            || {
                let known: Vec<_> = Amount::ALL
                    .map(Amount::name)
                    .into_iter()
                    .chain(self.composites.iter().map(|(name, _)| name.as_str()))
                    .collect();
                let help = did_you_mean(name, known.iter().copied())
                    .unwrap_or_else(|| format!("the model has {}", known.join(", ")).into());
                (format!("no attribute or composite is called {}", quoted(name)), help)
            },
        )
    }
}
