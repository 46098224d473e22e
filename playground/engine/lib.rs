//! The engine inside the playground's worker. Only `src/worker.ts` calls it. Answers cross as JSON, and errors as text.

#![cfg(target_family = "wasm")]

use std::sync::Arc;

use lootsmith_diagnostics::Severity;
use lootsmith_format::Cache;
use lootsmith_load::{Loaded, MemoryStack};
use lootsmith_report::live::{Edit, LiveOptions, LivePack, PageQuery, Versions};
use lootsmith_source::{File, Located};
use serde::Serialize;
use wasm_bindgen::prelude::*;

const MOST_DIAGNOSTICS: usize = 500;

/// Some archives, and the versions of the files that are edited on top of them.
#[wasm_bindgen]
#[derive(Default)]
pub struct Session {
    archives: MemoryStack,
    /// For the next load.
    files: Vec<File>,
    cache: Cache,
    versions: Versions,
    options: LiveOptions,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LoadResult {
    is_accepted: bool,
    /// Only those in the edited files.
    diagnostics: Vec<Located>,
}

#[wasm_bindgen]
impl Session {
    /// `only` picks tables, as the flag `--only` does.
    #[wasm_bindgen(constructor)]
    pub fn new(only: Vec<String>) -> Self {
        Self { options: LiveOptions { only, ..LiveOptions::default() }, ..Self::default() }
    }

    #[cfg(feature = "games")]
    #[wasm_bindgen(js_name = addArchive)]
    pub fn add_archive(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), String> {
        self.archives.add_archive(name, bytes).map_err(|error| error.reason())?;
        // An archive cannot be fixed here, so its odds are given without the files that the game refuses.
        for layer in &mut self.archives.layers {
            layer.keeps_going = true;
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, path: String, bytes: Vec<u8>) {
        self.files.push(File::new(path, bytes));
    }

    /// Loads the archives, and over them the files that were added since the last load, as the pack `name`.
    pub fn load(&mut self, name: &str, continues_edit: bool) -> Result<String, String> {
        let mut stack = self.archives.clone();
        let files = std::mem::take(&mut self.files);
        let has_own_layer = !files.is_empty() || stack.layers.is_empty();
        let added = if has_own_layer { stack.add_files(name, files) } else { Ok(()) };
        let load = added.map(|()| Arc::new(Loaded::with_cache(stack.layers, &mut self.cache)));

        let mut diagnostics = Vec::new();
        if let Ok(pack) = &load {
            let own = pack.diagnostics.iter().filter(|found| pack.sources.text(found.span).pack == name);
            diagnostics.extend(own.take(MOST_DIAGNOSTICS).map(|found| Located::new(found, &pack.sources)));
        }
        let edit = if continues_edit { Edit::Continued } else { Edit::New };
        let is_accepted = match load {
            // An archive keeps going past its errors, but a file that is half typed must not count as left out.
            Ok(pack) if diagnostics.iter().any(|found| found.severity == Severity::Error) => {
                self.versions.reject(&pack);
                false
            }
            load => self.versions.add(load, edit),
        };
        serde_json::to_string(&LoadResult { is_accepted, diagnostics }).map_err(|error| error.to_string())
    }

    /// `query` is a JSON list of pairs, as in a URL's query.
    pub fn answer(&self, topic: &str, query: &str) -> Result<String, String> {
        let pairs = serde_json::from_str(query).map_err(|error| error.to_string())?;
        let pack = LivePack { versions: &self.versions, options: &self.options };
        pack.answer(topic, &PageQuery::new(pairs), &|| true)
    }
}
