//! A tiny game: two threads roll for their players while the pack reloads on every save.
//!
//!     cargo run -p lootsmith --example game -- examples/lucky_clover grass_break
//!
//! A number of seconds after the table keeps it running, so that there is time to edit the pack.

use std::time::{Duration, Instant};

use lootsmith::{LivePack, Player, Roller};

const EVENTS_PER_ROUND: u32 = 1000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [path, table, rest @ ..] = &arguments[..] else {
        return Err("usage: game PACK TABLE [SECONDS]".into());
    };
    let seconds = match rest.first() {
        Some(seconds) => seconds.parse()?,
        None => 0,
    };
    let end = Instant::now() + Duration::from_secs(seconds);

    let live = LivePack::load(path)?;
    let _watch = live.watch(|reload| match reload {
        Ok(pack) => println!("now playing version {}", pack.version()),
        Err(error) => eprintln!("keeping the last good version: {error}"),
    })?;

    let odds = live.current().odds(table).compute()?;
    for item in odds.items() {
        println!("{item}: {:.3}% ({:?})", 100.0 * odds.chance(item)?, odds.method());
    }
    for caveat in odds.caveats() {
        println!("note: {caveat}");
    }

    std::thread::scope(|scope| {
        for name in ["alice", "bob"] {
            let roller = live.roller(7);
            scope.spawn(move || play(roller, Player::new(name), table, end));
        }
    });
    Ok(())
}

fn play(mut roller: Roller, mut player: Player, table: &str, end: Instant) {
    loop {
        for _ in 0..EVENTS_PER_ROUND {
            // A failed event drops nothing, so the game can go on and try again after the next save.
            if let Err(error) = roller.roll(table, &mut player) {
                eprintln!("{error}");
                break;
            }
        }
        println!("{} has {:?}", player.name(), player.inventory().collect::<Vec<_>>());
        if Instant::now() >= end {
            return;
        }
        std::thread::sleep(Duration::from_secs(1));
    }
}
