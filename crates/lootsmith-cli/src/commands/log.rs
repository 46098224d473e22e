use std::path::PathBuf;

use lootsmith_core::Time;
use lootsmith_core::model::time;
use lootsmith_core::player::Change;
use lootsmith_world::World;
use lootsmith_world::log::{Entry, Filter, LoggedEvent};
use serde_json::{Value, json};

use crate::failure::Outcome;
use crate::flags::{Format, parse_count, parse_time};
use crate::output::{Out, Style};

#[derive(clap::Args)]
pub struct Log {
    /// The world file
    world: PathBuf,
    #[command(flatten)]
    filter: LogFlags,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

#[derive(clap::Args)]
pub struct LogFlags {
    /// How many of the latest events
    #[arg(value_name = "N", default_value = "20", value_parser = parse_count)]
    latest: u64,
    /// Only this player's
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only where this item dropped, was crafted or changed hands
    #[arg(long, value_name = "ID")]
    item: Option<String>,
    /// Only from this time on
    #[arg(long, alias = "since", value_name = "TIME", value_parser = parse_time)]
    from: Option<Time>,
    /// Only before this time
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    until: Option<Time>,
}

impl From<LogFlags> for Filter {
    fn from(LogFlags { latest, player, item, from, until }: LogFlags) -> Self {
        Self { latest, player, item, from, until }
    }
}

impl Log {
    pub fn run(self, out: &mut Out) -> Outcome {
        let entries = World::open(&self.world)?.log(&self.filter.into())?;
        if self.format == Format::Json { out.json(&to_json(&entries)) } else { print(&entries, out) }
    }
}

pub fn print(entries: &[Entry], out: &mut Out) -> Outcome {
    for entry in entries {
        match entry {
            Entry::Event(event) => print_event(event, out)?,
            Entry::Change(logged) => out.styled(&[
                (Style::Dim, &clock(logged.time)),
                (Style::Plain, &format!("  {}  {}", logged.player, describe(&logged.change))),
            ])?,
        }
    }
    if entries.is_empty() { out.line("The log has nothing to show.") } else { Ok(()) }
}

pub fn print_event(event: &LoggedEvent, out: &mut Out) -> Outcome {
    let drops = if event.drops.is_empty() { "nothing".to_owned() } else { stacks(&event.drops) };
    let (what, how) = (
        format!("  {}  #{} {}: {drops}", event.player, event.number, event.event),
        format!("  (luck {}, pack {})", event.luck, event.version),
    );
    out.styled(&[(Style::Dim, &clock(event.time)), (Style::Plain, &what), (Style::Dim, &how)])
}

/// To the second, so that the lines align.
pub fn clock(time: Time) -> String {
    time::show(Time(time.0 - time.0.rem_euclid(1_000_000)))
}

fn stacks(stacks: &[(String, u64)]) -> String {
    stacks.iter().map(|(item, count)| format!("{item} × {count}")).collect::<Vec<_>>().join(", ")
}

pub fn describe(change: &Change) -> String {
    match change {
        Change::StatusGranted { status, stacks: 1, cause } => format!("status {status} granted by {cause}"),
        Change::StatusGranted { status, stacks, cause } => {
            format!("status {status} granted by {cause}, now {stacks} stacks")
        }
        Change::StatusApplied { status } => format!("status {status} took effect"),
        Change::StatusEnded { status, cause, .. } => format!("status {status} ended: {cause}"),
        Change::AchievementUnlocked { achievement } => format!("achievement {achievement} unlocked"),
        Change::Crafted { item, count, used } => format!("crafted {item} × {count} from {}", stacks(used)),
        Change::Given { item, count } => format!("was given {item} × {count}"),
        Change::Taken { item, count } => format!("gave up {item} × {count}"),
    }
}

fn stacks_to_json(stacks: &[(String, u64)]) -> Value {
    stacks.iter().map(|(item, count)| json!({"item": item, "count": count})).collect()
}

pub fn change_to_json(change: &Change) -> Value {
    let mut json = json!(change);
    match change {
        Change::StatusEnded { at, .. } => json["at"] = time::show(*at).into(),
        Change::Crafted { used, .. } => json["used"] = stacks_to_json(used),
        _ => {}
    }
    json
}

pub fn event_to_json(event: &LoggedEvent) -> Value {
    json!({
        "number": event.number, "time": time::show(event.time), "player": event.player, "event": event.event,
        "luck": event.luck, "drops": stacks_to_json(&event.drops), "version": event.version,
    })
}

pub fn to_json(entries: &[Entry]) -> Value {
    let (mut events, mut changes) = (Vec::new(), Vec::new());
    for entry in entries {
        match entry {
            Entry::Event(event) => events.push(event_to_json(event)),
            Entry::Change(logged) => {
                let mut json = change_to_json(&logged.change);
                (json["after_event"], json["time"], json["player"]) =
                    (json!(logged.after_event), json!(time::show(logged.time)), json!(logged.player));
                changes.push(json);
            }
        }
    }
    Value::from_iter([("events", events), ("changes", changes)])
}
