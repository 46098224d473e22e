//! `lootsmith.json`, in which an author says how to check a pack of another game.

use lootsmith_core::model::InputId;
use lootsmith_core::{Model, Value};
use lootsmith_diagnostics::{Code, Diagnostic, Severity, quoted};
use lootsmith_source::json::{Document, JsonValue};
use lootsmith_source::schema::Schema;
use lootsmith_source::{File, Layer};

use crate::Checked;
use crate::allow::{self, Scope};
use crate::game_tests::TestReader;

pub const SETTINGS_FILE: &str = "lootsmith.json";

/// What differs between the games' settings files.
pub struct SettingsFile {
    /// Its JSON Schema.
    pub schema: &'static str,
    /// What messages call one such pack: "a data pack".
    pub pack_noun: &'static str,
    /// The file with the game's own data, as in "the game's jar".
    pub game_data: &'static str,
}

/// The packs underneath the one with these files.
pub fn base(files: &[File]) -> Vec<String> {
    let Some(file) = files.iter().find(|file| file.path == SETTINGS_FILE) else { return Vec::new() };
    base_entries(Document::parse_quietly(file).root()).filter_map(JsonValue::str).map(str::to_owned).collect()
}

fn base_entries(root: JsonValue<'_>) -> impl Iterator<Item = JsonValue<'_>> {
    root.get("base").into_iter().flat_map(JsonValue::one_or_many)
}

/// The file of the last pack. Those of the packs underneath count only for their `base`.
pub struct Settings(Option<Document>);

impl Settings {
    pub fn read(layer: Option<&Layer>, kind: &SettingsFile, checked: &mut Checked) -> Self {
        let Some(layer) = layer else { return Self(None) };
        let Some(file) = layer.file(SETTINGS_FILE) else {
            return Self(None);
        };
        let document = Document::parse(checked.sources.add(layer, file), &mut checked.diagnostics);
        Schema::new(kind.schema).check(&document, &mut checked.diagnostics);
        for entry in base_entries(document.root()) {
            if let Some(missing) = layer.missing.iter().find(|missing| Some(&*missing.entry) == entry.str()) {
                // A published pack may name paths on its author's machine.
                let severity = if layer.is_archive { Severity::Warning } else { Severity::Error };
                let message = format!("cannot load {}: {}", quoted(&missing.entry), missing.reason);
                let help = format!(
                    "give the path of {}, a mod or a folder of mods, from this folder",
                    kind.game_data
                );
                checked.diagnostics.push(
                    Diagnostic::new(severity, Code::MissingDependency, entry.span(), message).help(help),
                );
            }
        }
        Self(Some(document))
    }

    pub fn keeps_going(&self) -> bool {
        self.get("keep_going").and_then(JsonValue::bool) == Some(true)
    }

    pub fn add_inputs_and_tests(&self, model: &mut Model, diagnostics: &mut Vec<Diagnostic>) {
        for (input, value) in read_inputs(self.get("inputs"), model, diagnostics) {
            model.inputs[input].default = value;
            model.preset_inputs.push(input);
        }
        for test in self.get("tests").into_iter().flat_map(JsonValue::elements) {
            let inputs = read_inputs(test.get("inputs"), model, diagnostics);
            let test = TestReader { model, diagnostics }.read(test, inputs);
            model.tests.extend(test);
        }
    }

    /// It covers the packs underneath too, since their warnings cannot be fixed.
    pub fn apply_allow(&self, checked: &mut Checked) {
        if let Some(list) = self.get("allow") {
            let scope = Scope::Files(0..checked.sources.next_number());
            allow::apply(&Vec::from_iter(allow::listed(list, scope)), checked);
        }
    }

    pub fn get(&self, key: &str) -> Option<JsonValue<'_>> {
        self.0.as_ref()?.root().get(key)
    }
}

fn read_inputs(
    inputs: Option<JsonValue<'_>>,
    model: &Model,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<(InputId, Value)> {
    let mut values = Vec::new();
    for member in inputs.into_iter().flat_map(JsonValue::members) {
        // The schema has reported a value of another kind.
        if member.value.is_object() || member.value.is_array() {
            continue;
        }
        let input = match model.find_input(member.name) {
            Ok(input) => input,
            Err(problem) => {
                diagnostics.push(Diagnostic::error(Code::UnknownName, member.key.span(), problem));
                continue;
            }
        };
        // As after `--set`, so that a block state needs no quotes.
        match model.inputs[input].parse(member.value.str().unwrap_or(member.value.raw())) {
            Ok(value) => values.push((input, value)),
            Err(problem) => {
                let message = format!("{} {problem}", quoted(member.name));
                diagnostics.push(Diagnostic::error(Code::WrongType, member.value.span(), message));
            }
        }
    }
    values
}
