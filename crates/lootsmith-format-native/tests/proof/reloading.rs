//! A load that reuses the last one must equal a load from nothing.

use lootsmith_format::{Cache, Checked};
use lootsmith_format_native::check;
use lootsmith_source::{File, Layer};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Each file's versions. Between them they move ids, break links, close rows and patch a table in another file.
const FILES: [&[&str]; 4] = [
    &[
        r#"{"items": [{"id": "gem"}, {"id": "coal"}]}"#,
        r#"{"items": [{"id": "coal"}, {"id": "gem"}]}"#,
        r#"{"items": [{"id": "gem"}]}"#,
        r#"{"items": [{"id": "gem"}, {"id": "coal"}], "inputs": {"luck": {"type": "float", "max": 2}}}"#,
        r#"{"items": [{"id": "gem"}, {"id": "coal"}"#,
    ],
    &[
        r#"{"loot_tables": {"chest": {"rows": [{"table": "ore"}, {"item": "coal", "weight": 5000, "require_luck": 3}]}}}"#,
        r#"{"loot_tables": {"chest": {"rows": [{"item": "coal"}, {"item": "coal"}, {"table": "ore", "optional": true}]}}}"#,
        r#"{"loot_tables": {"chest": {"table": "ore", "chance": 0.5, "fallback": {"item": "coal"}}}}"#,
    ],
    &[
        r#"{"loot_tables": {"ore": {"rows": [{"item": "gem"}, {"item": "coal", "weight": 9999}]}}}"#,
        r#"{"loot_tables": {"ore": {"rows": [{"item": "gem", "allow": ["rare-item"]}, {"item": "coal", "when": "luck > 3"}]}}}"#,
        r#"{"loot_tables": {"ore": {"table": "chest"}}}"#,
        r#"{"loot_tables": {"vein": {"item": "gem"}}}"#,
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

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, ..ProptestConfig::default() })]

    #[test]
    fn a_reload_equals_a_cold_load(saves in prop::collection::vec((0..4_usize, 0..60_usize), 12)) {
        let file = |index: usize, version: usize| File::new(format!("data/{index}.json"), FILES[index][version % FILES[index].len()]);
        let (mut layers, mut cache) = ([Layer { files: (0..4).map(|index| file(index, 0)).collect(), ..Layer::default() }], Cache::default());
        check(&layers, &mut cache);
        for (index, version) in saves {
            layers[0].files[index] = file(index, version);
            prop_assert_eq!(describe(&check(&layers, &mut cache)), describe(&check(&layers, &mut Cache::default())));
        }
    }
}
