//! The game's own data and three published mods, which are not ours to ship. docs/survivalcraft.md says how to run this.

use serde_json::Value;

use crate::archives::zipped;
use crate::support::{Pack, assert_exact, list, lootsmith, lootsmith_json, markdown, place, read};

fn packs(names: &[&str]) -> String {
    let folder = std::env::var("LOOTSMITH_SURVIVALCRAFT").expect("LOOTSMITH_SURVIVALCRAFT names the folder");
    names.iter().map(|name| format!(" --pack '{folder}/{name}.zip'")).collect()
}

fn warnings(names: &[&str]) -> Vec<String> {
    let report = lootsmith_json(&format!("check {}", packs(names)));
    let is_warning = |found: &&Value| found["severity"] == "warning";
    list(&report["diagnostics"]).iter().filter(is_warning).map(place).collect()
}

#[test]
#[ignore = "needs the game's data"]
fn the_bear_and_coal_ore_have_their_drops_in_both_versions() {
    for base in ["base-2.3", "base-2.4"] {
        let odds = |question: &str| lootsmith_json(&format!("odds {question} {}", packs(&[base])));
        let bear = odds("creature/Bear_Brown --pack examples/survivalcraft_mod");
        assert_eq!(bear["method"], "exact");
        for (item, chance, mean) in
            [("FurBlock", 1.0, 4.5), ("RottenMeatBlock", 0.5, 0.5), ("DiamondChunkBlock", 0.02, 0.02)]
        {
            assert_exact(&bear["items"][item]["chance"], chance);
            assert_exact(&bear["items"][item]["mean"], mean);
        }
        assert_eq!(odds("creature/Bear_Brown --set on_fire=true")["empty"], 1.0);
        let ore = odds("block/CoalOreBlock");
        assert_exact(&ore["items"]["CoalChunkBlock"]["mean"], 3.0);
        assert_exact(&ore["items"]["ExperienceBlock"]["mean"], 1.0);
    }
}

/// Each of these was read in the mod's files.
#[test]
#[ignore = "needs the game's data"]
fn the_mods_get_only_their_known_warnings() {
    assert_eq!(warnings(&["base-2.4", "gigavolt"]), [""; 0]);
    let of_hykj = [
        "shadowed-recipe Assets/HYKJMOD.cr:15",
        "shadowed-recipe Assets/HYKJMOD.cr:125",
        "ignored-edit Assets/HYKJMOD.xdb:92",
    ];
    assert_eq!(warnings(&["base-2.4", "hykj"]), of_hykj);
    let of_infecteds = [
        "ignored-edit Assets/Shitty Infecteds Original.xdb:9",
        "ignored-edit Infecteds References.xdb:310",
        "ignored-edit Infecteds References.xdb:311",
        "shadowed-recipe Shitty Infecteds Recipes.cr:102",
        "shadowed-recipe Shitty Infecteds Recipes.cr:105",
    ];
    assert_eq!(warnings(&["base-2.4", "infecteds"]), of_infecteds);
}

#[test]
#[ignore = "needs the game's data"]
fn no_mod_has_an_error_without_the_game() {
    for name in ["gigavolt", "hykj", "infecteds"] {
        lootsmith(&format!("check {}", packs(&[name]))).succeeds().prints("missing-base");
    }
}

#[test]
#[ignore = "needs the game's data"]
fn the_first_commands_of_the_manual_work() {
    let folder = std::env::var("LOOTSMITH_SURVIVALCRAFT").expect("LOOTSMITH_SURVIVALCRAFT names the folder");
    let example = ["modinfo.json", "Assets/BearsHoard.xdb"]
        .map(|path| (path, read(format!("examples/survivalcraft_mod/{path}"))));
    let pack = Pack::empty().with("MyMod.scmod", zipped(&example));
    pack.write("Content.zip", std::fs::read(format!("{folder}/base-2.4.zip")).unwrap());
    let commands = &markdown::blocks(&read("docs/survivalcraft.md"))[0].body;
    let expected = ["No faults", "(nothing)", "creature/Bear_Brown", "DiamondChunkBlock 0% → 2%"];
    assert_eq!(commands.lines().count(), expected.len());
    for (line, words) in commands.lines().zip(expected) {
        let arguments = line.trim_start_matches("lootsmith ").split('#').next().unwrap();
        pack.run(arguments).succeeds().prints(words);
    }
}
