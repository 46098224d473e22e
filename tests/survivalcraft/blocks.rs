//! The blocks' CSV, and what blocks drop.

use super::{
    assert_clean, assert_drops, assert_finds, assert_fixed, assert_partial, base, empty_mod, findings,
    mod_with_blocks, with_api,
};
use crate::support::{Pack, root};

const ORE: &str = "block/TinOreBlock --set tool_level=2";
const EXPERIENCE: (&str, f64, f64) = ("ExperienceBlock", 0.5, 0.5);

#[test]
fn a_block_drops_its_count_and_experience_if_the_tool_is_good_enough() {
    let pack = empty_mod();
    assert_drops(&pack, ORE, &[("TinChunkBlock", 1.0, 2.25), EXPERIENCE]);
    assert_drops(&pack, "block/TinOreBlock", &[]);
    assert_drops(&pack, "block/DiamondBlock --set tool_level=0", &[("DiamondBlock", 1.0, 1.0)]);
    let counts = &pack.json(&format!("odds {ORE} --item TinChunkBlock"))["item"]["counts"];
    assert_eq!(*counts, serde_json::json!([{"count": 2, "chance": 0.75}, {"count": 3, "chance": 0.25}]));
}

#[test]
fn a_mod_changes_cell_by_cell_and_the_last_wins() {
    let pack = mod_with_blocks(";DefaultDropCount;DefaultDropContent\r\n\r\nTinOreBlock;5;\r\n;;\r\n");
    assert_clean(&pack);
    assert_drops(&pack, ORE, &[("TinChunkBlock", 1.0, 5.0), EXPERIENCE]);
    pack.write("deep/b.csv", "Class;DefaultDropContent\nTinOreBlock;0");
    assert_drops(&pack, ORE, &[EXPERIENCE]);
}

#[test]
fn leaves_follow_the_rule_of_each_version() {
    let pack = empty_mod();
    assert_drops(
        &pack,
        "block/OakLeavesBlock",
        &[("StickBlock", 0.25, 0.25), ("OakLeavesBlock", 0.75, 0.75)],
    );
    assert_drops(
        &pack,
        "block/SpruceLeavesBlock",
        &[("StickBlock", 0.25, 0.25), ("SpruceLeavesBlock", 0.75, 1.5)],
    );

    let older = Pack::copy_of(root().join(base()));
    older.edit("modinfo.json", "2.4.0.0", "2.3.10.4");
    assert_drops(&older, "block/OakLeavesBlock", &[("StickBlock", 0.15, 0.15)]);
    assert_drops(
        &older,
        "block/OakLeavesBlock --set tool_level=3",
        &[("StickBlock", 0.15, 0.15), ("OakLeavesBlock", 0.85, 3.4)],
    );
}

#[test]
fn what_is_in_code_is_partial_or_is_named_as_an_assumption() {
    let header = "Class;CraftingId;DefaultDropContent";
    let pack = mod_with_blocks(&format!("{header}\nPineWoodBlock;pine;#\nCoilBlock;coil;\nGlassBlock;;22"));
    assert_clean(&pack);
    for block in ["GravelBlock", "CoilBlock", "GlassBlock"] {
        assert_partial(&pack, &format!("block/{block}"));
    }
    for block in ["TallGrassBlock", "ClayBlock", "PineWoodBlock"] {
        assert_drops(&pack, &format!("block/{block}"), &[(block, 1.0, 1.0)]);
        assert_eq!(pack.json(&format!("odds block/{block}"))["caveats"][0]["kind"], "assumption");
    }
}

#[test]
fn each_fault_that_ends_the_file_is_an_error() {
    let files = [
        ("C;MaxStacking\nFurBlock;1;", "syntax"),
        ("C;MaxStacking\n \nFurBlock;1", "syntax"),
        ("C;MaxStacking\nFurBlock;1.5", "wrong-type"),
        ("C;IsCollidable\nFurBlock;yes", "wrong-type"),
        ("C;DigMethod\nFurBlock;Dig", "wrong-type"),
        ("C;InHandOffset\nFurBlock;1,2", "wrong-type"),
        ("C;MaxStaking\nFurBlock;1", "unknown-key"),
        ("C;MaxStacking;\nFurBlock;1;1", "unknown-key"),
        ("C;IsExplosionTransparent\nFurBlock;TRUE", "unknown-key"),
        ("C;DefaultDropContent\nFurBlock;#Fur Block", "unknown-item"),
    ];
    for (csv, code) in files {
        assert_finds(&mod_with_blocks(csv), &format!("error {code}"), "the game loses the rest of this file");
    }
    let twice = "C;MaxStacking\nFurBlock;1\nFurBlock;2";
    assert_clean(&mod_with_blocks(twice));
    assert_finds(&with_api(mod_with_blocks(twice), "1.8"), "error duplicate-id", "the rest of this file");
    assert_clean(&mod_with_blocks("C;Notes;\nFurBlock;;"));
}

#[test]
fn a_file_as_a_spreadsheet_saves_it_gets_its_cause() {
    let files = [
        ("Class,MaxStacking\nFurBlock,1", "separated by commas"),
        ("Class\tMaxStacking\nFurBlock\t1", "separated by tabs"),
        ("sep=;\nClass;MaxStacking\nFurBlock;1", "the lines above the header"),
        ("Class;MaxStacking\rFurBlock;1", "carriage return"),
        ("FurBlock;1", "add a first line"),
    ];
    for (csv, words) in files {
        assert_finds(&mod_with_blocks(csv), "error syntax", words);
    }
    assert_clean(&empty_mod().with("a.csv", crate::support::utf16("Class;MaxStacking\r\nFurBlock;1")));
    assert_finds(
        &empty_mod().with("a.csv", b"C;DefaultDisplayName\nFurBlock;\xC3\xAB\xC6\xA4\xFF"),
        "warning encoding",
        "replaces",
    );
}

#[test]
fn certain_faults_in_cells_are_fixed() {
    let pack = mod_with_blocks(
        "C;DefaultDropContent;DefaultDropCount; DigMethod\n\"TinOreBlock\";FurBlock;0,5;\"hack\"",
    );
    assert_fixed(
        &pack,
        "a.csv",
        "C;DefaultDropContent;DefaultDropCount;DigMethod\nTinOreBlock;#FurBlock;0.5;Hack",
    );
}

#[test]
fn a_decimal_comma_groups_thousands() {
    let pack = mod_with_blocks("C;DefaultDropCount\nTinOreBlock;1,5");
    assert_finds(&pack, "warning misread-value", "reads this as 15");
    assert_drops(&pack, ORE, &[("TinChunkBlock", 1.0, 15.0), EXPERIENCE]);
}

#[test]
fn a_new_class_is_believed_unless_it_looks_like_a_mistake() {
    assert_clean(&mod_with_blocks("C;CraftingId\nTinOre2Block;tin2\nRubyBlock;ruby"));
    assert_finds(
        &mod_with_blocks("C;MaxStacking\nTinOerBlock;1"),
        "warning unknown-item",
        "did you mean \"TinOreBlock\"?",
    );
    assert_finds(
        &mod_with_blocks("C;MaxStacking\nTinOre;1"),
        "warning unknown-item",
        "did you mean \"TinOreBlock\"?",
    );
    assert_finds(
        &mod_with_blocks("C;CraftingId\nFurBlok;fur"),
        "warning unknown-item",
        "did you mean \"FurBlock\"?",
    );
    assert_finds(
        &mod_with_blocks("C;MaxStacking\nRubyBlock;1"),
        "warning unknown-item",
        "unless a DLL has it",
    );
    assert_clean(&mod_with_blocks("C;MaxStacking;Sparkle\nRubyBlock;1;much").with("src/Ruby.cs", ""));
}

#[test]
fn the_rows_after_a_name_that_only_a_dll_could_have_are_in_doubt() {
    let pack = mod_with_blocks("C;DefaultDropContent\nGlassBlock;#RubyBlock\nBoneBlock;#");
    assert_finds(&pack, "warning unknown-item", "unless a DLL has it, the game loses the rest");
    assert_partial(&pack, "block/GlassBlock");
    assert_partial(&pack, "block/BoneBlock");
}

#[test]
fn a_behavior_needs_its_subsystem() {
    assert_finds(
        &mod_with_blocks("C;Behaviors\nFurBlock;ThrownBehaviour"),
        "error unknown-name",
        "no world opens",
    );
    let pack = mod_with_blocks("C;Behaviors\nFurBlock;ThrownBehavior, Glow");
    assert_eq!(findings(&pack), ["warning unknown-name"]);
    let subsystem =
        r#"<Mod><ProjectTemplate Guid="@1"><MemberSubsystemTemplate Name="Glow" /></ProjectTemplate></Mod>"#;
    assert_clean(&pack.with("a.xdb", super::with_guids(subsystem)));
}

#[test]
fn a_cell_that_cannot_change_the_drops_gets_a_warning() {
    assert_finds(
        &mod_with_blocks("C;DefaultDropCount\nGlassBlock;3"),
        "warning ignored-drop",
        "no DefaultDropContent",
    );
    assert_finds(
        &mod_with_blocks("C;DefaultDropCount\nGravelBlock;3"),
        "warning ignored-drop",
        "in the game's code",
    );
    assert_finds(
        &mod_with_blocks("C;DefaultDropContent;DefaultDropCount\nBoneBlock;0;3"),
        "warning ignored-drop",
        "no DefaultDropContent",
    );
    assert_finds(
        &mod_with_blocks("C;DefaultDropCount\nTinOreBlock;-1"),
        "warning out-of-range",
        "cannot drop this count",
    );
    assert_clean(&mod_with_blocks("C;DefaultDropContent;MaxStacking\nGravelBlock;#;99"));
}

#[test]
fn keep_going_loses_what_the_game_loses() {
    let pack = mod_with_blocks("C;DefaultDropContent;MaxStacking\nGlassBlock;#;many\nBoneBlock;#;");
    pack.run("odds block/GlassBlock").exits(1).notes("--keep-going");
    assert_drops(&pack, "block/GlassBlock --keep-going", &[("GlassBlock", 1.0, 1.0)]);
    assert_drops(&pack, "block/BoneBlock --keep-going", &[]);
    assert_eq!(pack.json("odds block/BoneBlock --keep-going")["caveats"][0]["kind"], "files_left_out");
}

#[test]
fn a_change_that_breaks_the_games_own_recipes_is_found() {
    let found = assert_finds(
        &mod_with_blocks("C;CraftingId\nStickBlock;twig"),
        "warning unknown-item",
        "loses its own recipes",
    );
    assert_eq!(found["file"], "a.csv");
    let replaced = empty_mod().with("Assets/BlocksData.txt", "C;CraftingId\nFurBlock;fur");
    replaced.run("check").prints("no block has the crafting id \"stick\"");
}
