//! Loading and reloading a pack, and looking things up in it.

use std::io;

use lootsmith::{FileSystem, LivePack};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::json::{self, Outcome, Thrown, integer, to_text};

#[wasm_bindgen]
extern "C" {
    /// `Disk` in `src/disk.ts`.
    pub type Disk;

    #[wasm_bindgen(method, catch, js_name = list)]
    fn list_folder(this: &Disk, folder: &str) -> Result<Vec<String>, JsValue>;

    #[wasm_bindgen(method, catch, js_name = read)]
    fn read_file(this: &Disk, path: &str) -> Result<Vec<u8>, JsValue>;
}

impl FileSystem for Disk {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.list_folder(folder).map_err(io_error)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.read_file(path).map_err(io_error)
    }
}

/// The disk throws an error whose `message` is the reason.
fn io_error(thrown: JsValue) -> io::Error {
    io::Error::other(thrown.unchecked_into::<DiskError>().message())
}

#[wasm_bindgen]
extern "C" {
    type DiskError;

    #[wasm_bindgen(method, getter)]
    fn message(this: &DiskError) -> String;
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Vec<(String, Vec<u8>)>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, path: String, content: Vec<u8>) {
        self.0.push((path, content));
    }
}

#[wasm_bindgen]
pub struct Pack(pub(crate) LivePack);

#[wasm_bindgen]
impl Pack {
    #[wasm_bindgen(js_name = fromFiles)]
    pub fn from_files(files: Files, folders: Vec<String>) -> Outcome<Self> {
        Ok(Self(LivePack::new(lootsmith::Pack::from_files_in(files.0, folders)?)))
    }

    pub fn load(disk: &Disk, folders: Vec<String>) -> Outcome<Self> {
        Ok(Self(LivePack::new(lootsmith::Pack::load_from(disk, folders)?)))
    }

    pub fn replace(&self, other: Self) {
        self.0.replace(other.0.current());
    }

    pub fn version(&self) -> String {
        self.0.current().version().to_owned()
    }

    pub fn diagnostics(&self) -> String {
        to_text(&json::diagnostics(&self.0.current().diagnostics()))
    }

    pub fn tables(&self) -> Vec<String> {
        self.0.current().tables().map(str::to_owned).collect()
    }

    pub fn items(&self) -> Vec<String> {
        self.0.current().items().map(|item| item.id().to_owned()).collect()
    }

    pub fn item(&self, id: &str) -> Outcome {
        let pack = self.0.current();
        let item = pack.item(id).ok_or_else(|| Thrown::argument(format!("no item is called {id:?}")))?;
        Ok(to_text(&json!({
            "id": item.id(),
            "name": item.name(),
            "type": item.kind(),
            "rarity": item.rarity(),
            "tags": item.tags().collect::<Vec<_>>(),
            "value": item.value(),
            "maxStack": item.max_stack().map(integer),
            "extra": item.extra(),
        })))
    }
}
