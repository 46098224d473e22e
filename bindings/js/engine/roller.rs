//! Rolling events, and applying the pack's rules to players.

use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::event::{EventJson, changes};
use crate::json::{Outcome, Thrown, integer, to_text};
use crate::pack::Pack;
use crate::player::Player;
use crate::query::Query;
use crate::values;

#[wasm_bindgen]
pub struct Roller(lootsmith::Roller);

#[wasm_bindgen]
impl Roller {
    #[wasm_bindgen(constructor)]
    pub fn new(pack: &Pack, seed: u64) -> Self {
        Self(pack.0.roller(seed))
    }

    #[wasm_bindgen(js_name = setInput)]
    pub fn set_input(&mut self, name: &str, value: JsValue) -> Outcome<()> {
        Ok(self.0.set_input(name, values::input(name, value)?)?)
    }

    #[wasm_bindgen(js_name = setTime)]
    pub fn set_time(&mut self, unix_milliseconds: f64) -> Outcome<()> {
        self.0.set_time(values::time(unix_milliseconds)?);
        Ok(())
    }

    pub fn roll(&mut self, table: &str, player: &mut Player) -> Outcome {
        let event = self.0.roll_borrowed(table, &mut player.0)?;
        Ok(to_text(&EventJson::new(event, None)))
    }

    pub fn trace(&mut self, table: &str, player: &mut Player) -> Outcome {
        let (event, trace) = self.0.trace(table, &mut player.0);
        let event = event.map_err(|error| Thrown::from(error).with_trace(&trace))?;
        Ok(to_text(&EventJson::new(&event, Some(&trace))))
    }

    pub fn odds(&mut self, table: &str, player: &Player) -> Query {
        Query(self.0.odds(table, &player.0))
    }

    pub fn craft(&mut self, item: &str, times: u64, player: &mut Player) -> Outcome {
        Ok(to_text(&changes(&self.0.craft(item, times, &mut player.0)?)))
    }

    pub fn give(&mut self, item: &str, count: u64, player: &mut Player) -> Outcome {
        Ok(to_text(&changes(&self.0.give(item, count, &mut player.0)?)))
    }

    pub fn take(&mut self, item: &str, count: u64, player: &mut Player) -> Outcome {
        Ok(to_text(&changes(&self.0.take(item, count, &mut player.0)?)))
    }

    pub fn grant(&mut self, status: &str, player: &mut Player) -> Outcome {
        Ok(to_text(&changes(&self.0.grant(status, &mut player.0)?)))
    }

    pub fn statuses(&mut self, player: &Player) -> Outcome {
        let statuses = self.0.statuses(&player.0)?;
        let statuses: Vec<_> =
            statuses.iter().map(|(id, stacks)| json!({"id": id, "stacks": integer(*stacks)})).collect();
        Ok(to_text(&statuses))
    }
}
