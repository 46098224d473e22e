use std::path::PathBuf;

use lootsmith_core::odds::Method;
use lootsmith_core::support::statistics::interval;
use lootsmith_diagnostics::wording::{grouped, percent, plural};
use lootsmith_world::stats::{Counts, Group, TableStats};
use serde_json::{Value, json};

use crate::failure::Outcome;
use crate::flags::TableFormat;
use crate::output::grid::Grid;
use crate::output::{Out, grid};

/// With more values of luck than this, people are shown only those that look wrong.
const MOST_LUCKS: usize = 12;

#[derive(clap::Args)]
pub struct Stats {
    /// The world files, which are pooled
    #[arg(required = true, value_name = "WORLD")]
    worlds: Vec<PathBuf>,
    /// Only this player's events
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only this item
    #[arg(long, value_name = "ID")]
    item: Option<String>,
    #[arg(long, value_enum, default_value = "human")]
    format: TableFormat,
}

impl Stats {
    pub fn run(self, out: &mut Out) -> Outcome {
        let pooled = super::pooling::pool(&self.worlds, self.player.as_deref())?;
        pooled.notes.iter().try_for_each(|text| out.note(text))?;
        let tables: Vec<_> =
            pooled.stats.tables.iter().map(|(name, table)| (name.as_str(), table, table.all())).collect();
        match self.format {
            TableFormat::Json => {
                let tables: serde_json::Map<_, _> = tables
                    .iter()
                    .map(|(name, table, all)| ((*name).to_owned(), self.to_json(table, all)))
                    .collect();
                out.json(&json!({"worlds": pooled.worlds, "tables": tables}))
            }
            TableFormat::Csv => {
                let rows = tables.iter().flat_map(|(name, table, all)| {
                    self.items(all).flat_map(move |item| {
                        splits(table, all, item).map(move |split| csv_row(name, item, split))
                    })
                });
                grid::csv(
                    &[
                        "table",
                        "item",
                        "luck",
                        "events",
                        "hits",
                        "total",
                        "observed",
                        "expected",
                        "plausible",
                    ],
                    rows,
                    out,
                )
            }
            TableFormat::Human => {
                tables.iter().try_for_each(|(name, table, all)| self.print(name, table, all, out))?;
                let suspect = |(_, table, all): &(_, &TableStats, Group)| {
                    self.items(all).any(|item| splits(table, all, item).any(|split| !split.is_plausible()))
                };
                out.line(match tables.iter().any(suspect) {
                    _ if tables.iter().all(|(_, _, all)| self.items(all).next().is_none()) => "No logged event fits.",
                    true => "A gap marked as a fault comes by luck less than once in 100,000. Look for a reused seed, a restored backup or an edited log.",
                    false => "Every gap is plausible: luck alone explains it.",
                })
            }
        }
    }

    fn items<'a>(&'a self, all: &'a Group) -> impl Iterator<Item = &'a str> {
        all.items
            .keys()
            .map(String::as_str)
            .filter(|item| self.item.as_ref().is_none_or(|wanted| wanted == item))
    }

    fn to_json(&self, table: &TableStats, all: &Group) -> Value {
        let item = |item: &str| {
            let mut splits = splits(table, all, item).map(|split| split.to_json());
            let mut json = splits.next().unwrap_or_default();
            json["by_luck"] = splits.collect();
            (item.to_owned(), json)
        };
        json!({"events": all.events, "method": table.method, "items": self.items(all).map(item).collect::<serde_json::Map<_, _>>()})
    }

    fn print(&self, name: &str, table: &TableStats, all: &Group, out: &mut Out) -> Outcome {
        if self.items(all).next().is_none() {
            return Ok(());
        }
        let method = if table.method == Method::Exact {
            String::new()
        } else {
            format!(" (expected rates are {})", table.method.name())
        };
        out.heading(format!("{name}: {}{method}", plural(all.events, "event")))?;
        let mut grid =
            Grid::new(["item", ">luck", ">events", ">hits", ">observed", ">expected", "gap"]).indented();
        let lucks = table.by_luck.len();
        for item in self.items(all) {
            for split in splits(table, all, item).filter(|split| {
                split.luck.is_none() || (lucks > 1 && (lucks <= MOST_LUCKS || !split.is_plausible()))
            }) {
                let luck = split.luck.or(table.by_luck.first().map(|(luck, _)| *luck).filter(|_| lucks == 1));
                grid.row([
                    if split.luck.is_none() { item } else { "" }.to_owned(),
                    luck.map_or("all".to_owned(), |luck| luck.to_string()),
                    grouped(split.group.events),
                    grouped(split.counts.hits),
                    percent(split.observed()),
                    percent(split.expected()),
                    if split.is_plausible() { "plausible" } else { "points to a fault" }.to_owned(),
                ]);
            }
        }
        grid.print(out)
    }
}

/// One item among the events at one luck, or among all.
struct Split<'a> {
    luck: Option<f64>,
    group: &'a Group,
    counts: Counts,
}

fn splits<'a>(table: &'a TableStats, all: &'a Group, item: &'a str) -> impl Iterator<Item = Split<'a>> {
    let groups =
        [(None, all)].into_iter().chain(table.by_luck.iter().map(|(luck, group)| (Some(*luck), group)));
    groups.map(move |(luck, group)| Split {
        luck,
        group,
        counts: group.items.get(item).copied().unwrap_or_default(),
    })
}

impl Split<'_> {
    fn observed(&self) -> f64 {
        self.counts.hits as f64 / self.group.events as f64
    }

    fn expected(&self) -> f64 {
        self.counts.expected_hits / self.group.events as f64
    }

    fn is_plausible(&self) -> bool {
        self.group.is_plausible(&self.counts)
    }

    fn to_json(&self) -> Value {
        let (low, high) = interval(self.counts.hits, self.group.events);
        let total = u64::try_from(self.counts.total).map_or(json!(self.counts.total as f64), Value::from);
        let mut json = json!({
            "events": self.group.events, "hits": self.counts.hits, "total": total, "observed": self.observed(), "low": low, "high": high,
            "expected": self.expected(), "chance_of_gap": self.group.chance_of_gap(&self.counts), "plausible": self.is_plausible(),
        });
        self.luck.into_iter().for_each(|luck| json["luck"] = luck.into());
        json
    }
}

fn csv_row(table: &str, item: &str, split: Split<'_>) -> Vec<grid::Cell> {
    let names = [grid::text(table), grid::text(item), split.luck.map_or(grid::text("all"), grid::number)];
    let counts =
        [u128::from(split.group.events), u128::from(split.counts.hits), split.counts.total].map(grid::number);
    names
        .into_iter()
        .chain(counts)
        .chain([split.observed(), split.expected()].map(grid::number))
        .chain([grid::number(split.is_plausible())])
        .collect()
}
