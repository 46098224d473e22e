//! The chance of each value of a row's `rolls` or `count`.

pub enum AmountChances {
    /// Both ends are included.
    Uniform { min: u64, max: u64 },
    /// In rising order. The chances sum to less than 1 if a formula can fail or was not fully explored.
    Listed(Vec<AmountChance>),
}

#[derive(Clone, Copy)]
pub struct AmountChance {
    pub value: u64,
    pub chance: f64,
}

impl AmountChances {
    pub fn fixed(value: u64) -> Self {
        Self::Uniform { min: value, max: value }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Uniform { min, max } => (max - min + 1) as usize,
            Self::Listed(list) => list.len(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = AmountChance> {
        (0..self.len()).map(move |index| match self {
            Self::Uniform { min, .. } => {
                AmountChance { value: min + index as u64, chance: 1.0 / self.len() as f64 }
            }
            Self::Listed(list) => list[index],
        })
    }

    pub fn positive(&self) -> impl Iterator<Item = AmountChance> {
        self.iter().filter(|amount| amount.value > 0)
    }

    pub fn chance_of_zero(&self) -> f64 {
        match self.iter().next() {
            Some(AmountChance { value: 0, chance }) => chance,
            _ => 0.0,
        }
    }

    pub fn chance_of_positive(&self) -> f64 {
        match self {
            Self::Uniform { .. } => 1.0 - self.chance_of_zero(),
            Self::Listed(_) => self.positive().map(|amount| amount.chance).sum(),
        }
    }

    pub fn mean(&self) -> f64 {
        match *self {
            Self::Uniform { min, max } => (min as f64 + max as f64) / 2.0,
            Self::Listed(_) => self.iter().map(|amount| amount.value as f64 * amount.chance).sum(),
        }
    }
}
