//! Many tables that roll one shared table.

use serde_json::{Map, json};

use crate::support::{Pack, list, read};

/// Mob `k` rolls the shared table twice, with the chance `k`%.
fn mobs(count: usize, items: usize, first_weight: usize) -> String {
    let weight = |index| if index == 0 { first_weight } else { index + 1 };
    let rows = (0..items).map(|index| json!({"item": format!("i{index}"), "weight": weight(index)}));
    let mut tables = Map::new();
    tables.insert("shared".to_owned(), json!({"rows": rows.collect::<Vec<_>>()}));
    for index in 1..=count {
        tables.insert(
            format!("mob{index}"),
            json!({"table": "shared", "rolls": 2, "chance": index as f64 / 100.0}),
        );
    }
    let items: Vec<_> = (0..items).map(|index| json!({"id": format!("i{index}")})).collect();
    json!({"items": items, "loot_tables": tables}).to_string()
}

#[test]
fn a_mob_adds_as_much_to_a_guide_whatever_the_size_of_the_shared_table() {
    let size = |count, items| {
        let pack = Pack::empty().with("loot.json", mobs(count, items, 1));
        pack.run("report --out ../guide.html --public").succeeds();
        read(pack.path("../guide.html")).len()
    };
    let added = |items| size(60, items) - size(10, items);
    assert!(added(400) < added(20) * 11 / 10);
}

#[test]
fn diff_tells_the_change_once_and_its_json_has_every_table() {
    let pack = Pack::empty().with("loot.json", mobs(20, 2, 2)).with("../new/loot.json", mobs(20, 2, 6));
    let run = pack.run("diff . ../new").prints("i0 50% → 75%").prints("shared is rolled by mob1, mob2");
    assert_eq!(run.stdout.matches("i0").count(), 1, "{}", run.stdout);
    assert_eq!(list(&pack.json("diff . ../new")["changes"]).len(), 2 * 21);

    // A mob with an edit of its own keeps its figures: 0.5 × (1 − 0.25²).
    pack.edit("../new/loot.json", r#""chance":0.07"#, r#""chance":0.5"#);
    pack.run("diff . ../new").prints("mob7\n").prints("46.875%");
}

#[test]
fn diff_lists_the_few_tables_that_roll_a_table() {
    let pack = Pack::empty().with("loot.json", mobs(4, 2, 2)).with("../new/loot.json", mobs(4, 2, 6));
    assert_eq!(pack.run("diff . ../new").stdout.matches("i0").count(), 5);
}
