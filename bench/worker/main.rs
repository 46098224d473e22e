//! Runs one job, given as JSON, and prints `{"seconds", "answer"}`. `bench/run` drives it.

mod engine;
mod peers;
mod reloads;

use std::path::PathBuf;
use std::time::Instant;

use serde_json::{Value, json};

type Outcome<T = Value> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Job {
    name: String,
    path: PathBuf,
    table: String,
    item: String,
    inputs: Vec<(String, String)>,
    weights: Vec<(String, u32)>,
    events: u64,
    threads: Option<usize>,
    always_run_scripts: bool,
    sets_time: bool,
}

fn main() -> Outcome<()> {
    let Some(job) = std::env::args().nth(1).filter(|argument| argument.starts_with('{')) else {
        println!("Run bench/run for the benchmark.");
        return Ok(());
    };
    let job: Job = serde_json::from_str(&job)?;
    let run = match job.name.as_str() {
        "simulate" => engine::simulate,
        "simulate_matches" => engine::simulate_matches,
        "roll" => engine::roll,
        "counts" => engine::counts,
        "odds" => engine::odds,
        "all_odds" => engine::all_odds,
        "reload" => reloads::after_one_change,
        "endurance" => reloads::endurance,
        "weighted_index" => peers::weighted_index,
        "lootr" => peers::lootr,
        "sqlite" => peers::sqlite,
        other => return Err(format!("no job is called {other}").into()),
    };
    let thread = std::thread::Builder::new().stack_size(lootsmith_core::support::stack::LARGE);
    let outcome = thread.spawn(move || run(&job))?.join().map_err(|_| "the job panicked")?;
    println!("{}", outcome?);
    Ok(())
}

/// Returns the seconds that the work took, and its result.
fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

fn report(seconds: f64, answer: impl serde::Serialize) -> Outcome {
    Ok(json!({"seconds": seconds, "answer": answer}))
}
