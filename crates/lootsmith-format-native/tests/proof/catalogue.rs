//! The formulas, scripts and hooks that generated packs use: each in Rhai for the engine, and in Rust for the
//! reference.

use crate::reference::{Action, Drops, Event, Run, Stop};

const A: usize = 0;
const B: usize = 1;
const C: usize = 2;
const D: usize = 3;
const LEAF: usize = 2;

/// No formula or script here tells larger counts apart.
pub const MOST_OWNED: u64 = 2;

pub struct Formula {
    pub text: &'static str,
    /// A test gives 1 or 0.
    pub twin: fn(&mut Event<'_>) -> Run<f64>,
}

pub struct Function {
    pub name: &'static str,
    pub rhai: &'static str,
    /// Takes a hook's input, and gives what it returns as drops, followed by its actions.
    pub twin: fn(&mut Event<'_>, Drops) -> Run<Vec<Action>>,
}

impl Function {
    pub fn rolls_a_table(&self) -> bool {
        self.rhai.contains("roll(")
    }
}

pub const VALUES: &[(&str, &str)] =
    &[("lucky_value", "0.3 + 0.1 * luck"), ("held_value", "owned(\"b\") > 0")];

pub const TESTS: &[Formula] = &[
    Formula { text: "luck < 1.5", twin: |event| Ok((event.luck < 1.5).into()) },
    Formula { text: "owned(\"a\") == 0", twin: |event| Ok((event.owned(A) == 0).into()) },
    Formula { text: "owned(\"a\") >= 2", twin: |event| Ok((event.owned(A) >= 2).into()) },
    Formula { text: "!has_status(\"s0\")", twin: |event| Ok((!event.has_status(0)).into()) },
    Formula { text: "!held_value", twin: |event| Ok((event.owned(B) == 0).into()) },
];

/// Chances and weights.
pub const NUMBERS: &[Formula] = &[
    Formula { text: "25%", twin: |_| Ok(0.25) },
    Formula { text: "1/3", twin: |_| Ok(1.0 / 3.0) },
    Formula { text: "0.4 + 0.5 * luck", twin: |event| Ok(0.4 + 0.5 * event.luck) },
    Formula { text: "lucky_value", twin: |event| Ok(0.3 + 0.1 * event.luck) },
    Formula {
        text: "if has_status(\"s1\") { 0.9 } else { 0.2 }",
        twin: |event| Ok(if event.has_status(1) { 0.9 } else { 0.2 }),
    },
];

/// The last one fails without a draw. The format does not say when such a `count` fails, so it is only for `rolls`.
pub const AMOUNTS: &[Formula] = &[
    Formula { text: "between(0, 2)", twin: |event| Ok(event.between(0, 2)? as f64) },
    Formula { text: "binomial(2, 0.25)", twin: |event| Ok(event.choose(&[0.5625, 0.375, 0.0625])? as f64) },
    Formula {
        text: "if chance(0.3) { 2 } else { 1 }",
        twin: |event| Ok(if event.chance(0.3)? { 2.0 } else { 1.0 }),
    },
    Formula {
        text: "if luck > 0.5 { 2 } else { 1 }",
        twin: |event| Ok(if event.luck > 0.5 { 2.0 } else { 1.0 }),
    },
    Formula {
        text: "if chance(0.1) { -1 } else { 1 }",
        twin: |event| if event.chance(0.1)? { Err(Stop::Failed) } else { Ok(1.0) },
    },
    Formula {
        text: "if luck > 0.5 { -1 } else { 1 }",
        twin: |event| if event.luck > 0.5 { Err(Stop::Failed) } else { Ok(1.0) },
    },
];

pub const SCRIPTS: &[Function] = &[
    Function {
        name: "some",
        rhai: r#"fn some(ctx) { if chance(0.3 + 0.1 * ctx.luck) { drop("a", between(0, 2)); } }"#,
        twin: |event, _| {
            let passes = event.chance(0.3 + 0.1 * event.luck)?;
            Ok(if passes { vec![Action::Drop(A, event.between(0, 2)?)] } else { vec![] })
        },
    },
    Function {
        name: "computed_item",
        rhai: r#"fn computed_item(ctx) { let item = weighted([["c", 3], ["a", 0], ["d", 1]]); drop(item); }"#,
        twin: |event, _| Ok(vec![Action::Drop([C, D][event.choose(&[0.75, 0.25])?], 1)]),
    },
    Function {
        name: "fragile",
        rhai: r#"fn fragile(ctx) { drop("b"); if chance(0.125) { throw "broke"; } }"#,
        twin: |event, _| if event.chance(0.125)? { Err(Stop::Failed) } else { Ok(vec![Action::Drop(B, 1)]) },
    },
    Function {
        name: "blessing",
        rhai: r#"fn blessing(ctx) { if chance(ctx.lucky_value) { grant("s0"); } }"#,
        twin: |event, _| {
            Ok(Vec::from_iter(event.chance(0.3 + 0.1 * event.luck)?.then_some(Action::Grant(0))))
        },
    },
    Function {
        name: "collector",
        rhai: r#"fn collector(ctx) { if owned("a") > 0 { drop("b"); } else { drop(pick(["a", "c"])); } }"#,
        twin: |event, _| {
            let item = if event.owned(A) > 0 { B } else { [A, C][event.choose(&[0.5, 0.5])?] };
            Ok(vec![Action::Drop(item, 1)])
        },
    },
    Function {
        name: "open_ended",
        rhai: r#"fn open_ended(ctx) { while chance(0.02) { drop("d"); } }"#,
        twin: |event, _| {
            let mut actions = Vec::new();
            while event.again(0.02)? {
                actions.push(Action::Drop(D, 1));
            }
            Ok(actions)
        },
    },
    Function {
        name: "around",
        rhai: r#"fn around(ctx) { roll("leaf"); if chance(0.5) { drop("c"); roll("leaf"); } }"#,
        twin: |event, _| {
            let all = [Action::Roll(LEAF), Action::Drop(C, 1), Action::Roll(LEAF)];
            Ok(all[..if event.chance(0.5)? { 3 } else { 1 }].to_vec())
        },
    },
    Function {
        name: "computed_table",
        rhai: r#"fn computed_table(ctx) { let table = pick(["leaf", "leaf"]); roll(table); grant("s1"); }"#,
        twin: |_, _| Ok(vec![Action::Roll(LEAF), Action::Grant(1)]),
    },
];

fn kept(drops: impl IntoIterator<Item = (usize, u64)>) -> Vec<Action> {
    drops.into_iter().map(|(item, count)| Action::Drop(item, count)).collect()
}

pub const HOOKS: &[Function] = &[
    Function {
        name: "double",
        rhai: "fn double(ctx, drops) { drops.map(|stack| #{ item: stack.item, count: stack.count * 2 }) }",
        twin: |_, drops| Ok(kept(drops.into_iter().map(|(item, count)| (item, count * 2)))),
    },
    Function {
        name: "only_first",
        rhai: "fn only_first(ctx, drops) { drops.truncate(1); drops }",
        twin: |_, drops| Ok(kept(drops.into_iter().take(1))),
    },
    Function {
        name: "lose_last",
        rhai: "fn lose_last(ctx, drops) { if chance(0.4) { drops.pop(); } drops }",
        twin: |event, mut drops| {
            if event.chance(0.4)? {
                drops.pop();
            }
            Ok(kept(drops))
        },
    },
    Function {
        name: "tally",
        rhai: r#"fn tally(ctx, drops) { drop("d", drops.len()); drops.filter(|stack| stack.item != "a") }"#,
        twin: |_, drops| {
            let tally = (D, drops.len() as u64);
            Ok(kept(drops.into_iter().filter(|(item, _)| *item != A).chain([tally])))
        },
    },
    Function {
        name: "no_pairs",
        rhai: r#"fn no_pairs(ctx, drops) { if drops.len() == 2 { throw "a pair"; } drops }"#,
        twin: |_, drops| if drops.len() == 2 { Err(Stop::Failed) } else { Ok(kept(drops)) },
    },
    Function {
        name: "console",
        rhai: r#"fn console(ctx, drops) { if drops.is_empty() { roll("leaf"); grant("s1"); } drops }"#,
        twin: |_, drops| {
            Ok(if drops.is_empty() { vec![Action::Roll(LEAF), Action::Grant(1)] } else { kept(drops) })
        },
    },
];
