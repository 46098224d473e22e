//! Small packs in memory, and what to expect of them.

use lootsmith_diagnostics::{Code, Severity};
use lootsmith_format::{Cache, Checked};
use lootsmith_format_native::check;
use lootsmith_source::{File, Layer};

const BASICS: &str = r#"{
  "items": [{"id": "gem"}, {"id": "coin"}],
  "inputs": {
    "level": {"type": "int", "default": 1, "min": 1, "max": 60},
    "night": {"type": "bool"},
    "biome": {"type": "string", "default": "plains", "values": ["plains", "cave"]},
    "guild": {"type": "string"}
  }
}"#;

pub struct Outcome {
    pub checked: Checked,
}

pub fn layers(layers: &[&[(&str, &str)]]) -> Outcome {
    let layer = |files: &&[(&str, &str)]| Layer {
        files: files.iter().map(|(path, text)| File::new(*path, *text)).collect(),
        ..Layer::default()
    };
    let layers: Vec<_> = layers.iter().map(layer).collect();
    Outcome { checked: check(&layers, &mut Cache::default()) }
}

/// These files, beside two items and a few inputs.
pub fn files(files: &[(&str, &str)]) -> Outcome {
    layers(&[&[&[("data/basics.json", BASICS)], files].concat()])
}

pub fn data(text: &str) -> Outcome {
    files(&[("data/loot.json", text)])
}

fn chest(row: &str) -> String {
    format!(r#"{{"loot_tables": {{"chest": {row}}}}}"#)
}

pub fn table(row: &str) -> Outcome {
    data(&chest(row))
}

pub fn formula(key: &str, text: &str) -> Outcome {
    table(&serde_json::json!({"item": "gem", key: text}).to_string())
}

/// A script with the hook `h`.
pub fn script(text: &str) -> Outcome {
    files(&[("data/loot.json", &chest(r#"{"item": "gem", "hook": "h"}"#)), ("scripts/rules.rhai", text)])
}

/// Statements in `fn h(c, d)`, which then returns `d`.
pub fn hook(body: &str) -> Outcome {
    script(&format!("fn h(c, d) {{\n    {body}\n    d\n}}"))
}

impl Outcome {
    /// Errors and warnings, each as `severity[code] message / help`.
    pub fn findings(&self) -> Vec<String> {
        let serious = self.checked.diagnostics.iter().filter(|found| found.severity != Severity::Advice);
        serious
            .map(|found| {
                let help = found.help.as_ref().map(ToString::to_string).unwrap_or_default();
                format!("{}[{}] {} / {help}", found.severity.name(), found.code, found.message)
            })
            .collect()
    }

    /// How many diagnostics of any severity have this code.
    pub fn count(&self, code: Code) -> usize {
        self.checked.diagnostics.iter().filter(|found| found.code == code).count()
    }

    /// There is no error and no warning.
    #[track_caller]
    pub fn passes(&self) {
        assert_eq!(self.findings(), [""; 0]);
    }

    /// There is exactly one finding, which starts with `kind` and has `words` in it.
    #[track_caller]
    pub fn gives(&self, kind: &str, words: &str) -> &Self {
        let found = self.findings();
        assert!(
            matches!(&found[..], [only] if only.starts_with(kind) && only.contains(words)),
            "expected {kind} with {words:?}, got {found:#?}"
        );
        self
    }

    /// Each edit, as the old text and the new.
    pub fn fixes(&self) -> Vec<(&str, &str)> {
        let edits = self.checked.diagnostics.iter().flat_map(|found| &found.fix);
        edits.map(|edit| (self.checked.sources.slice(edit.span), edit.text.as_str())).collect()
    }
}
