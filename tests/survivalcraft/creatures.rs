//! The loot of creatures.

use super::{
    LOOT_COMPONENT, YAK, assert_clean, assert_drops, assert_finds, assert_fixed, assert_partial, empty_mod,
    findings, mod_with_database, mod_with_row, without_base,
};
use crate::support::Pack;

const FUR: (&str, f64, f64) = ("FurBlock", 1.0, 3.0);
const BONE: (&str, f64, f64) = ("BoneBlock", 0.25, 0.25);

fn row(name: &str, value: &str) -> String {
    format!(r#"<Parameter Name="{name}" Type="string" Value="{value}" />"#)
}

/// The white yak gets a loot member with this content.
fn white_yak(member_attributes: &str, content: &str) -> Pack {
    mod_with_database(&format!(
        r#"<EntityTemplate Guid="@9"><MemberComponentTemplate {member_attributes}>{content}</MemberComponentTemplate></EntityTemplate>"#
    ))
}

fn sets(rows: &str) -> String {
    format!(
        r#"<ParameterSet Name="Loot">{rows}</ParameterSet><ParameterSet Name="LootOnFire">{}</ParameterSet>"#,
        row("1", "AirBlock;0;0")
    )
}

#[test]
fn one_set_is_rolled_and_a_child_inherits_both() {
    let pack = empty_mod();
    assert_clean(&pack);
    for creature in ["creature/Yak", "creature/Yak_White"] {
        assert_drops(&pack, creature, &[FUR, BONE]);
        assert_drops(&pack, &format!("{creature} --set on_fire=true"), &[("BoneBlock", 1.0, 2.0)]);
    }
}

#[test]
fn a_row_is_read_as_the_game_reads_it() {
    let rows = [
        ("FurBlock:5; 1 ; +3 ;0.5;ignored", ("FurBlock:5", 0.5, 1.0)),
        ("FurBlock:0;0;3", ("FurBlock", 0.75, 1.5)),
        ("FurBlock;-2;2;5e-1", ("FurBlock", 0.2, 0.3)),
        ("FurBlock;1;1;75", ("FurBlock", 1.0, 1.0)),
        ("FurBlock;1;1;0,5", ("FurBlock", 1.0, 1.0)),
        ("FurBlock;6;1", ("FurBlock", 1.0, 4.5)),
        ("FurBlock;3;2", ("FurBlock", 1.0, 3.0)),
    ];
    for (written, drop) in rows {
        assert_drops(&mod_with_row(written), "creature/Yak", &[drop, BONE]);
    }
}

#[test]
fn a_row_with_a_fault_drops_nothing_and_most_have_a_fix() {
    let rows = [
        ("FurBlock ;1;2", "unknown-item", Some("FurBlock;1;2")),
        ("207;1;2", "unknown-item", None),
        ("FurBlock;1.5;2", "wrong-type", None),
        ("FurBlock;１;2", "wrong-type", Some("FurBlock;1;2")),
        ("FurBlock:x;1;2", "wrong-type", None),
        ("FurBlock;1;2;7%", "wrong-type", Some("FurBlock;1;2;0.07\"")),
        ("FurBlock;1;2;0.5f", "wrong-type", Some("FurBlock;1;2;0.5\"")),
        ("FurBlock;1;2;", "wrong-type", Some("FurBlock;1;2\"")),
        ("FurBlock;1;2；0.5", "syntax", Some("FurBlock;1;2;0.5")),
    ];
    for (written, code, fixed) in rows {
        let pack = mod_with_row(written);
        let found = assert_finds(&pack, &format!("warning {code}"), "this row drops nothing");
        assert_drops(&pack, "creature/Yak", &[BONE]);
        assert_eq!(found["fixable"], fixed.is_some(), "{written}");
        if let Some(fixed) = fixed {
            assert_fixed(&pack, "a.xdb", fixed);
        }
    }
}

#[test]
fn a_name_that_a_dll_could_have_is_a_warning_and_makes_the_odds_partial() {
    let pack = mod_with_row("Diamond;1;1");
    let found = assert_finds(&pack, "warning unknown-item", "did you mean \"DiamondChunkBlock\"?");
    assert_eq!((&found["line"], &found["column"], &found["end_column"]), (&2.into(), &67.into(), &74.into()));
    assert_eq!(found["fixable"], false);
    assert_partial(&pack, "creature/Yak");

    assert_finds(&mod_with_row("FruBlock;1;1"), "warning unknown-item", "did you mean \"FurBlock\"?");
    assert_fixed(&mod_with_row("fur;1;1"), "a.xdb", "FurBlock;1;1");
    assert_eq!(
        assert_finds(&mod_with_row("Clay;1;1"), "warning unknown-item", "ClayBlock")["fixable"],
        false
    );
    assert_eq!(findings(&mod_with_row("AntlerBlock;1;1")), ["warning unknown-item"]);
    assert_eq!(findings(&mod_with_row("AntlerBlock;1;1").with("Mod.dll", "")), ["advice unknown-item"]);
}

#[test]
fn wrong_odds_are_named() {
    let pack = mod_with_row("FurBlock;1;1;75");
    assert_eq!(
        assert_finds(&pack, "warning out-of-range", "always drops did you mean \"0.75\"?")["fixable"],
        false
    );

    let pack = mod_with_row("FurBlock;1;1;0,5");
    assert_finds(&pack, "warning misread-value", "reads this as 5, and the row always drops");
    assert_fixed(&pack, "a.xdb", ";0.5\"");

    let pack = mod_with_row("FurBlock;6;1");
    assert_finds(&pack, "warning reversed-range", "from 3 to 6");
    assert_fixed(&pack, "a.xdb", "FurBlock;1;6");
}

#[test]
fn a_row_that_stops_the_creature_is_an_error() {
    assert_finds(&mod_with_row("FurBlock;2"), "error syntax", "cannot be created write \"FurBlock;2;2\"");
    let pack = mod_with_row("FurBlock；1；2");
    assert_finds(&pack, "error syntax", "cannot be created");
    assert_fixed(&pack, "a.xdb", "FurBlock;1;2");
    let number = r#"<Parameter Name="3" Type="int" Value="1" />"#;
    let pack = white_yak(&format!(r#"Name="More" InheritanceParent="{LOOT_COMPONENT}""#), &sets(number));
    assert_finds(&pack, "error wrong-type", "cannot be created");
}

#[test]
fn a_row_replaces_only_the_inherited_row_of_its_name() {
    let pack = white_yak(r#"Name="Loot""#, &sets(&row("1", "RopeBlock;1;1")));
    assert_drops(&pack, "creature/Yak_White", &[("RopeBlock", 1.0, 1.0), BONE]);
    assert_drops(&pack, "creature/Yak", &[FUR, BONE]);
    assert_finds(&pack, "warning inherited-loot", "1 inherited row");

    let pack = white_yak(r#"Name="Loot""#, &sets(""));
    assert_drops(&pack, "creature/Yak_White", &[FUR, BONE]);
    assert_finds(&pack, "warning inherited-loot", "an empty set clears nothing");

    assert_eq!(
        findings(&white_yak(r#"Name="Loot""#, &sets(&row("3", "RopeBlock;1;1")))),
        ["advice inherited-loot"]
    );
}

#[test]
fn a_member_with_its_own_parent_is_cut_off_and_a_second_member_adds() {
    let rope = ("RopeBlock", 0.5, 0.5);
    let content = sets(&row("1", "RopeBlock;1;1;0.5"));
    for (name, drops) in [("Loot", &[rope][..]), ("MoreLoot", &[rope, FUR, BONE])] {
        let pack = white_yak(&format!(r#"Name="{name}" InheritanceParent="{LOOT_COMPONENT}""#), &content);
        assert_eq!(findings(&pack).concat(), if name == "Loot" { "advice inherited-loot" } else { "" });
        assert_drops(&pack, "creature/Yak_White", drops);
    }
    assert_finds(&white_yak(r#"Name="Loots""#, &content), "warning invalid-parent", "inherits from nothing");
}

#[test]
fn rows_outside_the_two_sets_never_drop() {
    let member = format!(r#"Name="More" InheritanceParent="{LOOT_COMPONENT}""#);
    let rope = row("1", "RopeBlock;1;1");
    let pack = white_yak(&member, &sets(&rope).replace("\"Loot\"", "\"loot\""));
    assert_finds(&pack, "warning unknown-key", "never drops");
    assert_drops(&pack, "creature/Yak_White", &[FUR, BONE]);
    assert_fixed(&pack, "a.xdb", "Name=\"Loot\"");
    assert_finds(&white_yak(&member, &rope), "warning misplaced-key", "in no set");
}

#[test]
fn a_new_row_that_a_burning_creature_lacks_gets_advice() {
    let set = format!(r#"<ParameterSet Guid="@5">{}</ParameterSet>"#, row("3", "RopeBlock;1;1"));
    let pack = mod_with_database(&set);
    assert_finds(&pack, "advice no-loot-on-fire", "drops none of the new rows");
    assert_drops(&pack, "creature/Yak_White", &[FUR, BONE, ("RopeBlock", 1.0, 1.0)]);
    assert_clean(&mod_with_database(&format!(r#"{set}<ParameterSet Guid="@8" />"#)));
}

#[test]
fn a_loot_class_from_a_dll_makes_the_odds_partial() {
    let class = r#"<Parameter Name="Class" Type="string" Value="Mine.Loot" />"#;
    let pack = mod_with_database(&format!(
        r#"{YAK}<MemberComponentTemplate Guid="@4">{class}</MemberComponentTemplate></EntityTemplate>"#
    ));
    assert_partial(&pack, "creature/Yak");
}

#[test]
fn rows_are_checked_without_the_game() {
    let in_set =
        format!(r#"<ParameterSet Name="Loot" Guid="@5">{}</ParameterSet>"#, row("3", "RopeBlock;1;1;50%"));
    for pack in [mod_with_row("RopeBlock;1;1;50%"), mod_with_database(&in_set)] {
        assert_eq!(findings(&without_base(pack)), ["warning wrong-type", "advice missing-base"]);
    }
}

#[test]
fn a_new_item_is_assumed_to_be_in_a_dll_that_does_not_show() {
    let pack = mod_with_row("RubyBlock:2;1;1").with("a.csv", "C;CraftingId\nRubyBlock;ruby");
    assert_clean(&pack);
    assert_eq!(pack.json("odds creature/Yak")["caveats"][0]["kind"], "assumption");
    pack.write("Mod.csproj", "");
    assert_eq!(pack.json("odds creature/Yak")["caveats"], serde_json::json!([]));
}
