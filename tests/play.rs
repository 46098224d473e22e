//! The rules over time, through `play`.

use serde_json::{Value, json};

use crate::support::{Pack, Session, assert_exact, assert_observed, list, text, whole_number};

pub const RULES: &str = r#"{
  "items": [{"id": "clover", "grants": "lucky"}, {"id": "charm", "while_held": "charmed"}],
  "inputs": {"level": {"type": "int", "min": 0, "max": 9}},
  "statuses": [
    {"id": "lucky", "luck": 2, "seconds": 60, "max_stacks": 2},
    {"id": "charmed", "luck": 1},
    {"id": "double", "hook": "double", "uses": 2, "events": ["mine"]}],
  "recipes": [{"output": "charm", "ingredients": {"gem": 2, "coal": 3}, "when": "level >= 1"}],
  "achievements": [{"id": "rich", "item": "gem", "total": 5}],
  "loot_tables": {
    "grass": {"item": "clover"},
    "mine": {"item": "coal"},
    "wish": {"mode": "each", "rows": [{"id": "star", "item": "gem", "chance": 0, "pity": {"certain_at": 3}}]},
    "gift": {"item": "stone", "once": "player"},
    "dig": {"rows": [{"item": "gem", "luck_scale": 1}, {"item": "stone", "weight": 3}]}},
  "patches": [{"table": "mine", "set": {"coal": {"count": 10}},
               "from": "2030-01-02T00:00:00Z", "until": "2030-01-03T00:00:00Z"}]}"#;

pub fn pack() -> Pack {
    let double = "fn double(ctx, drops) { drops.map(|s| #{ item: s.item, count: s.count * 2 }) }";
    Pack::with_data(RULES).with("scripts/rules.rhai", double)
}

/// A running `play` command.
pub struct Game {
    pub session: Session,
}

impl Game {
    pub fn start(pack: &Pack, flags: &str) -> Self {
        let arguments = format!("play --format json --seed 1 --at 2030-01-01T00:00:00Z {flags}");
        Self { session: pack.start(&arguments) }
    }

    pub fn ask(&mut self, command: &str) -> Value {
        self.session.send(command);
        self.session.json()
    }

    #[track_caller]
    pub fn ok(&mut self, command: &str) -> Value {
        let answer = self.ask(command);
        assert_eq!(answer["ok"], true, "{command}: {answer}");
        answer
    }

    #[track_caller]
    pub fn refuses(&mut self, command: &str, reason: &str) {
        let answer = self.ask(command);
        assert!(answer["ok"] == false && text(&answer["error"]).contains(reason), "{command}: {answer}");
    }

    /// Each event's total count.
    #[track_caller]
    pub fn counts(&mut self, command: &str) -> Vec<u64> {
        let total =
            |event: &Value| list(&event["drops"]).iter().map(|stack| whole_number(&stack["count"])).sum();
        list(&self.ok(command)["events"]).iter().map(total).collect()
    }
}

#[test]
fn a_grant_counts_from_the_next_event_stacks_and_ends_on_time() {
    let pack = pack();
    let mut game = Game::start(&pack, "");
    let lucks: Vec<_> =
        list(&game.ok("trigger grass 4")["events"]).iter().map(|event| event["luck"].clone()).collect();
    assert_eq!(lucks, [0.0, 2.0, 4.0, 4.0]);
    game.ok("wait 59.5");
    assert_eq!(game.ok("state")["luck"], 4.0);
    assert_eq!(game.ok("wait 0.5")["changes"][0]["kind"], "status_ended");
    assert_eq!(game.ok("state")["statuses"], json!([]));
}

#[test]
fn uses_are_spent_only_on_the_events_that_a_status_applies_to() {
    let pack = pack();
    let mut game = Game::start(&pack, "--status double");
    assert_eq!(game.counts("trigger grass 3"), [1, 1, 1]);
    assert_eq!(game.counts("trigger mine 3"), [2, 2, 1]);
}

#[test]
fn crafting_is_all_or_nothing_and_a_charm_works_while_it_is_held() {
    let pack = pack();
    let mut game = Game::start(&pack, "--owned gem=3 --owned coal=7");
    game.refuses("craft charm", "level = 0");
    game.ok("set level=1");
    game.refuses("craft charm 2", "short of 1 gem (needs 4, has 3)");
    game.ok("craft charm");
    let state = game.ok("state");
    assert_eq!(state["inventory"], json!({"charm": 1, "coal": 4, "gem": 1}));
    assert_eq!(state["luck"], json!(1.0));
    // Three were gained before, although two of them are spent.
    assert_eq!(game.ok("give gem 2")["changes"][1]["achievement"], "rich");
    assert_eq!(list(&game.ok("give gem")["changes"]).len(), 1);
    game.ok("take charm");
    assert_eq!(game.ok("state")["luck"], 0.0);
}

#[test]
fn a_timed_patch_follows_the_clock() {
    let pack = pack();
    let mut game = Game::start(&pack, "");
    for expected in [1, 10, 1] {
        assert_eq!(game.counts("trigger mine"), [expected]);
        game.ok("wait 86400");
    }
}

#[test]
fn state_survives_a_broken_save_and_the_removal_of_its_rows() {
    let pack = pack();
    let mut game = Game::start(&pack, "");
    assert_eq!(game.counts("trigger gift 2"), vec![1, 0]);
    assert_eq!(game.counts("trigger grass"), vec![1]);
    assert_eq!(game.counts("trigger wish"), [0]);
    pack.write("data/loot.json", "{");
    let answer = game.ok("trigger wish");
    assert_eq!(answer["reload"]["event"], json!("rejected"));
    assert_eq!(answer["events"][0]["drops"], json!([]));
    pack.write("data/loot.json", r#"{"loot_tables": {"wish": {"item": "coal"}}}"#);
    assert_eq!(game.ok("trigger wish")["reload"]["event"], "loaded");
    pack.write("data/loot.json", RULES);
    assert_eq!(game.counts("trigger wish"), vec![1]);
    assert_eq!(game.counts("trigger gift"), vec![0]);
    assert_eq!(game.ok("state")["inventory"]["clover"], 1);
    game.ok("player someone else");
    assert_eq!(game.counts("trigger gift"), [1]);
}

#[test]
fn a_bad_command_gets_an_error_and_the_game_goes_on() {
    let pack = pack();
    let mut game = Game::start(&pack, "");
    let long = "x".repeat(100_000);
    let refusals = [
        ("tigger mine", "did you mean \"trigger\""),
        ("trigger", "trigger EVENT [N]"),
        ("trigger mine -1", "whole number"),
        ("trigger mine 1e9", "at most"),
        ("give gme", "did you mean \"gem\""),
        ("wait NaN", "seconds"),
        ("set level=10", "at most 9"),
        ("replay 7", "no event 7"),
        ("log --colour red", "--colour"),
        (&long, "too long"),
    ];
    for (command, reason) in refusals {
        game.refuses(command, reason);
    }
    assert_eq!(game.ok("trigger mine")["events"][0]["number"], 1);
}

#[test]
fn a_failed_event_changes_nothing_and_later_ones_can_succeed() {
    let script = r#"fn flaky(ctx) { drop("gem"); if chance(0.5) { throw "jammed"; } }"#;
    let pack = Pack::with_chest(r#"{"script": "flaky"}"#).with("scripts/rules.rhai", script);
    let mut game = Game::start(&pack, "");
    game.refuses("trigger chest 100", "rules.rhai:1");
    assert_eq!(game.ok("state")["inventory"], json!({}));
    let mut successes = 0;
    for _ in 0..40 {
        if game.ask("trigger chest")["ok"] == true {
            successes += 1;
        }
    }
    assert!((8..=32).contains(&successes));
    assert_eq!(game.ok("state")["inventory"]["gem"], successes);
}

#[test]
fn a_simulated_player_keeps_the_luck_that_a_drop_grants() {
    let pack = Pack::with_data(
        r#"{"items": [{"id": "clover", "grants": "lucky"}], "statuses": [{"id": "lucky", "luck": 2, "seconds": 5}],
            "loot_tables": {"grass": {"rows": [{"item": "clover", "luck_scale": 1}, {"item": "stone", "weight": 3}]}}}"#,
    );
    // The second event has 3/6 after a clover and 1/4 otherwise, unless the luck has run out by then.
    for (interval, second) in [(1, 0.25 * 0.5 + 0.75 * 0.25), (5, 0.25)] {
        let report =
            pack.json(&format!("simulate grass --players 20000 -n 2 --interval {interval} --seed 1"));
        assert_observed(&report["items"]["clover"]["chance"], (0.25 + second) / 2.0, 30_000);
        assert_exact(&report["items"]["clover"]["computed"]["chance"], (0.25 + second) / 2.0);
    }
}

#[test]
fn inputs_after_an_event_hold_for_that_command_only() {
    let pack = Pack::with_data(
        r#"{"inputs": {"level": {"type": "int", "max": 9}, "biome": {"type": "string"}},
            "loot_tables": {"mine": {"item": "coal", "count": "if biome == \"dark wood\" { 50 } else { level }"}}}"#,
    );
    let mut game = Game::start(&pack, "");
    game.ok("set level=2");
    assert_eq!(game.counts("trigger mine 2 level=5"), [5, 5]);
    assert_eq!(game.counts("trigger mine biome=\"dark wood\""), [50]);
    game.refuses("trigger mine biome=x level=10", "at most 9");
    game.refuses("trigger mine levle=1", "did you mean \"level\"");
    game.refuses("trigger mine level=1 3", "NAME=VALUE");
    assert_eq!(game.counts("trigger mine"), [2]);
}

#[test]
fn an_event_with_its_own_inputs_is_replayed_with_them() {
    let pack = pack();
    let mut game = Game::start(&pack, "");
    game.ok("trigger dig luck=7");
    let replay = game.ok("replay 1");
    assert_eq!((&replay["luck"], &replay["matches"]), (&json!(7.0), &json!(true)));
}

#[test]
fn an_item_can_be_looked_up() {
    let pack = Pack::with_data(
        r#"{"items": [{"id": "ruby", "name": "红宝石", "tags": ["red"], "value": 2.5, "extra": {"icon": 7}}],
            "loot_tables": {"mine": {"item": "ruby"}}}"#,
    );
    let mut game = Game::start(&pack, "");
    let ruby = json!({"id": "ruby", "name": "红宝石", "type": null, "rarity": null, "tags": ["red"], "value": 2.5,
                      "max_stack": null, "extra": {"icon": 7}});
    assert_eq!(game.ok("item ruby")["item"], ruby);
    game.refuses("item rubby", "did you mean \"ruby\"");
}

#[test]
fn odds_are_those_of_the_current_player_inputs_and_time() {
    let pack = pack();
    let mut game = Game::start(&pack, "");
    let gem_chance =
        |game: &mut Game, command: &str| game.ok(command)["odds"]["items"]["gem"]["chance"].clone();
    assert_exact(&gem_chance(&mut game, "odds dig"), 1.0 / 4.0);
    assert_exact(&gem_chance(&mut game, "odds dig luck=2"), 3.0 / 6.0);
    assert_exact(&gem_chance(&mut game, "odds dig --within 2"), 7.0 / 16.0);
    game.ok("grant charmed");
    assert_exact(&gem_chance(&mut game, "odds dig"), 2.0 / 5.0);
    game.ok("trigger wish 2");
    assert_exact(&gem_chance(&mut game, "odds wish"), 1.0);
    game.ok("wait 86400");
    assert_exact(&game.ok("odds mine")["odds"]["items"]["coal"]["mean"], 10.0);
    game.refuses("odds dgi", "did you mean \"dig\"");
    game.refuses("odds dig --within 2 --long-run", "cannot be used with");
}
