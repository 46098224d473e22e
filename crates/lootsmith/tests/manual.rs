//! The code in `docs/library.md`, compiled and run.

#![cfg(feature = "watch")]

use std::path::Path;

use lootsmith::{LivePack, Pack, Player, Statistic};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[test]
fn the_examples_run() -> Result<(), Box<dyn std::error::Error>> {
    std::env::set_current_dir(ROOT)?;

    let pack = Pack::load("examples/lucky_clover")?;
    let mut roller = pack.roller(7);
    let mut player = Player::new("alice");

    roller.set_input("luck", 5.0)?;
    let event = roller.roll("grass_break", &mut player)?;
    for (item, count) in event.drops() {
        println!("{count} × {item}");
    }

    let rpg = Pack::load("examples/action_rpg")?;
    for stack in rpg.roller(7).roll("boss", &mut player)?.stacks() {
        let damage = stack.property("damage").and_then(|value| value.as_i64());
        println!("{} × {}, with damage {damage:?}", stack.count(), stack.item());
    }

    let kill = rpg.odds("monster").input("magic_find", 50);
    println!("{}", kill.rate("#weapon[icy]")?.chance());
    for (rarity, rate) in kill.groups("*", "rarity")?.iter() {
        println!("{:?}: {}", rarity.as_str(), rate.mean());
    }
    println!("{:?} gold", kill.compute()?.value());

    let set = rpg.until().each("#frost_set", 1).play_per_hour("monster", 180.0).compute()?;
    let hours = set.hours().and_then(|hours| hours.get(Statistic::P90));
    println!("{hours:?} hours, mostly for {:?}", set.bottleneck());

    let tuning = rpg.odds("boss").long_run().tune("ashbringer").for_chance(1.0 / 40.0)?;
    for edit in tuning.edits() {
        println!("{}:{}: {} → {}", edit.file(), edit.line(), edit.before(), edit.after());
    }

    let odds = pack.odds("ore_mine").within(20).compute()?;
    println!("{:.1}% ({:?})", 100.0 * odds.chance("diamond")?, odds.method());

    let first_event = pack.odds("ore_mine").compute()?;
    for caveat in first_event.caveats() {
        println!("note: {caveat}");
    }

    let live = LivePack::load("examples/lucky_clover")?;
    let _watch = live.watch(|reload| match reload {
        Ok(pack) => println!("now on version {}", pack.version()),
        Err(error) => eprintln!("keeping the last good version: {error}"),
    })?;
    live.roller(7).roll("grass_break", &mut player)?;

    if let Some(Err(error)) = live.poll() {
        eprintln!("keeping the last good version: {error}");
    }
    Ok(())
}

#[test]
fn the_page_shows_only_code_that_is_run_here() {
    let page = std::fs::read_to_string(Path::new(ROOT).join("docs/library.md")).unwrap();
    let words = |code: &str| code.split_whitespace().collect::<Vec<_>>().join(" ");
    let blocks: Vec<_> =
        page.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        assert!(words(include_str!("manual.rs")).contains(&words(block)), "not in this file:\n{block}");
    }
}
