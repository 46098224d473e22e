//! Every way to get an item, what each costs in events, and what closes the closed ones.
//!
//! | File | Job |
//! |---|---|
//! | `drop_odds` | The odds of an item from one table, and which events they cover. |
//! | `target`, `paths`, `blocker` | The rows that lead to the item, and what closes them. |
//! | `offers`, `minecraft_offers` | Whether those rows can give the properties that a pattern tests. |
//! | `crafting` | Whether each recipe is open, and its cost. |
//! | `item_sources` | How an ingredient can be had without crafting it. |
//! | `blame` | The root cause of a closed recipe. |
//! | `costs/` | The fewest events that give some ingredients. |
//! | `work` | Limits the work outside the odds. |

mod blame;
mod blocker;
mod costs;
mod crafting;
mod drop_odds;
mod item_sources;
mod minecraft_offers;
mod offers;
mod paths;
mod target;
mod work;

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_diagnostics::Span;

pub use blocker::{Blocker, Cause};
pub use costs::{Cost, NoCost, TableCost};
pub use crafting::{CraftRoute, Crafting, IngredientCost};
pub use drop_odds::{Basis, DropOdds};
pub use paths::Path;

use crate::model::{ItemId, Model, Pattern, StatusId, TableId};
use crate::odds::{Allowance, Answer, Calculator, Effort, Question, Summary};
use crate::plan::Scenario;
use drop_odds::EntryTable;
use paths::{Evidence, find_paths};
use target::Target;

/// A recipe that a later pack redefined to make something else, or one that is not understood.
pub struct UnusableRecipe {
    pub origin: Span,
    pub blocker: Blocker,
}

pub struct DropRoute {
    pub table: TableId,
    /// `None` if the odds are too large to compute.
    pub odds: Option<DropOdds>,
    /// The rows that lead to the item.
    pub paths: Vec<Path>,
}

impl DropRoute {
    /// `None` if the files cannot tell.
    pub fn is_open(&self) -> Option<bool> {
        let is_open = match self.odds {
            Some(odds) => odds.ever_drops(),
            None => self.paths.iter().any(|path| path.blocker.is_none()),
        };
        if is_open {
            return Some(true);
        }
        let is_unknown =
            self.paths.is_empty() || self.blockers().any(|blocker| blocker.cause == Cause::Unknown);
        if is_unknown { None } else { Some(false) }
    }

    pub fn blockers(&self) -> impl Iterator<Item = &Blocker> {
        self.paths.iter().filter_map(|path| path.blocker.as_ref())
    }
}

/// Whether the pack lists its events, and this table is not one of them.
pub fn is_unlisted_event(model: &Model, table: TableId) -> bool {
    model.events.as_ref().is_some_and(|events| !events.contains(&table))
}

/// A table whose odds do not have an item.
#[derive(Clone, Copy)]
pub struct TableWithout {
    pub table: TableId,
    /// Whether those odds leave nothing out, so that the item really does not drop.
    pub is_complete: bool,
}

/// For each table, what closes its paths to the item.
pub fn blockers(
    model: &Arc<Model>,
    scenario: &Scenario,
    item: ItemId,
    tables: &[TableWithout],
) -> Vec<Vec<Blocker>> {
    let pattern = Pattern::of_item(model, item);
    let target = Target::new(model, &pattern);
    let of_table = |&TableWithout { table, is_complete }: &TableWithout| {
        let evidence = if is_complete { Evidence::NeverDrops } else { Evidence::MayDrop };
        let paths = find_paths(model, scenario, table, &target, evidence);
        paths.into_iter().filter_map(|path| path.blocker).collect()
    };
    tables.iter().map(of_table).collect()
}

/// Finds routes. It keeps each table's odds for the next item.
pub struct Router<'a> {
    model: &'a Arc<Model>,
    scenario: &'a Scenario,
    allowance: &'a Allowance,
    tables: BTreeMap<TableId, EntryTable<'a>>,
}

impl<'a> Router<'a> {
    pub fn new(calculator: &'a Calculator, scenario: &'a Scenario, allowance: &'a Allowance) -> Self {
        let model = calculator.model();
        let mut tables = BTreeMap::new();
        for table in model.entry_tables() {
            let question = Question::new(calculator, table, scenario).with_allowance(allowance);
            tables.insert(table, EntryTable::new(question));
        }
        Self { model, scenario, allowance, tables }
    }

    /// The likeliest comes first, and closed ones come last.
    pub fn drop_routes(&self, item: ItemId) -> Vec<DropRoute> {
        self.matching_drop_routes(&Pattern::of_item(self.model, item))
    }

    /// As [`Self::drop_routes`], for the stacks that match.
    pub fn matching_drop_routes(&self, pattern: &Pattern) -> Vec<DropRoute> {
        let target = Target::new(self.model, pattern);
        let mut candidates = Vec::new();
        for entry in self.tables.values() {
            let status_paths = self.status_paths(entry.id(), &target);
            let may_drop = entry.may_drop(pattern) || entry.may_drop_unnamed_items();
            if may_drop || target.is_in_table(entry.id()) || !status_paths.is_empty() {
                if pattern.only_id().is_some() {
                    entry.try_quickly();
                }
                candidates.push((entry, status_paths));
            }
        }
        let mut routes = Vec::new();
        for (entry, status_paths) in candidates {
            routes.extend(self.drop_route(entry, &target, status_paths));
        }
        let chance = |route: &DropRoute| route.odds.map_or(0.0, |odds| odds.rate.chance);
        let is_closed = |route: &DropRoute| route.is_open() == Some(false);
        routes.sort_by(|a, b| chance(b).total_cmp(&chance(a)).then(is_closed(a).cmp(&is_closed(b))));
        routes.sort_by_key(|route| self.model.is_base_table(route.table));
        routes
    }

    /// Prepares the routes of the recipes for these items.
    pub fn crafting(&'a self, items: &[ItemId]) -> Crafting<'a> {
        Crafting::new(self, items)
    }

    pub fn unusable_recipes(&self, item: ItemId) -> Vec<UnusableRecipe> {
        let mut unusable = Vec::new();
        for recipe in self.model.replaced_recipes.iter().filter(|recipe| recipe.output == item) {
            let blocker =
                Blocker::new(Cause::Override, recipe.replaced_by, "a later pack redefines this recipe");
            unusable.push(UnusableRecipe { origin: recipe.origin, blocker });
        }
        for recipe in self.model.unread_recipes.iter().filter(|recipe| recipe.output == item) {
            let blocker = Blocker::new(Cause::Unknown, recipe.origin, recipe.reason.to_string());
            unusable.push(UnusableRecipe { origin: recipe.origin, blocker });
        }
        unusable
    }

    /// The odds of the first event of a table that a route has. `None` if they are too large to compute.
    pub fn fresh_odds(&self, table: TableId) -> Option<&Answer<Summary>> {
        self.tables.get(&table)?.first_event()
    }

    fn drop_route(
        &self,
        entry: &EntryTable<'_>,
        target: &Target<'_>,
        status_paths: Vec<Path>,
    ) -> Option<DropRoute> {
        let table = entry.id();
        let odds = entry.drop_odds(target.pattern);
        let evidence = match odds {
            Some(odds) if !odds.ever_drops() && odds.is_complete => Evidence::NeverDrops,
            Some(odds) if !odds.ever_drops() => Evidence::NotSeen,
            _ => Evidence::MayDrop,
        };
        let mut paths = find_paths(self.model, self.scenario, table, target, evidence);
        paths.extend(status_paths);
        if evidence != Evidence::MayDrop && !target.pattern.tests().is_empty() {
            self.add_statuses_that_give_properties(entry, target.pattern, &mut paths);
        }
        let may_drop = odds.map_or(entry.may_drop(target.pattern), |odds| odds.ever_drops());
        (may_drop || !paths.is_empty()).then_some(DropRoute { table, odds, paths })
    }

    /// A path for each status whose hook may give the item in an event of this table.
    fn status_paths(&self, table: TableId, target: &Target<'_>) -> Vec<Path> {
        let mut paths = Vec::new();
        for (id, _, status) in self.model.statuses.iter() {
            if let Some(hook) = &status.hook
                && status.applies_to(table)
                && let Some(origin) = target.find_in_script(&hook.effects)
            {
                paths.push(self.status_path(id, origin));
            }
        }
        paths
    }

    /// A hook can give properties to a stack without naming its item, so only the odds show that.
    fn add_statuses_that_give_properties(
        &self,
        entry: &EntryTable<'_>,
        pattern: &Pattern,
        paths: &mut Vec<Path>,
    ) {
        for (id, _, status) in self.model.statuses.iter() {
            let Some(hook) = status.hook.as_ref().filter(|_| status.applies_to(entry.id())) else { continue };
            let mut scenario = self.scenario.clone();
            scenario.grant(self.model, id);
            let question = Question { scenario: &scenario, effort: Effort::Minimal, ..entry.question };
            let is_listed =
                |path: &Path| path.blocker.as_ref().is_some_and(|blocker| blocker.origin == status.origin);
            if !paths.iter().any(is_listed)
                && question.rate(pattern).is_ok_and(|answer| answer.value.chance > 0.0)
            {
                paths.push(self.status_path(id, hook.origin));
            }
        }
    }

    fn status_path(&self, id: StatusId, origin: Span) -> Path {
        let active_statuses = self.scenario.player.active_statuses(self.model, self.scenario.now());
        let is_active = active_statuses.iter().any(|active| active.id == id);
        let reason = format!("a further way needs the status {}", self.model.statuses.name(id));
        let blocker = (!is_active).then(|| Blocker::gate(self.model.statuses[id].origin, reason));
        Path { through: Vec::new(), origin, item: None, blocker }
    }
}
