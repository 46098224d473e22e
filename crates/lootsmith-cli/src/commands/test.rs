use std::path::PathBuf;

use lootsmith_core::analysis::pack_tests::{self, Verdict};
use lootsmith_core::odds::Effort;
use lootsmith_source::Sources;
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::flags::{Format, PackFlags};
use crate::output::{Out, Style, changes};

#[derive(clap::Args)]
pub struct Test {
    /// The pack
    path: Option<PathBuf>,
    #[command(flatten)]
    pack: PackFlags,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

impl Test {
    pub fn run(self, out: &mut Out) -> Outcome {
        let loaded = self.pack.load(self.path.as_deref(), self.format, out)?;
        let verdicts = pack_tests::run(loaded.calculator(), Effort::Full);
        let printed = self.report(&verdicts, &loaded.sources, out);
        Failure::verdict(printed, verdicts.iter().all(|verdict| verdict.faults.is_empty()))
    }

    fn report(&self, verdicts: &[Verdict], sources: &Sources, out: &mut Out) -> Outcome {
        if self.format == Format::Json {
            out.json(&json!({"tests": changes::tests_to_json(verdicts, sources)}))
        } else if verdicts.is_empty() {
            out.line("This pack has no tests. Add some under \"tests\" in a data file.")
        } else {
            for verdict in verdicts {
                out.styled(&[
                    if verdict.faults.is_empty() { (Style::Good, "  ✓ ") } else { (Style::Bad, "  ✗ ") },
                    (Style::Plain, &verdict.name),
                ])?;
            }
            changes::print_tests(verdicts, sources, out)
        }
    }
}
