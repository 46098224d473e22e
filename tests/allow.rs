//! Allowing a code.

use crate::support::{Pack, codes, place};

const REPEATED_ROWS: &str = r#""rows": [{"item": "coal"}, {"item": "gem"}, {"item": "coal"}]"#;

/// Two tables that each get `repeated-row`, on lines 2 and 3.
fn with_two_warnings(first_keys: &str) -> Pack {
    Pack::with_data(&format!(
        "{{\"loot_tables\": {{\n\"a\": {{{first_keys}{REPEATED_ROWS}}},\n\"b\": {{{REPEATED_ROWS}}}}}}}"
    ))
}

#[test]
fn a_definition_allows_a_code_only_for_itself() {
    assert_eq!(codes(&with_two_warnings("").json("check")), ["repeated-row"; 2]);
    let report = with_two_warnings(r#""allow": ["repeated-row"], "#).json("check");
    assert_eq!(codes(&report), ["repeated-row"]);
    assert_eq!(report["diagnostics"][0]["line"], 3);
}

#[test]
fn a_manifest_allows_a_code_only_for_its_own_pack() {
    let pack = with_two_warnings("").with("pack.json", r#"{"allow": ["repeated-row"]}"#);
    pack.run("check --deny-warnings").succeeds();
    pack.write("../mod/data/mod.json", format!(r#"{{"loot_tables": {{"c": {{{REPEATED_ROWS}}}}}}}"#));
    let report = pack.json("check --pack . ../mod");
    assert_eq!(codes(&report), ["repeated-row"]);
    assert_eq!(report["diagnostics"][0]["file"], "data/mod.json");
}

#[test]
fn a_comment_allows_a_code_for_the_function_below() {
    let pack = Pack::with_script(
        "// allow: integer-division\n\
         fn chest(ctx) { drop(\"gem\", between(1, 9) / 2 + half()); }\n\
         fn half() { between(1, 9) / 2 }",
    );
    let report = pack.json("check");
    assert_eq!(codes(&report), ["integer-division"]);
    assert_eq!(place(&report["diagnostics"][0]), "integer-division scripts/rules.rhai:3");
}

#[test]
fn an_allow_that_does_nothing_is_reported() {
    for (code, reason) in
        [("repeated-row", "not reported here"), ("repeated-rwo", "did you mean \"repeated-row\"?")]
    {
        let pack = Pack::with_chest(&format!(r#"{{"item": "gem", "allow": ["{code}"]}}"#));
        pack.run("check --deny-warnings").exits(1).prints("warning[unused-allow]").prints(reason);
    }
}

#[test]
fn an_error_cannot_be_allowed() {
    let report = Pack::with_chest(r#"{"item": "ruby", "allow": ["unknown-item"]}"#).failure("check");
    assert_eq!(codes(&report), ["unknown-item", "unused-allow"]);
}
