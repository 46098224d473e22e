//! Archives, layers, overlays and watching.

use serde_json::json;

use super::{OVER_GAME, TABLE, assert_means, item, manifest, plus, pool, with_entries, with_game};
use crate::archives::zipped;
use crate::support::{Pack, assert_exact, codes};

fn table_of(name: &str) -> String {
    pool(json!([item(name)])).to_string()
}

#[test]
fn a_pack_is_known_by_its_shape_in_a_folder_or_an_archive() {
    let coal = table_of("coal");
    let pack = Pack::empty()
        .with(format!("../bare/{TABLE}"), &coal)
        .with("../plain.zip", zipped(&[(TABLE, &coal), ("pack.mcmeta", &manifest(48))]))
        .with("../mod.jar", zipped(&[(TABLE, coal.as_str()), ("fabric.mod.json", "{}")]));
    for path in ["bare", "plain.zip", "mod.jar"] {
        assert_means(&pack, &format!("--pack '../{path}'"), &[("coal", 1.0)]);
    }
}

#[test]
fn a_zip_that_the_game_would_not_list_is_an_error() {
    let coal = table_of("coal");
    let inside = format!("my pack/{TABLE}");
    for (files, reason) in [
        ([(&*inside, &*coal), ("my pack/pack.mcmeta", &manifest(48))], "inside the folder \"my pack/\""),
        ([(TABLE, &coal), ("pack.png", "")], "no pack.mcmeta"),
        ([(TABLE, &coal), ("pack.mcmeta", r#"{"pack": {"pack_format": 48}}"#)], "no \"description\""),
        ([(TABLE, &coal), ("pack.mcmeta", r#"{"pack": {"description": ""}}"#)], "no format"),
    ] {
        let pack = Pack::empty().with("pack.zip", zipped(&files));
        let report = pack.failure("check pack.zip");
        assert_eq!(codes(&report), ["unlisted-pack"]);
        assert!(report["diagnostics"][0]["message"].as_str().unwrap().contains(reason), "{report}");
        pack.run("list pack.zip --keep-going").succeeds().prints("0 tables").notes("pack.zip/pack.mcmeta");
    }
}

#[test]
fn the_rules_of_a_filter_cross() {
    let rules = json!([{"namespace": "minecraft", "path": "recipe/stick.json"}, {"namespace": "other"}]);
    let manifest = json!({"pack": {"pack_format": 48, "description": ""}, "filter": {"block": rules}});
    let pack = with_game(with_entries(json!([item("stone")])), 48).with("pack.mcmeta", manifest.to_string());
    assert_eq!(codes(&pack.json(&format!("check {OVER_GAME}"))), ["crossed-filter"]);
    pack.run(&format!("odds minecraft:vein {OVER_GAME}")).exits(2).notes("no table is called");
}

#[test]
fn diff_says_that_the_game_skips_the_old_packs_folder() {
    let pack = with_game(with_entries(json!([item("coal")])), 48)
        .with("../old/pack.mcmeta", manifest(15))
        .with("../old/data/demo/loot_tables/chest.json", table_of("coal"));
    let diff = pack.run("diff ../old . --pack ../game");
    diff.succeeds().prints("0% → 100%").notes("in the old pack").notes("old/data/demo/loot_tables");
}

#[test]
fn a_bedrock_pack_is_named_as_one() {
    let pack = Pack::empty()
        .with("manifest.json", r#"{"format_version": 2, "header": {"name": "x"}, "modules": []}"#)
        .with("loot_tables/chests/hut.json", table_of("coal"));
    let report = pack.failure("check");
    assert_eq!(codes(&report), ["no-data"]);
    assert!(report["diagnostics"][0]["message"].as_str().unwrap().contains("Bedrock"));
}

#[test]
fn the_games_jar_lists_its_items_by_their_assets() {
    let jar = zipped(&[
        ("version.json", r#"{"pack_version": {"data": 48}}"#),
        ("assets/minecraft/models/item/diamond.json", "{}"),
        ("data/minecraft/loot_table/vein.json", &table_of("diamond")),
    ]);
    let report = with_entries(json!([item("diamnod")]))
        .with("../game.jar", jar)
        .failure("check --pack ../game.jar --pack .");
    assert_eq!(codes(&report), ["unknown-item"]);
    assert_eq!(report["diagnostics"][0]["help"], "did you mean \"minecraft:diamond\"?");
}

#[test]
fn an_archive_that_is_damaged_or_unpacks_too_large_is_refused() {
    let whole = zipped(&[(TABLE, &table_of("coal"))]);
    let pack = Pack::empty()
        .with("cut.zip", &whole[..whole.len() / 2])
        .with("huge.zip", zipped(&[(TABLE, &" ".repeat((32 << 20) + 1))]));
    pack.run("check --pack cut.zip").exits(2).notes("cannot read cut.zip");
    pack.run("check --pack huge.zip").exits(1).prints("error[limit]").prints("32 MiB");
}

#[test]
fn a_later_table_replaces_an_earlier_one_and_check_why_and_diff_say_so() {
    let pack = with_game(with_entries(json!([{"type": "loot_table", "value": "vein"}])), 48)
        .with("data/minecraft/loot_table/vein.json", table_of("stone"));
    assert_means(&pack, OVER_GAME, &[("stone", 1.0)]);
    assert_eq!(codes(&pack.json(&format!("check {OVER_GAME}"))), ["overridden-definition"]);
    pack.run(&format!("why coal {OVER_GAME}")).succeeds().prints("a later pack replaces the table");
    pack.run("diff ../game . --pack ../game").succeeds().prints("minecraft:coal 100% → 0%");
}

#[test]
fn tags_merge_unless_the_later_one_replaces() {
    let pack = with_game(with_entries(json!([{"type": "tag", "name": "gems", "expand": true}])), 48)
        .with("../game/data/minecraft/tags/item/gems.json", r#"{"values": ["diamond"]}"#)
        .with(
            "data/minecraft/tags/item/gems.json",
            r#"{"values": ["coal", {"id": "ruby", "required": false}]}"#,
        );
    assert_means(&pack, OVER_GAME, &[("coal", 0.5), ("diamond", 0.5)]);
    pack.write("data/minecraft/tags/item/gems.json", r#"{"replace": true, "values": ["coal"]}"#);
    assert_means(&pack, OVER_GAME, &[("coal", 1.0)]);
}

fn with_overlay() -> Pack {
    let overlays = json!({"overlays": {"entries": [{"directory": "newer", "formats": [57, 61]}]}});
    with_entries(json!([item("coal")]))
        .with(
            "pack.mcmeta",
            plus(json!({"pack": {"pack_format": 57, "description": ""}}), overlays).to_string(),
        )
        .with(format!("newer/{TABLE}"), table_of("diamond"))
}

#[test]
fn an_overlay_applies_only_in_its_versions() {
    let pack = with_game(with_overlay(), 48);
    assert_means(&pack, OVER_GAME, &[("coal", 1.0)]);
    pack.write("../game/pack.mcmeta", manifest(61));
    assert_means(&pack, OVER_GAME, &[("diamond", 1.0)]);
}

#[test]
fn watch_shows_the_changes_when_a_file_of_an_overlay_is_saved() {
    let pack = with_overlay();
    let watch = pack.start("watch --format json");
    assert_eq!(watch.json()["event"], "loaded");
    pack.save(
        &format!("newer/{TABLE}"),
        pool(json!([item("diamond"), {"type": "empty", "weight": 3}])).to_string(),
    );
    let change = &watch.json()["changes"][0];
    assert_eq!(change["item"], "minecraft:diamond");
    assert_exact(&change["after"]["chance"], 0.25);
}
