//! Holds the events of one `trigger` until they are saved. There may be a million, so memory must not grow with them.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Read, Seek};

use indexmap::IndexMap;
use lootsmith_answers::play::{EventWriter, PlayerChange};
use lootsmith_core::{Event, ItemId, Model};
use tempfile::SpooledTempFile;

use crate::output::format::Format;

/// A person is shown only the totals of more events than this.
const MOST_LISTED_EVENTS: u64 = 20;
/// More bytes of JSON than this wait in a temporary file.
const MOST_BYTES_IN_MEMORY: usize = 1 << 20;

pub enum Batch {
    Human(EventTally),
    Json(EventSpool),
}

/// The first events, and the totals of all.
#[derive(Default)]
pub struct EventTally {
    pub count: u64,
    pub first_events: Vec<NumberedEvent>,
    pub drops: BTreeMap<ItemId, u64>,
    /// How often each change happened, by its description.
    pub changes: IndexMap<String, u64>,
}

pub struct NumberedEvent {
    pub number: u64,
    pub event: Event,
}

/// The JSON of all events.
pub struct EventSpool {
    writer: EventWriter<BufWriter<SpooledTempFile>>,
    /// The first failure to write.
    error: Option<io::Error>,
}

impl Batch {
    pub fn new(format: Format) -> Self {
        match format {
            Format::Human => Self::Human(EventTally::default()),
            Format::Json => {
                let file = BufWriter::new(SpooledTempFile::new(MOST_BYTES_IN_MEMORY));
                Self::Json(EventSpool { writer: EventWriter::new(file), error: None })
            }
        }
    }

    pub fn add(&mut self, model: &Model, number: u64, event: Event) {
        match self {
            Self::Human(tally) => tally.add(number, event),
            Self::Json(spool) => spool.add(model, number, event),
        }
    }
}

impl EventTally {
    /// Whether `first_events` has all the events.
    pub fn lists_all(&self) -> bool {
        self.count <= MOST_LISTED_EVENTS
    }

    fn add(&mut self, number: u64, event: Event) {
        self.count += 1;
        if self.lists_all() {
            self.first_events.push(NumberedEvent { number, event: event.clone() });
        }
        for stack in &event.drops {
            let total = self.drops.entry(stack.item).or_default();
            *total = total.saturating_add(stack.count);
        }
        for change in event.changes {
            *self.changes.entry(PlayerChange::from(change).to_string()).or_default() += 1;
        }
    }
}

impl EventSpool {
    /// Reads the events back, with commas between them.
    pub fn into_reader(self) -> io::Result<impl Read> {
        if let Some(error) = self.error {
            return Err(error);
        }
        let mut file = self.writer.into_inner().into_inner()?;
        file.rewind()?;
        Ok(file)
    }

    fn add(&mut self, model: &Model, number: u64, event: Event) {
        if self.error.is_none()
            && let Err(error) = self.writer.write(model, number, event)
        {
            self.error = Some(error);
        }
    }
}
