//! A progress bar that appears only if computing odds takes a while.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use lootsmith_core::odds::Allowance;

/// Work that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
const BAR_STEPS: u64 = 1000;

/// Gives `compute` the allowance of one command, and shows how much of that it has spent.
pub fn with_progress<T>(compute: impl FnOnce(&Allowance) -> T) -> T {
    let allowance = &Allowance::default();
    let (running, finished) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || show_bar(allowance, &finished));
        let result = compute(allowance);
        drop(running);
        result
    })
}

fn show_bar(allowance: &Allowance, finished: &Receiver<()>) {
    let is_running_after = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !is_running_after(DELAY) {
        return;
    }
    let style = ProgressStyle::with_template("computing odds {wide_bar} {percent}% of the most work allowed");
    let bar = ProgressBar::new(BAR_STEPS).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    loop {
        bar.set_position((allowance.share_spent() * BAR_STEPS as f64) as u64);
        if !is_running_after(REDRAW) {
            break;
        }
    }
    bar.finish_and_clear();
}
