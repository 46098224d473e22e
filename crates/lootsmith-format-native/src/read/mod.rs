//! From parsed files to the model.
//!
//! The schema has already reported values of the wrong shape. Readers here pass over those in silence, so
//! that one fault gives one error.

mod code;
mod definitions;
mod inputs;
mod names;
mod numbers;
mod patches;
mod properties;
mod reuse;
mod rows;
mod sections;
mod tables;
mod tests_section;

use std::collections::{BTreeMap, HashMap, HashSet};

use lootsmith_core::{ItemId, Model};
use lootsmith_diagnostics::{Code, Diagnostic, Span, Suggester, quoted};
use lootsmith_format::allow::{Allowance, Scope};
use lootsmith_format::{Checked, Reference, References, allow};
use lootsmith_lint::Facts;
use lootsmith_script::{Library, Type};
use lootsmith_source::json::JsonValue;
use lootsmith_source::{MissingDependency, Sources};

use crate::files::Files;
pub use names::fits_id;
pub(crate) use reuse::KeptTables;

struct Reader<'a> {
    files: &'a Files<'a>,
    sources: &'a Sources,
    model: Model,
    diagnostics: Vec<Diagnostic>,
    references: Vec<Reference>,
    facts: Facts,
    allowances: Vec<Allowance>,
    /// Strings in parts that could not be read. A name among them may well be defined there.
    excused: HashSet<&'a str>,
    /// Whether a whole file or pack is missing, so that any name may be defined there.
    excuse_all: bool,
    /// What definitions with a fault in their id were meant to be called.
    misspelt_ids: HashSet<String>,
    /// The id of each item by the name that people see.
    display_names: HashMap<&'a str, &'a str>,
    suggester: Suggester,
    library: Option<Library>,
    code: code::Memory,
    value_types: BTreeMap<String, Type>,
    owned_ceilings: Option<BTreeMap<Option<ItemId>, Option<u64>>>,
}

pub(crate) fn read(
    files: &Files<'_>,
    kept: &mut KeptTables,
    checked: &mut Checked,
) -> (Facts, Vec<Allowance>) {
    let mut reader = Reader {
        files,
        sources: &checked.sources,
        model: Model::default(),
        diagnostics: std::mem::take(&mut checked.diagnostics),
        references: Vec::new(),
        facts: Facts::default(),
        allowances: Vec::new(),
        excused: HashSet::new(),
        excuse_all: false,
        misspelt_ids: HashSet::new(),
        display_names: HashMap::new(),
        suggester: Suggester::default(),
        library: None,
        code: code::Memory::default(),
        value_types: BTreeMap::new(),
        owned_ceilings: None,
    };
    checked.name = reader.manifests();
    let definitions = reader.definitions();
    reader.declare(&definitions);
    reader.inputs(&definitions);
    reader.values(&definitions);
    reader.events();
    reader.statuses(&definitions);
    reader.items(&definitions);
    reader.recipes(&definitions);
    reader.achievements(&definitions);
    reader.tables(&definitions, kept);
    reader.tests(&definitions);
    checked.functions = reader.finish_scripts();
    let Reader { model, diagnostics, references, facts, allowances, .. } = reader;
    let runs = kept.tables.iter().flatten().map(|table| table.references.clone()).chain([references.into()]);
    (checked.model, checked.diagnostics, checked.references) =
        (model.into(), diagnostics, References { groups: runs.collect() });
    kept.model = checked.model.clone();
    (facts, allowances)
}

impl Reader<'_> {
    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    fn allow(&mut self, definition: JsonValue<'_>, scope: Span) {
        if let Some(list) = definition.get("allow") {
            self.allowances.extend(allow::listed(list, Scope::Definition(scope)));
        }
    }

    /// Gives the name of the last pack.
    fn manifests(&mut self) -> Option<String> {
        let files = self.files;
        let mut name = None;
        self.excuse_all |= self.diagnostics.iter().any(|diagnostic| diagnostic.code == Code::NoData);
        self.excuse_all |= files.scripts.iter().any(|(_, script)| script.is_unreadable());
        for (layer, parsed) in &files.manifests {
            let root = parsed.document.root();
            name = root.text_of("name").filter(|_| layer + 1 == files.layers.len()).map(str::to_owned);
            // A pack cannot edit those under it, so it has to be able to silence them.
            let scope = Scope::Files(0..files.numbers[*layer].end);
            self.allowances
                .extend(root.get("allow").into_iter().flat_map(|list| allow::listed(list, scope.clone())));
            // What it meant to depend on may not have been loaded.
            let mentions_depends = parsed.document.text.content.to_lowercase().contains("depend");
            self.excuse_all |= parsed.document.text.is_unreadable();
            self.excuse_all |= mentions_depends
                && (parsed.document.broken || !root.get("depends").is_some_and(JsonValue::is_array));
            for MissingDependency { entry: folder, reason } in &files.layers[*layer].missing {
                let entry = root.list("depends").find(|entry| entry.str() == Some(folder)).unwrap_or(root);
                let message = format!("the pack {} cannot be loaded: {reason}", quoted(folder));
                let help = "name the folder of another pack, relative to this one, with / between its parts";
                self.report(Diagnostic::error(Code::MissingDependency, entry.span(), message).help(help));
                self.excuse_all = true;
            }
        }
        name
    }

    fn events(&mut self) {
        let files = self.files;
        for list in files.manifests.iter().filter_map(|(_, parsed)| parsed.document.root().get("events")) {
            let tables: Vec<_> = list.elements().filter_map(|event| self.event(event)).collect();
            self.model.events.get_or_insert_default().extend(tables);
        }
    }
}
