//! The eight amounts of a build, and the five rates that ratings give.

use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Health,
    AttackPower,
    Armor,
    Dodge,
    Parry,
    Crit,
    Hit,
    WeaponDps,
}

use Amount::*;

impl Amount {
    pub const ALL: [Self; 8] = [Health, AttackPower, Armor, Dodge, Parry, Crit, Hit, WeaponDps];
    pub const ATTRIBUTES: [Self; 7] = [Health, AttackPower, Armor, Dodge, Parry, Crit, Hit];
    pub const RATINGS: [Self; 5] = [Armor, Dodge, Parry, Crit, Hit];

    pub fn name(self) -> &'static str {
        match self {
            Health => "health",
            AttackPower => "attack_power",
            Armor => "armor",
            Dodge => "dodge",
            Parry => "parry",
            Crit => "crit",
            Hit => "hit",
            WeaponDps => "weapon_dps",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|amount| amount.name() == name)
    }

    /// Whether its points are converted to a rate.
    pub fn is_rating(self) -> bool {
        Self::RATINGS.contains(&self)
    }

    /// Whether it adds to effective health. The others add to effective damage.
    pub fn defends(self) -> bool {
        matches!(self, Health | Armor | Dodge | Parry)
    }

    /// Whether its rate has diminishing returns.
    pub fn diminishes(self) -> bool {
        matches!(self, Armor | Dodge | Parry)
    }
}

/// A figure for each amount.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Amounts<T = f64>([T; 8]);

/// A rate for each rating. The entries of the other amounts are not used.
pub type Rates = Amounts;

impl<T> Amounts<T> {
    pub fn from_fn(figure: impl FnMut(Amount) -> T) -> Self {
        Self(Amount::ALL.map(figure))
    }
}

impl Amounts {
    #[must_use]
    pub fn with(mut self, amount: Amount, value: f64) -> Self {
        self[amount] = value;
        self
    }
}

impl<T> Index<Amount> for Amounts<T> {
    type Output = T;

    fn index(&self, amount: Amount) -> &T {
        &self.0[amount as usize]
    }
}

impl<T> IndexMut<Amount> for Amounts<T> {
    fn index_mut(&mut self, amount: Amount) -> &mut T {
        &mut self.0[amount as usize]
    }
}
