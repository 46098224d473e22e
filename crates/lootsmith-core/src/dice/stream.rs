//! The draws of each event, from the SplitMix64 generator. All arithmetic wraps at 2^64.
//!
//! ```text
//! key = mix(seed + G), and then key = mix((key + G) xor byte) for each byte of the player's name
//! draw(event, n) = mix(mix(key + event × G) + n × G)
//! property_draw(event, n) = mix(mix(mix(key + event × G) xor P) + n × G)
//! ```
//!
//! An event's draws do not depend on earlier events, so events can be rolled in any order and on any thread.

/// `G` above: 2^64 divided by the golden ratio.
pub(super) const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
/// `P` above: the word "PROPERTY" in ASCII.
const PROPERTY_KEY: u64 = 0x5052_4F50_4552_5459;
/// The factors in [`mix`].
pub(super) const FIRST_FACTOR: u64 = 0xBF58_476D_1CE4_E5B9;
pub(super) const SECOND_FACTOR: u64 = 0x94D0_49BB_1331_11EB;
const TWO_TO_THE_64: f64 = 18_446_744_073_709_551_616.0;

/// All the draws of one player under one seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream(pub(super) u64);

impl Stream {
    pub fn new(seed: u64, player: &str) -> Self {
        let mut key = mix(seed.wrapping_add(GOLDEN));
        for byte in player.bytes() {
            key = mix(key.wrapping_add(GOLDEN) ^ u64::from(byte));
        }
        Self(key)
    }

    #[inline]
    pub fn event(self, number: u64) -> Dice {
        Dice(mix(self.0.wrapping_add(number.wrapping_mul(GOLDEN))))
    }
}

/// The draws of one event, in order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dice(pub(super) u64);

impl Dice {
    /// The separate draws for the properties of this event. No draw may have been taken yet.
    #[inline]
    pub fn for_properties(self) -> Self {
        Self(mix(self.0 ^ PROPERTY_KEY))
    }

    #[inline]
    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN);
        mix(self.0)
    }
}

/// A draw as a number from 0 up to 1, for people to read.
pub fn fraction(draw: u64) -> f64 {
    draw as f64 / TWO_TO_THE_64
}

/// A draw below this has the given chance: `chance × 2^64` rounded down, but at most 2^64 − 1.
#[inline]
pub(crate) fn threshold(chance: f64) -> u64 {
    (chance * TWO_TO_THE_64) as u64
}

/// The finaliser of SplitMix64.
#[inline(always)]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(FIRST_FACTOR);
    bits = (bits ^ (bits >> 27)).wrapping_mul(SECOND_FACTOR);
    bits ^ (bits >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_follow_the_published_splitmix64_sequence() {
        let mut dice = Dice(1_234_567);
        assert_eq!(
            [dice.draw(), dice.draw(), dice.draw()],
            [6_457_827_717_110_365_317, 3_203_168_211_198_807_973, 9_817_491_932_198_370_423]
        );
    }
}
