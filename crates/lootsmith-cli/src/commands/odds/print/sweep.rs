//! The answer of `odds --sweep`, for people and as CSV.

use lootsmith_answers::loot::note;
use lootsmith_answers::loot::table_odds::{OddsRequest, Sweep, SweepPoint};
use lootsmith_core::Value;
use lootsmith_core::odds::Method;
use lootsmith_diagnostics::wording::{number, one_in, percent};

use super::curves::Curves;
use crate::failure::Outcome;
use crate::output::caveats::Notes;
use crate::output::grid::{Grid, left, right};
use crate::output::{Out, grid};

const BAR_WIDTH: usize = 40;
const MAX_SPARKLINE_WIDTH: usize = 41;
const SPARKLINE_LEVELS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub fn human(request: &OddsRequest<'_>, sweep: &Sweep, out: &mut Out) -> Outcome {
    let all_of_rows: Vec<_> = sweep.points.iter().filter_map(ChartRow::for_all_of).collect();
    if !all_of_rows.is_empty() {
        print_chart(&sweep.input, "all of them in one event", &all_of_rows, out)
    } else if let Some(pattern) = request.selection.item.as_ref().filter(|_| request.selection.by.is_none()) {
        let rows: Vec<_> = sweep.points.iter().filter_map(ChartRow::for_item).collect();
        print_chart(&sweep.input, &pattern.to_string(), &rows, out)
    } else {
        print_sparklines(&Curves::new(request, sweep), sweep, out)?;
        out.note(match request.selection.by {
            Some(_) => "add --format csv for the figures at every point",
            None => "add --item ID for one item's figures at every point",
        })
    }
}

pub fn csv(request: &OddsRequest<'_>, sweep: &Sweep, out: &mut Out) -> Outcome {
    let curves = Curves::new(request, sweep);
    let mut rows = Vec::new();
    for (index, point) in sweep.points.iter().enumerate() {
        for curve in &curves.curves {
            rows.push(vec![
                grid::value(&point.value),
                grid::value(&curve.key),
                grid::number(curve.rates[index].chance),
                grid::number(curve.rates[index].mean),
                grid::text(curves.methods[index].name()),
            ]);
        }
    }
    grid::csv(&[sweep.input.as_str(), &curves.heading, "chance", "mean", "method"], rows, out)
}

/// A caveat names its points, unless all of them have it.
pub fn print_caveats(sweep: &Sweep, out: &mut Out) -> Outcome {
    let mut shared = sweep.points.first().map(|point| point.point.odds.caveats.clone()).unwrap_or_default();
    shared.retain(|caveat| sweep.points.iter().all(|point| point.point.odds.caveats.contains(caveat)));
    for caveat in shared.iter().filter(|caveat| !caveat.typed.is_unknown_content()) {
        out.note(note(&caveat.typed))?;
    }

    let mut notes = Notes::default();
    for point in &sweep.points {
        for caveat in point.point.odds.caveats.iter().filter(|caveat| !shared.contains(caveat)) {
            notes.add(&format!("{} = {}", sweep.input, point.value), note(&caveat.typed));
        }
    }
    notes.print(out)
}

struct ChartRow<'a> {
    value: &'a Value,
    chance: f64,
    mean: Option<f64>,
    method: Method,
}

impl<'a> ChartRow<'a> {
    fn for_all_of(point: &'a SweepPoint) -> Option<Self> {
        let all_of = point.point.answers.all_of.as_ref()?;
        Some(Self { value: &point.value, chance: all_of.value, mean: None, method: all_of.method })
    }

    fn for_item(point: &'a SweepPoint) -> Option<Self> {
        let item = point.point.answers.item.as_ref()?;
        Some(Self {
            value: &point.value,
            chance: item.value.chance,
            mean: Some(item.value.mean),
            method: item.method,
        })
    }
}

fn print_chart(input: &str, title: &str, rows: &[ChartRow<'_>], out: &mut Out) -> Outcome {
    // If only the count changes, as that of an ore does with Fortune, the bars show the mean.
    let chance_is_constant = rows.iter().all(|row| (row.chance - rows[0].chance).abs() < 1e-12);
    let length = |row: &ChartRow<'_>| match row.mean {
        Some(mean) if chance_is_constant => mean,
        _ => row.chance,
    };
    let longest = rows.iter().map(length).fold(0.0, f64::max);

    let mut chart =
        Grid::new([right(input), right("chance"), right("1 in"), right("mean"), left(""), left(title)])
            .indented();
    for row in rows {
        chart.row([
            row.value.to_string(),
            percent(row.chance),
            one_in(row.chance),
            row.mean.map(number).unwrap_or_default(),
            if row.method == Method::Exact { String::new() } else { row.method.name().to_owned() },
            grid::bar(length(row) / longest, BAR_WIDTH),
        ]);
    }
    chart.print(out)
}

/// One line for each curve: its first chance, a small curve, and its last chance.
fn print_sparklines(curves: &Curves, sweep: &Sweep, out: &mut Out) -> Outcome {
    let heading = |point: Option<&SweepPoint>| {
        point.map(|point| format!("{} = {}", sweep.input, point.value)).unwrap_or_default()
    };
    let first_heading = heading(sweep.points.first());
    let last_heading = heading(sweep.points.last());
    let mut table = Grid::new([
        left(&curves.heading),
        left("name"),
        right(&first_heading),
        left(""),
        right(&last_heading),
    ])
    .indented();
    for curve in &curves.curves {
        let chances: Vec<_> = curve.rates.iter().map(|rate| rate.chance).collect();
        table.row([
            curve.key.text().map_or_else(|| curve.key.to_string(), str::to_owned),
            curve.name.clone(),
            percent(chances[0]),
            sparkline(&chances),
            percent(chances[chances.len() - 1]),
        ]);
    }
    table.print(out)?;

    let least_sure = curves.methods.iter().copied().max().unwrap_or(Method::Exact);
    if least_sure != Method::Exact {
        out.line(format!("Some of these points are {}.", least_sure.name()))?;
    }
    Ok(())
}

/// Each item has its own scale, from its lowest chance to its highest.
fn sparkline(chances: &[f64]) -> String {
    let lowest = chances.iter().copied().fold(f64::INFINITY, f64::min);
    let highest = chances.iter().copied().fold(0.0, f64::max);
    let is_flat = highest - lowest <= 1e-9 * highest;
    let symbol = |chance: &f64| {
        let level = if is_flat { 3.0 } else { (chance - lowest) / (highest - lowest) * 7.0 };
        SPARKLINE_LEVELS[level.round() as usize]
    };
    chances.iter().step_by(chances.len().div_ceil(MAX_SPARKLINE_WIDTH)).map(symbol).collect()
}
