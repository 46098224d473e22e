//! Formulas and scripts: compiles them, resolves what they refer to and sums up what they may do.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use lootsmith_core::model::{Call, Effects, Formula, InputKind, Targets, ValueDefinition};
use lootsmith_core::script::Comparison;
use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, quoted};
use lootsmith_format::{FunctionInfo, Reference, Symbol};
use lootsmith_script::{Function, IdArgument, Library, Role, Type, Uses};
use lootsmith_source::json::JsonValue;

use super::Reader;

#[derive(Default)]
pub(super) struct Memory {
    effects: HashMap<(String, usize), Arc<Effects>>,
    /// The functions that get `ctx` as their first argument, whatever they call it.
    entries: BTreeSet<(String, usize)>,
    used: BTreeSet<String>,
    /// Whether any script may make a map with keys that its text does not show.
    pub computes_keys: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Draws {
    Allowed,
    Forbidden,
}

impl Reader<'_> {
    /// A pack without scripts or formulas never starts Rhai.
    fn with_library<T>(&mut self, work: impl FnOnce(&mut Self, &Library) -> T) -> T {
        let library = self
            .library
            .take()
            .unwrap_or_else(|| Library::compile(&self.files.scripts, &mut self.diagnostics));
        let result = work(self, &library);
        self.library = Some(library);
        result
    }

    /// The names that a formula mentions, without reporting anything.
    pub(super) fn variables_of(&mut self, text: &str) -> Vec<String> {
        let compiled =
            self.with_library(|_, library| library.formula(text, &|_, _| Span::default(), &mut Vec::new()));
        compiled.into_iter().flat_map(|formula| formula.uses.free_variables).map(|(name, _)| name).collect()
    }

    /// `None` if it has a fault.
    pub(super) fn formula(
        &mut self,
        node: JsonValue<'_>,
        key: &str,
        draws: Draws,
    ) -> Option<(Formula, Type)> {
        let text = node.str().or_else(|| node.bool().map(|_| node.raw()))?;
        let within =
            |start, end| if node.str().is_some() { node.span_within(start, end) } else { node.span() };
        self.with_library(|reader, library| {
            let before = reader.diagnostics.len();
            let compiled = library.formula(text, &within, &mut reader.diagnostics)?;
            let mut known = true;
            for (name, span) in &compiled.uses.free_variables {
                let quotes = reader.lacks_quotes(&compiled.uses, name, *span);
                let quotes = quotes.then(|| format!("text stands in quotes: \\\"{name}\\\""));
                known &= reader.variable(library, name, *span, quotes);
            }
            let is_input = |name: &String| compiled.uses.free_variables.iter().any(|(free, _)| free == name);
            let tests = compiled.uses.comparisons.iter();
            let tests = tests.filter(|test| test.is_quoted && !test.is_property && is_input(&test.name));
            reader.facts.comparisons.extend(tests.cloned());
            let mut faults = Vec::new();
            let result = compiled.check_types(text, &within, &|name| reader.type_of(name), &mut faults);
            reader.diagnostics.append(&mut faults);
            reader.resolve(library, &compiled.uses);
            let functions = library.reachable(&compiled.uses);
            let all_uses =
                || [&compiled.uses].into_iter().chain(functions.iter().map(|function| &function.uses));
            let refuse = |code, inner: Span, message: String, help: &str| {
                let diagnostic = Diagnostic::error(
                    code,
                    if node.span().contains(inner) { inner } else { node.span() },
                    message,
                )
                .help(help);
                if node.span().contains(inner) { diagnostic } else { diagnostic.related(inner, "here") }
            };
            if let Some(draw) = all_uses().find_map(|uses| uses.draws).filter(|_| draws == Draws::Forbidden) {
                let help =
                    "only \"rolls\" and \"count\" may draw; for a random gate, give the row a \"chance\"";
                reader.report(refuse(
                    Code::MisplacedDraw,
                    draw,
                    format!("the formula of {key} may not draw"),
                    help,
                ));
            }
            if let Some(action) = all_uses().find_map(|uses| uses.acts) {
                let help = "call this from a row's \"script\" or \"hook\" instead";
                reader.report(refuse(
                    Code::MisplacedAction,
                    action,
                    "a formula may not drop, roll or grant".into(),
                    help,
                ));
            }
            let effects = Arc::new(reader.effects(&compiled.uses, &functions));
            let sound = known && !reader.diagnostics[before..].iter().any(Diagnostic::is_error);
            sound.then(|| {
                (Formula { origin: node.span(), text: text.into(), effects, code: compiled.code() }, result)
            })
        })
    }

    /// The function that a `script` or a `hook` names.
    pub(super) fn call(&mut self, node: JsonValue<'_>, key: &str) -> Option<Call> {
        let (name, origin) = (node.str()?, node.span());
        let parameters: &[&str] = if key == "hook" { &["ctx", "drops"] } else { &["ctx"] };
        let signature = format!("fn {name}({})", parameters.join(", "));
        self.with_library(|reader, library| {
            let Some(function) =
                library.overloads(name).find(|function| function.parameters.len() == parameters.len())
            else {
                let diagnostic = match library.overloads(name).next() {
                    _ if library.is_unreadable(name) || reader.excuse_all => return None,
                    Some(other) => {
                        let message = format!(
                            "a {key} takes ({}), but \"{name}\" takes ({})",
                            parameters.join(", "),
                            other.parameters.join(", ")
                        );
                        Diagnostic::error(Code::WrongArguments, origin, message)
                            .related(other.span, "defined here")
                            .help(format!("write {signature}"))
                    }
                    None => {
                        let bare = name
                            .trim_end_matches("()")
                            .trim_end_matches(".rhai")
                            .rsplit('/')
                            .next()
                            .unwrap_or(name);
                        let near = reader
                            .suggester
                            .closest(bare, library.functions().map(|function| function.name.as_str()));
                        let help = Help::suggest_or(
                            near,
                            format!("write {signature} in a .rhai file under scripts/"),
                        );
                        Diagnostic::error(
                            Code::UnknownFunction,
                            origin,
                            format!("no function is called {}", quoted(name)),
                        )
                        .help(help)
                    }
                };
                reader.report(diagnostic);
                return None;
            };
            reader.references.push(Reference { span: origin, symbol: Symbol::Function(name.into()) });
            let id = (name.to_owned(), parameters.len());
            if reader.code.entries.insert(id.clone()) {
                let functions = [vec![function], library.reachable(&function.uses)].concat();
                let effects = Arc::new(reader.effects(&Uses::default(), &functions));
                reader.code.effects.insert(id.clone(), effects);
            }
            Some(Call { origin, name: name.into(), effects: reader.code.effects.get(&id)?.clone() })
        })
    }

    /// Checks every function, used or not, and hands them all to the model.
    pub(super) fn finish_scripts(&mut self) -> Vec<FunctionInfo> {
        if self.library.is_none() && self.files.scripts.is_empty() {
            return Vec::new();
        }
        let functions = self.with_library(|reader, library| {
            let mut faults = Vec::new();
            library.check_types(
                &|name| reader.type_of(name),
                &|function| reader.is_entry(function),
                &mut faults,
            );
            reader.diagnostics.append(&mut faults);
            library.functions().for_each(|function| reader.resolve(library, &function.uses));
            library.functions().for_each(|function| reader.check_function(library, function));
            let info = |function: &Function| FunctionInfo {
                name: function.name.clone(),
                parameters: function.parameters.clone(),
                span: function.span,
                used: reader.code.used.contains(&function.name),
            };
            library.functions().filter(|function| !function.is_closure()).map(info).collect()
        });
        if let Some(library) = self.library.take() {
            lootsmith_core::script::attach(&mut self.model, library.into_scripts(self.owned_ceilings.take()));
        }
        functions
    }

    fn is_entry(&self, function: &Function) -> bool {
        self.code.entries.contains(&(function.name.clone(), function.parameters.len()))
    }

    fn check_function(&mut self, library: &Library, function: &Function) {
        let tests = function.uses.comparisons.iter().filter(|test| test.is_quoted && test.is_property);
        self.facts.comparisons.extend(tests.cloned());
        let context = function.parameters.first().filter(|_| self.is_entry(function));
        for property in function.uses.properties.iter().filter(|property| property.name != "event") {
            if property.variable == "ctx" || Some(&property.variable) == context {
                self.variable(library, &property.name, property.span, None);
            } else {
                self.check_property(library, property);
            }
        }
        for (name, span) in &function.uses.free_variables {
            if library.defines(name) {
                self.references
                    .push(Reference { span: *span, symbol: Symbol::Function(name.as_str().into()) });
                continue;
            }
            let help = match name.as_str() {
                "ctx" => "add ctx to this function's parameters, and pass it in".to_owned(),
                _ if self.is_variable(name) => format!("in a script, write ctx.{name}"),
                _ if self.lacks_quotes(&function.uses, name, *span) => {
                    format!("text stands in quotes: \"{name}\"")
                }
                _ if self.model.items.find(name).is_some() => format!("an id stands in quotes: \"{name}\""),
                _ => format!("declare it first: let {name} = …;"),
            };
            self.report(
                Diagnostic::error(
                    Code::UnknownName,
                    *span,
                    format!("no variable is called {}", quoted(name)),
                )
                .help(help),
            );
        }
    }

    /// Whether the variable at this place is compared with something that holds text.
    fn lacks_quotes(&self, uses: &Uses, name: &str, span: Span) -> bool {
        let is_text = |test: &Comparison| {
            self.type_of(&test.name) == Type::Text
                || (test.is_property && matches!(&*test.name, "event" | "item"))
        };
        !self.is_variable(name)
            && uses.comparisons.iter().take(1000).any(|test| test.span == span && is_text(test))
    }

    pub(super) fn is_variable(&self, name: &str) -> bool {
        self.model.inputs.find(name).is_some() || self.value_types.contains_key(name)
    }

    /// Whether an input or a value has this name. Reports it if not, with `help` if the cause is known.
    fn variable(&mut self, library: &Library, name: &str, span: Span, help: Option<String>) -> bool {
        if self.is_variable(name) {
            self.references.push(Reference { span, symbol: Symbol::Name(name.into()) });
            return true;
        }
        if !self.is_excused(name) {
            let names = self.model.inputs.names().chain(self.value_types.keys().map(String::as_str));
            let help = help.map(Help::from).unwrap_or_else(|| match self.suggester.closest(name, names) {
                Some(near) => Help::suggest(near),
                None if name == "ctx" => "a formula reads inputs by their bare names, as in luck; pass them to a function one by one".into(),
                None if library.defines(name) => format!("to call the function, write {name}(…)").into(),
                None if self.model.items.find(name).is_some() => format!("an id stands in quotes, as in owned(\\\"{name}\\\")").into(),
                None => "declare it under \"inputs\" or \"values\"".into(),
            });
            self.report(
                Diagnostic::error(
                    Code::UnknownName,
                    span,
                    format!("no input or value is called {}", quoted(name)),
                )
                .help(help),
            );
        }
        false
    }

    fn type_of(&self, name: &str) -> Type {
        match self.model.inputs.get(name).map(|input| input.kind) {
            _ if name == "luck" => Type::Float,
            Some(InputKind::Int) => Type::Int,
            Some(InputKind::Float) => Type::Float,
            Some(InputKind::String) => Type::Text,
            Some(InputKind::Bool) => Type::Bool,
            None => self.value_types.get(name).copied().unwrap_or(Type::Unknown),
        }
    }

    /// Reports the literal ids that name nothing.
    fn resolve(&mut self, library: &Library, uses: &Uses) {
        self.facts.map_keys.extend(uses.keys.iter().cloned());
        self.code.computes_keys |= uses.computes_keys;
        self.references.extend(
            library
                .own_calls(uses)
                .map(|(name, span)| Reference { span, symbol: Symbol::Function(name.into()) }),
        );
        for IdArgument { role, name, span } in &uses.references {
            let mut item = None;
            match (role, name.as_deref()) {
                (_, None) | (Role::Drop, Some("nothing")) => {}
                (Role::Text, Some(text)) => drop(self.facts.script_texts.insert(text.to_owned())),
                (Role::Drop | Role::Owned(_), Some(name)) => item = self.item(name, *span),
                (Role::Roll, Some(name)) => drop(self.table(name, *span)),
                (Role::Grant | Role::HasStatus, Some(name)) => drop(self.status(name, *span)),
            }
            if let Role::Owned(ceiling) = role {
                let known = self.owned_ceilings.get_or_insert_default().entry(item).or_insert(*ceiling);
                *known = known.zip(*ceiling).map(|(a, b)| a.max(b));
            } else if *role == Role::HasStatus {
                self.owned_ceilings.get_or_insert_default();
            }
        }
    }

    fn effects(&mut self, own: &Uses, functions: &[&Function]) -> Effects {
        fn note<I>(targets: &mut Targets<I>, reference: &IdArgument, find: impl Fn(&str) -> Option<I>) {
            targets.computed |= reference.name.is_none();
            targets.named.extend(reference.name.as_deref().and_then(find).map(|id| (id, reference.span)));
        }
        self.code.used.extend(functions.iter().map(|function| function.name.clone()));
        let (model, mut effects, mut reads) = (&self.model, Effects::default(), BTreeSet::new());
        reads.extend(own.free_variables.iter().map(|(name, _)| name.as_str()));
        for uses in [own].into_iter().chain(functions.iter().map(|function| &function.uses)) {
            effects.draws |= uses.draws.is_some();
            // `ctx` may go by any name in a helper, so every property that could be an input counts.
            reads.extend(uses.properties.iter().map(|property| property.name.as_str()));
            if uses.indexes {
                reads.extend(model.inputs.names().chain(model.values.names()));
            }
            for reference in &uses.references {
                match reference.role {
                    Role::Drop => note(&mut effects.drops, reference, |name| model.items.find(name)),
                    Role::Roll => note(&mut effects.rolls, reference, |name| model.tables.find(name)),
                    Role::Grant => note(&mut effects.grants, reference, |name| model.statuses.find(name)),
                    Role::Owned(_) | Role::HasStatus => effects.asks = true,
                    Role::Text => {}
                }
            }
        }
        reads.retain(|name| self.is_variable(name));
        for value in reads.clone().into_iter().filter_map(|name| model.values.get(name)) {
            if let ValueDefinition::Formula(formula) = &value.definition {
                effects.asks |= formula.effects.asks;
                reads.extend(formula.effects.reads.iter().map(String::as_str));
            }
        }
        effects.reads = reads.into_iter().map(str::to_owned).collect();
        effects
    }
}
