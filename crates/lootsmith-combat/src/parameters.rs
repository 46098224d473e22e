//! The numbers that a designer writes in a combat model.

use indexmap::IndexMap;
use lootsmith_diagnostics::{Help, Span, did_you_mean, quoted};

use crate::amounts::{Amount, Amounts, Rates};

#[derive(Clone, Debug)]
pub struct Parameters {
    pub roll_model: RollModel,
    /// f at each level, from level 1 on.
    pub growth: Vec<f64>,
    /// H
    pub health_per_growth: f64,
    /// T
    pub fight_seconds: f64,
    /// The part of the standard player's DPS that comes from attack power. The weapon gives the rest.
    pub attack_power_dps_share: f64,
    /// t
    pub total_rates: Rates,
    /// o
    pub other_rates: Rates,
    /// v: the worth of a point of each attribute, in points of health.
    pub values: Amounts,
    pub edps_bonus: f64,
    pub ehp_bonus: f64,
    /// m
    pub crit_multiplier: f64,
    /// r
    pub parry_reduction: f64,
    pub swing_seconds: f64,
    /// Attributes that are made of others, such as strength. Each has the amounts that one point of it adds.
    pub composites: IndexMap<String, Amounts>,
    /// Sources of points, such as equipment or gems. Each has its share of every standard amount.
    pub systems: IndexMap<String, Amounts>,
    /// Where each rating's rate is in the file. The other amounts have the place of `rates`.
    pub places: Amounts<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RollModel {
    /// One random number chooses among miss, dodge, parry, crit and normal hit.
    SingleRoll,
    /// Each of them has its own random number.
    Independent,
}

/// One entry of a build, such as `dodge=3000`, or a pin, such as `dodge.c=0.9`.
#[derive(Clone, Debug)]
pub struct NamedNumber {
    pub name: String,
    pub number: f64,
}

impl RollModel {
    pub fn name(self) -> &'static str {
        match self {
            Self::SingleRoll => "single_roll",
            Self::Independent => "independent",
        }
    }
}

impl Parameters {
    pub fn max_level(&self) -> usize {
        self.growth.len()
    }

    /// Δ = t − o: the part of a standard rate that comes from the rating.
    pub fn rate_from_rating(&self, rating: Amount) -> f64 {
        self.total_rates[rating] - self.other_rates[rating]
    }

    pub fn fight_seconds_with_skills(&self) -> f64 {
        self.fight_seconds * (1.0 + self.ehp_bonus) / (1.0 + self.edps_bonus)
    }

    /// The worth of one point of a composite, in points of health.
    pub fn composite_value(&self, grants: &Amounts) -> f64 {
        let worth = |attribute: Amount| grants[attribute] * self.values[attribute];
        Amount::ATTRIBUTES.into_iter().map(worth).sum()
    }

    /// What one point of an amount or a composite adds. The error has a message and a help.
    pub fn point_of(&self, name: &str) -> Result<Amounts, (String, Help)> {
        if let Some(amount) = Amount::named(name) {
            return Ok(Amounts::default().with(amount, 1.0));
        }
        if let Some(grants) = self.composites.get(name) {
            return Ok(*grants);
        }
        let mut known: Vec<&str> = Amount::ALL.map(Amount::name).into();
        known.extend(self.composites.keys().map(String::as_str));
        let help = did_you_mean(name, known.iter().copied())
            .unwrap_or_else(|| format!("the model has {}", known.join(", ")).into());
        Err((format!("no attribute or composite is called {}", quoted(name)), help))
    }
}
