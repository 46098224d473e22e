//! Simulates duels: two builds swing at the same time, until at least one is dead.

use lootsmith_core::dice::Stream;

use crate::amounts::Amount::{Armor, Health};
use crate::amounts::Amounts;
use crate::level::Level;
use crate::swing::Swing;

/// A duel that lasts this many rounds is a timeout.
pub const MOST_SWINGS: u32 = 10_000;
/// The part of a fighter's health that kills. It is just below 1, so that rounding cannot cost a swing.
const LETHAL: f64 = 1.0 - 1e-9;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Duels {
    pub first_wins: u64,
    pub second_wins: u64,
    pub draws: u64,
    pub timeouts: u64,
    /// Of the duels that ended. `None` if all were timeouts.
    pub length: Option<MeanLength>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeanLength {
    pub seconds: f64,
    /// Half of the width of its 95% interval.
    pub margin: f64,
}

/// Each duel has its own dice. A round takes one draw: the upper half for the first fighter, the lower for the second.
// Inlined into the command, the loop would be built for size.
#[inline(never)]
pub fn simulate(level: &Level<'_>, first: &Amounts, second: &Amounts, count: u64, seed: u64) -> Duels {
    let first_attack = Attack::new(level, first, second);
    let second_attack = Attack::new(level, second, first);
    if !first_attack.can_kill() && !second_attack.can_kill() {
        return Duels { timeouts: count, ..Duels::default() };
    }
    let stream = Stream::new(seed, "");
    // The index is 1 if the second fighter is dead, plus 2 if the first is. A branch would often be mispredicted.
    let mut endings = [0_u64; 4];
    let mut lengths = Lengths::default();
    for number in 1..=count {
        let mut dice = stream.event(number);
        let mut dealt = 0.0_f64;
        let mut taken = 0.0_f64;
        let mut rounds = 0;
        while (dealt < LETHAL) & (taken < LETHAL) & (rounds < MOST_SWINGS) {
            let draw = dice.draw();
            dealt += first_attack.swing((draw >> 32) as u32);
            taken += second_attack.swing(draw as u32);
            rounds += 1;
        }
        let ending = usize::from(dealt >= LETHAL) + 2 * usize::from(taken >= LETHAL);
        endings[ending] += 1;
        if ending > 0 {
            lengths.add(rounds);
        }
    }
    let [timeouts, first_wins, second_wins, draws] = endings;
    let length = lengths.mean(count - timeouts, level.solution.parameters.swing_seconds);
    Duels { first_wins, second_wins, draws, timeouts, length }
}

/// The swings of one fighter at the other.
struct Attack {
    /// Where each outcome but the last ends, among the 2^32 values of half a draw.
    thresholds: [u64; 4],
    /// For each outcome, as a part of the defender's health.
    damage: [f64; 5],
}

impl Attack {
    fn new(level: &Level<'_>, attacker: &Amounts, defender: &Amounts) -> Self {
        let parameters = &level.solution.parameters;
        let defender_rates = level.rates(defender);
        let outcomes =
            Swing { parameters, attacker: &level.rates(attacker), defender: &defender_rates }.outcomes();

        let mut thresholds = [0; 4];
        let mut chance_so_far = 0.0;
        for (threshold, outcome) in thresholds.iter_mut().zip(outcomes) {
            chance_so_far += outcome.chance;
            *threshold = (chance_so_far * 4_294_967_296.0_f64).round() as u64;
        }
        let normal_hit = level.dps(attacker) * parameters.swing_seconds * (1.0 - defender_rates[Armor]);
        let damage = outcomes.map(|outcome| {
            if outcome.chance > 0.0 { normal_hit * outcome.multiplier / defender[Health] } else { 0.0 }
        });
        Self { thresholds, damage }
    }

    #[inline]
    fn swing(&self, draw: u32) -> f64 {
        let outcome: usize = self.thresholds.iter().map(|end| usize::from(u64::from(draw) >= *end)).sum();
        self.damage[outcome]
    }

    fn can_kill(&self) -> bool {
        self.damage.iter().any(|damage| damage * f64::from(MOST_SWINGS) >= 0.999)
    }
}

/// Sums over the number of rounds x of each duel that ended.
#[derive(Default)]
struct Lengths {
    sum: u128,
    sum_of_squares: u128,
}

impl Lengths {
    #[inline]
    fn add(&mut self, rounds: u32) {
        self.sum += u128::from(rounds);
        self.sum_of_squares += u128::from(rounds * rounds);
    }

    /// Over n duels the mean is Σx/n, the variance is Σx²/n − mean², and the margin is 1.96·√(variance/n).
    fn mean(&self, duels: u64, swing_seconds: f64) -> Option<MeanLength> {
        if duels == 0 {
            return None;
        }
        let duels = duels as f64;
        let mean = self.sum as f64 / duels;
        let variance = (self.sum_of_squares as f64 / duels - mean * mean).max(0.0);
        Some(MeanLength {
            seconds: mean * swing_seconds,
            margin: 1.96 * swing_seconds * (variance / duels).sqrt(),
        })
    }
}
