//! The commands of `play`, read from a line.

use clap::Args;
use lootsmith_diagnostics::{did_you_mean, quoted};
use lootsmith_world::answers::LogFilter;

use super::odds::OddsFlags;
use crate::commands::log::LogFlags;
use crate::flags::{parse_count, parse_seconds};

/// All events of one command are held until they are saved, so their number is limited.
const MOST_EVENTS: u64 = 1_000_000;

pub enum Request {
    Trigger { event: String, count: u64, settings: Vec<String> },
    Craft { name: String, times: u64 },
    Give { item: String, count: u64 },
    Take { item: String, count: u64 },
    Grant { status: String },
    Wait { seconds: f64 },
    Set { setting: String },
    Player { name: String },
    Item { id: String },
    Odds(Box<OddsFlags>),
    State,
    Log(LogFilter),
    Replay { number: u64 },
    History,
    Help,
    Quit,
}

pub struct CommandHelp {
    pub usage: &'static str,
    pub purpose: &'static str,
}

pub const COMMANDS: [CommandHelp; 16] = [
    CommandHelp {
        usage: "trigger EVENT [N]",
        purpose: "roll an event, N times; add NAME=VALUE to set an input for these events only",
    },
    CommandHelp { usage: "craft ITEM [N]", purpose: "craft it N times, all or nothing" },
    CommandHelp { usage: "give ITEM [N]", purpose: "add items that did not drop" },
    CommandHelp { usage: "take ITEM [N]", purpose: "take items away" },
    CommandHelp { usage: "grant STATUS", purpose: "grant a status" },
    CommandHelp { usage: "wait SECONDS", purpose: "move the clock on" },
    CommandHelp { usage: "set NAME=VALUE", purpose: "set an input, such as luck" },
    CommandHelp { usage: "player NAME", purpose: "play as someone else" },
    CommandHelp { usage: "item ITEM", purpose: "show an item's definition" },
    CommandHelp {
        usage: "odds EVENT [NAME=VALUE...]",
        purpose: "show this player's odds; add --item, --by, --within or --long-run",
    },
    CommandHelp { usage: "state", purpose: "show inventory, luck, statuses, pity, decks and achievements" },
    CommandHelp {
        usage: "log [N]",
        purpose: "show the latest events; filter with --player, --item, --from and --until",
    },
    CommandHelp { usage: "replay NUMBER", purpose: "trace a past event as it ran" },
    CommandHelp { usage: "history", purpose: "show each version of the pack, and what it changed" },
    CommandHelp { usage: "help", purpose: "show this" },
    CommandHelp { usage: "quit", purpose: "end the game" },
];

impl Request {
    /// The line must be trimmed.
    pub fn parse(line: &str) -> Result<Self, String> {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim();
        let words: Vec<_> = rest.split_whitespace().collect();
        let count = || match words.get(1) {
            Some(text) => parse_named_count(text),
            None => Ok(1),
        };
        let request = match (command, &words[..]) {
            ("trigger", [_, ..]) => parse_trigger(rest)?,
            ("craft", &[name] | &[name, _]) => Self::Craft { name: name.into(), times: count()? },
            ("give", &[item] | &[item, _]) => Self::Give { item: item.into(), count: count()? },
            ("take", &[item] | &[item, _]) => Self::Take { item: item.into(), count: count()? },
            ("grant", &[status]) => Self::Grant { status: status.into() },
            ("wait", [seconds]) => Self::Wait { seconds: parse_seconds(seconds)? },
            ("set", [_, ..]) => Self::Set { setting: rest.into() },
            ("player", [_, ..]) => Self::Player { name: rest.into() },
            ("item", &[id]) => Self::Item { id: id.into() },
            ("odds", [_, ..]) => Self::Odds(Box::new(parse_odds(rest)?)),
            ("state", []) => Self::State,
            ("log", _) => Self::Log(parse_log_filter(rest)?),
            ("replay", [number]) => Self::Replay { number: parse_count(number.trim_start_matches('#'))? },
            ("history", []) => Self::History,
            ("help" | "?", _) => Self::Help,
            ("quit" | "exit", []) => Self::Quit,
            _ => return Err(explain_wrong_command(command)),
        };
        Ok(request)
    }
}

impl CommandHelp {
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

fn explain_wrong_command(name: &str) -> String {
    if let Some(command) = COMMANDS.iter().find(|command| command.name() == name) {
        return format!("write it as: {}", command.usage);
    }
    let help = did_you_mean(name, COMMANDS.iter().map(CommandHelp::name)).unwrap_or("help lists them".into());
    format!("there is no command {}; {help}", quoted(name))
}

fn parse_named_count(text: &str) -> Result<u64, String> {
    parse_count(text).map_err(|problem| format!("{}: {problem}", quoted(text)))
}

fn parse_trigger(text: &str) -> Result<Request, String> {
    let words = split_words(text);
    let first_setting = words.iter().position(|word| word.contains('=')).unwrap_or(words.len());
    let (event, count) = match &words[..first_setting] {
        [event] => (event, 1),
        [event, count] => (event, parse_named_count(count)?),
        _ => return Err(explain_wrong_command("trigger")),
    };
    if count > MOST_EVENTS {
        return Err(format!("one command can trigger at most {MOST_EVENTS} events"));
    }
    let settings = words[first_setting..].iter().map(|setting| without_quotes(setting)).collect();
    Ok(Request::Trigger { event: event.clone(), count, settings })
}

/// A pattern keeps its quotes, since they are part of it.
fn parse_odds(text: &str) -> Result<OddsFlags, String> {
    let mut flags: OddsFlags = parse_flags(split_words(text))?;
    flags.settings = flags.settings.iter().map(|setting| without_quotes(setting)).collect();
    Ok(flags)
}

/// Turns `biome="dark forest"` into `biome=dark forest`.
fn without_quotes(setting: &str) -> String {
    match setting.strip_suffix('"').and_then(|rest| rest.split_once("=\"")) {
        Some((name, value)) => format!("{name}={value}"),
        None => setting.to_owned(),
    }
}

/// Takes the flags of `lootsmith log`. It also takes `player=alice` for `--player alice`.
fn parse_log_filter(text: &str) -> Result<LogFilter, String> {
    let mut arguments = Vec::new();
    for word in split_words(text) {
        let lacks_dashes = word.contains('=') && !word.starts_with(['-', '"']);
        let dashes = if lacks_dashes { "--" } else { "" };
        arguments.push(format!("{dashes}{}", word.replace('"', "")));
    }
    Ok(parse_flags::<LogFlags>(arguments)?.into())
}

fn parse_flags<Flags: Args>(arguments: Vec<String>) -> Result<Flags, String> {
    let parser = Flags::augment_args(clap::Command::new("play").no_binary_name(true).disable_help_flag(true));
    let matches = parser.try_get_matches_from(arguments).map_err(first_line)?;
    Flags::from_arg_matches(&matches).map_err(first_line)
}

/// Splits at each space that is not between double quotes. The quotes are kept.
fn split_words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word = String::new();
    let mut in_quotes = false;
    for character in text.chars() {
        if character == '"' {
            in_quotes = !in_quotes;
        }
        if in_quotes || !character.is_whitespace() {
            word.push(character);
        } else if !word.is_empty() {
            words.push(std::mem::take(&mut word));
        }
    }
    if !word.is_empty() {
        words.push(word);
    }
    words
}

/// The message alone, without the usage text that clap adds.
fn first_line(error: clap::Error) -> String {
    error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned()
}
