//! XML that the game refuses, and XML that is meant to do harm.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{assert_clean, assert_drops, assert_finds, base, empty_mod, mod_with_database, mod_with_row};
use crate::support::{read, utf16};

#[test]
fn malformed_xml_is_an_error_at_its_line() {
    let second_lines = [
        "<a></b></Mod>",
        "<a x=1 /></Mod>",
        "<a x=“1” /></Mod>",
        "<a x=\"1\" x=\"2\" /></Mod>",
        "<a x=\"1\"y=\"2\" /></Mod>",
        "<a x=\"fur & bone\" /></Mod>",
        "<a x=\"<\" /></Mod>",
        "<a>&nbsp;</a></Mod>",
        "<a xsi:type=\"1\" /></Mod>",
        "<!-- a -- b --></Mod>",
        "<a>\u{1}</a></Mod>",
        "<1a /></Mod>",
        "</Mod><Mod />",
        "</Mod> text",
        "<?xml version=\"1.0\"?></Mod>",
        "<a>",
    ];
    for line in second_lines {
        let found = assert_finds(
            &empty_mod().with("a.cr", format!("<Mod>\n{line}")),
            "error syntax",
            "the game loses this file",
        );
        assert_eq!(found["line"], 2, "{line}");
    }
    assert_finds(&empty_mod().with("a.xdb", ""), "error syntax", "there is no element");
}

#[test]
fn each_way_to_write_a_file_gives_the_same_odds() {
    let pack = mod_with_row("Rope&#66;lock&#x3B;1;3");
    let plain = read(pack.path("a.xdb"));
    let declared =
        format!("<?xml version=\"1.0\" encoding=\"gb2312\"?>\r\n<!DOCTYPE Mod>\r\n<!-- 注 -->{plain}");
    for content in [
        plain.replace('"', "'").into_bytes(),
        declared.into_bytes(),
        format!("\u{feff}{plain}").into_bytes(),
        utf16(&plain),
    ] {
        pack.write("a.xdb", content);
        assert_clean(&pack);
        assert_drops(&pack, "creature/Yak", &[("RopeBlock", 1.0, 2.0), ("BoneBlock", 0.25, 0.25)]);
    }
    pack.write("a.xdb", &utf16(&plain)[2..]);
    assert_finds(&pack, "error encoding", "without a byte order mark");
}

#[test]
fn deep_nesting_and_entities_are_refused() {
    assert_finds(
        &empty_mod().with("a.xdb", "<a>".repeat(200_000)),
        "error limit",
        "nested more than 100 deep",
    );
    let laughs = r#"<!DOCTYPE Mod [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><Mod>&b;</Mod>"#;
    assert_finds(&empty_mod().with("a.cr", laughs), "error limit", "does not expand entities");
    let link = |number: u32| {
        format!(r#"<EntityTemplate Name="{number}" Guid="@{}" InheritanceParent="@{number}" />"#, number + 1)
    };
    let chain: String = (9..5_000).map(link).collect();
    mod_with_database(&chain).run("check").exits(1).prints("more than 100 ancestors");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..ProptestConfig::default() })]

    /// The game's files are cut and spliced, and used as a mod's too.
    #[test]
    fn a_damaged_file_gets_diagnostics_that_lie_in_it(
        kind in 0..3_usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..40_usize, "[<>/\"';#:,&\n\r a1é；-]{0,3}"), 1..4),
    ) {
        let (base_file, mod_file) = [("BlocksData.txt", "a.csv"), ("CraftingRecipes.xml", "a.cr"), ("Database.xml", "a.xdb")][kind];
        let mut content: Vec<_> = read(format!("{}/Assets/{base_file}", base())).chars().collect();
        for (position, length, inserted) in edits {
            let start = position.index(content.len());
            content.splice(start..(start + length).min(content.len()), inserted.chars());
        }
        let content = String::from_iter(content);
        let pack = empty_mod().with(mod_file, &content).with(format!("Assets/{base_file}"), &content);
        let loaded = lootsmith_load::Loader::new(vec![pack.folder()]).load().unwrap();
        for found in &loaded.diagnostics {
            for span in found.fix.iter().map(|edit| edit.span).chain([found.span]) {
                let text = &loaded.sources.text(span).content;
                prop_assert!(text.get(span.start as usize..span.end as usize).is_some(), "{found:?}");
            }
        }
    }
}
