//! Turns the system's file events into one signal for each save.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::targets::Targets;

/// One save causes several events. It is over when they stop for this long.
const QUIET: Duration = Duration::from_millis(25);
/// A file that is written without a pause still gets loaded this often.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
/// How often to look, if the system cannot watch a folder.
const POLL: Duration = Duration::from_secs(1);

enum Signal {
    Changed,
    Stop,
}

/// Tells when the files of some packs may have changed.
pub struct Saves {
    sender: Sender<Signal>,
    receiver: Receiver<Signal>,
    /// `None` if watching failed. Then it polls.
    system: Option<RecommendedWatcher>,
}

/// Ends [`Saves::wait`] from another thread, when it is dropped.
pub struct Stopper(Sender<Signal>);

impl Drop for Stopper {
    fn drop(&mut self) {
        // The watcher may be gone already.
        let _ = self.0.send(Signal::Stop);
    }
}

impl Default for Saves {
    fn default() -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { sender, receiver, system: None }
    }
}

impl Saves {
    /// Starts to watch the packs before it loads them, so that no save is missed in between.
    pub fn around<T>(&mut self, roots: impl Fn() -> Vec<PathBuf>, load: impl Fn() -> T) -> T {
        loop {
            let watched = roots();
            self.system = self.start_watching(&watched).ok();
            let result = load();
            // A new dependency was read before it was watched, so the load must be repeated.
            if roots() == watched {
                return result;
            }
        }
    }

    pub fn stopper(&self) -> Stopper {
        Stopper(self.sender.clone())
    }

    /// Waits for the next save. False once it is stopped.
    pub fn wait(&self) -> bool {
        let mut signal = match self.system {
            Some(_) => self.receiver.recv().map_err(Into::into),
            None => self.receiver.recv_timeout(POLL),
        };
        let started = Instant::now();
        while matches!(signal, Ok(Signal::Changed)) && started.elapsed() < LONGEST_WAIT {
            signal = self.receiver.recv_timeout(QUIET);
        }
        match signal {
            Ok(Signal::Changed) | Err(RecvTimeoutError::Timeout) => true,
            Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => false,
        }
    }

    /// A watch ends without notice when its folder is deleted, so all watches are set again before each load.
    fn start_watching(&self, roots: &[PathBuf]) -> notify::Result<RecommendedWatcher> {
        let targets = Targets::of(roots);
        let sender = self.sender.clone();
        let filter = targets.clone();
        let on_event = move |event: notify::Result<notify::Event>| {
            let may_matter = match event {
                Ok(event) => {
                    event.need_rescan() || event.paths.iter().any(|path| filter.are_affected_by(path))
                }
                Err(_) => true,
            };
            if may_matter {
                let _ = sender.send(Signal::Changed);
            }
        };
        // The default mask includes reads, which would make each load cause the next.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let mut system = RecommendedWatcher::new(on_event, config)?;
        for folder in targets.shallow_folders() {
            system.watch(folder, RecursiveMode::NonRecursive)?;
        }
        for folder in targets.deep_folders() {
            system.watch(folder, RecursiveMode::Recursive)?;
        }
        Ok(system)
    }
}
