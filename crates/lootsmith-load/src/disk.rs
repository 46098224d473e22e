//! From folders to layers, with the packs that they depend on first.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::{fmt, fs, io};

use lootsmith_check::layout::{is_ignored, path_order, role};
use lootsmith_source::{File, Layer};
use walkdir::WalkDir;

/// How many entries outside `data` and `scripts` are looked at, in case one was meant to be loaded.
const MOST_OTHERS: usize = 2000;
const DEEPEST_DEPENDENCY: usize = 100;

/// Text that stands in for files on disk, as an editor's unsaved buffers do. The keys are canonical paths.
pub type Overlay = BTreeMap<PathBuf, String>;

#[derive(Debug)]
pub struct ReadError {
    pub path: PathBuf,
    pub cause: io::Error,
}

impl ReadError {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self { path: path.to_owned(), cause }
    }

    fn reason(&self) -> String {
        if self.cause.kind() == io::ErrorKind::NotFound {
            "it does not exist".to_owned()
        } else {
            self.cause.to_string()
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "cannot read {}: {}", self.path.display(), self.reason())
    }
}

impl std::error::Error for ReadError {}

/// The folder of the pack that a file or folder lies in, spelt like the path that was given.
pub fn pack_around(path: &Path) -> PathBuf {
    let start = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let start = if start.as_os_str().is_empty() { Path::new(".") } else { start };
    let Ok(absolute) = start.canonicalize() else { return start.to_owned() };
    if let Some(pack) = pack_linking_to(start, &absolute) {
        return pack;
    }
    let holds_json = || {
        fs::read_dir(start)
            .into_iter()
            .flatten()
            .flatten()
            .any(|entry| entry.path().extension().is_some_and(|found| found == "json"))
    };
    for (levels, folder) in absolute.ancestors().enumerate() {
        let entered_by = absolute.strip_prefix(folder).ok().and_then(|inner| inner.components().next());
        let from_content =
            entered_by.is_some_and(|part| matches!(part.as_os_str().to_str(), Some("data" | "scripts")));
        let has_manifest = has_manifest(folder);
        let is_root = match levels {
            0 => has_manifest || folder.join("data").is_dir(),
            // A folder such as /data is not a pack's.
            _ if from_content => has_manifest || folder.parent().is_some(),
            _ => has_manifest && !holds_json(),
        };
        if is_root {
            return tidy(&(0..levels).fold(start.to_owned(), |path, _| path.join("..")));
        }
    }
    start.to_owned()
}

/// The pack above a folder as it is spelt, where a link under its `data` or `scripts` leads out of it.
fn pack_linking_to(folder: &Path, canonical: &Path) -> Option<PathBuf> {
    let spelt = std::path::absolute(folder).ok()?;
    let pack = spelt.ancestors().find(|above| has_manifest(above))?;
    let inner = spelt
        .strip_prefix(pack)
        .ok()
        .filter(|inner| inner.components().all(|part| part != Component::ParentDir))?;
    let is_content = inner.starts_with("data") || inner.starts_with("scripts");
    (is_content && !canonical.starts_with(pack.canonicalize().ok()?)).then(|| pack.to_owned())
}

fn has_manifest(folder: &Path) -> bool {
    ["pack.json", "pack.mcmeta"].iter().any(|name| folder.join(name).is_file())
}

/// Drops `.` and `name/..`, unless a link makes that another place.
fn tidy(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components() {
        match (part, parts.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let tidied = if parts.is_empty() { PathBuf::from(".") } else { parts.iter().collect() };
    if !path.exists() || tidied.canonicalize().ok() == path.canonicalize().ok() {
        tidied
    } else {
        path.to_owned()
    }
}

#[derive(Default)]
pub(crate) struct Gathering {
    pub layers: Vec<Layer>,
    /// Every path that was asked for, whether or not it could be read.
    pub roots: Vec<PathBuf>,
    done: Vec<PathBuf>,
    open: Vec<PathBuf>,
}

impl Gathering {
    /// A pack that is named twice loads once, at its first place.
    pub fn add(&mut self, path: &Path, overlay: &Overlay) -> Result<(), ReadError> {
        self.roots.push(path.to_owned());
        let canonical = path.canonicalize().map_err(ReadError::at(path))?;
        let refuse = |reason: &str| {
            Err(ReadError { path: path.to_owned(), cause: io::Error::other(reason.to_owned()) })
        };
        if self.open.contains(&canonical) {
            return refuse("the packs depend on each other in a circle");
        }
        if self.open.len() > DEEPEST_DEPENDENCY {
            return refuse("the chain of packs is too long");
        }
        if self.done.contains(&canonical) {
            return Ok(());
        }
        let mut layer = read_pack(path, &canonical, overlay)?;
        let is_data_pack = |layer: &Layer| layer.files.iter().any(|file| file.path == "pack.mcmeta");
        if self.layers.first().is_some_and(|first| is_data_pack(first) != is_data_pack(&layer))
            || (is_data_pack(&layer) && !self.open.is_empty())
        {
            return refuse("Minecraft data packs and Lootsmith packs cannot be layered together");
        }
        self.open.push(canonical);
        let manifest = layer.files.iter().find(|file| file.path == "pack.json");
        for entry in manifest.map(lootsmith_check::dependencies).unwrap_or_default() {
            if let Err(error) = self.add(&tidy(&path.join(entry.replace('\\', "/"))), overlay) {
                layer.missing.push((entry, error.reason()));
            }
        }
        self.done.extend(self.open.pop());
        self.layers.push(layer);
        Ok(())
    }
}

pub(crate) fn label(path: &Path) -> String {
    let label = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if label == "." {
        String::new()
    } else {
        label.strip_prefix("./").unwrap_or(&label).trim_end_matches('/').to_owned()
    }
}

pub(crate) fn relative(path: &Path, root: &Path) -> Option<String> {
    Some(
        path.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"),
    )
}

fn read_pack(path: &Path, canonical: &Path, overlay: &Overlay) -> Result<Layer, ReadError> {
    #[cfg(feature = "minecraft")]
    if let Some(layer) = crate::data_pack::read(path, canonical, overlay)? {
        return Ok(layer);
    }
    if !canonical.is_dir() {
        return Err(ReadError {
            path: path.to_owned(),
            cause: io::Error::other("a pack is a folder, and this is a file"),
        });
    }
    read_folder(path, canonical, overlay)
}

fn read_folder(path: &Path, folder: &Path, overlay: &Overlay) -> Result<Layer, ReadError> {
    let mut layer = Layer { label: label(path), folder: Some(folder.to_owned()), ..Layer::default() };
    let has_data_folder = folder.join("data").is_dir();
    let is_content = |name: &str| matches!(name.split('/').next(), Some("data" | "scripts"));
    let mut others = 0;
    let wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let outside =
            entry.depth() > 1 && !relative(entry.path(), folder).is_some_and(|name| is_content(&name));
        others += usize::from(outside);
        entry.depth() == 0 || !(is_ignored(&name) || outside && (entry.depth() > 3 || others > MOST_OTHERS))
    };
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(wanted)
    {
        let on_disk = entry
            .as_ref()
            .map_or_else(|error| error.path().unwrap_or(folder), |entry| entry.path())
            .to_owned();
        let name = relative(&on_disk, folder).unwrap_or_default();
        let loads = role(&name, has_data_folder).is_some();
        match entry {
            Ok(entry) if !entry.file_type().is_file() => {}
            Ok(_) if loads => layer.files.push(read_file(&on_disk, name, overlay)?),
            Ok(_) => layer.others.push(name),
            Err(error)
                if error.loop_ancestor().is_none()
                    && (loads || name.is_empty() || (is_content(&name) && on_disk.is_dir())) =>
            {
                return Err(ReadError {
                    path: on_disk,
                    cause: error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into()),
                });
            }
            Err(_) => {}
        }
    }
    layer
        .files
        .extend(never_saved(overlay, folder).filter(|file| role(&file.path, has_data_folder).is_some()));
    layer.files.sort_by(|a, b| path_order(&a.path, &b.path));
    Ok(layer)
}

pub(crate) fn never_saved(overlay: &Overlay, folder: &Path) -> impl Iterator<Item = File> {
    let new = overlay.iter().filter(|(path, _)| !path.exists());
    new.filter_map(|(path, text)| Some(File::new(relative(path, folder)?, text.as_str())))
}

/// A file that need not be in a pack, with an empty layer for its folder.
pub fn read_lone_file(path: &Path) -> Result<(Layer, File), ReadError> {
    if path.exists() && !path.is_file() {
        return Err(ReadError { path: path.to_owned(), cause: io::Error::other("it is not a file") });
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok((
        Layer { label: label(path.parent().unwrap_or(path)), ..Layer::default() },
        read_file(path, name, &Overlay::new())?,
    ))
}

pub(crate) fn read_file(path: &Path, name: String, overlay: &Overlay) -> Result<File, ReadError> {
    if let Some(text) = overlay.get(path) {
        return Ok(File::new(name, text.as_str()));
    }
    match fs::metadata(path).map_err(ReadError::at(path))?.len() {
        size if size > File::SIZE_LIMIT => Ok(File { path: name, bytes: Err(size) }),
        _ => Ok(File::new(name, fs::read(path).map_err(ReadError::at(path))?)),
    }
}
