//! The `lootsmith` command.

mod commands;
mod edited_files;
mod failure;
mod flags;
mod output;
mod replacement;

use std::process::ExitCode;

use clap::Parser;
use lootsmith_core::support::stack::with_large_stack;

use crate::commands::Cli;
use crate::failure::Outcome;

/// With the system's allocator, a third of the time for odds goes to allocating.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let Err(failure) = run(Cli::parse()) else {
        return ExitCode::SUCCESS;
    };
    if let Some(message) = failure.message() {
        output::note(format!("error: {message}"));
    }
    failure.exit_code()
}

fn run(cli: Cli) -> Outcome {
    with_large_stack(|| output::with_stdout(|out| cli.command.run(out)))?
}
