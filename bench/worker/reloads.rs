//! Reloading, through the public API.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use lootsmith::{LivePack, Pack, Player};
use serde_json::json;

use crate::{Job, Outcome, report, timed};

/// `item` is the file to change. The answer has the time of the cold load.
pub fn after_one_change(job: &Job) -> Outcome {
    let (cold, live) = timed(|| LivePack::load(&job.path));
    let live = live?;
    let file = job.path.join(&job.item);
    let before = fs::read_to_string(&file)?;
    fs::write(&file, before.replacen("\"weight\":", "\"weight\":1", 1))?;
    let (seconds, reloaded) = timed(|| live.reload());
    let fresh = Pack::load(&job.path);
    fs::write(&file, before)?;
    let describe = |pack: Pack| -> Outcome<String> {
        Ok(format!("{} {:?} {:?}", pack.version(), pack.diagnostics(), pack.odds(&job.table).compute()?))
    };
    report(seconds, json!({"cold": cold, "same": describe(reloaded?)? == describe(fresh?)?}))
}

/// What one thread rolled while the pack was reloaded.
struct Rolled {
    rolls: u64,
    /// The events that mixed two versions, or came from a broken one.
    torn: u64,
}

/// Version N drops N of one item by its data and N of another by its script. Every third save is broken.
pub fn endurance(job: &Job) -> Outcome {
    let save = |version: u64| -> Outcome<()> {
        let rows = json!([{"item": "from_data", "count": version}, {"script": "extra"}]);
        let items = json!([{"id": "from_data"}, {"id": "from_script"}]);
        let data = json!({"items": items, "loot_tables": {"chest": {"mode": "each", "rows": rows}}});
        let end = if version.is_multiple_of(3) { "" } else { "}" };
        fs::write(job.path.join("data/loot.json"), data.to_string())?;
        Ok(fs::write(
            job.path.join("scripts/extra.rhai"),
            format!("fn extra(ctx) {{ drop(\"from_script\", {version}); {end}"),
        )?)
    };
    fs::create_dir_all(job.path.join("data"))?;
    fs::create_dir_all(job.path.join("scripts"))?;
    save(1)?;
    let live = LivePack::load(&job.path)?;
    let done = AtomicBool::new(false);
    let roll = || -> Outcome<Rolled> {
        let mut roller = live.roller(7);
        let mut player = Player::new("alice");
        let mut rolls = 0;
        let mut torn = 0;
        while !done.load(Relaxed) {
            let counts: Vec<_> = roller.roll("chest", &mut player)?.drops().map(|(_, count)| count).collect();
            torn += u64::from(!matches!(counts[..], [data, script] if data == script && data % 3 > 0));
            rolls += 1;
        }
        Ok(Rolled { rolls, torn })
    };
    let reload = || -> Outcome<(Vec<u64>, u64)> {
        let mut memory = Vec::new();
        let mut misjudged = 0;
        for version in 1..=job.events {
            save(version)?;
            misjudged += u64::from(live.reload().is_err() != version.is_multiple_of(3));
            if version % (job.events / 10) == 0 {
                memory.push(resident_kilobytes()?);
            }
        }
        Ok((memory, misjudged))
    };
    let (seconds, (reloads, rolls)) = timed(|| {
        std::thread::scope(|scope| {
            let rollers = [scope.spawn(roll), scope.spawn(roll)];
            let reloads = reload();
            done.store(true, Relaxed);
            (reloads, rollers.map(|thread| thread.join().unwrap_or_else(|_| Err("a roller panicked".into()))))
        })
    });
    let (memory, misjudged) = reloads?;
    let [first, second] = rolls;
    let first = first?;
    let second = second?;
    let rolls = first.rolls + second.rolls;
    let torn = first.torn + second.torn;
    report(seconds, json!({"kilobytes": memory, "misjudged": misjudged, "rolls": rolls, "torn": torn}))
}

fn resident_kilobytes() -> Outcome<u64> {
    let listed = std::process::Command::new("ps")
        .args(["-o", "rss=", "-p", &std::process::id().to_string()])
        .output()?;
    Ok(String::from_utf8(listed.stdout)?.trim().parse()?)
}
