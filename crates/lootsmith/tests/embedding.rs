//! What a game needs besides rolling: polling, its own files, traces, and its own use of Rhai.

use lootsmith::{ErrorKind, LivePack, Pack, Player};

fn data(count: &str) -> String {
    format!(
        r#"{{"items": [{{"id": "gem"}}], "loot_tables": {{"chest": {{"item": "gem", "count": {count}}}}}}}"#
    )
}

fn gems(live: &LivePack) -> u64 {
    let event = live.roller(1).roll("chest", &mut Player::new("alice")).expect("the table rolls");
    event.drops().map(|(_, count)| count).sum()
}

#[cfg(feature = "watch")]
#[test]
fn a_save_takes_effect_only_when_it_is_polled_and_a_broken_one_is_reported_once() {
    let folder = tempfile::tempdir().unwrap();
    let save = |count| {
        // A rename, so that no half-written file is seen.
        std::fs::write(folder.path().join(".next"), data(count)).unwrap();
        std::fs::rename(folder.path().join(".next"), folder.path().join("loot.json")).unwrap();
    };
    save("1");
    let live = LivePack::load(folder.path()).unwrap();
    let next_reload = |gems_until_then| {
        for _ in 0..6000 {
            assert_eq!(gems(&live), gems_until_then);
            if let Some(reload) = live.poll() {
                return reload;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("the save was not noticed");
    };

    save("2");
    next_reload(1).unwrap();
    save("-3");
    assert_eq!(next_reload(2).unwrap_err().kind(), ErrorKind::InvalidPack);
    save("4");
    next_reload(2).unwrap();
    assert_eq!(gems(&live), 4);
}

#[test]
fn a_pack_in_a_folder_in_memory_is_the_pack_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    let text = data("3");
    std::fs::create_dir(folder.path().join("data")).unwrap();
    std::fs::write(folder.path().join("data/loot.json"), &text).unwrap();
    let files = [
        ("mods/a/data/loot.json".to_owned(), text),
        ("mods/a/data/.hidden.json".to_owned(), "broken".to_owned()),
        ("mods/ab/data/other.json".to_owned(), "broken".to_owned()),
    ];
    let pack = Pack::from_files_in(files, ["./mods/a/"]).unwrap();
    assert_eq!(pack.version(), Pack::load(folder.path()).unwrap().version());
    assert_eq!(gems(&LivePack::new(pack)), 3);
}

#[test]
fn every_spelling_of_a_path_gives_the_same_pack() {
    let patch = r#"{"patches": [{"table": "chest", "set": {"gem": {"count": 5}}}]}"#;
    for path in ["data/p.json", "./data/p.json", "/data/p.json", "data//p.json", ".\\data\\p.json"] {
        let pack = Pack::from_files([("data/loot.json", data("1").as_str()), (path, patch)]).unwrap();
        assert_eq!(gems(&LivePack::new(pack)), 5, "{path}");
    }
    for folder in ["./loot", "/loot", "res://loot", "."] {
        let pack = Pack::from_files_in([(format!("{folder}/data/a.json"), data("2"))], [folder]).unwrap();
        assert_eq!(gems(&LivePack::new(pack)), 2, "{folder}");
    }
}

#[test]
fn tracing_changes_no_drop() {
    let pack = Pack::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/action_rpg")).unwrap();
    let mut roller = pack.roller(7);
    roller.set_time(std::time::UNIX_EPOCH);
    let mut rolled = Player::new("alice");
    let mut traced = Player::new("alice");
    for table in ["monster", "boss"].repeat(100) {
        let plain = roller.roll(table, &mut rolled).unwrap();
        let (event, trace) = roller.trace(table, &mut traced);
        let stacks = |event: lootsmith::Event| format!("{:?}", event.stacks().collect::<Vec<_>>());
        assert_eq!(stacks(event.unwrap()), stacks(plain));
        assert!(trace.iter().any(|line| line.kind() == "table"));
    }
    assert_eq!(rolled, traced);
}

#[test]
fn a_game_keeps_the_clock_and_custom_syntax_of_its_own_rhai() {
    let mut engine = rhai::Engine::new();
    engine.register_custom_syntax(["answer"], false, |_, _| Ok(42_i64.into())).unwrap();
    assert_eq!(engine.eval::<i64>("let start = timestamp(); answer").unwrap(), 42);

    // A pack's scripts still have no clock.
    let files = [("data/loot.json", data("\"timestamp().elapsed\""))];
    assert_eq!(Pack::from_files(files).unwrap_err().kind(), ErrorKind::InvalidPack);
}
