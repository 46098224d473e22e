//! `until` and `tune` on mods.

use super::{empty_mod, mod_with_blocks, mod_with_row};
use crate::support::{assert_exact, read};

#[test]
fn a_goal_counts_the_drops_of_a_creature() {
    assert_exact(&empty_mod().json("until BoneBlock=3 --play creature/Yak")["events"]["mean"], 12.0);
}

#[test]
fn the_chance_of_a_row_is_changed_or_added() {
    for (before, after) in [("FurBlock;2;4;0.5", "FurBlock;2;4;0.025"), ("FurBlock;0;1", "FurBlock;0;1;0.05")]
    {
        let pack = mod_with_row(before);
        let text = read(pack.path("a.xdb"));
        pack.run("tune creature/Yak --item FurBlock --chance 1/40 --write").succeeds();
        assert_eq!(read(pack.path("a.xdb")), text.replace(before, after));
    }
    let answer = mod_with_row("FurBlock;2;4").json("tune creature/Yak --item FurBlock --mean 5 --vary max");
    assert_eq!(answer["changes"][0]["after"], 8);
}

#[test]
fn the_count_of_a_block_is_changed_in_the_mod_only() {
    let question = "tune block/TinOreBlock --item TinChunkBlock --set tool_level=2 --chance 1/40 --write";
    let pack = mod_with_blocks(";DefaultDropCount\r\nTinOreBlock;2.5\r\n");
    pack.run(question).succeeds();
    assert_eq!(read(pack.path("a.csv")), ";DefaultDropCount\r\nTinOreBlock;0.025\r\n");
    empty_mod().run(question).exits(2).notes("base pack");
}
