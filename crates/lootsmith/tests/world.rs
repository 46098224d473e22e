//! Saved players through the library.
#![cfg(feature = "world")]

use lootsmith::{Change, ErrorKind, Pack, World};

const PACK: &str = r#"{
    "items": [{"id": "ore"}, {"id": "ring", "while_held": "charmed"}],
    "statuses": [{"id": "charmed", "luck": 2}],
    "recipes": [{"output": "ring", "ingredients": {"ore": 4}}],
    "loot_tables": {"mine": {"item": "ore", "count": 2}}}"#;

#[test]
fn a_world_keeps_what_was_rolled_and_crafted() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("world.db");
    let mut world = World::open(&path)?;
    let mut roller = Pack::from_files([("loot.json", PACK)])?.roller(1);
    assert_eq!(world.roll(&mut roller, "mine", "alice")?.0, 1);
    assert_eq!(world.craft(&mut roller, "ring", 1, "alice").unwrap_err().kind(), ErrorKind::Refused);
    world.give(&mut roller, "ore", 3, "alice")?;
    assert_eq!(world.craft(&mut roller, "ring", 1, "alice")?, [Change::StatusGranted("charmed".into())]);
    drop(world);

    let mut world = World::open(&path)?;
    let (number, event) = world.roll(&mut roller, "mine", "alice")?;
    assert_eq!(number, 2);
    assert_eq!(event.luck(), 2.0);
    assert_eq!(world.player("alice")?.inventory().collect::<Vec<_>>(), [("ore", 3), ("ring", 1)]);
    Ok(())
}
