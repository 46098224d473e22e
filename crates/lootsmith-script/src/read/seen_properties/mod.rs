//! Finds the properties that a hook can see, so that the odds need not follow the others.
//!
//! This follows the hook's stacks through variables, arrays, closures and helpers. The hook sees a property that it
//! names, as in `stack.properties.icy`. It sees them all if it does anything with a stack that is not known to be
//! blind, such as comparing it or turning it into text.
//!
//! The order of statements is ignored, and a function's variables of one name count as one. That may find too many
//! properties, but never too few. The host also hides the others from the running hook, so rolls and odds always agree.

mod calls;
mod code;
mod kinds;

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_diagnostics::Span;

use super::functions::{Function, FunctionTable};
use kinds::Kinds;

/// Code that needs more passes than this is taken to see everything.
const MOST_PASSES: usize = 30;

/// Each name comes with the place of a function that uses it. `None` if the hook may see any property.
pub(crate) fn find<'a>(hook: &'a Function, functions: &'a FunctionTable) -> Option<BTreeMap<&'a str, Span>> {
    let mut flow = Flow {
        functions,
        current: hook,
        reached: Vec::new(),
        reached_signatures: BTreeSet::new(),
        variables: BTreeMap::new(),
        this: Kinds::NONE,
        results: BTreeMap::new(),
        has_grown: false,
        named: BTreeMap::new(),
        sees_all: false,
    };
    flow.enter(hook, &[Kinds::OTHER, Kinds::STACKS]);
    for _ in 0..MOST_PASSES {
        flow.pass();
        if flow.sees_all {
            return None;
        }
        if !flow.has_grown {
            return Some(flow.named);
        }
    }
    None
}

struct Flow<'a> {
    functions: &'a FunctionTable,
    current: &'a Function,
    reached: Vec<&'a Function>,
    reached_signatures: BTreeSet<(&'a str, usize)>,
    /// By the function's name and their own.
    variables: BTreeMap<(&'a str, &'a str), Kinds>,
    /// What `this` may be, in any function.
    this: Kinds,
    /// By the function's name.
    results: BTreeMap<&'a str, Kinds>,
    /// Whether this pass has added to `variables`, `this` or `results`.
    has_grown: bool,
    named: BTreeMap<&'a str, Span>,
    sees_all: bool,
}

impl<'a> Flow<'a> {
    fn pass(&mut self) {
        self.has_grown = false;
        let mut index = 0;
        while let Some(&function) = self.reached.get(index) {
            self.current = function;
            let result = self.block(&function.body);
            self.add_result(result);
            index += 1;
        }
    }

    /// Notes a call, and gives what is known so far of its result. A parameter without an argument gets an index.
    fn enter(&mut self, function: &'a Function, arguments: &[Kinds]) -> Kinds {
        if self.reached_signatures.insert((&function.name, function.parameters.len())) {
            self.reached.push(function);
        }
        for (index, parameter) in function.parameters.iter().enumerate() {
            self.assign_in(function, parameter, arguments.get(index).copied().unwrap_or(Kinds::OTHER));
        }
        self.results.get(function.name.as_str()).copied().unwrap_or_default()
    }

    fn variable(&self, name: &str) -> Kinds {
        self.variable_in(self.current, name)
    }

    fn variable_in(&self, function: &Function, name: &str) -> Kinds {
        self.variables.get(&(function.name.as_str(), name)).copied().unwrap_or_default()
    }

    fn assign(&mut self, variable: &'a str, kinds: Kinds) {
        self.assign_in(self.current, variable, kinds);
    }

    fn assign_in(&mut self, function: &'a Function, variable: &'a str, kinds: Kinds) {
        self.has_grown |= grow(self.variables.entry((&function.name, variable)).or_default(), kinds);
    }

    fn bind_this(&mut self, kinds: Kinds) {
        self.has_grown |= grow(&mut self.this, kinds);
    }

    fn add_result(&mut self, kinds: Kinds) {
        self.has_grown |= grow(self.results.entry(&self.current.name).or_default(), kinds);
    }

    fn see(&mut self, property: &'a str) {
        self.named.entry(property).or_insert(self.current.span);
    }

    /// The code may look at all of this value.
    fn expose(&mut self, kinds: Kinds) {
        self.sees_all |= kinds.holds_properties();
    }

    /// An array with this entry. Stacks are not followed into an array of arrays.
    fn array_of(&mut self, entry: Kinds) -> Kinds {
        self.sees_all |= entry.may_be(Kinds::PROPERTIES | Kinds::STACKS);
        entry.where_it_is(Kinds::STACK, Kinds::STACKS)
    }

    /// A map with this value under this key.
    fn map_of(&mut self, key: &str, value: Kinds) -> Kinds {
        self.sees_all |= value.may_be(Kinds::STACK | Kinds::STACKS);
        self.sees_all |= value.may_be(Kinds::PROPERTIES) && key != "properties";
        Kinds::OTHER | value.where_it_is(Kinds::PROPERTIES, Kinds::STACK)
    }
}

/// Returns whether `known` has changed.
fn grow(known: &mut Kinds, more: Kinds) -> bool {
    let before = *known;
    *known |= more;
    *known != before
}
