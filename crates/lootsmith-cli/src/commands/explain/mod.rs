//! `lootsmith explain`: shows the page of a diagnostic code, or lists the codes.

mod print;

use lootsmith_answers::check::{Explanation, ExplanationList};

use crate::failure::{Failure, Outcome};
use crate::output::Out;
use crate::output::format::Format;

#[derive(clap::Args)]
pub struct Explain {
    /// A code such as unknown-item. Without one, all codes are listed
    code: Option<String>,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

impl Explain {
    pub fn run(self, out: &mut Out) -> Outcome {
        let Some(code) = &self.code else {
            return print::list(&ExplanationList::all(), self.format, out);
        };
        let explanation = Explanation::find(code).map_err(Failure::Usage)?;
        print::page(&explanation, self.format, out)
    }
}
