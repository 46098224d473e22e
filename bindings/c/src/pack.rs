//! Loading and reloading a pack, and looking things up in it.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use lootsmith::LivePack;

use crate::arguments::{TextArgument, list, required, result_place};
use crate::error::{Error, Failure, Outcome, guarded};
use crate::item::Item;
use crate::lists::{DiagnosticList, IdList, Text};
use crate::memory::{hand_over, hand_over_with_arena};

/// A pack that can be reloaded. Its rollers move to each new version.
pub struct Pack(pub LivePack);

/// A file in memory.
#[repr(C)]
pub struct File {
    /// Such as `data/items.json`.
    pub path: TextArgument,
    pub content: *const c_void,
    /// In bytes.
    pub size: usize,
}

/// Loads the packs in these folders or zips as one. A later pack may change an earlier one.
///
/// # Safety
///
/// `paths` must have `path_count` entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootsmith_pack_load(
    paths: *const *const c_char,
    path_count: usize,
    pack: Option<&mut MaybeUninit<*mut Pack>>,
) -> *mut Error {
    guarded(|| {
        let pack = result_place(pack, "pack")?;
        // SAFETY: the caller promises the entries.
        let paths = unsafe { list(paths.cast(), path_count, "paths") }?;
        *pack = hand_over(Pack(LivePack::load_layers(read_paths(paths)?)?));
        Ok(())
    })
}

/// Loads a pack from memory. Without `folders`, the files are one pack. With them, the files may be several packs, as on
/// a disk, and those in the named folders are loaded.
///
/// # Safety
///
/// Each list must have as many entries as its count says, and each file as many bytes as its size says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootsmith_pack_from_files(
    files: *const File,
    file_count: usize,
    folders: *const *const c_char,
    folder_count: usize,
    pack: Option<&mut MaybeUninit<*mut Pack>>,
) -> *mut Error {
    guarded(|| {
        let pack = result_place(pack, "pack")?;
        // SAFETY: the caller promises the entries.
        let files = unsafe { list(files, file_count, "files") }?;
        // SAFETY: the caller promises the entries.
        let folders = unsafe { list(folders.cast(), folder_count, "folders") }?;
        let mut contents = Vec::new();
        for file in files {
            // SAFETY: the caller promises the bytes.
            let content = unsafe { list(file.content.cast::<u8>(), file.size, "the content of a file") }?;
            contents.push((file.path.read("the path of a file")?, content));
        }
        let loaded = lootsmith::Pack::from_files_in(contents, read_paths(folders)?)?;
        *pack = hand_over(Pack(LivePack::new(loaded)));
        Ok(())
    })
}

/// Moves to the newest save on disk, if there was one since the last call. Call it once a frame: it does not wait.
///
/// If the save has errors, they are returned once, and the last good version stays. `has_changed` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_pack_poll(
    pack: Option<&Pack>,
    has_changed: Option<&mut MaybeUninit<bool>>,
) -> *mut Error {
    guarded(|| {
        let mut unwanted = MaybeUninit::uninit();
        let has_changed = has_changed.unwrap_or(&mut unwanted).write(false);
        *has_changed = required(pack, "pack")?.0.poll().transpose()?.is_some();
        Ok(())
    })
}

/// Reads the paths of `lootsmith_pack_load` again now. On an error the last good version stays.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_pack_reload(pack: Option<&Pack>) -> *mut Error {
    guarded(|| {
        required(pack, "pack")?.0.reload()?;
        Ok(())
    })
}

/// Gives `pack` the current version of `other`. This is how a pack from memory is reloaded. You still own `other`.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_pack_replace(pack: Option<&Pack>, other: Option<&Pack>) -> *mut Error {
    guarded(|| {
        let other = required(other, "other")?;
        required(pack, "pack")?.0.replace(other.0.current());
        Ok(())
    })
}

/// A hash of the pack's content.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_pack_version(
    pack: Option<&Pack>,
    version: Option<&mut MaybeUninit<*mut Text>>,
) -> *mut Error {
    guarded(|| {
        let version = result_place(version, "version")?;
        *version = Text::hand_over(current(pack)?.version());
        Ok(())
    })
}

/// The pack's warnings and advice.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_pack_diagnostics(
    pack: Option<&Pack>,
    diagnostics: Option<&mut MaybeUninit<*mut DiagnosticList>>,
) -> *mut Error {
    guarded(|| {
        let diagnostics = result_place(diagnostics, "diagnostics")?;
        *diagnostics = DiagnosticList::hand_over(&current(pack)?.diagnostics());
        Ok(())
    })
}

/// The ids of the tables, in load order.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_pack_tables(
    pack: Option<&Pack>,
    tables: Option<&mut MaybeUninit<*mut IdList>>,
) -> *mut Error {
    guarded(|| {
        let tables = result_place(tables, "tables")?;
        *tables = IdList::hand_over(current(pack)?.tables());
        Ok(())
    })
}

/// The ids of the items, in load order.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_pack_items(
    pack: Option<&Pack>,
    items: Option<&mut MaybeUninit<*mut IdList>>,
) -> *mut Error {
    guarded(|| {
        let items = result_place(items, "items")?;
        *items = IdList::hand_over(current(pack)?.items().map(|item| item.id()));
        Ok(())
    })
}

/// An id that the pack does not define is an error.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_pack_item(
    pack: Option<&Pack>,
    id: TextArgument,
    item: Option<&mut MaybeUninit<*mut Item>>,
) -> *mut Error {
    guarded(|| {
        let item = result_place(item, "item")?;
        let id = id.read("id")?;
        let pack = current(pack)?;
        let found = pack.item(id).ok_or_else(|| Failure::Argument(format!("no item is called {id:?}")))?;
        *item = hand_over_with_arena(|arena| Item::new(found, arena));
        Ok(())
    })
}

pub fn current(pack: Option<&Pack>) -> Outcome<lootsmith::Pack> {
    Ok(required(pack, "pack")?.0.current())
}

fn read_paths(paths: &[TextArgument]) -> Outcome<Vec<&str>> {
    paths.iter().map(|path| path.read("a path")).collect()
}
