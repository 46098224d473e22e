//! `tune --write` changes one number, and no other byte.

use crate::support::{Pack, assert_within, read, utf16};

/// `template` has `@` where the number goes.
#[track_caller]
fn assert_writes(pack: Pack, file: &str, template: &str, before: &str, after: &str) {
    let pack = pack.with(file, template.replace('@', before));
    pack.run("tune chest --item gem --chance 1/40").succeeds();
    assert_eq!(read(pack.path(file)), template.replace('@', before));
    pack.run("tune chest --item gem --chance 1/40 --write").succeeds().prints("Wrote");
    assert_eq!(read(pack.path(file)), template.replace('@', after));
    assert_within(&pack.json("odds chest")["items"]["gem"]["chance"], 0.025, 0.025e-3);
}

#[track_caller]
fn assert_writes_row(row: &str, before: &str, after: &str) {
    let template = format!("\u{feff}\r\n{{\"loot_tables\":  {{\"chest\": {row}\t}}}}\r\n");
    assert_writes(Pack::with_data(""), "data/loot.json", &template, before, after);
}

#[track_caller]
fn assert_writes_sheet(template: &str, before: &str, after: &str) {
    let pack = Pack::with_data("{}").with("pack.json", r#"{"sheets": ["loot.csv"]}"#);
    assert_writes(pack, "loot.csv", template, before, after);
}

#[test]
fn a_number_keeps_its_notation() {
    for (before, after) in
        [("0.5", "0.025"), ("5e-1", "0.025"), ("\"50%\"", "\"2.5%\""), ("\"1/2\"", "\"1/40\"")]
    {
        assert_writes_row(r#"{"item": "gem", "chance" : @ }"#, before, after);
    }
}

#[test]
fn a_missing_key_is_added_in_the_style_of_its_row() {
    assert_writes_row(r#"{"item": "gem"@}"#, "", r#", "chance": 0.025"#);
    assert_writes_row(r#"{"rows":[{"item":"gem"@},{"item":"coal","weight":78}]}"#, "", r#","weight":2"#);
    assert_writes_row(
        "{\r\n\t\"item\": \"gem\"@,\r\n\t\"count\": {\"min\": 1, \"max\": 2}\r\n}",
        "",
        ",\r\n\t\"chance\": 0.025",
    );
}

#[test]
fn a_value_that_is_no_whole_number_keeps_its_point() {
    let template =
        r#"{"values": {"n": {"value": @}}, "loot_tables": {"chest": {"item": "gem", "chance": "1 / n"}}}"#;
    let pack = Pack::with_data(&template.replace('@', "2.5"));
    pack.run("tune chest --item gem --chance 1/40 --vary n --write").succeeds();
    assert_eq!(read(pack.path("data/loot.json")), template.replace('@', "40.0"));
}

#[test]
fn a_file_keeps_its_encoding() {
    let text = |chance| {
        format!(r#"{{"loot_tables": {{"chest": {{"comment": "é", "item": "gem", "chance": {chance}}}}}}}"#)
    };
    let pack = Pack::with_data("").with("data/loot.json", utf16(&text("0.5")));
    pack.run("tune chest --item gem --chance 1/40 --write").succeeds();
    assert_eq!(pack.bytes("data/loot.json"), utf16(&text("0.025")));
}

#[test]
fn a_cell_keeps_the_ways_of_its_sheet() {
    assert_writes_sheet("loot_table,item,weight\r\nchest,gem,@\r\nchest,coal,100\r\n", "5", "2.5640");
    assert_writes_sheet("loot_table;item;weight\nchest;gem; @ \nchest;coal;19,5", "5", "0,5");
    assert_writes_sheet("loot_table;item;weight\nchest;gem;@\nchest;coal;19.5", "5", "0.5");
    assert_writes_sheet("loot_table,item,weight\nchest,gem,@\nchest,coal,\"19,5\"", "5", "\"0,5\"");
    assert_writes_sheet("loot_table,mode,item,chance\nchest,each,gem,\"@\"", "0,5", "0,025");
    assert_writes_sheet("loot_table\tmode\titem\tchance\nchest\teach\tgem\t@\n", "50%", "2.5%");
    assert_writes_sheet(
        "loot_table;item;weight\nchest;gem;@\nchest;coal;76,875\nchest;stone;1,125",
        "0,5",
        "2,0",
    );
    assert_writes_sheet("loot_table,item,weight,count\nchest,gem,@,2\nchest,coal,78,1", "", "2");
    assert_writes_sheet("loot_table,item,count,weight\nchest,gem@\nchest,coal,1,78", "", ",,2");
}

#[test]
fn a_base_pack_is_never_edited_but_a_patch_is() {
    let base = r#"{"items": [{"id": "gem"}, {"id": "coal"}],
        "loot_tables": {"chest": {"rows": [{"item": "gem", "weight": 4}, {"item": "coal", "weight": 78}]}}}"#;
    let with_base = || {
        Pack::empty().with("../base/data/loot.json", base).with("pack.json", r#"{"depends": ["../base"]}"#)
    };
    let pack = with_base().with("data/mod.json", r#"{"items": [{"id": "stone"}]}"#);
    pack.run("tune chest --item gem --chance 1/40").succeeds().prints("4 → 2").prints("base pack");
    pack.run("tune chest --item gem --chance 1/40 --write").exits(2).notes("base pack");
    pack.run("tune chest --item gem --chance 1/40 --write --pack ../base --pack .").exits(2);
    assert_eq!(read(pack.path("../base/data/loot.json")), base);

    assert_writes(
        with_base(),
        "data/mod.json",
        r#"{"patches": [{"table": "chest", "scale": {"gem": @}}]}"#,
        "3",
        "0.5",
    );
    assert_writes(
        with_base(),
        "data/mod.json",
        r#"{"patches": [{"table": "chest", "set": {"gem": {"weight": @}}}]}"#,
        "3",
        "2",
    );
}

#[test]
fn a_sheet_has_numbers_of_its_table_and_ranges_too() {
    let sheet = "loot_table,out_of,loot_table.rolls,item,weight,count\nchest,100,2,gem,5,1 - 3\n";
    for (question, old, new) in [
        ("--mean 0.4 --vary rolls", ",2,", ",4,"),
        ("--mean 0.4 --vary out_of", "100", "50"),
        ("--mean 0.6 --vary max", "- 3", "- 11"),
    ] {
        let pack =
            Pack::with_data("{}").with("pack.json", r#"{"sheets": ["loot.csv"]}"#).with("loot.csv", sheet);
        pack.run(&format!("tune chest --item gem {question} --write")).succeeds();
        assert_eq!(read(pack.path("loot.csv")), sheet.replace(old, new));
    }
}
