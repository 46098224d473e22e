//! One checked version of a pack.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use lootsmith_core::model::{Id, Registry};
use lootsmith_core::support::stack::with_enough_stack;
use lootsmith_load::{Loaded, Loader, ReadError, layer_in_memory, layers_in_game, plain_path};
use lootsmith_source::File;

use crate::diagnostic::Diagnostic;
use crate::error::{Error, ErrorKind};
use crate::file_system::{AsGameFiles, FileSystem, FilesInMemory};
use crate::item::Item;

/// One checked version of a pack. It never changes, and a clone is cheap.
#[derive(Clone)]
pub struct Pack(pub(crate) Arc<Loaded>);

impl Pack {
    /// Loads the pack in a folder or a zip, after the packs that it depends on.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_layers([path])
    }

    /// Loads several packs as one. A later one may patch or redefine what is in an earlier one.
    pub fn load_layers(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let mut loader = loader(paths)?;
        Self::checked(|| loader.load())
    }

    /// Loads a pack from memory. Each file is a path such as `data/items.json` and its content.
    pub fn from_files(
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
    ) -> Result<Self, Error> {
        let files = files.into_iter().map(|(path, content)| File::new(path.as_ref(), content.as_ref()));
        let layer = layer_in_memory(files).map_err(Error::io)?;
        Self::checked(|| Ok(Arc::new(Loaded::new(vec![layer]))))
    }

    /// As [`load_layers`](Self::load_layers), for files in memory that lie in folders as on a disk. With no folders, the
    /// files are one pack.
    pub fn from_files_in(
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
        folders: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Error> {
        let files = FilesInMemory::new(files)?;
        let folders: Vec<_> = folders.into_iter().map(|folder| plain_path(folder.as_ref())).collect();
        if folders.is_empty() { Self::from_files(files.0) } else { Self::load_from(&files, folders) }
    }

    /// As [`load_layers`](Self::load_layers), for folders in a game's own file system. It reads no zips.
    pub fn load_from(
        files: &impl FileSystem,
        folders: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Error> {
        let folders: Vec<_> = folders.into_iter().map(|folder| folder.as_ref().to_owned()).collect();
        if folders.is_empty() {
            return Err(no_pack_named());
        }
        let layers = layers_in_game(&AsGameFiles(files), &folders).map_err(Error::io)?;
        Self::checked(|| Ok(Arc::new(Loaded::new(layers))))
    }

    /// Fails unless the pack was read and has no errors.
    pub(crate) fn checked(
        load: impl FnOnce() -> Result<Arc<Loaded>, ReadError> + Send,
    ) -> Result<Self, Error> {
        let loaded = with_enough_stack(load).map_err(Error::io)?;
        let pack = Self(loaded.map_err(Error::io)?);
        if pack.0.has_errors() {
            return Err(Error::with_diagnostics(
                ErrorKind::InvalidPack,
                "the pack has errors",
                pack.diagnostics(),
            ));
        }
        Ok(pack)
    }

    /// A hash of the pack's content.
    pub fn version(&self) -> &str {
        self.0.version()
    }

    /// The pack's warnings and advice.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.0.diagnostics.iter().map(|diagnostic| Diagnostic::new(diagnostic, &self.0.sources)).collect()
    }

    /// The ids of the tables, in load order.
    pub fn tables(&self) -> impl Iterator<Item = &str> {
        self.0.model.tables.names()
    }

    /// The items, in load order.
    pub fn items(&self) -> impl Iterator<Item = Item<'_>> {
        self.0.model.items.iter().map(|(_, id, definition)| Item::new(id, definition))
    }

    /// The item with this id.
    pub fn item(&self, id: &str) -> Option<Item<'_>> {
        let items = &self.0.model.items;
        items.find(id).map(|found| Item::new(items.name(found), &items[found]))
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Pack").field("version", &self.version()).finish_non_exhaustive()
    }
}

/// The paths are made absolute, so that a reload does not depend on the current folder.
pub(crate) fn loader(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Loader, Error> {
    let mut absolute_paths = Vec::new();
    for path in paths {
        absolute_paths.push(std::path::absolute(path).map_err(Error::io)?);
    }
    if absolute_paths.is_empty() {
        return Err(no_pack_named());
    }
    Ok(Loader::new(absolute_paths))
}

fn no_pack_named() -> Error {
    Error::argument("no pack was named".into())
}

pub(crate) fn find<I: Id, T>(registry: &Registry<I, T>, noun: &str, name: &str) -> Result<I, Error> {
    lootsmith_core::model::find(registry, noun, name).map_err(Error::argument)
}
