//! One swing: its outcomes, its mean multiplier, and how that responds to each rate.

use crate::Amount::{self, Armor, Crit, Dodge, Hit, Parry};
use crate::{Parameters, Rates, RollModel};

#[derive(Clone, Copy)]
pub(crate) struct Swing<'a> {
    pub rules: &'a Parameters,
    pub attacker: &'a Rates,
    pub defender: &'a Rates,
}

/// A chance, and what the damage is then multiplied by.
pub(crate) type Outcome = (f64, f64);

impl Swing<'_> {
    /// What a single roll has left for normal hits. Below 0 the table overflows.
    pub fn headroom(&self) -> f64 {
        self.attacker[Hit] - self.defender[Dodge] - self.defender[Parry] - self.attacker[Crit]
    }

    pub fn overflows(&self) -> bool {
        self.rules.roll_model == RollModel::SingleRoll && self.headroom() < -1e-12
    }

    /// What miss, dodge, parry and crit ask for on a single-roll table.
    fn asked(&self) -> [f64; 4] {
        [1.0 - self.attacker[Hit], self.defender[Dodge], self.defender[Parry], self.attacker[Crit]]
    }

    /// With a single roll these are the table's rows, in order.
    pub fn outcomes(&self) -> [Outcome; 5] {
        let (parried, crit) = (1.0 - self.rules.parry_reduction, self.rules.crit_multiplier);
        if self.rules.roll_model == RollModel::Independent {
            let (lands, p, c) = (
                self.attacker[Hit] * (1.0 - self.defender[Dodge]),
                self.defender[Parry],
                self.attacker[Crit],
            );
            return [
                (1.0 - lands, 0.0),
                (lands * p * c, parried * crit),
                (lands * p * (1.0 - c), parried),
                (lands * (1.0 - p) * c, crit),
                (lands * (1.0 - p) * (1.0 - c), 1.0),
            ];
        }
        let mut rest = 1.0_f64;
        let [miss, dodge, parry, crits] = self.asked().map(|asked| {
            let granted = asked.min(rest);
            rest -= granted;
            granted
        });
        [(miss, 0.0), (dodge, 0.0), (parry, parried), (crits, crit), (rest, 1.0)]
    }

    pub fn mean(&self) -> f64 {
        self.outcomes().iter().map(|(chance, multiplier)| chance * multiplier).sum()
    }

    /// The mean multiplier after armor.
    pub fn factor(&self) -> f64 {
        self.mean() * (1.0 - self.defender[Armor])
    }

    /// How fast the log of [`Swing::factor`] moves as a rate rises, without its sign.
    pub fn sensitivity(&self, rating: Amount) -> f64 {
        let Self { rules, attacker, defender } = *self;
        let (r, bonus) = (rules.parry_reduction, rules.crit_multiplier - 1.0);
        match (rules.roll_model, rating) {
            (_, Armor) => 1.0 / (1.0 - defender[Armor]),
            (RollModel::SingleRoll, _) => self.slope(rating).abs() / self.mean(),
            (_, Dodge) => 1.0 / (1.0 - defender[Dodge]),
            (_, Parry) => r / (1.0 - r * defender[Parry]),
            (_, Crit) => bonus / (1.0 + bonus * attacker[Crit]),
            _ => 1.0 / attacker[Hit],
        }
    }

    /// A row grows at the cost of the last one that is not empty. Less miss goes to the first that is short.
    fn slope(&self, rating: Amount) -> f64 {
        let rows = self.outcomes();
        let row = match rating {
            Dodge => 1,
            Parry => 2,
            Crit => 3,
            _ => {
                return rows
                    .iter()
                    .zip(self.asked())
                    .find(|((granted, _), asked)| granted < asked)
                    .map_or(1.0, |((_, multiplier), _)| *multiplier);
            }
        };
        rows[row + 1..]
            .iter()
            .rfind(|(granted, _)| *granted > 0.0)
            .map_or(0.0, |(_, last)| rows[row].1 - last)
    }
}
