//! What formulas and scripts share: the compiled library, the ids that code names, and the effects that it may have.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use lootsmith_core::model::{Effects, Targets};
use lootsmith_diagnostics::Spanned;
use lootsmith_format::Symbol;
use lootsmith_script::{Function, IdArgument, Library, OwnedCeilings, Role, Uses};

use super::Reader;

/// What is known so far of the pack's formulas and scripts.
#[derive(Default)]
pub(super) struct CodeState {
    /// `None` until it is needed, so that a pack without code never starts Rhai.
    pub library: Option<Library>,
    /// The functions that rows and statuses name. They get `ctx` as their first argument, whatever they call it.
    pub entry_effects: HashMap<Signature, Arc<Effects>>,
    pub used_functions: BTreeSet<String>,
    /// Whether any script may make a map with keys that its text does not show.
    pub computes_keys: bool,
    /// Whether a variable may hold the result of `item`.
    pub keeps_item: bool,
    /// Whether a variable may hold the properties of a stack.
    pub keeps_properties: bool,
    /// `None` if no code asks what the player has.
    pub owned_ceilings: Option<OwnedCeilings>,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Signature {
    name: String,
    parameter_count: usize,
}

impl Signature {
    pub fn of(function: &Function) -> Self {
        Self { name: function.name.clone(), parameter_count: function.parameters.len() }
    }
}

impl Reader<'_> {
    /// Lends the library beside the reader, and compiles it the first time.
    pub(super) fn with_library<T>(&mut self, work: impl FnOnce(&mut Self, &Library) -> T) -> T {
        let library = match self.code.library.take() {
            Some(library) => library,
            None => Library::compile(&self.files.scripts, &mut self.diagnostics),
        };
        let result = work(self, &library);
        self.code.library = Some(library);
        result
    }

    /// Records what the code refers to, and reports each literal id that names nothing.
    pub(super) fn resolve(&mut self, library: &Library, uses: &Uses) {
        self.facts.map_keys.extend(uses.keys.iter().cloned());
        self.code.computes_keys |= uses.computes_keys;
        self.code.keeps_item |= uses.known_keys.keeps_item;
        self.code.keeps_properties |= uses.known_keys.keeps_properties;
        self.check_known_keys(library, &uses.known_keys);
        for name in library.own_calls(uses) {
            self.add_reference(name.span, Symbol::Function(name.value.into()));
        }
        for argument in &uses.references {
            if let Some(name) = argument.name.as_deref() {
                self.resolve_id(argument, name);
            }
            self.note_question(argument);
        }
    }

    /// What the code and the functions that it calls may do. This also marks those functions as used.
    pub(super) fn effects(&mut self, own: &Uses, functions: &[&Function]) -> Effects {
        self.code.used_functions.extend(functions.iter().map(|function| function.name.clone()));
        let model = &self.model;
        let mut reads: BTreeSet<_> =
            own.free_variables.iter().map(|variable| variable.value.as_str()).collect();
        for uses in all_uses(own, functions) {
            // `ctx` may go by any name in a helper, so every property that could be an input counts.
            reads.extend(uses.properties.iter().map(|property| property.name.as_str()));
            if uses.indexes {
                reads.extend(model.inputs.names().chain(model.values.names()));
            }
        }
        let thresholds = all_uses(own, functions).flat_map(|uses| &uses.thresholds);
        let mut effects = Effects::of_reading(model, reads, thresholds);
        for uses in all_uses(own, functions) {
            effects.draws |= uses.draws.is_some();
            effects.drops_properties |= !uses.known_keys.drops_with_properties.is_empty();
            for argument in &uses.references {
                match argument.role {
                    Role::Drop => add_target(&mut effects.drops, argument, |name| model.items.find(name)),
                    Role::Roll => add_target(&mut effects.rolls, argument, |name| model.tables.find(name)),
                    Role::Grant => {
                        add_target(&mut effects.grants, argument, |name| model.statuses.find(name))
                    }
                    Role::LookUp => effects.reads_items = true,
                    Role::Owned { .. } | Role::HasStatus => {
                        effects.first_question.get_or_insert(argument.span);
                    }
                    Role::Text => {}
                }
            }
        }
        effects
    }

    fn resolve_id(&mut self, argument: &IdArgument, name: &str) {
        match argument.role {
            Role::Drop if name == "nothing" => {}
            Role::Drop | Role::LookUp | Role::Owned { .. } => {
                self.item(name, argument.span);
            }
            Role::Roll => {
                self.table(name, argument.span);
            }
            Role::Grant | Role::HasStatus => {
                self.status(name, argument.span);
            }
            Role::Text => {
                self.facts.script_texts.insert(name.to_owned());
            }
        }
    }

    /// Notes a call of `owned`, `gained` or `has_status`.
    fn note_question(&mut self, argument: &IdArgument) {
        match argument.role {
            Role::Owned { ceiling } => {
                let item = argument.name.as_deref().and_then(|name| self.model.items.find(name));
                let ceilings = self.code.owned_ceilings.get_or_insert_default();
                match item {
                    Some(item) => ceilings.add_named(item, ceiling),
                    None => ceilings.add_computed(ceiling),
                }
            }
            Role::HasStatus => {
                self.code.owned_ceilings.get_or_insert_default();
            }
            Role::Drop | Role::Roll | Role::Grant | Role::LookUp | Role::Text => {}
        }
    }
}

pub(super) fn all_uses<'a>(own: &'a Uses, functions: &'a [&Function]) -> impl Iterator<Item = &'a Uses> {
    std::iter::once(own).chain(functions.iter().map(|function| &function.uses))
}

fn add_target<I>(targets: &mut Targets<I>, argument: &IdArgument, find: impl Fn(&str) -> Option<I>) {
    let Some(name) = argument.name.as_deref() else {
        targets.computed = true;
        return;
    };
    if let Some(id) = find(name) {
        targets.named.push(Spanned { value: id, span: argument.span });
    }
}
