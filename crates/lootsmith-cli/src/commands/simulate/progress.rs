//! A progress bar that appears only if a simulation takes a while.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// A run that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(400);

pub struct Progress {
    total_events: u64,
    done_events: AtomicU64,
    started: Instant,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    pub fn new(total_events: u64) -> Self {
        Self { total_events, done_events: AtomicU64::new(0), started: Instant::now(), bar: OnceLock::new() }
    }

    pub fn add(&self, events: u64) {
        let done_events = self.done_events.fetch_add(events, Ordering::Relaxed);
        if self.started.elapsed() > DELAY {
            let bar = self.bar.get_or_init(|| new_bar(self.total_events));
            bar.set_position(done_events);
        }
    }

    pub fn finish(self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}

fn new_bar(total_events: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left");
    ProgressBar::new(total_events).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
