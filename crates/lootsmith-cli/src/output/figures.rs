//! What the commands that give odds have in common.

use lootsmith_core::model::{Horizon, Reach, find};
use lootsmith_core::odds::{Answer, Effort, Method, Question, Summary};
use lootsmith_core::{ItemId, Model, Value};
use lootsmith_diagnostics::did_you_mean;
use lootsmith_diagnostics::wording::{grouped, number, one_in, percent, significant};
use lootsmith_source::Sources;
use serde_json::json;

use super::Out;
use super::grid::Grid;
use crate::failure::Outcome;

/// The chances for which the tries to a first drop are given.
pub const MILESTONES: [f64; 3] = [0.5, 0.9, 0.99];

pub fn name_of(model: &Model, item: ItemId) -> String {
    model.items[item].name.clone().unwrap_or_default()
}

/// How an answer was reached.
pub fn method<T>(answer: &Answer<T>) -> String {
    match answer.method {
        Method::Exact => "exact".to_owned(),
        Method::Bounded => format!(
            "bounded: these are lower bounds, and {} of the probability is unexplored",
            significant(answer.error, 2)
        ),
        Method::Sampled => {
            let span = answer
                .life
                .map(|life| format!(", and tell nothing past a player's first {} events", grouped(life)));
            let error = significant(answer.error * 100.0, 2);
            format!("sampled: these are estimates, within ±{error}% at 95%{}", span.unwrap_or_default())
        }
        Method::Partial => "partial: some content cannot be known from the files".to_owned(),
    }
}

/// `50% by 7, 90% by 22, 99% by 44`
pub fn tries(tries: &Answer<Vec<Option<u64>>>) -> String {
    let milestone = |(chance, tries): (&f64, &Option<u64>)| {
        let when = tries.map_or("never".to_owned(), |tries| format!("by {}", grouped(tries)));
        format!("{} {when}", percent(*chance))
    };
    MILESTONES.iter().zip(&tries.value).map(milestone).collect::<Vec<_>>().join(", ")
        + &*tries.method.suffix()
}

pub fn tries_to_json(tries: &Answer<Vec<Option<u64>>>) -> serde_json::Value {
    json!({"50": tries.value[0], "90": tries.value[1], "99": tries.value[2], "method": tries.method})
}

/// The inputs that the table reads, with the values assumed.
pub fn inputs<'a>(question: &Question<'a>) -> Vec<(&'a str, &'a Value)> {
    let (reads, model) = (question.reads(), &**question.model);
    model
        .inputs
        .iter()
        .filter(|(_, name, _)| reads.contains(*name))
        .map(|(id, name, _)| (name, question.scenario.inputs.get(id)))
        .collect()
}

pub fn inputs_to_json(question: &Question<'_>) -> serde_json::Value {
    inputs(question).into_iter().map(|(name, value)| (name, json!(value))).collect()
}

/// The inputs and the player's starting state, if there is anything to say.
pub fn print_assumptions(question: &Question<'_>, out: &mut Out) -> Outcome {
    print_assumptions_except(None, question, out)
}

/// Leaves out `swept`, an input that takes many values.
pub fn assumptions(swept: Option<&str>, question: &Question<'_>) -> Vec<String> {
    let (model, scenario) = (question.model, question.scenario);
    let fixed = inputs(question).into_iter().filter(|(name, _)| Some(*name) != swept);
    let mut parts: Vec<_> = fixed.map(|(name, value)| format!("{name} = {value}")).collect();
    let statuses = scenario.player.active_statuses(model, scenario.now());
    parts.extend(
        statuses.iter().map(|(status, stacks)| format!("status {} × {stacks}", model.statuses.name(*status))),
    );
    let luck = lootsmith_core::player::luck(model, scenario.inputs.luck(), &statuses, Some(question.table));
    parts.extend(((luck - scenario.inputs.luck()).abs() > 1e-9).then(|| format!("so luck {luck} in all")));
    parts.extend(
        scenario.player.inventory.iter().map(|(item, holding)| format!("{} {item} owned", holding.count)),
    );
    parts.extend(scenario.player.pity.iter().map(|(id, misses)| format!("{misses} failed tries at {id}")));
    parts.extend(scenario.at.map(|at| format!("at {}", lootsmith_core::model::time::show(at))));
    parts
}

pub fn print_assumptions_except(swept: Option<&str>, question: &Question<'_>, out: &mut Out) -> Outcome {
    let (parts, mut line) = (assumptions(swept, question), String::new());
    for (index, part) in parts.iter().enumerate() {
        if line.len() + part.len() > 96 {
            out.line(std::mem::take(&mut line))?;
        }
        line.extend([
            if index == 0 {
                "with "
            } else if line.is_empty() {
                "     "
            } else {
                " "
            },
            part,
            if index + 1 < parts.len() { "," } else { "" },
        ]);
    }
    if line.is_empty() { Ok(()) } else { out.line(line) }
}

pub fn odds_to_json(model: &Model, answer: &Answer<Summary>, sources: &Sources) -> serde_json::Value {
    let items: serde_json::Value =
        answer.value.items.iter().map(|(item, rate)| (model.items.name(*item), json!(rate))).collect();
    let items = if items.is_object() { items } else { json!({}) };
    let mut odds = json!({"method": answer.method, "error": answer.error, "empty": answer.value.empty, "failure": answer.value.failure, "items": items});
    if let Some(life) = answer.life {
        odds["sampled_events"] = json!(life);
    }
    if !answer.unknowns.is_empty() {
        let unknown = |(origin, what): &(lootsmith_diagnostics::Span, std::sync::Arc<str>)| json!({"what": what, "file": sources.text(*origin).path, "line": sources.text(*origin).line_of(origin.start) + 1});
        odds["unknown"] = answer.unknowns.iter().map(unknown).collect();
    }
    odds
}

/// The likeliest item first.
pub fn print_odds(model: &Model, summary: &Summary, out: &mut Out) -> Outcome {
    let mut items = summary.items.clone();
    // Equal chances differ in their last bits, which must not decide their order.
    items.sort_by(|a, b| (b.1.chance as f32).total_cmp(&(a.1.chance as f32)));
    let mut grid = Grid::new(["item", "name", ">chance", ">1 in", ">mean"]).indented();
    for (item, rate) in items {
        grid.row([
            model.items.name(item).to_owned(),
            name_of(model, item),
            percent(rate.chance),
            one_in(rate.chance),
            number(rate.mean),
        ]);
    }
    for (label, chance) in [("(nothing)", summary.empty), ("(the event fails)", summary.failure)]
        .into_iter()
        .filter(|(_, chance)| *chance > 0.0)
    {
        grid.row([label.to_owned(), String::new(), percent(chance), one_in(chance), String::new()]);
    }
    grid.print(out)
}

/// What a reader of a fresh player's figures might otherwise get wrong.
pub fn caveats(question: &Question<'_>, fresh: Option<&Summary>) -> Vec<String> {
    let (model, mut notes) = (question.model, Vec::new());
    if let Some(fresh) = fresh.filter(|_| question.evolves()) {
        let later = question
            .over(Horizon::LongRun)
            .with_effort(Effort::Minimal)
            .odds()
            .ok()
            .map(|answer| answer.value);
        let shift = |item: ItemId| {
            let (now, then) = (fresh.rate(item), later.as_ref()?.rate(item));
            let apart = |a: f64, b: f64| (a - b).abs() / a.max(b);
            Some((apart(now.chance, then.chance).max(apart(now.mean, then.mean)), item, now, then))
                .filter(|shift| shift.0 > 1e-9)
        };
        let items =
            fresh.items.iter().chain(later.iter().flat_map(|later| &later.items)).map(|(item, _)| *item);
        let hint = "lootsmith odds --long-run";
        let asks = Reach::of(model, [question.table]).asks;
        let causes = if asks { "owned items, pity, once or statuses" } else { "pity, once or statuses" };
        let is_fresh = question.scenario.player == lootsmith_core::Player::default();
        let whose =
            if is_fresh { "a fresh player's figures" } else { "the figures of this player's next event" };
        notes.extend(match (items.filter_map(shift).max_by(|a, b| a.0.total_cmp(&b.0)), &later) {
            (Some((_, item, now, then)), _) if percent(now.chance) != percent(then.chance) => Some(format!(
                "these are {whose}; in the long run, {causes} take {} from {} to {} ({hint})",
                model.items.name(item),
                percent(now.chance),
                percent(then.chance)
            )),
            (None, Some(_)) => None,
            _ => Some(format!("these are {whose}; {causes} make the long run differ ({hint})")),
        });
    }
    notes.extend(doubtful_inputs(question, fresh));
    let is_timed = |table| !model.tables[table].timed.is_empty();
    if !model.patch_times.is_empty() && Reach::of(model, [question.table]).tables.into_iter().any(is_timed) {
        match question.scenario.at {
            None => notes.push("timed patches change this table, and apply only with --at TIME".to_owned()),
            Some(_) if question.horizon != Horizon::Event => {
                notes.push("timed patches are taken as they stand at --at, for all events".to_owned())
            }
            Some(_) => {}
        }
    }
    notes
}

/// A data pack declares no values for its inputs, so a mistyped one cannot be refused, and a default may not fit.
pub fn doubtful_inputs(question: &Question<'_>, fresh: Option<&Summary>) -> Vec<String> {
    let (model, read) = (question.model, inputs(question));
    let untested = |&(name, value): &(&str, &Value)| {
        let (input, Value::Text(text)) = (model.inputs.get(name)?, value) else { return None };
        let is_item = input.takes_items && find(&model.items, "item", text).is_ok();
        if input.tested.is_empty() || input.tested.contains(text) || *value == input.default || is_item {
            return None;
        }
        let tested =
            || input.tested.iter().map(AsRef::as_ref).filter(|text: &&str| !text.starts_with("minecraft:"));
        let some: Vec<_> = tested().take(12).chain((tested().count() > 12).then_some("…")).collect();
        let help = did_you_mean(text, tested())
            .unwrap_or_else(|| format!("they ask for {}", some.join(", ")).into());
        Some(format!("no loaded table asks for {name} = {value}, so it matches nothing; {help}"))
    };
    let is_barren = model.has_inferred_inputs
        && !read.is_empty()
        && fresh.is_some_and(|odds| odds.items.is_empty())
        && question.scenario.bind(model, question.table).unknowns.is_empty();
    let barren = is_barren.then(|| "nothing drops at these inputs, which may not fit this table; roll --trace names the conditions that fail".to_owned());
    read.iter().filter_map(untested).chain(barren).collect()
}
