//! All the functions of the loaded packs, compiled into one namespace.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, Suggester, quoted};
use lootsmith_source::Text;
use rhai::{AST, ASTNode, Engine, Module, Position, ScriptFuncDef, Shared, Stmt};

use crate::lines::{Lines, MOST_LINES};
use crate::passages::Passages;
use crate::types::Typing;
use crate::{HOST_FUNCTIONS, Type, Uses, discarded_result, engine, errors, scan};

/// Rhai's keywords that are written like functions.
const KEYWORD_FUNCTIONS: [&str; 8] =
    ["print", "debug", "type_of", "call", "curry", "is_shared", "is_def_var", "is_def_fn"];

pub struct Library {
    pub(crate) engine: Engine,
    pub(crate) module: Module,
    pub(crate) lines: Lines,
    pub(crate) passages: Passages,
    functions: BTreeMap<(String, usize), Function>,
    /// The functions of scripts that did not compile. Calling one is no further fault.
    unreadable: BTreeSet<String>,
    suggester: Suggester,
}

pub struct Function {
    pub name: String,
    pub parameters: Vec<String>,
    pub span: Span,
    pub uses: Uses,
    layer: usize,
    definition: Shared<ScriptFuncDef>,
    pub(crate) body: Vec<Stmt>,
}

impl Function {
    pub fn is_closure(&self) -> bool {
        is_closure(&self.name)
    }
}

pub(crate) fn is_closure(name: &str) -> bool {
    name.starts_with("anon$")
}

impl Library {
    /// Each script comes with the number of its pack, in load order.
    pub fn compile(scripts: &[(usize, Arc<Text>)], diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut library = Self {
            engine: engine::build(),
            module: Module::new(),
            lines: Lines::default(),
            passages: Passages::default(),
            functions: BTreeMap::new(),
            unreadable: BTreeSet::new(),
            suggester: Suggester::default(),
        };
        for (layer, text) in scripts {
            let code = scan::code_only(&text.content);
            match library.parse(text, &code, diagnostics) {
                Some(ast) => {
                    library.passages.add_script(&text.content, &code, &ast);
                    library.add(*layer, text, &code, &ast, diagnostics);
                }
                None => {
                    library.unreadable.extend(scan::headings(&code).map(|heading| heading.name.to_owned()))
                }
            }
        }
        for function in library.functions.values() {
            library.module.set_script_fn(function.definition.clone());
            library.check_calls(&function.uses, diagnostics);
        }
        library
    }

    fn parse(&mut self, text: &Arc<Text>, code: &str, diagnostics: &mut Vec<Diagnostic>) -> Option<AST> {
        if let Some(fault) = text.fault() {
            diagnostics.push(fault);
            return None;
        }
        let slips = scan::slips(code, &|start, end| text.span(start, end));
        let Some(before) = self.lines.add(text) else {
            let message = format!("the scripts have more than {MOST_LINES} lines in all");
            diagnostics.push(
                Diagnostic::error(Code::Limit, text.span(0, 0), message)
                    .help("move lists of drops into data files"),
            );
            return None;
        };
        // A lone carriage return ends a line for an editor, but not for Rhai.
        let compiled = self
            .engine
            .compile("\n".repeat(before) + text.content.replace("\r\n", "\n").replace('\r', "\n").as_str());
        let end = text.content.trim_end().len();
        let place = |position| {
            self.lines.span(position).filter(|span| span.start as usize <= end).unwrap_or(text.span(end, end))
        };
        match &compiled {
            Err(error) if slips.is_empty() => diagnostics.push(errors::syntax(&error.0, place(error.1))),
            Ok(ast) => diagnostics.extend(ast.statements().iter().find(|statement| !statement.is_noop()).map(|statement| {
                Diagnostic::error(Code::TopLevelCode, place(statement.position()), "code outside a function never runs, and functions cannot see it")
                    .help("move it into a function; a constant goes under \"values\" in a data file, and is read as ctx.name")
            })),
            Err(_) => {}
        }
        diagnostics.extend(slips);
        compiled.ok().filter(|ast| ast.statements().iter().all(rhai::Stmt::is_noop))
    }

    fn add(&mut self, layer: usize, text: &Text, code: &str, ast: &AST, diagnostics: &mut Vec<Diagnostic>) {
        let headings: BTreeMap<_, _> =
            scan::headings(code).map(|heading| ((heading.name, heading.arity), heading.offset)).collect();
        for definition in ast.iter_fn_def() {
            let (name, parameters) = (
                definition.name.to_string(),
                definition.params.iter().map(ToString::to_string).collect::<Vec<_>>(),
            );
            let span = headings
                .get(&(&name, parameters.len()))
                .map_or(text.span(0, 0), |offset| text.span(*offset, offset + name.len()));
            if HOST_FUNCTIONS.iter().any(|host| host.split('(').next() == Some(&name)) {
                let message = format!("\"{name}\" is one of Lootsmith's own functions");
                diagnostics.push(
                    Diagnostic::error(Code::DuplicateId, span, message).help("give yours another name"),
                );
                continue;
            }
            let locate = |position: Position| self.lines.span(position).unwrap_or(span);
            let body = body_of(definition);
            let uses = Uses::read(&body, &parameters, &locate, diagnostics);
            let function = Function {
                name: name.clone(),
                parameters,
                span,
                uses,
                layer,
                definition: definition.clone(),
                body,
            };
            let Some(earlier) = self
                .functions
                .insert((name.clone(), function.parameters.len()), function)
                .filter(|earlier| !earlier.is_closure())
            else {
                continue;
            };
            diagnostics.push(if earlier.layer == layer {
                Diagnostic::error(
                    Code::DuplicateId,
                    span,
                    format!("the function \"{name}\" is defined twice"),
                )
                .related(earlier.span, "first here")
                .help("rename one: all of a pack's scripts share one namespace")
            } else {
                let message = format!(
                    "the function \"{name}\" replaces the one of an earlier pack, for that pack's tables too"
                );
                Diagnostic::warning(Code::OverriddenDefinition, span, message)
                    .related(earlier.span, "replaced")
                    .help("rename it, or allow \"overridden-definition\" in pack.json if that is meant")
            });
        }
    }

    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.functions.values()
    }

    /// The functions of this name, by their number of parameters.
    pub fn overloads<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Function> + use<'a> {
        self.functions
            .range((name.to_owned(), 0)..=(name.to_owned(), usize::MAX))
            .map(|(_, function)| function)
    }

    pub fn is_unreadable(&self, name: &str) -> bool {
        self.unreadable.contains(name)
    }

    /// Whether every script compiled, so that what none of them has does not exist.
    pub fn is_complete(&self) -> bool {
        self.unreadable.is_empty()
    }

    /// Whether one of Rhai's own types has this property, as an array has `len`.
    pub fn is_built_in_property(name: &str) -> bool {
        name == "tag" || natives().contains_key(&format!("get${name}"))
    }

    pub fn defines(&self, name: &str) -> bool {
        self.overloads(name).next().is_some() || self.is_unreadable(name)
    }

    /// The pack's functions that these uses lead to, directly or not.
    pub fn reachable<'a>(&'a self, uses: &'a Uses) -> Vec<&'a Function> {
        let (mut found, mut seen, mut pending) = (Vec::new(), BTreeSet::new(), vec![uses]);
        while let Some(uses) = pending.pop() {
            let called = uses
                .calls
                .iter()
                .map(|call| &call.name)
                .chain(&uses.closures)
                .chain(uses.free_variables.iter().map(|(name, _)| name));
            for function in
                called.filter(|name| seen.insert(name.as_str())).flat_map(|name| self.overloads(name))
            {
                found.push(function);
                pending.push(&function.uses);
            }
        }
        found
    }

    /// Every call of one of the pack's functions, as the name and its place.
    pub fn own_calls<'a>(&'a self, uses: &'a Uses) -> impl Iterator<Item = (&'a str, Span)> {
        uses.calls.iter().filter(|call| self.defines(&call.name)).map(|call| (call.name.as_str(), call.span))
    }

    /// `globals` gives the types of the inputs and values. `is_entry` picks the functions whose first argument is
    /// `ctx`, whatever they call it.
    pub fn check_types(
        &self,
        globals: &dyn Fn(&str) -> Type,
        is_entry: &dyn Fn(&Function) -> bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        for function in self.functions.values() {
            let locals = function.parameters.iter().map(|name| (name.clone(), Type::Unknown)).collect();
            let locate = |position| self.lines.span(position).unwrap_or(function.span);
            let context =
                function.parameters.first().filter(|_| is_entry(function)).map_or("ctx", String::as_str);
            Typing { globals, in_formula: false, context, locals }.check(
                &function.body,
                &locate,
                diagnostics,
            );
            discarded_result::check(self, &function.body, &locate, diagnostics);
        }
    }

    pub(crate) fn check_calls(&self, uses: &Uses, diagnostics: &mut Vec<Diagnostic>) {
        for call in uses
            .calls
            .iter()
            .filter(|call| !KEYWORD_FUNCTIONS.contains(&&*call.name) && !self.is_unreadable(&call.name))
        {
            let own: BTreeSet<_> =
                self.overloads(&call.name).map(|function| function.parameters.len()).collect();
            let native = natives().get(&call.name).cloned().unwrap_or_default();
            // A method of the script's own gets its object as `this`, not as an argument.
            if native.contains(&call.arguments)
                || own.contains(&(call.arguments - usize::from(call.is_method)))
            {
                continue;
            }
            let arities: Vec<_> = native.union(&own).map(usize::to_string).collect();
            diagnostics.push(if arities.is_empty() {
                Diagnostic::error(
                    Code::UnknownFunction,
                    call.span,
                    format!("no function is called {}", quoted(&call.name)),
                )
                .help(self.instead_of(&call.name))
            } else if own.contains(&call.arguments) {
                Diagnostic::error(
                    Code::WrongArguments,
                    call.span,
                    format!("\"{}\" is not a method", call.name),
                )
                .help(format!("write {}(object, …)", call.name))
            } else {
                let host = HOST_FUNCTIONS
                    .iter()
                    .find(|host| host.split('(').next() == Some(&call.name))
                    .map(|host| (*host).to_owned());
                let own = || {
                    self.overloads(&call.name)
                        .next()
                        .map(|function| format!("{}({})", function.name, function.parameters.join(", ")))
                };
                let message = format!(
                    "\"{}\" is given {}, but takes {}",
                    call.name,
                    lootsmith_diagnostics::wording::plural(call.arguments, "argument"),
                    arities.join(" or ")
                );
                Diagnostic::error(Code::WrongArguments, call.span, message).help(
                    host.or_else(own)
                        .map_or("add or remove arguments".into(), |form| format!("write {form}")),
                )
            });
        }
    }

    fn instead_of(&self, name: &str) -> Help {
        let hosts = || HOST_FUNCTIONS.iter().filter_map(|host| host.split('(').next());
        let known = hosts()
            .chain(self.functions.values().map(|function| function.name.as_str()))
            .chain(natives().keys().map(String::as_str));
        match name {
            "random" | "rand" | "rand_int" | "rand_float" | "randint" => {
                "there is no raw random number: use chance(p) or between(min, max)".into()
            }
            "sleep" | "timestamp" | "now" | "time" | "exit" => {
                "a script has no clock and cannot wait or exit; pass what it needs as an input".into()
            }
            "ceil" => Help::suggest("ceiling"),
            "not" => "write ! for \"not\"".into(),
            "pow" => "write a ** b".into(),
            _ => match self
                .suggester
                .closest(name, known)
                .or_else(|| hosts().find(|host| name.split('_').any(|part| part == *host)))
            {
                Some(meant) => Help::suggest(meant),
                None => format!("define it in a script with fn {name}(…)").into(),
            },
        }
    }
}

/// Rhai shows a function's statements only to a walk.
pub(crate) fn body_of(definition: &Shared<ScriptFuncDef>) -> Vec<Stmt> {
    let (mut module, mut body) = (Module::new(), Vec::new());
    module.set_script_fn(definition.clone());
    AST::new_from_module(module).walk(&mut |path: &[ASTNode<'_>]| {
        if let [ASTNode::Stmt(statement)] = path {
            body.push((*statement).clone());
        }
        true
    });
    body
}

pub(crate) fn is_native(name: &str) -> bool {
    natives().contains_key(name)
}

/// The numbers of arguments that each built-in function takes.
fn natives() -> &'static BTreeMap<String, BTreeSet<usize>> {
    static NATIVES: OnceLock<BTreeMap<String, BTreeSet<usize>>> = OnceLock::new();
    NATIVES.get_or_init(|| {
        let mut natives = BTreeMap::<_, BTreeSet<_>>::new();
        for (name, arity) in engine::build().collect_fn_metadata(
            None,
            |info| Some((info.metadata.name.to_string(), info.metadata.num_params)),
            true,
        ) {
            natives.entry(name).or_default().insert(arity);
        }
        natives
    })
}
