//! The inputs, the player and the time that a question starts from.

use std::sync::Arc;

use super::Plan;
use super::bind::BindInputs;
use crate::model::{Inputs, Model, StatusId, TableId, Time};
use crate::player::Player;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub inputs: Inputs,
    pub player: Player,
    /// Timed patches apply only with a time.
    pub at: Option<Time>,
}

impl Scenario {
    pub fn new(model: &Model) -> Self {
        Self { inputs: Inputs::defaults(model), player: Player::default(), at: None }
    }

    pub fn now(&self) -> Time {
        self.at.unwrap_or_default()
    }

    pub fn grant(&mut self, model: &Model, status: StatusId) {
        self.player.grant(model, status, self.now(), "", &mut Vec::new());
    }

    pub fn bind(&self, model: &Arc<Model>, table: TableId) -> Plan {
        let statuses = self.player.active_statuses(model, self.now());
        let given =
            BindInputs { inputs: &self.inputs, player: &self.player, statuses: &statuses, at: self.at };
        Plan::bind(model, table, given)
    }
}
