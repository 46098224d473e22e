//! The answer of `odds --item`, for people and as CSV.

use lootsmith_answers::loot::table_odds::{CountChance, ItemOdds};
use lootsmith_core::odds::{Horizon, Method};
use lootsmith_diagnostics::wording::{number, one_in, percent, plural};

use crate::failure::Outcome;
use crate::output::Out;
use crate::output::grid::{self, Grid, left, right};

const MAX_BARS: usize = 24;
const BAR_WIDTH: usize = 40;
/// At each end of a long chart, the counts that have less than this share of the item's chance get one bar.
const TAIL_SHARE: f64 = 1e-5;
/// A rarer streak without the item is more likely a mistake than bad luck.
const RAREST_BAD_LUCK: f64 = 1e-4;

pub fn human(item: &ItemOdds, horizon: Horizon, out: &mut Out) -> Outcome {
    let rate = item.rate;
    let mut chance = percent(rate.chance);
    if rate.chance > 0.0 {
        chance += &format!(" (1 in {})", one_in(rate.chance));
    }
    out.line(format!("{}: at least one {chance}, mean {}", item.id, number(rate.mean)))?;
    if item.method != Method::Exact {
        out.line(format!("Its counts are {}.", item.method_description))?;
    }
    print_chart(bars(&item.counts, rate.chance), out)?;

    if let Horizon::Within(events) = horizon
        && let Some(&CountChance { count: 0, chance }) = item.counts.first()
    {
        print_dry_streak(events, chance, out)?;
    }
    match &item.tries {
        Some(tries) => out.line(format!("Tries to the first one: {tries}.")),
        None => out.line("The tries to the first one are too many to compute."),
    }
}

pub fn csv(item: &ItemOdds, out: &mut Out) -> Outcome {
    let row = |entry: &CountChance| {
        vec![grid::number(entry.count), grid::number(entry.chance), grid::text(item.method.name())]
    };
    grid::csv(&["count", "chance", "method"], item.counts.iter().map(row), out)
}

fn print_dry_streak(events: u64, chance: f64, out: &mut Out) -> Outcome {
    let verdict = if chance >= RAREST_BAD_LUCK {
        "bad luck explains it"
    } else {
        "suspect the pack or the inputs, and ask lootsmith why"
    };
    let events = plural(events, "event");
    out.line(format!("A dry streak of {events} happens to 1 player in {}: {verdict}.", one_in(chance)))
}

struct Bar {
    label: String,
    chance: f64,
}

fn print_chart(bars: Vec<Bar>, out: &mut Out) -> Outcome {
    let longest = bars.iter().map(|bar| bar.chance).fold(0.0, f64::max);
    let mut chart = Grid::new([right("count"), right("chance"), left("")]).indented();
    for bar in bars {
        chart.row([bar.label, percent(bar.chance), grid::bar(bar.chance / longest, BAR_WIDTH)]);
    }
    chart.print(out)
}

/// The count 0 always has its own bar. If there are many other counts, each bar covers a range of them.
fn bars(counts: &[CountChance], item_chance: f64) -> Vec<Bar> {
    let (zero, positive) = counts.split_at(counts.partition_point(|entry| entry.count == 0));
    let max_tail_chance = if positive.len() > MAX_BARS { TAIL_SHARE * item_chance } else { 0.0 };
    let (low_tail, rest) = positive.split_at(tail_length(positive.iter(), max_tail_chance));
    let (middle, high_tail) = rest.split_at(rest.len() - tail_length(rest.iter().rev(), max_tail_chance));

    let mut ranges = vec![zero, low_tail];
    ranges.extend(equal_ranges(middle));
    let mut bars = Vec::new();
    for range in ranges {
        let label = match range {
            [] => continue,
            [only] => only.count.to_string(),
            [first, .., last] => format!("{} to {}", first.count, last.count),
        };
        bars.push(Bar { label, chance: total_chance(range) });
    }
    if let Some(first) = high_tail.first() {
        bars.push(Bar { label: format!("{} or more", first.count), chance: total_chance(high_tail) });
    }
    bars
}

/// How many of the first counts have less than `max_chance` together.
fn tail_length<'a>(counts: impl Iterator<Item = &'a CountChance>, max_chance: f64) -> usize {
    let mut length = 0;
    let mut chance = 0.0;
    for entry in counts {
        chance += entry.chance;
        if chance >= max_chance {
            break;
        }
        length += 1;
    }
    length
}

/// Splits the counts into at most [`MAX_BARS`] ranges of one width.
fn equal_ranges(counts: &[CountChance]) -> Vec<&[CountChance]> {
    if counts.len() <= MAX_BARS {
        return counts.chunks(1).collect();
    }
    let lowest = counts[0].count;
    let highest = counts[counts.len() - 1].count;
    let width = (highest - lowest) / MAX_BARS as u64 + 1;
    counts.chunk_by(|a, b| (a.count - lowest) / width == (b.count - lowest) / width).collect()
}

fn total_chance(counts: &[CountChance]) -> f64 {
    counts.iter().map(|entry| entry.chance).sum()
}
