//! The ways to allow a code.

use crate::pack::{hook, layers, script};

#[test]
fn comments_as_people_type_them() {
    let under = |comment: &str| hook(&format!("{comment}\n    drop(\"gem\", c.level / 5);"));
    under("//allow: integer-division").passes();
    under("// allow: integer-division because five levels, roughly, make a tier").passes();
    under("// allow: integer-division, since tiers are whole").passes();
    under("// allow:integer-division (tiers)").passes();
    under("// allow: integer-division, lost-asignment").gives("warning[unused-allow]", "lost-assignment");
    under("// we allow: anything").gives("warning[integer-division]", "");
    script("fn h(c, d) { drop(\"gem\", c.level / 5); d } // allow: integer-division").passes();
}

#[test]
fn a_pack_speaks_for_those_under_it_but_not_above() {
    let allow = ("pack.json", r#"{"allow": ["empty-table"]}"#);
    let empty = |name: &str| format!(r#"{{"loot_tables": {{"{name}": {{"item": "nothing"}}}}}}"#);
    layers(&[&[("data/a.json", &empty("low"))], &[("data/a.json", "{}"), allow]]).passes();
    layers(&[&[("data/a.json", &empty("low")), allow], &[("data/a.json", &empty("high"))]])
        .gives("warning[empty-table]", "high");
}
