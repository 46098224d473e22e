//! The open files, and the packs that they lie in.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use crossbeam_channel::Sender;
use lootsmith_load::{Loaded, Loader, Overlay, Saves, Stopper, pack_around};
use url::Url;

use crate::Options;
use crate::version::{Edited, Spelling, Version};

pub(crate) struct Workspace {
    options: Options,
    /// By URI.
    open: BTreeMap<String, Open>,
    /// By canonical folder.
    packs: BTreeMap<PathBuf, Pack>,
    saved: Sender<()>,
    /// The URIs that were edited since the last load. `None` if nothing at all has happened.
    pending: Option<BTreeSet<String>>,
}

struct Open {
    /// Both canonical.
    pack: PathBuf,
    path: PathBuf,
    text: String,
}

struct Pack {
    /// As the editor spells it, which may be through a link.
    folder: PathBuf,
    loader: Loader,
    version: Option<Arc<Version>>,
    /// Those that the editor has been told of.
    problems: Vec<String>,
    watched: Arc<Mutex<Vec<PathBuf>>>,
    _watch: Stopper,
}

#[derive(Default)]
pub(crate) struct Reloaded {
    /// Of files in a pack.
    pub edited: BTreeSet<String>,
    pub any_changed: bool,
    /// Packs that can no longer be read, and flags that no longer fit.
    pub problems: Vec<String>,
}

impl Workspace {
    pub fn new(options: Options, saved: Sender<()>) -> Self {
        Self { options, open: BTreeMap::new(), packs: BTreeMap::new(), saved, pending: None }
    }

    pub fn touch(&mut self) {
        self.pending.get_or_insert_default();
    }

    pub fn edit(&mut self, uri: &str, text: &str) {
        // Decoding would drop a byte order mark, and the first line's columns would be off by one.
        let text = text.strip_prefix('\u{feff}').map_or_else(|| text.to_owned(), |rest| format!(" {rest}"));
        let known = self.open.remove(uri).map(|open| (open.pack, open.path));
        if let Some((pack, path)) = known.or_else(|| self.locate(uri)) {
            self.open.insert(uri.to_owned(), Open { pack, path, text });
            self.pending.get_or_insert_default().insert(uri.to_owned());
        }
    }

    pub fn close(&mut self, uri: &str) {
        self.open.remove(uri);
        self.packs.retain(|folder, _| self.open.values().any(|open| open.pack == *folder));
        self.touch();
    }

    /// The file's pack, which is loaded from now on, and its own path. It need not have been saved yet.
    fn locate(&mut self, uri: &str) -> Option<(PathBuf, PathBuf)> {
        let path = Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()?;
        let folder = pack_around(path.ancestors().skip(1).find(|folder| folder.is_dir())?);
        let canonical = folder.canonicalize().ok()?;
        let path = match path.strip_prefix(&folder) {
            Ok(inner) => canonical.join(inner),
            Err(_) => path.canonicalize().ok()?,
        };
        if !self.packs.contains_key(&canonical) {
            let pack = Pack::new(folder, &self.options.under, self.saved.clone());
            self.packs.insert(canonical.clone(), pack);
        }
        Some((canonical, path))
    }

    pub fn reload(&mut self) -> Option<Reloaded> {
        let (edited, mut reloaded) = (self.pending.take()?, Reloaded::default());
        let overlay: Overlay =
            self.open.values().map(|open| (open.path.clone(), open.text.clone())).collect();
        let spelling = Spelling {
            files: self.open.iter().map(|(uri, open)| (open.path.clone(), uri.clone())).collect(),
            folders: self
                .packs
                .iter()
                .map(|(canonical, pack)| (canonical.clone(), pack.folder.clone()))
                .collect(),
        };
        for pack in self.packs.values_mut() {
            pack.loader.overlay.clone_from(&overlay);
            let load = pack.loader.load().map_err(|error| format!("Lootsmith {error}"));
            *pack.watched.lock().unwrap_or_else(PoisonError::into_inner) = pack.loader.roots().to_vec();
            let mut problems = Vec::from_iter(load.as_ref().err().cloned());
            let loaded = load.ok().filter(|loaded| is_pack(loaded));
            let assumed = loaded.as_ref().map(|loaded| (self.options.scenario)(&loaded.model));
            // A half-typed file may hide an input for a moment.
            if loaded.as_ref().is_none_or(|loaded| !loaded.has_errors()) {
                problems.extend(assumed.iter().flat_map(|(_, left_out)| left_out.clone()));
                reloaded
                    .problems
                    .extend(problems.iter().filter(|problem| !pack.problems.contains(problem)).cloned());
                pack.problems = problems;
            }
            let is_same = |version: &Arc<Version>| {
                loaded.as_ref().is_some_and(|loaded| Arc::ptr_eq(loaded, &version.pack))
                    && version.spelling == spelling
            };
            if !pack.version.as_ref().is_some_and(is_same) {
                reloaded.any_changed |= loaded.is_some();
                pack.version.iter().for_each(|old| old.supersede());
                pack.version = loaded.zip(assumed).map(|(loaded, (scenario, _))| {
                    Arc::new(Version::new(scenario, loaded, spelling.clone()))
                });
            }
        }
        reloaded.edited = edited.into_iter().filter(|uri| self.file(uri).is_some()).collect();
        Some(reloaded)
    }

    pub fn versions(&self) -> impl Iterator<Item = &Arc<Version>> {
        self.packs.values().filter_map(|pack| pack.version.as_ref())
    }

    pub fn file(&self, uri: &str) -> Option<Edited> {
        let open = self.open.get(uri)?;
        let version = self.packs.get(&open.pack)?.version.clone()?;

        // A file that is not loaded has a text without content, to hang a diagnostic on.
        let text = version
            .pack
            .sources
            .iter()
            .find(|text| text.on_disk.as_ref() == Some(&open.path) && text.content == open.text)?
            .clone();
        Some(Edited { version, text })
    }
}

impl Pack {
    fn new(folder: PathBuf, under: &[PathBuf], saved: Sender<()>) -> Self {
        // An editor passes the same flags for every project, and a jar cannot lie under a Lootsmith pack.
        let fits = |base: &&PathBuf| lootsmith_load::are_same_format(base, &folder);
        let paths: Vec<_> = under.iter().filter(fits).chain([&folder]).cloned().collect();
        let (watched, mut saves) = (Arc::new(Mutex::new(paths.clone())), Saves::default());
        let (roots, stopper) = (watched.clone(), saves.stopper());
        let watch = move || {
            let roots = || roots.lock().unwrap_or_else(PoisonError::into_inner).clone();
            while saves.around(roots, || saved.send(())).is_ok() && saves.wait() {}
        };
        // Without this thread, changes from outside the editor show at the next keystroke.
        let _ = std::thread::Builder::new().spawn(watch);
        Self {
            folder,
            loader: Loader::new(paths),
            version: None,
            problems: Vec::new(),
            watched,
            _watch: stopper,
        }
    }
}

/// An editor sends every JSON file that it opens, and most have nothing to do with loot.
fn is_pack(loaded: &Loaded) -> bool {
    let sections =
        ["items", "loot_tables", "recipes", "patches", "roll_model"].map(|key| format!("\"{key}\""));
    let has_section = |content: &str| sections.iter().any(|section| content.contains(section));
    loaded.sources.iter().any(|text| match text.path.as_str() {
        path if path == loaded.format.layout().manifest => true,
        path if path.contains('/') || matches!(path, "items.json" | "combat.json") => {
            has_section(&text.content)
        }
        _ => text.content.contains("\"loot_tables\""),
    })
}
