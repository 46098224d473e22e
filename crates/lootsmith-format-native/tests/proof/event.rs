//! The state of one event of the brute force, and the draws that formulas and scripts can make in it.

pub const ITEM_COUNT: usize = 4;
pub const STATUS_COUNT: usize = 2;
/// How many ids there are for rows with pity or `once`.
pub const ID_COUNT: usize = 4;

/// A loop that may go on for ever is given up once its outcome is less likely than this.
const LEAST_LIKELIHOOD: f64 = 1e-10;

/// Each stack, as the index of its item and its count.
pub type Drops = Vec<(usize, u64)>;
pub type Run<T> = Result<T, Stop>;

pub enum Stop {
    Failed,
    GivenUp,
}

#[derive(Clone, Copy)]
pub enum Action {
    Drop(usize, u64),
    Roll(usize),
    Grant(usize),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Player {
    pub misses: [u64; ID_COUNT],
    pub chosen: [bool; ID_COUNT],
    pub owned: [u64; ITEM_COUNT],
    pub granted: [Option<Granted>; STATUS_COUNT],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Granted {
    pub stacks: u64,
    pub seconds: Option<u64>,
    pub uses: Option<u64>,
}

pub struct Event<'a> {
    pub luck: f64,
    /// By status.
    stacks: [u64; STATUS_COUNT],
    /// Only pity and `once` change during the event.
    pub player: Player,
    pub grants: Vec<usize>,
    /// The chance that the draws so far fall as they did.
    pub likelihood: f64,
    path: &'a mut Path,
    draws_made: usize,
}

/// One way in which the draws of an event can fall.
#[derive(Default)]
pub struct Path {
    draws: Vec<Draw>,
}

struct Draw {
    /// Which of the possible outcomes it takes.
    taken: usize,
    outcome_count: usize,
}

impl Path {
    /// Moves to the next way, as an odometer does. Gives false after the last one.
    pub fn advance(&mut self) -> bool {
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

impl<'a> Event<'a> {
    pub fn new(luck: f64, stacks: [u64; STATUS_COUNT], player: Player, path: &'a mut Path) -> Self {
        Self { luck, stacks, player, grants: Vec::new(), likelihood: 1.0, path, draws_made: 0 }
    }

    /// Follows the path. Past its end, this takes the first outcome and adds that draw to the path.
    pub fn choose(&mut self, chances: &[f64]) -> usize {
        let mut possible = (0..chances.len()).filter(|outcome| chances[*outcome] > 1e-15);
        if self.draws_made == self.path.draws.len() {
            self.path.draws.push(Draw { taken: 0, outcome_count: possible.clone().count() });
        }
        let outcome = possible.nth(self.path.draws[self.draws_made].taken).unwrap();
        self.draws_made += 1;
        self.likelihood *= chances[outcome];
        outcome
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        let chance = chance.clamp(0.0, 1.0);
        self.choose(&[chance, 1.0 - chance]) == 0
    }

    /// A chance that decides whether a loop goes on.
    pub fn again(&mut self, chance: f64) -> Run<bool> {
        let again = self.chance(chance);
        if again && self.likelihood < LEAST_LIKELIHOOD { Err(Stop::GivenUp) } else { Ok(again) }
    }

    pub fn between(&mut self, min: u64, max: u64) -> u64 {
        let count = (max - min + 1) as usize;
        min + self.choose(&vec![1.0 / count as f64; count]) as u64
    }

    pub fn owned(&self, item: usize) -> u64 {
        self.player.owned[item]
    }

    pub fn has_status(&self, status: usize) -> bool {
        self.stacks[status] > 0
    }
}
