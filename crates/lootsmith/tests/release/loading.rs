//! Loading and reloading packs, and their diagnostics.

use std::fs;
use std::path::Path;

use lootsmith::{ErrorKind, LivePack, Pack, Player, Severity};

use crate::{TestResult, drops, pack, pack_folder};

/// A pack whose table `chest` drops this item. Only `gem` and `Coal` are defined.
fn chest_of(item: &str) -> String {
    format!(
        r#"{{"items": [{{"id": "gem"}}, {{"id": "Coal"}}],
"loot_tables": {{"chest": {{"item": "{item}"}}}}}}"#
    )
}

/// Writes `loot.json` through a rename, so that a reload never sees half of it.
fn save(folder: &Path, content: &str) -> std::io::Result<()> {
    fs::write(folder.join(".saving"), content)?;
    fs::rename(folder.join(".saving"), folder.join("loot.json"))
}

#[test]
fn a_pack_has_its_version_tables_and_items() {
    let pack = pack();
    assert_eq!(pack.version(), "d480d7ed33a3eb23");
    let tables = ["mine", "chest", "pond", "barrel", "vein", "shrine", "draws", "streak", "trap", "flood"];
    assert_eq!(pack.tables().collect::<Vec<&str>>(), tables);
    let items: Vec<&str> = pack.items().map(|item| item.id()).collect();
    assert_eq!(items, ["stone", "ore", "gem", "lamp", "key", "crown", "ingot", "tonic"]);

    let gem = pack.item("gem").unwrap();
    assert_eq!((gem.name(), gem.kind(), gem.rarity()), ("=宝石", Some("jewel"), Some("rare")));
    assert_eq!((gem.max_stack(), gem.extra()), (None, None));
    let lamp = pack.item("lamp").unwrap();
    assert_eq!((lamp.name(), lamp.kind(), lamp.rarity(), lamp.max_stack()), ("lamp", None, None, Some(1)));
    assert_eq!(pack.item("key").unwrap().extra(), Some(r#"{"door": 3}"#));
    assert!(pack.item("absent").is_none());
}

#[test]
fn a_later_layer_patches_an_earlier_one() -> TestResult {
    let addon = tempfile::tempdir()?;
    save(addon.path(), r#"{"patches": [{"table": "mine", "scale": {"ore": 2}}]}"#)?;
    let layers = [pack_folder(), addon.path().to_owned()];
    let pack = Pack::load_layers(&layers)?;
    assert_eq!(pack.odds("mine").compute()?.chance("ore")?, 0.5);
    assert_eq!(LivePack::load_layers(layers)?.current().version(), pack.version());
    Ok(())
}

#[test]
fn a_pack_that_cannot_load_says_why() {
    assert_eq!(Pack::load(pack_folder().join("absent")).unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(Pack::load_layers(Vec::<String>::new()).unwrap_err().kind(), ErrorKind::InvalidArgument);

    let error = Pack::from_files([("data/loot.json", chest_of("gme"))]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidPack);
    let found = &error.diagnostics()[0];
    assert_eq!((found.code(), found.severity()), ("unknown-item", Severity::Error));
    assert_eq!((found.file(), found.line(), found.column()), ("data/loot.json", 2, 35));
    assert!(found.message().contains("gme"));
    assert!(found.help().is_some_and(|help| help.contains("gem")));
    assert!(found.to_string().starts_with("data/loot.json:2:35: error[unknown-item]: "));
    assert!(error.to_string().contains(&found.to_string()));
}

#[test]
fn a_pack_with_warnings_and_advice_loads() -> TestResult {
    let repeated =
        br#"{"loot_tables": {"twice": {"rows": [{"item": "Coal"}, {"item": "gem"}, {"item": "Coal"}]}}}"#;
    let files = vec![
        (String::from("data/loot.json"), chest_of("gem").into_bytes()),
        (String::from("data/more.json"), repeated.to_vec()),
    ];
    let diagnostics = Pack::from_files(files)?.diagnostics();
    let severity =
        |code: &str| diagnostics.iter().find(|found| found.code() == code).map(|found| found.severity());
    assert_eq!(severity("repeated-row"), Some(Severity::Warning));
    assert_eq!(severity("id-style"), Some(Severity::Advice));
    Ok(())
}

#[test]
fn a_roller_follows_good_reloads_only() -> TestResult {
    let folder = tempfile::tempdir()?;
    save(folder.path(), &chest_of("gem"))?;
    let live = LivePack::load(folder.path())?;
    let first = live.current();
    let mut roller = live.roller(7);
    let mut player = Player::new("alice");
    assert_eq!(drops(&roller.roll("chest", &mut player)?), "1 gem");

    save(folder.path(), &chest_of("Coal"))?;
    let second = live.clone().reload()?;
    assert_ne!(second.version(), first.version());
    save(folder.path(), &chest_of("absent"))?;
    assert_eq!(live.reload().unwrap_err().kind(), ErrorKind::InvalidPack);

    let event = roller.roll("chest", &mut player)?;
    assert_eq!(drops(&event), "1 Coal");
    assert_eq!(event.pack().version(), second.version());
    Ok(())
}

#[cfg(feature = "watch")]
#[test]
fn a_watched_pack_reports_a_save() -> TestResult {
    let folder = tempfile::tempdir()?;
    save(folder.path(), &chest_of("gem"))?;
    let live = LivePack::load(folder.path())?;
    let (sender, reloads) = std::sync::mpsc::channel();
    // The `Cell` makes the callback `Send` but not `Sync`, and the count makes it `FnMut`.
    let mut count = std::cell::Cell::new(0);
    let _watch: lootsmith::Watch = live.watch(move |reload: Result<Pack, lootsmith::Error>| {
        *count.get_mut() += 1;
        let _ = sender.send(reload);
    })?;
    save(folder.path(), &chest_of("Coal"))?;
    // The timeout only turns a hang into a failure.
    let reloaded = reloads.recv_timeout(std::time::Duration::from_secs(120))??;
    assert_eq!(reloaded.odds("chest").compute()?.chance("Coal")?, 1.0);
    assert_eq!(live.current().version(), reloaded.version());
    Ok(())
}
