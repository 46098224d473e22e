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
    let after = before.replacen("\"weight\":", "\"weight\":1", 1);
    if after == before {
        return Err("the file has no weight to change".into());
    }
    fs::write(&file, after)?;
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

/// What the thread that reloads found.
struct Reloaded {
    /// The memory in use after each tenth of the reloads.
    kilobytes: Vec<u64>,
    /// The reloads that accepted a broken version or refused a valid one.
    misjudged: u64,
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
            let is_one_valid_version = matches!(counts[..], [data, script] if data == script && data % 3 > 0);
            if !is_one_valid_version {
                torn += 1;
            }
            rolls += 1;
        }
        Ok(Rolled { rolls, torn })
    };
    let reload = || -> Outcome<Reloaded> {
        let mut kilobytes = Vec::new();
        let mut misjudged = 0;
        for version in 1..=job.events {
            save(version)?;
            if live.reload().is_err() != version.is_multiple_of(3) {
                misjudged += 1;
            }
            if version % (job.events / 10) == 0 {
                kilobytes.push(resident_kilobytes()?);
            }
        }
        Ok(Reloaded { kilobytes, misjudged })
    };
    let (seconds, answer) = timed(|| {
        std::thread::scope(|scope| -> Outcome {
            let rollers = [scope.spawn(roll), scope.spawn(roll)];
            let reloaded = reload();
            // The rollers must be stopped before an error is returned, or the scope would never end.
            done.store(true, Relaxed);
            let Reloaded { kilobytes, misjudged } = reloaded?;
            let mut rolls = 0;
            let mut torn = 0;
            for roller in rollers {
                let rolled = roller.join().map_err(|_| "a roller panicked")??;
                rolls += rolled.rolls;
                torn += rolled.torn;
            }
            if rolls == 0 {
                return Err("nothing was rolled during the reloads".into());
            }
            Ok(json!({"kilobytes": kilobytes, "misjudged": misjudged, "rolls": rolls, "torn": torn}))
        })
    });
    report(seconds, answer?)
}

fn resident_kilobytes() -> Outcome<u64> {
    let listed = std::process::Command::new("ps")
        .args(["-o", "rss=", "-p", &std::process::id().to_string()])
        .output()?;
    Ok(String::from_utf8(listed.stdout)?.trim().parse()?)
}
