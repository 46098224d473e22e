//! A `LivePack` whose files change while it is rolled.

use std::collections::HashMap;
use std::fs;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::thread;

use lootsmith::{ErrorKind, LivePack, Player, Roller};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().expect("a temporary folder"));
        folder.save_counts(1);
        folder
    }

    fn load(&self) -> LivePack {
        LivePack::load(self.0.path()).expect("the pack loads")
    }

    fn save(&self, file: &str, content: &str) {
        let temporary = self.0.path().join(".saving");
        let path = self.0.path().join(file);
        fs::create_dir_all(path.parent().expect("a file has a folder")).expect("the folder can be made");
        fs::write(&temporary, content).expect("the file can be written");
        fs::rename(&temporary, path).expect("the file can be renamed");
    }

    /// The data drops `count` gems, and the script drops the same count of coal.
    fn save_counts(&self, count: u64) {
        let data = format!(
            r#"{{"items": [{{"id": "gem"}}, {{"id": "coal"}}, {{"id": "relic"}}],
                "loot_tables": {{"chest": {{"mode": "each", "rows": [
                    {{"item": "gem", "count": {count}}}, {{"script": "coal"}},
                    {{"item": "relic", "chance": 1e-15, "pity": {{"certain_at": 1000000000}}}}]}}}}}}"#
        );
        self.save("data/loot.json", &data);
        self.save_script(count);
    }

    fn save_script(&self, count: u64) {
        self.save(
            "scripts/rules.rhai",
            &format!("fn coal(ctx) {{ drop(\"coal\", {count} + to_int(ctx.luck)); }}"),
        );
    }
}

fn counts(roller: &mut Roller, player: &mut Player) -> Vec<u64> {
    roller.roll("chest", player).expect("the event succeeds").drops().map(|(_, count)| count).collect()
}

#[test]
fn a_roller_follows_reloads_with_its_inputs_and_the_players_pity() {
    let folder = Folder::new();
    let live = folder.load();
    let mut roller = live.roller(1);
    let mut player = Player::new("ann");
    let old = live.current();
    roller.set_input("luck", 10).unwrap();
    folder.save_counts(2);
    assert_eq!(counts(&mut roller, &mut player), [1, 11]);
    assert_ne!(live.reload().unwrap().version(), old.version());
    assert_eq!(counts(&mut roller, &mut player), [2, 12]);
    assert_eq!(player.pity("chest/relic"), 2);
    assert_eq!(counts(&mut old.roller(1), &mut player), [1, 1], "a Pack never changes");
}

#[test]
fn a_value_that_a_reload_refuses_stops_rolls_until_it_is_set_again() {
    let folder = Folder::new();
    folder.save("data/inputs.json", r#"{"inputs": {"depth": {"type": "int", "default": 0}}}"#);
    let live = folder.load();
    let mut roller = live.roller(1);
    let mut player = Player::new("ann");
    roller.set_input("depth", 9).unwrap();

    folder.save("data/inputs.json", r#"{"inputs": {"depth": {"type": "int", "default": 0, "max": 5}}}"#);
    live.reload().unwrap();
    assert_eq!(roller.roll("chest", &mut player).unwrap_err().kind(), ErrorKind::InvalidArgument);
    roller.set_input("luck", 10).unwrap();
    assert_eq!(roller.roll("chest", &mut player).unwrap_err().kind(), ErrorKind::InvalidArgument);
    roller.set_input("depth", 5).unwrap();
    assert_eq!(counts(&mut roller, &mut player), [1, 11]);
}

#[test]
fn reloading_twice_equals_reloading_once() {
    let folder = Folder::new();
    let live = folder.load();
    folder.save(
        "data/patch.json",
        r#"{"patches": [{"table": "chest", "add": [{"item": "gem", "count": 4}]}]}"#,
    );
    assert_eq!(live.reload().unwrap().version(), live.reload().unwrap().version());
    assert_eq!(counts(&mut live.roller(1), &mut Player::new("ann")), [5, 1]);
}

#[test]
fn a_broken_script_holds_back_the_data_saved_with_it() {
    let folder = Folder::new();
    let live = folder.load();
    folder.save_counts(2);
    folder.save("scripts/rules.rhai", "fn coal(ctx) {");
    assert_eq!(live.reload().unwrap_err().kind(), ErrorKind::InvalidPack);
    assert_eq!(counts(&mut live.roller(1), &mut Player::new("ann")), [1, 1]);
    fs::remove_dir_all(folder.0.path()).unwrap();
    assert_eq!(live.reload().unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(counts(&mut live.roller(1), &mut Player::new("ann")), [1, 1]);
}

#[test]
fn every_roll_sees_one_whole_version() {
    const LAST: u64 = 30;
    let folder = Folder::new();
    let live = folder.load();
    let newest_rolled = AtomicU64::new(0);
    let roll_until_the_last = || {
        let mut roller = live.roller(1);
        let mut player = Player::new("ann");
        let mut versions = HashMap::new();
        let mut last_count = 0;
        while last_count < LAST {
            let event = roller.roll("chest", &mut player).unwrap();
            let drops: HashMap<_, _> = event.drops().collect();
            assert_eq!(drops["gem"], drops["coal"], "data and script are of different versions");
            assert!(drops["gem"] >= last_count, "an older version came back");
            last_count = drops["gem"];
            let count_of_version = *versions.entry(event.pack().version().to_owned()).or_insert(last_count);
            assert_eq!(count_of_version, last_count, "one version gave two counts");
            newest_rolled.fetch_max(last_count, SeqCst);
        }
    };
    thread::scope(|scope| {
        let rollers = [(); 3].map(|()| scope.spawn(roll_until_the_last));
        for count in 2..=LAST {
            // Each swap comes while the version before it is being rolled.
            while newest_rolled.load(SeqCst) < count - 1 && !rollers.iter().any(|roller| roller.is_finished())
            {
                thread::yield_now();
            }
            folder.save_counts(count);
            live.reload().unwrap();
        }
    });
}

#[cfg(feature = "watch")]
#[test]
fn a_watch_reloads_on_each_save_until_it_is_dropped() {
    use std::sync::mpsc::{self, RecvTimeoutError};

    let folder = Folder::new();
    let live = folder.load();
    let (sender, reloads) = mpsc::channel();
    let watch =
        live.watch(move |reload| sender.send(reload.err().map(|error| error.kind())).unwrap()).unwrap();
    // The timeout only turns a hang into a failure.
    let next_error = || reloads.recv_timeout(std::time::Duration::from_secs(120));
    let mut roller = live.roller(1);
    let mut player = Player::new("ann");

    folder.save_script(2);
    assert_eq!(next_error(), Ok(None));
    assert_eq!(counts(&mut roller, &mut player), [1, 2]);
    folder.save("scripts/rules.rhai", "fn coal(ctx) {");
    assert_eq!(next_error(), Ok(Some(ErrorKind::InvalidPack)));
    assert_eq!(counts(&mut roller, &mut player), [1, 2]);
    folder.save_script(3);
    assert_eq!(next_error(), Ok(None));
    assert_eq!(counts(&mut roller, &mut player), [1, 3]);

    drop(watch);
    assert_eq!(next_error(), Err(RecvTimeoutError::Disconnected));
}
