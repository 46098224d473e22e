//! Each kind of question about odds.

use lootsmith::{ErrorKind, Method, Player};

use crate::{TestResult, pack, time};

/// Another platform may round the last digits differently.
#[track_caller]
fn assert_close(actual: f64, released: f64) {
    assert!((actual - released).abs() <= 1e-12 * released.abs(), "{released} became {actual}");
}

#[test]
fn one_event_and_many() -> TestResult {
    let query = pack().odds("mine");
    let odds = query.compute()?;
    assert_eq!((odds.method(), odds.error()), (Method::Exact, 0.0));
    assert_eq!((odds.empty(), odds.failure(), odds.failures().len()), (0.0, 0.0, 0));
    assert_eq!(odds.items().collect::<Vec<&str>>(), ["stone", "ore", "gem"]);
    assert_close(odds.chance("gem")?, 0.06);
    assert_close(odds.mean("stone")?, 2.0);
    assert_eq!(odds.chance("crown")?, 0.0);

    let within = query.clone().within(5).compute()?;
    assert_close(within.chance("gem")?, 0.6484827136);
    assert_close(within.mean("gem")?, 0.721088416);
    assert_close(query.long_run().compute()?.chance("gem")?, 0.21097371827979325);
    Ok(())
}

#[test]
fn inputs_statuses_players_and_times() -> TestResult {
    let pack = pack();
    let lit = pack.odds("chest").status("lit").input("biome", "swamp").compute()?;
    assert_close(lit.chance("lamp")?, 0.46818181818181814);
    assert_close(lit.chance("tonic")?, 0.43560606060606055);

    let second_of_june = time(152 * 24 * 60 * 60);
    assert_close(pack.odds("chest").at(second_of_june).compute()?.chance("gem")?, 0.21111111111111108);
    assert_eq!(pack.odds("chest").compute()?.chance("gem")?, 0.0);

    let mut player = Player::new("alice");
    player.set_pity("mine/gem", 2);
    assert_close(pack.odds("mine").player(&player).compute()?.chance("gem")?, 0.16);
    Ok(())
}

#[test]
fn counts_tries_and_items_together() -> TestResult {
    let pack = pack();
    let counts = pack.odds("barrel").counts("ore")?;
    assert_eq!(counts.iter().map(|(count, _)| *count).collect::<Vec<_>>(), [0, 10, 20, 30, 40, 50, 60]);
    assert_close(counts[1].1, 0.17447916666666666);
    assert_close(counts[6].1, 0.0006510416666666666);

    let mine = pack.odds("mine");
    assert_close(*mine.all_of(&["ore", "gem"])?, 0.015);
    assert_eq!(*mine.tries("gem", 0.9)?, Some(7));
    assert_eq!(*mine.tries("crown", 0.9)?, None);
    Ok(())
}

#[test]
fn bounds_and_failures() -> TestResult {
    let pack = pack();
    let streak = pack.odds("streak").compute()?;
    assert_eq!(streak.method(), Method::Bounded);
    assert_close(streak.error(), 8.881784197001252e-16);
    assert_close(streak.empty(), 0.75);

    let trap = pack.odds("trap").compute()?;
    assert_close(trap.failure(), 0.25);
    let failures: Vec<_> = trap.failures().iter().map(|found| (found.code(), found.line())).collect();
    assert_eq!(failures, [("script-error", 27)]);
    Ok(())
}

#[cfg(feature = "minecraft")]
#[test]
fn a_data_pack_may_give_a_partial_answer() -> TestResult {
    let folder = tempfile::tempdir()?;
    let tables = folder.path().join("data/demo/loot_table");
    std::fs::create_dir_all(&tables)?;
    std::fs::write(folder.path().join("pack.mcmeta"), r#"{"pack": {"pack_format": 48}}"#)?;
    let entries = r#"[{"type": "dynamic", "name": "sherds"}, {"type": "item", "name": "stone"}]"#;
    std::fs::write(
        tables.join("pot.json"),
        format!(r#"{{"pools": [{{"rolls": 1, "entries": {entries}}}]}}"#),
    )?;
    let odds = lootsmith::Pack::load(folder.path())?.odds("demo:pot").compute()?;
    assert_eq!(odds.method(), Method::Partial);
    assert_close(odds.chance("minecraft:stone")?, 0.5);
    Ok(())
}

#[test]
fn a_wrong_question_is_an_invalid_argument() -> TestResult {
    let pack = pack();
    let errors = [
        pack.odds("absent").compute().unwrap_err(),
        pack.odds("mine").input("depth", -1).compute().unwrap_err(),
        pack.odds("mine").status("absent").compute().unwrap_err(),
        pack.odds("mine").within(0).compute().unwrap_err(),
        pack.odds("mine").counts("absent").unwrap_err(),
        pack.odds("mine").all_of(&[]).unwrap_err(),
        pack.odds("mine").tries("gem", 2.0).unwrap_err(),
        pack.odds("mine").compute()?.mean("absent").unwrap_err(),
    ];
    assert_eq!(errors.map(|error| error.kind()), [ErrorKind::InvalidArgument; 8]);
    Ok(())
}
