//! A load that reuses the last one must equal a load from nothing.

use std::sync::Arc;

use lootsmith_format::{Cache, Checked};
use lootsmith_format_native::check;
use lootsmith_source::{File, Layer};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Each file's versions. Between them they move ids, break links, close rows, change a property and patch a table.
const FILES: [&[&str]; 4] = [
    &[
        r#"{"items": [{"id": "gem"}, {"id": "coal"}]}"#,
        r#"{"items": [{"id": "coal"}, {"id": "gem"}]}"#,
        r#"{"items": [{"id": "gem"}]}"#,
        r#"{"items": [{"id": "gem"}, {"id": "coal"}], "inputs": {"luck": {"type": "float", "max": 2}}}"#,
        r#"{"items": [{"id": "gem"}, {"id": "coal"}"#,
        r#"{"items": [{"id": "gem", "tags": ["a"], "value": 2}, {"id": "coal"}], "properties": {"icy": {"type": "bool"}}}"#,
        r#"{"items": [{"id": "gem"}, {"id": "coal"}], "properties": {"hot": {"type": "int"}, "icy": {"type": "bool"}}}"#,
        r#"{"items": [{"id": "gem"}, {"id": "coal"}], "properties": {"icy": {"type": "int"}}}"#,
    ],
    &[
        r#"{"loot_tables": {"chest": {"rows": [{"table": "ore"}, {"item": "coal", "weight": 5000, "require_luck": 3}]}}}"#,
        r#"{"loot_tables": {"chest": {"rows": [{"item": "coal"}, {"item": "coal"}, {"table": "ore", "optional": true}]}}}"#,
        r#"{"loot_tables": {"chest": {"table": "ore", "chance": 0.5, "fallback": {"item": "coal"}}}}"#,
        r#"{"loot_tables": {"chest": {"item": "coal", "with": {"table": "ore"}}}}"#,
    ],
    &[
        r#"{"loot_tables": {"ore": {"rows": [{"item": "gem"}, {"item": "coal", "weight": 9999}]}}}"#,
        r#"{"loot_tables": {"ore": {"rows": [{"item": "gem", "allow": ["rare-item"]}, {"item": "coal", "when": "luck > 3"}]}}}"#,
        r#"{"loot_tables": {"ore": {"table": "chest"}}}"#,
        r#"{"loot_tables": {"vein": {"item": "gem"}}}"#,
        r#"{"loot_tables": {"ore": {"properties": {"icy": true}}}}"#,
    ],
    &[
        "{}",
        r#"{"patches": [{"table": "ore", "remove": ["gem"]}]}"#,
        r#"{"loot_tables": {"ore": {"item": "nothing"}}}"#,
    ],
];

fn describe(checked: &Checked) -> String {
    let mut references: Vec<_> =
        checked.references.iter().map(|reference| format!("{reference:?}")).collect();
    references.sort();
    format!("{:#?} {references:?} {:?}", checked.diagnostics, checked.model.tables)
}

fn file(index: usize, version: usize) -> File {
    let versions = FILES[index];
    File::new(format!("data/{index}.json"), versions[version % versions.len()])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, ..ProptestConfig::default() })]

    #[test]
    fn a_reload_equals_a_cold_load(saves in prop::collection::vec((0..FILES.len(), 0..120_usize), 12)) {
        let files = (0..FILES.len()).map(|index| file(index, 0)).collect();
        let mut layers = [Layer { files, ..Layer::default() }];
        let mut cache = Cache::default();
        check(&layers, &mut cache);
        for (index, version) in saves {
            layers[0].files[index] = file(index, version);
            let reloaded = check(&layers, &mut cache);
            let cold = check(&layers, &mut Cache::default());
            prop_assert_eq!(describe(&reloaded), describe(&cold));
        }
    }
}

/// The test above would also pass if nothing were reused.
#[test]
fn a_reload_reuses_a_table_whose_file_did_not_change() {
    let files = (0..FILES.len()).map(|index| file(index, 0)).collect();
    let mut layers = [Layer { files, ..Layer::default() }];
    let mut cache = Cache::default();
    let before = check(&layers, &mut cache);
    layers[0].files[1] = file(1, 1);
    let after = check(&layers, &mut cache);
    let root = |checked: &Checked, table| checked.model.tables.get(table).unwrap().root.clone();
    assert!(Arc::ptr_eq(&root(&before, "ore"), &root(&after, "ore")));
    assert!(!Arc::ptr_eq(&root(&before, "chest"), &root(&after, "chest")));
}
