//! Prints the replies of `play`, for a person.

use lootsmith_answers::loot::describe_drops;
use lootsmith_answers::play::{
    ActionAnswer, ActiveStatus, ItemAnswer, PlayError, PlayerChange, PlayerState, Reload,
};
use lootsmith_core::model::time;
use lootsmith_core::{Model, Stack};
use lootsmith_diagnostics::wording::{grouped, number, plural};
use lootsmith_source::Sources;
use lootsmith_world::StartNote;
use lootsmith_world::answers::PlayAnswer;

use super::batch::{EventTally, NumberedEvent};
use super::request::COMMANDS;
use crate::commands::{history, log, replay};
use crate::failure::Outcome;
use crate::output::grid::{Grid, left};
use crate::output::{Out, Style, diagnostics, note};

pub fn start_note(start_note: StartNote<'_>) {
    match start_note {
        StartNote::ClockIsBehind { latest } => note(format!(
            "note: the clock is behind this world, so its statuses last longer; \
             --at {} goes on from where it stopped",
            time::show(latest)
        )),
        StartNote::PlayerExists { name } => {
            note(format!("note: the world already has {name}, so --status, --owned and --pity are left out"))
        }
    }
}

pub fn answer(answer: &PlayAnswer, model: &Model, out: &mut Out) -> Outcome {
    match answer {
        PlayAnswer::Done {} => Ok(()),
        PlayAnswer::Action(action) => print_action(action, out),
        PlayAnswer::State(state) => print_state(state, model, out),
        PlayAnswer::Item { item } => print_item(item, out),
        PlayAnswer::Log(answer) => log::print::human(answer, out),
        PlayAnswer::Replay(answer) => replay::print::human(answer, out),
        PlayAnswer::History(answer) => history::print::human(answer, out),
        PlayAnswer::Help { .. } => print_help(out),
    }
}

pub fn events(tally: &EventTally, model: &Model, out: &mut Out) -> Outcome {
    if !tally.lists_all() {
        return print_totals(tally, model, out);
    }
    for NumberedEvent { number, event } in &tally.first_events {
        let drops = format!("#{number} {}", describe_drops(model, event.instances()));
        out.styled(&[(Style::Plain, &drops), (Style::Dim, &format!("  (luck {})", event.luck))])?;
        for change in &event.changes {
            out.styled(&[(Style::Good, &format!("  {}", PlayerChange::from(change.clone())))])?;
        }
    }
    Ok(())
}

pub fn error(error: &PlayError, sources: &Sources, out: &mut Out) -> Outcome {
    let Some(fault) = &error.fault else {
        return out.styled(&[(Style::Bad, "error: "), (Style::Plain, &error.error)]);
    };
    diagnostics::print_faults([&**fault], sources, out)?;
    out.line("Nothing has changed.")
}

pub fn reload(reload: &Reload, out: &mut Out) -> Outcome {
    let version = &reload.version;
    if let Some(reason) = &reload.error {
        out.note(format!("{reason}; version {version} stays in use"))
    } else if let Some(pack) = &reload.rejected_pack {
        let errors: Vec<_> = pack.diagnostics.iter().filter(|found| found.is_error()).cloned().collect();
        diagnostics::note_diagnostics(&errors, &pack.sources);
        out.note(format!("that save has errors, so version {version} stays in use"))
    } else {
        out.note(format!("the pack changed, and is now version {version}"))
    }
}

fn print_totals(tally: &EventTally, model: &Model, out: &mut Out) -> Outcome {
    let first = tally.first_events[0].number;
    let last = first + tally.count - 1;
    let totals = tally.drops.iter().map(|(&item, &count)| Stack { item, count }.into());
    out.line(format!("#{first} to #{last}: {}", describe_drops(model, totals)))?;
    for (change, &times) in &tally.changes {
        let how_often = if times > 1 { format!(" ({} times)", grouped(times)) } else { String::new() };
        out.styled(&[(Style::Good, &format!("  {change}{how_often}"))])?;
    }
    Ok(())
}

fn print_action(action: &ActionAnswer, out: &mut Out) -> Outcome {
    if action.changes.is_empty() {
        return out.line(format!("It is {}.", action.time));
    }
    for change in &action.changes {
        out.line(change.to_string())?;
    }
    Ok(())
}

fn print_item(item: &ItemAnswer, out: &mut Out) -> Outcome {
    out.heading(item.id.clone())?;
    let fields = [
        ("name", Some(item.name.clone())),
        ("type", item.kind.clone()),
        ("rarity", item.rarity.clone()),
        ("tags", (!item.tags.is_empty()).then(|| item.tags.join(", "))),
        ("value", item.value.map(|value| value.to_string())),
        ("max_stack", item.max_stack.map(grouped)),
        ("extra", item.extra.as_ref().map(ToString::to_string)),
    ];
    let mut grid = Grid::new([left(""), left("")]).indented();
    for (key, value) in fields {
        if let Some(value) = value {
            grid.row([key.to_owned(), value]);
        }
    }
    grid.print(out)
}

fn print_help(out: &mut Out) -> Outcome {
    let mut grid = Grid::new([left(""), left("")]).indented();
    for command in &COMMANDS {
        grid.row([command.usage.to_owned(), command.purpose.to_owned()]);
    }
    grid.print(out)
}

/// The player may have ids that this version of the pack lacks.
fn print_state(state: &PlayerState, model: &Model, out: &mut Out) -> Outcome {
    out.heading(format!("{}, with luck {}, at {}", state.player, state.luck, state.time))?;
    let mut grid = Grid::new([left(""), left(""), left(""), left("")]).indented();
    for (id, &count) in &state.inventory {
        let name = match model.items.get(id) {
            Some(item) => item.name.clone().unwrap_or_default(),
            None => "(not in this pack)".to_owned(),
        };
        grid.row(["item".to_owned(), id.clone(), name, format!("× {}", grouped(count))]);
    }
    for status in &state.statuses {
        let name = model.statuses.get(&status.id).and_then(|definition| definition.name.clone());
        grid.row([
            "status".to_owned(),
            status.id.clone(),
            name.unwrap_or_default(),
            describe_status(status, model),
        ]);
    }
    for (id, &failed_tries) in &state.pity {
        if failed_tries == 0 {
            continue;
        }
        let mut details = format!("{failed_tries} failed");
        if let Some(certain_at) = model.pities.get(id).and_then(|pity| pity.certain_at) {
            details += &format!(", certain on try {certain_at}");
        }
        grid.row(["pity".to_owned(), id.clone(), String::new(), details]);
    }
    for (id, drawn) in &state.decks {
        let cards: Vec<_> = drawn.iter().map(|(card, count)| format!("{card} × {count}")).collect();
        grid.row(["deck".to_owned(), id.clone(), String::new(), format!("drawn: {}", cards.join(", "))]);
    }
    for id in &state.achievements {
        let name = model.achievements.get(id).and_then(|achievement| achievement.name.clone());
        grid.row(["achievement".to_owned(), id.clone(), name.unwrap_or_default()]);
    }
    grid.print(out)
}

fn describe_status(status: &ActiveStatus, model: &Model) -> String {
    let mut details = vec![format!("× {}", status.stacks)];
    if status.held {
        details.push("while its item is held".to_owned());
    }
    if let Some(seconds) = status.seconds_left {
        details.push(format!("{} s left", number(seconds)));
    }
    if let Some(uses) = status.uses_left {
        details.push(format!("{} left", plural(uses, "use")));
    }
    if let Some(events) = model.statuses.get(&status.id).and_then(|definition| definition.events.as_ref()) {
        let names: Vec<_> = events.iter().map(|event| model.tables.name(*event)).collect();
        details.push(format!("only for {}", names.join(" and ")));
    }
    details.join(", ")
}
