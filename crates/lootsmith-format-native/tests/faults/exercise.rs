//! What the fuzzer does with an input. It lives here so that the tests can replay the inputs that it found.

use lootsmith_format::Cache;
use lootsmith_format_native::check;
use lootsmith_source::render::render;
use lootsmith_source::{File, Layer, Located};

/// A form feed, which no real file holds, separates the files of one input.
const SEPARATOR: u8 = 0x0c;

pub fn load_and_show(bytes: &[u8]) {
    let parts = bytes.splitn(3, |byte| *byte == SEPARATOR);
    let paths = ["data/loot.json", "scripts/rules.rhai", "pack.json"];
    let mut files: Vec<_> = paths.into_iter().zip(parts).map(|(path, part)| File::new(path, part)).collect();
    files.sort_by(|first, second| first.path.cmp(&second.path));
    let checked = check(&[Layer { files, ..Layer::default() }], &mut Cache::default());
    for diagnostic in &checked.diagnostics {
        assert!(!render(diagnostic, &checked.sources, false).contains('\u{1b}'), "{diagnostic:?}");
        Located::new(diagnostic, &checked.sources);
        let edits = diagnostic.fix.iter().map(|edit| edit.span);
        for span in edits.chain([diagnostic.span]) {
            let content = &checked.sources.text(span).content;
            assert!(content.get(span.start as usize..span.end as usize).is_some(), "{diagnostic:?}");
        }
    }
}
