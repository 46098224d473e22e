//! `diff`.

mod decks;
mod elsewhere;
mod limits;
mod properties;
mod reach;
mod value;

use serde_json::Value;

use crate::support::{Pack, Run, assert_exact, list, root};

/// Two versions of a pack that has one data file.
struct Versions(Pack);

impl Versions {
    fn new(old: &str, new: &str) -> Self {
        Self(Pack::empty().with("../old/data/loot.json", old).with("data/loot.json", new))
    }

    #[track_caller]
    fn edited(data: &str, old: &str, new: &str) -> Self {
        assert_eq!(data.matches(old).count(), 1, "{old}");
        Self::new(data, &data.replace(old, new))
    }

    fn with_scripts(self, old: &str, new: &str) -> Self {
        Self(self.0.with("../old/scripts/rules.rhai", old).with("scripts/rules.rhai", new))
    }

    #[track_caller]
    fn run(&self, flags: &str) -> Run {
        self.0.run(&format!("diff ../old . {flags}")).succeeds()
    }

    #[track_caller]
    fn json(&self) -> Value {
        self.run("--format json").json()
    }
}

#[track_caller]
fn only(entries: &Value) -> &Value {
    let [entry] = list(entries) else { panic!("expected one entry in {entries:#}") };
    entry
}

/// A copy of the clover example in which one text is replaced.
fn edited_clover(file: &str, old: &str, new: &str) -> Pack {
    let pack = Pack::copy_of("examples/lucky_clover");
    pack.edit(file, old, new);
    pack
}

/// The command that compares the clover example with the pack that it is run in.
fn diff_from_clover() -> String {
    format!("diff '{}' .", root().join("examples/lucky_clover").display())
}

fn change<'a>(diff: &'a Value, table: &str, item: &str) -> &'a Value {
    let found =
        list(&diff["changes"]).iter().find(|change| change["table"] == table && change["item"] == item);
    found.unwrap_or_else(|| panic!("{item} did not move in {table}: {diff:#}"))
}

#[test]
fn an_added_row_makes_the_others_rarer() {
    let nothing = r#"{"item": "nothing", "weight": 29}"#;
    let pack = edited_clover(
        "data/loot_tables.json",
        nothing,
        &format!(r#"{nothing}, {{"item": "clover", "weight": 25}}"#),
    );
    let command = diff_from_clover();
    let diff = pack.json(&command);
    assert_eq!(list(&diff["changes"]).len(), 4);
    for (item, before, after) in [("clover", 0.0, 0.2), ("stick", 0.3, 0.24), ("lucky_clover", 0.01, 0.008)] {
        assert_exact(&change(&diff, "grass_break", item)["before"]["chance"], before);
        assert_exact(&change(&diff, "grass_break", item)["after"]["chance"], after);
    }
    pack.run(&command).succeeds().prints("▲ clover 0% → 20%").prints("▼ stick 30% → 24%");
    pack.run(&format!("{command} --format csv"))
        .succeeds()
        .prints("\r\ngrass_break,clover,event,0,0.2,0,0.2,exact\r\n");
}

#[test]
fn a_change_shows_in_the_tables_that_reach_it_through_a_script() {
    let pack = edited_clover("data/loot_tables.json", r#""min": 2, "max": 4"#, r#""min": 2, "max": 6"#);
    let command = diff_from_clover();
    let diff = pack.json(&command);
    assert_exact(&change(&diff, "rubble", "stone")["after"]["mean"], 0.75 * 4.0);
    assert_exact(&change(&diff, "meteor_fall", "stone")["after"]["mean"], 0.9 * 0.75 * 4.0);
}

#[test]
fn a_change_of_pity_shows_in_the_long_run() {
    let pack = edited_clover("data/loot_tables.json", r#""certain_at": 50"#, r#""certain_at": 10"#);
    let command = diff_from_clover();
    let diff = pack.json(&command);
    let diamond = change(&diff, "ore_mine", "diamond");
    assert_exact(&diamond["after"]["chance"], 0.02);
    assert_exact(&diamond["long_run"]["before"]["chance"], 0.02 / (1.0 - 0.98f64.powi(50)));
    assert_exact(&diamond["long_run"]["after"]["chance"], 0.02 / (1.0 - 0.98f64.powi(10)));
}

#[test]
fn an_edit_that_needs_luck_to_show_is_still_listed() {
    let pack = edited_clover("scripts/meteor.rhai", "0.02 * ctx.luck", "0.04 * ctx.luck");
    let command = diff_from_clover();
    pack.run(&command).succeeds().prints("meteor_fall\n").prints(", at luck = ");
    assert!(list(&pack.json(&command)["unmoved"]).contains(&"meteor_fall".into()));
    let diff = pack.json(&format!("{command} --luck 5"));
    assert_exact(&change(&diff, "meteor_fall", "star_shard")["after"]["chance"], 0.3);
}

#[test]
fn a_changed_recipe_is_listed() {
    let pack = edited_clover("data/recipes.json", r#""iron_ore": 2"#, r#""iron_ore": 3"#);
    let command = diff_from_clover();
    pack.run(&command).succeeds().prints("- 2 iron_ore → 1 iron_ingot").prints("+ 3 iron_ore → 1 iron_ingot");
    assert_eq!(pack.json(&command)["recipes"][0]["item"], "iron_ingot");
}

#[test]
fn layout_alone_is_no_change() {
    let pack = edited_clover("data/loot_tables.json", r#""grass_break": {"#, "\n\n\"grass_break\":\n{");
    let command = diff_from_clover();
    pack.run(&command).succeeds().prints("No odds or recipes changed.");
}

/// The command that compares this pack with the one that it is run in.
fn diff_from(before: &Pack) -> String {
    format!("diff '{}' .", before.folder().display())
}

/// A pack with this data, in which one text is then replaced. The version before is in `../old`.
fn edited(data: &str, old: &str, new: &str) -> Pack {
    let pack = Pack::with_data(data);
    pack.write("../old/data/items.json", pack.bytes("data/items.json"));
    pack.write("../old/data/loot.json", data);
    pack.edit("data/loot.json", old, new);
    pack
}

/// The command for a pack from [`edited`].
const DIFF: &str = "diff ../old .";

/// A chest whose script is saved with one text replaced.
fn diff_of_script(script: &str, old: &str, new: &str) -> Value {
    let before = Pack::with_script(script);
    let after = Pack::with_script(script);
    after.edit("scripts/rules.rhai", old, new);
    after.json(&diff_from(&before))
}

#[test]
fn an_edit_to_a_helper_shows_however_it_is_reached() {
    for script in [
        r#"fn chest(ctx) { drop("gem", near()); } fn near() { far() } fn far() { 2 }"#,
        r#"fn chest(ctx) { drop("gem", [1].map(|n| far())[0]); } fn far() { 2 }"#,
        r#"fn far(n) { 2 } fn chest(ctx) { drop("gem", [1].map(far)[0]); let far = 0; }"#,
        r#"fn chest(ctx) { drop("gem", if `${far()}` == "2" { 1 + 1 } else { 3 }); } fn far() { 2 }"#,
        r#"fn chest(ctx) { /* /* */ fn other() */ drop("gem", { 2 }); } fn other() {}"#,
    ] {
        let diff = diff_of_script(script, "{ 2 }", "{ 3 }");
        assert_exact(&change(&diff, "chest", "gem")["before"]["mean"], 2.0);
        assert_exact(&change(&diff, "chest", "gem")["after"]["mean"], 3.0);
    }
}

#[test]
fn an_edit_to_another_function_leaves_a_table_alone() {
    let diff = diff_of_script(r#"fn chest(ctx) { drop("gem"); } fn other() { 2 }"#, "{ 2 }", "{ 3 }");
    assert!(list(&diff["changes"]).is_empty() && list(&diff["unmoved"]).is_empty(), "{diff:#}");
}

#[test]
fn renaming_an_item_that_a_script_computes_is_a_change() {
    let script = r#"fn chest(ctx) { let all = ["gem", "coal"]; drop(pick(all)); }"#;
    let before = Pack::with_script(script);
    let after = Pack::with_script(script);
    after.edit("data/items.json", "coal", "charcoal");
    let run = after.run(&diff_from(&before));
    run.prints("▼ coal 50% → 0%").prints("no item is called \"coal\"");
}

#[test]
fn changing_the_type_of_an_input_shows() {
    let pack = |kind: &str| {
        let data = r#"{"inputs": {"level": {"type": "KIND", "default": 1}},
            "loot_tables": {"chest": {"script": "chest"}}}"#;
        Pack::with_data(&data.replace("KIND", kind)).with(
            "scripts/rules.rhai",
            r#"fn chest(ctx) { drop("gem", 1 + 2 * half(ctx.level)); } fn half(n) { n / 2 }"#,
        )
    };
    let before = pack("int");
    let after = pack("float");
    let diff = after.json(&diff_from(&before));
    assert_exact(&change(&diff, "chest", "gem")["after"]["mean"], 2.0);
}

#[test]
fn the_pity_of_a_single_drop_shows_in_the_first_events() {
    let before =
        Pack::with_chest(r#"{"item": "gem", "chance": 0.001, "once": "player", "pity": {"certain_at": 50}}"#);
    let after = Pack::with_chest(r#"{"item": "gem", "chance": 0.001, "once": "player"}"#);
    let command = diff_from(&before);
    let diff = after.json(&command);
    let within = &change(&diff, "chest", "gem")["within"];
    assert_eq!(within["events"], 100);
    assert_exact(&within["before"]["chance"], 1.0);
    assert_exact(&within["after"]["chance"], 1.0 - 0.999_f64.powi(100));
    after.run(&command).prints("▼ gem within 100 events 100% → 9.52");
    after.run(&format!("{command} --format csv")).prints("chest,gem,within_100,");
}
