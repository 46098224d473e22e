//! The answer of `why`: the routes to an item.

use lootsmith_core::analysis::recipes::describe_recipe;
use lootsmith_core::analysis::routes::{self, Cause, Router};
use lootsmith_core::model::time;
use lootsmith_core::odds::{Effort, Horizon, Method, Question};
use lootsmith_core::{ItemId, Scenario};
use lootsmith_diagnostics::Span;
use lootsmith_format::Checked;
use lootsmith_source::Sources;
use serde::Serialize;

use super::caveats::{CaveatMessage, TableCaveat, caveat_messages};
use super::tries::Tries;

#[derive(Serialize)]
pub struct WhyAnswer {
    pub item: String,
    /// The drops come first, from the likeliest to the least likely. Then come the recipes.
    pub routes: Vec<Route>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Route {
    Drop(DropRoute),
    Craft(CraftRoute),
}

/// Its figures are `None` if the odds are too large to compute.
#[derive(Serialize)]
pub struct DropRoute {
    pub table: String,
    /// `None` if the files cannot tell.
    pub open: Option<bool>,
    pub chance: Option<f64>,
    pub mean: Option<f64>,
    /// The average number of events for one of the item. `None` if the drop is closed or runs out.
    pub events: Option<f64>,
    /// The same for one drop, which may have several of the item.
    pub events_per_drop: Option<f64>,
    pub long_run: bool,
    pub runs_out: bool,
    /// A drop that runs out has no average cost, so it has these instead.
    pub tries: Option<Tries>,
    pub method: Option<Method>,
    pub rows: Vec<RouteRow>,
    pub caveats: Vec<CaveatMessage>,
    /// Whether the pack lists its events, and this table is not one of them.
    #[serde(skip)]
    pub is_unlisted_event: bool,
}

#[derive(Serialize)]
pub struct RouteRow {
    /// The tables on the way, after the first.
    pub through: Vec<String>,
    pub closed_by: Option<Blocker>,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Serialize)]
pub struct CraftRoute {
    /// `None` if the files cannot tell.
    pub open: Option<bool>,
    /// The average number of events for one of the item.
    pub events: Option<f64>,
    pub ingredients: Vec<Ingredient>,
    pub closed_by: Option<Blocker>,
    #[serde(flatten)]
    pub place: Place,
    /// Those of the tables that `events` comes from.
    pub caveats: Vec<TableCaveat>,
    /// The recipe in words. `None` if a later pack replaced it, or if it is not understood.
    #[serde(skip)]
    pub description: Option<String>,
}

#[derive(Serialize)]
pub struct Ingredient {
    pub item: Option<String>,
    pub amount: u64,
    /// The average number of events for the whole amount.
    pub events: Option<f64>,
}

#[derive(Serialize)]
pub struct Blocker {
    pub cause: Cause,
    pub reason: String,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Serialize)]
pub struct Place {
    pub pack: String,
    pub file: String,
    pub line: usize,
    #[serde(skip)]
    pub span: Span,
}

impl WhyAnswer {
    pub fn compute(pack: &Checked, scenario: &Scenario, item: ItemId) -> Self {
        let found = Router::new(pack.calculator(), scenario, Effort::Full).routes(item);
        let mut routes = Vec::new();
        for route in &found.drops {
            routes.push(Route::Drop(DropRoute::new(pack, scenario, item, route)));
        }
        for route in &found.crafts {
            routes.push(Route::Craft(CraftRoute::new(pack, scenario, route)));
        }
        for recipe in &found.unusable {
            routes.push(Route::Craft(CraftRoute::unusable(recipe.origin, &recipe.blocker, &pack.sources)));
        }
        Self { item: pack.model.items.name(item).to_owned(), routes }
    }
}

impl DropRoute {
    fn new(pack: &Checked, scenario: &Scenario, item: ItemId, route: &routes::DropRoute) -> Self {
        let model = &pack.model;
        let question = Question::new(pack.calculator(), route.table, scenario);
        let long_run = route.odds.is_some_and(|odds| odds.long_run);
        let runs_out = route.odds.is_some_and(|odds| odds.runs_out);
        let chance = route.odds.map(|odds| odds.rate.chance);
        let mean = route.odds.map(|odds| odds.rate.mean);
        let events_for = |rate: Option<f64>| rate.filter(|rate| *rate > 0.0 && !runs_out).map(f64::recip);
        let checked_long_run = route.odds.is_some_and(|odds| odds.checked_long_run);
        let horizon = if checked_long_run { Horizon::LongRun } else { Horizon::Event };
        Self {
            table: model.tables.name(route.table).to_owned(),
            open: route.is_open(),
            chance,
            mean,
            events: events_for(mean),
            events_per_drop: events_for(chance),
            long_run,
            runs_out,
            tries: if runs_out { Tries::compute(&question, item) } else { None },
            method: route.odds.map(|odds| odds.method),
            rows: route.paths.iter().map(|path| RouteRow::new(pack, path)).collect(),
            caveats: caveat_messages(&question.over(horizon).caveats_without_answer()),
            is_unlisted_event: model.events.as_ref().is_some_and(|events| !events.contains(&route.table)),
        }
    }
}

impl RouteRow {
    fn new(pack: &Checked, path: &routes::Path) -> Self {
        Self {
            through: path.through.iter().map(|table| pack.model.tables.name(*table).to_owned()).collect(),
            closed_by: path.blocker.as_ref().map(|blocker| Blocker::new(blocker, &pack.sources)),
            place: Place::new(path.origin, &pack.sources),
        }
    }
}

impl CraftRoute {
    fn new(pack: &Checked, scenario: &Scenario, route: &routes::CraftRoute<'_>) -> Self {
        let mut caveats = Vec::new();
        for source in &route.tables {
            let question = Question::new(pack.calculator(), source.table, scenario).over(source.horizon);
            for caveat in caveat_messages(&question.caveats_without_answer()) {
                caveats.push(TableCaveat { table: pack.model.tables.name(source.table).to_owned(), caveat });
            }
        }
        let mut ingredients = Vec::new();
        for (cost, ingredient) in route.ingredients.iter().zip(&route.recipe.ingredients) {
            ingredients.push(Ingredient {
                item: cost.item.map(|item| pack.model.items.name(item).to_owned()),
                amount: ingredient.amount,
                events: cost.events.map(|events| events * ingredient.amount as f64),
            });
        }
        Self {
            open: Some(route.blocker.is_none()),
            events: route.events,
            ingredients,
            closed_by: route.blocker.as_ref().map(|blocker| Blocker::new(blocker, &pack.sources)),
            place: Place::new(route.recipe.origin, &pack.sources),
            caveats,
            description: Some(describe_recipe(&pack.model, route.recipe)),
        }
    }

    fn unusable(recipe: Span, blocker: &routes::Blocker, sources: &Sources) -> Self {
        Self {
            open: if blocker.cause == Cause::Unknown { None } else { Some(false) },
            events: None,
            ingredients: Vec::new(),
            closed_by: Some(Blocker::new(blocker, sources)),
            place: Place::new(recipe, sources),
            caveats: Vec::new(),
            description: None,
        }
    }
}

impl Blocker {
    fn new(blocker: &routes::Blocker, sources: &Sources) -> Self {
        let mut reason = blocker.reason.clone();
        if let Some(period) = blocker.period {
            reason += "; it runs";
            if let Some(from) = period.from {
                reason += &format!(" from {}", time::show(from));
            }
            if let Some(until) = period.until {
                reason += &format!(" until {}", time::show(until));
            }
        }
        Self { cause: blocker.cause, reason, place: Place::new(blocker.origin, sources) }
    }
}

impl Place {
    fn new(span: Span, sources: &Sources) -> Self {
        let text = sources.text(span);
        Self { pack: text.pack.clone(), file: text.path.clone(), line: text.line_of(span.start) + 1, span }
    }
}
