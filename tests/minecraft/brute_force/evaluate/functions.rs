//! Functions, apart from those that enchant.

use serde_json::Value;

use super::super::case::Version;
use super::super::distribution::{Distribution, binomial, coin};
use super::json::{plain_text, real, text, type_name, whole};
use super::stack::{AIR, ENCHANTED_BOOK, stack_size};
use super::{Interpreter, Stack};

const MOST_STATES: usize = 1500;
const LARGEST_STACK: i64 = 150;

pub type Stacks<'a> = Distribution<Stack<'a>>;

impl<'a> Interpreter<'a> {
    /// `function` is one function, a list of them or the id of an item modifier. Null does nothing.
    pub(super) fn apply(&self, function: &'a Value, stacks: &Stacks<'a>) -> Stacks<'a> {
        let result = match function {
            Value::Null => stacks.clone(),
            Value::Array(steps) => {
                steps.iter().fold(stacks.clone(), |stacks, step| self.apply(step, &stacks))
            }
            Value::String(id) => {
                self.apply(self.files.find("item_modifier", id).unwrap_or(&Value::Null), stacks)
            }
            _ => coin(self.chance_of_conditions_on(function))
                .then(|passes| if *passes { self.apply_one(function, stacks) } else { stacks.clone() }),
        };
        if result.outcomes().len() > MOST_STATES || result.outcomes().any(|stack| stack.count > LARGEST_STACK)
        {
            self.give_up();
            return Distribution::certain(Stack::lost());
        }
        result
    }

    fn apply_one(&self, function: &'a Value, stacks: &Stacks<'a>) -> Stacks<'a> {
        match type_name(&function[if self.version == Version::V26_3 { "type" } else { "function" }]) {
            "reference" => self.apply(&function["name"], stacks),
            "sequence" => self.apply(&function["functions"], stacks),
            "filtered" => stacks.then(|stack| self.filter(function, stack)),
            "discard" => Distribution::certain(Stack::lost()),
            "set_count" => recount(stacks, |stack| self.set_count(function, stack)),
            "limit_count" => {
                let limits = self.bounds(&function["limit"]);
                recount(stacks, |stack| limits.map(|limit| stack.count.clamp(limit.min, limit.max)))
            }
            "apply_bonus" => recount(stacks, |stack| self.apply_bonus(function, stack.count)),
            "looting_enchant" | "enchanted_count_increase" => {
                recount(stacks, |stack| self.add_looting(function, stack.count))
            }
            "explosion_decay" => match self.context.explosion_radius {
                Some(radius) => recount(stacks, |stack| binomial(stack.count, 1.0 / radius)),
                None => stacks.clone(),
            },
            "furnace_smelt" => self.smelt(function, stacks),
            "set_item" => stacks.map(|stack| set_item(text(&function["item"]), stack)),
            "exploration_map" => stacks.map(|stack| self.explore(stack)),
            "set_name" => stacks.map(|stack| set_name(function, stack)),
            "set_potion" => {
                stacks.map(|stack| Stack { potion: function["id"].as_str(), ..stack.to_decorate() })
            }
            "set_enchantments" => stacks.then(|stack| self.set_enchantments(function, stack)),
            "enchant_randomly" => self.enchant_randomly(function, stacks),
            "enchant_with_levels" => self.enchant_with_levels(function, stacks),
            other => panic!("unknown function {other}"),
        }
    }

    fn filter(&self, function: &'a Value, stack: &Stack<'a>) -> Stacks<'a> {
        let filter = &function["item_filter"];
        let needs_map_id = filter["predicates"].get("minecraft:map_id").is_some();
        let passes = self.item_matches(filter, stack.visible_item()) && (stack.has_map_id || !needs_map_id);
        let branch = match (self.version, passes) {
            (Version::V26_3, true) => &function["on_pass"],
            (Version::V26_3, false) => &function["on_fail"],
            (_, true) => &function["modifier"],
            (_, false) => &Value::Null,
        };
        self.apply(branch, &Distribution::certain(stack.clone()))
    }

    fn set_count(&self, function: &'a Value, stack: &Stack) -> Distribution<i64> {
        let adds = function["add"] == true && self.version != Version::V1_16;
        let start = if adds { stack.count } else { 0 };
        // An empty stack is air, so it has the stack size of air.
        let cap = if self.version == Version::V1_20 { stack_size(stack.visible_item()) } else { i64::MAX };
        self.integer(&function["count"]).map(|count| (start + count).min(cap))
    }

    fn apply_bonus(&self, function: &Value, count: i64) -> Distribution<i64> {
        let Some(tool) = self.context.tool else { return Distribution::certain(count) };
        let level = tool.level(text(&function["enchantment"]));
        let parameters = &function["parameters"];
        match type_name(&function["formula"]) {
            "ore_drops" => Distribution::uniform(0..level + 2).map(|draw| count * draw.max(&1)),
            "uniform_bonus_count" => {
                Distribution::uniform(count..=count + whole(&parameters["bonusMultiplier"]) * level)
            }
            "binomial_with_bonus_count" => {
                let trials = level + whole(&parameters["extra"]);
                binomial(trials, real(&parameters["probability"])).map(|bonus| count + bonus)
            }
            other => panic!("unknown formula {other}"),
        }
    }

    fn add_looting(&self, function: &'a Value, count: i64) -> Distribution<i64> {
        if self.context.looting == 0 {
            return Distribution::certain(count);
        }
        let limit = function["limit"].as_i64().filter(|limit| *limit > 0).unwrap_or(i64::MAX);
        let bonus =
            self.real(&function["count"]).then(|span| span.times(self.context.looting as f64).round());
        bonus.map(|bonus| (count + bonus).min(limit))
    }

    fn smelt(&self, function: &Value, stacks: &Stacks<'a>) -> Stacks<'a> {
        let mut recipes = self.files.all("recipe");
        recipes.retain(|_, recipe| type_name(&recipe["type"]) == "smelting");
        stacks.map(|stack| {
            let found =
                recipes.values().find(|recipe| self.accepts(&recipe["ingredient"], stack.visible_item()));
            let Some(recipe) = found else { return stack.clone() };
            let result = &recipe["result"];
            let item = text(result.get("id").unwrap_or(result));
            if self.version < Version::V26_3 {
                return Stack::fresh(item, stack.count);
            }
            let inputs = if function["use_input_count"] == false { 1 } else { stack.count };
            Stack::fresh(item, (inputs * result["count"].as_i64().unwrap_or(1)).min(stack_size(item)))
        })
    }

    fn accepts(&self, ingredient: &'a Value, item: &str) -> bool {
        if self.version == Version::V26_3 {
            return self.members("tags/item", ingredient).contains(item);
        }
        match ingredient.get("tag") {
            Some(tag) => self.tag("tags/item", text(tag)).contains(item),
            None => ingredient["item"] == item,
        }
    }

    fn explore(&self, stack: &Stack<'a>) -> Stack<'a> {
        if !self.context.origin.is_some_and(|origin| origin.structure_found) {
            stack.clone()
        } else if self.version == Version::V26_3 {
            Stack { has_map_id: true, ..stack.to_decorate() }
        } else if stack.visible_item() == "minecraft:map" {
            Stack::fresh("minecraft:filled_map", 1)
        } else {
            stack.clone()
        }
    }
}

fn recount<'a>(stacks: &Stacks<'a>, new_count: impl Fn(&Stack<'a>) -> Distribution<i64>) -> Stacks<'a> {
    stacks.then(|stack| new_count(stack).map(|count| stack.with_count(*count)))
}

fn set_item<'a>(item: &'a str, stack: &Stack<'a>) -> Stack<'a> {
    if stack.visible_item() == AIR {
        return Stack::lost();
    }
    // An enchanted book keeps its enchantments in another component than all other items do.
    let changes_component = (item == ENCHANTED_BOOK) != (stack.item == ENCHANTED_BOOK);
    let is_in_doubt = stack.is_in_doubt || (changes_component && !stack.enchantments.is_empty());
    Stack { item, is_in_doubt, ..stack.clone() }
}

fn set_name<'a>(function: &Value, stack: &Stack<'a>) -> Stack<'a> {
    let name = Some(plain_text(&function["name"]));
    if function["target"] == "item_name" {
        Stack { item_name: name, ..stack.to_decorate() }
    } else {
        Stack { custom_name: name, ..stack.to_decorate() }
    }
}
