//! One table: its odds, its rows and a roll of it.

use lootsmith_core::analysis::row_tree::{Branch, RowTree};
use lootsmith_core::dice::Stream;
use lootsmith_core::model::{Amount, Mode, Number, Once, Reach, Row, Source};
use lootsmith_core::odds::{Answer, Summary};
use lootsmith_core::roll::trace::{Line, Trace};
use lootsmith_core::{Model, Roller, TableId};
use lootsmith_diagnostics::Diagnostic;
use lootsmith_diagnostics::wording::{number, percent};
use serde_json::{Value, json};

use super::guide::{Guide, findings, place, without_nulls};
use crate::output::{figures, trace};

pub fn answer(guide: &Guide<'_>, table: TableId) -> Value {
    let (model, question, odds) = (&guide.pack.model, guide.question(table), guide.odds(table));
    let (rows, reach) = (RowTree::of(&question), Reach::of(model, [table]));
    let is_timed = guide.scenario.at.is_none()
        && reach.tables.iter().any(|table| !model.tables[*table].timed.is_empty());
    let notes = [
        is_timed.then_some("Timed patches change this table. These figures are without them."),
        question
            .may_pass_limits()
            .then_some("An event here can pass a limit and fail. These figures assume no limit."),
    ];
    let doubts = figures::doubtful_inputs(&question, None).into_iter().map(|doubt| format!("Note: {doubt}"));
    let notes: Vec<_> = notes.into_iter().flatten().map(str::to_owned).chain(doubts).collect();
    without_nulls(json!({
        "place": place(guide.pack, model.tables[table].origin),
        "inputs": Value::from_iter(figures::inputs(&question).into_iter().map(|(name, _)| name)),
        "assumptions": figures::assumptions(None, &question), "notes": notes,
        "items": Value::from_iter(reach.items.iter().map(|item| model.items.name(*item))), "evolves": odds.evolves,
        "fresh": odds.fresh.as_ref().map(|answer| summary(guide, answer)), "longRun": odds.long_run.as_ref().map(|answer| summary(guide, answer)),
        "rows": branch(model, &rows.root, false), "rowsMethod": rows.method,
    }))
}

fn summary(guide: &Guide<'_>, answer: &Answer<Summary>) -> Value {
    let items = answer
        .value
        .items
        .iter()
        .map(|(item, rate)| json!([guide.pack.model.items.name(*item), rate.chance, rate.mean]));
    let unknowns =
        answer.unknowns.iter().map(|(origin, what)| format!("{what} ({})", place(guide.pack, *origin)));
    let faults: Vec<_> = answer.faults.iter().map(Diagnostic::from).collect();
    json!({
        "method": answer.method, "how": figures::method(answer), "items": Value::from_iter(items), "empty": answer.value.empty,
        "failure": answer.value.failure, "unknowns": Value::from_iter(unknowns), "faults": findings(guide.pack, &faults),
    })
}

fn branch(model: &Model, from: &Branch, is_weighed: bool) -> Value {
    let row = &from.row;
    let weighs = matches!(&row.source, Source::Rows(group) if group.mode == Mode::Weighted);
    let children: Vec<_> =
        from.children.iter().map(|child| branch(model, child, weighs && !child.is_fallback)).collect();
    let mut json = without_nulls(json!({
        "chance": from.chance, "share": from.share, "blocked": from.blocked, "fallback": from.is_fallback.then_some(true),
        "rules": rules(row, is_weighed), "rows": Some(children).filter(|children| !children.is_empty()),
    }));
    let (key, name) = match &row.source {
        Source::Item(item) => ("item", model.items.name(*item).to_owned()),
        Source::Table(table) => ("table", model.tables.name(*table).to_owned()),
        Source::Rows(group) => {
            let mode = ["one by weight", "each on its own", "the first that is open"][group.mode as usize];
            ("label", row.name().map_or(mode.to_owned(), |id| format!("{id}: {mode}")))
        }
        _ => ("label", row.label(model)),
    };
    json[key] = name.into();
    json
}

/// A row's keys, as short phrases.
fn rules(row: &Row, is_weighed: bool) -> Vec<String> {
    let figure = |given: &Number, show: fn(f64) -> String| match &given.formula {
        None => show(given.factor),
        Some(formula) if given.factor == 1.0 => formula.text.to_string(),
        Some(formula) => format!("({}) × {}", formula.text, number(given.factor)),
    };
    let amount = |key: &str, amount: &Amount| match amount {
        Amount::Range(1, 1) => None,
        Amount::Range(min, max) if min == max => Some(format!("{key} {min}")),
        Amount::Range(min, max) => Some(format!("{key} {min} to {max}")),
        Amount::Formula(formula) => Some(format!("{key} {}", formula.text)),
    };
    let (rules, minecraft) = (row.rules(), row.minecraft());
    let phrases = [
        is_weighed.then(|| format!("weight {}", figure(&row.weight, number))),
        (row.luck_scale != 0.0)
            .then(|| format!("weight {:+}% per luck", (row.luck_scale * 1e8).round() / 1e6)),
        (minecraft.quality != 0.0).then(|| format!("weight {:+} per luck", minecraft.quality)),
        row.chance.as_ref().map(|chance| format!("chance {}", figure(chance, percent))),
        amount("rolls", &row.rolls),
        amount("count", &row.count),
        rules.repeat_chance.as_ref().map(|repeat| format!("repeats with {}", figure(repeat, percent))),
        rules.when.as_ref().map(|when| format!("when {}", when.text)),
        rules.require_luck.map(|(luck, _)| format!("needs luck {luck}")),
        rules
            .once
            .map(|(once, _)| format!("once per {}", if once == Once::Event { "event" } else { "player" })),
        rules
            .pity
            .filter(|pity| pity.ramp > 0.0)
            .map(|pity| format!("+{} a try from try {}", percent(pity.ramp), pity.ramp_from)),
        rules.pity.and_then(|pity| pity.certain_at).map(|attempt| format!("certain on try {attempt}")),
        rules.hook.as_ref().map(|hook| format!("hook {}", hook.name)),
        rules.patched_by.map(|_| "patched".to_owned()),
    ];
    let conditions = minecraft.conditions.iter().map(|condition| format!("if {}", condition.name));
    phrases
        .into_iter()
        .flatten()
        .chain(conditions)
        .chain(minecraft.modifiers.iter().map(|modifier| modifier.name.to_string()))
        .collect()
}

/// The event that `lootsmith roll --seed` gives first.
pub fn roll(guide: &Guide<'_>, table: TableId, seed: u64) -> Value {
    let (model, scenario, mut steps) = (&guide.pack.model, &guide.scenario, Trace::default());
    let mut roller = Roller::for_scenario(model, scenario);
    let rolled =
        roller.trace(table, &mut scenario.player.clone(), Stream::new(seed, ""), scenario.now(), &mut steps);
    let line = |line: &Line| json!({"depth": line.depth, "kind": line.kind, "text": line.text, "place": line.origin.map(|origin| place(guide.pack, origin))});
    let faults: Vec<_> = rolled.as_ref().err().map(|fault| Diagnostic::from(&**fault)).into_iter().collect();
    json!({
        "seed": seed, "drops": trace::drops_to_json(model, rolled.as_ref().map_or(&[], |event| &event.drops)),
        "trace": Value::from_iter(steps.lines.iter().map(line)), "faults": findings(guide.pack, &faults),
    })
}
