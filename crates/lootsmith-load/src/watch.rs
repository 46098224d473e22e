//! Waits for a pack's files to change.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use lootsmith_check::layout::is_ignored;
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use walkdir::WalkDir;

use crate::{Loaded, Loader, ReadError};

/// One save is several events. It is over once they stop for this long.
const QUIET: Duration = Duration::from_millis(25);
/// A file that is written without pause still gets loaded this often.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
/// How often to look anyway, where the system will not watch a folder.
const POLL: Duration = Duration::from_secs(1);

enum Signal {
    Changed,
    Stop,
}

/// Tells when the files of some packs may have changed.
pub struct Saves {
    signals: (Sender<Signal>, Receiver<Signal>),
    /// `None` where watching failed, so that it polls.
    system: Option<RecommendedWatcher>,
}

/// Yields the first load, and then one for each change of content.
pub struct Watcher {
    loader: std::cell::RefCell<Loader>,
    saves: Saves,
    last: Option<Result<Arc<Loaded>, String>>,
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
        Self { signals: mpsc::channel(), system: None }
    }
}

impl Saves {
    /// Watches the packs first and loads them then, so that no save falls in between.
    pub fn around<T>(&mut self, roots: impl Fn() -> Vec<PathBuf>, load: impl Fn() -> T) -> T {
        loop {
            let watched = roots();
            self.system = self.arm(&watched).ok();
            let result = load();
            // A pack that is newly depended on was read before it was watched.
            if roots() == watched {
                return result;
            }
        }
    }

    pub fn stopper(&self) -> Stopper {
        Stopper(self.signals.0.clone())
    }

    /// False once it is stopped.
    pub fn wait(&self) -> bool {
        let signals = &self.signals.1;
        let mut signal = if self.system.is_some() {
            signals.recv().map_err(Into::into)
        } else {
            signals.recv_timeout(POLL)
        };
        let started = Instant::now();
        loop {
            match signal {
                Ok(Signal::Changed) if started.elapsed() < LONGEST_WAIT => {
                    signal = signals.recv_timeout(QUIET)
                }
                Ok(Signal::Changed) | Err(RecvTimeoutError::Timeout) => return true,
                Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return false,
            }
        }
    }

    /// A watch dies in silence with its folder, so all of them are set anew before each load. The folder
    /// above each pack is watched too, to see a pack come back.
    fn arm(&self, roots: &[PathBuf]) -> notify::Result<RecommendedWatcher> {
        let packs: Vec<_> = roots.iter().map(|root| resolve(root)).collect();
        let content: Vec<_> = packs.iter().flat_map(|pack| content_folders(pack)).collect();
        let roots: Vec<_> =
            packs.iter().cloned().chain(content.iter().cloned().flat_map(link_targets)).collect();
        let (sender, watched) = (self.signals.0.clone(), roots.clone());
        let on_event = move |event: notify::Result<notify::Event>| {
            let matters = |event: notify::Event| {
                event.need_rescan()
                    || event.paths.iter().any(|path| watched.iter().any(|root| concerns(root, path)))
            };
            if event.map_or(true, matters) {
                let _ = sender.send(Signal::Changed);
            }
        };
        // The default mask includes reads, which would make each load cause the next.
        let mut system =
            RecommendedWatcher::new(on_event, Config::default().with_event_kinds(EventKindMask::CORE))?;
        for root in &roots {
            if let Some(above) = root.ancestors().skip(1).find(|folder| folder.is_dir()) {
                system.watch(above, RecursiveMode::NonRecursive)?;
            }
        }
        for pack in packs.iter().filter(|pack| pack.is_dir()) {
            system.watch(pack, RecursiveMode::NonRecursive)?;
        }
        for folder in content.iter().filter(|folder| folder.is_dir()) {
            system.watch(folder, RecursiveMode::Recursive)?;
        }
        Ok(system)
    }
}

impl Watcher {
    pub fn new(loader: Loader) -> Self {
        Self { loader: loader.into(), saves: Saves::default(), last: None }
    }
}

impl Iterator for Watcher {
    type Item = Result<Arc<Loaded>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if self.last.is_some() && !self.saves.wait() {
                return None;
            }
            let result = self
                .saves
                .around(|| self.loader.borrow().roots().to_vec(), || self.loader.borrow_mut().load());
            let now = result.as_ref().map(Arc::clone).map_err(ToString::to_string);
            let same = match (&self.last, &now) {
                (Some(Ok(last)), Ok(now)) => {
                    last.version() == now.version() && last.diagnostics == now.diagnostics
                }
                (Some(Err(last)), Err(now)) => last == now,
                _ => false,
            };
            self.last = Some(now);
            if !same {
                return Some(result);
            }
        }
    }
}

/// In a Minecraft data pack any folder may be an overlay.
fn content_folders(pack: &Path) -> Vec<PathBuf> {
    let entries = pack.join("pack.mcmeta").is_file().then(|| pack.read_dir()).into_iter().flatten().flatten();
    let overlays = entries.flatten().map(|entry| entry.path()).filter(|folder| folder.join("data").is_dir());
    ["data", "scripts"].map(|name| pack.join(name)).into_iter().chain(overlays).collect()
}

/// Where the linked files in a folder really lie. A save there leaves no trace in the folder itself.
fn link_targets(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).into_iter().flatten();
    entries.filter(|entry| entry.path_is_symlink() && !entry.path().is_dir()).filter_map(|link| {
        let target = link.path().parent()?.join(std::fs::read_link(link.path()).ok()?);
        Some(resolve(&target))
    })
}

/// The path as events will spell it, even if its last parts do not exist now.
fn resolve(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let through = |base: &Path| {
        Some(
            base.canonicalize()
                .ok()?
                .components()
                .chain(absolute.strip_prefix(base).ok()?.components())
                .collect(),
        )
    };
    absolute.ancestors().find_map(through).unwrap_or_else(|| absolute.clone())
}

/// A world file or a log beside the pack changes all the time, and is no reason to load.
fn concerns(root: &Path, path: &Path) -> bool {
    let Ok(inside) = path.strip_prefix(root) else { return root.starts_with(path) };
    let name = inside.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let in_content = inside.components().count() > 1;
    !is_ignored(&name)
        && (in_content
            || !name.contains('.')
            || [".json", ".rhai", ".mcmeta"].iter().any(|ending| name.contains(ending)))
}
