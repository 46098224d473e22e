//! Where the brute force gets its draws: from a list of all the ways in which they can fall, or from a seed.
//!
//! The seeded draws follow docs/seeds.md, and use nothing from the engine.

const G: u64 = 0x9E37_79B9_7F4A_7C15;
const P: u64 = 0x5052_4F50_4552_5459;

/// A loop that may go on for ever is given up once its way is less likely than this.
const LEAST_LIKELIHOOD: f64 = 1e-10;

pub trait Draws {
    /// Whether a loop should not be followed further, on a way with this chance.
    fn gives_up_at(&self, likelihood: f64) -> bool;

    /// One of two or more outcomes, whose chances are all positive.
    fn choose(&mut self, chances: &[f64], stream: DrawStream) -> usize;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DrawStream {
    Items,
    Properties,
}

/// One way in which the draws of an event can fall.
#[derive(Default)]
pub struct Path {
    draws: Vec<Draw>,
    draws_made: usize,
}

struct Draw {
    /// Which of the possible outcomes it takes.
    taken: usize,
    outcome_count: usize,
}

impl Path {
    /// Moves to the start of the next way, as an odometer does. Gives false after the last one.
    pub fn advance(&mut self) -> bool {
        self.draws_made = 0;
        while let Some(last) = self.draws.last_mut() {
            last.taken += 1;
            if last.taken < last.outcome_count {
                return true;
            }
            self.draws.pop();
        }
        false
    }
}

impl Draws for Path {
    fn gives_up_at(&self, likelihood: f64) -> bool {
        likelihood < LEAST_LIKELIHOOD
    }

    /// Follows the path. Past its end, this takes the first outcome and adds that draw to the path.
    fn choose(&mut self, chances: &[f64], _: DrawStream) -> usize {
        if self.draws_made == self.draws.len() {
            self.draws.push(Draw { taken: 0, outcome_count: chances.len() });
        }
        self.draws_made += 1;
        self.draws[self.draws_made - 1].taken
    }
}

/// The draws of one event of one player.
pub struct Seeded {
    event_key: u64,
    item_draws: u64,
    property_draws: u64,
}

impl Seeded {
    pub fn new(seed: u64, player: &str, event: u64) -> Self {
        let mut key = mix(seed.wrapping_add(G));
        for byte in player.bytes() {
            key = mix(key.wrapping_add(G) ^ u64::from(byte));
        }
        Self { event_key: mix(key.wrapping_add(event.wrapping_mul(G))), item_draws: 0, property_draws: 0 }
    }

    pub fn draw(&mut self, stream: DrawStream) -> u64 {
        let (key, number) = match stream {
            DrawStream::Items => (self.event_key, &mut self.item_draws),
            DrawStream::Properties => (mix(self.event_key ^ P), &mut self.property_draws),
        };
        *number += 1;
        mix(key.wrapping_add(number.wrapping_mul(G)))
    }
}

impl Draws for Seeded {
    fn gives_up_at(&self, _: f64) -> bool {
        false
    }

    /// Every kind of choice is made by weight here. That differs only for about one draw in 10^15.
    fn choose(&mut self, chances: &[f64], stream: DrawStream) -> usize {
        let fraction = self.draw(stream) as f64 / 2_f64.powi(64);
        let mut sum = 0.0;
        for (outcome, chance) in chances.iter().enumerate() {
            sum += chance;
            if fraction < sum {
                return outcome;
            }
        }
        chances.len() - 1
    }
}

fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}
