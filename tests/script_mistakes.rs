//! What people new to Rhai write, and what they are told.

use crate::support::{Pack, assert_exact, codes, list, place, text};

/// The findings of `check` that have this code. The pack must load.
#[track_caller]
fn places(pack: &Pack, code: &str) -> Vec<String> {
    list(&pack.json("check")["diagnostics"]).iter().filter(|found| found["code"] == code).map(place).collect()
}

#[test]
fn a_returned_item_gets_a_warning() {
    let pack = Pack::copy_of("tests/packs/script-return");
    assert_eq!(places(&pack, "discarded-result"), ["discarded-result scripts/s.rhai:1"]);
    pack.edit("scripts/s.rhai", "return \"ruby\";", "drop(\"ruby\"); return;");
    assert_eq!(codes(&pack.json("check")), [""; 0]);
}

#[test]
fn the_result_of_roll_gets_a_warning() {
    let pack = Pack::copy_of("tests/packs/watch-loads-broken");
    assert_eq!(places(&pack, "misused-result"), ["misused-result scripts/s.rhai:1"]);
}

#[test]
fn the_result_of_replace_gets_a_warning_and_the_corrected_hook_none() {
    let pack = Pack::copy_of("tests/packs/script-uses-result-of-replace");
    assert_eq!(places(&pack, "misused-result"), ["misused-result scripts/smelt.rhai:5"]);
    pack.edit("scripts/smelt.rhai", "let bar = id.replace", "let bar = id; bar.replace");
    assert_eq!(codes(&pack.json("check")), [""; 0]);
    assert_exact(&pack.json("odds vein")["items"]["tin_bar"]["chance"], 0.75);

    pack.write(
        "scripts/smelt.rhai",
        r#"fn smelt(ctx, drops) { drops.for_each(|| this.item.replace("ore", "bar")); drops }"#,
    );
    pack.write("data/more.json", r#"{"items": [{"id": "barrel"}]}"#);
    assert_eq!(places(&pack, "unused-item"), ["unused-item data/more.json:1"]);
}

#[test]
fn fix_turns_habits_from_other_languages_into_rhai() {
    let pack = Pack::with_script(
        "function chest(ctx) {
            # Gems and coal.
            var lucky = ctx.luck > 0 and not has_none(ctx) or False;
            if lucky { drop('stone'); } elif Math.random() < 0.25 { drop('gem'); } else { drop('coal', randint(1, 3)); }
        }
        function has_none(ctx) { ctx.luck === 0 }",
    );
    pack.run("check --fix").succeeds();
    let odds = pack.json("odds chest");
    assert_exact(&odds["items"]["gem"]["chance"], 0.25);
    assert_exact(&odds["items"]["coal"]["mean"], 0.75 * 2.0);
    assert_exact(&pack.json("odds chest --luck 1")["items"]["stone"]["chance"], 1.0);
}

/// One statement for each kind of error that Rhai can give here while a script runs.
#[test]
fn every_failure_is_in_our_words() {
    for (statements, message) in [
        ("{ let x = 1; } print(x);", "no variable is called \"x\" here"),
        ("print(#{ a: 1 }.count);", "this map has no \"count\""),
        ("print([1] * ctx.event);", "\"*\" cannot be used on an array and a text"),
        ("let x = (); x.len();", "\"len\" cannot be used on a missing value"),
        (
            "let a = [1, \"a\"]; a.sort();",
            "this array can be sorted only if it has all whole numbers, all floats or all texts",
        ),
        ("let f = |a| a; f.call(1, 2);", "a closure is called with the wrong number of arguments"),
        ("math::abs(1);", "there is no module \"math\""),
        ("print(this);", "\"this\" has no value here"),
        ("if ctx.luck { }", "this needs true or false, not a float"),
        ("let a = [1]; print(a[ctx.luck]);", "this needs a whole number, not a float"),
        ("print(ctx.luck[0]);", "a float cannot have a whole number as an index"),
        ("let a = [1, 2]; print(a[2]);", "this array has no index 2, since its length is 2"),
        ("let a = \"\"; print(a[0]);", "this text is empty, so it has no index 0"),
        ("let a = 1; print(a[64]);", "a whole number has no bit 64"),
        ("for i in ctx.luck { }", "a loop cannot go through this value"),
        (
            "let a = [1]; a.for_each(|| a.push(1));",
            "a closure uses the variable that its method is working on",
        ),
        ("const A = [1]; A.push(2);", "this would change a constant"),
        ("let a = [1]; print(a.count);", "an array has no property \"count\""),
        ("let a = [1]; a.count = 2;", "an array has no property \"count\" that can be changed"),
        ("ctx.luck = 5;", "a script can read ctx, but cannot change it"),
        ("ctx[\"luck\"] = 5;", "a script can read ctx, but cannot change it"),
        ("print(5 % 0);", "5 % 0 has no result"),
        ("print(10 ** 30);", "10 ** 30 does not fit in a whole number"),
        ("print(2 ** -1);", "2 ** -1 is not a whole number"),
        ("parse_int(\"x\");", "the text \"x\" cannot be read as a number of this kind"),
        ("for i in range(0, 3, 0) { }", "this range has a step of 0"),
        ("throw;", "the script failed: it reached a throw"),
    ] {
        let report = Pack::with_script(&format!("\nfn chest(ctx) {{ {statements}\n}}")).failure("roll chest");
        let found = &report["diagnostics"][0];
        assert_eq!(text(&found["message"]), message, "{statements}");
        assert_eq!(place(found), "script-error scripts/rules.rhai:2", "{statements}");
    }
}
