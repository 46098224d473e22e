//! Two builds trading swings until one falls.

use lootsmith_core::dice::Stream;

use crate::Amount::{Armor, Health};
use crate::swing::Swing;
use crate::{Amounts, Level};

pub const MOST_SWINGS: u32 = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Duels {
    pub first_wins: u64,
    pub second_wins: u64,
    pub draws: u64,
    pub timeouts: u64,
    /// Over the duels that ended, with the half-width of its 95% interval.
    pub mean_seconds: Option<(f64, f64)>,
}

/// One side's swings, as fractions of the other's health.
struct Attack {
    /// Where each outcome but the last ends, among the 2^32 values of half a draw.
    thresholds: [u64; 4],
    damage: [f64; 5],
}

impl Attack {
    fn new(level: &Level<'_>, attacker: &Amounts, defender: &Amounts) -> Self {
        let (rules, rates) = (&level.solution.parameters, level.rates(defender));
        let outcomes = Swing { rules, attacker: &level.rates(attacker), defender: &rates }.outcomes();
        let hit = level.dps(attacker) * rules.swing_seconds * (1.0 - rates[Armor]);
        let mut sum = 0.0;
        let thresholds = [0, 1, 2, 3].map(|row| {
            sum += outcomes[row].0;
            (sum * 4_294_967_296.0_f64).round() as u64
        });
        Self {
            thresholds,
            damage: outcomes.map(
                |(chance, multiplier)| if chance > 0.0 { hit * multiplier / defender[Health] } else { 0.0 },
            ),
        }
    }

    #[inline]
    fn swing(&self, draw: u32) -> f64 {
        self.damage[self.thresholds.iter().map(|end| usize::from(u64::from(draw) >= *end)).sum::<usize>()]
    }

    fn can_kill(&self) -> bool {
        self.damage.iter().any(|damage| damage * f64::from(MOST_SWINGS) >= 0.999)
    }
}

/// Each round takes one draw of the duel's own stream: its upper half for the first fighter, its lower for the second.
pub fn simulate(level: &Level<'_>, first: &Amounts, second: &Amounts, count: u64, seed: u64) -> Duels {
    const DEAD: f64 = 1.0 - 1e-9;
    let (attack, counter, stream) =
        (Attack::new(level, first, second), Attack::new(level, second, first), Stream::new(seed, ""));
    if !attack.can_kill() && !counter.can_kill() {
        return Duels { timeouts: count, ..Duels::default() };
    }
    // By who is dead: nobody, the second, the first, both.
    let (mut endings, mut swings, mut squares) = ([0_u64; 4], 0_u128, 0_u128);
    for number in 1..=count {
        let (mut dice, mut dealt, mut taken, mut round) = (stream.event(number), 0.0_f64, 0.0_f64, 0);
        while (dealt < DEAD) & (taken < DEAD) & (round < MOST_SWINGS) {
            let draw = dice.draw();
            (dealt, taken, round) =
                (dealt + attack.swing((draw >> 32) as u32), taken + counter.swing(draw as u32), round + 1);
        }
        let ending = usize::from(dealt >= DEAD) + 2 * usize::from(taken >= DEAD);
        endings[ending] += 1;
        let counted = if ending > 0 { round } else { 0 };
        (swings, squares) = (swings + u128::from(counted), squares + u128::from(counted * counted));
    }
    let [timeouts, first_wins, second_wins, draws] = endings;
    let (ended, seconds) = ((count - timeouts) as f64, level.solution.parameters.swing_seconds);
    let mean_seconds = (count > timeouts).then(|| {
        let mean = swings as f64 / ended;
        (mean * seconds, 1.96 * seconds * ((squares as f64 / ended - mean * mean).max(0.0) / ended).sqrt())
    });
    Duels { first_wins, second_wins, draws, timeouts, mean_seconds }
}
