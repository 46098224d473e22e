//! The events in the reply to `trigger`.

use std::io::{self, Write};

use lootsmith_core::{Event, Model};
use serde::Serialize;

use super::change::PlayerChange;
use crate::loot::{DroppedItem, DroppedStack, dropped_items, dropped_stacks};

#[derive(Serialize)]
pub struct RolledEvent {
    /// Its number in the world's log.
    pub number: u64,
    pub luck: f64,
    pub drops: Vec<DroppedItem>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stacks: Vec<DroppedStack>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<PlayerChange>,
}

impl RolledEvent {
    pub fn new(model: &Model, number: u64, event: Event) -> Self {
        Self {
            number,
            luck: event.luck,
            drops: dropped_items(model, &event.drops),
            stacks: dropped_stacks(model, &event),
            changes: event.changes.into_iter().map(PlayerChange::from).collect(),
        }
    }
}

/// Writes the JSON of many [`RolledEvent`]s, with commas between them.
///
/// One command can roll a million events. Most have only drops, and those are written without building a
/// [`RolledEvent`], which would allocate for each drop.
pub struct EventWriter<W> {
    writer: W,
    /// `None` before the first event.
    last_luck: Option<f64>,
    /// Luck rarely changes, and a float is slow to format.
    last_luck_json: String,
}

impl<W: Write> EventWriter<W> {
    pub fn new(writer: W) -> Self {
        Self { writer, last_luck: None, last_luck_json: String::new() }
    }

    pub fn write(&mut self, model: &Model, number: u64, event: Event) -> io::Result<()> {
        if self.last_luck.is_some() {
            self.writer.write_all(b",")?;
        }
        if self.last_luck != Some(event.luck) {
            self.last_luck = Some(event.luck);
            self.last_luck_json = serde_json::to_string(&event.luck)?;
        }
        if event.changes.is_empty() && event.stacks.is_none() {
            self.write_only_drops(model, number, &event)
        } else {
            Ok(serde_json::to_writer(&mut self.writer, &RolledEvent::new(model, number, event))?)
        }
    }

    pub fn into_inner(self) -> W {
        self.writer
    }

    /// An id has no character that JSON would escape.
    fn write_only_drops(&mut self, model: &Model, number: u64, event: &Event) -> io::Result<()> {
        let writer = &mut self.writer;
        writer.write_all(br#"{"number":"#)?;
        serde_json::to_writer(&mut *writer, &number)?;
        writer.write_all(br#","luck":"#)?;
        writer.write_all(self.last_luck_json.as_bytes())?;
        writer.write_all(br#","drops":["#)?;
        for (index, stack) in event.drops.iter().enumerate() {
            if index > 0 {
                writer.write_all(b",")?;
            }
            writer.write_all(br#"{"item":""#)?;
            writer.write_all(model.items.name(stack.item).as_bytes())?;
            writer.write_all(br#"","count":"#)?;
            serde_json::to_writer(&mut *writer, &stack.count)?;
            writer.write_all(b"}")?;
        }
        writer.write_all(b"]}")
    }
}

#[cfg(test)]
mod tests {
    use lootsmith_core::Stack;
    use lootsmith_core::player::Change;
    use lootsmith_load::Loaded;
    use lootsmith_source::{File, Layer};

    use super::*;

    #[test]
    fn the_writer_gives_the_same_json_as_the_struct() {
        let items = File::new("data/items.json", r#"{"items": [{"id": "stick"}, {"id": "coal"}]}"#);
        let pack = Loaded::new(vec![Layer { files: vec![items], ..Layer::default() }]);
        let model = &pack.model;
        let stack = |id: &str, count| Stack { item: model.items.find(id).expect("the item exists"), count };
        let event =
            |luck, drops: &[Stack], changes| Event { luck, drops: drops.into(), stacks: None, changes };
        let events = [
            event(0.0, &[], Vec::new()),
            event(0.0, &[stack("stick", 2), stack("coal", u64::MAX)], Vec::new()),
            event(1.5, &[stack("coal", 1)], vec![Change::StatusApplied { status: "lucky".to_owned() }]),
            event(1.5, &[stack("stick", 1)], Vec::new()),
            event(-2.0, &[stack("stick", 1)], Vec::new()),
        ];

        let mut writer = EventWriter::new(Vec::new());
        let mut structs = Vec::new();
        for (number, event) in (1..).zip(events) {
            writer.write(model, number, event.clone()).expect("memory can be written");
            structs.push(RolledEvent::new(model, number, event));
        }
        let written = String::from_utf8(writer.into_inner()).expect("JSON is UTF-8");
        assert_eq!(format!("[{written}]"), serde_json::to_string(&structs).expect("events serialize"));
    }
}
