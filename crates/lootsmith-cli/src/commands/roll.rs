use lootsmith_core::dice::Stream;
use lootsmith_core::roll::trace::Trace;
use lootsmith_core::{Player, Roller};
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::flags::{Format, PackFlags, ScenarioFlags, SeedFlag, named, parse_count};
use crate::output::diagnostics::{faults_to_json, print_faults};
use crate::output::{Out, note, trace};

#[derive(clap::Args)]
pub struct Roll {
    table: String,
    /// How many events, each for a fresh player
    #[arg(short = 'n', long = "events", value_name = "N", default_value = "1", value_parser = parse_count)]
    events: u64,
    /// Explain each gate, weight and draw, with its place in the files
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    pack: PackFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

impl Roll {
    pub fn run(self, out: &mut Out) -> Outcome {
        let loaded = self.pack.load(None, self.format, out)?;
        let (model, sources, as_json) = (&loaded.model, &loaded.sources, self.format == Format::Json);
        let (table, scenario, seed) =
            (named(&model.tables, "table", &self.table)?, self.scenario.scenario(model)?, self.seed.pick());
        scenario.bind(model, table).unknowns.iter().for_each(|(what, origin)| {
            note(format!("note: left out, as the files cannot tell it: {what} ({})", sources.place(*origin)))
        });
        let (mut roller, stream) = (Roller::for_scenario(model, &scenario), Stream::new(seed, ""));
        // Events are written as they come, so any number of them fits in memory.
        if as_json {
            out.raw(format!("{{\"seed\":{seed},\"events\":["))?
        } else {
            out.heading(format!("{}, seed {seed}", model.tables.name(table)))?
        }
        for number in 1..=self.events {
            let (mut player, mut lines) =
                (Player { events: number - 1, ..scenario.player.clone() }, Trace::default());
            let rolled = match self.trace {
                true => roller.trace(table, &mut player, stream, scenario.now(), &mut lines),
                false => roller.event(table, &mut player, stream, scenario.now()),
            };
            if self.trace && !as_json {
                out.line(format!("event {number}"))?;
                trace::print(&lines, sources, out)?;
            }
            match rolled {
                Ok(event) if as_json => {
                    let mut json =
                        json!({"drops": trace::drops_to_json(model, &event.drops), "luck": event.luck});
                    if self.trace {
                        json["trace"] = trace::to_json(&lines, sources);
                    }
                    out.raw(if number > 1 { "," } else { "" })?;
                    out.json_part(&json)?;
                }
                Ok(event) if self.trace => {
                    out.line(format!("  = {}", trace::describe_drops(model, &event.drops)))?
                }
                Ok(event) => out.line(format!(
                    "{number:>width$}  {}",
                    trace::describe_drops(model, &event.drops),
                    width = self.events.ilog10() as usize + 3
                ))?,
                Err(fault) if as_json => {
                    out.raw(format!("],\"failed_event\":{number},\"diagnostics\":"))?;
                    out.json_part(&faults_to_json([&*fault], sources))?;
                    return out.raw("}\n").and(Err(Failure::Reported));
                }
                Err(fault) => {
                    print_faults([&*fault], sources, out)?;
                    return out
                        .line(format!("Event {number} failed, and dropped nothing."))
                        .and(Err(Failure::Reported));
                }
            }
        }
        out.raw(if as_json { "]}\n" } else { "" })
    }
}
