//! Runs scripts, hooks and formulas for the engine.

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_core::script::{Context, Entry, Returned, RunState, Scripts};
use lootsmith_core::{Fault, ItemId, Model, Stack, Value};
use lootsmith_diagnostics::{Code, Span};
use rhai::{AST, Array, Dynamic, Engine, ImmutableString, Map, Scope, Shared};

use crate::formula::CompiledFormula;
use crate::library::body_of;
use crate::lines::Lines;
use crate::passages::Passages;
use crate::session::Session;
use crate::{Library, api, errors, session};

/// Rhai recurses as deep as its limits allow, which takes more stack than a game's thread may have.
const STACK_NEEDED: usize = 32 << 20;

struct Host {
    engine: Engine,
    lines: Arc<Lines>,
    passages: Passages,
    /// By name.
    scripts: BTreeMap<String, Body>,
    hooks: BTreeMap<String, Body>,
    ceilings: Option<BTreeMap<Option<ItemId>, Option<u64>>>,
}

/// A function, to be run as top-level code. Called as a function, Rhai would blame its caller for passing a limit,
/// and the line of an endless loop would be lost.
struct Body {
    origin: Span,
    parameters: Vec<ImmutableString>,
    code: AST,
}

impl Library {
    /// `ceilings` is `None` if nothing asks about the player. Otherwise it has, for each item that is asked for, the
    /// count past which all look alike; the key `None` stands for computed names.
    pub fn into_scripts(
        mut self,
        ceilings: Option<BTreeMap<Option<ItemId>, Option<u64>>>,
    ) -> Arc<dyn Scripts> {
        let places: BTreeMap<_, _> = self
            .functions()
            .map(|function| ((function.name.clone(), function.parameters.len()), function.span))
            .collect();
        self.module.build_index();
        let module = Shared::new(self.module);
        self.engine.register_global_module(module.clone());
        let functions = AST::new_from_module(module.clone());
        let bodies = |arity: usize| {
            let fitting = functions.iter_fn_def().filter(|function| function.params.len() == arity);
            fitting
                .filter_map(|function| {
                    let body = Body {
                        origin: *places.get(&(function.name.to_string(), arity))?,
                        parameters: function.params.to_vec(),
                        code: AST::new(body_of(function), module.clone()),
                    };
                    Some((function.name.to_string(), body))
                })
                .collect()
        };
        let (scripts, hooks) = (bodies(1), bodies(2));
        Arc::new(Host {
            engine: self.engine,
            lines: Arc::new(self.lines),
            passages: self.passages,
            scripts,
            hooks,
            ceilings,
        })
    }
}

impl Scripts for Host {
    fn run(&self, entry: Entry<'_>, tape: RunState) -> (RunState, Result<Returned, Box<Fault>>) {
        let context = tape.context.clone();
        let mut scope = Scope::new();
        let (origin, code) = match self.prepare(entry, &context, &mut scope) {
            Ok(prepared) => prepared,
            Err(fault) => return (tape, Err(fault)),
        };
        let session =
            Session { tape, stop: None, lines: self.lines.clone(), origin, last_print: None, started: None };
        let call = move || self.engine.eval_ast_with_scope::<Dynamic>(&mut scope, code);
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

    fn fingerprint(&self, code: &str) -> u64 {
        self.passages.fingerprint(code)
    }
}

impl Host {
    /// Fills the scope, and gives the code with the place to blame where Rhai names none.
    fn prepare<'a>(
        &'a self,
        entry: Entry<'a>,
        context: &Context,
        scope: &mut Scope<'_>,
    ) -> Result<(Span, &'a AST), Box<Fault>> {
        let missing = |origin| Fault::new(Code::ScriptError, origin, "this code was not compiled");
        let (call, body, drops) = match entry {
            Entry::Script(call) => (call, self.scripts.get(&*call.name), None),
            Entry::Hook(call, drops) => {
                (call, self.hooks.get(&*call.name), Some(to_array(&context.model, drops).into()))
            }
            Entry::Formula(formula) => {
                let code =
                    formula.code.downcast_ref::<CompiledFormula>().ok_or_else(|| missing(formula.origin))?;
                for name in &code.variables {
                    if let Some(value) = context.read(name).transpose()? {
                        scope.push_constant_dynamic(name.as_str(), api::to_dynamic(value));
                    }
                }
                return Ok((formula.origin, &code.ast));
            }
        };
        let body = body.ok_or_else(|| missing(call.origin))?;
        for (name, argument) in
            body.parameters.iter().zip([Dynamic::from(api::Context)].into_iter().chain(drops))
        {
            scope.push_dynamic(name.as_str(), argument);
        }
        Ok((body.origin, &body.code))
    }
}

fn to_array(model: &Model, drops: &[Stack]) -> Array {
    let entries = |stack: &Stack| {
        [("item".into(), model.items.name(stack.item).into()), ("count".into(), (stack.count as i64).into())]
    };
    drops.iter().map(|stack| Map::from(entries(stack)).into()).collect()
}

fn to_stacks(model: &Model, value: Dynamic, origin: Span) -> Result<Vec<Stack>, Box<Fault>> {
    let fault = |found: String| {
        Fault::new(
            Code::ScriptError,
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

fn to_value(value: &Dynamic, origin: Span) -> Result<Value, Box<Fault>> {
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
        Fault::new(Code::FormulaResult, origin, format!("this formula gives {}", api::describe(value)))
            .help(help)
    })
}
