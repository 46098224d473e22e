//! Tables, pools and entries.

use serde_json::Value;

use super::super::case::{ROOT_TABLE, Version};
use super::super::distribution::{Distribution, coin};
use super::counts::Drops;
use super::json::{list, text, type_name};
use super::{Interpreter, Stack};

const MOST_ROLLS: usize = 10;
const MOST_ITEMS: usize = 600;

/// What lies between a place in a table and the player.
#[derive(Clone, Default)]
struct Route<'a> {
    /// The functions that each stack from here will pass through, outermost first.
    functions: Vec<&'a Value>,
    /// The tables that are being rolled.
    open_tables: Vec<&'a str>,
}

/// Something that a roll can pick.
struct Candidate {
    weight: f64,
    drops: Drops,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Expansion {
    /// Indexes into the list of all candidates that the pool can have.
    candidates: Vec<usize>,
    succeeded: bool,
}

impl Expansion {
    fn empty(succeeded: bool) -> Distribution<Self> {
        Distribution::certain(Self { candidates: Vec::new(), succeeded })
    }
}

impl<'a> Interpreter<'a> {
    pub(super) fn roll_root(&self) -> Drops {
        self.roll_named_table(ROOT_TABLE, &Route::default())
    }

    fn roll_named_table(&self, id: &'a str, route: &Route<'a>) -> Drops {
        match self.files.find("loot_table", id) {
            Some(table) if !route.open_tables.contains(&id) => {
                let mut route = route.clone();
                route.open_tables.push(id);
                self.roll_table(table, &route)
            }
            _ => self.nothing(),
        }
    }

    fn roll_table(&self, table: &'a Value, route: &Route<'a>) -> Drops {
        let route = self.through_functions_of(table, route);
        self.sum(list(&table["pools"]).iter().map(|pool| self.roll_pool(pool, &route)))
    }

    fn roll_pool(&self, pool: &'a Value, route: &Route<'a>) -> Drops {
        let rolls = self.number_of_rolls(pool);
        let most_rolls = *rolls.outcomes().max().expect("some number of rolls");
        if most_rolls > MOST_ROLLS {
            self.give_up();
        }
        if most_rolls == 0 || self.has_given_up.get() {
            return self.nothing();
        }
        let one_roll = self.roll_once(pool, &self.through_functions_of(pool, route));
        let mut by_rolls = vec![self.nothing()];
        for done in 0..most_rolls {
            by_rolls.push(self.sum([by_rolls[done].clone(), one_roll.clone()]));
        }
        Drops::one_of(&by_rolls, &rolls)
    }

    fn number_of_rolls(&self, pool: &'a Value) -> Distribution<usize> {
        let bonus = match pool.get("bonus_rolls") {
            Some(bonus) => self.real(bonus).then(|span| span.times(self.context.luck).floor()),
            None => Distribution::certain(0),
        };
        let rolls = self.integer(&pool["rolls"]).then(|rolls| bonus.map(|bonus| (rolls + bonus).max(0)));
        let passes = coin(self.chance_of_conditions_on(pool));
        passes.then(|passes| rolls.map(|rolls| if *passes { *rolls as usize } else { 0 }))
    }

    fn roll_once(&self, pool: &'a Value, route: &Route<'a>) -> Drops {
        let mut candidates = Vec::new();
        let expansions = self.expand_children("group", list(&pool["entries"]), route, &mut candidates);
        let no_candidate = candidates.len();
        let picked = expansions.then(|expansion| {
            let weights = expansion.candidates.iter().map(|index| (*index, candidates[*index].weight));
            let weights: Vec<_> = weights.filter(|(_, weight)| *weight > 0.0).collect();
            if weights.is_empty() {
                Distribution::certain(no_candidate)
            } else {
                Distribution::from_weights(weights)
            }
        });
        let mut options: Vec<_> = candidates.into_iter().map(|candidate| candidate.drops).collect();
        options.push(self.nothing());
        Drops::one_of(&options, &picked)
    }

    fn expand(
        &self,
        entry: &'a Value,
        route: &Route<'a>,
        all: &mut Vec<Candidate>,
    ) -> Distribution<Expansion> {
        let chance = self.chance_of_conditions_on(entry);
        if chance == 0.0 {
            return Expansion::empty(false);
        }
        let kind = type_name(&entry["type"]);
        let is_composite = matches!(kind, "alternatives" | "group" | "sequence");
        let is_expanded_tag = kind == "tag" && entry["expand"] == true;
        let ignores_functions = self.version < Version::V26_3 && (is_composite || is_expanded_tag);
        let route = if ignores_functions { route.clone() } else { self.through_functions_of(entry, route) };

        let expansions = if is_composite {
            self.expand_children(kind, list(&entry["children"]), &route, all)
        } else {
            let first = all.len();
            let weight = self.weight(entry);
            for drops in self.candidates_of(entry, &route) {
                all.push(Candidate { weight, drops });
            }
            Distribution::certain(Expansion { candidates: (first..all.len()).collect(), succeeded: true })
        };
        coin(chance).then(|passes| if *passes { expansions.clone() } else { Expansion::empty(false) })
    }

    fn expand_children(
        &self,
        kind: &str,
        children: &'a [Value],
        route: &Route<'a>,
        all: &mut Vec<Candidate>,
    ) -> Distribution<Expansion> {
        let mut expansions = Expansion::empty(kind != "alternatives");
        for child in children {
            let of_child = self.expand(child, route, all);
            expansions = expansions.then(|so_far| {
                let has_stopped = match kind {
                    "alternatives" => so_far.succeeded,
                    "sequence" => !so_far.succeeded,
                    _ => false,
                };
                if has_stopped {
                    return Distribution::certain(so_far.clone());
                }
                of_child.map(|next| Expansion {
                    candidates: [so_far.candidates.as_slice(), &next.candidates].concat(),
                    succeeded: next.succeeded || (kind == "group" && children.len() > 1),
                })
            });
        }
        expansions
    }

    fn weight(&self, entry: &Value) -> f64 {
        let weight = entry["weight"].as_f64().unwrap_or(1.0);
        let quality = entry["quality"].as_f64().unwrap_or(0.0);
        (weight + quality * self.context.luck).floor().max(0.0)
    }

    /// What each candidate of an entry without children drops.
    fn candidates_of(&self, entry: &'a Value, route: &Route<'a>) -> Vec<Drops> {
        let parts = match type_name(&entry["type"]) {
            "empty" => vec![self.nothing()],
            "item" => vec![self.drop_item(text(&entry["name"]), route)],
            "tag" => {
                let items = match self.version {
                    Version::V26_3 => self.members("tags/item", &entry["items"]),
                    _ => self.tag("tags/item", text(&entry["name"])),
                };
                items.into_iter().map(|item| self.drop_item(item, route)).collect()
            }
            "loot_table" => {
                let value = &entry[if self.version < Version::V1_21 { "name" } else { "value" }];
                if value.is_object() {
                    vec![self.roll_table(value, route)]
                } else {
                    let tables = self.members("tags/loot_table", value);
                    tables.into_iter().map(|id| self.roll_named_table(id, route)).collect()
                }
            }
            other => panic!("unknown entry type {other}"),
        };
        if entry["expand"] == true { parts } else { vec![self.sum(parts)] }
    }

    fn drop_item(&self, item: &'a str, route: &Route<'a>) -> Drops {
        let mut stacks = Distribution::certain(Stack::fresh(item, 1));
        for function in route.functions.iter().rev() {
            stacks = self.apply(function, &stacks);
        }
        if stacks.outcomes().any(|stack| stack.is_in_doubt && stack.count > 0) {
            self.give_up();
        }
        Drops::of_one_stack(self.patterns, &stacks)
    }

    fn through_functions_of(&self, owner: &'a Value, route: &Route<'a>) -> Route<'a> {
        let mut route = route.clone();
        route.functions.extend(owner.get(if self.version == Version::V26_3 {
            "modifier"
        } else {
            "functions"
        }));
        route
    }

    fn sum(&self, parts: impl IntoIterator<Item = Drops>) -> Drops {
        let mut sum = self.nothing();
        for part in parts {
            if sum.highest() + part.highest() > MOST_ITEMS {
                self.give_up();
                break;
            }
            sum = sum.plus(&part);
        }
        sum
    }

    fn nothing(&self) -> Drops {
        Drops::nothing(self.patterns)
    }
}
