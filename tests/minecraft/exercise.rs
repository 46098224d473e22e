//! What the fuzzer does with an input for a data pack. It lives here so that the tests can replay the inputs that it found.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use lootsmith_core::Scenario;
use lootsmith_core::odds::Question;
use lootsmith_core::simulate::Simulation;
use lootsmith_load::{Loaded, Loader, layer_in_memory};
use lootsmith_source::render::render;
use lootsmith_source::{File, Located};

/// A form feed, which no real file holds, separates the files of one input.
const SEPARATOR: u8 = 0x0c;

/// The first part is the pack format. The others are the files below.
pub fn tables(bytes: &[u8]) {
    let mut parts = bytes.split(|byte| *byte == SEPARATOR);
    let format = String::from_utf8_lossy(parts.next().unwrap_or_default()).parse().unwrap_or(48);
    let plural = if format < 45 { "s" } else { "" };
    let paths = [
        format!("data/demo/loot_table{plural}/chest.json"),
        format!("data/demo/predicate{plural}/shared.json"),
        format!("data/demo/item_modifier{plural}/shared.json"),
        format!("data/demo/recipe{plural}/thing.json"),
        "data/demo/enchantment/charm.json".to_owned(),
        "data/demo/loot_modifiers/extra.json".to_owned(),
        "lootsmith.json".to_owned(),
    ];
    let files = paths.iter().zip(parts).filter(|(_, part)| !part.is_empty());
    let mut files: Vec<_> = files.map(|(path, part)| File::new(path, part)).collect();
    let index = r#"{"replace": false, "entries": ["demo:extra"]}"#;
    if files.iter().any(|file| file.path.contains("loot_modifiers")) {
        files.push(File::new("data/neoforge/loot_modifiers/global_loot_modifiers.json", index));
    }
    load_files(format, files);
}

pub fn function(bytes: &[u8]) {
    load_files(48, vec![File::new("data/demo/function/run.mcfunction", bytes)]);
}

/// The bytes are packed first, since the fuzzer cannot guess gzip's checksum.
pub fn structure(bytes: &[u8]) {
    let mut packed = GzEncoder::new(Vec::new(), Compression::none());
    packed.write_all(bytes).expect("memory is writable");
    let packed = packed.finish().expect("memory is writable");
    load_files(48, vec![File::new("data/demo/structure/hut.nbt", packed)]);
}

pub fn archive(bytes: &[u8]) {
    let mut file = tempfile::Builder::new().suffix(".jar").tempfile().expect("a temporary file");
    file.write_all(bytes).expect("the file is writable");
    if let Ok(pack) = Loader::new(vec![file.path().to_owned()]).load() {
        show_diagnostics(&pack);
    }
}

fn load_files(format: u8, mut files: Vec<File>) {
    let manifest = format!(r#"{{"pack": {{"pack_format": {format}, "description": ""}}}}"#);
    files.push(File::new("pack.mcmeta", manifest));
    let pack = Loaded::new(vec![layer_in_memory(files).expect("files in memory can be read")]);
    show_diagnostics(&pack);
    if !pack.has_errors() {
        roll_and_compute(&pack);
    }
}

fn show_diagnostics(pack: &Loaded) {
    for diagnostic in &pack.diagnostics {
        assert!(!render(diagnostic, &pack.sources, false).contains('\u{1b}'), "{diagnostic:?}");
        Located::new(diagnostic, &pack.sources);
        let edits = diagnostic.fix.iter().map(|edit| edit.span);
        for span in edits.chain([diagnostic.span]) {
            let content = &pack.sources.text(span).content;
            assert!(content.get(span.start as usize..span.end as usize).is_some(), "{diagnostic:?}");
        }
    }
}

fn roll_and_compute(pack: &Loaded) {
    let scenario = Scenario::new(&pack.model);
    for table in pack.model.tables.ids() {
        // An event may fail at a limit, and then there are no odds to compare.
        let Ok(tally) = Simulation::new(&pack.model, table, &scenario, 1, 4).run(&|_| {}) else { continue };
        let Ok(odds) = Question::new(pack.calculator(), table, &scenario).odds() else { continue };
        for (item, _) in tally.dropped() {
            let chance = odds.value.rate(item).chance;
            assert!(chance > 0.0 && chance < 1.0 + 1e-9, "an item dropped, and its chance is {chance}");
        }
    }
}
