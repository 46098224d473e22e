//! Scripts that do not compile, or that are written as in another language.

use crate::pack::{formula, hook, script};

#[test]
fn habits_with_a_certain_fix() {
    for (body, old, new) in [
        ("if c.night and c.level > 1 { }", "and", "&&"),
        ("let x = c.night or (c.level > 1);", "or", "||"),
        ("if not c.night { }", "not ", "!"),
        ("if not d.some(|s| s.count > 1) { }", "not ", "!"),
        ("if not(c.night) { }", "not", "!"),
        ("if c.level not in [1, 2] { }", "not in", "!in"),
        ("if \"gem\" not in d { }", "not in", "!in"),
        ("if c.level === 1 { }", "===", "=="),
        ("if c.level ~= 1 { }", "~=", "!="),
        ("if c.night { } elif c.level > 1 { }", "elif", "else if"),
        ("if c.night { } elseif (c.level > 1) { }", "elseif", "else if"),
        ("var x = 1;", "var", "let"),
        ("local x = 1;", "local", "let"),
        ("let x = null;", "null", "()"),
        ("let x = True;", "True", "true"),
        ("drop('gem');", "'gem'", "\"gem\""),
        ("# gems and coins, if it's night", "#", "//"),
        ("-- gems or coins", "--", "//"),
        ("if randf() < 0.25 { }", "randf() < 0.25", "chance(0.25)"),
        ("let x = c.night && rand() <= 0.5;", "rand() <= 0.5", "chance(0.5)"),
        ("let x = randi_range(1, 6);", "randi_range", "between"),
    ] {
        assert_eq!(hook(body).gives("error", new).fixes(), [(old, new)], "{body}");
    }
    assert_eq!(script("function h(c, d) { d }").fixes(), [("function", "fn")]);
    assert_eq!(formula("when", "not night or level > 5").fixes(), [("not ", "!"), ("or", "||")]);
}

#[test]
fn habits_that_need_a_person() {
    for (body, help) in [
        ("if not c.level == 1 { }", "in brackets"),
        ("if c.night:\n drop(\"gem\")", "braces"),
        ("if c.night then drop(\"gem\") end", "braces"),
        ("for (let i = 0; i < 3; i++) { }", "for i in 0..3"),
        ("for i = 1, 3 do end", "for i in 0..3"),
        ("for s of d { }", "for stack in drops"),
        ("let x = c.night ? 1 : 2;", "if test { a } else { b }"),
        ("d = d.filter(s => s.count > 1);", "|stack|"),
        ("d = d.filter(lambda s: s.count > 1);", "|stack|"),
        ("d.push({ item: \"gem\", count: 1 });", "#{"),
        ("let x: int = 1;", "remove the type"),
        ("let x = 1; x++;", "+= 1"),
        ("let x = randf();", "chance(p)"),
        ("if 2 * rand() < 0.5 { }", "chance(p)"),
        ("if rand() < 0.5 + c.luck { }", "chance(p)"),
        ("let x = randi() % 6;", "between(min, max)"),
        ("let x = d.pick_random();", "pick(array)"),
    ] {
        assert_eq!(hook(body).gives("error", help).fixes(), [], "{body}");
    }
}

#[test]
fn a_comment_that_reads_as_a_divisor() {
    for text in ["level // 10", "level//2.5 + 1", "100 // level", "(level + 1) // (2 * max(level, 3))"] {
        formula("repeat_chance", &format!("0.001 * {text}"))
            .gives("warning[integer-division]", "floor(level / 10.0)");
    }
    for text in ["level // 10 at most", "level // tuned", "level // 5%", "level // 1, 2, 3"] {
        formula("repeat_chance", &format!("0.001 * {text}")).passes();
    }
    formula("chance", "0.05 // 1/20").passes();
    formula("count", "floor(level // 10)").gives("error[syntax]", "whole division");
    hook("let n = c.level // 10;\nprint(n);").gives("error[syntax]", "whole division");
    hook("drop(\"gem\", c.level // 10);\n").gives("error[syntax]", "whole division");
    hook("let n = c.level // the tier\nprint(n);").gives("error[syntax]", "end the statement");
}

#[test]
fn a_help_names_what_was_meant() {
    hook(r#"d.append("gem");"#).gives("warning[failing-formula]", "list.push(entry)");
    let with_default = hook(r#"let t = #{ gem: 2 }; print(t.get("gem", 1));"#);
    with_default.gives("error[wrong-arguments]", "given 2 arguments, but takes 1");
    with_default.gives("error[wrong-arguments]", "?? 1");
    hook("print(math.floor(1.5));").gives("error[unknown-name]", "floor(x)");
    hook("let math = 1.5; print(math.floor(1));").gives("error[wrong-arguments]", "but takes 0");
    hook("table.insert(d, 1);").gives("error[unknown-name]", "list.push(x)");
    hook("-- gems\n").gives("error[syntax]", "to start a comment");
}

#[test]
fn foreign_words_are_still_valid_names() {
    hook("let and = 1; let end = and + 1; let local = end; let not = local > 1; if not { print(end); }")
        .passes();
    let outcome = hook("let end = 1; let or = end print(or);");
    assert_eq!(outcome.gives("error[syntax]", "expected \";\"").fixes(), []);
}

/// One script for each kind of error that Rhai's parser can give here.
#[test]
fn every_syntax_error_is_in_our_words() {
    for (body, words) in [
        ("let x = ;", "\";\" cannot stand here"),
        ("let x = \"gem;", "no closing quote"),
        ("let x = \"a\\qb\";", "for a backslash"),
        ("let x = 0xZ;", "not a number"),
        ("let x = '\"\"';", "only one character"),
        ("let _1 = 2;", "cannot be a name"),
        ("if c.level = 1 { }", "written =="),
        ("let x = 1 @ 2;", "\"@\" cannot stand here"),
        ("let x = [1 2];", "expected \",\""),
        ("let x = [1][0.5];", "cannot be an index"),
        ("d.len!();", "remove the \"!\""),
        ("let x = #{ a: 1, a: 2 };", "the key \"a\" is given twice"),
        ("for (i, i) in d { }", "the variable \"i\" is given twice"),
        ("let f = |a, a| a;", "the parameter \"a\" is given twice"),
        ("switch 1 { 0..5 => 1, 7 => 2 }", "after a range"),
        ("switch 1 { _ => 1, 7 => 2 }", "not the last"),
        ("switch 1 { _ if true => 1 }", "cannot have an \"if\""),
        ("switch 1 { c.level => 1 }", "a fixed value"),
        ("d.;", "expected a name"),
        ("let 5 = 1;", "the name of a variable"),
        ("let new = 1;", "reserved word"),
        ("if 1 { }", "true or false"),
        ("for i in 3 { }", "0..3"),
        ("if { }", "missing before this block"),
        ("fn inner() { }", "top level"),
        ("const X = 1; X = 2;", "a constant cannot be changed"),
        ("d.len() = 2;", "only a variable"),
        ("break;", "only inside a loop"),
    ] {
        hook(body).gives("error[syntax]", words);
    }
    for (text, words) in [
        ("fn (c) { }", "no name"),
        ("fn g { }", "no list of parameters"),
        ("fn g(c) 1", "no body"),
        ("fn g(c) { 1 +", "ends too early"),
    ] {
        script(&format!("fn h(c, d) {{ d }} {text}")).gives("error[syntax]", words);
    }
    hook(&format!("let x = \"{}\";", "a".repeat(10_001))).gives("error[limit]", "10,000 bytes");
}
