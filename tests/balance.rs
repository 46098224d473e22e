//! The combat model. The figures are those of its specification's worked example.

use serde_json::{Value, json};

use crate::support::{
    Pack, assert_exact, assert_observed, assert_within, codes, field, list, nonempty_list, number, place,
    text,
};

const SINGLE_ROLL: &str = "single_roll";
const INDEPENDENT: &str = "independent";
const MODELS: [&str; 2] = [SINGLE_ROLL, INDEPENDENT];

fn model(roll_model: &str) -> Pack {
    let pack = Pack::copy_of("examples/combat");
    pack.edit("combat.json", r#""allow": ["attribute-stacking"],"#, "");
    pack.edit("combat.json", r#""single_roll""#, &format!("\"{roll_model}\""));
    pack
}

#[track_caller]
fn assert_rounded(actual: &Value, expected: f64) {
    assert_within(actual, expected, 1e-6);
}

#[test]
fn coefficients_are_as_published() {
    let expected = [
        ("/coefficients/armor/a", [65.0, 65.0]),
        ("/coefficients/armor/c", [1.0, 1.0]),
        ("/coefficients/dodge/a", [90.09901, 89.473684]),
        ("/coefficients/dodge/c", [1.01, 0.95]),
        ("/coefficients/parry/a", [72.079208, 71.578947]),
        ("/coefficients/parry/c", [1.01, 0.95]),
        ("/coefficients/crit/a", [109.89011, 80.0]),
        ("/coefficients/hit/a", [109.89011, 104.166667]),
        ("/coefficients/dps_per_attack_power", [0.084531, 0.088723]),
        ("/swing_factor", [0.91, 0.867]),
        ("/systems/equipment/health", [2560.0, 2560.0]),
        ("/systems/equipment/armor", [896.0, 896.0]),
    ];
    for (index, name) in MODELS.into_iter().enumerate() {
        let report = model(name).json("balance combat.json --level 60");
        for (path, figures) in expected {
            assert_rounded(report.pointer(path).unwrap(), figures[index]);
        }
        for name in ["strength", "agility", "stamina"] {
            assert_exact(&report["composite_values"][name], 1.0);
        }
        for (rating, rate) in
            [("armor", 0.35), ("dodge", 0.15), ("parry", 0.15), ("crit", 0.25), ("hit", 0.96)]
        {
            assert_exact(&report["standard"]["rates"][rating], rate);
        }
        let marginal_values = report["standard"]["marginal_values"].as_object().unwrap();
        assert!(marginal_values.contains_key("parry") && marginal_values.len() > 1, "{marginal_values:?}");
        for (attribute, value) in marginal_values {
            assert_exact(value, if attribute == "parry" { 1.25 } else { 1.0 });
        }
        for check in nonempty_list(&report["review"]) {
            assert!(check["passed"] == true || check["name"] == "stacking", "{check}");
        }
    }
}

#[test]
fn the_standard_player_is_as_published() {
    let expected = [
        ("/growth", [5.0, 64.0, 5.0, 64.0]),
        ("/standard/attributes/health", [500.0, 6400.0, 500.0, 6400.0]),
        ("/standard/attributes/attack_power", [250.0, 3200.0, 250.0, 3200.0]),
        ("/standard/attributes/armor", [175.0, 2240.0, 175.0, 2240.0]),
        ("/standard/attributes/dodge", [49.50495, 633.663366, 52.631579, 673.684211]),
        ("/standard/attributes/parry", [39.60396, 506.930693, 42.105263, 538.947368]),
        ("/standard/attributes/crit", [82.417582, 1054.945055, 60.0, 768.0]),
        ("/standard/attributes/hit", [32.967033, 421.978022, 31.25, 400.0]),
        ("/standard/weapon_dps", [21.132713, 270.498732, 22.180818, 283.914471]),
        ("/standard/dps", [42.265427, 540.997464, 44.361636, 567.828942]),
        ("/standard/ehp", [1022.823331, 13092.138631, 1064.679265, 13627.894597]),
        ("/standard/edps", [51.141167, 654.606932, 53.233963, 681.39473]),
        ("/standard/kill_seconds", [20.0; 4]),
        ("/fight_seconds", [20.0; 4]),
        ("/fight_seconds_with_skills", [15.0; 4]),
    ];
    let tables = MODELS.map(|name| model(name).json("balance combat.json --levels 1..60"));
    let first_and_last_levels = tables.iter().flat_map(|table| [&table["levels"][0], &table["levels"][59]]);
    for (column, level) in first_and_last_levels.enumerate() {
        for (path, figures) in expected {
            assert_rounded(level.pointer(path).unwrap(), figures[column]);
        }
    }
}

fn evaluate_build(roll_model: &str, build: &str) -> Value {
    model(roll_model).json(&format!("balance combat.json --build {build}"))["build"].take()
}

#[test]
fn builds_are_as_published() {
    // The columns are EHP, EDPS, and the marginal values of dodge, parry and hit.
    let expected = [
        (SINGLE_ROLL, "dodge=3000", json!([17932.827264, 654.606932, 0.730066, 1.712175, 1.0]), false),
        (INDEPENDENT, "dodge=3000", json!([18581.454968, 681.39473, 0.733414, 1.25, 1.0]), false),
        (
            SINGLE_ROLL,
            "dodge=3000,parry=3000",
            json!([51193.986889, 654.606932, 4.168329, 4.421491, 1.0]),
            true,
        ),
        (
            INDEPENDENT,
            "dodge=3000,parry=3000",
            json!([27513.083611, 681.39473, 0.733414, 0.84421, 1.0]),
            false,
        ),
        (SINGLE_ROLL, "dodge=20000", json!([null, 654.606932, null, null, 1.0]), true),
        (INDEPENDENT, "dodge=20000", json!([54780.549991, 681.39473, 0.248773, 1.25, 1.0]), false),
        (SINGLE_ROLL, "hit=1000", json!([13092.138631, 683.380863, 1.0, 1.25, 0.0]), false),
        (INDEPENDENT, r#"{"hit":1000}"#, json!([13627.894597, 709.786177, 1.0, 1.25, 0.0]), false),
    ];
    let columns =
        ["/ehp", "/edps", "/marginal_values/dodge", "/marginal_values/parry", "/marginal_values/hit"];
    for (roll_model, build, figures, overflows) in expected {
        let found = evaluate_build(roll_model, build);
        for (path, figure) in columns.into_iter().zip(list(&figures)) {
            let actual = found.pointer(path).expect(path);
            match figure.as_f64() {
                Some(figure) => assert_rounded(actual, figure),
                None => assert_eq!(actual, &Value::Null),
            }
        }
        assert_eq!(found["table_overflow"], overflows, "{build}");
    }
    assert_eq!(evaluate_build(SINGLE_ROLL, "dodge=3000")["best_next"], json!(["parry"]));
    assert_exact(&evaluate_build(SINGLE_ROLL, "health=100,stamina=50")["attributes"]["health"], 150.0);
}

#[test]
fn dodge_is_worth_twice_as_much_once_the_table_overflows() {
    let below = evaluate_build(SINGLE_ROLL, "dodge=5881.65");
    let above = evaluate_build(SINGLE_ROLL, "dodge=5881.67");
    assert_eq!(below["table_overflow"], false);
    assert_eq!(above["table_overflow"], true);
    assert_within(&above["marginal_values"]["dodge"], 2.0 * number(&below["marginal_values"]["dodge"]), 1e-4);
}

#[test]
fn a_build_that_cannot_be_hit_has_no_effective_health() {
    assert!(evaluate_build(SINGLE_ROLL, "dodge=17529.65")["ehp"].is_f64());
    assert!(field(&evaluate_build(SINGLE_ROLL, "dodge=17529.67"), "ehp").is_null());
}

#[test]
fn duels_agree_with_the_exact_figures() {
    let expected = [
        (SINGLE_ROLL, 1.0, 21.181017, 19.031955, 0.075057),
        (INDEPENDENT, 1.0, 20.991926, 18.994359, 0.080561),
        (SINGLE_ROLL, 0.1, 20.030190, 19.361737, 0.023842),
        (INDEPENDENT, 0.1, 20.092272, 19.466174, 0.025449),
    ];
    for (name, swing, kill, length, draws) in expected {
        let pack = model(name);
        pack.edit("combat.json", r#""swing_seconds": 1"#, &format!(r#""swing_seconds": {swing}"#));
        let duel = |second: &str| {
            pack.json(&format!("balance combat.json --duel standard {second} -n 40000 --seed 1"))["duel"]
                .take()
        };
        let even = duel("standard");
        let one_sided = duel("attack_power=0,weapon_dps=0");
        // A kill's standard deviation is under 4.2 s at one swing a second.
        let tolerance = 4.0 * 4.2 * f64::sqrt(swing / 40_000.0);
        assert_within(&one_sided["mean_seconds"], kill, tolerance);
        assert_within(&even["mean_seconds"], length, tolerance);
        assert_observed(&even["draws"], draws, 40_000);
        assert_observed(&even["first_wins"], (1.0 - draws) / 2.0, 40_000);
    }
    let stalemate = &model(SINGLE_ROLL).json("balance combat.json --duel dodge=20000 dodge=20000")["duel"];
    assert_eq!(stalemate["timeouts"], json!(1.0));
    assert!(field(stalemate, "mean_seconds").is_null());
}

#[test]
fn only_the_single_roll_rewards_stacking() {
    let [single, independent] = MODELS.map(|name| model(name).json("balance combat.json"));
    let found: Vec<_> = list(&single["stacking"])
        .iter()
        .map(|found| (found["attributes"].clone(), number(&found["from"])))
        .collect();
    assert_eq!(found, [(json!(["dodge"]), 0.5), (json!(["parry"]), 0.35), (json!(["dodge", "parry"]), 0.05)]);
    assert!(number(&single["stacking"][2]["unhittable_at"]) <= 0.5);
    assert_eq!(codes(&single), vec!["attribute-stacking"; 3]);
    assert_eq!(codes(&independent), Vec::<&str>::new());
}

#[test]
fn every_growth_curve_gives_its_values() {
    let table =
        format!(r#"{{"kind": "table", "values": {:?}}}"#, Vec::from_iter((1..=60).map(|level| level * 3)));
    let curves = [
        (r#"{"kind": "piecewise", "points": [[1, 2], [5, 10], [60, 10]]}"#, 6.0),
        (r#"{"kind": "polynomial", "coefficients": [1, 0, 2]}"#, 19.0),
        (&table, 9.0),
    ];
    for (curve, at_three) in curves {
        let pack = model(INDEPENDENT);
        pack.edit("combat.json", r#"{"kind": "linear", "offset": 4}"#, curve);
        assert_exact(
            &pack.json("balance combat.json --level 3")["standard"]["attributes"]["health"],
            100.0 * at_three,
        );
    }
}

#[test]
fn impossible_parameters_name_their_line_and_numbers() {
    let faults = [
        (r#""total": 0.25"#, r#""total": 0.05"#, 15, "0.05 is below its \"other\" of 0.1"),
        (r#""total": 0.25"#, r#""total": 0.7"#, 16, "crit 0.7 is 1, which must stay below hit 0.96"),
        (
            r#""linear", "offset": 4"#,
            r#""polynomial", "coefficients": [100, -1]"#,
            7,
            "falls from 99 at level 1 to 98",
        ),
        (r#""gems": 0.1"#, r#""gems": 0.2"#, 29, "sum to 1.1"),
        (r#""fight_seconds": 20"#, r#""fight_seconds": 1e-300"#, 11, "too extreme"),
    ];
    for (old, new, line, reason) in faults {
        let pack = model(SINGLE_ROLL);
        pack.edit("combat.json", old, new);
        for command in ["check", "balance combat.json"] {
            let fault = &pack.failure(command)["diagnostics"][0];
            assert_eq!(place(fault), format!("conflicting-parameters combat.json:{line}"));
            assert!(text(&fault["message"]).contains(reason), "{fault}");
        }
    }
}

#[test]
fn a_pinned_constant_keeps_the_standard_player_and_shows_its_drift() {
    let pack = model(SINGLE_ROLL);
    let report = pack.json("balance combat.json --pin dodge.c=0.92647");
    assert_exact(&report["standard"]["rates"]["dodge"], 0.15);
    assert_exact(&report["standard"]["marginal_values"]["dodge"], 1.0);
    // EHP is proportional to 1 / (1.01 − q), and q rises by (C − q)² / (C·A·f) a point.
    let slope = |q: f64| ((0.92647 - q) / (1.01 - q)).powi(2);
    assert_exact(&report["pins"][0]["drift"][0]["drift"], slope(0.0) / slope(0.1) - 1.0);
    assert_eq!(pack.json("balance combat.json --pin dodge.c=1.01")["pins"][0]["max_drift"], 0.0);
    pack.run("balance combat.json --pin dodge.c=1.01")
        .prints("It stays linear: every point is worth 1 times");
    assert_exact(&pack.json("balance combat.json --pin armor.a=65")["coefficients"]["armor"]["c"], 1.0);
    pack.run("balance combat.json --pin dodge.c=0.1").exits(2).notes("0.1");
}

#[test]
fn gear_is_ranked_by_worth_and_tables_by_what_they_drop() {
    let pack = model(SINGLE_ROLL);
    let report = pack.json("balance combat.json");
    let ranked: Vec<_> = list(&report["items"]).iter().map(|item| text(&item["item"])).collect();
    assert_eq!(ranked, ["war_axe", "tower_shield", "hawk_eye", "shadow_cloak", "leather_cap"]);
    assert_exact(&report["items"][0]["worth"], 60.0 + 40.0 * 20.0 * 0.65 * 0.91);
    assert_exact(&report["items"][1]["worth"], 300.0 + 80.0 * 1.25);
    // Only the last 4% to hit count.
    assert_exact(&report["items"][2]["worth"], 6400.0 * 0.04 / 0.91);
    assert_exact(&report["tables"][1]["worth"], 0.2 * 50.0 + 0.05 * 200.0);
    pack.edit("data/gear.json", r#""stamina""#, r#""stamnia""#);
    assert_eq!(pack.failure("check")["diagnostics"][0]["help"], "did you mean \"stamina\"?");
}

#[test]
fn the_level_table_opens_in_excel() {
    let pack = model(INDEPENDENT);
    pack.edit("combat.json", r#""gems": 0.1, "pets""#, r#""宝石": 0.1, "=pets""#);
    let csv = pack.run("balance combat.json --levels 1..60 --format csv").succeeds().stdout;
    assert!(csv.starts_with("\u{feff}level,growth,health,"));
    assert!(csv.contains(",宝石.health,"));
    assert!(csv.contains(",'=pets.health,"));
    assert!(csv.split("\r\n").nth(60).unwrap().starts_with("60,64,6400,"));
}

#[test]
fn watch_shows_how_coefficients_moved() {
    let pack = model(INDEPENDENT);
    let watch = pack.start("watch");
    watch.line_with("tests passed");
    pack.edit("combat.json", r#""health_per_growth": 100"#, r#""health_per_growth": 200"#);
    watch.line_with("armor.a 65 → 130");
}

#[test]
fn a_model_inside_a_minecraft_pack_is_refused_with_a_reason() {
    let pack =
        Pack::copy_of("examples/minecraft_pack").with("combat.json", model(INDEPENDENT).bytes("combat.json"));
    pack.run("balance .").exits(2).notes("only a Lootsmith pack can have a combat model");
}
