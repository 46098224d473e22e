//! The open files, and the packs that contain them.

mod open_pack;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crossbeam_channel::Sender;
use gen_lsp_types::Uri;
use lootsmith_load::{Overlay, pack_around};

use crate::options::Options;
use crate::snapshot::{Document, EditorPaths, Snapshot};
use crate::uris::{self, UriKey};
use open_pack::OpenPack;

pub(crate) struct Workspace {
    options: Options,
    files: BTreeMap<UriKey, OpenFile>,
    /// By canonical folder.
    packs: BTreeMap<PathBuf, OpenPack>,
    save_sender: Sender<()>,
    needs_reload: bool,
    /// The URIs that were edited since the last load.
    edited: BTreeSet<String>,
}

#[derive(Default)]
pub(crate) struct Reloaded {
    /// The URIs of the edited files that belong to a pack.
    pub edited: BTreeSet<String>,
    pub any_changed: bool,
    /// New messages about packs that cannot be read, and about flags that are not valid for a pack.
    pub problems: Vec<String>,
}

struct OpenFile {
    /// As the editor spelt it when it opened the file.
    uri: Uri,
    /// Canonical.
    pack_folder: PathBuf,
    /// Canonical.
    path: PathBuf,
    text: String,
}

impl Workspace {
    pub fn new(options: Options, save_sender: Sender<()>) -> Self {
        Self {
            options,
            files: BTreeMap::new(),
            packs: BTreeMap::new(),
            save_sender,
            needs_reload: false,
            edited: BTreeSet::new(),
        }
    }

    pub fn mark_changed(&mut self) {
        self.needs_reload = true;
    }

    pub fn edit(&mut self, uri: &str, text: &str) {
        // Decoding would drop a byte order mark, and the first line's columns would be off by one.
        let text = match text.strip_prefix('\u{feff}') {
            Some(rest) => format!(" {rest}"),
            None => text.to_owned(),
        };
        let key = UriKey::of(uri);
        let Some(mut file) = self.files.remove(&key).or_else(|| self.open(uri)) else { return };
        file.text = text;
        self.files.insert(key, file);
        self.edited.insert(uri.to_owned());
        self.mark_changed();
    }

    pub fn close(&mut self, uri: &str) {
        self.files.remove(&UriKey::of(uri));
        self.packs.retain(|folder, _| self.files.values().any(|file| file.pack_folder == *folder));
        self.mark_changed();
    }

    /// `None` if nothing has happened since the last load.
    pub fn reload(&mut self) -> Option<Reloaded> {
        if !std::mem::take(&mut self.needs_reload) {
            return None;
        }
        let overlay: Overlay =
            self.files.values().map(|file| (file.path.clone(), file.text.clone())).collect();
        let editor_paths = self.editor_paths();

        let mut reloaded = Reloaded::default();
        for pack in self.packs.values_mut() {
            let outcome = pack.reload(&overlay, &editor_paths, &self.options);
            reloaded.any_changed |= outcome.has_new_snapshot;
            reloaded.problems.extend(outcome.new_problems);
        }
        reloaded.edited = std::mem::take(&mut self.edited);
        reloaded.edited.retain(|uri| self.document(uri).is_some());
        Some(reloaded)
    }

    pub fn snapshots(&self) -> impl Iterator<Item = &Snapshot> {
        self.packs.values().filter_map(|pack| pack.snapshot.as_deref())
    }

    pub fn document(&self, uri: &str) -> Option<Document> {
        let file = self.files.get(&UriKey::of(uri))?;
        let snapshot = self.packs.get(&file.pack_folder)?.snapshot.clone()?;
        // The content is compared too, because a file that is not loaded can have an empty text for a diagnostic.
        let text = snapshot
            .pack
            .sources
            .iter()
            .find(|text| text.on_disk.as_ref() == Some(&file.path) && *text.content == file.text)?
            .clone();
        Some(Document { snapshot, text })
    }

    /// Finds the file's pack and starts to follow it. The file may not have been saved yet.
    fn open(&mut self, uri: &str) -> Option<OpenFile> {
        let editor_path = uris::path_of(uri)?;
        let nearest_folder = editor_path.ancestors().skip(1).find(|folder| folder.is_dir())?;
        let editor_folder = pack_around(nearest_folder);
        let pack_folder = editor_folder.canonicalize().ok()?;
        let path = match editor_path.strip_prefix(&editor_folder) {
            Ok(inner) => pack_folder.join(inner),
            Err(_) => editor_path.canonicalize().ok()?,
        };
        if !self.packs.contains_key(&pack_folder) {
            let pack = OpenPack::new(editor_folder, uri, &self.options.under, self.save_sender.clone());
            self.packs.insert(pack_folder.clone(), pack);
        }
        Some(OpenFile { uri: Uri(uri.to_owned()), pack_folder, path, text: String::new() })
    }

    fn editor_paths(&self) -> EditorPaths {
        let files = self.files.values().map(|file| (file.path.clone(), file.uri.clone()));
        let folders = self.packs.iter().map(|(folder, pack)| (folder.clone(), pack.editor_folder.clone()));
        EditorPaths { files: files.collect(), folders: folders.collect() }
    }
}
