//! One sheet, as different programs and people save it.

use super::{assert_mean, faults, pack_with};
use crate::support::utf16;

const CLEAN: &str = "\
loot_table,mode,item,table,weight,chance,min,max,optional
chest,each,gem,,,0.055,,,true
chest,,,junk,,,1,3,
junk,,coal,,1.5,,,,
junk,,stone,,4.5,,,,false
";

#[track_caller]
fn assert_same_as_clean(sheet: impl AsRef<[u8]>) {
    println!("{}", String::from_utf8_lossy(sheet.as_ref()));
    let pack = pack_with(sheet);
    assert_eq!(faults(&pack), [] as [serde_json::Value; 0]);
    let odds = pack.json("odds chest");
    assert_mean(&odds, "gem", 0.055);
    assert_mean(&odds, "coal", 2.0 * 1.5 / 6.0);
    assert_mean(&odds, "stone", 2.0 * 4.5 / 6.0);
}

#[test]
fn separators_encodings_and_line_ends_do_not_matter() {
    let german = CLEAN.replace(',', ";").replace('.', ",").replace("true", "WAHR").replace("false", "FALSCH");
    assert_same_as_clean(CLEAN);
    assert_same_as_clean(CLEAN.trim_end());
    assert_same_as_clean(CLEAN.replace('\n', "\r"));
    assert_same_as_clean(format!("\u{feff}{}", german.replace('\n', "\r\n")));
    assert_same_as_clean(format!("sep=;\n{german}"));
    assert_same_as_clean(utf16(&german.replace(';', "\t")));
    assert_same_as_clean(CLEAN.replace(',', " , "));
    assert_same_as_clean(
        CLEAN.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect::<String>(),
    );
}

#[test]
fn what_stands_around_the_data_does_not_matter() {
    let header = CLEAN.lines().next().unwrap();
    assert_same_as_clean(format!(
        "Loot table,,,\n\"Drops, by Ann; draft\"\nExported,2030-01-01\n,,,\n\n{CLEAN}"
    ));
    assert_same_as_clean(CLEAN.replace('\n', "\n\n,,,,,,,,\n"));
    assert_same_as_clean(CLEAN.replace('\n', ",,,\n"));
    assert_same_as_clean(CLEAN.lines().map(|line| format!(",{line}\n")).collect::<String>());
    assert_same_as_clean(
        CLEAN.lines().map(|line| format!("{}\n", line.trim_end_matches(','))).collect::<String>(),
    );
    assert_same_as_clean(CLEAN.replace("junk,,coal", &format!("{header}\n# Junk\njunk,,coal")));
    assert_same_as_clean(CLEAN.replace('\n', ",#REF!\n").replacen("#REF!", "# share", 1));
}

#[test]
fn a_value_may_be_written_in_many_ways() {
    for (plain, written) in [
        ("0.055", "5.5%"),
        ("0.055", "\"5,5\u{a0}%\""),
        ("0.055", "5.500%"),
        ("0.055", "\"0,055\""),
        ("0.055", "5.5E-02"),
        ("0.055", "11/200"),
        ("0.055", "\"5,5 / 100\""),
        ("0.055", "0.05 + 0.005 * (luck + 1)"),
        ("1,3", "1.0,3.00"),
        ("each", "EACH"),
        ("true", "Yes"),
        ("chest,,", "chest,Each,"),
        ("loot_table,mode,item", "Loot Table,MODE,Item"),
    ] {
        assert_same_as_clean(CLEAN.replace(plain, written));
    }
}

#[test]
fn the_lines_of_a_table_may_be_merged_or_mixed() {
    assert_same_as_clean(CLEAN.replace("chest,,", ",,").replace("junk,,stone", ",,stone"));
    let lines: Vec<_> = CLEAN.lines().collect();
    assert_same_as_clean([0, 2, 3, 1, 4].map(|line| lines[line]).join("\n"));
    assert_same_as_clean(CLEAN.replace("chest,each,", "chest,each\nchest,,"));
}

#[test]
fn other_numbers_can_show_that_a_mark_is_a_decimal_mark() {
    for (gem, coal, share) in [
        ("1,125", "0,5", 1.125 / 1.625),
        ("1.000", "0.250", 0.8),
        ("1 000", "1.000.000", 1.0 / 1001.0),
        ("1.234,5", "0,5", 1234.5 / 1235.0),
    ] {
        let pack = pack_with(format!("loot_table;item;weight\nchest;gem;{gem}\nchest;coal;{coal}\n"));
        assert!(faults(&pack).is_empty(), "{gem}");
        assert_mean(&pack.json("odds chest"), "gem", share);
    }
}
