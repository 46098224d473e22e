//! One swing: its outcomes, its mean multiplier, and how that responds to each rate.

use crate::amounts::Amount::{self, Armor, Crit, Dodge, Hit, Parry};
use crate::amounts::Rates;
use crate::parameters::{Parameters, RollModel};

#[derive(Clone, Copy)]
pub(crate) struct Swing<'a> {
    pub parameters: &'a Parameters,
    pub attacker: &'a Rates,
    pub defender: &'a Rates,
}

#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    pub chance: f64,
    /// What the damage is multiplied by.
    pub multiplier: f64,
}

// Rows of the single-roll table. Miss comes before them, and the normal hit after them.
const DODGE_ROW: usize = 1;
const PARRY_ROW: usize = 2;
const CRIT_ROW: usize = 3;

impl<'a> Swing<'a> {
    /// A swing of one standard player at another.
    pub fn standard(parameters: &'a Parameters) -> Self {
        Self { parameters, attacker: &parameters.total_rates, defender: &parameters.total_rates }
    }

    /// h − d − p − c: the chance that a single roll has left for normal hits. Below 0 the table overflows.
    pub fn room_for_hits(&self) -> f64 {
        self.attacker[Hit] - self.defender[Dodge] - self.defender[Parry] - self.attacker[Crit]
    }

    pub fn overflows(&self) -> bool {
        self.parameters.roll_model == RollModel::SingleRoll && self.room_for_hits() < -1e-12
    }

    /// Every way in which the swing can end. The chances sum to 1.
    pub fn outcomes(&self) -> [Outcome; 5] {
        match self.parameters.roll_model {
            RollModel::SingleRoll => self.single_roll_outcomes(),
            RollModel::Independent => self.independent_outcomes(),
        }
    }

    /// M, the mean multiplier before armor. Unless the table overflows:
    ///
    /// ```text
    /// single roll   M = h − d − r·p + (m − 1)·c
    /// independent   M = h · (1 − d) · (1 − r·p) · (1 + (m − 1)·c)
    /// ```
    pub fn mean(&self) -> f64 {
        self.outcomes().iter().map(|outcome| outcome.chance * outcome.multiplier).sum()
    }

    /// M·(1 − a)
    pub fn mean_after_armor(&self) -> f64 {
        self.mean() * (1.0 - self.defender[Armor])
    }

    /// g = |∂ ln(M·(1 − a)) / ∂ rate|: the fraction by which the damage changes, per unit of this rate.
    ///
    /// The logarithm of a product is a sum, so a rate that has a factor of its own depends on no other rate.
    /// With a single roll M is a sum, and g = |∂M / ∂ rate| / M.
    pub fn sensitivity(&self, rating: Amount) -> f64 {
        let reduction = self.parameters.parry_reduction;
        let crit_bonus = self.parameters.crit_multiplier - 1.0;
        match (self.parameters.roll_model, rating) {
            (_, Armor) => 1.0 / (1.0 - self.defender[Armor]),
            (RollModel::SingleRoll, _) => self.single_roll_slope(rating).abs() / self.mean(),
            (RollModel::Independent, Dodge) => 1.0 / (1.0 - self.defender[Dodge]),
            (RollModel::Independent, Parry) => reduction / (1.0 - reduction * self.defender[Parry]),
            (RollModel::Independent, Crit) => crit_bonus / (1.0 + crit_bonus * self.attacker[Crit]),
            (RollModel::Independent, _) => 1.0 / self.attacker[Hit],
        }
    }

    fn independent_outcomes(&self) -> [Outcome; 5] {
        let after_parry = 1.0 - self.parameters.parry_reduction;
        let after_crit = self.parameters.crit_multiplier;
        let lands = self.attacker[Hit] * (1.0 - self.defender[Dodge]);
        let parry = self.defender[Parry];
        let crit = self.attacker[Crit];
        [
            Outcome { chance: 1.0 - lands, multiplier: 0.0 },
            Outcome { chance: lands * parry * crit, multiplier: after_parry * after_crit },
            Outcome { chance: lands * parry * (1.0 - crit), multiplier: after_parry },
            Outcome { chance: lands * (1.0 - parry) * crit, multiplier: after_crit },
            Outcome { chance: lands * (1.0 - parry) * (1.0 - crit), multiplier: 1.0 },
        ]
    }

    /// The chances of miss, dodge, parry and crit, before the table cuts them to fit into 100%.
    fn uncut_chances(&self) -> [f64; 4] {
        [1.0 - self.attacker[Hit], self.defender[Dodge], self.defender[Parry], self.attacker[Crit]]
    }

    /// Each row takes its chance from what the rows before it have left.
    fn single_roll_outcomes(&self) -> [Outcome; 5] {
        let mut chances = self.uncut_chances();
        let mut rest = 1.0_f64;
        for chance in &mut chances {
            *chance = chance.min(rest);
            rest -= *chance;
        }
        let [miss, dodge, parry, crit] = chances;
        [
            Outcome { chance: miss, multiplier: 0.0 },
            Outcome { chance: dodge, multiplier: 0.0 },
            Outcome { chance: parry, multiplier: 1.0 - self.parameters.parry_reduction },
            Outcome { chance: crit, multiplier: self.parameters.crit_multiplier },
            Outcome { chance: rest, multiplier: 1.0 },
        ]
    }

    /// ∂M / ∂ rate: the multiplier of the row that gains chance, minus that of the row that loses it.
    fn single_roll_slope(&self, rating: Amount) -> f64 {
        let rows = self.single_roll_outcomes();
        let growing = match rating {
            Dodge => DODGE_ROW,
            Parry => PARRY_ROW,
            Crit => CRIT_ROW,
            // More hit shrinks the miss row. The first row that was cut gains, or else the normal hit.
            _ => {
                let first_cut =
                    rows.iter().zip(self.uncut_chances()).find(|(row, uncut)| row.chance < *uncut);
                return first_cut.map_or(1.0, |(row, _)| row.multiplier);
            }
        };
        // A row grows at the cost of the last later row that is not empty.
        match rows[growing + 1..].iter().rfind(|row| row.chance > 0.0) {
            Some(shrinking) => rows[growing].multiplier - shrinking.multiplier,
            None => 0.0,
        }
    }
}
