//! What the game has no word for.

use serde_json::json;

use super::{
    COAL, DIAMOND, EXPORT, STONE, assert_chance, assert_close, export, odds_in_game, pack_with_chest,
    pack_with_script, size_of_export,
};
use crate::support::{Pack, assert_within, list, read};

const BOTH: &str = "--all minecraft:coal,minecraft:diamond";

#[test]
fn distinct_rolls_take_no_row_twice() {
    let rows = json!([{"item": STONE, "weight": 3}, {"item": COAL, "weight": 2}, {"item": DIAMOND}]);
    let pack = pack_with_chest(json!({"rolls": 2, "distinct": true, "rows": rows}));
    export(&pack);
    let odds = odds_in_game(&pack, BOTH);
    let diamond = 1.0 / 6.0 + 3.0 / 6.0 / 3.0 + 2.0 / 6.0 / 4.0;
    assert_chance(&odds, DIAMOND, diamond);
    assert_close(&odds["items"][DIAMOND]["mean"], diamond);
    assert_close(&odds["all"], 1.0 / 6.0 * 2.0 / 5.0 + 2.0 / 6.0 / 4.0);
}

#[test]
fn a_once_row_drops_once_in_an_event() {
    let pack =
        pack_with_chest(json!({"rolls": 5, "rows": [{"item": COAL}, {"item": DIAMOND, "once": "event"}]}));
    export(&pack);
    let odds = odds_in_game(&pack, "");
    assert_close(&odds["items"][DIAMOND]["mean"], 31.0 / 32.0);
    assert_close(&odds["items"][COAL]["mean"], 5.0 - 31.0 / 32.0);
}

#[test]
fn a_fallback_drops_only_if_every_roll_was_empty() {
    let rows = json!([{"item": DIAMOND}, {"item": "nothing", "weight": 3}]);
    let pack = pack_with_chest(json!({"rolls": 3, "rows": rows, "fallback": {"item": COAL}}));
    export(&pack);
    let odds = odds_in_game(&pack, BOTH);
    assert_chance(&odds, COAL, 27.0 / 64.0);
    assert_close(&odds["items"][DIAMOND]["mean"], 0.75);
    assert_eq!(odds["all"], 0.0);
}

#[test]
fn an_open_ended_loop_is_cut_and_the_output_says_so() {
    let by_row = pack_with_chest(json!({"item": COAL, "repeat_chance": 0.6}));
    let by_script =
        pack_with_script(r#"fn chest(ctx) { loop { drop("minecraft:coal"); if !chance(0.6) { break; } } }"#);
    for pack in [by_row, by_script] {
        pack.run(&format!("{EXPORT} --game 1.21.1")).succeeds().prints("under 1e-9");
        let odds = odds_in_game(&pack, "--item minecraft:coal");
        assert_close(&odds["item"]["mean"], 2.5);
        for count in [1, 2, 7, 30] {
            let found = list(&odds["item"]["counts"]).iter().find(|each| each["count"] == count);
            assert_close(&found.expect("the count can drop")["chance"], 0.4 * 0.6_f64.powi(count - 1));
        }
    }
}

#[test]
fn a_hook_sees_the_drops_of_its_row() {
    let rows = json!([{"item": COAL, "chance": 0.5}, {"item": STONE, "chance": 0.2}]);
    let hook = r#"fn pair(ctx, drops) { if drops.len() == 2 { drop("minecraft:diamond"); } drops }"#;
    let pack = pack_with_chest(json!({"mode": "each", "hook": "pair", "rows": rows}));
    pack.write("scripts/rules.rhai", hook);
    export(&pack);
    let odds = odds_in_game(&pack, BOTH);
    assert_chance(&odds, DIAMOND, 0.1);
    assert_close(&odds["all"], 0.1);
}

#[test]
fn the_output_grows_with_the_branches_and_not_with_the_paths() {
    let size = |draws: u32| {
        let script = format!(
            r#"fn chest(ctx) {{ for n in 1..={draws} {{ if chance(0.5) {{ drop("minecraft:coal", n); }} }} }}"#
        );
        let pack = pack_with_script(&script);
        size_of_export(&pack, &export(&pack))
    };
    // These have 32 and 1,024 paths.
    assert!(size(10) <= 2 * size(5));
}

#[test]
fn the_example_has_the_odds_of_its_coin_tosses() {
    let pack = Pack::copy_of("examples/sunken_chest");
    pack.run(&format!("{EXPORT} --game 26.3")).succeeds().prints("1 part in 100,000");
    for (luck, toss) in [(0, 0.3_f64), (4, 0.5), (-2, 0.2)] {
        let odds = odds_in_game(&pack, &format!("--luck {luck}"));
        assert_chance(&odds, "minecraft:heart_of_the_sea", toss.powi(3));
        assert_chance(&odds, DIAMOND, toss * toss / 2.0);
    }
}

/// The figures are those of `the_stardew_chest_gives_its_reference_figures`.
#[test]
fn the_stardew_chest_keeps_its_odds() {
    let pack = Pack::copy_of("examples/stardew_fishing");
    let prizes = [
        ("iridium_ore", DIAMOND, 1.24378),
        ("neptunes_glaive", COAL, 0.69252),
        ("prismatic_shard", STONE, 0.01389),
    ];
    let mut items: serde_json::Value = serde_json::from_str(&read(pack.path("data/items.json"))).unwrap();
    for item in items["items"].as_array_mut().unwrap() {
        let prize = prizes.iter().find(|(id, ..)| item["id"] == *id);
        item["minecraft"] = json!({"id": prize.map_or("minecraft:paper", |(_, base, _)| base)});
    }
    pack.write("data/items.json", items.to_string());
    let fixed = "luck=0 daily_luck=0 fishing_level=10 distance=5 has_artifact=true has_lost_book=true magnet=false \
                 treasure_hunter=false pirate=false special_charm=false all_books_found=false \
                 has_neptunes_glaive=false has_broken_trident=false";
    pack.json(&format!("{EXPORT} --game 1.21.1 --set {}", fixed.replace(' ', " --set ")));
    let odds = pack.json("odds mine:treasure_chest --pack ../out");
    for (_, base, percent) in prizes {
        assert_within(&odds["items"][base]["chance"], percent / 100.0, 1e-7);
    }
    assert_close(&odds["items"][COAL]["mean"], 0.0069252);
}
