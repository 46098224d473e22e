//! Layers packs that are all in memory, for a program without a disk.

use std::path::Path;

use lootsmith_format::{Container, Format, ReadError};
use lootsmith_source::{File, Layer, MissingDependency};

use crate::containers::Memory;
use crate::formats::{DEFAULT_FORMAT, recognise};
use crate::layers::{read_layer, refuse_other_format, with_plain_paths};

/// The packs load in the order in which they are added.
#[derive(Clone, Default)]
pub struct MemoryStack {
    pub layers: Vec<Layer>,
    format: Option<&'static dyn Format>,
}

impl MemoryStack {
    /// `name` is the archive's file name, whose extension tells its kind.
    #[cfg(feature = "archives")]
    pub fn add_archive(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), ReadError> {
        let archive = crate::containers::Archive::in_memory(Path::new(name), bytes)?;
        let format = recognise(&archive)
            .ok_or_else(|| ReadError::other(Path::new(name), "it holds no pack of a known format"))?;
        self.add(name, format, &archive)
    }

    /// `name` stands for their folder in messages.
    pub fn add_files(&mut self, name: &str, files: Vec<File>) -> Result<(), ReadError> {
        let memory = Memory { files: &with_plain_paths(files) };
        self.add(name, recognise(&memory).unwrap_or(DEFAULT_FORMAT), &memory)
    }

    fn add(
        &mut self,
        name: &str,
        format: &'static dyn Format,
        pack: &dyn Container,
    ) -> Result<(), ReadError> {
        refuse_other_format(*self.format.get_or_insert(format), format, Path::new(name))?;
        let mut layer = read_layer(format, pack)?;
        layer.label = name.to_owned();
        layer.is_archive = matches!(pack.kind(), lootsmith_format::ContainerKind::Archive { .. });
        layer.inner_folder = pack.inner_folder().to_owned();
        // No path can be followed here, so the earlier packs stand for all that this one depends on.
        if self.layers.is_empty() {
            for entry in format.dependencies(&layer.files) {
                let reason = "no path can be followed here, so add that pack too".to_owned();
                layer.missing.push(MissingDependency { entry, reason });
            }
        }
        self.layers.push(layer);
        Ok(())
    }
}
