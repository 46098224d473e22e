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
        ["health", "attack_power", "armor", "dodge", "parry", "crit", "hit", "weapon_dps"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|amount| amount.name() == name)
    }

    /// Whether it adds to effective health, as against effective damage.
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

/// Only the ratings' entries mean anything.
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
