//! The state of one player.

use wasm_bindgen::prelude::*;

use crate::event::drops;
use crate::json::{Outcome, to_text};

#[wasm_bindgen]
pub struct Player(pub(crate) lootsmith::Player);

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str) -> Self {
        Self(lootsmith::Player::new(name))
    }

    pub fn restore(json: &str) -> Outcome<Self> {
        Ok(Self(lootsmith::Player::from_json(json)?))
    }

    pub fn save(&self) -> String {
        self.0.to_json()
    }

    pub fn name(&self) -> String {
        self.0.name().to_owned()
    }

    pub fn owned(&self, item: &str) -> u64 {
        self.0.owned(item)
    }

    pub fn gained(&self, item: &str) -> u64 {
        self.0.gained(item)
    }

    pub fn pity(&self, id: &str) -> u64 {
        self.0.pity(id)
    }

    pub fn inventory(&self) -> String {
        to_text(&drops(self.0.inventory()))
    }

    pub fn achievements(&self) -> Vec<String> {
        self.0.achievements().map(str::to_owned).collect()
    }
}
