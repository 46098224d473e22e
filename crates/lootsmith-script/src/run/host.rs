//! The implementation of core's `Scripts` trait.

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_core::script::{Context, Entry, Returned, RunState, Scripts};
use lootsmith_core::support::stack;
use lootsmith_core::{Fault, ItemId};
use lootsmith_diagnostics::{Code, Span};
use rhai::{AST, Dynamic, Engine, Module, Scope, Shared};

use super::ceilings::OwnedCeilings;
use super::{faults, results};
use crate::positions::LineMap;
use crate::read::fingerprints::Fingerprints;
use crate::read::functions::FunctionTable;
use crate::sandbox::host_functions::ContextArgument;
use crate::sandbox::properties::Numbers;
use crate::sandbox::session::{self, FaultResult, Session, StopReason};
use crate::sandbox::shareable::Shareable;
use crate::sandbox::stack_guard::StackGuard;
use crate::sandbox::values::to_dynamic;

pub(crate) struct Host {
    engine: Engine,
    lines: Arc<LineMap>,
    fingerprints: Fingerprints,
    /// The functions that take `ctx`, by name.
    scripts: BTreeMap<String, EntryPoint>,
    /// The functions that take `ctx` and the drops, by name.
    hooks: BTreeMap<String, EntryPoint>,
    /// `None` if no code asks about the player.
    ceilings: Option<OwnedCeilings>,
}

/// The host as a model holds it.
pub(crate) struct SharedHost(pub Shareable<Host>);

pub(crate) struct CompiledFormula {
    pub ast: Shareable<AST>,
    /// The names to put in its scope.
    pub variables: Vec<String>,
}

/// A function's body, to be run as top-level code. If it were called as a function, Rhai would report a passed limit at
/// the caller, and the line of an endless loop would be lost.
struct EntryPoint {
    origin: Span,
    parameters: Vec<String>,
    body: AST,
}

/// Code that is ready to run.
struct Prepared<'a> {
    ast: &'a AST,
    /// The place to report if Rhai gives none.
    origin: Span,
}

struct FinishedRun {
    state: RunState,
    returned: FaultResult<Returned>,
    is_out_of_stack: bool,
}

impl Host {
    pub fn new(
        mut engine: Engine,
        functions: FunctionTable,
        lines: LineMap,
        fingerprints: Fingerprints,
        ceilings: Option<OwnedCeilings>,
    ) -> Self {
        functions.replaced.register_kept(&mut engine);
        #[cfg(target_family = "wasm")]
        crate::sandbox::stack_guard::watch_values(&mut engine, &functions);
        let mut module = Module::new();
        for function in functions.iter() {
            module.set_script_fn(function.definition.clone());
        }
        module.build_index();
        let module = Shared::new(module);
        engine.register_global_module(module.clone());

        let mut scripts = BTreeMap::new();
        let mut hooks = BTreeMap::new();
        for function in functions.into_functions() {
            let entry_points = match function.parameters.len() {
                1 => &mut scripts,
                2 => &mut hooks,
                _ => continue,
            };
            let body = AST::new(function.body, module.clone());
            entry_points.insert(
                function.name,
                EntryPoint { origin: function.span, parameters: function.parameters, body },
            );
        }
        Self { engine, lines: Arc::new(lines), fingerprints, scripts, hooks, ceilings }
    }

    fn run_here(&self, entry: Entry<'_>, state: RunState, guard: Option<StackGuard>) -> FinishedRun {
        let context = state.context.clone();
        let mut scope = Scope::new();
        let Prepared { ast, origin } = match self.prepare(entry, &context, &mut scope) {
            Ok(prepared) => prepared,
            Err(fault) => return FinishedRun { state, returned: Err(fault), is_out_of_stack: false },
        };
        let numbers = if matches!(entry, Entry::Hook(..)) { Numbers::Sums } else { Numbers::Single };
        let session = Session::new(state, self.lines.clone(), origin, numbers, guard);
        let evaluate = move || self.engine.eval_ast_with_scope::<Dynamic>(&mut scope, ast);

        let (mut session, result) = session::run(session, evaluate);
        let is_out_of_stack = matches!(session.stop, Some(StopReason::OutOfStack));
        let returned = match (session.stop.take(), result) {
            (Some(reason), result) => Err(faults::from_stop(reason, result.err().as_deref(), &session)),
            (None, Err(error)) => Err(faults::from_error(&error, &session)),
            (None, Ok(value)) => results::to_returned(entry, value, &context.model, origin),
        };
        FinishedRun { state: session.state, returned, is_out_of_stack }
    }

    /// Finds the code, and puts its arguments or variables in the scope.
    fn prepare<'a>(
        &'a self,
        entry: Entry<'a>,
        context: &Context,
        scope: &mut Scope<'_>,
    ) -> FaultResult<Prepared<'a>> {
        let not_compiled = |origin| Fault::new(Code::ScriptError, origin, "this code was not compiled");
        match entry {
            Entry::Script(call) => {
                let script = self.scripts.get(&*call.name).ok_or_else(|| not_compiled(call.origin))?;
                Ok(script.prepare([Dynamic::from(ContextArgument)], scope))
            }
            Entry::Hook(call, drops) => {
                let hook = self.hooks.get(&*call.name).ok_or_else(|| not_compiled(call.origin))?;
                let drops = results::stacks_to_array(&context.model, drops, &call.effects.seen_properties);
                Ok(hook.prepare([Dynamic::from(ContextArgument), drops.into()], scope))
            }
            Entry::Formula(formula) => {
                let compiled = formula
                    .code
                    .downcast_ref::<CompiledFormula>()
                    .ok_or_else(|| not_compiled(formula.origin))?;
                for name in &compiled.variables {
                    if let Some(value) = context.read(name) {
                        scope.push_constant_dynamic(name.as_str(), to_dynamic(value?));
                    }
                }
                Ok(Prepared { ast: &compiled.ast, origin: formula.origin })
            }
        }
    }
}

impl EntryPoint {
    fn prepare<const N: usize>(&self, arguments: [Dynamic; N], scope: &mut Scope<'_>) -> Prepared<'_> {
        for (name, argument) in self.parameters.iter().zip(arguments) {
            scope.push_dynamic(name.as_str(), argument);
        }
        Prepared { ast: &self.body, origin: self.origin }
    }
}

impl Scripts for SharedHost {
    fn run(&self, entry: Entry<'_>, state: RunState) -> (RunState, FaultResult<Returned>) {
        let guard = StackGuard::if_needed();
        let start = (guard.is_some() && stack::HAS_THREADS).then(|| state.clone());
        let mut run = self.0.run_here(entry, state, guard);
        // A run changes nothing but its state, so it can start again.
        if run.is_out_of_stack
            && let Some(start) = start
            && let Ok(second_run) = stack::with_large_stack(|| self.0.run_here(entry, start, None))
        {
            run = second_run;
        }
        (run.state, run.returned)
    }

    fn owned_ceiling(&self, item: ItemId) -> Option<u64> {
        match &self.0.ceilings {
            Some(ceilings) => ceilings.of(item),
            None => Some(0),
        }
    }

    fn asks(&self) -> bool {
        self.0.ceilings.is_some()
    }

    fn fingerprint(&self, code: &str) -> u64 {
        self.0.fingerprints.of(code)
    }
}
