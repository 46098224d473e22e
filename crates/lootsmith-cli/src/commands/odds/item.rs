//! `odds --item`: how many of it, and how long until the first.

use lootsmith_core::model::Horizon;
use lootsmith_core::odds::{Answer, Method, Question, Rate};
use lootsmith_core::{ItemId, Model};
use lootsmith_diagnostics::wording::{number, one_in, percent, plural};
use serde_json::{Value, json};

use crate::failure::Outcome;
use crate::output::grid::{Grid, bar};
use crate::output::{Out, figures, grid};

const MOST_BARS: u64 = 24;
/// The chart gathers counts beyond this much of the probability in its last line.
const TAIL: f64 = 1e-5;

pub struct ItemOdds {
    item: ItemId,
    rate: Rate,
    counts: Answer<Vec<(u64, f64)>>,
    /// `None` if they are too many to compute or to sample.
    tries: Option<Answer<Vec<Option<u64>>>>,
}

impl ItemOdds {
    pub fn compute(question: &Question<'_>, item: ItemId, rate: Rate) -> Outcome<Self> {
        Ok(Self {
            item,
            rate,
            counts: question.counts(item)?,
            tries: question.tries(item, &figures::MILESTONES).ok(),
        })
    }

    pub fn to_json(&self, model: &Model) -> Value {
        let counts: Vec<_> = self
            .counts
            .value
            .iter()
            .map(|(count, chance)| json!({"count": count, "chance": chance}))
            .collect();
        let tries = self.tries.as_ref().map(figures::tries_to_json);
        json!({"id": model.items.name(self.item), "method": self.counts.method, "error": self.counts.error, "counts": counts, "tries": tries})
    }

    pub fn print_csv(&self, out: &mut Out) -> Outcome {
        let method = self.counts.method.name();
        let rows = self
            .counts
            .value
            .iter()
            .map(|(count, chance)| vec![grid::number(count), grid::number(chance), grid::text(method)]);
        grid::csv(&["count", "chance", "method"], rows, out)
    }

    pub fn print(&self, question: &Question<'_>, out: &mut Out) -> Outcome {
        let (name, Rate { chance, mean }) = (question.model.items.name(self.item), self.rate);
        let how_often = if chance > 0.0 { format!(" (1 in {})", one_in(chance)) } else { String::new() };
        out.line(format!("{name}: at least one {}{how_often}, mean {}", percent(chance), number(mean)))?;
        if self.counts.method != Method::Exact {
            out.line(format!("Its counts are {}.", figures::method(&self.counts)))?;
        }
        let bars = self.bars();
        let tallest = bars.iter().map(|(_, chance)| *chance).fold(0.0, f64::max);
        let mut chart = Grid::new([">count", ">chance", ""]).indented();
        bars.into_iter()
            .for_each(|(label, chance)| chart.row([label, percent(chance), bar(chance / tallest, 40)]));
        chart.print(out)?;
        if let (Horizon::Within(events), Some((0, dry))) = (question.horizon, self.counts.value.first()) {
            let verdict = if *dry >= 1e-4 {
                "bad luck explains it"
            } else {
                "suspect the pack or the inputs, and ask lootsmith why"
            };
            out.line(format!(
                "A dry streak of {} befalls 1 player in {}: {verdict}.",
                plural(events, "event"),
                one_in(*dry)
            ))?;
        }
        let Some(tries) = &self.tries else {
            return out.line("The tries to the first one are too many to compute.");
        };
        out.line(format!("Tries to the first one: {}.", figures::tries(tries)))
    }

    /// None keeps a line of its own, and many counts are gathered into ranges.
    fn bars(&self) -> Vec<(String, f64)> {
        let counts = &self.counts.value[..];
        let (none, some) = counts.split_at(counts.partition_point(|(count, _)| *count == 0));
        let few = some.len() as u64 <= MOST_BARS;
        let negligible = |mass: &mut f64, (_, chance): &(u64, f64)| {
            *mass += chance;
            (!few && *mass < TAIL * self.rate.chance).then_some(())
        };
        let low = some.iter().scan(0.0, negligible).count();
        let high = some.len() - some[low..].iter().rev().scan(0.0, negligible).count();
        let body = &some[low..high];
        let (first, last) = (body.first().map_or(0, |entry| entry.0), body.last().map_or(0, |entry| entry.0));
        let step = if body.len() as u64 <= MOST_BARS { 1 } else { (last - first) / MOST_BARS + 1 };
        let groups = [none, &some[..low]]
            .into_iter()
            .chain(body.chunk_by(|a, b| (a.0 - first) / step == (b.0 - first) / step));
        let label = |group: &[(u64, f64)]| match group {
            [(from, _), .., (to, _)] => format!("{from} to {to}"),
            _ => group[0].0.to_string(),
        };
        let sum = |group: &[(u64, f64)]| group.iter().map(|(_, chance)| chance).sum();
        let tail = some.get(high).map(|(from, _)| (format!("{from} or more"), sum(&some[high..])));
        groups.filter(|group| !group.is_empty()).map(|group| (label(group), sum(group))).chain(tail).collect()
    }
}
