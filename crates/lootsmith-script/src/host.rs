//! Runs scripts, hooks and formulas for the engine.

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_core::model::Call;
use lootsmith_core::script::{Entry, Returned, Scripts, Tape};
use lootsmith_core::{Fault, ItemId, Model, Origin, Stack, Value};
use rhai::{AST, Array, CallFnOptions, Dynamic, Engine, Map, Scope, Shared};

use crate::formula::Code;
use crate::lines::Lines;
use crate::session::{self, Called, Session};
use crate::{Library, api, errors};

/// Rhai recurses as deep as its limits allow, which takes more stack than a game's thread may have.
const STACK_NEEDED: usize = 32 << 20;

struct Host {
    engine: Engine,
    lines: Arc<Lines>,
    functions: AST,
    /// Where each function is defined, by name and number of parameters.
    places: BTreeMap<(String, usize), Origin>,
    ceilings: Option<BTreeMap<Option<ItemId>, Option<u64>>>,
}

impl Library {
    /// `ceilings` is `None` if nothing asks about the player. Otherwise it has, for each item that is asked for, the
    /// count past which all look alike; the key `None` stands for computed names.
    pub fn into_scripts(
        mut self,
        ceilings: Option<BTreeMap<Option<ItemId>, Option<u64>>>,
    ) -> Arc<dyn Scripts> {
        let places = self
            .functions()
            .map(|function| ((function.name.clone(), function.parameters.len()), function.span))
            .collect();
        self.module.build_index();
        let module = Shared::new(self.module);
        self.engine.register_global_module(module.clone());
        Arc::new(Host {
            engine: self.engine,
            lines: Arc::new(self.lines),
            functions: AST::new_from_module(module),
            places,
            ceilings,
        })
    }
}

impl Scripts for Host {
    fn run(&self, entry: Entry<'_>, tape: Tape) -> (Tape, Result<Returned, Box<Fault>>) {
        let context = tape.context.clone();
        let place = |call: &Call, arity| {
            self.places.get(&(call.name.to_string(), arity)).copied().unwrap_or(call.origin)
        };
        let mut scope = Scope::new();
        let (origin, code) = match entry {
            Entry::Script(call) => (place(call, 1), None),
            Entry::Hook(call, _) => (place(call, 2), None),
            Entry::Formula(formula) => (formula.origin, formula.code.downcast_ref::<Code>()),
        };
        for name in code.iter().flat_map(|code| &code.variables) {
            match context.read(name) {
                Some(Ok(value)) => drop(scope.push_constant_dynamic(name.as_str(), api::to_dynamic(value))),
                Some(Err(fault)) => return (tape, Err(fault)),
                None => {}
            }
        }
        let session =
            Session { tape, stop: None, lines: self.lines.clone(), origin, last_print: None, started: None };
        let call = || match (entry, code) {
            (Entry::Script(call), _) => self.call(call, vec![Dynamic::from(api::Context)]),
            (Entry::Hook(call, drops), _) => {
                self.call(call, vec![Dynamic::from(api::Context), to_array(&context.model, drops).into()])
            }
            (_, Some(code)) => self.engine.eval_ast_with_scope(&mut scope, &code.ast),
            (_, None) => Ok(Dynamic::UNIT),
        };
        // The result is read, and dropped, on the large stack too.
        stacker::maybe_grow(STACK_NEEDED, 2 * STACK_NEEDED, || {
            let (mut session, result) = session::run(session, call);
            let returned = match (result, entry) {
                (Err(error), _) => Err(errors::runtime(Some(&error), &mut session)),
                _ if session.stop.is_some() => Err(errors::runtime(None, &mut session)),
                (Ok(_), Entry::Script(_)) => Ok(Returned::Nothing),
                (Ok(value), Entry::Hook(..)) => {
                    to_stacks(&context.model, value, origin).map(Returned::Stacks)
                }
                (Ok(value), Entry::Formula(_)) => to_value(&value, origin).map(Returned::Value),
            };
            (session.tape, returned)
        })
    }

    fn owned_ceiling(&self, item: ItemId) -> Option<u64> {
        let ceiling =
            |key| self.ceilings.as_ref().and_then(|ceilings| ceilings.get(&key)).copied().unwrap_or(Some(0));
        Some(ceiling(Some(item))?.max(ceiling(None)?))
    }

    fn asks(&self) -> bool {
        self.ceilings.is_some()
    }
}

impl Host {
    fn call(&self, call: &Call, arguments: Vec<Dynamic>) -> Called<Dynamic> {
        let options = CallFnOptions::new().eval_ast(false);
        self.engine.call_fn_with_options(options, &mut Scope::new(), &self.functions, &call.name, arguments)
    }
}

fn to_array(model: &Model, drops: &[Stack]) -> Array {
    let entries = |stack: &Stack| {
        [("item".into(), model.items.name(stack.item).into()), ("count".into(), (stack.count as i64).into())]
    };
    drops.iter().map(|stack| Map::from(entries(stack)).into()).collect()
}

fn to_stacks(model: &Model, value: Dynamic, origin: Origin) -> Result<Vec<Stack>, Box<Fault>> {
    let fault = |found: String| {
        Fault::new(
            "script-error",
            origin,
            format!("a hook must return an array of #{{ item, count }}, but this one {found}"),
        )
    };
    let array: Array = value.flatten().try_cast_result().map_err(|value| {
        fault(format!("returns {}", api::describe(&value)))
            .help("end the function with the array, such as drops, and no semicolon")
    })?;
    let mut stacks = Vec::with_capacity(array.len());
    for entry in &array {
        let map =
            entry.read_lock::<Map>().ok_or_else(|| fault(format!("has {} in it", api::describe(entry))))?;
        let (Some(item), Some(count), 2) = (map.get("item"), map.get("count"), map.len()) else {
            let keys: Vec<_> = map.keys().take(5).map(|key| key.as_str()).collect();
            return Err(fault(format!("has a map with the keys [{}]", keys.join(", "))));
        };
        stacks.extend(api::stack(model, item, count, "a hook's count", origin)?);
    }
    Ok(stacks)
}

fn to_value(value: &Dynamic, origin: Origin) -> Result<Value, Box<Fault>> {
    let plain = value
        .as_bool()
        .map(Value::Bool)
        .or_else(|_| value.as_int().map(Value::Int))
        .or_else(|_| value.as_float().map(Value::Float));
    plain.or_else(|_| value.clone().into_string().map(|text| Value::Text(text.into()))).map_err(|_| {
        let help = match value.type_name() {
            "()" => "give every \"if\" an \"else\", and end a function without a semicolon",
            _ => "a range is written {\"min\": 1, \"max\": 3}, or between(1, 3)",
        };
        Fault::new("formula-result", origin, format!("this formula gives {}", api::describe(value)))
            .help(help)
    })
}
