//! Finds the script functions that rows and statuses name, and checks every function.

use std::sync::Arc;

use lootsmith_core::model::{Call, Effects, PropertyId, Targets};
use lootsmith_core::script::Comparison;
use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, Spanned, quoted};
use lootsmith_format::{FunctionInfo, Symbol};
use lootsmith_script::{Function, IdKind, Library, Property, Uses, explain_foreign_variable};
use lootsmith_source::json::JsonValue;

use super::Reader;
use super::code::Signature;

#[derive(Clone, Copy)]
pub(super) enum CallKind {
    Script,
    Hook,
}

impl CallKind {
    fn key(self) -> &'static str {
        match self {
            Self::Script => "script",
            Self::Hook => "hook",
        }
    }

    fn parameters(self) -> &'static [&'static str] {
        match self {
            Self::Script => &["ctx"],
            Self::Hook => &["ctx", "drops"],
        }
    }
}

impl Reader<'_> {
    /// The function that a `script` or a `hook` names.
    pub(super) fn call(&mut self, json: JsonValue<'_>, kind: CallKind) -> Option<Call> {
        let name = json.str()?;
        let origin = json.span();
        self.with_library(|reader, library| {
            let fits = |function: &&Function| function.parameters.len() == kind.parameters().len();
            let Some(function) = library.overloads(name).find(fits) else {
                if !library.is_unreadable(name) && !reader.unread_names.may_be_any {
                    reader.report(reader.missing_function(library, name, origin, kind));
                }
                return None;
            };
            reader.add_reference(origin, Symbol::Function(name.into()));
            Some(Call { origin, name: name.into(), effects: reader.entry_effects(library, function) })
        })
    }

    /// Checks every function, used or not, and hands them all to the model.
    pub(super) fn finish_scripts(&mut self) -> Vec<FunctionInfo> {
        if self.code.library.is_none() && self.files.scripts.is_empty() {
            return Vec::new();
        }
        self.with_library(Self::check_functions);
        let Some(library) = self.code.library.take() else { return Vec::new() };
        let mut functions = Vec::new();
        for function in library.functions().filter(|function| !function.is_closure()) {
            functions.push(FunctionInfo {
                name: function.name.clone(),
                parameters: function.parameters.clone(),
                span: function.span,
                used: self.code.used_functions.contains(&function.name),
            });
        }
        lootsmith_core::script::attach(
            &mut self.model,
            library.into_scripts(self.code.owned_ceilings.take()),
        );
        functions
    }

    fn missing_function(&self, library: &Library, name: &str, origin: Span, kind: CallKind) -> Diagnostic {
        let parameters = kind.parameters().join(", ");
        if let Some(other) = library.overloads(name).next() {
            let given = other.parameters.join(", ");
            let message = format!("a {} takes ({parameters}), but \"{name}\" takes ({given})", kind.key());
            return Diagnostic::error(Code::WrongArguments, origin, message)
                .related(other.span, "defined here")
                .help(format!("write fn {name}({parameters})"));
        }
        // The author may have written a call or a path in place of the name.
        let without_ending = name.trim_end_matches("()").trim_end_matches(".rhai");
        let bare_name = without_ending.rsplit('/').next().unwrap_or(name);
        let near =
            self.suggester.closest(bare_name, library.functions().map(|function| function.name.as_str()));
        let help =
            Help::suggest_or(near, format!("write fn {name}({parameters}) in a .rhai file under scripts/"));
        Diagnostic::error(Code::UnknownFunction, origin, format!("no function is called {}", quoted(name)))
            .help(help)
    }

    fn entry_effects(&mut self, library: &Library, function: &Function) -> Arc<Effects> {
        let signature = Signature::of(function);
        if let Some(known) = self.code.entry_effects.get(&signature) {
            return known.clone();
        }
        let mut functions = vec![function];
        functions.extend(library.reachable(&function.uses));
        let mut effects = self.effects(&Uses::default(), &functions);
        effects.only_counts_drops = library.only_counts_drops(function);
        if function.parameters.len() == CallKind::Hook.parameters().len() && !self.model.properties.is_empty()
        {
            effects.seen_properties = self.seen_properties(library, function);
            let copies = functions.iter().flat_map(|function| &function.uses.known_keys.plain_copies);
            self.facts.plain_copies.insert(function.name.clone(), copies.copied().collect());
        }
        let effects = Arc::new(effects);
        self.code.entry_effects.insert(signature, effects.clone());
        effects
    }

    fn seen_properties(&self, library: &Library, hook: &Function) -> Targets<PropertyId> {
        let Some(names) = library.seen_properties(hook) else {
            return Targets { named: Vec::new(), computed: true };
        };
        let find = |(name, span)| Some(Spanned { value: self.model.properties.find(name)?, span });
        Targets { named: names.into_iter().filter_map(find).collect(), computed: false }
    }

    fn is_entry(&self, function: &Function) -> bool {
        self.code.entry_effects.contains_key(&Signature::of(function))
    }

    fn id_kind(&self, id: &str) -> Option<IdKind> {
        if self.model.items.find(id).is_some() {
            Some(IdKind::Item)
        } else {
            self.model.tables.find(id).map(|_| IdKind::Table)
        }
    }

    fn check_functions(&mut self, library: &Library) {
        let mut found = Vec::new();
        library.check_types(&|name| self.type_of(name), &|function| self.is_entry(function), &mut found);
        library.check_results(&|id| self.id_kind(id), &|function| self.is_entry(function), &mut found);
        self.diagnostics.append(&mut found);
        for function in library.functions() {
            self.resolve(library, &function.uses);
        }
        // This needs the keys and strings of all functions, which the loop above collects.
        for function in library.functions() {
            self.check_properties(library, function);
            self.check_free_variables(library, &function.uses);
        }
    }

    fn check_properties(&mut self, library: &Library, function: &Function) {
        let comparisons = function.uses.comparisons.iter();
        let is_about_context = |test: &&Comparison| {
            test.is_quoted && test.is_property && !self.is_ambiguous_key(function, &test.name)
        };
        let comparisons: Vec<_> = comparisons.filter(is_about_context).cloned().collect();
        self.facts.comparisons.extend(comparisons);
        let context_parameter = if self.is_entry(function) { function.parameters.first() } else { None };
        let checked = self.places_of_known_keys(library, &function.uses.known_keys);
        let is_unchecked =
            |property: &&Property| property.name != "event" && !checked.contains(&property.span);
        for property in function.uses.properties.iter().filter(is_unchecked) {
            let is_context = |variable: &String| match variable.as_str() {
                // A closure may still be given the context, so an input of this name counts as read.
                "ctx" => function.ctx_is_context || self.is_variable(&property.name),
                _ => Some(variable) == context_parameter,
            };
            if property.variable.as_ref().is_some_and(is_context) {
                self.check_variable(library, &property.name, property.span, None);
            } else {
                self.check_property(library, property);
            }
        }
    }

    /// In a function, a variable that is not declared can only be the name of another function.
    fn check_free_variables(&mut self, library: &Library, uses: &Uses) {
        for Spanned { value: name, span } in &uses.free_variables {
            if library.defines(name) {
                self.add_reference(*span, Symbol::Function(name.as_str().into()));
                continue;
            }
            let message = format!("no variable is called {}", quoted(name));
            let unknown = Diagnostic::error(Code::UnknownName, *span, message);
            let help = if name == "ctx" {
                "add ctx to this function's parameters, and pass it in".to_owned()
            } else if self.is_variable(name) {
                format!("in a script, write ctx.{name}")
            } else if self.lacks_quotes(uses, name, *span) {
                format!("text stands in quotes: \"{name}\"")
            } else if self.model.items.find(name).is_some() {
                format!("an id stands in quotes: \"{name}\"")
            } else if let Some(explained) = explain_foreign_variable(name, &unknown) {
                self.report(explained);
                continue;
            } else {
                format!("declare it first: let {name} = …;")
            };
            self.report(unknown.help(help));
        }
    }
}
