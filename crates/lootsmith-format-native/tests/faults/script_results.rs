//! Loot that a script does not drop, results that do not exist, and `ctx`.

use lootsmith_diagnostics::Code;

use crate::pack::{Outcome, files, formula, hook, script};

const LOST: &str = "warning[discarded-result]";
const MISUSED: &str = "warning[misused-result]";

/// Statements in the script `fn f(ctx)`, beside the table `rare` and a few helpers.
fn row_script(body: &str) -> Outcome {
    let tables = r#"{"loot_tables": {
        "chest": {"rows": [{"script": "f"}, {"table": "rare"}]},
        "rare": {"item": "gem"}
    }}"#;
    let helpers = r#"
        fn choose() { pick(["gem", "coin"]) }
        fn choose_again() { choose() }
        fn give() { let id = choose(); drop(id); id }
    "#;
    files(&[("data/loot.json", tables), ("scripts/rules.rhai", &format!("fn f(ctx) {{ {body} }} {helpers}"))])
}

#[test]
fn loot_that_is_returned_or_left_lying() {
    for (body, help) in [
        (r#"if chance(0.2) { return "gem"; } drop("gem");"#, r#"drop("gem")"#),
        (r#""gem""#, r#"drop("gem")"#),
        (r#"if ctx.night { "gem" } else { drop("coin") }"#, r#"drop("gem")"#),
        (r#"switch ctx.level { 1 => "rare", _ => drop("coin") }"#, r#"roll("rare")"#),
        (r#"weighted([["gem", 1], ["coin", 3]])"#, "drop(…)"),
        (r#"let all = ["gem", "coin"]; all[between(0, 1)]"#, "drop(…)"),
        (r#"let id = if ctx.night { "gem" } else { "coin" }; return id;"#, "drop(…)"),
        (r#"ctx.biome + "_ore""#, "drop(…)"),
        (r#"#{ item: "gem", count: 2 }"#, "drop(item, count)"),
        (r#"let out = []; out.push(#{ item: "gem", count: 2 }); out"#, "for each"),
        ("choose_again()", "drop(…)"),
        (r#"choose(); drop("coin");"#, "drop(…)"),
        (r#"pick(["gem", "coin"]); drop("coin");"#, "drop(…)"),
    ] {
        row_script(body).gives(LOST, help);
    }
}

#[test]
fn results_that_do_no_harm() {
    for body in [
        r#"if ctx.night { return; } drop("gem")"#,
        r#"if ctx.night { return 0; } return drop("gem");"#,
        r#"if ctx.night { return "nothing"; } drop("gem"); "done""#,
        r#"drop("gem"); return "gem";"#,
        r#"let id = choose(); drop(id); id"#,
        r#"let all = ["gem", "coin"]; for id in all { drop(id); } all"#,
        "drop(choose_again());",
        "give(); give()",
        r#"switch ctx.level { 1 => drop("gem"), 2 => { roll("rare") } _ => () }"#,
        r#"try { drop("gem") } catch { roll("rare") }"#,
        r#"["gem", "coin"].map(|id| drop(id))"#,
        r#"["gem", "coin"].for_each(|| drop(this));"#,
    ] {
        row_script(body).passes();
    }
}

#[test]
fn the_result_of_an_action() {
    row_script(r#"let r = roll("rare"); if r.len() > 0 { drop("coin"); }"#).gives(MISUSED, "use a hook");
    row_script(r#"if drop("gem") == true { drop("coin"); }"#).gives(MISUSED, "drop returns nothing");
    row_script(r#"for stack in roll("rare") { drop(stack.item); }"#).gives(MISUSED, "roll returns nothing");
    script(r#"fn h(c, d) { drop("coin") }"#).gives(MISUSED, "drop returns nothing");
}

#[test]
fn the_result_of_a_method_that_works_in_place() {
    for (body, words) in [
        (r#"let id = d[0].item; drop(id.replace("_ore", "_bar"));"#, "id.replace(…); as a statement"),
        (r#"let id = d[0].item; drop(replace(id, "_ore", "_bar"));"#, "replace works in place"),
        (r#"let id = d[0].item; drop(id.remove("raw_"));"#, "remove works in place"),
        (r#"d = d.push(#{ item: "gem", count: 1 });"#, "push works in place"),
        ("d.reverse().truncate(1);", "reverse works in place"),
        ("print(`${d[0].item.trim()}`);", "trim works in place"),
        ("d = d.sort(|a, b| a.count - b.count);", "write order"),
        (r#"d = d.map(|s| s.item.replace("a", "b"));"#, "replace works in place"),
        ("d = d.retain(|s| s.count > 1);", "d.filter(…)"),
    ] {
        hook(body).gives(MISUSED, words);
    }
    script("fn h(c, d) { d.truncate(1) }").gives(MISUSED, "truncate works in place");
    script("fn h(c, d) { d.retain(|s| s.count > 1) }").gives(MISUSED, "entries that it removed");
    script("fn h(c, d) { outer(d) } fn outer(d) { inner(d) } fn inner(d) { d.reverse() }")
        .gives(MISUSED, "reverse");
    assert_eq!(formula("when", r#"[2, 1].sort() == [1, 2]"#).count(Code::MisusedResult), 1);
}

#[test]
fn methods_that_are_used_well() {
    for body in [
        r#"d[0].item.replace("_ore", "_bar");"#,
        "if c.night { d.reverse() } else { d.truncate(1) }",
        "let first = d.remove(0); d.push(first);",
        r#"let m = #{ a: 1 }; drop("gem", m.remove("a"));"#,
        r#"let removed = d.retain(|s| s.count > 1); drop("gem", removed.len());"#,
    ] {
        hook(body).passes();
    }
    script("fn h(c, d) { d.shorten(); d } fn shorten() { this.truncate(1) }").passes();
    script("fn h(c, d) { trim(d) } fn trim(d) { d.extract(0, 1) }").passes();
}

#[test]
fn a_change_to_the_context() {
    let warning = "warning[lost-assignment]";
    row_script("ctx.luck = 5;").gives(warning, "let luck = ctx.luck;");
    row_script(r#"ctx["level"] += 1;"#).gives(warning, "let level = ctx.level;");
    row_script("[1].for_each(|| ctx.luck += 1);").gives(warning, "grant");
    hook(r#"c.biome.replace("cave", "deep");"#).gives(warning, "let biome = c.biome;");
    row_script("let luck = ctx.luck; luck += 1; print(luck);").passes();
}

#[test]
fn something_else_may_be_called_ctx() {
    for body in [
        "drops.filter(|ctx| ctx.count > 1)",
        r#"drops.filter(|ctx| [1, 2].some(|n| ctx.count == n) && ctx.item == "gem")"#,
        "drops.map(|ctx| { ctx.count = 2; ctx })",
        "let level = |ctx| ctx.level; drops.extract(0, level.call(ctx))",
        "for ctx in drops { drop(ctx.item); } drops",
    ] {
        script(&format!("fn h(ctx, drops) {{ {body} }}")).passes();
    }
    script("fn h(ctx, drops) { drops.filter(|ctx| ctx.cuont > 1) }")
        .gives("error[unknown-name]", r#""count""#);
    script("fn h(ctx, drops) { drops.filter(|s| ctx.count > 1) }")
        .gives("error[unknown-name]", "no input or value");
}
