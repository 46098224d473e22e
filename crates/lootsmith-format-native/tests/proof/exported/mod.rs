//! Exported data packs against the brute force: the chance of every whole result, with its counts and properties.

mod game;

use std::cell::Cell;
use std::collections::BTreeMap;

use lootsmith_diagnostics::{Code, Diagnostic};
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
/// For luck 0, 1 and 2: the lucks in the game that must have its odds.
const LUCKS_IN_GAME: [[f32; 2]; 3] = [[-7.0, 0.99], [1.0, 1.99], [2.0, 30.0]];

#[test]
fn exported_tables_give_the_results_of_the_brute_force() {
    compare_packs(Theme::Exportable, Game::V1_21_1, 120);
}

#[test]
fn exported_properties_give_the_results_of_the_brute_force() {
    compare_packs(Theme::ExportableProperties, Game::V26_3, 100);
}

fn compare_packs(theme: Theme, game: Game, cases: u32) {
    let compared = Cell::new(0);
    let cases = for_packs_about(theme, 17, cases, |pack| {
        if compare(pack, game) {
            compared.update(|count| count + 1);
        }
    });
    assert!(compared.get() * 4 > cases, "only {} of {cases} packs were compared", compared.get());
}

/// False if the pack is too large, or is rightly refused.
fn compare(pack: &Pack, game: Game) -> bool {
    let mut expected = Vec::new();
    for luck in 0..LUCKS_IN_GAME.len() {
        let Some(results) = brute_force(pack, luck as f64) else { return false };
        expected.push(results);
    }
    let PackText { data, script } = exportable_text(pack);
    let source = check(&data, &script);
    assert!(!source.has_errors(), "{:#?}", source.diagnostics);
    let options = Options { game, namespace: Some("test".into()), fixed: BTreeMap::new(), at: None };
    let export = match Export::new(&source, &options) {
        Ok(export) => export,
        Err(refusals) => {
            assert!(refusals.iter().all(is_failure_or_size), "{refusals:#?}");
            return false;
        }
    };
    if !export.tables.contains_key("main") {
        let drops_nothing = |expected: &Expected| expected.results.keys().all(Vec::is_empty);
        assert!(expected.iter().all(drops_nothing), "only a table of properties may be left out");
        return false;
    }
    for (lucks, expected) in LUCKS_IN_GAME.into_iter().zip(expected) {
        assert_eq!(expected.failure, 0.0, "a table that can fail was exported");
        for luck in lucks {
            let got = game::results(export.files(), "test:main", luck, &expected.results);
            for (result, expected) in &expected.results {
                let got = got.get(result).copied().unwrap_or(0.0);
                let is_close = (expected - got).abs() <= 2e-6 * expected + 2e-8;
                assert!(is_close, "at luck {luck}, {result:?} has {got} and not {expected}");
            }
        }
    }
    true
}

/// A generated table may fail, or be too large. It is never refused because its export has other odds.
fn is_failure_or_size(refusal: &Diagnostic) -> bool {
    let causes = ["meet a limit", "too many", "too large", "needs more than"];
    refusal.code != Code::NotExportable || causes.iter().any(|cause| refusal.message.contains(cause))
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
    data["inputs"] = json!({"luck": {"type": "float", "min": 0, "max": 2}});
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
