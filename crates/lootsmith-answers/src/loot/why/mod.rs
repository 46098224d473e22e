//! The answer of `why`: the routes to an item, or to the stacks that match a pattern.

mod cost;

use std::collections::BTreeMap;

use lootsmith_core::analysis::recipes::describe_recipe;
use lootsmith_core::analysis::routes::{self, Basis, Cause, Crafting, Router};
use lootsmith_core::model::{Instance, Pattern, Stack, time};
use lootsmith_core::odds::{Allowance, Method, Question};
use lootsmith_core::{ItemId, Scenario, TableId};
use lootsmith_diagnostics::Span;
use lootsmith_format::Checked;
use serde::Serialize;

use super::caveats::{CaveatMessage, TableCaveat, caveat_messages};
use super::tries::Tries;
pub use cost::{Cost, TableCost};

use super::CustomItemRate;

#[derive(Serialize)]
pub struct WhyAnswer {
    /// The id or the pattern.
    pub item: String,
    /// `None` for a plain id.
    #[serde(flatten)]
    pub matches: Option<Matches>,
    /// The drops come first, from the likeliest to the least likely. Then come the recipes.
    pub routes: Vec<Route>,
}

#[derive(Serialize)]
pub struct Matches {
    /// The items whose stacks may match.
    pub items: Vec<String>,
    /// How many recipes for those items are no routes, because a crafted item has no properties.
    pub unmatched_recipes: usize,
    /// If so, many of the `items` may never match.
    #[serde(skip)]
    pub tests_properties: bool,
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
    /// Whether the figures are those of the first event, although later events may have other odds.
    pub first_event_only: bool,
    /// A drop that runs out has no average cost, so it has these instead.
    pub tries: Option<Tries>,
    pub method: Option<Method>,
    pub rows: Vec<RouteRow>,
    pub caveats: Vec<CaveatMessage>,
    /// The matching ones of Minecraft's named and custom items.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variants: Vec<CustomItemRate>,
    /// The places outside the tables that roll this one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub used_by: Vec<TableUse>,
    /// Whether the pack lists its events, and this table is not one of them.
    #[serde(skip)]
    pub is_unlisted_event: bool,
    /// Why `first_event_only` is true.
    #[serde(skip)]
    pub shortcoming: Option<&'static str>,
}

#[derive(Serialize)]
pub struct TableUse {
    /// What kind of file it is, such as "structure".
    pub kind: &'static str,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Serialize)]
pub struct RouteRow {
    /// The tables on the way, after the first.
    pub through: Vec<String>,
    /// Only for a pattern: the item that the row names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<String>,
    pub closed_by: Option<Blocker>,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Serialize)]
pub struct CraftRoute {
    /// Only for a pattern: the item that the recipe makes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<String>,
    /// `None` if the files cannot tell.
    pub open: Option<bool>,
    /// The fewest events for one of the item.
    pub cost: Option<Cost>,
    /// Why there is no `cost`, unless the recipe is closed.
    pub no_cost: Option<String>,
    /// The total of `cost`.
    pub events: Option<f64>,
    pub ingredients: Vec<Ingredient>,
    pub closed_by: Option<Blocker>,
    #[serde(flatten)]
    pub place: Place,
    /// Those of the tables that `cost` comes from.
    pub caveats: Vec<TableCaveat>,
    /// The recipe in words. `None` if a later pack replaced it, or if it is not understood.
    #[serde(skip)]
    pub description: Option<String>,
}

#[derive(Serialize)]
pub struct Ingredient {
    pub item: Option<String>,
    pub amount: u64,
    pub owned: u64,
    /// These three are as in [`CraftRoute`], but for the whole amount of this ingredient alone.
    pub cost: Option<Cost>,
    pub no_cost: Option<String>,
    pub events: Option<f64>,
}

#[derive(Serialize)]
pub struct Blocker {
    pub cause: Cause,
    pub reason: String,
    /// For a recipe, the item at the root of the problem.
    pub item: Option<String>,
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
    pub fn compute(pack: &Checked, scenario: &Scenario, pattern: &Pattern, allowance: &Allowance) -> Self {
        let router = Router::new(pack.calculator(), scenario, allowance);
        let drops = router.matching_drop_routes(pattern);
        let matches_when_crafted = |item: ItemId| pattern.matches(&Instance::from(Stack { item, count: 1 }));
        let craftable: Vec<_> = pattern.items().filter(|item| matches_when_crafted(*item)).collect();
        let crafting = router.crafting(&craftable);
        let crafts: Vec<_> = craftable.iter().flat_map(|item| crafting.routes(*item)).collect();
        let mut builder = RouteBuilder { pack, pattern, scenario, allowance, caveats: BTreeMap::new() };
        let mut routes = Vec::new();
        for route in &drops {
            routes.push(Route::Drop(builder.drop_route(route)));
        }
        for route in &crafts {
            routes.push(Route::Craft(builder.craft_route(&crafting, route)));
        }
        for &item in &craftable {
            for recipe in router.unusable_recipes(item) {
                routes.push(Route::Craft(CraftRoute::unusable(pack, builder.name_of_match(item), &recipe)));
            }
        }

        let model = &pack.model;
        let outputs = model.recipes.iter().map(|recipe| recipe.output.item);
        let matches = pattern.only_id().is_none().then(|| Matches {
            tests_properties: !pattern.tests().is_empty(),
            items: pattern.items().map(|item| model.items.name(item).to_owned()).collect(),
            unmatched_recipes: outputs
                .filter(|item| pattern.may_match(*item) && !matches_when_crafted(*item))
                .count(),
        });
        Self { item: pattern.to_string(), matches, routes }
    }
}

struct RouteBuilder<'a> {
    pack: &'a Checked,
    pattern: &'a Pattern,
    scenario: &'a Scenario,
    allowance: &'a Allowance,
    /// Many recipes can use the same table.
    caveats: BTreeMap<(TableId, Basis), Vec<CaveatMessage>>,
}

impl<'a> RouteBuilder<'a> {
    fn drop_route(&mut self, route: &routes::DropRoute) -> DropRoute {
        let model = &self.pack.model;
        let basis = route.odds.map(|odds| odds.basis);
        let runs_out = basis == Some(Basis::RunsOut);
        let shortcoming = basis.and_then(Basis::shortcoming);
        let chance = route.odds.map(|odds| odds.rate.chance);
        let mean = route.odds.map(|odds| odds.rate.mean);
        let events_for = |rate: Option<f64>| rate.filter(|rate| *rate > 0.0 && !runs_out).map(f64::recip);
        DropRoute {
            table: model.tables.name(route.table).to_owned(),
            open: route.is_open(),
            chance,
            mean,
            events: events_for(mean),
            events_per_drop: events_for(chance),
            long_run: basis == Some(Basis::LongRun),
            runs_out,
            first_event_only: shortcoming.is_some(),
            tries: if runs_out { Tries::compute(&self.question(route.table), self.pattern) } else { None },
            method: route.odds.map(|odds| odds.method),
            rows: route.paths.iter().map(|path| self.row(path)).collect(),
            caveats: self.caveats(route.table, basis.unwrap_or(Basis::LongRunTooLarge)).to_vec(),
            is_unlisted_event: routes::is_unlisted_event(model, route.table),
            shortcoming,
            variants: self.custom_items(route.table),
            used_by: model
                .uses_of(route.table)
                .map(|found| TableUse { kind: found.kind, place: Place::new(found.origin, self.pack) })
                .collect(),
        }
    }

    fn craft_route(&mut self, crafting: &Crafting<'_>, route: &routes::CraftRoute<'_>) -> CraftRoute {
        let pack = self.pack;
        let model = &pack.model;
        let mut caveats = Vec::new();
        for source in route.cost.iter().flat_map(|cost| &cost.tables) {
            for caveat in self.caveats(source.table, source.basis) {
                let table = model.tables.name(source.table).to_owned();
                caveats.push(TableCaveat { table, caveat: caveat.clone() });
            }
        }
        let mut ingredients = Vec::new();
        for (alone, ingredient) in crafting.ingredient_costs(route).iter().zip(&route.recipe.ingredients) {
            ingredients.push(Ingredient {
                item: alone.item.map(|item| model.items.name(item).to_owned()),
                amount: ingredient.amount,
                owned: alone.owned,
                cost: alone.cost.as_ref().ok().map(|cost| Cost::new(model, cost)),
                no_cost: alone.cost.as_ref().err().map(|reason| reason.describe(model)),
                events: alone.cost.as_ref().ok().map(routes::Cost::events),
            });
        }
        CraftRoute {
            item: self.name_of_match(route.recipe.output.item),
            open: route.is_open(),
            cost: route.cost.as_ref().ok().map(|cost| Cost::new(model, cost)),
            no_cost: route.why_no_cost(model),
            events: route.cost.as_ref().ok().map(routes::Cost::events),
            ingredients,
            closed_by: route.blocker.as_ref().map(|blocker| Blocker::new(blocker, pack)),
            place: Place::new(route.recipe.origin, pack),
            caveats,
            description: Some(describe_recipe(model, route.recipe)),
        }
    }

    fn custom_items(&self, table: TableId) -> Vec<CustomItemRate> {
        let Some(Ok(answer)) = self.question(table).custom_items() else { return Vec::new() };
        CustomItemRate::list(&self.pack.model, &answer, |custom| custom.matches(self.pattern))
    }

    fn question(&self, table: TableId) -> Question<'a> {
        Question::new(self.pack.calculator(), table, self.scenario).with_allowance(self.allowance)
    }

    fn caveats(&mut self, table: TableId, basis: Basis) -> &[CaveatMessage] {
        let question = self.question(table);
        let compute = || caveat_messages(&basis.caveats(&question));
        self.caveats.entry((table, basis)).or_insert_with(compute)
    }
    /// `None` for a plain id, where every route has the same item.
    fn name_of_match(&self, item: ItemId) -> Option<String> {
        self.pattern.only_id().is_none().then(|| self.pack.model.items.name(item).to_owned())
    }

    fn row(&self, path: &routes::Path) -> RouteRow {
        let pack = self.pack;
        RouteRow {
            item: path.item.and_then(|item| self.name_of_match(item)),
            through: path.through.iter().map(|table| pack.model.tables.name(*table).to_owned()).collect(),
            closed_by: path.blocker.as_ref().map(|blocker| Blocker::new(blocker, pack)),
            place: Place::new(path.origin, pack),
        }
    }
}

impl CraftRoute {
    fn unusable(pack: &Checked, item: Option<String>, recipe: &routes::UnusableRecipe) -> Self {
        Self {
            item,
            open: if recipe.blocker.cause == Cause::Unknown { None } else { Some(false) },
            cost: None,
            no_cost: None,
            events: None,
            ingredients: Vec::new(),
            closed_by: Some(Blocker::new(&recipe.blocker, pack)),
            place: Place::new(recipe.origin, pack),
            caveats: Vec::new(),
            description: None,
        }
    }
}

impl Blocker {
    fn new(blocker: &routes::Blocker, pack: &Checked) -> Self {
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
        let item = blocker.item.map(|item| pack.model.items.name(item).to_owned());
        Self { cause: blocker.cause, reason, item, place: Place::new(blocker.origin, pack) }
    }
}

impl Place {
    fn new(span: Span, pack: &Checked) -> Self {
        let text = pack.sources.text(span);
        Self { pack: text.pack.clone(), file: text.path.clone(), line: text.line_of(span.start) + 1, span }
    }
}
