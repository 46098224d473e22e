use lootsmith_check::catalogue::{RULES, find};
use lootsmith_source::{did_you_mean, quoted};
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::flags::Format;
use crate::output::Out;
use crate::output::grid::Grid;

#[derive(clap::Args)]
pub struct Explain {
    /// A code such as unknown-item. Without one, all codes are listed
    code: Option<String>,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

impl Explain {
    pub fn run(self, out: &mut Out) -> Outcome {
        let to_json = |rule: &lootsmith_check::catalogue::Rule| json!({"code": rule.code, "severity": rule.severity, "page": rule.page});
        let Some(code) = self.code else {
            let mut grid = Grid::new(["code", "severity"]);
            RULES.iter().for_each(|rule| grid.row([rule.code, rule.severity.name()].map(str::to_owned)));
            return if self.format == Format::Json {
                out.json(&json!({"rules": RULES.iter().map(to_json).collect::<Vec<_>>()}))
            } else {
                grid.print(out)
            };
        };
        let rule = find(&code).ok_or_else(|| {
            let help = did_you_mean(&code, RULES.iter().map(|rule| rule.code));
            Failure::Usage(format!(
                "no diagnostic has the code {}; {}",
                quoted(&code),
                help.as_deref().unwrap_or("lootsmith explain lists them")
            ))
        })?;
        if self.format == Format::Json { out.json(&to_json(rule)) } else { out.raw(rule.page) }
    }
}
