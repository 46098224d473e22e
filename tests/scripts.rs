//! What scripts can do, and the guards that end a runaway one at its line.

use crate::support::{Pack, assert_exact, assert_within, codes, place};

/// A pack whose script has this statement, and the function that holds it, on line 3.
fn with_statement(statement: &str) -> Pack {
    Pack::with_script(&format!("// A chest.\n\nfn chest(ctx) {{ drop(\"gem\"); {statement}\n}}"))
}

/// Every command that runs the script ends with this diagnostic and status 1.
#[track_caller]
fn assert_stopped(pack: &Pack, expected: &str) {
    for command in
        ["roll chest --seed 1", "roll chest --seed 1 --trace", "simulate chest -n 100 --seed 1", "odds chest"]
    {
        assert_eq!(place(&pack.failure(command)["diagnostics"][0]), expected, "{command}");
    }
}

#[test]
fn each_draw_has_its_distribution() {
    for (call, mean) in [
        ("if chance(0.3) { 1 } else { 0 }", 0.3),
        ("between(1, 6.0)", 3.5),
        ("binomial(10, 0.25)", 2.5),
        ("pick([1, 2, 9])", 4.0),
        ("weighted([[1, 3], [5, 1.0]])", 2.0),
    ] {
        let odds = with_statement(&format!("drop(\"coal\", {call});")).json("odds chest");
        assert_eq!(odds["method"], "exact");
        assert_exact(&odds["items"]["coal"]["mean"], mean);
    }
}

#[test]
fn a_hook_rewrites_the_stacks_and_its_own_drops_come_after() {
    let pack = Pack::with_chest(r#"{"item": "gem", "rolls": 3, "hook": "crush"}"#).with(
        "scripts/rules.rhai",
        r#"fn crush(ctx, drops) { drop("stone"); [#{ item: "coal", count: drops.len() * 10 }] }"#,
    );
    let drops = serde_json::json!([{"item": "coal", "count": 30}, {"item": "stone", "count": 1}]);
    assert_eq!(pack.json("roll chest")["events"][0]["drops"], drops);
}

#[test]
fn an_endless_loop_is_stopped() {
    assert_stopped(&with_statement("loop { }"), "limit scripts/rules.rhai:3");
}

#[test]
fn a_limit_points_at_the_line_that_runs_away_and_not_at_its_function() {
    for statement in ["loop { }", r#"let text = "x"; loop { text += text; }"#, "deeper(1);"] {
        let script =
            format!("fn deeper(n) {{ deeper(n + 1) }}\nfn chest(ctx) {{\n drop(\"gem\");\n {statement}\n}}");
        assert_stopped(&Pack::with_script(&script), "limit scripts/rules.rhai:4");
    }
}

#[test]
fn an_endless_loop_through_a_closure_is_stopped() {
    let report = with_statement("loop { [1, 2, 3].map(|n| n + 1); }").failure("roll chest");
    assert_eq!(place(&report["diagnostics"][0]), "limit scripts/rules.rhai:3");
}

#[test]
fn runaway_recursion_is_stopped() {
    let pack = Pack::with_script("\n\nfn chest(ctx) { deeper(1); } fn deeper(n) { deeper(n + 1) }");
    assert_stopped(&pack, "limit scripts/rules.rhai:3");
}

#[test]
fn a_growing_string_or_array_is_stopped() {
    assert_stopped(
        &with_statement(r#"let text = "x"; loop { text += text; }"#),
        "limit scripts/rules.rhai:3",
    );
    assert_stopped(&with_statement("let all = [1]; loop { all += all; }"), "limit scripts/rules.rhai:3");
}

#[test]
fn a_hook_that_rolls_its_own_table_is_stopped() {
    // The first is found at load, and the second only when it runs.
    for table in ["\"chest\"", "ctx.event"] {
        let pack = Pack::with_chest(r#"{"item": "gem", "hook": "again"}"#)
            .with("scripts/rules.rhai", format!("fn again(ctx, drops) {{\n roll({table});\n drops\n}}"));
        assert_stopped(&pack, "table-cycle scripts/rules.rhai:2");
    }
}

#[test]
fn padding_can_neither_hang_nor_fill_the_memory() {
    with_statement(r#"let text = "x"; text.pad(10, "");"#).run("roll chest").succeeds();
    for statement in [
        r#"let text = "x"; text.pad(9000000000, "y");"#,
        r#"let text = "x"; text.pad(9000000000, 'y');"#,
        "let all = []; all.pad(9000000000, 1);",
    ] {
        assert_stopped(&with_statement(statement), "limit scripts/rules.rhai:3");
    }
}

#[test]
fn there_is_no_sleep_clock_or_import() {
    for (statement, code) in [
        ("sleep(1000);", "unknown-function"),
        ("timestamp();", "unknown-function"),
        ("eval(\"1\");", "syntax"),
        ("import \"other\";", "syntax"),
    ] {
        let report = with_statement(statement).failure("check");
        assert_eq!(place(&report["diagnostics"][0]), format!("{code} scripts/rules.rhai:3"));
    }
}

#[test]
fn a_limit_cannot_be_caught() {
    for statement in [
        "try { loop { } } catch { }",
        "loop { try { loop { } } catch { } }",
        r#"try { let text = "x"; loop { text += text; } } catch { }"#,
        "try { chest(ctx); } catch { }",
    ] {
        let report = with_statement(statement).failure("roll chest");
        assert_eq!(place(&report["diagnostics"][0]), "limit scripts/rules.rhai:3", "{statement}");
    }
}

#[test]
fn a_script_can_catch_what_it_throws() {
    let odds = with_statement(r#"try { throw "oops"; } catch { drop("coal"); }"#).json("odds chest");
    assert_exact(&odds["items"]["coal"]["chance"], 1.0);
}

#[test]
fn a_wrong_argument_fails_the_whole_event() {
    for (statement, code) in [
        (r#"drop("co" + "la");"#, "unknown-item"),
        (r#"drop("coal", ctx.luck - 1);"#, "script-error"),
        (r#"drop("coal", ctx.luck + 1.5);"#, "script-error"),
        ("between(ctx.luck + 2, 1);", "reversed-range"),
        ("pick([]);", "script-error"),
        ("chance(0.0 / ctx.luck);", "script-error"),
        ("ctx.event > 3;", "script-error"),
    ] {
        let report = with_statement(statement).failure("roll chest");
        assert_eq!(codes(&report), [code], "{statement}");
        assert_eq!(report["diagnostics"][0]["line"], 3);
        assert_eq!(report["events"], serde_json::json!([]));
    }
}

#[test]
fn predicates_and_comparators_work_on_arrays_and_maps() {
    for (statements, count) in [
        ("let a = [0.5, 9.5, 2.5]; a.sort(|x, y| y - x); a[0] * 2.0", 19.0),
        ("[[1, 7], [0, 8], [1, 9]].order_by(|x, y| x[0] - y[0])[1][1]", 7.0),
        ("[3, 1, 2].order(|x, y| x < y)[2]", 3.0),
        ("let a = [1, 3, 4, 6, 7]; a.dedup(|x, y| x % 2 == y % 2); a.len()", 3.0),
        ("[5, 6, 7].filter(|x, i| i > 0)[0]", 6.0),
        ("[5, 6, 7].filter(|| this > 6)[0]", 7.0),
        ("let a = [5, 6, 7]; 10 * a.drain(|x| x > 6).len() + a.len()", 12.0),
        ("let a = [5, 6, 7]; 10 * a.retain(|x| x > 6).len() + a.len()", 21.0),
        ("let m = #{ a: 1, b: 2, c: 3 }; 10 * m.retain(|k, v| v > 2).len() + m.len()", 21.0),
        ("#{ a: 1, b: 2 }.filter(|k, v| k == \"b\").b", 2.0),
        ("[5, 6, 5].index_of(|x| x == 5, -2) + [5, 6].find(|x| x > 5)", 8.0),
        ("if [1, 2].some(|x| x > 1) && !([1, 2].all(|x| x > 1)) { 4 } else { 5 }", 4.0),
    ] {
        let odds =
            with_statement(&format!("let n = {{ {statements} }}; drop(\"coal\", n);")).json("odds chest");
        assert_exact(&odds["items"]["coal"]["mean"], count);
    }
}

#[test]
fn a_typo_in_a_predicate_or_a_comparator_fails_the_event() {
    for statement in [
        "let a = [1, 2]; let price = #{}; a.sort(|x, y| price[`${x}`]);",
        "let a = [1, 2]; a.sort(|x, y| \"first\");",
        "let a = [1, 2]; a.dedup(|x, y| { throw \"no\" });",
        "let a = [1, 2].filter(|x| x);",
        "let a = [1, 2].some(|x| if x > 1 { true });",
        "let a = #{ a: 1 }.filter(|k, v| v);",
    ] {
        assert_stopped(&with_statement(statement), "script-error scripts/rules.rhai:3");
    }
}

#[test]
fn a_draw_with_thousands_of_results_is_exact() {
    let odds = Pack::copy_of("tests/packs/binomial").json("odds t");
    assert_eq!(odds["method"], "exact");
    assert_within(&odds["items"]["a"]["mean"], 500_000.0, 1e-6);
}

#[test]
fn a_failure_names_its_own_file_and_line_among_many() {
    let pack = Pack::with_script("fn chest(ctx) { fail(ctx.luck); }")
        .with("scripts/a_empty.rhai", "")
        .with("scripts/b_returns.rhai", "fn b() {\r}\r\n\r")
        .with("scripts/c_no_last_break.rhai", "fn c() { } // c")
        .with("scripts/d_open_comment.rhai", "fn d() { }\n/* d")
        .with(
            "scripts/e_fails.rhai",
            "fn fail(n) {\n if n > 0 { b(); c(); d(); }\n [1].map(|x|\n x % 0) }\n",
        );
    assert_eq!(codes(&pack.json("check")).iter().filter(|code| **code == "unused-function").count(), 0);
    assert_eq!(place(&pack.failure("roll chest")["diagnostics"][0]), "script-error scripts/e_fails.rhai:4");
}

#[test]
fn a_script_cannot_close_the_block_of_another() {
    let pack = Pack::with_script("fn chest(ctx) {").with("scripts/z.rhai", "}");
    assert_eq!(codes(&pack.failure("check")), ["syntax", "syntax"]);
}

#[test]
fn the_limit_on_lines_is_the_one_that_its_message_names() {
    let pack = Pack::with_script("fn chest(ctx) { last(); }\n");
    let write_lines =
        |total: usize| pack.write("scripts/z.rhai", "\n".repeat(total - 2) + "fn last() { throw; }\n");
    write_lines(65_334);
    assert_eq!(place(&pack.failure("roll chest")["diagnostics"][0]), "script-error scripts/z.rhai:65333");
    write_lines(65_335);
    let report = pack.failure("check");
    assert_eq!(report["diagnostics"][0]["message"], "the scripts have more than 65,334 lines in all");
}

#[test]
fn a_closure_captures_a_variable_that_has_the_name_of_a_function_in_another_script() {
    let pack = with_statement(r#"let bonus = 2; drop("coal", [3].map(|n| n * bonus)[0]);"#)
        .with("scripts/a.rhai", "fn bonus() { 7 }");
    assert_exact(&pack.json("odds chest")["items"]["coal"]["mean"], 6.0);
}
