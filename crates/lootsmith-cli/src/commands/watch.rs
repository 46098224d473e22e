use std::path::PathBuf;
use std::sync::Arc;

use lootsmith_core::analysis::diff::{Diff, Side, diff};
use lootsmith_core::analysis::pack_tests;
use lootsmith_core::odds::{Effort, Question};
use lootsmith_core::{Fault, Scenario};
use lootsmith_diagnostics::{Code, Diagnostic, Severity};
use lootsmith_load::{Loaded, Loader, ReadError, Watcher};
use serde_json::{Value, json};

use crate::failure::Outcome;
use crate::flags::{Format, PackFlags, ScenarioFlags};
use crate::output::{Out, Style, changes, diagnostics, figures, note};

/// How many tables have their odds shown at the start.
const FIRST_TABLES: usize = 6;

#[derive(clap::Args)]
pub struct Watch {
    /// The pack
    path: Option<PathBuf>,
    #[command(flatten)]
    pack: PackFlags,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

/// The last version without errors.
struct InForce {
    loaded: Arc<Loaded>,
    scenario: Scenario,
}

impl InForce {
    fn side(&self) -> Side<'_> {
        Side::new(self.loaded.calculator(), &self.scenario)
    }
}

impl Watch {
    pub fn run(self, out: &mut Out) -> Outcome {
        let mut in_force = None;
        for (index, load) in Watcher::new(Loader::new(self.pack.paths(self.path.as_deref()))).enumerate() {
            if index > 0 && self.format == Format::Human {
                out.line("")?;
            }
            match load {
                Err(error) if index == 0 => return Err(error.into()),
                Err(error) => self.unreadable(&error, in_force.as_ref(), out)?,
                Ok(loaded) if loaded.has_errors() => self.rejected(&loaded, in_force.as_ref(), out)?,
                Ok(loaded) => {
                    if index == 0 {
                        self.scenario.scenario(&loaded.model)?;
                    }
                    let (scenario, problems) = self.scenario.with_notes(&loaded.model);
                    problems.iter().for_each(|problem| note(format!("note: {problem}")));
                    let new = InForce { loaded, scenario };
                    self.loaded(&new, in_force.as_ref(), out)?;
                    in_force = Some(new);
                }
            }
            out.flush()?;
            if index == 0 && self.format == Format::Human {
                note("Watching for saves. Ctrl-C ends it.");
            }
        }
        Ok(())
    }

    /// The tests come last, so that the odds have every core to themselves.
    fn loaded(&self, new: &InForce, old: Option<&InForce>, out: &mut Out) -> Outcome {
        let (loaded, model) = (&new.loaded, &new.loaded.model);
        let verdicts = || pack_tests::run(loaded.calculator(), Effort::Full);
        let moved = old.map_or_else(Diff::default, |old| diff(old.side(), new.side(), Effort::Quick));
        let coefficients = old.map_or_else(Vec::new, |old| changes::coefficient_moves(&old.loaded, loaded));
        let first_tables = if old.is_none() { model.entry_tables() } else { Vec::new() };
        let ask = |table: &_| {
            Some((
                *table,
                Question::new(loaded.calculator(), *table, &new.scenario)
                    .with_effort(Effort::Quick)
                    .odds()
                    .ok()?,
            ))
        };
        let first: Vec<_> = first_tables.iter().take(FIRST_TABLES).filter_map(ask).collect();
        let faults: Vec<&Fault> =
            moved.faults.iter().chain(first.iter().flat_map(|(_, answer)| &answer.faults)).collect();
        let mut found: Vec<_> =
            faults.into_iter().map(Diagnostic::from).chain(loaded.diagnostics.iter().cloned()).collect();
        lootsmith_diagnostics::sort(&mut found);
        if self.format == Format::Json {
            let mut line = json_line(
                "loaded",
                Some(new),
                diagnostics::to_json(&found, &loaded.sources, diagnostics::SHOWN),
            );
            (line["changes"], line["recipes"]) = (json!(moved.changes), json!(moved.recipes));
            line["coefficients"] = json!(coefficients);
            line["tests"] = changes::tests_to_json(&verdicts(), &loaded.sources);
            return out.json(&line);
        }
        let count = diagnostics::count(&found).map_or(String::new(), |count| format!(", with {count}"));
        out.styled(&[
            (Style::Good, "Loaded"),
            (Style::Plain, &format!(" version {}{count}", loaded.version())),
        ])?;
        // Advice would bury the figures on every save, and check shows it.
        found.retain(|diagnostic| diagnostic.severity != Severity::Advice);
        diagnostics::print(&found, &loaded.sources, 10, out)?;
        for (table, answer) in &first {
            out.heading(format!("{} ({})", model.tables.name(*table), figures::method(answer)))?;
            figures::print_odds(model, &answer.value, out)?;
        }
        if first_tables.len() > FIRST_TABLES {
            out.line(format!("… and {} more tables", first_tables.len() - FIRST_TABLES))?;
        }
        if old.is_some() {
            changes::print_moves(&moved, &coefficients, out)?;
        } else if let Some(combat) = lootsmith_format_native::combat::solution(loaded) {
            out.heading("combat.json")?;
            combat.formulas().iter().try_for_each(|formula| out.line(format!("  {formula}")))?;
        }
        out.flush()?;
        if model.tests.is_empty() { Ok(()) } else { changes::print_tests(&verdicts(), &loaded.sources, out) }
    }

    fn rejected(&self, loaded: &Loaded, in_force: Option<&InForce>, out: &mut Out) -> Outcome {
        if self.format == Format::Json {
            return out.json(&json_line(
                "rejected",
                in_force,
                diagnostics::to_json(&loaded.diagnostics, &loaded.sources, diagnostics::SHOWN),
            ));
        }
        diagnostics::print(&loaded.diagnostics, &loaded.sources, 10, out)?;
        print_rejection(&diagnostics::count(&loaded.diagnostics).unwrap_or_default(), in_force, out)
    }

    fn unreadable(&self, error: &ReadError, in_force: Option<&InForce>, out: &mut Out) -> Outcome {
        if self.format == Format::Human {
            return print_rejection(&error.to_string(), in_force, out);
        }
        let diagnostic = json!({
            "code": Code::NoData, "severity": "error", "message": error.to_string(), "file": "", "line": 1, "column": 1,
            "help": "it is loaded again once it is back",
        });
        out.json(&json_line("rejected", in_force, json!({"diagnostics": [diagnostic], "omitted": 0})))
    }
}

fn json_line(event: &str, in_force: Option<&InForce>, diagnostics: Value) -> Value {
    json!({
        "event": event, "version": in_force.map(|version| version.loaded.version()),
        "diagnostics": diagnostics["diagnostics"], "omitted": diagnostics["omitted"], "changes": [], "recipes": [], "coefficients": [], "tests": [],
    })
}

fn print_rejection(reason: &str, in_force: Option<&InForce>, out: &mut Out) -> Outcome {
    let remains = in_force.map_or("No version is in force yet.".to_owned(), |version| {
        format!("Version {} stays in force.", version.loaded.version())
    });
    out.styled(&[(Style::Bad, "Rejected"), (Style::Plain, &format!(": {reason}. {remains}"))])
}
