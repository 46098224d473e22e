//! Loads the same set of packs again and again.

use std::path::PathBuf;
use std::sync::Arc;

use lootsmith_format::{Cache, ReadError};
use lootsmith_source::Layer;

use crate::containers::Overlay;
use crate::layers::{LayerStack, Storage};
use crate::loaded::Loaded;

pub struct Loader {
    paths: Vec<PathBuf>,
    /// The paths, with the packs that they depended on and the files that they listed at the last load.
    roots: Vec<PathBuf>,
    pub overlay: Overlay,
    /// See [`Layer::keeps_going`].
    pub keeps_going: bool,
    cache: Cache,
    last: Option<Arc<Loaded>>,
}

impl Loader {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self {
            roots: paths.clone(),
            paths,
            overlay: Overlay::new(),
            keeps_going: false,
            cache: Cache::default(),
            last: None,
        }
    }

    pub fn roots(&self) -> &[PathBuf] {
        &self.roots
    }

    /// Gives the same `Arc` as last time if no file has changed.
    pub fn load(&mut self) -> Result<Arc<Loaded>, ReadError> {
        let last = self.last.take();
        let mut stack = LayerStack::default();
        for path in &self.paths {
            stack.add(path, Storage::Disk(&self.overlay))?;
        }
        self.roots = stack.roots;
        let mut layers = stack.layers;
        for layer in &mut layers {
            layer.keeps_going = self.keeps_going;
        }

        if let Some(last) = &last {
            share_unchanged_files(&mut layers, &last.layers);
        }
        let loaded = match last.filter(|last| last.layers == layers) {
            Some(unchanged) => unchanged,
            None => Arc::new(Loaded::with_cache(layers, &mut self.cache)),
        };
        self.last = Some(loaded.clone());
        Ok(loaded)
    }
}

/// Files that share their bytes are compared by address, which is much quicker.
fn share_unchanged_files(layers: &mut [Layer], earlier_layers: &[Layer]) {
    for (layer, earlier_layer) in layers.iter_mut().zip(earlier_layers) {
        for (file, earlier) in layer.files.iter_mut().zip(&earlier_layer.files) {
            if file == earlier {
                file.bytes.clone_from(&earlier.bytes);
            }
        }
    }
}
