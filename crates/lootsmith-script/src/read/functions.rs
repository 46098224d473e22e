//! The functions that the packs' scripts define. They all share one namespace.

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_diagnostics::Span;
use rhai::{ScriptFuncDef, Shared, Stmt};

use super::uses::Uses;
use crate::sandbox::host_functions::Replaced;

pub struct Function {
    pub name: String,
    pub parameters: Vec<String>,
    pub span: Span,
    pub uses: Uses,
    /// False if a variable called `ctx` may hold something else here, as the parameter of `|ctx| ctx.count` does.
    pub ctx_is_context: bool,
    /// The number of its pack, in load order.
    pub(crate) layer: usize,
    pub(crate) definition: Shared<ScriptFuncDef>,
    pub(crate) body: Vec<Stmt>,
}

impl Function {
    pub fn is_closure(&self) -> bool {
        is_closure_name(&self.name)
    }
}

/// Rhai turns each closure into a function with a name like this.
pub(crate) fn is_closure_name(name: &str) -> bool {
    name.starts_with("anon$")
}

#[derive(Default)]
pub(crate) struct FunctionTable {
    functions: BTreeMap<Signature, Function>,
    /// The names of the functions in scripts that did not compile. A call of one is not reported as a further error.
    pub unreadable: BTreeSet<String>,
    pub replaced: Replaced,
    /// Whether any function makes a map that has the key `properties` and is not a stack.
    pub has_own_properties: bool,
}

/// Rhai tells functions apart by their name and their number of parameters.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Signature {
    name: String,
    arity: usize,
}

impl FunctionTable {
    /// Returns the function that this one replaces.
    pub fn insert(&mut self, function: Function) -> Option<Function> {
        let signature = Signature { name: function.name.clone(), arity: function.parameters.len() };
        self.has_own_properties |= function.uses.known_keys.has_own_properties;
        self.functions.insert(signature, function)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Function> {
        self.functions.values()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Function> {
        self.functions.values_mut()
    }

    pub fn into_functions(self) -> impl Iterator<Item = Function> {
        self.functions.into_values()
    }

    /// The functions of this name, by their number of parameters.
    pub fn overloads<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Function> + use<'a> {
        let first = Signature { name: name.to_owned(), arity: 0 };
        let last = Signature { name: name.to_owned(), arity: usize::MAX };
        self.functions.range(first..=last).map(|(_, function)| function)
    }

    /// The functions that these uses lead to, directly or not.
    pub fn reachable<'a>(&'a self, uses: &'a Uses) -> Vec<&'a Function> {
        let mut reached = Vec::new();
        let mut visited_names = BTreeSet::new();
        let mut pending = vec![uses];
        while let Some(uses) = pending.pop() {
            let called = uses.calls.iter().map(|call| &call.name);
            let passed_by_name = uses.free_variables.iter().map(|variable| &variable.value);
            for name in called.chain(&uses.closures).chain(passed_by_name) {
                if !visited_names.insert(name.as_str()) {
                    continue;
                }
                for function in self.overloads(name) {
                    reached.push(function);
                    pending.push(&function.uses);
                }
            }
        }
        reached
    }
}
