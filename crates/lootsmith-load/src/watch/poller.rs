//! Finds saves by comparing the sizes and times of files.
//!
//! A network share, or a Windows drive in WSL, accepts a watch and then sends no events, or only those of this
//! machine. Nothing tells such a folder from a quiet one, so every pack is polled as well as watched.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, PollWatcher, RecursiveMode, Watcher as _};

use super::targets::{content_folders, is_affected};

pub(super) const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
/// A pause is this many times as long as a scan, so that polling takes 1% of a core.
const PAUSE_PER_SCAN: u32 = 100;
/// A scan over a network is slow because it waits, and that costs little.
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

pub(super) struct Poller {
    watcher: PollWatcher,
    /// Set by the watcher.
    has_changed: Arc<AtomicBool>,
    watched: Vec<Target>,
    /// `notify` cannot watch a path that does not exist.
    missing: Vec<Target>,
    last_scan: Duration,
}

#[derive(PartialEq)]
struct Target {
    /// Links are not resolved, so that the scan notices when one of them leads somewhere else.
    path: PathBuf,
    mode: RecursiveMode,
}

impl Poller {
    pub fn start(roots: &[PathBuf]) -> notify::Result<Self> {
        let packs = absolute(roots);
        let has_changed = Arc::new(AtomicBool::new(false));
        let flag = has_changed.clone();
        // An error, such as a broken link, comes again at every scan, so it is no sign of a change.
        let on_event = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| matters(&event, &packs)) {
                flag.store(true, Relaxed);
            }
        };
        let mut watcher = PollWatcher::new(on_event, Config::default().with_manual_polling())?;

        let started = Instant::now();
        let (watched, missing) =
            targets(roots).into_iter().partition(|target| watcher.watch(&target.path, target.mode).is_ok());
        Ok(Self { watcher, has_changed, watched, missing, last_scan: started.elapsed() })
    }

    /// Whether a new poller for these packs would scan the same paths.
    pub fn covers(&self, roots: &[PathBuf]) -> bool {
        let (existing, missing): (Vec<_>, _) =
            targets(roots).into_iter().partition(|target| target.path.exists());
        existing == self.watched && missing == self.missing
    }

    /// How long to wait before the next scan.
    pub fn pause(&self) -> Duration {
        (self.last_scan * PAUSE_PER_SCAN).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)
    }

    /// Whether a file may have changed since the last scan.
    pub fn scan(&mut self) -> bool {
        let started = Instant::now();
        let has_failed = self.watcher.poll_blocking().is_err();
        self.last_scan = started.elapsed();
        let has_appeared = self.missing.iter().any(|target| target.path.exists());
        self.has_changed.swap(false, Relaxed) || has_appeared || has_failed
    }
}

fn targets(roots: &[PathBuf]) -> Vec<Target> {
    let mut targets = Vec::new();
    for pack in absolute(roots) {
        for path in content_folders(&pack) {
            targets.push(Target { path, mode: RecursiveMode::Recursive });
        }
        targets.push(Target { path: pack, mode: RecursiveMode::NonRecursive });
    }
    targets
}

fn absolute(roots: &[PathBuf]) -> Vec<PathBuf> {
    roots.iter().map(|root| std::path::absolute(root).unwrap_or_else(|_| root.clone())).collect()
}

fn matters(event: &Event, packs: &[PathBuf]) -> bool {
    // The time of a folder changes with any file in it, and the files that matter have events of their own.
    let is_time_of_folder = matches!(event.kind, EventKind::Modify(ModifyKind::Metadata(_)));
    !is_time_of_folder && event.paths.iter().any(|path| packs.iter().any(|pack| is_affected(pack, path)))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use tempfile::TempDir;

    use super::*;

    fn write(path: &Path, content: &str) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    #[test]
    fn a_scan_finds_each_change_once() {
        let pack = TempDir::new().unwrap();
        let file = |path| pack.path().join(path);
        write(&file("data/a.json"), "{}");
        let mut poller = Poller::start(&[pack.path().to_owned()]).unwrap();
        assert!(!poller.scan());

        for (path, content) in [("data/a.json", "{ }"), ("data/new/b.json", "{}"), ("pack.json", "{}")] {
            write(&file(path), content);
            assert!(poller.scan(), "{path}");
            assert!(!poller.scan(), "{path}");
        }
        fs::remove_file(file("data/a.json")).unwrap();
        assert!(poller.scan());

        for path in ["game.world", "data/.a.json.swp", "data/.git/index"] {
            write(&file(path), "busy");
            assert!(!poller.scan(), "{path}");
        }
    }

    #[test]
    fn a_pack_or_folder_that_appears_is_found_and_needs_a_new_poller() {
        let parent = TempDir::new().unwrap();
        let roots = [parent.path().join("later/pack")];
        for file in ["pack.json", "scripts/a.rhai"] {
            let mut poller = Poller::start(&roots).unwrap();
            assert!(!poller.scan() && poller.covers(&roots));
            write(&roots[0].join(file), "");
            assert!(poller.scan() && !poller.covers(&roots));
        }
    }

    #[cfg(unix)]
    #[test]
    fn links_are_followed_and_a_broken_or_circular_one_is_no_change() {
        let parent = TempDir::new().unwrap();
        let path = |path| parent.path().join(path);
        write(&path("pack/data/a.json"), "{}");
        write(&path("common/b.json"), "{}");
        for (link, target) in [("linked", "../../common"), ("broken", "nowhere"), ("circle", ".")] {
            std::os::unix::fs::symlink(target, path("pack/data").join(link)).unwrap();
        }
        let mut poller = Poller::start(&[path("pack")]).unwrap();
        assert!(!poller.scan());
        write(&path("common/b.json"), "{ }");
        assert!(poller.scan());
    }
}
