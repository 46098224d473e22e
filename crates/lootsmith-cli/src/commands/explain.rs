use lootsmith_diagnostics::Code;
use lootsmith_diagnostics::{did_you_mean, quoted};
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
        let to_json = |rule: &Code| json!({"code": rule.name(), "severity": rule.lowest_severity(), "page": rule.page()});
        let Some(code) = self.code else {
            let mut grid = Grid::new(["code", "severity"]);
            Code::ALL
                .iter()
                .for_each(|rule| grid.row([rule.name(), rule.lowest_severity().name()].map(str::to_owned)));
            return if self.format == Format::Json {
                out.json(&json!({"rules": Code::ALL.iter().map(to_json).collect::<Vec<_>>()}))
            } else {
                grid.print(out)
            };
        };
        let rule = Code::from_name(&code).ok_or_else(|| {
            let help = did_you_mean(&code, Code::ALL.iter().map(|rule| rule.name()));
            Failure::Usage(format!(
                "no diagnostic has the code {}; {}",
                quoted(&code),
                help.unwrap_or("lootsmith explain lists them".into())
            ))
        })?;
        if self.format == Format::Json { out.json(&to_json(&rule)) } else { out.raw(rule.page()) }
    }
}
