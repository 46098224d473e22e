//! Runs `bindings/conformance/cases.txt`, as every binding does.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{fs, thread};

use lootsmith::{
    Change, Error, ErrorKind, Estimate, Event, LivePack, OddsQuery, Pack, Player, Roller, TraceLine, Value,
};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bindings/conformance/cases.txt");
const SMALL_STACK: usize = 256 << 10;

#[test]
fn every_case_has_its_answer_on_a_small_stack() {
    thread::Builder::new().stack_size(SMALL_STACK).spawn(run_cases).unwrap().join().unwrap();
}

fn run_cases() {
    let mut game = Game::default();
    let mut path = "";
    let mut differences = Vec::new();
    let cases = fs::read_to_string(CASES).expect("the cases are in the repository");
    for line in cases.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(name) = line.strip_prefix("file ") {
            path = name;
            game.files.insert(path.to_owned(), String::new());
        } else if let Some(content) = line.strip_prefix("| ") {
            game.files.entry(path.to_owned()).or_default().extend([content, "\n"]);
        } else {
            let (command, expected) = line.split_once(" =>").unwrap_or((line, "ok"));
            let words: Vec<_> = command.split(' ').collect();
            let answer = game.answer(&words).unwrap_or_else(|error| show_error(&error));
            if answer.trim() != expected.trim() {
                differences.push(format!("{line}\n    gave {answer}"));
            }
        }
    }
    assert!(game.pack.is_some());
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[derive(Default)]
struct Game {
    files: BTreeMap<String, String>,
    folders: Vec<String>,
    pack: Option<LivePack>,
    roller: Option<Roller>,
    player: Option<Player>,
    query: Option<OddsQuery>,
    luck: f64,
}

impl Game {
    fn answer(&mut self, words: &[&str]) -> Result<String, Error> {
        match *words {
            ["forget"] => self.files.clear(),
            ["load", ref folders @ ..] => {
                self.folders = folders.iter().map(|folder| folder.to_string()).collect();
                self.pack = Some(LivePack::new(self.load()?));
            }
            ["reload"] => self.live().replace(self.load()?),
            ["roller", seed] => self.roller = Some(self.live().roller(number(seed))),
            ["player", name] => self.player = Some(Player::new(name)),
            ["restore", json] => return Ok(self.player.insert(Player::from_json(json)?).name().to_owned()),
            ["save_and_restore"] => self.player = Some(Player::from_json(&self.player().to_json())?),
            ["set", "float", name, value] => self.roller().set_input(name, number::<f64>(value))?,
            ["set", "int", name, value] => self.roller().set_input(name, number::<i64>(value))?,
            ["set", "bool", name, value] => self.roller().set_input(name, value == "true")?,
            ["set", "text", name, value] => self.roller().set_input(name, value)?,
            ["time", seconds] => self.roller().set_time(time(seconds)),
            ["ask", table] => self.query = Some(self.live().current().odds(table)),
            ["with_input", name, value] => self.query = Some(self.query().input(name, number::<f64>(value))),
            ["with_status", id] => self.query = Some(self.query().status(id)),
            ["ask_roller", table] => {
                let player = self.player().clone();
                self.query = Some(self.roller().odds(table, &player));
            }
            ["at", seconds] => self.query = Some(self.query().at(time(seconds))),
            ["within", events] => self.query = Some(self.query().within(number(events))),
            ["long_run"] => self.query = Some(self.query().long_run()),
            ["warnings" | "tables" | "items" | "item", ..] => return Ok(self.look_up(words)),
            ["odds" | "rate" | "tries", ..] => return self.ask(words),
            _ => return self.play(words),
        }
        Ok("ok".into())
    }

    fn look_up(&self, words: &[&str]) -> String {
        let pack = self.live().current();
        match *words {
            ["warnings"] => join(pack.diagnostics().iter().map(|warning| {
                format!("{}@{}:{}:{}", warning.code(), warning.file(), warning.line(), warning.column())
            })),
            ["tables"] => join(pack.tables()),
            ["items"] => join(pack.items().map(|item| item.id())),
            _ => {
                let Some(item) = pack.item(words[1]) else { return "error invalid_argument".into() };
                let fields = [
                    item.name().to_owned(),
                    or_dash(item.kind()),
                    or_dash(item.rarity()),
                    join(item.tags()),
                    or_dash(item.value().map(float)),
                    or_dash(item.max_stack()),
                    or_dash(item.extra()),
                ];
                fields.join("|")
            }
        }
    }

    fn play(&mut self, words: &[&str]) -> Result<String, Error> {
        let roller = self.roller.as_mut().expect("a roller was made");
        let player = self.player.as_mut().expect("a player was made");
        Ok(match *words {
            ["roll", table] => {
                let event = roller.roll(table, player)?;
                self.luck = event.luck();
                show_event(&event)
            }
            ["rolls", table, count] => {
                let mut digest = 0_u32;
                for _ in 0..number(count) {
                    for byte in format!("{}\n", show_event(&roller.roll(table, player)?)).bytes() {
                        digest = digest.wrapping_mul(31).wrapping_add(byte.into());
                    }
                }
                digest.to_string()
            }
            ["trace", table] => {
                let (event, trace) = roller.trace(table, player);
                let outcome = event.map_or_else(|error| show_error(&error), |event| show_event(&event));
                format!("{outcome} traced {}", or_dash(trace.iter().find_map(TraceLine::file)))
            }
            ["luck"] => float(self.luck),
            ["craft", item, times] => show_changes(&roller.craft(item, number(times), player)?),
            ["give", item, count] => show_changes(&roller.give(item, number(count), player)?),
            ["take", item, count] => show_changes(&roller.take(item, number(count), player)?),
            ["grant", status] => show_changes(&roller.grant(status, player)?),
            ["statuses"] => {
                join(roller.statuses(player)?.iter().map(|(id, stacks)| format!("{id}*{stacks}")))
            }
            ["inventory"] => join(player.inventory().map(|(item, count)| format!("{item}*{count}"))),
            ["holding", item] => format!("owned {} gained {}", player.owned(item), player.gained(item)),
            ["achievements"] => join(player.achievements()),
            ["pity", id] => player.pity(id).to_string(),
            _ => panic!("there is no command {words:?}"),
        })
    }

    fn ask(&self, words: &[&str]) -> Result<String, Error> {
        Ok(match *words {
            ["rate", pattern] => {
                let rate = self.query().rate(pattern)?;
                join([show_estimate(&rate), float(rate.chance()), float(rate.mean())])
            }
            ["tries", pattern, chance] => {
                let tries = self.query().tries(pattern, number(chance))?;
                join([show_estimate(&tries), tries.map_or("never".into(), |count| count.to_string())])
            }
            _ => {
                let odds = self.query().compute()?;
                let mut parts = vec![show_estimate(&odds)];
                for item in odds.items() {
                    parts.push(format!("{item}:{:.9}:{:.9}", odds.chance(item)?, odds.mean(item)?));
                }
                parts.push(format!("empty {:.9} failure {:.9}", odds.empty(), odds.failure()));
                parts.push(format!("value {}", or_dash(odds.value().map(float))));
                join(parts)
            }
        })
    }

    fn load(&self) -> Result<Pack, Error> {
        Pack::from_files_in(&self.files, &self.folders)
    }

    fn live(&self) -> &LivePack {
        self.pack.as_ref().expect("a pack was loaded")
    }

    fn roller(&mut self) -> &mut Roller {
        self.roller.as_mut().expect("a roller was made")
    }

    fn player(&mut self) -> &mut Player {
        self.player.as_mut().expect("a player was made")
    }

    fn query(&self) -> OddsQuery {
        self.query.clone().expect("a question was started")
    }
}

fn show_event(event: &Event) -> String {
    let mut parts: Vec<_> = event.drops().map(|(item, count)| format!("{item}*{count}")).collect();
    for stack in event.stacks() {
        let properties: String =
            stack.properties().map(|(name, value)| format!(",{name}={}", show_value(&value))).collect();
        if !properties.is_empty() {
            parts.push(format!("{}*{}{properties}", stack.item(), stack.count()));
        }
    }
    parts.extend(event.changes().iter().map(show_change));
    join(parts)
}

fn show_value(value: &Value) -> String {
    if let Some(flag) = value.as_bool() {
        flag.to_string()
    } else if let Some(whole) = value.as_i64() {
        whole.to_string()
    } else if let Some(number) = value.as_f64() {
        float(number)
    } else {
        or_dash(value.as_str())
    }
}

fn show_changes(changes: &[Change]) -> String {
    join(changes.iter().map(show_change))
}

fn show_change(change: &Change) -> String {
    match change {
        Change::StatusGranted(id) => format!("+{id}"),
        Change::StatusEnded(id) => format!("-{id}"),
        Change::AchievementUnlocked(id) => format!("!{id}"),
        other => format!("{other:?}"),
    }
}

fn show_estimate<T>(estimate: &Estimate<T>) -> String {
    let method = format!("{:?}", estimate.method()).to_lowercase();
    format!("{method} [{}]", join(estimate.caveats().iter().map(|caveat| caveat.code())))
}

fn show_error(error: &Error) -> String {
    let kind = match error.kind() {
        ErrorKind::InvalidPack => "invalid_pack".into(),
        ErrorKind::InvalidArgument => "invalid_argument".into(),
        other => format!("{other:?}").to_lowercase(),
    };
    match error.diagnostics().first() {
        Some(first) => format!("error {kind} {}@{}:{}", first.code(), first.file(), first.line()),
        None => format!("error {kind}"),
    }
}

fn join(parts: impl IntoIterator<Item = impl ToString>) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(" ")
}

fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

fn float(number: f64) -> String {
    format!("{number:.9}")
}

fn number<T: std::str::FromStr>(text: &str) -> T {
    text.parse().unwrap_or_else(|_| panic!("{text} is not a number"))
}

fn time(seconds: &str) -> SystemTime {
    UNIX_EPOCH + Duration::from_secs(number(seconds))
}
