//! Reads packs into layers, with the packs that they depend on first.

use std::io;
use std::path::{Path, PathBuf};

use lootsmith_format::{Container, ContainerKind, Format, ReadError, path_order};
use lootsmith_source::{ExceededLimit, File, Layer, MissingDependency};

use crate::containers::{self, GameFiles, GameFolder, Memory, Overlay};
use crate::formats::{DEFAULT_FORMAT, recognise};
use crate::pack_folder::mods_in;
use crate::paths::{label, plain_path, tidy, without_dots};

const DEEPEST_DEPENDENCY: usize = 100;

/// Where the paths of a load lead.
#[derive(Clone, Copy)]
pub(crate) enum Storage<'a> {
    Disk(&'a Overlay),
    Game(&'a dyn GameFiles),
}

/// The layers of one load, as they are collected.
#[derive(Default)]
pub(crate) struct LayerStack {
    pub layers: Vec<Layer>,
    /// Every path that was asked for, also those that could not be read, and the files that manifests list.
    pub roots: Vec<PathBuf>,
    /// The format of the first pack, which all others must have too.
    format: Option<&'static dyn Format>,
    /// Canonical paths.
    finished: Vec<PathBuf>,
    /// The canonical paths of the packs whose dependencies are being read.
    unfinished: Vec<PathBuf>,
}

impl LayerStack {
    /// A pack that is named twice loads once, at its first place.
    pub fn add(&mut self, path: &Path, storage: Storage<'_>) -> Result<(), ReadError> {
        self.roots.push(path.to_owned());
        let canonical = match storage {
            Storage::Disk(_) => path.canonicalize().map_err(|cause| ReadError::new(path, cause))?,
            Storage::Game(_) => without_dots(path),
        };
        if self.unfinished.contains(&canonical) {
            return Err(ReadError::other(path, "the packs depend on each other in a cycle"));
        }
        if self.unfinished.len() > DEEPEST_DEPENDENCY {
            let reason = format!("packs depend on each other more than {DEEPEST_DEPENDENCY} deep");
            return Err(ReadError::other(path, reason));
        }
        if self.finished.contains(&canonical) {
            return Ok(());
        }

        let mods = if matches!(storage, Storage::Disk(_)) { mods_in(path) } else { Vec::new() };
        if !mods.is_empty() {
            return mods.iter().try_for_each(|archive| self.add(archive, storage));
        }
        let read = match storage {
            Storage::Disk(overlay) => read_pack(path, &canonical, overlay),
            Storage::Game(files) => read_game_pack(&canonical, files),
        };
        let (format, mut layer) = match read {
            Ok(read) => read,
            Err(error) => return self.add_if_too_large(error, canonical),
        };
        self.check_format(format, &layer, path)?;

        if layer.folder.is_some() {
            self.roots.extend(format.listed_files(&layer.files).iter().map(|file| path.join(file)));
        }

        self.unfinished.push(canonical.clone());
        for entry in format.dependencies(&layer.files) {
            if let Err(reason) = self.add_dependency(path, &entry, storage) {
                layer.missing.push(MissingDependency { entry, reason });
            }
        }
        self.unfinished.pop();
        self.finished.push(canonical);
        self.layers.push(layer);
        Ok(())
    }

    /// A pack that is past a limit gets a diagnostic, like any other pack that is at fault.
    fn add_if_too_large(&mut self, error: ReadError, canonical: PathBuf) -> Result<(), ReadError> {
        let limit = error.cause.get_ref().and_then(|cause| cause.downcast_ref::<ExceededLimit>());
        let Some(limit) = limit.cloned() else { return Err(error) };
        self.layers.push(Layer {
            label: label(&error.path),
            is_archive: true,
            exceeded_limit: Some(limit),
            ..Layer::default()
        });
        self.finished.push(canonical);
        Ok(())
    }

    fn check_format(
        &mut self,
        format: &'static dyn Format,
        layer: &Layer,
        path: &Path,
    ) -> Result<(), ReadError> {
        let first_format = *self.format.get_or_insert(format);
        if first_format.name() == format.name() {
            return Ok(());
        }
        // An empty folder has the default format only because no other format claims it.
        let is_empty = |layer: &&Layer| layer.files.is_empty() && layer.exceeded_limit.is_none();
        if let Some(empty) = self.layers.iter().chain([layer]).find(is_empty) {
            let folder = if empty.label.is_empty() { "." } else { &empty.label };
            return Err(ReadError::other(Path::new(folder), "there is no pack here"));
        }
        refuse_other_format(first_format, format, path)
    }

    /// An archive stands for the folder that was zipped, so `../base` lies beside it. The error is a reason.
    fn add_dependency(&mut self, pack: &Path, entry: &str, storage: Storage<'_>) -> Result<(), String> {
        let joined = pack.join(entry.replace('\\', "/"));
        if let Storage::Game(_) = storage {
            return self.add(&joined, storage).map_err(|error| error.reason());
        }
        let in_home = entry.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        let mut dependency = in_home.filter(|_| !joined.exists()).unwrap_or_else(|| tidy(&joined));
        if pack.is_file() && dependency != tidy(pack) && dependency.starts_with(tidy(pack)) {
            return Err(
                "a pack inside a zip is not read; put it beside the zip, and start its path with ../".into(),
            );
        }
        // Packs that were written side by side may be zipped one by one.
        if !dependency.exists() {
            let mut other = dependency.with_added_extension("zip");
            if other.is_file() {
                std::mem::swap(&mut dependency, &mut other);
            }
            self.roots.push(other);
        }
        self.add(&dependency, storage).map_err(|error| match error.path.file_name() {
            // It is one of the mods in a folder.
            Some(name) if error.path.parent() == Some(&dependency) => {
                format!("{}: {}", name.display(), error.reason())
            }
            _ => error.reason(),
        })
    }
}

/// A pack from files that are already in memory. Its dependencies cannot be loaded.
pub fn layer_in_memory(files: impl IntoIterator<Item = File>) -> Result<Layer, ReadError> {
    let memory = Memory { files: &with_plain_paths(files) };
    let format = recognise(&memory).unwrap_or(DEFAULT_FORMAT);
    let mut layer = read_layer(format, &memory)?;
    for entry in format.dependencies(&layer.files) {
        let reason = "a pack in memory has no folder to look from".to_owned();
        layer.missing.push(MissingDependency { entry, reason });
    }
    Ok(layer)
}

/// The packs in these folders of a game's own file system.
pub fn layers_in_game(files: &dyn GameFiles, folders: &[String]) -> Result<Vec<Layer>, ReadError> {
    let mut stack = LayerStack::default();
    for folder in folders {
        stack.add(Path::new(&folder.replace('\\', "/")), Storage::Game(files))?;
    }
    Ok(stack.layers)
}

/// A file that need not be in a pack, with an empty layer for its folder.
pub fn read_lone_file(path: &Path) -> Result<(Layer, File), ReadError> {
    if path.exists() && !path.is_file() {
        return Err(ReadError::other(path, "it is not a file"));
    }
    let layer = Layer { label: label(path.parent().unwrap_or(path)), ..Layer::default() };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok((layer, containers::read_file(path, &name)?))
}

/// One file of the pack in an archive, with an empty layer for that pack.
pub fn read_archived_file(pack: &Path, name: &str) -> Result<(Layer, File), ReadError> {
    let no_overlay = Overlay::new();
    let archive = containers::open(pack, pack, &no_overlay)?;
    let listing = archive.list(&mut |path| path == name);
    let Some(entry) = listing.files.iter().find(|entry| entry.path == name) else {
        return Err(ReadError::new(&pack.join(name), io::ErrorKind::NotFound.into()));
    };
    Ok((Layer { label: label(pack), is_archive: true, ..Layer::default() }, archive.read(entry)?))
}

/// Whether two packs can be layered. It is also true if one cannot be read, so that loading it gives the reason.
pub fn are_same_format(first: &Path, second: &Path) -> bool {
    let format_name = |path: &Path| {
        let path = &mods_in(path).pop().unwrap_or_else(|| path.to_owned());
        let canonical = path.canonicalize().ok()?;
        let no_overlay = Overlay::new();
        let container = containers::open(path, &canonical, &no_overlay).ok()?;
        recognise(&*container).map(Format::name)
    };
    match (format_name(first), format_name(second)) {
        (Some(first), Some(second)) => first == second,
        _ => true,
    }
}

pub(crate) fn read_pack(
    path: &Path,
    canonical: &Path,
    overlay: &Overlay,
) -> Result<(&'static dyn Format, Layer), ReadError> {
    // Only saved files decide the format, so that it does not change while someone types.
    let no_overlay = Overlay::new();
    let mut container = containers::open(path, canonical, &no_overlay)?;
    let format =
        recognise(&*container).ok_or_else(|| ReadError::other(path, "it holds no pack of a known format"))?;
    let is_folder = container.kind() == ContainerKind::Folder;
    if is_folder {
        container = containers::open(path, canonical, overlay)?;
    }
    let mut layer = read_layer(format, &*container)?;
    layer.label = label(path);
    layer.folder = is_folder.then(|| canonical.to_owned());
    layer.is_archive = !is_folder;
    layer.inner_folder = container.inner_folder().to_owned();
    Ok((format, layer))
}

fn read_game_pack(path: &Path, files: &dyn GameFiles) -> Result<(&'static dyn Format, Layer), ReadError> {
    let folder = GameFolder::open(files, label(path))?;
    let format = recognise(&folder).unwrap_or(DEFAULT_FORMAT);
    Ok((format, Layer { label: label(path), ..read_layer(format, &folder)? }))
}

pub(crate) fn refuse_other_format(
    first: &dyn Format,
    later: &dyn Format,
    path: &Path,
) -> Result<(), ReadError> {
    if first.name() == later.name() {
        return Ok(());
    }
    Err(ReadError::other(path, format!("{} and {} cannot be layered together", later.name(), first.name())))
}

/// They come back in path order.
pub(crate) fn with_plain_paths(files: impl IntoIterator<Item = File>) -> Vec<File> {
    let with_plain_path = |file: File| File { path: plain_path(&file.path), ..file };
    let mut files: Vec<_> = files.into_iter().map(with_plain_path).collect();
    sort(&mut files);
    files
}

pub(crate) fn read_layer(format: &dyn Format, container: &dyn Container) -> Result<Layer, ReadError> {
    let mut layer = format.read(container)?;
    sort(&mut layer.files);
    Ok(layer)
}

fn sort(files: &mut [File]) {
    files.sort_by(|first, second| path_order(&first.path, &second.path));
}
