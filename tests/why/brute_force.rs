//! Costs and open recipes of random packs, compared with slow and simple calculations.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{craft, pack_of};
use crate::support::{assert_within, codes, list, number, text};

const ITEMS: [&str; 4] = ["a", "b", "c", "d"];
const TABLES: usize = 3;
const RECIPES: usize = 3;
/// The events of each table, then the crafts of each recipe.
const VARIABLES: usize = TABLES + RECIPES;

/// The sum of each factor times its variable must reach `least`.
#[derive(Clone, Copy, Default)]
struct Constraint {
    factors: [f64; VARIABLES],
    least: f64,
}

#[test]
fn the_cost_is_that_of_the_cheapest_corner() {
    for seed in 0..60 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut constraints = [Constraint::default(); ITEMS.len()];
        let tables = random_tables(&mut random, &mut constraints);
        let mut recipes = random_recipes(&mut random, &mut constraints);
        let mut wanted = json!({});
        let mut arguments = "goal".to_owned();
        for (item, constraint) in ITEMS.iter().zip(&mut constraints) {
            let amount = random.random_range(1..10);
            let owned = random.random_range(-6..6).max(0);
            wanted[item] = json!(amount);
            arguments += &format!(" --owned {item}={owned}");
            constraint.least = f64::from(amount - owned);
        }
        recipes.push(json!({"output": "goal", "ingredients": wanted}));

        let pack = pack_of("a b c d goal", json!({"recipes": recipes, "loot_tables": tables}));
        let cost = &craft(&pack, &arguments)["cost"];
        let expected = cheapest_corner(&constraints);
        assert_within(&cost["events"], expected, 1e-7 * expected + 1e-9);
        let sum: f64 = list(&cost["tables"]).iter().map(|table| number(&table["events"])).sum();
        assert_within(&cost["events"], sum, 1e-9);
        assert_eq!(cost["method"], "exact", "seed {seed}");
    }
}

/// Every item drops from at least one table.
fn random_tables(random: &mut Xoshiro256PlusPlus, constraints: &mut [Constraint]) -> Value {
    let mut tables = json!({});
    for table in 0..TABLES {
        let mut rows = Vec::new();
        for (index, item) in ITEMS.iter().enumerate() {
            if index % TABLES == table || random.random_bool(0.5) {
                let chance = f64::from(random.random_range(1..=20)) / 20.0;
                let count = random.random_range(1..=3);
                rows.push(json!({"item": item, "chance": chance, "count": count}));
                constraints[index].factors[table] = chance * f64::from(count);
            }
        }
        tables[format!("t{table}")] = json!({"mode": "each", "rows": rows});
    }
    tables
}

/// They may have cycles, but none makes more items than it takes.
fn random_recipes(random: &mut Xoshiro256PlusPlus, constraints: &mut [Constraint]) -> Vec<Value> {
    let mut recipes = Vec::new();
    for variable in TABLES..VARIABLES {
        let output = random.random_range(0..ITEMS.len());
        let mut ingredients = json!({});
        let mut taken = 0;
        for step in 1..=random.random_range(1..=2) {
            let index = (output + step + variable % 2) % ITEMS.len();
            let amount = random.random_range(1..=3);
            ingredients[ITEMS[index]] = json!(amount);
            constraints[index].factors[variable] = -f64::from(amount);
            taken += amount;
        }
        let count = random.random_range(1..=taken);
        constraints[output].factors[variable] = f64::from(count);
        recipes.push(json!({"output": ITEMS[output], "output_amount": count, "ingredients": ingredients}));
    }
    recipes
}

/// The lowest cost lies where as many constraints hold with equality as there are variables. This tries them all.
fn cheapest_corner(of_items: &[Constraint]) -> f64 {
    let mut constraints = of_items.to_vec();
    for variable in 0..VARIABLES {
        let mut not_negative = Constraint::default();
        not_negative.factors[variable] = 1.0;
        constraints.push(not_negative);
    }
    let mut cheapest = f64::INFINITY;
    for subset in (0..1_u32 << constraints.len()).filter(|subset| subset.count_ones() as usize == VARIABLES) {
        let chosen = (0..constraints.len()).filter(|index| subset >> index & 1 == 1);
        let Some(values) = solve_equations(chosen.map(|index| constraints[index]).collect()) else {
            continue;
        };
        let holds = |constraint: &Constraint| {
            let sum: f64 = constraint.factors.iter().zip(&values).map(|(factor, value)| factor * value).sum();
            sum >= constraint.least - 1e-9
        };
        if constraints.iter().all(holds) {
            cheapest = cheapest.min(values[..TABLES].iter().sum());
        }
    }
    cheapest
}

/// Gauss-Jordan elimination. `None` if there is no single solution.
fn solve_equations(mut rows: Vec<Constraint>) -> Option<Vec<f64>> {
    for column in 0..VARIABLES {
        let size = |row: &usize| rows[*row].factors[column].abs();
        let largest = (column..VARIABLES).max_by(|a, b| size(a).total_cmp(&size(b)))?;
        rows.swap(column, largest);
        let pivot = rows[column];
        if pivot.factors[column].abs() < 1e-9 {
            return None;
        }
        for (_, row) in rows.iter_mut().enumerate().filter(|(index, _)| *index != column) {
            let ratio = row.factors[column] / pivot.factors[column];
            for (factor, of_pivot) in row.factors.iter_mut().zip(pivot.factors) {
                *factor -= ratio * of_pivot;
            }
            row.least -= ratio * pivot.least;
        }
    }
    Some(rows.iter().enumerate().map(|(index, row)| row.least / row.factors[index]).collect())
}

#[test]
fn a_recipe_is_open_if_playing_reaches_all_that_it_needs() {
    let mut verdicts = Vec::new();
    for seed in 0..25 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut any_item = || ["ore", "ore", "a", "b", "c", "d"][random.random_range(0..6)];
        let mut recipes = Vec::new();
        for output in ITEMS.iter().chain(&ITEMS).chain(&ITEMS) {
            let gate = format!("owned(\"{}\") > 1", any_item());
            recipes.push(json!({"output": output, "ingredients": {any_item(): 2}, "station": any_item(), "when": gate}));
        }
        let is_usable = |recipe: &Value, reached: &[&str]| {
            let is_needed = |item: &&&str| {
                recipe["ingredients"].get(**item).is_some()
                    || recipe["station"] == **item
                    || text(&recipe["when"]).contains(&format!("\"{item}\""))
            };
            ITEMS.iter().filter(is_needed).all(|item| reached.contains(item))
        };
        let mut reached = Vec::new();
        for _ in ITEMS {
            for recipe in &recipes {
                if is_usable(recipe, &reached) {
                    reached.push(text(&recipe["output"]));
                }
            }
        }

        let pack =
            pack_of("ore a b c d", json!({"recipes": recipes, "loot_tables": {"mine": {"item": "ore"}}}));
        for item in ITEMS {
            let why = pack.json(&format!("why {item}"));
            let own_recipes = recipes.iter().filter(|recipe| recipe["output"] == item);
            let expected: Vec<_> = own_recipes.map(|recipe| json!(is_usable(recipe, &reached))).collect();
            let actual: Vec<_> = list(&why["routes"]).iter().map(|route| route["open"].clone()).collect();
            assert_eq!(actual, expected, "seed {seed}: {why:#}");
            verdicts.extend(actual);
        }
        let has_unobtainable_item = ITEMS.iter().any(|item| !reached.contains(item));
        assert_eq!(
            codes(&pack.json("check")).contains(&"unobtainable-item"),
            has_unobtainable_item,
            "seed {seed}"
        );
    }
    assert!(verdicts.contains(&json!(true)) && verdicts.contains(&json!(false)));
}
