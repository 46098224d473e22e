//! What `--public` and `--only` leave out.

use serde_json::Value;

use super::answers;
use crate::support::{Pack, assert_exact, list, read, text};

fn ids<'a>(answers: &'a Value, kind: &str) -> Vec<&'a str> {
    list(&answers["state"]["pack"][kind]).iter().map(|entry| text(&entry["id"])).collect()
}

fn secret_pack() -> Pack {
    Pack::empty()
        .with("scripts/secret_file.rhai", r#"fn secret_script(ctx) { if chance(0.5) { throw "secret fault"; } }"#)
        .with(
            "data/secret_file.json",
            r#"{"items": [{"id": "gem", "rarity": "rare"}, {"id": "coal"}, {"id": "ring"}, {"id": "secret_item"}],
                "inputs": {"level": {"type": "int"}},
                "values": {"secret_value": "level * 2"},
                "recipes": [{"output": "ring", "ingredients": {"gem": 2}, "when": "secret_value > 9"}],
                "tests": [{"name": "secret test", "table": "chests/gold", "item": "gem", "chance": 1}],
                "patches": [{"table": "mob", "add": [{"item": "secret_item"}], "from": "2030-06-01T00:00:00Z"}],
                "loot_tables": {
                    "chests/gold": {"mode": "each", "rows": [{"table": "secret_inner", "chance": 0.5},
                                                             {"item": "coal", "when": "secret_value > 9"}]},
                    "chests/trap": {"script": "secret_script"},
                    "mob": {"rows": [{"item": "coal"}]},
                    "secret_inner": {"item": "gem", "chance": 0.2, "pity": {"certain_at": 9}}}}"#,
        )
}

#[test]
fn a_public_guide_holds_nothing_that_is_only_for_the_author() {
    let pack = secret_pack();
    answers(&pack, "");
    let full_page = read(pack.path("../guide.html"));
    for secret in [
        "secret_file",
        "secret_script",
        "secret fault",
        "secret_item",
        "secret_value",
        "secret test",
        "secret_inner",
    ] {
        assert!(full_page.contains(secret), "{secret}");
    }
    let answers = answers(&pack, "--public");
    assert!(!read(pack.path("../guide.html")).contains("secret"));
    assert_exact(&answers["groups/chests/gold"][0]["groups"][0]["chance"], 0.1);
    assert_eq!(answers["waits/chests/gold"]["pities"][0]["certainAt"], 9);
    pack.run("report --serve --public").exits(2);
}

#[test]
fn only_picks_tables_with_their_inner_tables_and_their_items() {
    let pack = secret_pack();
    assert_eq!(
        ids(&answers(&pack, "--only 'chests/*'"), "tables"),
        ["chests/gold", "chests/trap", "secret_inner"]
    );
    let of_mob = answers(&pack, "--only mob");
    assert_eq!(ids(&of_mob, "items"), ["coal", "secret_item"]);
    assert!(of_mob["table/mob"].is_object() && of_mob["table/chests/gold"].is_null());
    pack.run("report --out ../guide.html --only mbo").exits(2).notes("mob");
    pack.run("report --serve --port 0 --only 'caves/*'").exits(2).notes("caves/");
}

#[test]
fn a_pack_over_a_game_shows_its_own_tables() {
    let table =
        |item| format!(r#"{{"pools": [{{"rolls": 1, "entries": [{{"type": "item", "name": "{item}"}}]}}]}}"#);
    let pack = Pack::empty()
        .with("pack.mcmeta", "{}")
        .with("data/cave/loot_table/chest.json", table("minecraft:torch"))
        .with("../game/pack.mcmeta", "{}")
        .with("../game/data/minecraft/loot_table/blocks/dirt.json", table("minecraft:dirt"));
    let own = answers(&pack, "--pack ../game .");
    assert_eq!(ids(&own, "tables"), ["cave:chest"]);
    assert_eq!(ids(&own, "items"), ["minecraft:torch"]);
    assert_eq!(ids(&answers(&pack, "--pack ../game . --only '*'"), "tables").len(), 2);
    assert_eq!(
        ids(&answers(&pack, "--pack ../game . --only 'blocks/*'"), "tables"),
        ["minecraft:blocks/dirt"]
    );
}
