//! How long a player needs for sets and crafted items, against players who roll every event and try every way to craft.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use lootsmith_core::dice::Stream;
use lootsmith_core::model::Quantifier;
use lootsmith_core::odds::until::{Completion, SHARES};
use lootsmith_core::player::Player;
use lootsmith_core::roll::{Patches, Roller};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::loaded::Loaded;

/// The first four have the tag `set`. No table drops the last two.
const ITEMS: [&str; 8] = ["p0", "p1", "p2", "p3", "ore", "wood", "bar", "tool"];
const PLAYERS: usize = 500;
const EVENTS: usize = 40;

type Stock = [u64; ITEMS.len()];

#[derive(Clone, Debug)]
struct Recipe {
    output: usize,
    made: u64,
    ingredients: BTreeMap<usize, u64>,
}

#[derive(Debug)]
struct Case {
    tables: [Value; 2],
    recipes: Vec<Recipe>,
    /// Of each piece, of any piece, and then by item.
    each_piece: u64,
    any_piece: u64,
    wanted: BTreeMap<usize, u64>,
    plays: &'static [&'static str],
}

struct Choices(std::vec::IntoIter<u8>);

impl Choices {
    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[usize::from(self.0.next().unwrap_or(0)) % options.len()].clone()
    }

    fn set_table(&mut self) -> Value {
        let mode = self.pick(&["weighted", "weighted", "each", "deck"]);
        let protection = self.pick(&["", "", "once", "gained", "owned"]);
        let mut rows = Vec::new();
        for piece in &ITEMS[..4] {
            let mut row = json!({"item": piece, "count": self.pick(&[1, 1, 1, 1, 1, 2])});
            match mode {
                "each" => row["chance"] = json!(self.pick(&[0.3, 0.3, 0.3, 0.3, 0.3, 0.1])),
                _ => row["weight"] = json!(self.pick(&[1, 1, 1, 1, 1, 1, 1, 2])),
            }
            match protection {
                "" => {}
                "once" => row["once"] = json!("player"),
                function => row["when"] = json!(format!("{function}(\"{piece}\") == 0")),
            }
            rows.push(row);
        }
        if self.pick(&[false, true]) {
            rows.push(json!({"item": self.pick(&["nothing", "ore", "p0"])}));
        }
        let rolls = self.pick(&[json!(1), json!(1), json!(2), json!({"min": 0, "max": 3})]);
        let mut table = json!({"id": "set", "mode": mode, "rolls": rolls, "rows": rows});
        if mode == "weighted" && self.pick(&[false, false, true]) {
            table["distinct"] = json!(true);
        }
        match self.pick(&["", "", "chance", "pity"]) {
            "" => {}
            "chance" => table["chance"] = json!(0.6),
            _ => {
                table["chance"] = json!(0.2);
                table["pity"] = json!({"certain_at": 3});
            }
        }
        table
    }

    fn material_table(&mut self) -> Value {
        let mut rows = vec![
            json!({"item": "ore", "chance": 0.7, "count": {"min": 1, "max": self.pick(&[1, 3])}}),
            json!({"item": "wood", "chance": self.pick(&[0.5, 0.2])}),
        ];
        if self.pick(&[false, false, true]) {
            rows[1]["once"] = json!("player");
        }
        if self.pick(&[false, false, true]) {
            rows.push(json!({"table": "main", "chance": 0.25}));
        }
        json!({"mode": "each", "rows": rows})
    }

    /// The last one undoes the first, which makes a loop.
    fn recipes(&mut self) -> Vec<Recipe> {
        let ore_per_bar = self.pick(&[1, 2, 3]);
        let recipe = |output, made, ingredients: &[(usize, u64)]| Recipe {
            output,
            made,
            ingredients: ingredients.iter().copied().collect(),
        };
        let all = [
            recipe(6, 1, &[(4, ore_per_bar)]),
            recipe(7, self.pick(&[1, 2]), &[(6, self.pick(&[1, 2])), (5, 1)]),
            recipe(7, 1, &[(4, 2), (self.pick(&[0, 5]), 2)]),
            recipe(self.pick(&[1, 5]), self.pick(&[1, 2]), &[(4, 3)]),
            recipe(4, ore_per_bar, &[(6, 1)]),
        ];
        let odds_of_keeping: [&[bool]; 5] =
            [&[true], &[true], &[false, true], &[false, false, true], &[false, false, true]];
        all.into_iter()
            .zip(odds_of_keeping)
            .filter(|(_, keeps)| self.pick(keeps))
            .map(|(recipe, _)| recipe)
            .collect()
    }

    fn case(&mut self) -> Case {
        let each_piece = self.pick(&[1, 1, 0, 2]);
        let mut wanted: BTreeMap<_, _> =
            (4..ITEMS.len()).map(|item| (item, self.pick(&[0, 0, 0, 1, 2]))).collect();
        if each_piece == 0 {
            wanted.insert(7, self.pick(&[1, 2]));
        } else if self.pick(&[true, false]) {
            wanted.clear();
        }
        wanted.retain(|_, count| *count > 0);
        let plays: &[&[&str]] = &[&["main", "other"], &["other=60", "main=40"], &["main"]];
        Case {
            tables: [self.set_table(), self.material_table()],
            recipes: self.recipes(),
            each_piece,
            any_piece: self.pick(&[0, 0, 0, 2]),
            plays: self.pick(if wanted.is_empty() { plays } else { &plays[..2] }),
            wanted,
        }
    }
}

impl Case {
    fn load(&self) -> Loaded {
        let tags = |index| if index < 4 { json!(["set"]) } else { json!([]) };
        let items: Vec<_> =
            ITEMS.iter().enumerate().map(|(index, id)| json!({"id": id, "tags": tags(index)})).collect();
        let mut recipes = Vec::new();
        for recipe in &self.recipes {
            let ingredients: BTreeMap<_, _> =
                recipe.ingredients.iter().map(|(item, count)| (ITEMS[*item], count)).collect();
            recipes.push(json!({"output": ITEMS[recipe.output], "output_amount": recipe.made, "ingredients": ingredients}));
        }
        let tables = json!({"main": self.tables[0], "other": self.tables[1]});
        Loaded::new(&json!({"items": items, "recipes": recipes, "loot_tables": tables}), "")
    }

    fn ask(&self, loaded: &Loaded) -> Completion {
        let mut parts: Vec<_> = self
            .wanted
            .iter()
            .map(|(item, count)| (Quantifier::Any, format!("{}={count}", ITEMS[*item])))
            .collect();
        for (quantifier, count) in [(Quantifier::Each, self.each_piece), (Quantifier::Any, self.any_piece)] {
            if count > 0 {
                parts.push((quantifier, format!("#set={count}")));
            }
        }
        let parts: Vec<_> = parts.iter().map(|(quantifier, text)| (*quantifier, text.as_str())).collect();
        loaded.until(&parts, self.plays).unwrap().value
    }

    fn holds(&self, stock: &Stock) -> bool {
        stock[..4].iter().all(|count| *count >= self.each_piece)
            && stock[..4].iter().sum::<u64>() >= 4 * self.each_piece + self.any_piece
            && self.wanted.iter().all(|(item, count)| stock[*item] >= *count)
    }

    /// More than this cannot help, and would only make more stocks to search.
    fn most_of_use(&self, item: usize) -> u64 {
        let pieces = self.each_piece + self.any_piece;
        let tools = self.wanted.get(&7).copied().unwrap_or(0);
        let own = self.wanted.get(&item).copied().unwrap_or(0);
        match ITEMS[item] {
            "p0" => pieces + 2 * tools,
            "p1" | "p2" | "p3" => pieces,
            "wood" | "bar" => own + 2 * tools,
            "tool" => own,
            _ => own + 3 * [1, 5, 6].map(|made| self.most_of_use(made)).iter().sum::<u64>() + 2 * tools,
        }
    }

    /// It tries every order of crafts. `known` has the stocks that earlier searches have decided.
    fn can_craft(&self, start: Stock, known: &mut BTreeMap<Stock, bool>) -> bool {
        let mut seen = BTreeSet::new();
        let mut pending = vec![start];
        while let Some(stock) = pending.pop() {
            if self.holds(&stock) || known.get(&stock) == Some(&true) {
                known.insert(start, true);
                return true;
            }
            if !known.contains_key(&stock) && seen.insert(stock) {
                pending.extend(self.recipes.iter().filter_map(|recipe| self.crafted(stock, recipe)));
            }
        }
        known.extend(seen.into_iter().map(|stock| (stock, false)));
        false
    }

    fn crafted(&self, mut stock: Stock, recipe: &Recipe) -> Option<Stock> {
        for (item, count) in &recipe.ingredients {
            stock[*item] = stock[*item].checked_sub(*count)?;
        }
        stock[recipe.output] = (stock[recipe.output] + recipe.made).min(self.most_of_use(recipe.output));
        Some(stock)
    }

    /// For each player, the events to the goal. It is more than `EVENTS` for those who are not done by then.
    fn play(&self, loaded: &Loaded) -> Vec<usize> {
        // At 60 and 40 an hour, the events are at 1:00, 1:30, 2:00, 3:00 and 3:00.
        let turns = if self.plays[0] == "other=60" {
            &["other", "main", "other", "other", "main"]
        } else {
            self.plays
        };
        let mut roller = Roller::new(&loaded.model, loaded.scenario.inputs.clone(), Patches::HeldAt(None));
        let mut known = BTreeMap::new();
        let mut play_one = |number: usize| {
            let mut player = Player::default();
            let stream = Stream::new(11, &number.to_string());
            let is_done = |event: &usize| {
                let table = loaded.model.tables.find(turns[(event - 1) % turns.len()]).unwrap();
                roller.event(table, &mut player, stream, loaded.scenario.now()).unwrap();
                let stock = std::array::from_fn(|item| player.owned(ITEMS[item]).min(self.most_of_use(item)));
                self.can_craft(stock, &mut known)
            };
            (1..=EVENTS).find(is_done).unwrap_or(EVENTS + 1)
        };
        (0..PLAYERS).map(&mut play_one).collect()
    }
}

fn compare(completion: &Completion, waits: &[usize]) {
    let done_by = |events: usize| {
        waits.iter().filter(|wait| **wait <= events.min(EVENTS)).count() as f64 / PLAYERS as f64
    };
    let inverse_sizes =
        1.0 / PLAYERS as f64 + completion.sampled_players.map_or(0.0, |players| 1.0 / players as f64);
    let slack = |share: f64| 4.5 * (share * (1.0 - share) * inverse_sizes).sqrt() + 4.0 * inverse_sizes;
    for point in completion.curve.iter().filter(|point| point.events as usize <= EVENTS) {
        let played = done_by(point.events as usize);
        assert!((played - point.done).abs() <= slack(point.done), "{played} were done, and not {point:?}");
    }
    assert!(done_by(EVENTS) <= completion.reachable + slack(completion.reachable), "{completion:?}");
    for (share, figure) in SHARES.into_iter().zip(completion.events.by_share) {
        let events = figure.value.map_or(usize::MAX, |events| events as usize);
        assert!(
            events > EVENTS || done_by(events) >= share - slack(share),
            "too few by {events}: {completion:?}"
        );
        assert!(done_by(events - 1) <= share + slack(share), "too many before {events}: {completion:?}");
    }
}

#[test]
fn the_wait_for_a_goal_is_that_of_real_players() {
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { Config::default().cases } else { 80 };
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 200,
        failure_persistence: None,
        ..Config::default()
    };
    let strategy = prop::collection::vec(any::<u8>(), 60).prop_map(|bytes| Choices(bytes.into_iter()).case());
    let exact = Cell::new(0);
    let result = TestRunner::new(config).run(&strategy, |case| {
        let loaded = case.load();
        let completion = case.ask(&loaded);
        exact.update(|count| count + u32::from(completion.sampled_players.is_none()));
        compare(&completion, &case.play(&loaded));
        Ok(())
    });
    result.unwrap();
    assert!(exact.get() * 2 > cases && exact.get() < cases, "{} of {cases} were exact", exact.get());
}
