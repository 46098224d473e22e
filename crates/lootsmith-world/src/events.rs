//! How events are stored in the log.

use lootsmith_answers::loot::DroppedItem;
use lootsmith_core::{Model, Stack};
use rusqlite::Connection;

use crate::error::Cause;
use crate::stacks;

/// Each event with its player, its situation and its pack. `CROSS JOIN` makes SQLite start from the events.
pub(crate) fn select(connection: &Connection) -> Result<String, Cause> {
    Ok(format!(
        "SELECT number, time, name, event, luck, drops, {} AS stacks, version, pack, scenario, seed, turn
        FROM events
        CROSS JOIN players ON players.id = player
        CROSS JOIN situations ON situations.id = situation
        CROSS JOIN packs ON packs.id = pack",
        stacks::column(connection)?
    ))
}

/// It is 0 if there is no event yet.
pub(crate) fn last_number(connection: &Connection) -> Result<i64, Cause> {
    let mut query = connection.prepare_cached("SELECT coalesce(max(number), 0) FROM events")?;
    Ok(query.query_row([], |row| row.get(0))?)
}

/// Replaces `text` with the drops in their stored form, such as `stick=2 coal=1`.
pub(crate) fn format_drops(model: &Model, drops: &[Stack], text: &mut String) {
    text.clear();
    for stack in drops {
        if !text.is_empty() {
            text.push(' ');
        }
        text.push_str(model.items.name(stack.item));
        text.push('=');
        text.push_str(itoa::Buffer::new().format(stack.count));
    }
}

pub(crate) fn parse_drops(text: &str) -> impl Iterator<Item = Result<DroppedItem, Cause>> {
    text.split_terminator(' ').map(parse_stack)
}

fn parse_stack(text: &str) -> Result<DroppedItem, Cause> {
    if let Some((item, count)) = text.rsplit_once('=')
        && let Ok(count) = count.parse()
    {
        return Ok(DroppedItem { item: item.to_owned(), count });
    }
    Err(Cause::Damaged("an event's drops cannot be read".to_owned()))
}
