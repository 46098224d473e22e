//! Recipes.

use super::{assert_clean, assert_finds, assert_fixed, empty_mod, findings, with_api};
use crate::support::{Pack, list, text};

const ROPE: &str =
    r#"Result="RopeBlock" ResultCount="2" RequiredHeatLevel="0" a="fur" b="stick" Description="""#;
const BONE: &str = r#"Result="BoneBlock" ResultCount="1" RequiredHeatLevel="0" Description="""#;

/// `rows` has `/` between them.
fn recipe(attributes: &str, rows: &str) -> String {
    format!("<Recipe {attributes}>\n\"{}\"\n</Recipe>\n", rows.replace('/', "\"\n\""))
}

fn mod_with_recipes(recipes: &str) -> Pack {
    empty_mod().with("a.cr", format!("<Recipes>\n{recipes}</Recipes>"))
}

fn bone_from(letters: &str, rows: &str) -> Pack {
    mod_with_recipes(&recipe(&format!("{BONE} {letters}"), rows))
}

/// How many of the item each of its recipes makes.
fn counts_made(pack: &Pack, item: &str) -> Vec<String> {
    let output = pack.run(&format!("why {item}")).succeeds().stdout;
    output.lines().filter_map(|line| Some(line.split_once("→ ")?.1.split(' ').next()?.to_owned())).collect()
}

#[test]
fn a_recipe_that_the_game_loses_is_an_error() {
    let with = |old: &str, new: &str| {
        mod_with_recipes(&recipe(&format!("{} a=\"dye\"", BONE.replace(old, new)), "a"))
    };
    let cases = [
        (with(" Description=\"\"", ""), "missing-key"),
        (with(" RequiredHeatLevel=\"0\"", ""), "missing-key"),
        (with("ResultCount=\"1\"", "ResultCount=\"one\""), "wrong-type"),
        (with("ResultCount", "Remains=\"FurBlock\" ResultCount"), "missing-key"),
        (bone_from(r#"a="dye:300000""#, "a"), "out-of-range"),
        (bone_from(r#"a="dye""#, "ab"), "unknown-name"),
        (bone_from(r#"a="dye""#, "a/a/a/a"), "out-of-range"),
        (mod_with_recipes(&format!("<Recipe {BONE} a=\"dye\">\"a\"\n\n\"a\"</Recipe>")), "syntax"),
    ];
    for (pack, code) in &cases {
        assert_finds(pack, &format!("error {code}"), "the game loses this recipe");
    }
    assert_fixed(&cases[0].0, "a.cr", "<Recipe Description=\"\" Result");
}

#[test]
fn a_class_for_an_id_and_the_reverse_are_found() {
    let pack = bone_from(r#"a="DiamondChunkBlock""#, "a");
    assert_finds(&pack, "warning unknown-item", "unless a DLL has it, the game loses this recipe");
    assert_fixed(&pack, "a.cr", "a=\"diamond\"");
    let pack = mod_with_recipes(&recipe(&format!("{} a=\"dye\"", BONE.replace("BoneBlock", "bone")), "a"));
    assert_fixed(&pack, "a.cr", "Result=\"BoneBlock\"");
}

#[test]
fn a_shape_that_was_not_meant_gets_a_warning() {
    let letters = r#"a="dye" b="glass""#;
    assert_finds(&bone_from(letters, "aB"), "warning misread-pattern", "an empty slot");
    let with_capital = bone_from(r#"a="dye" A="glass""#, "aA");
    assert_eq!(assert_finds(&with_capital, "warning misread-pattern", "an empty slot")["fixable"], false);
    assert_finds(&bone_from(letters, "aaab"), "warning misread-pattern", "into the next row");
    assert_finds(&bone_from(letters, "aa"), "warning misread-pattern", "has no \"b\"");
    assert_clean(&bone_from(letters, "a_b/ a  "));
}

#[test]
fn a_furnace_has_two_slots_and_the_heat_of_the_best_fuel() {
    let smelt = |heat: &str, rows| {
        mod_with_recipes(&recipe(&format!("{} a=\"dye\"", BONE.replace("\"0\"", heat)), rows))
    };
    assert_clean(&smelt("\"2\"", "   / aa"));
    assert_finds(&smelt("\"1\"", "a/a"), "warning impossible-recipe", "one row of 2 slots");
    assert_finds(&smelt("\"1\"", "a a"), "warning impossible-recipe", "one row of 2 slots");
    assert_finds(&smelt("\"3\"", "a"), "warning impossible-recipe", "the best fuel gives 2");
    assert_clean(&smelt("\"3\"", "a").with("a.csv", "C;FuelHeatLevel\nFurBlock;3"));
}

#[test]
fn two_recipes_of_one_shape_are_shown_side_by_side() {
    let letters = r#"x="fur" y="stick""#;
    let found = assert_finds(
        &bone_from(letters, "   / yx/  x"),
        "warning shadowed-recipe",
        "one for RopeBlock, mirrored",
    );
    let drawing = [
        "BoneBlock         RopeBlock",
        "[stick][fur  ]    [fur  ][stick]",
        "[     ][fur  ]    [fur  ][     ]",
    ];
    assert_eq!(text(&found["help"]).lines().skip(1).collect::<Vec<_>>(), drawing);
    assert_eq!(list(&found["related"])[0]["file"], "Assets/CraftingRecipes.xml");
    bone_from(letters, " xy/ x").run("check").prints("\n [fur ][stick] [fur ][stick]\n");
    for rotated_or_flipped in ["xx/y", "x/xy"] {
        assert_clean(&bone_from(letters, rotated_or_flipped));
    }
}

#[test]
fn data_heat_and_order_count_in_a_clash_as_in_the_game() {
    let pair = |first: &str, second: &str| {
        let hot = BONE.replace("\"0\"", "\"1\"");
        findings(&mod_with_recipes(
            &[recipe(&format!("{BONE} {first}"), "a"), recipe(&format!("{hot} {second}"), "a")].concat(),
        ))
    };
    assert_eq!(pair(r#"a="dye:1""#, r#"a="dye:2""#), [""; 0]);
    assert_eq!(pair(r#"a="dye:1""#, r#"a="dye""#), ["warning shadowed-recipe"]);
    assert_eq!(pair(r#"a="dye:1" DisplayOrder="-1""#, r#"a="dye""#), [""; 0]);
    assert_eq!(pair(r#"a="dye:1" DisplayOrder="1""#, r#"a="dye""#), ["warning shadowed-recipe"]);
}

#[test]
fn api_1_9_edits_and_removes_the_recipe_that_is_equal() {
    let pack = mod_with_recipes(&recipe(&format!("{ROPE} new-ResultCount=\"7\""), "ab/a"));
    assert_clean(&pack);
    assert_eq!(counts_made(&pack, "RopeBlock"), ["7"]);
    for removal in ["Remove", "r-Result"] {
        let pack = mod_with_recipes(&recipe(&format!("{ROPE} {removal}=\"\""), "ab/a"));
        assert_eq!(counts_made(&pack, "RopeBlock"), [""; 0]);
    }
    let pack = mod_with_recipes(&recipe(&format!("{ROPE} new-ResultCount=\"7\""), "ab/b"));
    assert_finds(&pack, "warning ignored-edit", "nothing changes");
    assert_eq!(counts_made(&pack, "RopeBlock"), ["2"]);
}

#[test]
fn an_older_api_hits_the_first_recipe_with_those_attributes() {
    let edit = recipe(r#"Result="DiamondBlock" a="diamond" new-ResultCount="7""#, "ab/a");
    let pack = with_api(mod_with_recipes(&edit), "1.8");
    assert_finds(&pack, "warning ignored-edit", "this changes a recipe for RopeBlock");
    assert_eq!(counts_made(&pack, "RopeBlock"), ["7"]);
}

#[test]
fn loops_and_unobtainable_items_are_found() {
    let five =
        r#"Result="DiamondChunkBlock" ResultCount="5" RequiredHeatLevel="0" Description="" a="diamondblock""#;
    assert_finds(
        &mod_with_recipes(&recipe(five, "a")),
        "warning crafting-loop",
        "turns 4 DiamondChunkBlock into 5",
    );
    let dye = recipe(&format!("{} a=\"glass\"", BONE.replace("BoneBlock", "DyeBlock")), "a");
    let glass = recipe(&format!("{} a=\"dye\"", BONE.replace("BoneBlock", "GlassBlock")), "a");
    assert_finds(
        &mod_with_recipes(&[dye, glass].concat()),
        "warning unobtainable-item",
        "only from each other",
    );
}
