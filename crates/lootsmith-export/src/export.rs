//! One export, from a checked pack to proven files.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use lootsmith_core::model::{InputId, Model};
use lootsmith_core::{Time, Value};
use lootsmith_diagnostics::Diagnostic;
use lootsmith_format::Checked;
use lootsmith_source::Located;
use serde::Serialize;

use crate::files::{Files, MANIFEST, Recipes, add_recipes, add_tables};
use crate::proof::Prover;
use crate::read_back::{check_components, read_back};
use crate::tables::ExportedTable;
use crate::{Game, Proof, Test, destination, ids, items, refusals, tables};

pub struct Options {
    pub game: Game,
    /// It has passed [`crate::check_namespace`]. The default is made from the pack's name.
    pub namespace: Option<String>,
    /// The inputs that the game does not choose.
    pub fixed: BTreeMap<InputId, Value>,
    /// Timed patches apply only with a time.
    pub at: Option<Time>,
}

/// A data pack that has been read back and compared with its source.
pub struct Export {
    pub(crate) files: Files,
    /// The id in the game, by the id in the pack.
    pub tables: IndexMap<String, String>,
    pub recipe_count: usize,
    pub inputs: Vec<ExportedInput>,
    pub proof: Proof,
    pub warnings: Vec<Diagnostic>,
}

/// An input that the game chooses.
#[derive(PartialEq)]
pub struct ExportedInput {
    pub name: String,
    pub test: Test,
    pub lowest: Value,
    pub highest: Value,
    /// What it is if the game has no value.
    pub absent: Value,
}

/// The JSON of the command.
#[derive(Serialize)]
pub struct ExportAnswer<'a> {
    pub files: Vec<&'a str>,
    pub tables: &'a IndexMap<String, String>,
    pub proof: Proof,
    pub diagnostics: Vec<Located>,
}

impl Export {
    /// The pack is in Lootsmith's own format, and has no errors. The error has every refusal and warning.
    pub fn new(source: &Checked, options: &Options) -> Result<Self, Vec<Diagnostic>> {
        let model = &source.model;
        let game = options.game;
        let mut found = Vec::new();
        refusals::find(model, options, &mut found);
        let mut tables = tables::compile_all(source.calculator(), options, &mut found);
        let mut forms = items::forms(model, &tables.items, &mut found);
        let mut recipes = Recipes::new(model, game, &mut found);
        forms.append(&mut recipes.forms);
        check_components(model, &forms, game, &mut found);
        let mut found = stop_at_errors(found)?;

        let namespace =
            options.namespace.clone().unwrap_or_else(|| ids::namespace_of_pack(source.name.as_deref()));
        let mut files = Files::default();
        let description = format!("{}, exported by Lootsmith", source.name.as_deref().unwrap_or(&namespace));
        files.add(MANIFEST, &game.manifest(&description));
        let table_ids = add_tables(&mut files, model, &mut tables, &forms, &namespace, game);
        let recipe_count = add_recipes(&mut files, model, &recipes, &namespace);

        let exported = read_back(&files, &forms, game);
        let prover = Prover {
            source,
            exported: &exported,
            tables: &tables.list,
            table_ids: &table_ids,
            forms: &forms,
        };
        let proof = prover.prove(&mut found);
        let mut warnings = stop_at_errors(found)?;
        prover.find_hazards(&mut warnings);
        destination::add_record(&mut files);
        Ok(Self {
            files,
            tables: table_ids
                .into_iter()
                .map(|(table, id)| (model.tables.name(table).to_owned(), id))
                .collect(),
            recipe_count,
            inputs: exported_inputs(model, &tables.list),
            proof,
            warnings,
        })
    }

    /// The text of each file, by its path in the data pack.
    pub fn files(&self) -> &BTreeMap<String, String> {
        &self.files.0
    }

    pub fn answer(&self, source: &Checked) -> ExportAnswer<'_> {
        ExportAnswer {
            files: self.files.0.keys().map(String::as_str).collect(),
            tables: &self.tables,
            proof: self.proof,
            diagnostics: self.warnings.iter().map(|warning| Located::new(warning, &source.sources)).collect(),
        }
    }
}

fn stop_at_errors(mut found: Vec<Diagnostic>) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
    lootsmith_diagnostics::sort(&mut found);
    if found.iter().any(Diagnostic::is_error) { Err(found) } else { Ok(found) }
}

fn exported_inputs(model: &Model, tables: &[ExportedTable]) -> Vec<ExportedInput> {
    let mut axes: Vec<_> = tables.iter().flat_map(|table| &table.grid.axes).collect();
    axes.sort_by_key(|axis| axis.input);
    let mut inputs = Vec::new();
    for axis in axes {
        let input = ExportedInput {
            name: model.inputs.name(axis.input).to_owned(),
            test: axis.test.clone(),
            lowest: axis.value(model, 0),
            highest: axis.value(model, axis.steps.len() - 1),
            absent: axis.value(model, axis.absent),
        };
        if !inputs.contains(&input) {
            inputs.push(input);
        }
    }
    inputs
}
