//! Loads a set of packs, again and again. Each load is whole, and stands apart from the one before.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use lootsmith_check::layout::{path_order, role};
use lootsmith_check::{Cache, Checked};
use lootsmith_source::{File, Layer};

use crate::disk::{Gathering, Overlay, ReadError};

/// One version of a set of packs, with or without errors.
pub struct Loaded {
    pub layers: Vec<Layer>,
    checked: Checked,
    version: OnceLock<String>,
}

impl std::ops::Deref for Loaded {
    type Target = Checked;

    fn deref(&self) -> &Checked {
        &self.checked
    }
}

impl Loaded {
    pub fn new(layers: Vec<Layer>) -> Self {
        Self::with_cache(layers, &mut Cache::default())
    }

    fn with_cache(layers: Vec<Layer>, cache: &mut Cache) -> Self {
        #[cfg(feature = "minecraft")]
        if layers.iter().any(lootsmith_minecraft::is_data_pack) {
            return Self { checked: lootsmith_minecraft::check(&layers), layers, version: OnceLock::new() };
        }
        Self { checked: lootsmith_check::check(&layers, cache), layers, version: OnceLock::new() }
    }

    /// A hash of the content. It does not depend on where the packs lie.
    pub fn version(&self) -> &str {
        self.version.get_or_init(|| {
            let mut hasher = blake3::Hasher::new();
            for layer in &self.layers {
                hasher.update(&(layer.files.len() as u64).to_le_bytes());
                for part in layer.files.iter().flat_map(|file| [file.path.as_bytes(), file.content()]) {
                    hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
                }
            }
            hasher.finalize().to_hex()[..16].to_owned()
        })
    }
}

pub struct Loader {
    paths: Vec<PathBuf>,
    /// The paths of the last attempt, with those that they depend on.
    roots: Vec<PathBuf>,
    pub overlay: Overlay,
    cache: Cache,
    last: Option<Arc<Loaded>>,
}

impl Loader {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self { roots: paths.clone(), paths, overlay: Overlay::new(), cache: Cache::default(), last: None }
    }

    pub fn roots(&self) -> &[PathBuf] {
        &self.roots
    }

    /// Gives the very same `Arc` as last time if no file has changed.
    pub fn load(&mut self) -> Result<Arc<Loaded>, ReadError> {
        let mut gathering = Gathering::default();
        let last = self.last.take();
        self.paths.iter().try_for_each(|path| gathering.add(path, &self.overlay))?;
        self.roots = gathering.roots;
        // A file that did not change keeps its bytes, and is from here on compared by their address.
        for (layer, earlier) in gathering.layers.iter_mut().zip(last.iter().flat_map(|last| &last.layers)) {
            let same = layer.files.iter_mut().zip(&earlier.files).filter(|(file, earlier)| file == earlier);
            same.for_each(|(file, earlier)| file.bytes.clone_from(&earlier.bytes));
        }
        let unchanged = last.filter(|last| last.layers == gathering.layers);
        let loaded =
            unchanged.unwrap_or_else(|| Arc::new(Loaded::with_cache(gathering.layers, &mut self.cache)));
        Ok(self.last.insert(loaded).clone())
    }
}

/// A pack from files that are already in memory. Its `depends` cannot be followed.
pub fn layer_in_memory(files: impl IntoIterator<Item = File>) -> Layer {
    let mut files: Vec<_> =
        files.into_iter().map(|file| File { path: file.path.replace('\\', "/"), ..file }).collect();
    files.sort_by(|a, b| path_order(&a.path, &b.path));
    #[cfg(feature = "minecraft")]
    if files.iter().any(|file| file.path == "pack.mcmeta")
        && files.iter().all(|file| file.path != "pack.json")
    {
        files.retain(|file| lootsmith_minecraft::layout::is_read(&file.path));
        return Layer { files, ..Layer::default() };
    }
    let has_data_folder = files.iter().any(|file| file.path.starts_with("data/"));
    let (files, others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| role(&file.path, has_data_folder).is_some());
    let depends =
        files.iter().filter(|file| file.path == "pack.json").flat_map(lootsmith_check::dependencies);
    let missing =
        depends.map(|entry| (entry, "a pack in memory has no folder to look from".to_owned())).collect();
    Layer { files, missing, others: others.into_iter().map(|file| file.path).collect(), ..Layer::default() }
}
