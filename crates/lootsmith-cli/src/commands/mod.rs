//! The list of commands, with one module for each.
//!
//! A command's `run` reads its flags, gets a typed answer from `lootsmith-answers`, and passes it to its `print` module.

mod balance;
mod check;
mod completions;
mod diff;
mod explain;
mod export;
mod help;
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
#[command(name = "lootsmith", version, help_template = help::template())]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a small pack, or the settings of a data pack or a mod
    Init(init::Init),
    /// Report every mistake in a pack
    Check(check::Check),
    /// List the tables, and whether their odds are exact
    List(list::List),
    /// Show the drops of some events
    Roll(roll::Roll),
    /// Count the drops of many events, beside their computed odds
    Simulate(simulate::Simulate),
    /// Compute a table's odds, or list the tables
    Odds(odds::Odds),
    /// Compute how long a player needs to get or craft some items
    Until(until::Until),
    /// Find the number that gives an item the rate that you want
    Tune(tune::Tune),
    /// Show every way to get an item, and what blocks the closed ones
    Why(why::Why),
    /// Show how odds and recipes differ between two packs
    Diff(diff::Diff),
    /// Run a pack's tests against its computed odds
    Test(test::Test),
    /// On each save, check, test and show how the odds moved
    Watch(watch::Watch),
    /// Play as a player would, by typed or piped commands
    Play(play::Play),
    /// Show what happened in a world, which `play` saves
    Log(log::Log),
    /// Trace a world's past event exactly as it ran
    Replay(replay::Replay),
    /// Show the versions of the pack that a world has seen
    History(history::History),
    /// Compare observed with expected rates, over one or more worlds
    Stats(stats::Stats),
    /// Write a drop guide as one web page, or serve it live
    Report(report::Report),
    /// Compile a pack into a Minecraft data pack
    #[command(subcommand)]
    Export(export::Target),
    /// Compute combat formulas and the worth of gear
    Balance(balance::Balance),
    /// Run the language server for an editor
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
