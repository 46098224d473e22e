//! `--watch`. The test waits for the line that a save must bring, never for a length of time.

use serde_json::json;

use super::{COAL, DIAMOND, assert_chance, odds_in_game, pack_with_chest, written_chest};
use crate::support::{codes, text};

#[test]
fn each_good_save_is_exported_and_a_bad_one_changes_nothing() {
    let pack = pack_with_chest(json!({"item": DIAMOND, "chance": 0.25}));
    let session =
        pack.start("export minecraft --out out --game 1.21.1 --namespace mine --watch --format json");
    assert_eq!(session.json()["tables"]["chest"], "mine:chest");
    let first = written_chest(&pack);

    pack.edit("data/loot.json", DIAMOND, "minecraft:daimond");
    assert_eq!(codes(&session.json()), ["unknown-item"]);
    let with_pity = json!({"item": COAL, "chance": 0.5, "pity": {"certain_at": 9}});
    pack.save("data/loot.json", json!({"loot_tables": {"chest": with_pity}}).to_string());
    assert_eq!(codes(&session.json()), ["not-exportable"]);
    assert_eq!(written_chest(&pack), first);

    pack.save("data/loot.json", json!({"loot_tables": {"chest": {"item": COAL, "chance": 0.5}}}).to_string());
    assert_eq!(session.json()["tables"]["chest"], "mine:chest");
    assert_chance(&odds_in_game(&pack, ""), COAL, 0.5);

    pack.write("../out/data/mine/loot_table/chest.json", "{}");
    pack.edit("data/loot.json", "0.5", "0.75");
    assert!(text(&session.json()["error"]).contains("was edited"));
}
