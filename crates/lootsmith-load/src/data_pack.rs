//! Minecraft data packs, from a folder or read in place from an archive.

use std::fs;
use std::io::{self, BufReader, Read};
use std::path::Path;

use lootsmith_check::layout::{is_ignored, path_order};
use lootsmith_minecraft::layout;
use lootsmith_source::{File, Layer};
use walkdir::WalkDir;

use crate::disk::{Overlay, ReadError, label, never_saved, read_file, relative};

const MOST_ENTRIES: usize = 500_000;
/// For one file, and for all that are read, once unpacked.
const LARGEST_ENTRY: u64 = 32 << 20;
const LARGEST_TOTAL: u64 = 256 << 20;

/// `None` for a folder that does not have a data pack's shape.
pub(crate) fn read(path: &Path, canonical: &Path, overlay: &Overlay) -> Result<Option<Layer>, ReadError> {
    let mut layer = Layer { label: label(path), ..Layer::default() };
    if canonical.is_file() {
        layer.files = read_archive(canonical).map_err(ReadError::at(path))?;
    } else if has_shape(canonical) {
        (layer.files, layer.folder) = (read_folder(canonical, overlay)?, Some(canonical.to_owned()));
    } else {
        return Ok(None);
    }
    // This file is what marks a layer as a data pack from here on.
    if layer.files.iter().all(|file| file.path != layout::MANIFEST) {
        layer.files.push(File::new(layout::MANIFEST, "{}"));
    }
    layer.files.sort_by(|a, b| path_order(&a.path, &b.path));
    Ok(Some(layer))
}

/// A Lootsmith pack may have such folders too, so without a manifest the content of a file decides.
fn has_shape(folder: &Path) -> bool {
    if folder.join("pack.json").exists() || folder.join(layout::MANIFEST).exists() {
        return !folder.join("pack.json").exists();
    }
    let files = WalkDir::new(folder.join("data"))
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    let mut resources = files
        .filter(|entry| relative(entry.path(), folder).is_some_and(|name| layout::resource(&name).is_some()));
    resources.next().is_some_and(|entry| {
        read_file(entry.path(), String::new(), &Overlay::new()).is_ok_and(|file| !layout::has_sections(&file))
    })
}

fn read_folder(folder: &Path, overlay: &Overlay) -> Result<Vec<File>, ReadError> {
    let (mut files, mut assets) = (Vec::new(), Vec::new());
    let wanted = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || (!is_ignored(&entry.file_name().to_string_lossy())
                && relative(entry.path(), folder).is_some_and(|name| layout::may_lead_somewhere(&name)))
    };
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                match relative(entry.path(), folder).unwrap_or_default() {
                    name if layout::is_read(&name) => files.push(read_file(entry.path(), name, overlay)?),
                    name => assets.push(name),
                }
            }
            Err(error) if error.loop_ancestor().is_none() && error.path().is_some_and(Path::is_dir) => {
                return Err(ReadError {
                    path: error.path().unwrap_or(folder).to_owned(),
                    cause: error.into(),
                });
            }
            _ => {}
        }
    }
    files.extend(never_saved(overlay, folder).filter(|file| layout::is_read(&file.path)));
    if folder.join("version.json").is_file() {
        files.extend(layout::items_from_assets(&files, assets.iter().map(String::as_str)));
    }
    Ok(files)
}

fn read_archive(path: &Path) -> io::Result<Vec<File>> {
    let not_an_archive = |error| {
        io::Error::other(format!("a pack is a folder, a .zip or a .jar, and this is none of them ({error})"))
    };
    let mut archive = zip::ZipArchive::new(BufReader::new(fs::File::open(path)?)).map_err(not_an_archive)?;
    if archive.len() > MOST_ENTRIES {
        return Err(io::Error::other(format!("the archive has more than {MOST_ENTRIES} entries")));
    }
    let names: Vec<_> = archive
        .file_names()
        .map(|name| name.map(|name| name.replace('\\', "/")).unwrap_or_default())
        .collect();
    let prefix = layout::common_folder(&names);
    let inner = names.iter().map(|name| {
        name.strip_prefix(prefix).filter(|name| !name.split('/').any(is_ignored)).unwrap_or_default()
    });
    let (mut files, mut total) = (Vec::new(), 0);
    for (index, name) in inner.clone().enumerate().filter(|(_, name)| layout::is_read(name)) {
        let in_entry = |error: &dyn std::fmt::Display| io::Error::other(format!("{name}: {error}"));
        let entry = archive.by_index(index).map_err(|error| in_entry(&error))?;
        // The size that an archive states may be false, so the bytes themselves are counted.
        let mut bytes = Vec::with_capacity(entry.size().min(1 << 20) as usize + 1);
        let size =
            entry.take(LARGEST_ENTRY + 1).read_to_end(&mut bytes).map_err(|error| in_entry(&error))? as u64;
        total += size;
        if size > LARGEST_ENTRY || total > LARGEST_TOTAL {
            return Err(in_entry(&format!(
                "unpacked, a file may have {} MiB and all of them {} MiB",
                LARGEST_ENTRY >> 20,
                LARGEST_TOTAL >> 20
            )));
        }
        files.push(File::new(name, bytes));
    }
    // A mod or a resource pack also has some of the game's assets, but only the game has them all.
    let is_mod = inner
        .clone()
        .any(|name| matches!(name, "fabric.mod.json" | "quilt.mod.json") || name.ends_with("mods.toml"));
    if inner.clone().any(|name| name == "version.json")
        || (!is_mod && path.extension().is_some_and(|extension| extension == "jar"))
    {
        files.extend(layout::items_from_assets(&files, inner));
    }
    Ok(files)
}
