//! From parsed files to the model. Each module adds the methods for one part of the format to [`Reader`].
//!
//! The schema has already reported values of the wrong shape. The methods here skip those without a message, so that
//! one fault gives one error.

mod assignments;
mod code;
mod counterparts;
mod decks;
mod definitions;
mod drafts;
mod forms;
mod formulas;
mod groups;
mod ids;
mod inputs;
mod manifests;
mod map_keys;
mod names;
mod numbers;
mod patches;
mod patterns;
mod pity;
mod properties;
mod reuse;
mod row_keys;
mod rows;
mod scripts;
mod sections;
mod selector_uses;
mod selectors;
mod tables;
mod tests_section;
mod values;
mod variables;

use std::collections::{BTreeMap, HashMap, HashSet};

use lootsmith_core::Model;
use lootsmith_diagnostics::{Diagnostic, Span, Suggester};
use lootsmith_format::allow::{Allowance, Scope};
use lootsmith_format::{Checked, Reference, References, Symbol, allow};
use lootsmith_lint::Facts;
use lootsmith_script::Type;
use lootsmith_source::Sources;
use lootsmith_source::json::JsonValue;

use crate::files::Files;
pub use ids::fits_id;
pub(crate) use reuse::KeptTables;

/// What reading gives, besides all that it puts in `Checked`.
pub(crate) struct Output {
    pub facts: Facts,
    pub allowances: Vec<Allowance>,
}

/// `kept` holds the tables of the last load, and afterwards those of this one.
pub(crate) fn read(files: &Files<'_>, kept: &mut KeptTables, checked: &mut Checked) -> Output {
    let mut reader = Reader {
        files,
        sources: &checked.sources,
        model: Model::default(),
        diagnostics: std::mem::take(&mut checked.diagnostics),
        references: Vec::new(),
        facts: Facts::default(),
        allowances: Vec::new(),
        unread_names: UnreadNames::default(),
        display_names: HashMap::new(),
        suggester: Suggester::default(),
        code: code::CodeState::default(),
        value_types: BTreeMap::new(),
    };
    checked.name = reader.pack_name();
    reader.manifests();
    let definitions = reader.definitions();
    reader.declare(&definitions);
    reader.inputs(&definitions);
    reader.properties(&definitions);
    reader.values(&definitions);
    reader.events();
    reader.statuses(&definitions);
    reader.items(&definitions);
    reader.recipes(&definitions);
    reader.achievements(&definitions);
    reader.tables(&definitions, kept);
    reader.counterparts(&definitions);
    reader.tests(&definitions);
    checked.functions = reader.finish_scripts();

    let mut groups: Vec<_> = kept.tables.iter().flatten().map(|table| table.references.clone()).collect();
    groups.push(reader.references.into());
    checked.references = References { groups };
    checked.diagnostics = reader.diagnostics;
    checked.model = reader.model.into();
    kept.model = checked.model.clone();
    Output { facts: reader.facts, allowances: reader.allowances }
}

struct Reader<'a> {
    files: &'a Files<'a>,
    sources: &'a Sources,
    model: Model,
    diagnostics: Vec<Diagnostic>,
    references: Vec<Reference>,
    facts: Facts,
    allowances: Vec<Allowance>,
    unread_names: UnreadNames<'a>,
    /// The id of each item, by the name that players see.
    display_names: HashMap<&'a str, &'a str>,
    suggester: Suggester,
    code: code::CodeState,
    value_types: BTreeMap<String, Type>,
}

/// Names that may be defined in something that could not be read. They are not reported as unknown.
#[derive(Default)]
struct UnreadNames<'a> {
    /// Set when a whole file or pack is missing.
    may_be_any: bool,
    /// The strings in parts that could not be read.
    strings: HashSet<&'a str>,
    /// What definitions with a fault were meant to be called.
    faulty_ids: HashSet<String>,
}

impl UnreadNames<'_> {
    fn contains(&self, name: &str) -> bool {
        self.may_be_any || self.strings.contains(name) || self.faulty_ids.contains(name)
    }
}

impl Reader<'_> {
    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// `start` is an earlier length of `diagnostics`.
    fn has_errors_since(&self, start: usize) -> bool {
        self.diagnostics[start..].iter().any(Diagnostic::is_error)
    }

    fn add_reference(&mut self, span: Span, symbol: Symbol) {
        self.references.push(Reference { span, symbol });
    }

    fn read_allow(&mut self, object: JsonValue<'_>, scope: Scope) {
        if let Some(list) = object.get("allow") {
            self.allowances.extend(allow::listed(list, scope));
        }
    }
}

/// Whether the object has this key with the value `true`.
fn is_set(object: JsonValue<'_>, key: &str) -> bool {
    object.get(key).and_then(JsonValue::bool) == Some(true)
}
