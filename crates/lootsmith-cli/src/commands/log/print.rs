//! Prints a world's log, for a person.

use lootsmith_answers::loot::DroppedStack;
use lootsmith_answers::play::describe_items;
use lootsmith_world::answers::{LogAnswer, LogEntry, LoggedChange, LoggedEvent};

use crate::failure::Outcome;
use crate::output::{Out, Style};

pub fn human(answer: &LogAnswer, out: &mut Out) -> Outcome {
    let entries = answer.entries();
    if entries.is_empty() {
        return out.line("The log has nothing to show.");
    }
    for entry in entries {
        match entry {
            LogEntry::Event(logged) => event(logged, out)?,
            LogEntry::Change(logged) => change(logged, out)?,
        }
    }
    Ok(())
}

pub fn event(logged: &LoggedEvent, out: &mut Out) -> Outcome {
    let drops = if logged.drops.is_empty() {
        "nothing".to_owned()
    } else if logged.stacks.is_empty() {
        describe_items(&logged.drops)
    } else {
        logged.stacks.iter().map(DroppedStack::describe).collect::<Vec<_>>().join(", ")
    };
    let summary = format!("  {}  #{} {}: {drops}", logged.player, logged.number, logged.event);
    let details = format!("  (luck {}, pack {})", logged.luck, logged.version);
    out.styled(&[(Style::Dim, &logged.time.to_string()), (Style::Plain, &summary), (Style::Dim, &details)])
}

fn change(logged: &LoggedChange, out: &mut Out) -> Outcome {
    let summary = format!("  {}  {}", logged.player, logged.change);
    out.styled(&[(Style::Dim, &logged.time.to_string()), (Style::Plain, &summary)])
}
