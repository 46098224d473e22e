use std::sync::Arc;

use lootsmith_core::analysis::recipes::describe_recipe;
use lootsmith_core::analysis::routes::{Blocker, Cause, CraftRoute, DropRoute, Path, Router, Routes};
use lootsmith_core::model::time;
use lootsmith_core::odds::{Answer, Calculator, Effort, Question};
use lootsmith_core::{ItemId, Model, Scenario};
use lootsmith_diagnostics::Span;
use lootsmith_diagnostics::wording::{percent, significant};
use lootsmith_source::Sources;
use serde_json::{Value, json};

use crate::failure::Outcome;
use crate::flags::{Format, PackFlags, ScenarioFlags, named};
use crate::output::{Out, Style, figures};

/// How many of a table's rows are listed for people.
const MOST_PATHS: usize = 8;

#[derive(clap::Args)]
pub struct Why {
    item: String,
    #[command(flatten)]
    pack: PackFlags,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

impl Why {
    pub fn run(self, out: &mut Out) -> Outcome {
        let loaded = self.pack.load(None, self.format, out)?;
        let (model, sources) = (&loaded.model, &loaded.sources);
        let (item, scenario) = (named(&model.items, "item", &self.item)?, self.scenario.scenario(model)?);
        let routes = Router::new(loaded.calculator(), &scenario, Effort::Full).routes(item);
        let view = View { calculator: loaded.calculator(), model, sources, scenario: &scenario, item };
        if self.format == Format::Json {
            return out.json(&json!({"item": model.items.name(item), "routes": view.to_json(&routes)}));
        }
        let name = model.items[item].name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
        out.heading(format!("{}{name}", model.items.name(item)))?;
        routes.drops.iter().try_for_each(|route| view.print_drop(route, out))?;
        routes.crafts.iter().try_for_each(|route| view.print_craft(route, out))?;
        for (recipe, blocker) in &routes.unusable {
            let text = format!("craft by the recipe at {}", sources.place(*recipe));
            out.styled(&[mark(passes(blocker)), (Style::Plain, &text)])?;
            view.print_blocker(blocker, out)?;
        }
        if routes.drops.is_empty() && routes.crafts.is_empty() && routes.unusable.is_empty() {
            out.line("  No table drops it and no recipe makes it, so only the game can give it.")?;
        }
        Ok(())
    }
}

/// `None` if the files cannot tell.
fn passes(blocker: &Blocker) -> Option<bool> {
    (blocker.cause != Cause::Unknown).then_some(false)
}

fn mark(is_open: Option<bool>) -> (Style, &'static str) {
    match is_open {
        Some(true) => (Style::Good, "  ✓ "),
        Some(false) => (Style::Bad, "  ✗ "),
        None => (Style::Plain, "  ? "),
    }
}

fn events(count: f64) -> String {
    format!("{} event{}", significant(count, 4), if significant(count, 4) == "1" { "" } else { "s" })
}

fn reason(blocker: &Blocker) -> String {
    let period = blocker.period.iter().flat_map(|period| [("from", period.from), ("until", period.until)]);
    period
        .filter_map(|(word, at)| Some(format!(" {word} {}", time::show(at?))))
        .fold(blocker.reason.clone() + blocker.period.map_or("", |_| "; it runs"), |text, part| text + &*part)
}

struct View<'a> {
    calculator: &'a Calculator,
    model: &'a Arc<Model>,
    sources: &'a Sources,
    scenario: &'a Scenario,
    item: ItemId,
}

impl View<'_> {
    /// They stand in for the cost of a drop that runs out.
    fn tries(&self, route: &DropRoute) -> Option<Answer<Vec<Option<u64>>>> {
        route.odds.filter(|odds| odds.runs_out)?;
        Question::new(self.calculator, route.table, self.scenario).tries(self.item, &figures::MILESTONES).ok()
    }

    fn print_drop(&self, route: &DropRoute, out: &mut Out) -> Outcome {
        let table = self.model.tables.name(route.table);
        let mut text = match route.odds {
            None => format!("drop from {table}: the odds are too large to compute"),
            Some(odds) if odds.runs_out => {
                let tries = self
                    .tries(route)
                    .map(|tries| format!("; tries to the first: {}", figures::tries(&tries)));
                let (chance, method) = (percent(odds.rate.chance), odds.method.suffix());
                format!(
                    "drop from {table}: {chance} at first{method}, but it runs out{}",
                    tries.unwrap_or_default()
                )
            }
            Some(odds) if odds.rate.chance > 0.0 => {
                let (long_run, rate) = (if odds.long_run { " in the long run" } else { "" }, odds.rate);
                let each = if rate.mean > rate.chance * 1.001 {
                    format!(", {} for each", events(1.0 / rate.mean))
                } else {
                    String::new()
                };
                let method = odds.method.suffix();
                format!(
                    "drop from {table}: {}{long_run}, {} for a drop{each}{method}",
                    percent(rate.chance),
                    events(1.0 / rate.chance)
                )
            }
            Some(_) => format!("drop from {table}"),
        };
        if self.model.events.as_ref().is_some_and(|events| !events.contains(&route.table)) {
            text += "; but pack.json lists no such event";
        }
        out.styled(&[mark(route.is_open()), (Style::Plain, &text)])?;
        for path in route.paths.iter().take(MOST_PATHS) {
            let through: Vec<_> = path.through.iter().map(|table| self.model.tables.name(*table)).collect();
            let through = if through.is_empty() {
                String::new()
            } else {
                format!("through {}, ", through.join(" → "))
            };
            match &path.blocker {
                Some(blocker) => self.print_blocker(
                    &Blocker { reason: format!("{through}{}", blocker.reason), ..blocker.clone() },
                    out,
                )?,
                None => out.styled(&[(
                    Style::Dim,
                    &format!("      {through}at {}", self.sources.place(path.origin)),
                )])?,
            }
        }
        if route.paths.len() > MOST_PATHS {
            out.line(format!("      and {} more rows", route.paths.len() - MOST_PATHS))
        } else {
            Ok(())
        }
    }

    fn print_craft(&self, route: &CraftRoute<'_>, out: &mut Out) -> Outcome {
        let cost = route.events.map_or(String::new(), |cost| format!(": {} for each", events(cost)));
        out.styled(&[
            mark(Some(route.blocker.is_none())),
            (Style::Plain, &format!("craft {}{cost}", describe_recipe(self.model, route.recipe))),
        ])?;
        out.styled(&[(Style::Dim, &format!("      at {}", self.sources.place(route.recipe.origin)))])?;
        route.blocker.iter().try_for_each(|blocker| self.print_blocker(blocker, out))?;
        for (&(item, cost), ingredient) in route.ingredients.iter().zip(&route.recipe.ingredients) {
            let cost = cost.map_or("no known route to it is open and lasts".to_owned(), |cost| {
                events(cost * ingredient.amount as f64)
            });
            out.line(format!(
                "      {} {}: {cost}",
                ingredient.amount,
                item.map_or("unknown", |item| self.model.items.name(item))
            ))?;
        }
        Ok(())
    }

    fn print_blocker(&self, blocker: &Blocker, out: &mut Out) -> Outcome {
        out.styled(&[
            (Style::Plain, &format!("      {}: {}", blocker.verdict(), reason(blocker))),
            (Style::Dim, &format!("  {}", self.sources.place(blocker.origin))),
        ])
    }

    fn placed(&self, span: Span, mut json: Value) -> Value {
        let text = self.sources.text(span);
        (json["pack"], json["file"], json["line"]) =
            (json!(text.pack), json!(text.path), json!(text.line_of(span.start) + 1));
        json
    }

    fn to_json(&self, routes: &Routes<'_>) -> Vec<Value> {
        let (items, tables) = (&self.model.items, &self.model.tables);
        let blocker = |blocker: &Blocker| {
            self.placed(blocker.origin, json!({"cause": blocker.cause, "reason": reason(blocker)}))
        };
        let row = |path: &Path| {
            let through: Vec<_> = path.through.iter().map(|table| tables.name(*table)).collect();
            self.placed(
                path.origin,
                json!({"through": through, "closed_by": path.blocker.as_ref().map(blocker)}),
            )
        };
        let drop = |route: &DropRoute| {
            let rate = route.odds.map(|odds| odds.rate);
            let runs_out = route.odds.is_some_and(|odds| odds.runs_out);
            let per =
                |figure: Option<f64>| figure.filter(|figure| *figure > 0.0 && !runs_out).map(f64::recip);
            let (chance, mean) = rate.map(|rate| (rate.chance, rate.mean)).unzip();
            json!({
                "kind": "drop", "table": tables.name(route.table), "open": route.is_open(), "chance": chance, "mean": mean,
                "events": per(mean), "events_per_drop": per(chance), "long_run": route.odds.is_some_and(|odds| odds.long_run),
                "runs_out": runs_out, "tries": self.tries(route).as_ref().map(figures::tries_to_json),
                "method": route.odds.map(|odds| odds.method), "rows": route.paths.iter().map(row).collect::<Vec<_>>(),
            })
        };
        let craft = |route: &CraftRoute<'_>| {
            let ingredients = route.ingredients.iter().zip(&route.recipe.ingredients).map(|((item, cost), ingredient)| {
                json!({"item": item.map(|item| items.name(item)), "amount": ingredient.amount, "events": cost.map(|cost| cost * ingredient.amount as f64)})
            });
            self.placed(route.recipe.origin, json!({
                "kind": "craft", "open": route.blocker.is_none(), "events": route.events,
                "ingredients": ingredients.collect::<Vec<_>>(), "closed_by": route.blocker.as_ref().map(blocker),
            }))
        };
        let unusable = |(recipe, by): &(Span, Blocker)| {
            self.placed(*recipe, json!({"kind": "craft", "open": passes(by), "events": null, "ingredients": [], "closed_by": blocker(by)}))
        };
        routes
            .drops
            .iter()
            .map(drop)
            .chain(routes.crafts.iter().map(craft))
            .chain(routes.unusable.iter().map(unusable))
            .collect()
    }
}
