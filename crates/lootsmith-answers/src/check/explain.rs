//! The answers of `explain`.

use lootsmith_diagnostics::{Code, Severity, did_you_mean, quoted};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    pub code: Code,
    /// The lowest that the code can have.
    pub severity: Severity,
    /// In Markdown.
    pub page: &'static str,
}

#[derive(Clone, Debug, Serialize)]
pub struct ExplanationList {
    pub rules: Vec<Explanation>,
}

impl Explanation {
    pub fn new(code: Code) -> Self {
        Self { code, severity: code.lowest_severity(), page: code.page() }
    }

    /// The error is a message for the user.
    pub fn find(name: &str) -> Result<Self, String> {
        if let Some(code) = Code::from_name(name) {
            return Ok(Self::new(code));
        }
        let help = did_you_mean(name, Code::names()).unwrap_or("lootsmith explain lists them".into());
        Err(format!("no diagnostic has the code {}; {help}", quoted(name)))
    }
}

impl ExplanationList {
    pub fn all() -> Self {
        Self { rules: Code::ALL.iter().copied().map(Explanation::new).collect() }
    }
}
