//! A running game: its pack, its world, the clock, the inputs and the current player.

mod clock;
mod reloader;

use std::sync::Arc;

use lootsmith_answers::play::{ActionAnswer, PlayError, PlayerState, Reload};
use lootsmith_answers::scenario::{RememberedInputs, ScenarioOptions, Setting, set_input};
use lootsmith_core::actions::{PlayerAction, Refusal, explain_refusal};
use lootsmith_core::model::find;
use lootsmith_core::{Event, Inputs, Model, Patches, Player, Roller, Scenario, Time};
use lootsmith_load::{Loaded, Loader};

use crate::play::Table;
use crate::world::World;
use clock::Clock;
use reloader::Reloader;

pub struct Game {
    pack: Arc<Loaded>,
    player: String,
    world: World,
    reloader: Reloader,
    roller: Roller,
    inputs: RememberedInputs,
    seed: u64,
    clock: Clock,
}

pub struct GameOptions {
    pub seed: u64,
    /// The name of the first player.
    pub player: String,
    /// The inputs, the clock's start and the first player's state.
    pub scenario: ScenarioOptions,
}

/// Something that the user should know when a game starts.
pub enum StartNote<'a> {
    /// The world has a later time than the clock, so its statuses last longer.
    ClockIsBehind { latest: Time },
    /// The world already has the first player, so the starting state is left out.
    PlayerExists { name: &'a str },
}

impl Game {
    /// `pack` is what the loader gave last, and has no errors.
    pub fn start(
        loader: Loader,
        pack: Arc<Loaded>,
        world: World,
        options: GameOptions,
        mut on_note: impl FnMut(StartNote<'_>),
    ) -> Result<Self, PlayError> {
        let GameOptions { seed, player, scenario } = options;
        let mut roller = new_roller(&pack);
        let mut inputs = RememberedInputs::default();
        for setting in &scenario.settings {
            inputs.set_text(&pack.model, &mut roller, setting)?;
        }
        let reloader = Reloader::new(loader, pack.clone());
        let clock = Clock::new(scenario.at);
        // The clocks of two processes that share a world may differ by a moment.
        if let Some(latest) = world.latest_time()?
            && latest > clock.now().plus_seconds(1.0)
        {
            on_note(StartNote::ClockIsBehind { latest });
        }
        let mut game = Self { pack, player, world, reloader, roller, inputs, seed, clock };
        game.world.save_pack(&game.pack, clock.now())?;
        game.add_starting_player(scenario, on_note)?;
        Ok(game)
    }

    /// The last version without errors.
    pub fn pack(&self) -> &Loaded {
        &self.pack
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The name of the current player.
    pub fn player(&self) -> &str {
        &self.player
    }

    pub fn set_player(&mut self, name: String) {
        self.player = name;
    }

    /// Sets an input from `NAME=VALUE`.
    pub fn set_input(&mut self, setting: &str) -> Result<(), PlayError> {
        Ok(self.inputs.set_text(&self.pack.model, &mut self.roller, setting)?)
    }

    /// Moves to the newest version of the pack, unless that has errors. `None` if its files have not changed.
    pub fn reload(&mut self) -> Option<Reload> {
        let pack = match self.reloader.check()? {
            Err(reason) => return Some(Reload::unreadable(reason, &self.pack)),
            Ok(pack) if pack.has_errors() => return Some(Reload::rejected(pack, &self.pack)),
            Ok(pack) => pack,
        };
        self.roller = new_roller(&pack);
        self.inputs.restore(&pack.model, &mut self.roller);
        // If saving fails here, the next command that writes saves the pack or reports the error.
        let _ = self.world.save_pack(&pack, self.clock.now());
        self.pack = pack;
        Some(Reload::loaded(&self.pack))
    }

    /// Rolls an event `count` times, and passes each one to `on_event` with its number in the log.
    ///
    /// Each of the `settings` is a `NAME=VALUE` for these events only. If one event fails, none is saved, not even those
    /// that `on_event` has been given.
    pub fn trigger(
        &mut self,
        event: &str,
        count: u64,
        settings: &[String],
        mut on_event: impl FnMut(&Model, u64, Event),
    ) -> Result<(), PlayError> {
        self.check_inputs()?;
        let model = &self.pack.model;
        let id = find(&model.tables, "event", event)?;
        let mut replaced = Vec::new();
        for Setting { input, value } in parse_settings(model, settings)? {
            replaced.push(Setting { input, value: self.roller.inputs().get(input).clone() });
            self.roller.set(input, value);
        }
        let table = Table { pack: &self.pack, roller: &mut self.roller, id, seed: self.seed };
        let add_event = |number, event| on_event(model, number, event);
        let rolled = self.world.trigger(table, &self.player, self.clock.now(), count, add_event);
        for Setting { input, value } in replaced.into_iter().rev() {
            self.roller.set(input, value);
        }
        rolled?.map_err(|fault| PlayError::from_fault(fault, &self.pack.sources))
    }

    pub fn act(&mut self, action: &PlayerAction<'_>) -> Result<ActionAnswer, PlayError> {
        if matches!(action, PlayerAction::Craft { .. }) {
            self.check_inputs()?;
        }
        self.act_at(action, self.clock.now())
    }

    /// `seconds` must be from 0 to 1e11. The clock moves only if the wait is saved.
    pub fn wait(&mut self, seconds: f64) -> Result<ActionAnswer, PlayError> {
        let later = self.clock.after_waiting(seconds)?;
        let answer = self.act_at(&PlayerAction::Wait, later.now())?;
        self.clock = later;
        Ok(answer)
    }

    pub fn state(&self) -> Result<PlayerState, PlayError> {
        Ok(PlayerState::new(&self.pack, self.roller.inputs(), &self.saved_player()?, self.clock.now()))
    }

    /// What the current player's next event starts from. Each of the `settings` is a `NAME=VALUE`.
    pub fn scenario(&self, settings: &[String]) -> Result<Scenario, PlayError> {
        self.check_inputs()?;
        let inputs = self.roller.inputs().clone();
        let mut scenario = Scenario { inputs, player: self.saved_player()?, at: Some(self.clock.now()) };
        for text in settings {
            set_input(&mut scenario, &self.pack.model, text)?;
        }
        Ok(scenario)
    }

    fn saved_player(&self) -> Result<Player, PlayError> {
        Ok(self.world.player(&self.player)?.unwrap_or_else(|| Player::named(&self.player)))
    }

    /// Saves the player with the statuses, items and pity of the options, if they have any.
    fn add_starting_player(
        &mut self,
        options: ScenarioOptions,
        on_note: impl FnOnce(StartNote<'_>),
    ) -> Result<(), PlayError> {
        let now = self.clock.now();
        let options = ScenarioOptions { at: Some(now), ..options };
        let mut player = options.build(&self.pack.model)?.player;
        if player == Player::default() {
            return Ok(());
        }
        player.name.clone_from(&self.player);
        if !self.world.add_player(&self.pack, &player, now)? {
            on_note(StartNote::PlayerExists { name: &self.player });
        }
        Ok(())
    }

    /// Fails if a reload has made the value of an input invalid.
    fn check_inputs(&self) -> Result<(), String> {
        match self.inputs.refusal() {
            Some(problem) => Err(format!("since the last reload, {problem}; set it again")),
            None => Ok(()),
        }
    }

    fn act_at(&mut self, action: &PlayerAction<'_>, now: Time) -> Result<ActionAnswer, PlayError> {
        match self.world.act(&self.pack, self.roller.inputs(), &self.player, now, action)? {
            Ok(changes) => Ok(ActionAnswer::new(now, changes)),
            Err(Refusal::Fault(fault)) => Err(PlayError::from_fault(fault, &self.pack.sources)),
            Err(refusal) => Err(explain_refusal(&refusal, &self.pack.model).into()),
        }
    }
}

fn parse_settings(model: &Model, settings: &[String]) -> Result<Vec<Setting>, String> {
    settings.iter().map(|text| Setting::parse(model, text)).collect()
}

fn new_roller(pack: &Loaded) -> Roller {
    Roller::new(&pack.model, Inputs::defaults(&pack.model), Patches::FollowClock)
}
