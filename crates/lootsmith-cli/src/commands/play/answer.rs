//! What a command comes to, as one line of JSON or for a person.

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_core::model::time;
use lootsmith_core::player::{Change, luck};
use lootsmith_core::{Fault, Player};
use lootsmith_diagnostics::wording::{grouped, number, plural};
use lootsmith_load::Loaded;
use lootsmith_world::Replay;
use lootsmith_world::log::Entry;
use serde_json::{Value, json};

use super::batch::Batch;
use super::game::Game;
use super::request::HELP;
use crate::commands::{history, log, replay};
use crate::failure::Outcome;
use crate::output::grid::Grid;
use crate::output::{Out, Style, diagnostics};

pub enum Answer {
    Done,
    Events(Box<Batch>),
    Changes(Vec<Change>),
    State(Player),
    Log(Vec<Entry>),
    Replay(Box<Replay>),
    History(Vec<history::Step>),
    Help,
}

pub enum Problem {
    Message(String),
    Fault(Box<Fault>),
}

impl From<String> for Problem {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

impl From<lootsmith_world::Error> for Problem {
    fn from(error: lootsmith_world::Error) -> Self {
        Self::Message(error.to_string())
    }
}

/// What a save since the last command came to.
pub enum Reload {
    Loaded,
    Rejected(Arc<Loaded>),
    Unreadable(String),
}

pub fn write_json(
    game: &Game,
    reload: Option<&Reload>,
    answer: &mut Result<Answer, Problem>,
    out: &mut Out,
) -> Outcome {
    let sources = &game.pack.sources;
    let fields = match &*answer {
        Ok(Answer::Done | Answer::Events(_)) => json!({}),
        Ok(Answer::Changes(changes)) => {
            json!({"time": time::show(game.now()), "changes": changes_to_json(changes)})
        }
        Ok(Answer::State(player)) => state_to_json(game, player),
        Ok(Answer::Log(entries)) => log::to_json(entries),
        Ok(Answer::Replay(replayed)) => replay::to_json(replayed),
        Ok(Answer::History(steps)) => history::to_json(steps),
        Ok(Answer::Help) => json!({"commands": HELP.map(|(form, _)| form)}),
        Err(Problem::Message(message)) => json!({"error": message}),
        Err(Problem::Fault(fault)) => {
            json!({"error": format!("{}: {}", sources.place(fault.origin), fault.message), "diagnostics": diagnostics::faults_to_json([&**fault], sources)})
        }
    };
    out.raw(format!("{{\"ok\":{}", answer.is_ok()))?;
    let reload = reload.map(|reload| reload_to_json(game, reload));
    for (key, value) in fields
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, value)| (key.as_str(), value))
        .chain(reload.iter().map(|reload| ("reload", reload)))
    {
        out.raw(format!(",\"{key}\":"))?;
        out.json_part(value)?;
    }
    if let Ok(Answer::Events(events)) = answer {
        events.write_json(out)?;
    }
    out.raw("}\n")
}

pub fn changes_to_json(changes: &[Change]) -> Value {
    changes.iter().map(log::change_to_json).collect()
}

fn reload_to_json(game: &Game, reload: &Reload) -> Value {
    let listed = |pack: &Loaded| diagnostics::to_json(&pack.diagnostics, &pack.sources, diagnostics::SHOWN);
    let (event, mut json) = match reload {
        Reload::Loaded => ("loaded", listed(&game.pack)),
        Reload::Rejected(pack) => ("rejected", listed(pack)),
        Reload::Unreadable(reason) => ("rejected", json!({"diagnostics": [], "omitted": 0, "error": reason})),
    };
    (json["event"], json["version"]) = (json!(event), json!(game.pack.version()));
    json
}

struct ActiveStatus<'a> {
    id: &'a str,
    stacks: u64,
    seconds_left: Option<f64>,
    uses_left: Option<u64>,
    held: bool,
}

/// The luck for any event, and the active statuses.
fn effects<'a>(game: &'a Game, player: &Player) -> (f64, Vec<ActiveStatus<'a>>) {
    let (model, now) = (&game.pack.model, game.now());
    let active = player.active_statuses(model, now);
    let describe = |&(status, stacks): &(_, u64)| {
        let id = model.statuses.name(status);
        let granted = player.statuses.get(id).filter(|granted| granted.lasts_at(now));
        let seconds_left = granted.and_then(|granted| granted.until).map(|until| until.seconds_since(now));
        ActiveStatus {
            id,
            stacks,
            seconds_left,
            uses_left: granted.and_then(|granted| granted.uses_left),
            held: granted.is_none(),
        }
    };
    (luck(model, game.roller.inputs().luck(), &active, None), active.iter().map(describe).collect())
}

fn inventory(player: &Player) -> BTreeMap<&str, u64> {
    player
        .inventory
        .iter()
        .map(|(item, holding)| (item.as_str(), holding.count))
        .filter(|(_, count)| *count > 0)
        .collect()
}

fn state_to_json(game: &Game, player: &Player) -> Value {
    let (luck, statuses) = effects(game, player);
    let status = |status: &ActiveStatus<'_>| json!({"id": status.id, "stacks": status.stacks, "seconds_left": status.seconds_left, "uses_left": status.uses_left, "held": status.held});
    json!({
        "player": game.player, "time": time::show(game.now()), "version": game.pack.version(), "inventory": inventory(player), "luck": luck,
        "statuses": statuses.iter().map(status).collect::<Vec<_>>(), "pity": player.pity, "achievements": player.achievements,
    })
}

pub fn print(
    game: &Game,
    reload: Option<&Reload>,
    answer: &Result<Answer, Problem>,
    out: &mut Out,
) -> Outcome {
    let version = game.pack.version();
    match reload {
        Some(Reload::Loaded) => out.note(format!("the pack changed, and is now version {version}"))?,
        Some(Reload::Rejected(pack)) => {
            diagnostics::note_diagnostics(
                &pack.diagnostics.iter().filter(|found| found.is_error()).cloned().collect::<Vec<_>>(),
                &pack.sources,
            );
            out.note(format!("that save has errors, so version {version} stays in force"))?;
        }
        Some(Reload::Unreadable(reason)) => {
            out.note(format!("{reason}; version {version} stays in force"))?
        }
        None => {}
    }
    match answer {
        Ok(Answer::Done) => Ok(()),
        Ok(Answer::Events(events)) => events.print(&game.pack.model, out),
        Ok(Answer::Changes(changes)) if changes.is_empty() => {
            out.line(format!("It is {}.", log::clock(game.now())))
        }
        Ok(Answer::Changes(changes)) => changes.iter().try_for_each(|change| out.line(log::describe(change))),
        Ok(Answer::State(player)) => print_state(game, player, out),
        Ok(Answer::Log(entries)) => log::print(entries, out),
        Ok(Answer::Replay(replayed)) => replay::print(replayed, out),
        Ok(Answer::History(steps)) => history::print(steps, out),
        Ok(Answer::Help) => {
            let mut grid = Grid::new(["", ""]).indented();
            HELP.iter().for_each(|(form, purpose)| grid.row([form, purpose].map(ToString::to_string)));
            grid.print(out)
        }
        Err(Problem::Message(message)) => out.styled(&[(Style::Bad, "error: "), (Style::Plain, message)]),
        Err(Problem::Fault(fault)) => diagnostics::print_faults([&**fault], &game.pack.sources, out)
            .and_then(|()| out.line("Nothing has changed.")),
    }
}

fn print_state(game: &Game, player: &Player, out: &mut Out) -> Outcome {
    let (model, (luck, statuses)) = (&game.pack.model, effects(game, player));
    out.heading(format!("{}, with luck {luck}, at {}", game.player, log::clock(game.now())))?;
    let mut grid = Grid::new(["", "", "", ""]).indented();
    for (id, count) in inventory(player) {
        let name = model
            .items
            .get(id)
            .map_or("(not in this pack)".to_owned(), |item| item.name.clone().unwrap_or_default());
        grid.row(["item".to_owned(), id.to_owned(), name, format!("× {}", grouped(count))]);
    }
    for status in statuses {
        let rule = model.statuses.get(status.id);
        let events = rule.and_then(|rule| rule.events.as_ref()).map(|events| {
            events.iter().map(|event| model.tables.name(*event)).collect::<Vec<_>>().join(" and ")
        });
        let details = [
            Some(format!("× {}", status.stacks)),
            status.held.then(|| "while its item is held".to_owned()),
            status.seconds_left.map(|seconds| format!("{} s left", number(seconds))),
            status.uses_left.map(|uses| format!("{} left", plural(uses, "use"))),
            events.map(|events| format!("only for {events}")),
        ];
        let name = rule.and_then(|rule| rule.name.clone()).unwrap_or_default();
        grid.row([
            "status".to_owned(),
            status.id.to_owned(),
            name,
            details.into_iter().flatten().collect::<Vec<_>>().join(", "),
        ]);
    }
    for (id, misses) in player.pity.iter().filter(|(_, misses)| **misses > 0) {
        let certain = model
            .pities
            .get(id)
            .and_then(|pity| pity.certain_at)
            .map_or(String::new(), |at| format!(", certain on try {at}"));
        grid.row(["pity".to_owned(), id.clone(), String::new(), format!("{misses} failed{certain}")]);
    }
    for id in &player.achievements {
        grid.row([
            "achievement".to_owned(),
            id.clone(),
            model.achievements.get(id).and_then(|achievement| achievement.name.clone()).unwrap_or_default(),
        ]);
    }
    grid.print(out)
}
