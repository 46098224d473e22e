//! Columns mean what the keys of a data file mean.

use super::{assert_mean, faults, pack_with};
use crate::support::{Pack, assert_exact, codes};

#[test]
fn a_sheet_drops_what_the_same_json_drops() {
    let sheet = pack_with(
        r#"loot_table,mode,loot_table.rolls,distinct,item,table,weight,chance,count,rolls,pity.certain_at,fallback.item
chest,,2,TRUE,gem,,1,,"between(1, 4)",,5,
chest,,,,coal,,6,,2-5,,,
chest,,,,,extra,3,,"{""min"": 1, ""max"": 2}",2,,stone
extra,first,,,gem,,,1/8,,,,
"#,
    );
    let json = Pack::with_data(
        r#"{"loot_tables": {
          "chest": {"rolls": 2, "distinct": true, "rows": [
            {"item": "gem", "weight": 1, "count": "between(1, 4)", "pity": {"certain_at": 5}},
            {"item": "coal", "weight": 6, "count": {"min": 2, "max": 5}},
            {"table": "extra", "weight": 3, "count": {"min": 1, "max": 2}, "rolls": 2, "fallback": {"item": "stone"}}]},
          "extra": {"mode": "first", "rows": [{"item": "gem", "chance": 0.125}]}}}"#,
    );
    let rolls = "roll chest --seed 7 -n 200 --format json";
    assert_eq!(sheet.run(rolls).succeeds().stdout, json.run(rolls).succeeds().stdout);
}

#[test]
fn ids_that_look_like_other_values_stay_text() {
    let pack = pack_with("loot_table,item,weight\n1,007,1\n1,7,2\n1,true,5\n")
        .with("items.csv", "ID\n007\n7\ntrue\n");
    let odds = pack.json("odds 1");
    assert_mean(&odds, "007", 1.0 / 8.0);
    assert_mean(&odds, "7", 2.0 / 8.0);
    assert_mean(&odds, "true", 5.0 / 8.0);
}

#[test]
fn a_percentage_works_where_json_takes_only_numbers() {
    let pack = pack_with("loot_table;mode;item;chance;pity.ramp\nchest;each;gem;10%;12,5 %\n");
    assert_exact(
        &pack.json("odds chest --item gem --within 2")["items"]["gem"]["chance"],
        1.0 - 0.9 * (1.0 - 0.225),
    );
}

#[test]
fn a_later_pack_patches_or_replaces_a_table_of_a_sheet() {
    let pack = pack_with("loot_table,item\nchest,gem\nchest,coal\nboss,coal\n")
        .with("../mod/pack.json", r#"{"depends": ["../pack"], "sheets": ["boss.csv"]}"#)
        .with("../mod/boss.csv", "loot_table,replace,item\nboss,TRUE,stone\n")
        .with("../mod/data/patch.json", r#"{"patches": [{"table": "chest", "scale": {"gem": 3}}]}"#);
    assert!(codes(&pack.json("check ../mod")).is_empty());
    assert_mean(&pack.json("odds chest --pack ../mod"), "gem", 0.75);
    assert_mean(&pack.json("odds boss --pack ../mod"), "stone", 1.0);
}

#[test]
fn allow_works_for_a_table() {
    let pack =
        pack_with("loot_table,item,loot_table.allow\nchest,gem,\nboss,coal,\nold,coal,unreached-table\n");
    pack.edit("pack.json", "{", r#"{"events": ["chest"], "#);
    assert_eq!(faults(&pack).iter().map(super::cell).collect::<Vec<_>>(), ["unreached-table drops.csv:3:1"]);
}
