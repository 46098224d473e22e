//! As `catalogue`, for the packs that declare properties.

use crate::catalogue::{A, B, C, D, Function, drop_all};
use crate::event::{Action, Event, Run, Stop};
use crate::stack::{MOST_DAMAGE, Properties, Stack};

/// The index of the table `minor`.
const MINOR: usize = 4;

/// One entry of a row's `properties`.
pub struct Assignment {
    pub property: &'static str,
    pub json: &'static str,
    pub in_rust: fn(&mut Event<'_>) -> Run<Properties>,
}

pub const ASSIGNMENTS: &[Assignment] = &[
    Assignment { property: "damage", json: "2", in_rust: |_| Ok(Properties::damage(2)) },
    Assignment { property: "icy", json: "true", in_rust: |_| Ok(Properties::icy(true)) },
    Assignment { property: "icy", json: "false", in_rust: |_| Ok(Properties::icy(false)) },
    Assignment { property: "maker", json: r#""elves""#, in_rust: |_| Ok(Properties::maker("elves")) },
    Assignment { property: "maker", json: r#""dwarves""#, in_rust: |_| Ok(Properties::maker("dwarves")) },
    // Text is text, even if it looks like a formula.
    Assignment { property: "maker", json: r#""1 + luck""#, in_rust: |_| Ok(Properties::maker("1 + luck")) },
    Assignment { property: "damage", json: "-2", in_rust: |_| Ok(Properties::damage(-2)) },
    Assignment { property: "speed", json: "0.1", in_rust: |_| Ok(Properties::speed_in_tenths(1)) },
    Assignment { property: "speed", json: "0.2", in_rust: |_| Ok(Properties::speed_in_tenths(2)) },
    Assignment {
        property: "damage",
        json: r#"{"min": 1, "max": 3}"#,
        in_rust: |event| Ok(Properties::damage(event.between(1, 3) as i64)),
    },
    Assignment {
        property: "damage",
        json: r#"{"min": 4, "max": 5}"#,
        in_rust: |event| Ok(Properties::damage(event.between(4, 5) as i64)),
    },
    Assignment {
        property: "speed",
        json: r#"{"min": 0, "max": 1}"#,
        in_rust: |event| Ok(Properties::speed_in_tenths(10 * event.between(0, 1) as i64)),
    },
    Assignment {
        property: "damage",
        json: r#""if luck > 0.5 { 3 } else { 1 }""#,
        in_rust: |event| Ok(Properties::damage(if event.luck > 0.5 { 3 } else { 1 })),
    },
    Assignment {
        property: "damage",
        json: r#""if gained(\"a\") > 0 { 4 } else { 0 }""#,
        in_rust: |event| Ok(Properties::damage(if event.gained(A) > 0 { 4 } else { 0 })),
    },
    Assignment {
        property: "icy",
        json: r#""chance(0.3)""#,
        in_rust: |event| Ok(Properties::icy(event.chance(0.3))),
    },
    Assignment {
        property: "speed",
        json: r#""between(1, 2) * 0.1""#,
        in_rust: |event| Ok(Properties::speed_in_tenths(event.between(1, 2) as i64)),
    },
    Assignment {
        property: "damage",
        json: r#""if chance(0.05) { 6 } else { 1 }""#,
        in_rust: |event| checked_damage(if event.chance(0.05) { 6 } else { 1 }),
    },
];

fn checked_damage(damage: i64) -> Run<Properties> {
    if damage > MOST_DAMAGE { Err(Stop::Failed) } else { Ok(Properties::damage(damage)) }
}

/// For the rows under `with`.
pub const AFFIX_SCRIPTS: &[Function] = &[Function {
    name: "more_affixes",
    rhai: r#"fn more_affixes(ctx) { roll("minor"); if chance(0.25) { roll("minor"); } }"#,
    in_rust: |event, _| Ok(vec![Action::Roll(MINOR); if event.chance(0.25) { 2 } else { 1 }]),
}];

pub const SCRIPTS: &[Function] = &[
    Function {
        name: "forged",
        rhai: r#"fn forged(ctx) { drop("a", 2, #{ damage: between(1, 2), maker: "gnomes" }); drop("b"); }"#,
        in_rust: |event, _| {
            let properties = Properties::damage(event.between(1, 2) as i64).then(Properties::maker("gnomes"));
            Ok(drop_all([Stack { item: A, count: 2, properties }, Stack::plain(B, 1)]))
        },
    },
    // It has more texts than the engine keeps apart at once.
    Function {
        name: "signed",
        rhai: r#"fn signed(ctx) {
            drop("c", 1, #{ maker: pick(["", "elves", "p", "q", "r", "s", "t", "u", "v", "w"]) });
        }"#,
        in_rust: |event, _| {
            let maker = ["", "elves", "p", "q", "r", "s", "t", "u", "v", "w"][event.between(0, 9) as usize];
            Ok(drop_all([Stack { item: C, count: 1, properties: Properties::maker(maker) }]))
        },
    },
    Function {
        name: "too_sharp",
        rhai: r#"fn too_sharp(ctx) { drop("b", 1, #{ icy: true, damage: if chance(0.1) { 6 } else { 5 } }); }"#,
        in_rust: |event, _| {
            let damage = checked_damage(if event.chance(0.1) { 6 } else { 5 })?;
            Ok(drop_all([Stack { item: B, count: 1, properties: damage.then(Properties::icy(true)) }]))
        },
    },
];

pub const HOOKS: &[Function] = &[
    Function {
        name: "sharpen",
        rhai: r#"fn sharpen(ctx, drops) {
            for index in 0..drops.len() {
                drops[index].properties.damage = 2 * (drops[index].properties.get("damage") ?? 1);
            }
            drops
        }"#,
        in_rust: |_, mut drops| {
            for stack in &mut drops {
                stack.properties.damage = Some(2 * stack.properties.damage.unwrap_or(1));
            }
            Ok(drop_all(drops))
        },
    },
    Function {
        name: "melt",
        rhai: r#"fn melt(ctx, drops) { drops.filter(|stack| stack.properties.get("icy") != true) }"#,
        in_rust: |_, drops| Ok(drop_all(drops.into_iter().filter(|stack| !stack.is_icy()))),
    },
    Function {
        name: "rebrand",
        rhai: r#"fn rebrand(ctx, drops) {
            for index in 0..drops.len() {
                if drops[index].properties.get("maker") == "dwarves" { drops[index].properties.maker = "orcs"; }
            }
            drops
        }"#,
        in_rust: |_, mut drops| {
            for stack in drops.iter_mut().filter(|stack| stack.maker() == "dwarves") {
                stack.properties.maker = Some("orcs");
            }
            Ok(drop_all(drops))
        },
    },
    Function {
        name: "only_special",
        rhai: "fn only_special(ctx, drops) { drops.filter(|stack| stack.properties.len() > 0) }",
        in_rust: |_, drops| {
            Ok(drop_all(drops.into_iter().filter(|stack| stack.properties != Properties::NONE)))
        },
    },
    Function {
        name: "transmute",
        rhai: r#"fn transmute(ctx, drops) {
            drops.map(|stack| #{ item: "d", count: stack.count, properties: stack.properties })
        }"#,
        in_rust: |_, drops| Ok(drop_all(drops.into_iter().map(|stack| Stack { item: D, ..stack }))),
    },
    // It sees the properties without naming them.
    Function {
        name: "reward_twins",
        rhai: r#"fn reward_twins(ctx, drops) { if drops.len() > 1 && drops[0] == drops[1] { drop("d"); } drops }"#,
        in_rust: |_, mut drops| {
            if drops.len() > 1 && drops[0] == drops[1] {
                drops.push(Stack::plain(D, 1));
            }
            Ok(drop_all(drops))
        },
    },
    Function {
        name: "appraise",
        rhai: r#"fn appraise(ctx, drops) {
            drops.filter(|stack| item(stack.item).rarity != "rare" || "weapon" in item(stack.item).tags)
        }"#,
        in_rust: |_, drops| {
            let is_kept = |stack: &Stack| stack.facts().rarity != Some("rare") || stack.has_tag("weapon");
            Ok(drop_all(drops.into_iter().filter(is_kept)))
        },
    },
];
