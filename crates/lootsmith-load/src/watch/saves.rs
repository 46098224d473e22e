//! Turns the system's file events, and what polling finds, into one signal for each save.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::poller::{Poller, SHORTEST_PAUSE};
use super::targets::Targets;

/// One save causes several events. It is over when they stop for this long.
const QUIET: Duration = Duration::from_millis(25);
/// A file that is written without a pause still gets loaded this often.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

enum Signal {
    Changed,
    Stop,
}

/// Tells when the files of some packs may have changed.
pub struct Saves {
    sender: Sender<Signal>,
    receiver: Receiver<Signal>,
    /// `None` if watching failed.
    system: Option<RecommendedWatcher>,
    /// `None` if polling failed. Then every pause counts as a save.
    poller: Option<Poller>,
}

/// Ends [`Saves::wait`] from another thread, when it is dropped.
pub struct Stopper(Sender<Signal>);

impl Stopper {
    /// Ends the wait as a save would, so that other packs can be watched.
    pub fn wake(&self) {
        // The watcher may be gone already.
        let _ = self.0.send(Signal::Changed);
    }
}

impl Drop for Stopper {
    fn drop(&mut self) {
        // The watcher may be gone already.
        let _ = self.0.send(Signal::Stop);
    }
}

impl Default for Saves {
    fn default() -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { sender, receiver, system: None, poller: None }
    }
}

impl Saves {
    /// Starts to watch the packs before it loads them, so that no save is missed in between.
    pub fn around<T>(&mut self, roots: impl Fn() -> Vec<PathBuf>, load: impl Fn() -> T) -> T {
        loop {
            let watched = roots();
            self.system = self.start_watching(&watched).ok();
            // A new poller starts with a scan, which would delay the load.
            if !self.poller.as_ref().is_some_and(|poller| poller.covers(&watched)) {
                self.poller = Poller::start(&watched).ok();
            }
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
    pub fn wait(&mut self) -> bool {
        let mut signal = self.first_signal();
        let started = Instant::now();
        while matches!(signal, Ok(Signal::Changed)) && started.elapsed() < LONGEST_WAIT {
            signal = self.receiver.recv_timeout(QUIET);
        }
        match signal {
            Ok(Signal::Changed) | Err(RecvTimeoutError::Timeout) => true,
            Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => false,
        }
    }

    fn first_signal(&mut self) -> Result<Signal, RecvTimeoutError> {
        loop {
            let pause = self.poller.as_ref().map_or(SHORTEST_PAUSE, Poller::pause);
            match self.receiver.recv_timeout(pause) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return received,
            }
            if self.poller.as_mut().is_none_or(Poller::scan) {
                return Ok(Signal::Changed);
            }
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
        // Only Linux could follow links, so they are targets of their own on every system.
        let config = config.with_follow_symlinks(false);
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

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;

    /// It does not call `wait`, so nothing polls.
    #[test]
    fn a_save_behind_linked_folders_causes_an_event() {
        for folder in ["scripts", "common/deep", "nested"] {
            let parent = tempfile::TempDir::new().unwrap();
            let path = |path| parent.path().join(path);
            for folder in ["pack/data", "scripts", "common/deep", "nested"] {
                fs::create_dir_all(path(folder)).unwrap();
            }
            symlink(path("scripts"), path("pack/scripts")).unwrap();
            symlink(path("common"), path("pack/data/common")).unwrap();
            symlink(path("nested"), path("common/nested")).unwrap();

            let mut saves = Saves::default();
            saves.around(|| vec![path("pack")], || ());
            fs::write(path(folder).join("new.json"), "{}").unwrap();
            let patience = Duration::from_secs(120);
            assert!(matches!(saves.receiver.recv_timeout(patience), Ok(Signal::Changed)), "{folder}");
        }
    }
}
