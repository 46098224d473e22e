//! A program written against release 0.1.0 (commit a2df956), with the answers that the release gave.
//!
//! It uses the whole public API of that release. It is never edited: if it fails to compile or to pass, a change
//! has broken games that rely on the release. Tests of new API go elsewhere.

mod loading;
mod odds;
mod rolling;
mod saved;
mod signatures;
mod traits;

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use lootsmith::{Error, Event, Pack, Player, Roller};

type TestResult = Result<(), Box<dyn std::error::Error + Send + Sync>>;

fn pack_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/pack")
}

fn pack() -> Pack {
    Pack::load(pack_folder()).expect("the pack loads")
}

/// This many seconds after the start of 2030.
fn time(seconds: u64) -> SystemTime {
    UNIX_EPOCH + Duration::from_secs(1_893_456_000 + seconds)
}

/// A roller with the seed 7, whose clock stands at `time(0)`.
fn roller() -> Roller {
    let mut roller = pack().roller(7);
    roller.set_time(time(0));
    roller
}

/// An event's drops, as in `3 stone, 1 ore`.
fn drops(event: &Event) -> String {
    let stacks: Vec<String> = event.drops().map(|(item, count)| format!("{count} {item}")).collect();
    stacks.join(", ")
}

/// Rolls one event for each entry of `released`, which is what that event must drop.
#[track_caller]
fn assert_rolls(roller: &mut Roller, table: &str, player: &mut Player, released: &[&str]) -> Vec<Event> {
    let events: Result<Vec<Event>, Error> = released.iter().map(|_| roller.roll(table, player)).collect();
    let events = events.expect("no event fails");
    assert_eq!(events.iter().map(drops).collect::<Vec<_>>(), released);
    events
}
