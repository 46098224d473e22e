//! The commands of `play`, read from a line.

use clap::{Args, FromArgMatches};
use lootsmith_diagnostics::{did_you_mean, quoted};
use lootsmith_world::log::Filter;

use crate::commands::log::LogFlags;
use crate::flags::{parse_count, parse_seconds};

/// All of one command's events are held until they are saved.
const MOST_EVENTS: u64 = 1_000_000;

/// Each command's form, and what it does.
pub const HELP: [(&str, &str); 14] = [
    ("trigger EVENT [N]", "roll an event, N times"),
    ("craft ITEM [N]", "craft it N times, all or nothing"),
    ("give ITEM [N]", "add items that did not drop"),
    ("take ITEM [N]", "take items away"),
    ("grant STATUS", "grant a status"),
    ("wait SECONDS", "move the clock on"),
    ("set NAME=VALUE", "set an input, such as luck"),
    ("player NAME", "play as someone else"),
    ("state", "show inventory, luck, statuses, pity and achievements"),
    ("log [N]", "show the latest events; filter with --player, --item, --from and --until"),
    ("replay NUMBER", "trace a past event as it ran"),
    ("history", "show each version of the pack, and what it changed"),
    ("help", "show this"),
    ("quit", "end the game"),
];

pub fn commands() -> impl Iterator<Item = &'static str> + Clone {
    HELP.iter().filter_map(|(form, _)| form.split(' ').next())
}

pub enum Request {
    Trigger(String, u64),
    Craft(String, u64),
    Give(String, u64),
    Take(String, u64),
    Grant(String),
    Wait(f64),
    Set(String),
    Player(String),
    State,
    Log(Filter),
    Replay(u64),
    History,
    Help,
    Quit,
}

impl Request {
    /// `None` for a blank line.
    pub fn parse(line: &str) -> Result<Option<Self>, String> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (command, rest) =
            line.split_once(char::is_whitespace).map_or((line, ""), |(command, rest)| (command, rest.trim()));
        let words: Vec<_> = rest.split_whitespace().collect();
        let count = || {
            words.get(1).map_or(Ok(1), |text| {
                parse_count(text).map_err(|problem| format!("{}: {problem}", quoted(text)))
            })
        };
        Ok(Some(match (command, &words[..]) {
            ("", _) => return Ok(None),
            ("trigger", [_, _]) if count()? > MOST_EVENTS => {
                return Err(format!("one command can trigger at most {MOST_EVENTS} events"));
            }
            ("trigger", [name] | [name, _]) => Self::Trigger((*name).into(), count()?),
            ("craft", [name] | [name, _]) => Self::Craft((*name).into(), count()?),
            ("give", [name] | [name, _]) => Self::Give((*name).into(), count()?),
            ("take", [name] | [name, _]) => Self::Take((*name).into(), count()?),
            ("grant", [name]) => Self::Grant((*name).into()),
            ("wait", [seconds]) => Self::Wait(parse_seconds(seconds)?),
            ("set", [_, ..]) => Self::Set(rest.into()),
            ("player", [_, ..]) => Self::Player(rest.into()),
            ("state", []) => Self::State,
            ("log", _) => Self::Log(log_filter(rest)?),
            ("replay", [number]) => Self::Replay(parse_count(number.trim_start_matches('#'))?),
            ("history", []) => Self::History,
            ("help" | "?", _) => Self::Help,
            ("quit" | "exit", []) => Self::Quit,
            _ => return Err(misuse(command)),
        }))
    }
}

fn misuse(command: &str) -> String {
    match commands().zip(HELP).find(|(name, _)| *name == command) {
        Some((_, (form, _))) => format!("write it as: {form}"),
        None => format!(
            "there is no command {}; {}",
            quoted(command),
            did_you_mean(command, commands()).unwrap_or("help lists them".into())
        ),
    }
}

/// Takes `player=alice` as well as `--player alice`, and a name with spaces in double quotes.
fn log_filter(text: &str) -> Result<Filter, String> {
    let mut in_quotes = false;
    let words = text.split(|found: char| {
        in_quotes ^= found == '"';
        found.is_whitespace() && !in_quotes
    });
    let as_flag = |word: &str| {
        if word.contains('=') && !word.starts_with(['-', '"']) {
            format!("--{word}")
        } else {
            word.to_owned()
        }
        .replace('"', "")
    };
    let words: Vec<_> = words.filter(|word| !word.is_empty()).map(as_flag).collect();
    let parser =
        LogFlags::augment_args(clap::Command::new("log").no_binary_name(true).disable_help_flag(true));
    let flags = parser.try_get_matches_from(words).and_then(|matches| LogFlags::from_arg_matches(&matches));
    flags.map(Filter::from).map_err(|error| {
        error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned()
    })
}
