//! A pack that has a file open in the editor: loading it, and watching its files on disk.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use crossbeam_channel::Sender;
use lootsmith_load::{Loaded, Loader, Overlay, Saves, Stopper, are_same_format};

use crate::options::Options;
use crate::snapshot::{EditorPaths, Snapshot};

pub(super) struct OpenPack {
    /// The folder as the editor writes it, which may be through a link.
    pub editor_folder: PathBuf,
    /// `None` if the folder cannot be read, or is not a pack.
    pub snapshot: Option<Arc<Snapshot>>,
    /// The URI of the first of its files that the editor opened.
    first_uri: String,
    loader: Loader,
    /// The problems that the editor has already shown.
    shown_problems: Vec<String>,
    watched_paths: Arc<Mutex<Vec<PathBuf>>>,
    /// Dropping it ends the watching thread.
    stopper: Stopper,
}

pub(super) struct ReloadOutcome {
    pub has_new_snapshot: bool,
    pub new_problems: Vec<String>,
}

impl OpenPack {
    pub fn new(editor_folder: PathBuf, first_uri: &str, under: &[PathBuf], save_sender: Sender<()>) -> Self {
        // An editor passes the same flags for every project, and packs of different formats cannot load together.
        let mut paths: Vec<_> =
            under.iter().filter(|base| are_same_format(base, &editor_folder)).cloned().collect();
        paths.push(editor_folder.clone());

        let watched_paths = Arc::new(Mutex::new(paths.clone()));
        let stopper = start_watching(watched_paths.clone(), save_sender);
        Self {
            editor_folder,
            snapshot: None,
            first_uri: first_uri.to_owned(),
            loader: Loader::new(paths),
            shown_problems: Vec::new(),
            watched_paths,
            stopper,
        }
    }

    pub fn reload(&mut self, overlay: &Overlay, paths: &EditorPaths, options: &Options) -> ReloadOutcome {
        self.loader.overlay.clone_from(overlay);
        self.loader.keeps_going = options.keeps_going;
        let load = self.loader.load();
        self.watch_dependencies();
        let pack = match load {
            Ok(pack) if pack.format.looks_like_a_pack(&pack) => pack,
            Ok(pack) => return self.unload(Vec::from_iter(error_in_archive(&pack))),
            Err(error) => return self.unload(vec![format!("Lootsmith {error}")]),
        };

        let (scenario, ignored_flags) = (options.scenario)(&pack.model);
        // A half-typed file may hide an input for a moment, so the flags are not judged while there are errors.
        let new_problems = match error_in_archive(&pack) {
            Some(problem) => self.replace_problems(vec![problem]),
            None if pack.has_errors() => Vec::new(),
            None => self.replace_problems(ignored_flags),
        };
        let is_unchanged = self
            .snapshot
            .as_ref()
            .is_some_and(|snapshot| Arc::ptr_eq(&snapshot.pack, &pack) && snapshot.editor_paths == *paths);
        if !is_unchanged {
            self.drop_snapshot();
            self.snapshot =
                Some(Arc::new(Snapshot::new(scenario, pack, paths.clone(), self.first_uri.clone())));
        }
        ReloadOutcome { has_new_snapshot: !is_unchanged, new_problems }
    }

    /// Only a load finds the packs that this one depends on.
    fn watch_dependencies(&self) {
        let mut watched = self.watched_paths.lock().unwrap_or_else(PoisonError::into_inner);
        if *watched != self.loader.roots() {
            *watched = self.loader.roots().to_vec();
            self.stopper.wake();
        }
    }

    fn unload(&mut self, problems: Vec<String>) -> ReloadOutcome {
        self.drop_snapshot();
        ReloadOutcome { has_new_snapshot: false, new_problems: self.replace_problems(problems) }
    }

    fn drop_snapshot(&mut self) {
        if let Some(old) = self.snapshot.take() {
            old.mark_outdated();
        }
    }

    /// Returns the problems that the editor has not shown yet.
    fn replace_problems(&mut self, mut problems: Vec<String>) -> Vec<String> {
        let shown = std::mem::replace(&mut self.shown_problems, problems.clone());
        problems.retain(|problem| !shown.contains(problem));
        problems
    }
}

/// An editor cannot show a diagnostic in an archive, and the error would stop the hints for no visible reason.
fn error_in_archive(pack: &Loaded) -> Option<String> {
    let error = pack.errors().find(|error| pack.sources.text(error.span).on_disk.is_none())?;
    let help = if pack.could_keep_going {
        ". To go on without that file, set \"keep_going\" in lootsmith.json"
    } else {
        ""
    };
    Some(format!("Lootsmith found an error in {}: {}{help}", pack.sources.place(error.span), error.message))
}

fn start_watching(paths: Arc<Mutex<Vec<PathBuf>>>, save_sender: Sender<()>) -> Stopper {
    let mut saves = Saves::default();
    let stopper = saves.stopper();
    let watch = move || {
        let current_paths = || paths.lock().unwrap_or_else(PoisonError::into_inner).clone();
        loop {
            let sent = saves.around(current_paths, || save_sender.send(()));
            if sent.is_err() || !saves.wait() {
                return;
            }
        }
    };
    // If the thread cannot start, changes from outside the editor still show at the next keystroke.
    let _ = std::thread::Builder::new().spawn(watch);
    stopper
}
