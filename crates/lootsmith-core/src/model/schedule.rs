//! The order and the times of a player's events on several tables.
//!
//! A table with r events an hour has its k-th event after k / r hours. Events at the same time come in the order of
//! their tables. After some time the order repeats, and that is one *cycle*.
//!
//! For example, with 60 monsters and 40 veins an hour, a cycle takes 3 minutes. It has a monster at 1:00, a vein at
//! 1:30, a monster at 2:00, and a monster and a vein at 3:00.

use lootsmith_diagnostics::quoted;
use lootsmith_diagnostics::wording::{grouped, number};

use super::Model;
use super::lookup::find;
use super::registry::TableId;
use crate::support::numbers::{parse_count, parse_ratio};

const MOST_TURNS: usize = 1_000_000;
const LOWEST_RATE: f64 = 1e-5;
const HIGHEST_RATE: f64 = 1e9;
const MICROSECONDS_PER_HOUR: f64 = 3.6e9;

/// A table that a player keeps playing.
#[derive(Clone, Copy, Debug)]
pub struct Play {
    pub table: TableId,
    /// Events an hour.
    pub rate: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Schedule {
    plays: Vec<Play>,
    /// The events of one cycle.
    turns: Vec<Turn>,
}

#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub table: TableId,
    /// The time from this event to the next one.
    pub seconds_to_next: f64,
    /// Its place among the events of its table in one cycle, from 1, and how many those are.
    number: u64,
    per_cycle: u64,
    /// Events an hour.
    rate: f64,
}

impl Turn {
    /// Its time, when it comes after this many whole cycles.
    fn hours(&self, cycles: u64) -> f64 {
        (cycles as f64 * self.per_cycle as f64 + self.number as f64) / self.rate
    }
}

impl Play {
    /// Reads `TABLE` or `TABLE=N`. The error is a message for the user.
    pub fn parse(model: &Model, text: &str) -> Result<Self, String> {
        let Some((name, rate)) = text.rsplit_once('=') else {
            return Ok(Self { table: find(&model.tables, "table", text)?, rate: None });
        };
        let table = find(&model.tables, "table", name.trim())?;
        Ok(Self { table, rate: Some(Self::parse_rate(rate)?) })
    }

    /// The error is a message for the user.
    pub fn parse_rate(text: &str) -> Result<f64, String> {
        let whole = parse_count(text.trim()).ok().map(|count| count as f64);
        let rate = whole.or_else(|| parse_ratio(text).filter(|_| !text.contains('%')));
        rate.ok_or_else(|| {
            format!("expected events an hour, such as 60, 0.5 or 1/24, and not {}", quoted(text))
        })
    }
}

impl Schedule {
    /// Without rates, the tables take turns, one second apart. The error is a message for the user.
    pub fn new(model: &Model, plays: Vec<Play>) -> Result<Self, String> {
        check(model, &plays)?;
        let rates: Option<Vec<f64>> = plays.iter().map(|play| play.rate).collect();
        let Some(rates) = rates else {
            let turn = |play: &Play| Turn {
                table: play.table,
                seconds_to_next: 1.0,
                number: 1,
                per_cycle: 1,
                rate: f64::INFINITY,
            };
            return Ok(Self { turns: plays.iter().map(turn).collect(), plays });
        };
        let counts = events_per_cycle(&rates).ok_or_else(|| {
            let limit = grouped(MOST_TURNS as u64);
            format!("these rates take more than {limit} events to repeat; round them, or write fractions such as 1/24")
        })?;
        Ok(Self { turns: timed_turns(&plays, &rates, &counts), plays })
    }

    pub fn tables(&self) -> impl Iterator<Item = TableId> {
        self.plays.iter().map(|play| play.table)
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub fn has_rates(&self) -> bool {
        self.plays[0].rate.is_some()
    }

    /// The time of the last of this many events. It is 0 without rates.
    pub fn hours_for(&self, events: u64) -> f64 {
        let Some(earlier_events) = events.checked_sub(1) else { return 0.0 };
        let length = self.turns.len() as u64;
        self.turns[(earlier_events % length) as usize].hours(earlier_events / length)
    }

    /// For example, `monster (60 an hour) and vein (75 an hour)`.
    pub fn describe(&self, model: &Model) -> String {
        let describe = |play: &Play| match play.rate {
            Some(rate) => format!("{} ({} an hour)", model.tables.name(play.table), number(rate)),
            None => model.tables.name(play.table).to_owned(),
        };
        let tables = self.plays.iter().map(describe).collect::<Vec<_>>().join(" and ");
        if self.has_rates() || self.plays.len() == 1 { tables } else { format!("{tables} in turn") }
    }
}

fn check(model: &Model, plays: &[Play]) -> Result<(), String> {
    if plays.is_empty() {
        return Err("no table is played".to_owned());
    }
    for (index, play) in plays.iter().enumerate() {
        let name = quoted(model.tables.name(play.table));
        if plays[..index].iter().any(|earlier| earlier.table == play.table) {
            return Err(format!("the table {name} is played twice; name it once, with its events an hour"));
        }
        match play.rate {
            Some(rate) if !(LOWEST_RATE..=HIGHEST_RATE).contains(&rate) => {
                return Err(format!("the events an hour of {name} must be from 0.00001 to 1e9, not {rate}"));
            }
            None if plays.iter().any(|other| other.rate.is_some()) => {
                return Err(format!("{name} needs its events an hour, since another table has them"));
            }
            _ => {}
        }
    }
    Ok(())
}

/// The smallest whole numbers in the same ratio as the rates. `None` if they are too large.
fn events_per_cycle(rates: &[f64]) -> Option<Vec<usize>> {
    let lowest = rates.iter().copied().fold(f64::INFINITY, f64::min);
    let total: f64 = rates.iter().sum();
    let most_of_lowest = (MOST_TURNS as f64 * lowest / total) as usize;
    let is_whole = |count: f64| (count - count.round()).abs() <= 1e-14 * count;
    let counts_with = |of_lowest: usize| rates.iter().map(move |rate| rate / lowest * of_lowest as f64);
    let of_lowest = (1..=most_of_lowest).find(|of_lowest| counts_with(*of_lowest).all(is_whole))?;
    Some(counts_with(of_lowest).map(|count| count.round() as usize).collect())
}

fn timed_turns(plays: &[Play], rates: &[f64], counts: &[usize]) -> Vec<Turn> {
    let mut turns = Vec::new();
    for ((play, &rate), &count) in plays.iter().zip(rates).zip(counts) {
        let per_cycle = count as u64;
        turns.extend((1..=per_cycle).map(|number| Turn {
            table: play.table,
            seconds_to_next: 0.0,
            number,
            per_cycle,
            rate,
        }));
    }
    turns.sort_by(|a, b| (a.number * b.per_cycle).cmp(&(b.number * a.per_cycle)));

    // Rounding the times, and not the gaps, keeps the sum of several gaps right.
    let microseconds = |hours: f64| (hours * MICROSECONDS_PER_HOUR).round();
    let mut next_time = microseconds(turns[0].hours(1));
    for turn in turns.iter_mut().rev() {
        turn.seconds_to_next = (next_time - microseconds(turn.hours(0))) / 1e6;
        next_time = microseconds(turn.hours(0));
    }
    turns
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worked_example_holds() {
        let plays =
            [Play { table: TableId(0), rate: Some(60.0) }, Play { table: TableId(1), rate: Some(40.0) }];
        let schedule = Schedule::new(&Model::default(), plays.to_vec()).unwrap();
        let turns: Vec<_> =
            schedule.turns().iter().map(|turn| (turn.table.0, turn.seconds_to_next)).collect();
        assert_eq!(turns, [(0, 30.0), (1, 30.0), (0, 60.0), (0, 0.0), (1, 60.0)]);
        assert!((schedule.hours_for(100) - 1.0).abs() < 1e-15);
    }

    #[test]
    fn rates_need_not_be_whole() {
        assert_eq!(events_per_cycle(&[0.3, 1.0 / 24.0, 90.0]), Some(vec![36, 5, 10_800]));
        assert_eq!(events_per_cycle(&[3600.0, 0.041_667]), None);
    }
}
