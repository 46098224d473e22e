//! A running game: the pack in force, the clock, the inputs and whose turn it is.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lootsmith_core::actions::{PlayerAction, Refusal, explain_refusal};
use lootsmith_core::model::{find, time};
use lootsmith_core::{Inputs, Patches, Player, Roller, Time};
use lootsmith_load::{Loaded, Loader};
use lootsmith_world::{Table, World};

use super::answer::{Answer, Problem, Reload};
use super::batch::Batch;
use super::request::Request;
use crate::commands::history;
use crate::failure::Outcome;
use crate::flags::{Format, ScenarioFlags, setting};
use crate::output::note;

/// A pack that can be looked at this quickly is looked at before every command.
const QUICK_LOOK: Duration = Duration::from_millis(20);
/// The end of the year 9999, past which a time cannot be written.
const END_OF_TIME: Time = Time(253_402_000_000_000_000);

pub struct Game {
    pub pack: Arc<Loaded>,
    pub player: String,
    pub roller: Roller,
    world: World,
    loader: Loader,
    /// What the files last came to, so that each save is reported once.
    last_load: Result<Arc<Loaded>, String>,
    next_look: Instant,
    seed: u64,
    /// By the input's name, to set them again after a reload.
    settings: BTreeMap<String, String>,
    /// A setting that the reloaded pack no longer allows.
    stale: Option<String>,
    /// Where a virtual clock began.
    start: Option<Time>,
    waited: Time,
}

impl Game {
    pub fn start(
        loader: Loader,
        pack: Arc<Loaded>,
        world: World,
        seed: u64,
        player: &str,
        flags: &ScenarioFlags,
    ) -> Outcome<Self> {
        let settings = flags
            .settings()
            .into_iter()
            .filter_map(|text| Some((text.split_once('=')?.0.trim().to_owned(), text)))
            .collect();
        let roller = Roller::new(&pack.model, Inputs::defaults(&pack.model), Patches::FollowClock);
        let mut game = Self {
            last_load: Ok(pack.clone()),
            pack,
            player: player.to_owned(),
            roller,
            world,
            loader,
            next_look: Instant::now(),
            seed,
            settings,
            stale: None,
            start: flags.at,
            waited: Time(0),
        };
        // Two processes on one world may be a moment apart.
        if let Some(latest) =
            game.world.latest_time()?.filter(|latest| *latest > game.now().plus_seconds(1.0))
        {
            let latest = lootsmith_core::model::time::show(latest);
            note(format!(
                "note: the clock is behind this world, so its statuses last longer; --at {latest} goes on from where it stopped"
            ));
        }
        game.restore_settings();
        let now = game.now();
        game.world.adopt(&game.pack, now)?;
        let starting = flags.as_far_as_known(&game.pack.model, Some(now)).0.player;
        if starting != Player::default()
            && !game.world.enrol(&game.pack, &Player { name: player.to_owned(), ..starting }, now)?
        {
            note(format!(
                "note: the world already has {player}, so --status, --owned and --pity are left out"
            ));
        }
        Ok(game)
    }

    pub fn now(&self) -> Time {
        Time(self.start.unwrap_or_else(time::now).0 + self.waited.0)
    }

    /// Looking before each command, and not in the background, means that a command sees every save before it.
    pub fn reload(&mut self) -> Option<Reload> {
        let started = Instant::now();
        if started < self.next_look {
            return None;
        }
        let load = self.loader.load().map_err(|error| error.to_string());
        let same = match (&load, &self.last_load) {
            (Ok(new), Ok(last)) => Arc::ptr_eq(new, last),
            (new, last) => new.as_ref().err() == last.as_ref().err(),
        };
        if same {
            self.next_look = started
                + Some(started.elapsed())
                    .filter(|look| *look > QUICK_LOOK)
                    .map_or(Duration::ZERO, |look| (look * 10).min(Duration::from_secs(1)));
            return None;
        }
        self.last_load = load.clone();
        Some(match load {
            Err(reason) => Reload::Unreadable(reason),
            Ok(pack) if pack.has_errors() => Reload::Rejected(pack),
            Ok(pack) => {
                self.pack = pack;
                self.restore_settings();
                // If this cannot be saved now, the next command that writes saves it or fails.
                let _ = self.world.adopt(&self.pack, self.now());
                Reload::Loaded
            }
        })
    }

    /// An input that is gone is kept in case it returns. A value that is now refused stops events until it is
    /// set again, since falling back on the default would change the odds in silence.
    fn restore_settings(&mut self) {
        let model = &self.pack.model;
        (self.roller, self.stale) = (Roller::new(model, Inputs::defaults(model), Patches::FollowClock), None);
        for (_, text) in self.settings.iter().filter(|(name, _)| model.inputs.find(name).is_some()) {
            match setting(model, text) {
                Ok((input, value)) => self.roller.set(input, value),
                Err(problem) => self.stale = Some(format!("since the last reload, {problem}; set it again")),
            }
        }
    }

    pub fn serve(&mut self, request: Request, format: Format) -> Result<Answer, Problem> {
        if let (Some(stale), Request::Trigger(..) | Request::Craft(..)) = (&self.stale, &request) {
            return Err(stale.clone().into());
        }
        match request {
            Request::Trigger(event, count) => self.trigger(&event, count, format),
            Request::Craft(name, times) => self.act(&PlayerAction::Craft { name: &name, times }, self.now()),
            Request::Give(item, count) => self.act(&PlayerAction::Give { item: &item, count }, self.now()),
            Request::Take(item, count) => self.act(&PlayerAction::Take { item: &item, count }, self.now()),
            Request::Grant(status) => self.act(&PlayerAction::Grant { status: &status }, self.now()),
            Request::Wait(seconds) => {
                let later = Some(self.now().plus_seconds(seconds)).filter(|later| *later < END_OF_TIME);
                let answer = self.act(
                    &PlayerAction::Wait,
                    later.ok_or_else(|| "that would take the clock past the year 9999".to_owned())?,
                )?;
                self.waited = self.waited.plus_seconds(seconds);
                Ok(answer)
            }
            Request::Set(text) => {
                let (input, value) = setting(&self.pack.model, &text)?;
                self.settings.insert(self.pack.model.inputs.name(input).to_owned(), text);
                if self.stale.is_some() {
                    self.restore_settings()
                } else {
                    self.roller.set(input, value)
                }
                Ok(Answer::Done)
            }
            Request::Player(name) => {
                self.player = name;
                Ok(Answer::Done)
            }
            Request::State => Ok(Answer::State(self.world.player(&self.player)?.unwrap_or_default())),
            Request::Log(filter) => Ok(Answer::Log(self.world.log(&filter)?)),
            Request::Replay(number) => Ok(Answer::Replay(Box::new(self.world.replay(number)?))),
            Request::History => Ok(Answer::History(history::steps(&self.world)?)),
            Request::Help => Ok(Answer::Help),
            Request::Quit => Ok(Answer::Done),
        }
    }

    fn trigger(&mut self, event: &str, count: u64, format: Format) -> Result<Answer, Problem> {
        let (id, now) = (find(&self.pack.model.tables, "event", event)?, self.now());
        let (table, mut events) = (
            Table { pack: &self.pack, roller: &mut self.roller, id, seed: self.seed },
            Box::new(Batch::new(format)),
        );
        self.world
            .trigger(table, &self.player, now, count, |number, event| {
                events.add(&self.pack.model, number, event)
            })?
            .map_err(Problem::Fault)?;
        Ok(Answer::Events(events))
    }

    fn act(&mut self, deed: &PlayerAction<'_>, now: Time) -> Result<Answer, Problem> {
        match self.world.act(&self.pack, self.roller.inputs(), &self.player, now, deed)? {
            Ok(changes) => Ok(Answer::Changes(changes)),
            Err(Refusal::Fault(fault)) => Err(Problem::Fault(fault)),
            Err(refusal) => Err(explain_refusal(&refusal, &self.pack.model).into()),
        }
    }
}
