//! The events of one `trigger`, held until they are saved. There may be millions, so memory must not grow with them.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Seek, Write};

use indexmap::IndexMap;
use lootsmith_core::{Event, ItemId, Model, Stack};
use lootsmith_diagnostics::wording::grouped;
use serde_json::json;
use tempfile::SpooledTempFile;

use super::answer::changes_to_json;
use crate::commands::log;
use crate::failure::Outcome;
use crate::flags::Format;
use crate::output::trace::describe_drops;
use crate::output::{Out, Style};

/// More events than this are summed up for a person.
const LISTED_EVENTS: u64 = 20;
/// More bytes of JSON than this wait in a temporary file.
const IN_MEMORY: usize = 1 << 20;

#[derive(Default)]
pub struct Batch {
    count: u64,
    first: Vec<(u64, Event)>,
    totals: BTreeMap<ItemId, u64>,
    changes: IndexMap<String, u64>,
    /// In place of the above.
    json: Option<io::Result<BufWriter<SpooledTempFile>>>,
    /// The last event's luck, and that as JSON.
    luck: (Option<f64>, String),
}

impl Batch {
    pub fn new(format: Format) -> Self {
        Self {
            json: (format == Format::Json).then(|| Ok(BufWriter::new(SpooledTempFile::new(IN_MEMORY)))),
            ..Self::default()
        }
    }

    pub fn add(&mut self, model: &Model, number: u64, event: Event) {
        self.count += 1;
        if let Some(json) = self.json.take() {
            self.json =
                Some(json.and_then(|mut json| self.spool(model, number, &event, &mut json).map(|()| json)));
            return;
        }
        for stack in &event.drops {
            let total = self.totals.entry(stack.item).or_default();
            *total = total.saturating_add(stack.count);
        }
        event.changes.iter().for_each(|change| *self.changes.entry(log::describe(change)).or_default() += 1);
        if self.count <= LISTED_EVENTS {
            self.first.push((number, event));
        }
    }

    /// An event holds only ids and fixed words, which need no escapes.
    fn spool(&mut self, model: &Model, number: u64, event: &Event, json: &mut impl Write) -> io::Result<()> {
        if self.luck.0 != Some(event.luck) {
            self.luck = (Some(event.luck), json!(event.luck).to_string());
        }
        let (mut write, mut integer) = (|part: &str| json.write_all(part.as_bytes()), itoa::Buffer::new());
        let opening = if self.count == 1 { "{\"number\":" } else { ",{\"number\":" };
        [opening, integer.format(number), ",\"luck\":", &self.luck.1, ",\"drops\":["]
            .into_iter()
            .try_for_each(&mut write)?;
        for (index, stack) in event.drops.iter().enumerate() {
            let opening = if index == 0 { "{\"item\":\"" } else { ",{\"item\":\"" };
            [opening, model.items.name(stack.item), "\",\"count\":", integer.format(stack.count), "}"]
                .into_iter()
                .try_for_each(&mut write)?;
        }
        match event.changes.is_empty() {
            true => write("]}"),
            false => write(&format!("],\"changes\":{}}}", changes_to_json(&event.changes))),
        }
    }

    pub fn write_json(&mut self, out: &mut Out) -> Outcome {
        out.raw(",\"events\":[")?;
        if let Some(json) = self.json.take() {
            let mut spooled = json?.into_inner().map_err(io::Error::from)?;
            spooled.rewind()?;
            out.raw_from(spooled)?;
        }
        out.raw("]")
    }

    pub fn print(&self, model: &Model, out: &mut Out) -> Outcome {
        if let Some((first, _)) = self.first.first().filter(|_| self.count > LISTED_EVENTS) {
            let totals: Vec<_> = self.totals.iter().map(|(&item, &count)| Stack { item, count }).collect();
            out.line(format!("#{first} to #{}: {}", first + self.count - 1, describe_drops(model, &totals)))?;
            return self.changes.iter().try_for_each(|(change, times)| {
                let often = if *times > 1 { format!(" ({} times)", grouped(*times)) } else { String::new() };
                out.styled(&[(Style::Good, &format!("  {change}{often}"))])
            });
        }
        self.first.iter().try_for_each(|(number, event)| {
            let drops = format!("#{number} {}", describe_drops(model, &event.drops));
            out.styled(&[(Style::Plain, &drops), (Style::Dim, &format!("  (luck {})", event.luck))])?;
            event
                .changes
                .iter()
                .try_for_each(|change| out.styled(&[(Style::Good, &format!("  {}", log::describe(change)))]))
        })
    }
}
