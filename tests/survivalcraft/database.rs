//! How an `.xdb` merges, and what leaves the game with no database.

use super::{
    YAK, assert_clean, assert_drops, assert_finds, assert_fixed, assert_partial, findings, mod_with_database,
    mod_with_row, with_api, with_guids, without_base,
};

const BONE: (&str, f64, f64) = ("BoneBlock", 0.25, 0.25);
const UNCHANGED: [(&str, f64, f64); 2] = [("FurBlock", 1.0, 3.0), BONE];

fn in_member(content: &str) -> String {
    format!(r#"<MemberComponentTemplate Guid="@4">{content}</MemberComponentTemplate>"#)
}

#[test]
fn an_edit_changes_every_creature_that_inherits_the_row() {
    for api in ["1.7", "1.8", "1.9"] {
        let pack = with_api(mod_with_row("RopeBlock;1;3"), api);
        assert_clean(&pack);
        assert_drops(&pack, "creature/Yak_White", &[("RopeBlock", 1.0, 2.0), BONE]);
    }
}

#[test]
fn a_value_in_place_of_an_edit_changes_nothing() {
    for attribute in ["Value", "new-value", "newValue"] {
        let pack =
            mod_with_database(&format!(r#"<Parameter Name="1" Guid="@6" {attribute}="RopeBlock;1;1" />"#));
        assert_finds(&pack, "warning ignored-edit", "nothing changes");
        assert_drops(&pack, "creature/Yak", &UNCHANGED);
        assert_fixed(&pack, "a.xdb", " new-Value=");
    }
}

#[test]
fn other_edits_that_the_game_ignores_are_found() {
    let cases = [
        (
            format!(r#"{YAK}<Parameter Guid="@6" new-Value="RopeBlock;1;1" /></EntityTemplate>"#),
            "only directly under the top",
        ),
        (
            format!(r#"{YAK}<Parameter Guid="@6" Value="RopeBlock;1;1" /></EntityTemplate>"#),
            "put an element with this GUID",
        ),
        (
            r#"<EntityTemplate Name="Elk" Guid="@9" />"#.to_owned(),
            "has the GUID of the EntityTemplate \"Yak_White\"",
        ),
        (
            r#"<Parameter Guid="@6" new-Name="9" new-Value="RopeBlock;1;1" />"#.to_owned(),
            "only the first edit",
        ),
        (r#"<Parameter Guid="@77" new-Value="RopeBlock;1;1" />"#.to_owned(), "no object has this GUID"),
    ];
    for (elements, words) in cases {
        let pack = mod_with_database(&elements);
        assert_finds(&pack, "warning ignored-edit", words);
        assert_drops(&pack, "creature/Yak", &UNCHANGED);
    }
}

#[test]
fn removals_and_capitals_need_api_1_9() {
    let removal = r#"<Parameter Guid="@6" Remove="true" />"#;
    let capital = r#"<Parameter Guid="@6" New-Value="AirBlock;0;0" />"#;
    for elements in [removal, capital] {
        assert_drops(&mod_with_database(elements), "creature/Yak", &[BONE]);
        let older = with_api(mod_with_database(elements), "1.8");
        assert_eq!(findings(&older), ["warning ignored-edit"]);
        assert_drops(&older, "creature/Yak", &UNCHANGED);
    }
}

#[test]
fn a_guid_that_newer_data_could_have_is_fatal_only_before_api_1_9() {
    let cases = [
        (
            r#"<EntityTemplate Name="Elk" Guid="@20" InheritanceParent="@77" />"#,
            "invalid-parent",
            "invalid-parent",
        ),
        (r#"<Parameter Guid="@77" new-Value="1" />"#, "ignored-edit", "unknown-name"),
        (r#"<ParameterSet Name="Loot" Guid="@77" />"#, "misplaced-key", "misplaced-key"),
    ];
    for (elements, code, older_code) in cases {
        assert_finds(&mod_with_database(elements), &format!("warning {code}"), "unless");
        assert_finds(
            &with_api(mod_with_database(elements), "1.8"),
            &format!("error {older_code}"),
            "no world opens",
        );
        assert_eq!(findings(&without_base(mod_with_database(elements))), ["advice missing-base"]);
    }
    let elk = r#"<EntityTemplate Name="Elk" InheritanceParent="@77"><MemberComponentTemplate Name="Loot" /></EntityTemplate>"#;
    assert_partial(&mod_with_database(elk), "creature/Elk");
}

#[test]
fn each_fatal_fault_is_an_error() {
    let parameter = |attributes: &str| in_member(&format!(r#"<Parameter Name="Speed" {attributes} />"#));
    let cases = [
        (r#"<Folder Name="Animals" Guid="@20" />"#.to_owned(), "duplicate-id"),
        (r#"<ParameterSet Guid="@8"><Parameter Name="1" Guid="@20" Type="string" Value="FurBlock;1;1" /></ParameterSet>"#.to_owned(), "duplicate-id"),
        (r#"<Folder Name="Mine" Guid="@20"><Folder Name="Inner" Guid="@6" /></Folder>"#.to_owned(), "duplicate-id"),
        (r#"<EntityTemplate Name="Elk" Guid="@20" InheritanceParent="@20" />"#.to_owned(), "invalid-parent"),
        (r#"<EntityTemplate Name="Elk" Guid="@20" InheritanceParent="@2" />"#.to_owned(), "invalid-parent"),
        (r#"<EntityTemplat Name="Elk" />"#.to_owned(), "unknown-key"),
        (format!(r#"{YAK}<Folder Name="Inner" /></EntityTemplate>"#), "misplaced-key"),
        (parameter(r#"Type="Float" Value="1""#), "unknown-choice"),
        (parameter(r#"Type="float""#), "missing-key"),
        (parameter(r#"Type="Color" Value="red""#), "wrong-type"),
        (parameter(r#"Type="Point2" Value="1.5,2""#), "wrong-type"),
        (parameter(r#"Type="float" Value="fast""#), "wrong-type"),
        (parameter(r#"Type="Vector3" Value="1,2""#), "wrong-type"),
    ];
    for (elements, code) in cases {
        assert_finds(&mod_with_database(&elements), &format!("error {code}"), "no world opens");
    }
    assert_finds(
        &mod_with_database(r#"<EntityTemplate Name="Yak" Guid="@20" />"#),
        "error duplicate-id",
        "loses the second",
    );
}

#[test]
fn a_repeated_guid_is_judged_after_merging() {
    let elk = r#"<EntityTemplate Name="Elk" Guid="@20" InheritanceParent="@3" />"#;
    let pack = mod_with_database(&elk.repeat(2));
    assert_clean(&pack);
    assert_drops(&pack, "creature/Elk", &UNCHANGED);
}

#[test]
fn merging_compares_guids_as_text() {
    let in_capitals = super::LOOT_COMPONENT.to_uppercase();
    let pack = mod_with_database(&format!(r#"<ComponentTemplate Name="Loot" Guid="{in_capitals}" />"#));
    assert_finds(&pack, "error duplicate-id", "no world opens");
    assert_fixed(&pack, "a.xdb", super::LOOT_COMPONENT);
    assert_clean(&mod_with_database(r#"<EntityTemplate Name="Elk" InheritanceParent="{@3}" />"#));
}

#[test]
fn an_edit_over_an_earlier_one_gets_a_warning() {
    let later = with_guids(r#"<Mod><Parameter Guid="@6" new-Value="DyeBlock;1;1" /></Mod>"#);
    let pack = mod_with_row("RopeBlock;1;1").with("b.xdb", later);
    assert_finds(&pack, "warning overridden-definition", "an earlier edit");
    assert_drops(&pack, "creature/Yak", &[("DyeBlock", 1.0, 1.0), BONE]);
}

#[test]
fn an_element_with_children_is_not_made_an_edit() {
    let pack = mod_with_database(
        r#"<EntityTemplate Guid="@9" InheritanceParent="@20"><MemberComponentTemplate Name="Loot" /></EntityTemplate>"#,
    );
    assert_eq!(assert_finds(&pack, "warning ignored-edit", "new-InheritanceParent")["fixable"], false);
}

#[test]
fn the_top_element_is_no_object() {
    let pack =
        super::empty_mod().with("a.xdb", with_guids(r#"<Parameter Guid="@6" new-Value="RopeBlock;1;1" />"#));
    assert_finds(&pack, "warning ignored-edit", "the top element");
}
