//! What a name stands for: above all an item's sources, and a table's odds.

use lootsmith_core::analysis::recipes::describe_recipe;
use lootsmith_core::analysis::routes::{DropRoute, Router};
use lootsmith_core::odds::{Answer, Effort, Method, Rate, Summary};
use lootsmith_core::{ItemId, TableId};
use lootsmith_diagnostics::wording::{number, one_in, percent};
use lootsmith_format::Symbol;
use lootsmith_source::printable;
use serde_json::{Value, json};

use crate::navigation::{places_defining, symbol_at};
use crate::positions::Position;
use crate::version::{Edited, Version};

const MOST_LINES: usize = 15;

pub(crate) fn hover(file: &Edited, position: Position) -> Value {
    let Some((span, symbol)) = symbol_at(file, position) else { return Value::Null };
    let (version, pack, model) = (&*file.version, &file.version.pack, &file.version.pack.model);
    let titled = |id: &str, name: &Option<String>| {
        code(id) + &*name.as_ref().map_or(String::new(), |name| format!(" {}", code(name)))
    };
    let odds = |lines: &dyn Fn() -> Vec<String>| match pack.has_errors() {
        true => vec!["There are no odds while the pack has errors.".to_owned()],
        false => lines(),
    };
    let (title, mut lines) = match &symbol {
        Symbol::Item(item) => {
            (titled(model.items.name(*item), &model.items[*item].name), odds(&|| sources(version, *item)))
        }
        Symbol::Table(table) => (code(model.tables.name(*table)), odds(&|| drops(version, *table))),
        Symbol::Status(id) => {
            let status = &model.statuses[*id];
            let facts = [
                (status.luck != 0.0).then(|| format!("luck {:+}", status.luck)),
                status.hook.as_ref().map(|hook| format!("hook {}", code(&hook.name))),
                status.seconds.map(|seconds| format!("lasts {seconds} s")),
                status.uses.map(|uses| format!("uses: {uses}")),
            ];
            (titled(model.statuses.name(*id), &status.name), facts.into_iter().flatten().collect())
        }
        Symbol::Name(name) => {
            let input = model.inputs.find(name).map(|id| {
                format!(
                    "an input, {}; odds here assume {}",
                    model.inputs[id].kind,
                    code(&version.scenario.inputs.get(id).to_string())
                )
            });
            (code(name), vec![input.unwrap_or_else(|| "a value that the pack works out".to_owned())])
        }
        Symbol::Function(name) => {
            let overloads = pack.functions.iter().filter(|function| function.name == **name);
            let signatures =
                overloads.map(|function| code(&format!("fn {name}({})", function.parameters.join(", "))));
            (signatures.collect::<Vec<_>>().join(", "), Vec::new())
        }
        Symbol::File(_) => (
            places_defining(pack, &symbol)
                .iter()
                .map(|place| code(&pack.sources.text(*place).path))
                .collect(),
            Vec::new(),
        ),
    };
    if lines.len() > MOST_LINES {
        let more = lines.drain(MOST_LINES..).count();
        lines.push(format!("and {more} more"));
    }
    let list: String = lines.iter().map(|line| format!("\n- {line}")).collect();
    let has_odds = matches!(symbol, Symbol::Item(_) | Symbol::Table(_)) && !pack.has_errors();
    let list = if has_odds { format!("{list}\n\nOdds are {}.", version.assumption()) } else { list };
    json!({"contents": {"kind": "markdown", "value": format!("{title}\n{list}")}, "range": version.range(span)})
}

/// Text from a pack, in a code span that nothing in it can close.
fn code(text: &str) -> String {
    let longest = text.split(|found| found != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest + 1), if longest > 0 || text.is_empty() { " " } else { "" });
    format!("{fence}{space}{}{space}{fence}", printable(text))
}

fn figures(rate: Rate, method: Method) -> String {
    let often = if rate.chance > 0.0 { format!(", 1 in {}", one_in(rate.chance)) } else { String::new() };
    let mean =
        if rate.mean > rate.chance * 1.001 { format!(", mean {}", number(rate.mean)) } else { String::new() };
    let how = method.suffix();
    format!("**{}**{often}{mean}{how}", percent(rate.chance))
}

fn failure(version: &Version, answer: &Answer<Summary>) -> Option<String> {
    let fault = answer.faults.first()?;
    Some(format!("**{} of events fail**: {}", percent(answer.value.failure), code(&version.describe(fault))))
}

fn sources(version: &Version, item: ItemId) -> Vec<String> {
    let model = &version.pack.model;
    let mut router = Router::new(version.pack.calculator(), &version.scenario, Effort::Full);
    let routes = router.routes(item);
    let drop = |route: &DropRoute| {
        let (table, blocker) =
            (code(model.tables.name(route.table)), route.paths.iter().find_map(|path| path.blocker.as_ref()));
        let Some(fresh) = router.fresh_odds(route.table) else {
            return format!("from {table}: too large to compute");
        };
        let (rate, failure) = (fresh.value.rate(item), failure(version, fresh));
        let now = match blocker.filter(|_| rate.chance == 0.0 && failure.is_none()) {
            Some(blocker) => format!("{}, {}", blocker.verdict(), code(&blocker.reason)),
            None => figures(rate, fresh.method),
        };
        let later = route
            .odds
            .filter(|odds| odds.long_run)
            .map(|odds| format!("in the long run {}", figures(odds.rate, odds.method)));
        format!(
            "from {table}: {}",
            [Some(now), later, failure].into_iter().flatten().collect::<Vec<_>>().join("; ")
        )
    };
    let crafts =
        routes.crafts.iter().map(|route| format!("crafted: {}", code(&describe_recipe(model, route.recipe))));
    let unusable =
        routes.unusable.iter().map(|(_, by)| format!("crafted: {}, {}", by.verdict(), code(&by.reason)));
    let lines: Vec<_> = routes.drops.iter().map(drop).chain(crafts).chain(unusable).collect();
    if lines.is_empty() { vec!["No table drops it, and no recipe makes it.".to_owned()] } else { lines }
}

fn drops(version: &Version, table: TableId) -> Vec<String> {
    let Ok(mut answer) = version.question(table).odds() else {
        return vec!["Its odds are too large to compute.".to_owned()];
    };
    answer.value.items.sort_by(|a, b| b.1.chance.total_cmp(&a.1.chance));
    let evolves = version
        .question(table)
        .evolves()
        .then(|| "Later events may differ, through pity or statuses.".to_owned());
    let line = |(item, rate): &(ItemId, Rate)| {
        format!("{}: {}", code(version.pack.model.items.name(*item)), figures(*rate, answer.method))
    };
    failure(version, &answer).into_iter().chain(evolves).chain(answer.value.items.iter().map(line)).collect()
}
