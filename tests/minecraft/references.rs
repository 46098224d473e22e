//! The files outside the tables that name a table, and the containers that they fill.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use super::{OVER_GAME, findings, in_version, item, item_with_functions, pool};
use crate::support::{Pack, assert_exact, list};

const FUNCTION: &str = "data/demo/function/give.mcfunction";
const STRUCTURE: &str = "data/demo/structure/hut.nbt";

fn base() -> Pack {
    in_version(48, pool(json!([item("coal")])))
}

/// A structure with one block of this kind.
fn structure(block: &str, table: &str) -> Vec<u8> {
    let text = |text: &str| [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat();
    let named = |tag: u8, name: &str| [vec![tag], text(name)].concat();
    let nbt = [named(8, "id"), text(block), named(8, "LootTable"), text(table), vec![0]].concat();
    let list_of_one_compound = vec![10, 0, 0, 0, 1];
    let root =
        [named(10, ""), named(9, "blocks"), list_of_one_compound, named(10, "nbt"), nbt, vec![0, 0]].concat();
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    packed.write_all(&root).expect("memory is writable");
    packed.finish().expect("a whole file")
}

fn check(pack: &Pack) -> Value {
    pack.run(&format!("check {OVER_GAME} --format json")).json()["diagnostics"].clone()
}

#[test]
fn each_kind_of_file_can_name_a_missing_table() {
    let rule = json!({"output_state": {"Name": "chest"}, "block_entity_modifier": {"type": "append_loot", "loot_table": "demo:gone"}});
    let processors = json!({"processors": [{"rules": [rule]}]});
    let watcher =
        json!({"trigger": "player_generates_container_loot", "conditions": {"loot_table": "demo:gone"}});
    for (path, content) in [
        ("advancement/a.json", json!({"rewards": {"loot": ["demo:gone"]}})),
        ("advancement/a.json", json!({"criteria": {"opens": watcher}})),
        ("worldgen/template_pool/a.json", json!({"elements": [{"element": {"processors": processors}}]})),
        ("worldgen/processor_list/a.json", processors),
        ("trial_spawner/a.json", json!({"loot_tables_to_eject": [{"data": "demo:gone", "weight": 1}]})),
        (
            "trial_spawner/a.json",
            json!({"spawn_potentials": [{"data": {"equipment": {"loot_table": "demo:gone"}}}]}),
        ),
    ] {
        let path = format!("data/demo/{path}");
        assert_eq!(
            findings(&base().with(&path, content.to_string())),
            ["warning unknown-table"],
            "{content}"
        );
        assert!(findings(&base().with(&path, content.to_string().replace("gone", "chest"))).is_empty());
    }
    assert_eq!(findings(&base().with(STRUCTURE, structure("chest", "demo:gone"))), ["warning unknown-table"]);
}

#[test]
fn the_commands_that_name_a_table_are_found_at_the_id() {
    for command in [
        "loot give @a[tag=x, limit=1] loot demo:gone",
        "loot give loot loot demo:gone",
        "loot replace block ~ ~1 ~ container.0 3 loot demo:gone",
        "execute as @a at @s run loot spawn ~ ~ ~ fish demo:gone ~ ~ ~ mainhand",
        "$loot insert $(x) 0 0 loot demo:gone",
        "setblock ~ ~ ~ minecraft:chest[facing=east]{LootTable:\"demo:gone\"}",
        "summon zombie ~ ~ ~ {'DeathLootTable': 'demo:gone'}",
        "setblock ~ ~ ~ vault{config:{loot_table:\"demo:gone\"}}",
        "setblock ~ ~ ~ trial_spawner{normal_config:{loot_tables_to_eject:[{weight:1,data:\"demo:gone\"}]}}",
        "give @s chest[minecraft:container_loot={loot_table:\"demo:gone\"}]",
        "data modify block ~ ~ ~ LootTable set value \"demo:gone\"",
    ] {
        let found = check(&base().with(FUNCTION, format!("# é\r\n{command}\r\n")));
        assert_eq!(list(&found).len(), 1, "{command}");
        assert_eq!(found[0]["line"], 2);
        assert_eq!(found[0]["column"], command.find("demo:gone").unwrap() + 1, "{command}");
    }
    assert_eq!(check(&base().with(FUNCTION, "loot give @s \\\n  loot demo:gone"))[0]["line"], 2);
}

#[test]
fn text_that_only_looks_like_a_reference_is_left_alone() {
    let lines = [
        "# loot give @s loot demo:gone",
        "say loot give @s loot demo:gone",
        "tellraw @a \"{LootTable:'demo:gone'}\"",
        "$loot give @s loot demo:$(name)",
        "loot give @s loot {pools:[]}",
        "loot give @s kill @e[limit=1]",
        "summon pig ~ ~ ~ {DeathLootTable:\"minecraft:empty\",CustomName:\"LootTable:gone\"}",
        "data modify storage demo:own LootTable set value \"demo:gone\"",
    ];
    assert!(findings(&base().with(FUNCTION, lines.join("\n"))).is_empty());
}

#[test]
fn a_damaged_structure_is_an_error() {
    let whole = structure("chest", "demo:chest");
    for bytes in [&whole[..whole.len() / 2], b"not gzip"] {
        assert_eq!(findings(&base().with(STRUCTURE, bytes)), ["error syntax"]);
    }
}

#[test]
fn each_namespace_that_no_pack_has_gets_one_warning() {
    let entries: Vec<_> = ["wings:a", "wings:b", "tails:a"]
        .iter()
        .map(|id| json!({"type": "loot_table", "value": id}))
        .collect();
    assert_eq!(findings(&in_version(48, pool(json!(entries)))), ["warning missing-pack"; 2]);
}

#[test]
fn why_and_the_report_say_where_a_table_is_used() {
    let pack = base().with(FUNCTION, "\nloot give @s loot demo:chest");
    let used_by = &pack.json(&format!("why coal {OVER_GAME}"))["routes"][0]["used_by"];
    assert_eq!(*used_by, json!([{"kind": "function", "pack": "", "file": FUNCTION, "line": 2}]));
    pack.run(&format!("report {OVER_GAME} --out ../page.html")).succeeds();
    assert!(crate::support::read(pack.path("../page.html")).contains("give.mcfunction:2"));
}

#[test]
fn a_container_that_can_overflow_gets_a_warning_with_the_chance() {
    let chest = |rolls: Value, entry: Value| {
        in_version(48, json!({"type": "chest", "pools": [{"rolls": rolls, "entries": [entry]}]}))
    };
    let message = |pack: &Pack| check(pack)[0]["message"].as_str().unwrap_or_default().to_owned();

    let pack = chest(json!(40), item("stone"));
    assert!(message(&pack).contains("40 stacks for 27 slots, and overflows 100%"));
    assert_exact(
        &pack.json(&format!("odds demo:chest {OVER_GAME}"))["items"]["minecraft:stone"]["mean"],
        40.0,
    );
    assert!(message(&chest(json!({"min": 25, "max": 28}), item("stone"))).contains("overflows 25%"));
    // Each roll makes two stacks.
    let pearls = item_with_functions("ender_pearl", json!([{"function": "set_count", "count": 17}]));
    assert!(message(&chest(json!(14), pearls)).contains("28 stacks"));

    let pack = chest(json!(10), item("stone"));
    assert!(findings(&pack).is_empty());
    assert!(
        message(&pack.with(STRUCTURE, structure("minecraft:dispenser", "demo:chest"))).contains("9 slots")
    );
    assert!(
        findings(&chest(json!(40), item("stone")).with(FUNCTION, "loot give @s loot demo:chest")).is_empty()
    );
}

#[test]
fn a_table_inside_a_component_is_checked_and_an_id_over_two_lines_is_not() {
    let components = json!({"block_entity_data": {"id": "chest", "LootTable": "demo:gone"}});
    let functions = json!([{"function": "set_components", "components": components}]);
    let pack = in_version(48, pool(json!([item_with_functions("stone", functions)])))
        .with("data/demo/function/run.mcfunction", "loot give @s loot demo:\\\n  chest\n");
    assert_eq!(findings(&pack), ["warning unknown-table"]);
}
