//! `until` and `tune`, through the public API.

use lootsmith::{ErrorKind, Method, Pack, Player, Statistic};

const DATA: &str = r#"{
    "items": [{"id": "gem", "tags": ["set"]}, {"id": "coal", "tags": ["set"]}, {"id": "ring"}, {"id": "crown"}],
    "recipes": [{"output": "ring", "ingredients": {"gem": 2}}],
    "loot_tables": {"chest": {"rows": [
        {"item": "gem", "weight": 1, "luck_scale": 1},
        {"item": "coal", "weight": 3}]}}}"#;

type Outcome = Result<(), lootsmith::Error>;

fn pack() -> Result<Pack, lootsmith::Error> {
    Pack::from_files([("data/loot.json", DATA)])
}

#[track_caller]
fn assert_near(actual: Option<f64>, expected: f64) {
    assert!(actual.is_some_and(|actual| (actual - expected).abs() < 1e-9), "{actual:?} is not {expected}");
}

#[test]
fn until_gives_events_and_hours() -> Outcome {
    let set = pack()?.until().each("#set", 1).play("chest").compute()?;
    assert_near(set.events().get(Statistic::Mean), 4.0 + 4.0 / 3.0 - 1.0);
    assert_eq!((set.method(), set.reachable(), set.bottleneck()), (Method::Exact, 1.0, Some("gem")));
    assert!(set.hours().is_none() && set.events().interval(Statistic::Mean).is_none());

    let mut player = Player::new("alice");
    pack()?.roller(1).give("gem", 1, &mut player)?;
    let ring = pack()?
        .until()
        .goal("ring", 1)
        .play_per_hour("chest", 4.0)
        .input("luck", 2)
        .player(&player)
        .compute()?;
    assert_near(ring.hours().and_then(|hours| hours.get(Statistic::Mean)), 0.5);
    // 1 − 2⁻ⁿ passes 99% at 7.
    assert_eq!(ring.events().get(Statistic::P99), Some(7.0));
    Ok(())
}

#[test]
fn until_says_why_not() -> Outcome {
    let crown = pack()?.until().goal("crown", 1).play("chest").compute()?;
    assert_eq!((crown.reachable(), crown.events().get(Statistic::P50)), (0.0, None));
    assert_eq!(Vec::from_iter(crown.obstacles()), ["no played table drops crown"]);

    let until = pack()?.until();
    let faulty = [
        until.clone().play("chest"),
        until.clone().goal("gem", 1),
        until.clone().goal("gem", 0).play("chest"),
        until.goal("gem", 1).play_per_hour("chest", f64::NAN),
    ];
    for query in faulty {
        assert_eq!(query.compute().err().map(|error| error.kind()), Some(ErrorKind::InvalidArgument));
    }
    Ok(())
}

#[test]
fn tune_gives_the_edit_and_the_edited_pack() -> Outcome {
    let tuning = pack()?.odds("chest").tune("gem").for_chance(0.4)?;
    let [edit] = tuning.edits() else { panic!("expected one edit") };
    assert_eq!((edit.file(), edit.line(), edit.before(), edit.after()), ("data/loot.json", 5, 1.0, 2.0));
    assert_near(Some(tuning.rate().chance()), 0.4);
    assert_near(Some(tuning.pack().odds("chest").compute()?.chance("coal")?), 0.6);
    let edited = DATA.replace("\"weight\": 1", "\"weight\": 2");
    assert_eq!(tuning.files()?, [("data/loot.json".to_owned(), edited.into_bytes())]);

    let scale = pack()?.odds("chest").input("luck", 1).tune("gem").vary("luck_scale").for_mean(0.5)?;
    assert!(scale.meets_target() && scale.edits()[0].after() == 2.0);
    Ok(())
}

#[test]
fn tune_refuses_with_a_kind() -> Outcome {
    let kind =
        |item, mean| Ok(pack()?.odds("chest").tune(item).for_mean(mean).err().map(|error| error.kind()));
    assert_eq!(kind("gem", 2.0)?, Some(ErrorKind::OutOfReach));
    assert_eq!(kind("gem", f64::NAN)?, Some(ErrorKind::InvalidArgument));
    assert_eq!(kind("#set", 0.5)?, Some(ErrorKind::InvalidArgument));
    Ok(())
}
