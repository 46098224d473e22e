//! The compiled scripts of all loaded packs, and the questions that a front end asks about them.

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_core::script::Scripts;
use lootsmith_diagnostics::{Diagnostic, Span, Spanned, Suggester};
use rhai::Engine;

use crate::check::misused_result::{self, ResultUse};
use crate::check::types::{Type, TypeScope};
use crate::check::undropped_loot::{IdKind, LootFinder};
use crate::check::{changed_context, discarded_result, type_check, used_results};
use crate::positions::LineMap;
use crate::read::fingerprints::Fingerprints;
use crate::read::functions::{Function, FunctionTable};
use crate::read::uses::Uses;
use crate::read::{counting_hooks, seen_properties};
use crate::run::{Host, OwnedCeilings, SharedHost};
use crate::sandbox::built_ins;
use crate::sandbox::shareable::Shareable;

pub struct Library {
    pub(super) engine: Engine,
    pub(super) functions: FunctionTable,
    pub(super) lines: LineMap,
    pub(super) fingerprints: Fingerprints,
    pub(super) suggester: Suggester,
}

impl Library {
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.functions.iter()
    }

    /// The functions of this name, by their number of parameters.
    pub fn overloads<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Function> + use<'a> {
        self.functions.overloads(name)
    }

    /// Whether a script that did not compile seems to have a function of this name.
    pub fn is_unreadable(&self, name: &str) -> bool {
        self.functions.unreadable.contains(name)
    }

    /// Whether every function compiled. If so, what none of them has does not exist.
    pub fn is_complete(&self) -> bool {
        self.functions.unreadable.is_empty()
    }

    /// Whether any function makes a map that has the key `properties` and is not a stack.
    pub fn has_own_properties(&self) -> bool {
        self.functions.has_own_properties
    }

    pub fn defines(&self, name: &str) -> bool {
        self.overloads(name).next().is_some() || self.is_unreadable(name)
    }

    /// Whether one of Rhai's own types has this property, as an array has `len`.
    pub fn is_built_in_property(name: &str) -> bool {
        built_ins::has_property(name)
    }

    /// Whether Rhai reads this as the name of a variable, and not as a keyword or an expression.
    pub fn is_variable_name(name: &str) -> bool {
        rhai::is_valid_identifier(name)
            && rhai::Token::lookup_symbol_from_syntax(name).is_none()
            && rhai::is_valid_function_name(name)
    }

    /// The pack's functions that these uses lead to, directly or not.
    pub fn reachable<'a>(&'a self, uses: &'a Uses) -> Vec<&'a Function> {
        self.functions.reachable(uses)
    }

    /// The names of the properties that this hook can see, each with a place. `None` if it may see any.
    pub fn seen_properties<'a>(&'a self, hook: &'a Function) -> Option<BTreeMap<&'a str, Span>> {
        seen_properties::find(hook, &self.functions)
    }

    /// Whether this hook learns nothing about its drops but the number of stacks.
    pub fn only_counts_drops(&self, hook: &Function) -> bool {
        counting_hooks::only_counts_drops(hook, &self.functions)
    }

    /// The name in each call of one of the pack's functions.
    pub fn own_calls<'a>(&'a self, uses: &'a Uses) -> impl Iterator<Item = Spanned<&'a str>> {
        let calls = uses.calls.iter().filter(|call| self.defines(&call.name));
        calls.map(|call| Spanned { value: call.name.as_str(), span: call.span })
    }

    /// `globals` gives the types of the inputs and values. `is_entry` picks the functions whose first argument is
    /// `ctx`, whatever they call it.
    pub fn check_types(
        &self,
        globals: &dyn Fn(&str) -> Type,
        is_entry: &dyn Fn(&Function) -> bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        for function in self.functions.iter() {
            let context_name = match function.parameters.first() {
                Some(first) if is_entry(function) && first != "ctx" => Some(first.as_str()),
                _ => function.ctx_is_context.then_some("ctx"),
            };
            let scope = TypeScope::of_function(globals, context_name, function, self.functions.replaced);
            let locate = |position| self.lines.span(position).unwrap_or(function.span);
            type_check::check(&function.body, &scope, &locate, diagnostics);
            if let Some(context_name) = context_name {
                changed_context::check(&function.body, context_name, &locate, diagnostics);
            }
        }
    }

    /// Reports results that are thrown away, and results that are used though there are none. `is_entry` picks the
    /// scripts and hooks that rows and statuses name.
    pub fn check_results(
        &self,
        id_kind: &dyn Fn(&str) -> Option<IdKind>,
        is_entry: &dyn Fn(&Function) -> bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let is_hook = |function: &Function| function.parameters.len() == 2 && is_entry(function);
        let used = used_results::find(&self.functions, &is_hook);
        let loot_finder = LootFinder::new(&self.functions, id_kind);
        for function in self.functions.iter() {
            let result_use = if is_hook(function) {
                ResultUse::AsDrops
            } else if used.contains(&function.name) {
                ResultUse::Used
            } else {
                ResultUse::Ignored
            };
            let locate = |position| self.lines.span(position).unwrap_or(function.span);
            discarded_result::check(&function.body, &self.functions, &locate, diagnostics);
            misused_result::check(&function.body, result_use, &self.functions, &locate, diagnostics);
            let result_is_lost = result_use == ResultUse::Ignored && is_entry(function);
            loot_finder.check(function, result_is_lost, &locate, diagnostics);
        }
    }

    /// `ceilings` is `None` if no code asks about the player.
    pub fn into_scripts(self, ceilings: Option<OwnedCeilings>) -> Arc<dyn Scripts> {
        let host = Host::new(self.engine, self.functions, self.lines, self.fingerprints, ceilings);
        Arc::new(SharedHost(Shareable::new(host)))
    }
}
