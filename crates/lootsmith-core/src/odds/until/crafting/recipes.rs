//! Picks the recipes that lead from what the tables drop to the goal.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::gates::{Gate, GateJudge};
use crate::model::{Id, Instance, ItemId, Model, Reach, Recipe, Stack, Unknown};
use crate::odds::attempt::Attempt;
use crate::odds::feedback::Feedback;
use crate::odds::until::Until;
use crate::odds::until::kinds::name_of_choices;

/// How many tables a message names.
const MOST_NAMED_TABLES: usize = 3;

pub struct Recipes<'a> {
    model: &'a Model,
    /// The items that the tables may drop, by their rows and scripts.
    pub droppable: BTreeSet<ItemId>,
    /// Those, the player's own items, and all that can be crafted from them.
    pub obtainable: BTreeSet<ItemId>,
    pub useful: Vec<UsefulRecipe<'a>>,
    /// The recipes whose `when` can change during play.
    pub changing_gates: Vec<ChangingGate<'a>>,
    pub has_gates_that_crafting_may_change: bool,
    /// By item, the indices of the recipes that make it.
    by_output: Vec<Vec<usize>>,
    /// For each recipe that leads to the goal at all.
    gates: BTreeMap<usize, Gate>,
}

pub struct UsefulRecipe<'a> {
    pub recipe: &'a Recipe,
    /// An index into the changing gates.
    pub gate: Option<usize>,
}

pub struct ChangingGate<'a> {
    pub recipe: &'a Recipe,
    /// What a player waits for while it is closed.
    pub name: String,
    is_closed_at_the_start: bool,
}

impl<'a> Recipes<'a> {
    /// It tells `found` of the recipes that fail, or that the files do not explain.
    pub fn select(until: &Until<'a>, feedback: &Feedback, found: &Attempt) -> Self {
        let model = until.model();
        let mut recipes = Self {
            model,
            droppable: feedback.droppable_items(model).into_iter().collect(),
            obtainable: BTreeSet::new(),
            useful: Vec::new(),
            changing_gates: Vec::new(),
            has_gates_that_crafting_may_change: false,
            by_output: vec![Vec::new(); model.items.len()],
            gates: BTreeMap::new(),
        };
        for (index, recipe) in model.recipes.iter().enumerate() {
            recipes.by_output[recipe.output.item.index()].push(index);
        }
        let mut goal_items = BTreeSet::new();
        for need in until.goal.needs() {
            let matches_when_crafted =
                |item: &ItemId| need.pattern.matches(&Instance::from(Stack { item: *item, count: 1 }));
            goal_items.extend(need.pattern.items().filter(matches_when_crafted));
        }

        let judge = GateJudge::new(until, feedback, &recipes.droppable);
        for index in recipes.leading_to(&goal_items, |_| true).recipes {
            recipes.gates.insert(index, judge.judge(&model.recipes[index], found));
        }
        let player = &until.scenario.player;
        let owned = model.items.iter().filter(|(_, name, _)| player.owned(name) > 0).map(|(item, ..)| item);
        // An item with an unread recipe may be obtainable. It never gets a stock, but makes the answer partial.
        let doubtful = model.unread_recipes.iter().map(|recipe| recipe.output);
        let possible = recipes.find_obtainable(owned.chain(doubtful).collect());

        let leading = recipes.leading_to(&goal_items, |index| possible.contains(&index));
        recipes.has_gates_that_crafting_may_change =
            recipes.gates.values().any(|gate| gate.crafting_may_change(model, &leading.items));
        for unread in model.unread_recipes.iter().filter(|recipe| leading.items.contains(&recipe.output)) {
            found
                .unknowns
                .borrow_mut()
                .insert(Unknown { origin: unread.origin, what: unread.reason.clone() });
        }
        for index in leading.recipes {
            recipes.add_useful(index, found);
        }
        recipes
    }

    pub fn has_changing_gates(&self) -> bool {
        !self.changing_gates.is_empty()
    }

    pub fn gates_closed_at_the_start(&self) -> Vec<bool> {
        self.changing_gates.iter().map(|gate| gate.is_closed_at_the_start).collect()
    }

    /// Why a player cannot get more of these items, which no table drops. `name` stands for all of them.
    pub fn why_missing(&self, name: &str, items: &[ItemId]) -> String {
        let mut reason = String::new();
        let mut name = name.to_owned();
        let mut items = items;
        let mut explained = BTreeSet::new();
        loop {
            let mut recipes = items.iter().flat_map(|item| &self.by_output[item.index()]);
            let index = recipes.find(|index| self.gates.contains_key(index) && !explained.contains(*index));
            let other_tables = self.other_tables(items);
            let not_dropped = format!("no played table drops {name}{other_tables}");
            // A table that has the ingredient is more help than the recipes for it.
            let index = index.filter(|_| reason.is_empty() || other_tables.is_empty());
            let Some(&index) = index else { return reason + &not_dropped };
            if let Some(why) = self.gates[&index].why_always_closed() {
                return format!("{reason}{not_dropped}, and its recipe is closed: {why}");
            }
            explained.insert(index);
            let mut choices =
                self.model.recipes[index].ingredients.iter().map(|ingredient| &ingredient.choices);
            let is_missing = |choices: &&Vec<ItemId>| {
                !choices.is_empty() && choices.iter().all(|item| !self.obtainable.contains(item))
            };
            let Some(missing) = choices.find(is_missing) else { return reason + &not_dropped };
            // A recipe that only turns the item back into itself explains nothing.
            if missing
                .iter()
                .any(|item| explained.iter().any(|index| self.model.recipes[*index].output.item == *item))
            {
                continue;
            }
            let ingredient = name_of_choices(self.model, missing);
            reason = format!("{reason}{name} needs {ingredient}; ");
            name = ingredient;
            items = missing;
        }
    }

    /// For example, ` (it is in boss)`.
    fn other_tables(&self, items: &[ItemId]) -> String {
        let drops_one =
            |table: &_| !Reach::of(self.model, [*table]).items.is_disjoint(&items.iter().copied().collect());
        let tables = self.model.entry_tables().into_iter().filter(drops_one).take(MOST_NAMED_TABLES);
        let names: Vec<_> = tables.map(|table| self.model.tables.name(table)).collect();
        if names.is_empty() { String::new() } else { format!(" (it is in {})", names.join(", ")) }
    }

    fn add_useful(&mut self, index: usize, found: &Attempt) {
        let recipe = &self.model.recipes[index];
        if recipe.has_unknown_ingredient() {
            let what: Arc<str> =
                recipe.unknown_ingredient.clone().unwrap_or_else(|| "an ingredient of this recipe".into());
            found.unknowns.borrow_mut().insert(Unknown { origin: recipe.origin, what });
            return;
        }
        let gate = &self.gates[&index];
        self.useful.push(UsefulRecipe { recipe, gate: gate.may_change.then_some(self.changing_gates.len()) });
        if gate.may_change {
            self.changing_gates.push(ChangingGate {
                recipe,
                name: gate.name(self.model, recipe),
                is_closed_at_the_start: gate.why_closed.is_some(),
            });
        }
    }

    /// The allowed recipes that make these items, those that make their ingredients, and so on.
    fn leading_to(&self, items: &BTreeSet<ItemId>, is_allowed: impl Fn(usize) -> bool) -> Leading {
        let mut leading = Leading { items: items.clone(), recipes: BTreeSet::new() };
        let mut pending: Vec<_> = items.iter().copied().collect();
        while let Some(item) = pending.pop() {
            for &index in self.by_output[item.index()].iter().filter(|index| is_allowed(**index)) {
                leading.recipes.insert(index);
                pending
                    .extend(self.model.recipes[index].choices().filter(|item| leading.items.insert(*item)));
            }
        }
        leading
    }

    /// Fills in `obtainable`, and gives the recipes that have all their ingredients in it.
    fn find_obtainable(&mut self, mut pending: Vec<ItemId>) -> BTreeSet<usize> {
        let model = self.model;
        let open = self.gates.iter().filter(|(_, gate)| gate.why_always_closed().is_none());
        let mut to_test: Vec<_> = open.map(|(index, _)| *index).collect();
        let mut users = vec![Vec::new(); model.items.len()];
        for &index in &to_test {
            for item in model.recipes[index].choices() {
                users[item.index()].push(index);
            }
        }

        pending.extend(&self.droppable);
        let mut possible = BTreeSet::new();
        loop {
            for item in pending.drain(..) {
                if self.obtainable.insert(item) {
                    to_test.extend(&users[item.index()]);
                }
            }
            let Some(index) = to_test.pop() else { return possible };
            let recipe = &model.recipes[index];
            let may_be_had = |choices: &[ItemId]| {
                choices.is_empty() || choices.iter().any(|item| self.obtainable.contains(item))
            };
            if recipe.ingredients.iter().all(|ingredient| may_be_had(&ingredient.choices)) {
                possible.insert(index);
                pending.push(recipe.output.item);
            }
        }
    }
}

struct Leading {
    items: BTreeSet<ItemId>,
    recipes: BTreeSet<usize>,
}
