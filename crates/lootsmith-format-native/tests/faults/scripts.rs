//! Scripts that fail or do nothing.

use crate::pack::{hook, script};

#[test]
fn arguments_of_the_wrong_type() {
    hook(r#"drop(2, "gem");"#).gives("error[wrong-type]", "drop(item, count)");
    hook(r#"if chance("5%") { drop("gem"); }"#).gives("error[wrong-type]", "0.05");
    hook(r#"drop("gem", "2");"#).gives("error[wrong-type]", "without quotes");
    hook(r#"let id = "gem"; if chance(0.05) { drop(id, c.level); }"#).passes();
}

#[test]
fn misspelt_properties() {
    hook(r#"for s in d { drop("gem", s.cuont); }"#).gives("error[unknown-name]", r#""count""#);
    hook(r#"drop("gem", d[0].cuont);"#).gives("error[unknown-name]", r#""count""#);
    hook("d = d.filter(|s| c.levle > 5);").gives("error[unknown-name]", r#""level""#);
    hook("let all = d; d = d.filter(|s| c.level > s.count && all.len > 0 && !s.item.is_empty);").passes();
    hook(r#"let m = #{ mount: 1 }; m.bonus = 2; drop("gem", m.mount + m.bonus);"#).passes();
    hook(r#"let m = #{}; for s in d { m[s.item] = s.count; } drop("coin", m.gem);"#).passes();
    hook("try { d[9]; } catch (e) { print(e.message); }").passes();
}

#[test]
fn texts_that_can_never_be_there() {
    let dropping_if = |test: &str| hook(&format!(r#"if {test} {{ drop("coin"); }}"#));
    let warning = "warning[constant-comparison]";
    dropping_if(r#"c.biome != "caev""#).gives(warning, r#""cave""#);
    dropping_if(r#"c.event == "chset""#).gives(warning, r#""chest""#);
    dropping_if(r#"d.some(|s| s.item != "gme")"#).gives(warning, r#""gem""#);
    dropping_if(r#"d[0].item == "gme""#).gives(warning, r#""gem""#);
    dropping_if("c.biome == cave").gives("error[unknown-name]", r#"quotes: "cave""#);
    dropping_if(r#"c.biome != "cave" && c.event == "chest" && d[0].item == "gem""#).passes();
    hook(r#"let m = #{ item: "rope", biome: "sea" }; print(m.item == "rope" && m.biome == "sea");"#).passes();
    hook(r#"let biome = "sea"; print(biome == "sea");"#).passes();
}

#[test]
fn results_that_are_thrown_away() {
    for body in [
        "d.filter(|s| s.count > 1);",
        "d.map(|s| #{ item: s.item, count: s.count * c.level });",
        "d.map(|s| s.count *= 2);",
        "if c.night { d.filter(|s| s.count > 1); }",
    ] {
        hook(body).gives("warning[discarded-result]", "keep the result");
    }
    for body in [
        "d = d.filter(|s| s.count > 1);",
        "d = if c.night { d.filter(|s| s.count > 1) } else { d };",
        "d.map(|s| drop(s.item));",
        "d.map(|| this.count *= 2);",
        r#"let n = 0; d.map(|s| n += s.count); drop("coin", n);"#,
        "let more = []; d.map(|s| more.push(s)); d += more;",
    ] {
        hook(body).passes();
    }
    script("fn h(c, d) { if c.night { d.filter(|s| s.count > 1) } else { d.map(|s| s) } }").passes();
}

#[test]
fn a_caret_is_only_a_warning_here() {
    hook(r#"drop("gem", c.level ^ 2);"#).gives("warning[caret-operator]", "**");
}
