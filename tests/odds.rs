//! `odds` and its flags.

use serde_json::json;

use crate::support::{Pack, assert_exact, assert_within, list, lootsmith, lootsmith_json, number, place};

const GRASS: &str = "odds grass_break --pack examples/lucky_clover";
const MINE: &str = "odds ore_mine --pack examples/lucky_clover";

#[test]
fn one_event_is_exact() {
    let odds = lootsmith_json(&format!("{GRASS} --luck 5"));
    assert_eq!(odds["method"], json!("exact"));
    assert_eq!(odds["error"], json!(0.0));
    assert_exact(&odds["items"]["lucky_clover"]["chance"], 2.0 / 101.0);
    assert_exact(&odds["empty"], 29.0 / 101.0);
}

#[test]
fn within_asks_about_events_in_a_row() {
    let diamond =
        |events: u32| lootsmith_json(&format!("{MINE} --within {events}"))["items"]["diamond"].clone();
    assert_exact(&diamond(49)["chance"], 1.0 - 0.98f64.powi(49));
    assert_exact(&diamond(49)["mean"], 49.0 * 0.02);
    assert_exact(&diamond(50)["chance"], 1.0);
}

#[test]
fn the_long_run_counts_pity_and_a_fresh_figure_says_that_it_differs() {
    let odds = lootsmith_json(&format!("{MINE} --long-run"));
    assert_exact(&odds["items"]["diamond"]["chance"], 0.02 / (1.0 - 0.98f64.powi(50)));
    lootsmith(MINE).succeeds().notes("--long-run");
}

#[test]
fn pity_starts_from_failed_tries_under_its_full_or_short_id() {
    for id in ["ore_mine/diamond", "diamond"] {
        let odds = lootsmith_json(&format!("{MINE} --pity {id}=47 --within 2"));
        assert_exact(&odds["items"]["diamond"]["chance"], 1.0 - 0.98 * 0.98);
        assert_exact(&lootsmith_json(&format!("{MINE} --pity {id}=49"))["items"]["diamond"]["chance"], 1.0);
    }
}

#[test]
fn item_gives_the_counts_and_the_tries() {
    let pack = Pack::with_chest(r#"{"rolls": 3, "rows": [{"item": "gem"}, {"item": "coal", "weight": 9}]}"#);
    let gem = &pack.json("odds chest --item gem")["item"];
    assert_eq!(list(&gem["counts"]).len(), 4);
    for (count, chance) in [0.729, 0.243, 0.027, 0.001].into_iter().enumerate() {
        assert_eq!(gem["counts"][count]["count"], count);
        assert_exact(&gem["counts"][count]["chance"], chance);
    }
    for (percent, left) in [("50", 0.5f64), ("90", 0.1), ("99", 0.01)] {
        assert_exact(&gem["tries"][percent], (left.ln() / 0.729f64.ln()).ceil());
    }
    pack.run("odds chest --item gem").succeeds().prints("0 72.9% █").prints("50% by 3, 90% by 8, 99% by 15");
}

#[test]
fn a_chart_gathers_a_long_thin_tail_in_one_line() {
    let pack =
        Pack::with_chest(r#"{"rolls": 300, "rows": [{"item": "gem"}, {"item": "coal", "weight": 99}]}"#);
    // Three gems are likeliest, at C(300, 3) × 0.01^3 × 0.99^297.
    pack.run("odds chest --item gem").succeeds().prints("3 22.517% █").prints("or more");
}

#[test]
fn a_run_of_misses_is_called_bad_luck_or_suspect() {
    let pack = Pack::with_chest(r#"{"item": "gem", "chance": 0.5}"#);
    pack.run("odds chest --item gem --within 3").succeeds().prints("1 player in 8: bad luck");
    pack.run("odds chest --item gem --within 20").succeeds().prints("1 player in 1,048,576: suspect");
}

#[test]
fn all_gives_the_chance_that_items_drop_together() {
    let pack = Pack::with_chest(r#"{"rolls": 2, "rows": [{"item": "gem"}, {"item": "coal", "weight": 3}]}"#);
    assert_exact(&pack.json("odds chest --all gem,coal")["all"], 2.0 * 0.25 * 0.75);
    assert_exact(&lootsmith_json(&format!("{GRASS} --all stick,wheat_seed"))["all"], 0.0);
}

#[test]
fn all_within_many_events_says_that_it_means_one_event() {
    let question = "odds t --pack tests/packs/all-within --all a,b";
    let odds = lootsmith_json(&format!("{question} --within 100"));
    assert_exact(&odds["all"], 0.0);
    assert_eq!(odds["caveats"][0]["kind"], "all_in_one_event");
    for flags in ["--within 100", "--within 100 --sweep luck=0,1", "--within 100 --format csv"] {
        lootsmith(&format!("{question} {flags}")).succeeds().notes("one event drops them together");
    }
    assert!(list(&lootsmith_json(question)["caveats"]).is_empty());
}

#[test]
fn the_note_on_the_long_run_is_about_the_item_that_was_asked_for() {
    let pack = Pack::with_chest(
        r#"{"mode": "each", "rows": [{"item": "gem", "chance": 0.5, "pity": {"certain_at": 2}},
                                     {"item": "coal", "chance": 0.1, "pity": {"certain_at": 2}}]}"#,
    );
    pack.run("odds chest").succeeds().notes("the chance of coal");
    pack.run("odds chest --item gem").succeeds().notes("the chance of gem from 50% to 66.667%");
}

#[test]
fn sampled_tries_have_intervals() {
    // This pity has too many states, and never matters.
    let pack = Pack::with_chest(r#"{"item": "gem", "chance": 0.4, "pity": {"certain_at": 1000000}}"#);
    let tries = &pack.json("odds chest --item gem")["item"]["tries"];
    assert_eq!(tries["method"], "sampled");
    // All of 4 tries miss with the chance 13%, and all of 5 with the chance 7.8%.
    assert_eq!(tries["intervals"]["90"], json!({"low": 5, "high": 5}));
    pack.run("odds chest --item gem")
        .succeeds()
        .prints("90% by 5 (5 to 5)")
        .prints("sampled, with 95% intervals");
}

#[test]
fn counts_add_up_to_one_over_very_many_events() {
    let odds = lootsmith_json("odds t --pack tests/packs/count-precision --within 1e15 --item a");
    let counts = list(&odds["item"]["counts"]);
    assert_exact(&counts[0]["chance"], (-0.05f64).exp());
    assert_within(&json!(counts.iter().map(|count| number(&count["chance"])).sum::<f64>()), 1.0, 1e-9);
}

#[test]
fn many_rows_with_pity_or_once_are_exact() {
    let pity = lootsmith_json("odds t0 --pack tests/packs/pity-each-70 --long-run");
    assert_eq!(pity["method"], "exact");
    assert_exact(&pity["items"]["i0"]["chance"], 0.01 / (1.0 - 0.99f64.powi(90)));

    let once = lootsmith_json("odds t0 --pack tests/packs/once-100 --within 1e6");
    assert_eq!(once["method"], "exact");
    assert_exact(&once["items"]["i0"]["mean"], 1.0);
}

#[test]
fn a_sweep_takes_a_range_a_step_or_a_list() {
    for (range, lucks) in
        [("0..3", &[0.0, 1.0, 2.0, 3.0][..]), ("0..1:0.5", &[0.0, 0.5, 1.0]), ("7,2", &[7.0, 2.0])]
    {
        let odds = lootsmith_json(&format!("{GRASS} --sweep luck={range}"));
        assert_eq!(list(&odds["sweep"]["points"]).len(), lucks.len());
        for (point, luck) in list(&odds["sweep"]["points"]).iter().zip(lucks) {
            assert_exact(&point["value"], *luck);
            assert_exact(
                &point["items"]["lucky_clover"]["chance"],
                (1.0 + 0.2 * luck) / (100.0 + 0.2 * luck),
            );
        }
    }
    lootsmith(&format!("{GRASS} --sweep luck=5..0")).exits(2).notes("from low to high");
}

#[test]
fn a_sweep_does_not_claim_one_value_for_its_input() {
    let run =
        lootsmith(&format!("{GRASS} --sweep luck=0..5 --item lucky_clover")).succeeds().prints("5 1.9802%");
    assert!(!run.stdout.contains("luck = 0"), "{run}");
    // Without the sweep the text is there, so the check above looks for the right words.
    lootsmith(&format!("{GRASS} --item lucky_clover")).succeeds().prints("luck = 0");
}

#[test]
fn a_tiny_chance_keeps_its_digits() {
    let pack =
        Pack::with_chest(r#"{"mode": "each", "rolls": 10, "rows": [{"item": "gem", "chance": 1e-15}]}"#);
    assert_exact(&pack.json("odds chest")["items"]["gem"]["chance"], 1e-14);
}

#[test]
fn a_table_shared_down_thirty_levels_is_exact() {
    let level = |n: u32| {
        format!(r#""t{n}": {{"rows": [{{"table": "t{0}"}}, {{"table": "t{0}", "count": 2}}]}}"#, n + 1)
    };
    let levels: Vec<_> = (0..30).map(level).collect();
    let pack =
        Pack::with_data(&format!(r#"{{"loot_tables": {{{}, "t30": {{"item": "gem"}}}}}}"#, levels.join(",")));
    let odds = pack.json("odds t0");
    assert_eq!(odds["method"], "exact");
    assert_exact(&odds["items"]["gem"]["mean"], 1.5f64.powi(30));
}

#[test]
fn an_open_ended_script_is_bounded_and_says_so() {
    let pack = Pack::with_script(r#"fn chest(ctx) { while chance(0.5) { drop("gem"); } }"#);
    let odds = pack.json("odds chest");
    assert_eq!(odds["method"], "bounded");
    assert!(number(&odds["error"]) < 1e-12);
    assert_within(&odds["items"]["gem"]["chance"], 0.5, 1e-12);
    assert_within(&odds["items"]["gem"]["mean"], 1.0, 1e-9);
    pack.run("odds chest").succeeds().prints("(bounded");
}

#[test]
fn a_script_that_can_fail_reports_how_likely_that_is() {
    let pack = Pack::with_script("fn chest(ctx) {\n drop(\"gem\", 6 / between(0, 3));\n}");
    let odds = pack.failure("odds chest");
    assert_exact(&odds["failure"], 0.25);
    assert_exact(&odds["items"]["gem"]["mean"], (6.0 + 3.0 + 2.0) / 4.0);
    assert_eq!(place(&odds["diagnostics"][0]), "script-error scripts/rules.rhai:2");
}

#[test]
fn csv_columns_depend_on_the_question() {
    let pack = Pack::with_chest(r#"{"item": "gem", "chance": "0.25 + 0.25 * luck", "count": 2}"#);
    let csv = |flags: &str| pack.run(&format!("odds chest --format csv {flags}")).succeeds().stdout;
    assert_eq!(csv(""), "item,name,chance,mean,method,error\r\ngem,,0.25,0.5,exact,0\r\n");
    assert_eq!(csv("--item gem"), "count,chance,method\r\n0,0.75,exact\r\n2,0.25,exact\r\n");
    assert_eq!(
        csv("--sweep luck=-0.5,1"),
        "luck,item,chance,mean,method\r\n-0.5,gem,0.125,0.25,exact\r\n1,gem,0.5,1,exact\r\n"
    );
}

#[test]
fn csv_is_safe_to_open_in_a_spreadsheet() {
    let pack = Pack::with_chest(r#"{"item": "gem"}"#)
        .with("data/items.json", r#"{"items": [{"id": "gem", "name": "=宝石, \"big\""}]}"#);
    let run = pack.run("odds chest --format csv").succeeds().prints(r#"gem,"'=宝石, ""big""",1,1"#);
    assert!(run.stdout.starts_with('\u{feff}'));
}

#[test]
fn without_a_table_it_lists_the_tables() {
    for format in ["human", "csv", "json"] {
        let listed =
            lootsmith(&format!("list examples/gacha --format {format}")).succeeds().prints("five_star");
        let run = lootsmith(&format!("odds --pack examples/gacha --format {format}")).succeeds();
        assert_eq!(run.notes("lootsmith odds TABLE").stdout, listed.stdout);
    }
}
