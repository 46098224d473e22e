//! `simulate`.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use crate::support::{
    Pack, assert_exact, assert_observed, assert_within, list, lootsmith, lootsmith_json, number, place, text,
    whole_number,
};

const CLOVER: &str = "--pack examples/lucky_clover --seed 7";

#[test]
fn the_clover_drops_one_in_a_hundred_and_two_in_101_at_luck_five() {
    for (luck, chance) in [(0, 0.01), (5, 2.0 / 101.0)] {
        let tally = lootsmith_json(&format!("simulate grass_break {CLOVER} -n 400000 --luck {luck}"));
        let clover = &tally["items"]["lucky_clover"];
        assert_eq!(tally["events"], 400_000);
        assert_observed(&clover["chance"], chance, 400_000);
        assert_exact(&clover["chance"], number(&clover["hits"]) / 400_000.0);
        assert_exact(&clover["computed"]["chance"], chance);
        assert_eq!(clover["disagrees"], false);
        let observed = number(&clover["chance"]);
        let margin = 1.96 * (chance * (1.0 - chance) / 400_000.0).sqrt();
        assert_within(&clover["low"], observed - margin, margin / 10.0);
        assert_within(&clover["high"], observed + margin, margin / 10.0);
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    for job in ["grass_break -n 100000", "meteor_fall -n 50001", "ore_mine --players 101 -n 120 --luck 3"] {
        let [one, two, five] =
            [1, 2, 5].map(|threads| lootsmith_json(&format!("simulate {job} {CLOVER} --threads {threads}")));
        assert_eq!(one, two, "{job}");
        assert_eq!(one, five, "{job}");
    }
}

#[derive(Debug, Default, PartialEq)]
struct ItemTally {
    hits: f64,
    total: f64,
}

#[test]
fn it_totals_exactly_what_roll_lists() {
    for job in [
        "grass_break --pack examples/lucky_clover",
        "meteor_fall --pack examples/lucky_clover --luck 5",
        "ore_mine --pack examples/lucky_clover --luck 4",
        "crop_harvest --pack examples/lucky_clover --status double_harvest",
        "wish --pack examples/gacha --pity five_star=80",
        "treasure_chest --pack examples/stardew_fishing --set fishing_level=10 --set distance=5",
    ] {
        let mut rolled = BTreeMap::<String, ItemTally>::new();
        for event in list(&lootsmith_json(&format!("roll {job} --seed 7 -n 1000"))["events"]) {
            for stack in list(&event["drops"]) {
                let tally = rolled.entry(text(&stack["item"]).to_owned()).or_default();
                tally.hits += 1.0;
                tally.total += number(&stack["count"]);
            }
        }
        assert!(!rolled.is_empty(), "nothing dropped in {job}");

        let report = lootsmith_json(&format!("simulate {job} --seed 7 -n 1000"));
        let mut simulated = BTreeMap::new();
        for (item, line) in report["items"].as_object().unwrap() {
            if line["hits"] != 0 {
                let tally = ItemTally { hits: number(&line["hits"]), total: number(&line["total"]) };
                simulated.insert(item.clone(), tally);
            }
        }
        assert_eq!(rolled, simulated, "{job}");
    }
}

#[test]
fn players_keep_their_pity_once_and_inventory() {
    let pack = Pack::with_chest(
        r#"{"mode": "each", "rows": [
            {"item": "gem", "chance": 1e-12, "pity": {"certain_at": 10}},
            {"item": "coal", "once": "player"},
            {"item": "stone", "when": "owned(\"stone\") < 3"}]}"#,
    );
    let tally = pack.json("simulate chest --players 20 -n 35 --seed 1");
    assert_eq!(tally["events"], 700);
    assert_eq!(
        ["gem", "coal", "stone"].map(|item| number(&tally["items"][item]["total"])),
        [60.0, 20.0, 60.0]
    );
}

#[test]
fn a_status_lasts_its_seconds_at_the_given_interval() {
    let pack = Pack::with_data(
        r#"{"statuses": [{"id": "blessed", "seconds": 10}],
            "loot_tables": {"chest": {"item": "gem", "when": "has_status(\"blessed\")"}}}"#,
    );
    // Events at 0, 3, 6 and 9 seconds.
    let tally = pack.json("simulate chest --players 1 -n 20 --interval 3 --status blessed --seed 1");
    assert_eq!(tally["items"]["gem"]["total"], 4);
}

#[test]
fn chinese_names_line_up() {
    let run = lootsmith(&format!("simulate grass_break {CLOVER} -n 1000")).succeeds().prints("幸运四叶草");
    let rows = run.stdout.lines().filter(|line| line.starts_with("  "));
    let widths: Vec<_> = rows.map(UnicodeWidthStr::width).collect();
    assert!(widths.len() == 5 && widths.iter().all(|width| *width == widths[0]), "{run}");
}

#[test]
fn csv_has_a_row_for_each_item() {
    let run = Pack::with_chest(r#"{"item": "gem", "count": 3}"#).run("simulate chest -n 10 --format csv");
    run.succeeds()
        .prints("item,name,hits,total,chance,mean,low,high,computed_chance\r\ngem,,10,30,1,3,")
        .notes("seed ");
}

#[test]
fn it_stops_at_the_event_where_roll_fails() {
    let pack =
        Pack::with_script("fn chest(ctx) {\n if chance(0.01) { throw \"jammed\"; }\n drop(\"gem\");\n}");
    let rolled = pack.failure("roll chest -n 50000 --seed 3");
    for threads in [1, 4] {
        let simulated = pack.failure(&format!("simulate chest -n 50000 --seed 3 --threads {threads}"));
        assert_eq!(whole_number(&simulated["failed_event"]), whole_number(&rolled["failed_event"]));
        assert_eq!(place(&simulated["diagnostics"][0]), "script-error scripts/rules.rhai:2");
    }
}

#[test]
fn it_says_why_it_has_no_computed_odds() {
    let timed = Pack::with_chest(r#"{"rows": [{"item": "gem"}]}"#).with(
        "data/patch.json",
        r#"{"patches": [{"table": "chest", "from": "2030-01-01T00:00:05Z", "add": [{"item": "coal"}]}]}"#,
    );
    let large = Pack::with_script(
        r#"fn chest(ctx) { let n = 0; for i in 0..40 { n += between(0, i + 1); } drop("gem", n); }"#,
    );
    for (pack, flags, reason) in [
        (timed, "--players 2 --at 2030-01-01T00:00:00Z", "because a timed patch starts or ends"),
        (large, "", "because they are too large to compute quickly"),
    ] {
        let answer = pack.json(&format!("simulate chest -n 10 --seed 1 {flags}"));
        assert!(answer["method"].is_null());
        assert!(list(&answer["notes"]).iter().any(|note| text(note).contains(reason)), "{answer}");
    }
}
