//! Exported data packs against the brute force: the chance of every whole result, with its counts and properties.

mod game;

use std::cell::Cell;
use std::collections::BTreeMap;

use lootsmith_export::{Export, Game, Options};
use serde_json::json;

use crate::draws::Path;
use crate::event::{Player, Stop};
use crate::generate::{Theme, for_packs_about};
use crate::loaded::check;
use crate::reference::play_with_luck;
use crate::spec::{ITEMS, Pack, PackText};
use crate::stack::Stack;
use game::Results;

/// A pack with more ways is too slow for the brute force.
const MOST_WAYS: usize = 3_000;
/// Each luck in the game, with the luck whose odds it must have.
const LUCKS: [(f32, f64); 5] = [(-7.0, -1.0), (0.0, 0.0), (0.99, 0.0), (1.0, 1.0), (30.0, 2.0)];

#[test]
fn exported_tables_give_the_results_of_the_brute_force() {
    compare_packs(Theme::Exportable, Game::V1_21_1, 250);
}

#[test]
fn exported_properties_give_the_results_of_the_brute_force() {
    compare_packs(Theme::ExportableProperties, Game::V26_3, 150);
}

fn compare_packs(theme: Theme, game: Game, cases: u32) {
    let compared = Cell::new(0);
    let cases = for_packs_about(theme, 17, cases, |pack| {
        if compare(pack, game) {
            compared.update(|count| count + 1);
        }
    });
    assert!(compared.get() * 3 > cases, "only {} of {cases} packs were compared", compared.get());
}

/// False if the pack is too large, or is rightly refused.
fn compare(pack: &Pack, game: Game) -> bool {
    let mut expected = Vec::new();
    for (_, luck) in LUCKS {
        let Some(results) = brute_force(pack, luck) else { return false };
        expected.push(results);
    }
    let PackText { data, script } = exportable_text(pack);
    let source = check(&data, &script);
    assert!(!source.has_errors(), "{:#?}", source.diagnostics);
    let options = Options { game, namespace: Some("test".into()), fixed: BTreeMap::new(), at: None };
    let export = match Export::new(&source, &options) {
        Ok(export) => export,
        // A table that `main` never rolls may fail, or be too large.
        Err(refusals) => {
            let is_wrong = |message: &str| message.contains("would be") || message.contains("read back");
            assert!(!refusals.iter().any(|refusal| is_wrong(&refusal.message)), "{refusals:#?}");
            return false;
        }
    };
    if !export.tables.contains_key("main") {
        let drops_nothing = |expected: &Expected| expected.results.keys().all(Vec::is_empty);
        assert!(expected.iter().all(drops_nothing), "only a table of properties may be left out");
        return false;
    }
    for ((luck, _), expected) in LUCKS.into_iter().zip(expected) {
        assert_eq!(expected.failure, 0.0, "a table that can fail was exported");
        let got = game::results(export.files(), "test:main", luck, &expected.results);
        for result in expected.results.keys().chain(got.keys()) {
            let [expected, got] =
                [&expected.results, &got].map(|all| all.get(result).copied().unwrap_or(0.0));
            let is_close = (expected - got).abs() <= 1e-5 * expected + 2e-8;
            assert!(is_close, "at luck {luck}, {result:?} has {got} and not {expected}");
        }
    }
    true
}

struct Expected {
    results: Results,
    failure: f64,
}

fn brute_force(pack: &Pack, luck: f64) -> Option<Expected> {
    let mut expected = Expected { results: Results::new(), failure: 0.0 };
    let mut path = Path::default();
    for _ in 0..MOST_WAYS {
        let (event, drops) = play_with_luck(pack, luck, Player::default(), &mut path);
        match drops {
            Ok(drops) => {
                let mut stacks: Vec<_> = drops.iter().map(as_in_the_game).collect();
                stacks.sort();
                *expected.results.entry(stacks).or_default() += event.likelihood;
            }
            Err(Stop::Failed) => expected.failure += event.likelihood,
            Err(Stop::GivenUp) => {}
        }
        if !path.advance() {
            return Some(expected);
        }
    }
    None
}

fn as_in_the_game(stack: &Stack) -> game::Stack {
    let given = stack.properties;
    let properties = [
        given.damage.map(|damage| format!("damage:{damage}")),
        given.speed_in_tenths.map(|tenths| format!("speed:{}d", tenths as f64 / 10.0)),
        given.icy.map(|icy| format!("icy:{}b", u8::from(icy))),
        given.maker.map(|maker| format!("maker:\"{maker}\"")),
    ];
    let properties = Vec::from_iter(properties.into_iter().flatten()).join(",");
    let properties = if properties.is_empty() { properties } else { format!(",properties:{{{properties}}}") };
    game::Stack {
        data: format!("{{lootsmith:{{id:\"{}\"{properties}}}}}", ITEMS[stack.item]),
        count: stack.count,
    }
}

/// The same pack for a player who has nothing, and whose statuses do not matter.
fn exportable_text(pack: &Pack) -> PackText {
    let PackText { mut data, mut script } = pack.text();
    data["statuses"] = json!([]);
    data["inputs"] = json!({"luck": {"type": "float", "min": -1, "max": 2}});
    for (index, base) in ["paper", "paper", "paper", "stick"].into_iter().enumerate() {
        data["items"][index]["minecraft"] = json!({"id": base});
    }
    let mut text = data.to_string();
    let answers = [("owned", "0"), ("gained", "0"), ("has_status", "false"), ("grant", "()")];
    for (function, answer) in answers {
        for id in ITEMS.into_iter().chain(["s0", "s1"]) {
            script = script.replace(&format!("{function}(\"{id}\")"), answer);
            text = text.replace(&format!("{function}(\\\"{id}\\\")"), answer);
        }
    }
    PackText { data: serde_json::from_str(&text).unwrap(), script }
}
