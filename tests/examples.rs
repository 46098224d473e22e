//! The packs in `examples/` and the rules in `scripts/`.

use lootsmith_diagnostics::Code;

use crate::support::{
    Pack, assert_exact, assert_within, entries_where, list, lootsmith, lootsmith_json, read, text,
};

const EXPERT_ANGLER: &str = "--pack examples/stardew_fishing --set fishing_level=10 --set distance=5 \
                             --set has_artifact=true --set has_lost_book=true";

#[test]
fn every_example_is_clean_and_passes_its_tests() {
    for example in entries_where("examples", |entry| entry.is_dir()) {
        lootsmith(&format!("check '{}' --deny-warnings", example.display())).succeeds();
        lootsmith(&format!("test '{}'", example.display())).succeeds();
    }
}

#[test]
fn the_stardew_chest_gives_its_reference_figures() {
    let [slot, chest, catch] = ["treasure_slot", "treasure_chest", "fishing_catch"]
        .map(|table| lootsmith_json(&format!("odds {table} {EXPERT_ANGLER}")));
    for (item, in_slot, percent_of_chests, percent_of_catches) in [
        ("iridium_ore", 3.0 / 400.0, 1.24378, 0.18657),
        ("ancient_seed", 27.0 / 5440.0, 0.82448, 0.12367),
        ("neptunes_glaive", 1.0 / 240.0, 0.69252, 0.10388),
        ("iridium_band", 1.0 / 1200.0, 0.13881, 0.02082),
        ("prismatic_shard", 1.0 / 12000.0, 0.01389, 0.00208),
    ] {
        assert_exact(&slot["items"][item]["chance"], in_slot);
        assert_within(&chest["items"][item]["chance"], percent_of_chests / 100.0, 5e-8);
        assert_within(&catch["items"][item]["chance"], percent_of_catches / 100.0, 5e-8);
    }
    assert!([slot, chest, catch].iter().all(|odds| odds["method"] == "exact"));
}

#[test]
fn four_stardew_prizes_share_a_chest_once_in_158_million() {
    let prizes = "neptunes_glaive,broken_trident,iridium_band,prismatic_shard";
    let odds = lootsmith_json(&format!("odds treasure_chest {EXPERT_ANGLER} --all {prizes}"));
    assert_eq!(odds["method"], "exact");
    assert_within(&odds["all"], 6.33e-9, 0.005e-9);
}

#[test]
fn stardew_odds_are_exact_for_a_beginner_and_at_the_extremes() {
    lootsmith("check examples/stardew_fishing").prints("71 items");
    let extremes = "--set fishing_level=14 --set distance=3 --luck 9 --set daily_luck=0.1 --set magnet=true";
    for inputs in ["", extremes] {
        let odds = lootsmith_json(&format!("odds fishing_catch --pack examples/stardew_fishing {inputs}"));
        assert_eq!(odds["method"], "exact", "{inputs}");
    }
}

#[test]
fn the_gacha_has_its_published_rates_in_the_long_run() {
    let wish = lootsmith_json("odds wish --pack examples/gacha --long-run");
    assert_eq!(wish["method"], "exact");
    assert_within(&wish["items"]["starglitter"]["chance"], 0.016052, 5e-7);
    assert_within(&wish["items"]["four_star"]["chance"], 0.13057, 5e-6);
    assert_within(&wish["items"]["featured_hero"]["chance"], 0.016052 * 2.0 / 3.0, 5e-7);
    let after_a_loss = lootsmith_json("odds five_star --pack examples/gacha --pity featured=1");
    assert_exact(&after_a_loss["items"]["featured_hero"]["chance"], 1.0);
    let attack = lootsmith_json("odds attack --pack examples/gacha --long-run");
    assert_within(&attack["items"]["critical_hit"]["chance"], 0.25, 1e-5);
}

#[test]
fn the_ready_made_rules_are_all_used_and_pass_their_tests() {
    let pack = Pack::copy_of("scripts/tests");
    for rule in entries_where("scripts", |entry| entry.extension() == Some("rhai".as_ref())) {
        pack.write(pack.path("scripts").join(rule.file_name().unwrap()), read(&rule));
    }
    let report = pack.json("check --deny-warnings");
    assert!(
        list(&report["diagnostics"]).iter().all(|found| text(&found["code"]) != Code::UnusedFunction.name()),
        "{report:#}"
    );
    assert!(!list(&pack.json("test")["tests"]).is_empty());
}
