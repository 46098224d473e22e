//! The text of `lootsmith --help`, with the commands grouped by job. clap can only put them under one heading.

use clap::Subcommand;

use super::Command;

const GROUPS: &[(&str, &[&str])] = &[
    ("Write and check a pack", &["init", "check", "explain", "test", "watch"]),
    ("Ask for odds", &["list", "odds", "until", "why", "roll", "simulate"]),
    ("Balance", &["diff", "tune", "balance"]),
    ("Publish", &["report", "export"]),
    ("Play, and look into saved worlds", &["play", "log", "replay", "history", "stats"]),
    ("Set up tools", &["lsp", "schema", "completions"]),
];

const FIRST_STEPS: &str = "\
New here? Try: lootsmith init my_pack
For the flags of one command: lootsmith COMMAND --help";

pub fn template() -> String {
    let commands = Command::augment_subcommands(clap::Command::default());
    let heading = commands.get_styles().get_header();
    let literal = commands.get_styles().get_literal();
    let mut text = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for (title, names) in GROUPS {
        text += &format!("\n{heading}{title}:{heading:#}\n");
        for command in names.iter().filter_map(|name| commands.find_subcommand(name)) {
            let about = command.get_about().cloned().unwrap_or_default();
            text += &format!("  {literal}{:<11}{literal:#}  {about}\n", command.get_name());
        }
    }
    format!("{text}\n{heading}Options:{heading:#}\n{{options}}\n\n{FIRST_STEPS}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_in_exactly_one_group() {
        let commands = Command::augment_subcommands(clap::Command::default());
        let mut defined: Vec<_> = commands.get_subcommands().map(clap::Command::get_name).collect();
        let mut grouped: Vec<_> = GROUPS.iter().flat_map(|(_, names)| names.iter().copied()).collect();
        defined.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, defined);
    }
}
