mod item;
mod sweep;

use lootsmith_core::model::Horizon;
use lootsmith_core::odds::{Answer, Method, Question, Summary};
use lootsmith_core::{ItemId, Model};
use lootsmith_diagnostics::Diagnostic;
use lootsmith_diagnostics::wording::{one_in, percent, plural};
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::flags::{PackFlags, ScenarioFlags, TableFormat, named, parse_count, parse_seconds};
use crate::output::diagnostics::{faults_to_json, note_diagnostics, print_faults};
use crate::output::{Out, figures, grid};
use item::ItemOdds;
use sweep::Sweep;

#[derive(clap::Args)]
pub struct Odds {
    table: String,
    /// The odds of N events in a row
    #[arg(long, value_name = "N", value_parser = parse_count, conflicts_with = "long_run")]
    within: Option<u64>,
    /// The odds per event in the limit, with pity and statuses at work
    #[arg(long)]
    long_run: bool,
    /// One item's count distribution, and the tries to 50, 90 and 99%
    #[arg(long, value_name = "ID")]
    item: Option<String>,
    /// The chance of all of these in one event
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    all: Vec<String>,
    /// The odds over a range of one input: luck=0..10, luck=0..1:0.25 or biome=swamp,desert
    #[arg(long, value_name = "NAME=RANGE")]
    sweep: Option<String>,
    /// The time between events in a row, which statuses go by
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = parse_seconds)]
    interval: f64,
    #[command(flatten)]
    pack: PackFlags,
    #[arg(long, value_enum, default_value = "human")]
    format: TableFormat,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

impl Odds {
    pub fn run(self, out: &mut Out) -> Outcome {
        let loaded = self.pack.load(None, self.format, out)?;
        let (model, sources) = (&loaded.model, &loaded.sources);
        let (table, scenario) = (named(&model.tables, "table", &self.table)?, self.scenario.scenario(model)?);
        let focus = self.item.as_ref().map(|name| named(&model.items, "item", name)).transpose()?;
        let together = self
            .all
            .iter()
            .map(|name| named(&model.items, "item", name.trim()))
            .collect::<Outcome<Vec<ItemId>>>()?;
        let horizon = if self.long_run {
            Horizon::LongRun
        } else {
            self.within.map_or(Horizon::Event, Horizon::Within)
        };
        let question = Question {
            horizon,
            interval: self.interval,
            ..Question::new(loaded.calculator(), table, &scenario)
        };

        let sweep =
            self.sweep.as_ref().map(|range| Sweep::compute(&question, range, &together)).transpose()?;
        let answer = question.odds()?;
        let all = (!together.is_empty()).then(|| question.all_of(&together)).transpose()?;
        let item =
            focus.map(|item| ItemOdds::compute(&question, item, answer.value.rate(item))).transpose()?;
        let mut faults = answer.faults.clone();
        for fault in sweep.iter().flat_map(Sweep::faults) {
            faults.extend(faults.iter().all(|known| known.origin != fault.origin).then(|| fault.clone()));
        }
        let mut notes = figures::caveats(&question, (horizon == Horizon::Event).then_some(&answer.value));
        if question.may_pass_limits() {
            notes.push("an event here can pass the limit on rolls or on a stack, and then fails; these figures assume no limit".into());
        }
        match self.format {
            TableFormat::Json => {
                let mut json = figures::odds_to_json(model, &answer, sources);
                if let Some(all) = &all {
                    (json["all"], json["method"], json["error"]) = (
                        json!(all.value),
                        json!(all.method.max(answer.method)),
                        json!(all.error.max(answer.error)),
                    );
                }
                item.iter().for_each(|item| json["item"] = item.to_json(model));
                sweep.iter().for_each(|sweep| json["sweep"] = sweep.to_json(model, sources));
                (json["inputs"], json["notes"], json["diagnostics"]) =
                    (figures::inputs_to_json(&question), json!(notes), faults_to_json(&faults, sources));
                out.json(&json)?;
                notes.clear();
            }
            TableFormat::Csv => {
                match (&sweep, &item) {
                    (Some(sweep), _) => sweep.print_csv(model, focus, out)?,
                    (None, Some(item)) => item.print_csv(out)?,
                    (None, None) => print_csv(model, &answer, all.as_ref(), out)?,
                }
                note_diagnostics(&faults.iter().map(Diagnostic::from).collect::<Vec<_>>(), sources);
            }
            TableFormat::Human => {
                let span = match horizon {
                    Horizon::Within(events) => format!("{} in a row", plural(events, "event")),
                    Horizon::LongRun => "per event in the long run".to_owned(),
                    _ => "one event".to_owned(),
                };
                out.heading(format!("{}, {span} ({})", model.tables.name(table), figures::method(&answer)))?;
                figures::print_assumptions_except(sweep.as_ref().map(Sweep::input), &question, out)?;
                match (&sweep, &item) {
                    (Some(sweep), _) => sweep.print(model, focus, out)?,
                    (None, Some(item)) => item.print(&question, out)?,
                    (None, None) if all.is_some() => {
                        let items = answer
                            .value
                            .items
                            .iter()
                            .filter(|(item, _)| together.contains(item))
                            .copied()
                            .collect();
                        figures::print_odds(
                            model,
                            &Summary { items, empty: 0.0, failure: answer.value.failure },
                            out,
                        )?;
                    }
                    (None, None) => figures::print_odds(model, &answer.value, out)?,
                }
                if let Some(all) = all.filter(|_| sweep.is_none()) {
                    let how_often =
                        if all.value > 0.0 { format!(", 1 in {}", one_in(all.value)) } else { String::new() };
                    out.line(format!(
                        "All of them in one event: {}{how_often} ({})",
                        percent(all.value),
                        figures::method(&all)
                    ))?;
                }
                answer.unknowns.iter().try_for_each(|(origin, what)| {
                    out.line(format!("Left out: {what} ({})", sources.place(*origin)))
                })?;
                print_faults(&faults, sources, out)?;
            }
        }
        notes.iter().try_for_each(|text| out.note(text))?;
        Failure::unless(faults.is_empty())
    }
}

fn print_csv(model: &Model, answer: &Answer<Summary>, all: Option<&Answer<f64>>, out: &mut Out) -> Outcome {
    let row = |id: &str, name: &str, chance: f64, mean: Option<f64>, method: Method, error: f64| {
        let mean = mean.map_or(grid::text(""), grid::number);
        vec![
            grid::text(id),
            grid::text(name),
            grid::number(chance),
            mean,
            grid::text(method.name()),
            grid::number(error),
        ]
    };
    let items = answer.value.items.iter().map(|(item, rate)| {
        row(
            model.items.name(*item),
            &figures::name_of(model, *item),
            rate.chance,
            Some(rate.mean),
            answer.method,
            answer.error,
        )
    });
    let all = all.map(|all| row("(all)", "", all.value, None, all.method, all.error));
    grid::csv(&["item", "name", "chance", "mean", "method", "error"], items.chain(all), out)
}
