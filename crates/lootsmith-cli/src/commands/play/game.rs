//! A running game: its pack, its world, the clock, the inputs and the current player.

use std::sync::Arc;

use lootsmith_answers::play::{ActionAnswer, PlayError, PlayerState, Reload};
use lootsmith_answers::scenario::{RememberedInputs, ScenarioOptions};
use lootsmith_core::actions::{PlayerAction, Refusal, explain_refusal};
use lootsmith_core::model::{find, time};
use lootsmith_core::{Inputs, Patches, Player, Roller};
use lootsmith_load::{Loaded, Loader};
use lootsmith_world::answers::{HistoryAnswer, LogAnswer, PlayAnswer, ReplayAnswer};
use lootsmith_world::{Table, World};

use super::batch::Batch;
use super::clock::Clock;
use super::reloader::Reloader;
use super::request::{COMMANDS, Request};
use crate::failure::{Failure, Outcome};
use crate::output::format::Format;
use crate::output::note;

pub struct Game {
    /// The last version without errors.
    pub pack: Arc<Loaded>,
    /// The name of the current player.
    pub player: String,
    world: World,
    reloader: Reloader,
    roller: Roller,
    inputs: RememberedInputs,
    seed: u64,
    clock: Clock,
}

pub enum Response {
    Answer(PlayAnswer),
    Events(Batch),
}

impl Game {
    /// `pack` is what the loader gave last.
    pub fn start(
        loader: Loader,
        pack: Arc<Loaded>,
        world: World,
        seed: u64,
        player: String,
        options: ScenarioOptions,
    ) -> Outcome<Self> {
        let mut roller = new_roller(&pack);
        let mut inputs = RememberedInputs::default();
        for setting in &options.settings {
            inputs.set_text(&pack.model, &mut roller, setting).map_err(Failure::Usage)?;
        }
        let reloader = Reloader::new(loader, pack.clone());
        let clock = Clock::new(options.at);
        let mut game = Self { pack, player, world, reloader, roller, inputs, seed, clock };
        game.warn_if_clock_is_behind()?;
        game.world.save_pack(&game.pack, clock.now())?;
        game.add_starting_player(options)?;
        Ok(game)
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

    /// `format` decides how the events of a `trigger` are kept.
    pub fn serve(&mut self, request: Request, format: Format) -> Result<Response, PlayError> {
        let answer = match request {
            Request::Trigger { event, count } => {
                return self.trigger(&event, count, format).map(Response::Events);
            }
            Request::Craft { name, times } => {
                self.check_inputs()?;
                self.act(&PlayerAction::Craft { name: &name, times }, self.clock)?
            }
            Request::Give { item, count } => {
                self.act(&PlayerAction::Give { item: &item, count }, self.clock)?
            }
            Request::Take { item, count } => {
                self.act(&PlayerAction::Take { item: &item, count }, self.clock)?
            }
            Request::Grant { status } => self.act(&PlayerAction::Grant { status: &status }, self.clock)?,
            Request::Wait { seconds } => {
                let later = self.clock.after_waiting(seconds)?;
                let answer = self.act(&PlayerAction::Wait, later)?;
                self.clock = later;
                answer
            }
            Request::Set { setting } => {
                self.inputs.set_text(&self.pack.model, &mut self.roller, &setting)?;
                PlayAnswer::Done {}
            }
            Request::Player { name } => {
                self.player = name;
                PlayAnswer::Done {}
            }
            Request::State => PlayAnswer::State(self.state()?),
            Request::Log(filter) => PlayAnswer::Log(LogAnswer::new(&self.world, &filter)?),
            Request::Replay { number } => {
                PlayAnswer::Replay(Box::new(ReplayAnswer::new(&self.world, number)?))
            }
            Request::History => PlayAnswer::History(HistoryAnswer::new(&self.world)?),
            Request::Help => {
                PlayAnswer::Help { commands: COMMANDS.iter().map(|command| command.usage).collect() }
            }
            Request::Quit => PlayAnswer::Done {},
        };
        Ok(Response::Answer(answer))
    }

    fn warn_if_clock_is_behind(&self) -> Outcome {
        // The clocks of two processes that share a world may differ by a moment.
        if let Some(latest) = self.world.latest_time()?
            && latest > self.clock.now().plus_seconds(1.0)
        {
            note(format!(
                "note: the clock is behind this world, so its statuses last longer; \
                 --at {} goes on from where it stopped",
                time::show(latest)
            ));
        }
        Ok(())
    }

    /// Saves the player with the state of `--status`, `--owned` and `--pity`, if any of them is given.
    fn add_starting_player(&mut self, options: ScenarioOptions) -> Outcome {
        let now = self.clock.now();
        let options = ScenarioOptions { at: Some(now), ..options };
        let mut player = options.build(&self.pack.model).map_err(Failure::Usage)?.player;
        if player == Player::default() {
            return Ok(());
        }
        player.name.clone_from(&self.player);
        if !self.world.add_player(&self.pack, &player, now)? {
            note(format!(
                "note: the world already has {}, so --status, --owned and --pity are left out",
                self.player
            ));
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

    fn trigger(&mut self, event: &str, count: u64, format: Format) -> Result<Batch, PlayError> {
        self.check_inputs()?;
        let model = &self.pack.model;
        let id = find(&model.tables, "event", event)?;
        let table = Table { pack: &self.pack, roller: &mut self.roller, id, seed: self.seed };
        let mut batch = Batch::new(format);
        let add_event = |number, event| batch.add(model, number, event);
        match self.world.trigger(table, &self.player, self.clock.now(), count, add_event)? {
            Ok(()) => Ok(batch),
            Err(fault) => Err(PlayError::from_fault(fault, &self.pack.sources)),
        }
    }

    fn act(&mut self, action: &PlayerAction<'_>, clock: Clock) -> Result<PlayAnswer, PlayError> {
        let now = clock.now();
        match self.world.act(&self.pack, self.roller.inputs(), &self.player, now, action)? {
            Ok(changes) => Ok(PlayAnswer::Action(ActionAnswer::new(now, changes))),
            Err(Refusal::Fault(fault)) => Err(PlayError::from_fault(fault, &self.pack.sources)),
            Err(refusal) => Err(explain_refusal(&refusal, &self.pack.model).into()),
        }
    }

    fn state(&self) -> Result<PlayerState, PlayError> {
        let player = self.world.player(&self.player)?.unwrap_or_else(|| Player::named(&self.player));
        Ok(PlayerState::new(&self.pack, self.roller.inputs(), &player, self.clock.now()))
    }
}

fn new_roller(pack: &Loaded) -> Roller {
    Roller::new(&pack.model, Inputs::defaults(&pack.model), Patches::FollowClock)
}
