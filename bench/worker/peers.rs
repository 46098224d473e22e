//! What a Rust programmer could use instead.

use std::collections::BTreeMap;
use std::hint::black_box;

use lootr::item::Item;
use lootr::{Lootr, ROOT};
use rand::SeedableRng;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::rngs::Xoshiro256PlusPlus;
use rusqlite::Connection;

use crate::{Job, Outcome, report, timed};

fn by_name<'a>(job: &'a Job, hits: &[u64]) -> BTreeMap<&'a str, u64> {
    job.weights.iter().map(|(name, _)| name.as_str()).zip(hits.iter().copied()).collect()
}

pub fn weighted_index(job: &Job) -> Outcome {
    let table = WeightedIndex::new(job.weights.iter().map(|(_, weight)| *weight))?;
    let threads = job.threads.unwrap_or(1) as u64;
    let share = |seed| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        // The spare room keeps the counters of two threads from sharing a cache line.
        let mut hits = vec![0; job.weights.len() + 32];
        for _ in 0..job.events / threads {
            hits[table.sample(&mut random)] += 1_u64;
        }
        hits
    };
    let (seconds, shares) = timed(|| {
        std::thread::scope(|scope| {
            let running: Vec<_> = (0..threads).map(|seed| scope.spawn(move || share(seed))).collect();
            running.into_iter().map(|thread| thread.join()).collect::<Result<Vec<_>, _>>()
        })
    });
    let shares = shares.map_err(|_| "a thread panicked")?;
    let hits: Vec<_> = (0..job.weights.len()).map(|row| shares.iter().map(|hits| hits[row]).sum()).collect();
    report(seconds, by_name(job, &hits))
}

/// lootr has no weights, so a row is listed as often as its weight. A name's length tells its row.
pub fn lootr(job: &Job) -> Outcome {
    let names = "x".repeat(job.weights.len());
    let copies = job.weights.iter().enumerate().flat_map(|(row, (_, weight))| (0..*weight).map(move |_| row));
    let table = Lootr::from(copies.map(|row| Item::named(&names[..row])).collect());
    let mut random = <rand_chacha::ChaCha8Rng as rand_chacha::rand_core::SeedableRng>::seed_from_u64(7);
    let mut hits = vec![0; job.weights.len()];
    let (seconds, ()) = timed(|| {
        for _ in 0..job.events {
            if let Some(item) = black_box(&table).roll_seeded(ROOT, 1, 1.0, &mut random) {
                hits[item.name.len()] += 1;
            }
        }
    });
    report(seconds, by_name(job, &hits))
}

/// Copies a world's events to a new file with the same table and the same durability, in one transaction.
pub fn sqlite(job: &Job) -> Outcome {
    type Row = (i64, i64, i64, i64, i64, i64, f64, String);
    let world = Connection::open(&job.path)?;
    let create: String =
        world.query_row("SELECT sql FROM sqlite_schema WHERE name = 'events'", [], |row| row.get(0))?;
    let rows: Vec<Row> = world
        .prepare("SELECT * FROM events")?
        .query_map([], |row| row.try_into())?
        .collect::<Result<_, _>>()?;
    let copy = job.path.with_extension("copy");
    let (seconds, stored) = timed(|| -> Outcome<()> {
        let mut bare = Connection::open(&copy)?;
        bare.execute_batch(&format!("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; {create}"))?;
        let transaction = bare.transaction()?;
        let mut insert = transaction.prepare("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?;
        for row in &rows {
            insert.execute((row.0, row.1, row.2, row.3, row.4, row.5, row.6, &row.7))?;
        }
        drop(insert);
        Ok(transaction.commit()?)
    });
    stored?;
    std::fs::remove_file(copy)?;
    report(seconds, rows.len())
}
