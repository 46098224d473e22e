//! Each fault of a sheet gets one message, at its cell.

use super::{assert_mean, assert_only_fault, cell, faults, pack_with};

#[test]
fn a_weight_that_cannot_be_trusted_is_named() {
    for (weight, code, words) in [
        ("1,000", "ambiguous-cell", "write 1000 or 1;"),
        ("1.000", "ambiguous-cell", "thousands separator"),
        ("1.024", "ambiguous-cell", "write 1024 or 1.0240"),
        ("2,500", "ambiguous-cell", "write 2500 or 2.5;"),
        ("1/1.000", "ambiguous-cell", "thousands separator"),
        ("1,23457E+11", "ambiguous-cell", "lost digits"),
        ("2-Jan", "ambiguous-cell", "date"),
        ("01. Mai", "ambiguous-cell", "date"),
        ("2030-01-03", "ambiguous-cell", "date"),
        ("1/2/2030", "ambiguous-cell", "date"),
        ("02.01.2030", "ambiguous-cell", "date"),
        ("01/02", "ambiguous-cell", "date"),
        ("1月2日", "ambiguous-cell", "date"),
        ("(2)", "ambiguous-cell", "write -2 or 2"),
        ("(2,5%)", "ambiguous-cell", "write -2,5% or"),
        ("2-", "ambiguous-cell", "write -2 or 2"),
        ("1-3", "wrong-type", "range"),
        ("5-3", "wrong-type", "range"),
        ("1 to 3", "wrong-type", "range"),
        ("#DIV/0!", "wrong-type", "#DIV/0!"),
        ("#NV", "wrong-type", "spreadsheet"),
        ("Err:502", "wrong-type", "spreadsheet"),
        ("-2", "out-of-range", "at least 0"),
        ("lukc", "unknown-name", "luck"),
    ] {
        let pack = pack_with(format!("loot_table;item;weight\nchest;coal;0,5\nchest;gem;{weight}\n"));
        assert_only_fault(&pack, &format!("{code} drops.csv:3:11"), words);
    }
}

#[test]
fn a_decimal_comma_in_a_formula_is_named() {
    let pack = pack_with("loot_table;item;weight\nchest;coal;0,5\nchest;gem;0,5 * luck\n");
    assert_only_fault(&pack, "syntax drops.csv:3:12", "decimal");
}

#[test]
fn a_likely_fraction_is_read_with_a_warning() {
    let pack = pack_with("loot_table,item,weight\nchest,gem,1.125\nchest,coal,3\n");
    assert_only_fault(&pack, "ambiguous-cell drops.csv:2:11", "is read as the number 1.125");
    assert_mean(&pack.json("odds chest"), "gem", 1.125 / 4.125);
}

#[test]
fn a_fault_in_the_lines_or_columns_is_named() {
    for (sheet, code, at, words) in [
        ("", "missing-key", "1:1", "no header"),
        ("table,item\nchest,gem", "missing-key", "1:1", "loot_table"),
        ("item,loot_tabel\ngem,chest", "missing-key", "1:6", "did you mean \"loot_table\""),
        ("loot_table,itme\nchest,gem\nchest,coal", "unknown-key", "1:12", "did you mean \"item\""),
        ("loot_table,item,certain at\nchest,gem,", "unknown-key", "1:17", "pity.certain_at"),
        ("loot_table,item,Remarks\nchest,gem,good", "unknown-key", "1:17", "put # before"),
        ("loot_table,item,Item\nchest,gem,coal", "duplicate-key", "1:17", "twice"),
        ("loot_table,item,weight\nchest,gem,0,5", "ambiguous-cell", "2:11", "comma in 0,5"),
        ("loot_table,item,weight,count\nchest,gem,0,5,", "ambiguous-cell", "2:11", "comma in 0,5"),
        ("loot_table,item,count,weight\nchest,gem,1,000,", "ambiguous-cell", "2:11", "comma in 1,000"),
        ("loot_table,item,comment,id\nchest,gem,a,b,\nchest,coal,,", "syntax", "2:1", "5 cells"),
        ("loot_table,item,\nchest,gem,3", "syntax", "2:11", "no name"),
        ("loot_table,item\nchest,\"gem\nchest,coal", "syntax", "2:7", "quote"),
        ("loot_table,item\nchest,gem\nitem,loot_table\ncoal,chest", "syntax", "3:1", "second header"),
        ("chest,coal\nloot_table,item\nchest,gem", "ambiguous-cell", "1:1", "above the header"),
        ("loot_table,item\n,gem", "ambiguous-cell", "2:1", "no \"loot_table\""),
        ("loot_table,item\nchest,gem\n\n,coal", "ambiguous-cell", "4:1", "no \"loot_table\""),
        ("loot_table,item\nchest,gem\nchest,coal\n,stone", "ambiguous-cell", "4:1", "no \"loot_table\""),
        ("loot_table,item\nchest,gem\nChest,coal", "ambiguous-cell", "3:1", "letter case"),
        ("loot_table,item\nchest,gem\nchest.,coal", "ambiguous-cell", "3:1", "period"),
        ("loot_table,item\nchest,gem\nchset,coal\nchest,stone", "ambiguous-cell", "3:1", "new table"),
        ("loot_table,item\n#REF!,gem\n,coal", "wrong-type", "2:1", "#REF!"),
        (
            "loot_table,item,mode\nchest,gem,each\nchest,coal,first",
            "ambiguous-cell",
            "3:12",
            "another \"mode\"",
        ),
        ("loot_table,item,count,min,max\nchest,gem,2,1,", "ambiguous-cell", "2:13", "two ways"),
        ("loot_table,item,rolls\nchest,,2\nchest,gem,", "ambiguous-cell", "2:8", "loot_table.rolls"),
        ("loot_table,item,rolls,distinct\nchest,gem,2,TRUE", "ambiguous-cell", "2:11", "loot_table.rolls"),
        ("loot_table,item,pity\nchest,gem,90", "wrong-type", "2:11", "pity.certain_at"),
        ("loot_table,item,count\nchest,gem,{min", "syntax", "2:11", "JSON"),
    ] {
        println!("{sheet}");
        assert_only_fault(&pack_with(sheet), &format!("{code} drops.csv:{at}"), words);
    }
}

#[test]
fn the_checks_of_the_format_point_at_the_cell() {
    for (line, code, column, words) in [
        ("宝箱,each,gme,,,,,", "unknown-item", 9, "did you mean \"gem\""),
        ("chest,evry,gem,,,,,", "unknown-choice", 7, "each"),
        ("chest,each,gem,2,,,,", "misplaced-key", 16, "weight"),
        ("chest,,gem,,5%,,,", "chance-without-weight", 13, "column \"mode\""),
        ("chest,each,gem,,150%,,,", "out-of-range", 17, "150%"),
        ("chest,each,gem,,,3,1,", "reversed-range", 18, "more than"),
        ("chest,each,gem,,,3,,", "missing-key", 18, "max"),
        ("chest,each,gem,,,1.5,2,", "wrong-type", 18, "whole number"),
        ("chest,each,,,5%,,,", "row-source", 14, "columns"),
        (r#"chest,each,gem,,,,,"owned(""gem"") > lukc""#, "unknown-name", 38, "luck"),
    ] {
        let pack = pack_with(format!("loot_table,mode,item,weight,chance,min,max,when\n{line}\n"));
        assert_only_fault(&pack, &format!("{code} drops.csv:2:{column}"), words);
    }
}

#[test]
fn faults_in_several_cells_are_reported_together() {
    let pack = pack_with("loot_table,item,weight,note\nchest,gem,#REF!,\nchest,caol,1,\n");
    let found: Vec<_> = faults(&pack).iter().map(cell).collect();
    assert_eq!(
        found,
        ["unknown-key drops.csv:1:24", "wrong-type drops.csv:2:11", "unknown-item drops.csv:3:7"]
    );
}

#[test]
fn another_encoding_is_not_guessed() {
    let pack =
        pack_with("loot_table,item\nchest,gem").with("items.csv", b"id;name\ngem;Gemme \xe9toil\xe9e\n");
    assert_only_fault(&pack, "encoding items.csv:2:11", "CSV UTF-8");
}

#[test]
fn the_terminal_and_sarif_show_the_cell() {
    let pack = pack_with("loot_table,item\nchest,gme\n");
    pack.run("check").exits(1).prints("drops.csv:2:7");
    let sarif = pack.run("check --format sarif").json();
    let region = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["region"];
    assert_eq!([&region["startLine"], &region["startColumn"], &region["endColumn"]], [2, 7, 10]);
}

#[test]
fn fix_changes_json_and_leaves_a_sheet_alone() {
    let sheet = "loot_table,item,when\nchest,ｇem,luck > 1 and luck < 3\nchest,\"Coal\",\n";
    let pack = pack_with(sheet).with("data/more.json", r#"{"items": [{"id": "ore"},]}"#);
    pack.run("check --fix").exits(1);
    assert_eq!(pack.bytes("drops.csv"), sheet.as_bytes());
    assert_eq!(pack.bytes("data/more.json"), br#"{"items": [{"id": "ore"}]}"#);
    let found = faults(&pack);
    assert_eq!(found.len(), 3, "{found:#?}");
    assert!(found.iter().all(|fault| fault["fixable"] == false));
}
