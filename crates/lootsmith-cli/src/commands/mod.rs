//! The list of commands, with one module for each.
//!
//! A command's `run` reads its flags, gets a typed answer from `lootsmith-answers`, and passes it to its `print` module.

mod balance;
mod check;
mod completions;
mod diff;
mod explain;
mod export;
mod history;
mod init;
mod list;
mod log;
mod lsp;
mod odds;
mod play;
mod replay;
mod report;
mod roll;
mod schema;
mod simulate;
mod stats;
mod test;
mod tune;
mod until;
mod watch;
mod why;

use crate::failure::Outcome;
use crate::output::Out;

/// Check, roll and compute the exact odds of game loot.
#[derive(clap::Parser)]
#[command(name = "lootsmith", version, after_help = "New here? Try: lootsmith init my_pack")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a small working pack, or the settings of a Minecraft data pack or a Survivalcraft mod
    Init(init::Init),
    /// Report every mistake in a pack
    Check(check::Check),
    /// List the tables, each with its pack and whether its odds are exact
    List(list::List),
    /// Show the drops of some events
    Roll(roll::Roll),
    /// Tally many events, beside their computed odds
    Simulate(simulate::Simulate),
    /// Compute a table's odds
    Odds(odds::Odds),
    /// Compute how long a player needs to get or craft some items
    Until(until::Until),
    /// Find the weight, chance or value that gives an item the rate that you want
    Tune(tune::Tune),
    /// Show every way to get an item, and what blocks the closed ones
    Why(why::Why),
    /// Show how odds and recipes differ between two packs
    Diff(diff::Diff),
    /// Run a pack's tests against its computed odds
    Test(test::Test),
    /// On each save, check the pack, test it and show how the odds moved
    Watch(watch::Watch),
    /// Play as a player would, by typed or piped commands
    Play(play::Play),
    /// Show what happened in a world
    Log(log::Log),
    /// Trace a world's past event exactly as it ran
    Replay(replay::Replay),
    /// Show the pack versions that a world has seen, and what each changed
    History(history::History),
    /// Compare observed with expected rates, over one or more worlds
    Stats(stats::Stats),
    /// Write a drop guide as one web page, or serve it live
    Report(report::Report),
    /// Compile a pack into the files of a game
    #[command(subcommand)]
    Export(export::Target),
    /// Solve a combat model
    Balance(balance::Balance),
    /// Run the language server, on standard input and output
    Lsp(lsp::Lsp),
    /// Explain a diagnostic's code
    Explain(explain::Explain),
    /// Print a JSON Schema
    Schema(schema::Schema),
    /// Print a shell's completion script
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, out: &mut Out) -> Outcome {
        match self {
            Self::Init(command) => command.run(out),
            Self::Check(command) => command.run(out),
            Self::List(command) => command.run(out),
            Self::Roll(command) => command.run(out),
            Self::Simulate(command) => command.run(out),
            Self::Odds(command) => command.run(out),
            Self::Until(command) => command.run(out),
            Self::Tune(command) => command.run(out),
            Self::Why(command) => command.run(out),
            Self::Diff(command) => command.run(out),
            Self::Test(command) => command.run(out),
            Self::Watch(command) => command.run(out),
            Self::Play(command) => command.run(out),
            Self::Log(command) => command.run(out),
            Self::Replay(command) => command.run(out),
            Self::History(command) => command.run(out),
            Self::Stats(command) => command.run(out),
            Self::Report(command) => command.run(out),
            Self::Export(command) => command.run(out),
            Self::Balance(command) => command.run(out),
            Self::Lsp(command) => command.run(),
            Self::Explain(command) => command.run(out),
            Self::Schema(command) => command.run(out),
            Self::Completions(command) => command.run(out),
        }
    }
}
