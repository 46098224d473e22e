//! The state of one event of the brute force, and the draws that formulas and scripts can make in it.

use crate::draws::{DrawStream, Draws};
use crate::stack::Stack;

pub const ITEM_COUNT: usize = 4;
pub const STATUS_COUNT: usize = 2;
/// How many ids there are for rows with pity or `once`.
pub const ID_COUNT: usize = 6;
/// The ids from this one on have only `"once": "event"`, so that the rows under `with` can use them.
pub const FIRST_AFFIX_ID: usize = 4;
pub const MOST_DECKS: usize = 3;
/// The most rows in one group.
pub const MOST_ROWS: usize = 4;

pub type Drops = Vec<Stack>;
pub type Run<T> = Result<T, Stop>;

pub enum Stop {
    Failed,
    GivenUp,
}

#[derive(Clone, Copy)]
pub enum Action {
    Drop(usize, u64),
    DropStack(Stack),
    Roll(usize),
    Grant(usize),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Player {
    pub misses: [u64; ID_COUNT],
    pub chosen: [bool; ID_COUNT],
    pub owned: [u64; ITEM_COUNT],
    pub gained: [u64; ITEM_COUNT],
    /// By deck and by row.
    pub cards_drawn: [[u64; MOST_ROWS]; MOST_DECKS],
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
    /// Only pity, `once` and decks change during the event.
    pub player: Player,
    pub grants: Vec<usize>,
    /// Their numbers. A row is listed each time that it is chosen.
    pub chosen_rows: Vec<usize>,
    /// The chance that the draws so far fall as they did.
    pub likelihood: f64,
    pub stream: DrawStream,
    draws: &'a mut dyn Draws,
}

impl<'a> Event<'a> {
    pub fn new(luck: f64, stacks: [u64; STATUS_COUNT], player: Player, draws: &'a mut dyn Draws) -> Self {
        Self {
            luck,
            stacks,
            player,
            grants: Vec::new(),
            chosen_rows: Vec::new(),
            likelihood: 1.0,
            stream: DrawStream::Items,
            draws,
        }
    }

    /// It takes no draw if only one outcome is possible.
    pub fn choose(&mut self, chances: &[f64]) -> usize {
        let possible: Vec<_> = (0..chances.len()).filter(|outcome| chances[*outcome] > 1e-15).collect();
        let mut outcome = possible[0];
        if possible.len() > 1 {
            let positive: Vec<_> = possible.iter().map(|outcome| chances[*outcome]).collect();
            outcome = possible[self.draws.choose(&positive, self.stream)];
        }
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
        if again && self.draws.gives_up_at(self.likelihood) { Err(Stop::GivenUp) } else { Ok(again) }
    }

    pub fn between(&mut self, min: u64, max: u64) -> u64 {
        let count = (max - min + 1) as usize;
        min + self.choose(&vec![1.0 / count as f64; count]) as u64
    }

    pub fn owned(&self, item: usize) -> u64 {
        self.player.owned[item]
    }

    pub fn gained(&self, item: usize) -> u64 {
        self.player.gained[item]
    }

    pub fn has_status(&self, status: usize) -> bool {
        self.stacks[status] > 0
    }
}
