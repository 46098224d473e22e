//! The `lootsmith` command.

mod commands;
mod failure;
mod flags;
mod output;
mod replacement;

use std::process::ExitCode;

use clap::Parser;

/// With the system's allocator, a third of the time for odds goes to allocating.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Check, roll and compute the exact odds of game loot.
#[derive(Parser)]
#[command(name = "lootsmith", version, after_help = "New here? Try: lootsmith init my_pack")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    // Deeply nested tables and scripts need more stack than a main thread has, above all on Windows.
    let worker = std::thread::Builder::new().stack_size(lootsmith_core::support::parallel::STACK_SIZE);
    let outcome =
        worker.spawn(move || output::with_stdout(|out| command.run(out))).map(|thread| thread.join());
    match outcome {
        Ok(Ok(Ok(()))) => ExitCode::SUCCESS,
        Ok(Ok(Err(failure))) => failure.report(),
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        Err(error) => failure::Failure::from(error).report(),
    }
}
