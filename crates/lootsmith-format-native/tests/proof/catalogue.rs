//! The formulas, scripts and hooks that generated packs use: each in Rhai for the engine, and in Rust for the
//! reference.

use crate::event::{Action, Drops, Event, Run, Stop};
use crate::stack::Stack;

/// The indexes of the items, and of the table `leaf`.
pub const A: usize = 0;
pub const B: usize = 1;
pub const C: usize = 2;
pub const D: usize = 3;
const LEAF: usize = 2;

/// No formula or script here tells larger counts apart.
pub const MOST_OWNED: u64 = 2;

pub struct Formula {
    pub text: &'static str,
    /// A test gives 1 or 0.
    pub in_rust: fn(&mut Event<'_>) -> Run<f64>,
}

pub struct Function {
    pub name: &'static str,
    pub rhai: &'static str,
    /// Takes a hook's input, and gives what it returns as drops, followed by its actions.
    pub in_rust: fn(&mut Event<'_>, Drops) -> Run<Vec<Action>>,
}

impl Function {
    pub fn rolls_a_table(&self) -> bool {
        self.rhai.contains("roll(")
    }
}

pub const VALUES: &[(&str, &str)] =
    &[("lucky_value", "0.3 + 0.1 * luck"), ("held_value", "owned(\"b\") > 0")];

pub const TESTS: &[Formula] = &[
    Formula { text: "luck < 1.5", in_rust: |event| Ok((event.luck < 1.5).into()) },
    Formula { text: "owned(\"a\") == 0", in_rust: |event| Ok((event.owned(A) == 0).into()) },
    Formula { text: "owned(\"a\") >= 2", in_rust: |event| Ok((event.owned(A) >= 2).into()) },
    Formula { text: "!has_status(\"s0\")", in_rust: |event| Ok((!event.has_status(0)).into()) },
    Formula { text: "!held_value", in_rust: |event| Ok((event.owned(B) == 0).into()) },
];

/// Only packs with properties or decks have these.
pub const ITEM_TESTS: &[Formula] = &[
    Formula { text: "gained(\"a\") == 0", in_rust: |event| Ok((event.gained(A) == 0).into()) },
    Formula { text: "gained(\"b\") == 0", in_rust: |event| Ok((event.gained(B) == 0).into()) },
    Formula { text: "gained(\"a\") >= 2", in_rust: |event| Ok((event.gained(A) >= 2).into()) },
    Formula {
        text: "gained(\"b\") > 0 && owned(\"b\") == 0",
        in_rust: |event| Ok((event.gained(B) > 0 && event.owned(B) == 0).into()),
    },
    Formula { text: "item(\"a\").value > luck + 1.0", in_rust: |event| Ok((2.5 > event.luck + 1.0).into()) },
];

/// Weights in a deck.
pub const CARD_COUNTS: &[Formula] = &[
    Formula {
        text: "if luck > 0.5 { 2 } else { 1 }",
        in_rust: |event| Ok(if event.luck > 0.5 { 2.0 } else { 1.0 }),
    },
    Formula {
        text: "if gained(\"a\") > 0 { 1 } else { 3 }",
        in_rust: |event| Ok(if event.gained(A) > 0 { 1.0 } else { 3.0 }),
    },
];

/// Chances and weights.
pub const NUMBERS: &[Formula] = &[
    Formula { text: "25%", in_rust: |_| Ok(0.25) },
    Formula { text: "1/3", in_rust: |_| Ok(1.0 / 3.0) },
    Formula { text: "0.4 + 0.5 * luck", in_rust: |event| Ok(0.4 + 0.5 * event.luck) },
    Formula { text: "lucky_value", in_rust: |event| Ok(0.3 + 0.1 * event.luck) },
    Formula {
        text: "if has_status(\"s1\") { 0.9 } else { 0.2 }",
        in_rust: |event| Ok(if event.has_status(1) { 0.9 } else { 0.2 }),
    },
];

/// How many of [`AMOUNTS`] come before those that fail.
pub const AMOUNTS_THAT_WORK: usize = 4;

/// The last one fails without a draw. The format does not say when such a `count` fails, so it is only for `rolls`.
pub const AMOUNTS: &[Formula] = &[
    Formula { text: "between(0, 2)", in_rust: |event| Ok(event.between(0, 2) as f64) },
    Formula { text: "binomial(2, 0.25)", in_rust: |event| Ok(event.choose(&[0.5625, 0.375, 0.0625]) as f64) },
    Formula {
        text: "if chance(0.3) { 2 } else { 1 }",
        in_rust: |event| Ok(if event.chance(0.3) { 2.0 } else { 1.0 }),
    },
    Formula {
        text: "if luck > 0.5 { 2 } else { 1 }",
        in_rust: |event| Ok(if event.luck > 0.5 { 2.0 } else { 1.0 }),
    },
    Formula {
        text: "if chance(0.1) { -1 } else { 1 }",
        in_rust: |event| if event.chance(0.1) { Err(Stop::Failed) } else { Ok(1.0) },
    },
    Formula {
        text: "if luck > 0.5 { -1 } else { 1 }",
        in_rust: |event| if event.luck > 0.5 { Err(Stop::Failed) } else { Ok(1.0) },
    },
];

pub const SCRIPTS: &[Function] = &[
    Function {
        name: "some",
        rhai: r#"fn some(ctx) { if chance(0.3 + 0.1 * ctx.luck) { drop("a", between(0, 2)); } }"#,
        in_rust: |event, _| {
            let passes = event.chance(0.3 + 0.1 * event.luck);
            Ok(if passes { vec![Action::Drop(A, event.between(0, 2))] } else { vec![] })
        },
    },
    Function {
        name: "computed_item",
        rhai: r#"fn computed_item(ctx) { let item = weighted([["c", 3], ["a", 0], ["d", 1]]); drop(item); }"#,
        in_rust: |event, _| Ok(vec![Action::Drop([C, D][event.choose(&[0.75, 0.25])], 1)]),
    },
    Function {
        name: "fragile",
        rhai: r#"fn fragile(ctx) { drop("b"); if chance(0.125) { throw "broke"; } }"#,
        in_rust: |event, _| {
            if event.chance(0.125) { Err(Stop::Failed) } else { Ok(vec![Action::Drop(B, 1)]) }
        },
    },
    Function {
        name: "blessing",
        rhai: r#"fn blessing(ctx) { if chance(ctx.lucky_value) { grant("s0"); } }"#,
        in_rust: |event, _| {
            let passes = event.chance(0.3 + 0.1 * event.luck);
            Ok(if passes { vec![Action::Grant(0)] } else { vec![] })
        },
    },
    Function {
        name: "collector",
        rhai: r#"fn collector(ctx) { if owned("a") > 0 { drop("b"); } else { drop(pick(["a", "c"])); } }"#,
        in_rust: |event, _| {
            let item = if event.owned(A) > 0 { B } else { [A, C][event.choose(&[0.5, 0.5])] };
            Ok(vec![Action::Drop(item, 1)])
        },
    },
    Function {
        name: "open_ended",
        rhai: r#"fn open_ended(ctx) { while chance(0.02) { drop("d"); } }"#,
        in_rust: |event, _| {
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
        in_rust: |event, _| {
            let all = [Action::Roll(LEAF), Action::Drop(C, 1), Action::Roll(LEAF)];
            Ok(all[..if event.chance(0.5) { 3 } else { 1 }].to_vec())
        },
    },
    Function {
        name: "computed_table",
        rhai: r#"fn computed_table(ctx) { let table = pick(["leaf", "leaf"]); roll(table); grant("s1"); }"#,
        in_rust: |event, _| Ok(vec![Action::Roll([LEAF, LEAF][event.choose(&[0.5, 0.5])]), Action::Grant(1)]),
    },
];

pub fn drop_all(drops: impl IntoIterator<Item = Stack>) -> Vec<Action> {
    drops.into_iter().map(Action::DropStack).collect()
}

pub const HOOKS: &[Function] = &[
    Function {
        name: "double",
        rhai: "fn double(ctx, drops) { drops.map(|stack| #{ item: stack.item, count: stack.count * 2 }) }",
        in_rust: |_, drops| {
            Ok(drop_all(drops.into_iter().map(|stack| Stack::plain(stack.item, stack.count * 2))))
        },
    },
    Function {
        name: "only_first",
        rhai: "fn only_first(ctx, drops) { drops.truncate(1); drops }",
        in_rust: |_, drops| Ok(drop_all(drops.into_iter().take(1))),
    },
    Function {
        name: "lose_last",
        rhai: "fn lose_last(ctx, drops) { if chance(0.4) { drops.pop(); } drops }",
        in_rust: |event, mut drops| {
            if event.chance(0.4) {
                drops.pop();
            }
            Ok(drop_all(drops))
        },
    },
    Function {
        name: "tally",
        rhai: r#"fn tally(ctx, drops) { drop("d", drops.len()); drops.filter(|stack| stack.item != "a") }"#,
        in_rust: |_, drops| {
            let tally = Stack::plain(D, drops.len() as u64);
            Ok(drop_all(drops.into_iter().filter(|stack| stack.item != A).chain([tally])))
        },
    },
    Function {
        name: "no_pairs",
        rhai: r#"fn no_pairs(ctx, drops) { if drops.len() == 2 { throw "a pair"; } drops }"#,
        in_rust: |_, drops| if drops.len() == 2 { Err(Stop::Failed) } else { Ok(drop_all(drops)) },
    },
    Function {
        name: "lone_bonus",
        rhai: r#"fn lone_bonus(ctx, drops) { if drops.len() == 1 && chance(0.5) { drop("a", 2); } drops }"#,
        in_rust: |event, drops| {
            let bonus = (drops.len() == 1 && event.chance(0.5)).then(|| Stack::plain(A, 2));
            Ok(drop_all(drops.into_iter().chain(bonus)))
        },
    },
    Function {
        name: "console",
        rhai: r#"fn console(ctx, drops) { if drops.is_empty() { roll("leaf"); grant("s1"); } drops }"#,
        in_rust: |_, drops| {
            Ok(if drops.is_empty() { vec![Action::Roll(LEAF), Action::Grant(1)] } else { drop_all(drops) })
        },
    },
];
