//! Compiles script files into a [`Library`].

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_diagnostics::wording::grouped;
use lootsmith_diagnostics::{Code, Diagnostic, Span, Suggester};
use lootsmith_source::Text;
use rhai::{ScriptFuncDef, Shared};

use super::library::Library;
use super::parse::{self, Batch, Tally, ValidScript};
use crate::check::{calls, literal_arguments};
use crate::positions::{LineMap, MAX_SCRIPT_LINES};
use crate::read::context_name;
use crate::read::fingerprints::Fingerprints;
use crate::read::functions::{Function, FunctionTable};
use crate::read::text::{code_only, function_headers};
use crate::read::tokens::foreign_function_names;
use crate::read::tree::function_body;
use crate::read::uses_reader::read_uses;
use crate::sandbox::{engine, host_functions};

pub struct ScriptFile {
    /// The number of its pack, in load order.
    pub layer: usize,
    pub text: Arc<Text>,
}

impl Library {
    pub fn compile(scripts: &[ScriptFile], diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut library = Self {
            engine: engine::build(),
            functions: FunctionTable::default(),
            lines: LineMap::default(),
            fingerprints: Fingerprints::default(),
            suggester: Suggester::default(),
        };
        let valid: Vec<_> =
            scripts.iter().filter_map(|script| library.check_script(script, diagnostics)).collect();
        let batches = parse::in_batches(&library.engine, &valid);
        let defined =
            batches.iter().flat_map(|batch| batch.ast.iter_fn_def()).map(|function| function.name.as_str());
        for name in defined.chain(library.functions.unreadable.iter().map(String::as_str)) {
            library.functions.replaced.note(name);
        }
        for batch in batches {
            library.add_batch(&batch, diagnostics);
        }
        context_name::mark_functions(&mut library.functions);

        let texts: BTreeMap<_, _> = valid.iter().map(|script| (script.text.number, &*script.text)).collect();
        for function in library.functions.iter() {
            let text = texts.get(&function.span.file).copied();
            calls::check(&function.uses, text, &library.functions, &library.suggester, diagnostics);
        }
        library
    }

    fn check_script(
        &mut self,
        script: &ScriptFile,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<ValidScript> {
        let text = &script.text;
        let code = code_only(&text.content);
        if let Some(lines_before) = self.reserve_lines(text, diagnostics)
            && let Some(ast) = parse::alone(&self.engine, text, &code, diagnostics)
        {
            self.fingerprints.add_script(&text.content, &code, &ast);
            let tally = Tally::of(&ast);
            return Some(ValidScript { layer: script.layer, text: text.clone(), code, lines_before, tally });
        }
        let names = function_headers(&code).map(|header| header.name);
        let foreign_names = foreign_function_names(&text.content, &code);
        self.functions.unreadable.extend(names.chain(foreign_names).map(str::to_owned));
        None
    }

    /// Returns the number of lines before the script.
    fn reserve_lines(&mut self, text: &Arc<Text>, diagnostics: &mut Vec<Diagnostic>) -> Option<usize> {
        if let Some(fault) = text.fault() {
            diagnostics.push(fault);
            return None;
        }
        let lines_before = self.lines.add(text);
        if lines_before.is_none() {
            let message =
                format!("the scripts have more than {} lines in all", grouped(MAX_SCRIPT_LINES as u64));
            let help = "move lists of drops into data files";
            diagnostics.push(Diagnostic::error(Code::Limit, text.span(0, 0), message).help(help));
        }
        lines_before
    }

    fn add_batch(&mut self, batch: &Batch<'_>, diagnostics: &mut Vec<Diagnostic>) {
        // Rhai's tree does not say where a function's name is.
        let mut name_spans = BTreeMap::new();
        for script in batch.scripts {
            for header in function_headers(&script.code) {
                let span = script.text.span(header.offset, header.offset + header.name.len());
                name_spans.insert((span.file, header.name, header.arity), span);
            }
        }
        for definition in batch.ast.iter_fn_def() {
            let script = batch.script_of(definition);
            let name_span =
                name_spans.get(&(script.text.number, definition.name.as_str(), definition.params.len()));
            let span = name_span.copied().unwrap_or(script.text.span(0, 0));
            self.add_function(script.layer, definition, span, diagnostics);
        }
    }

    fn add_function(
        &mut self,
        layer: usize,
        definition: &Shared<ScriptFuncDef>,
        span: Span,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let name = definition.name.to_string();
        if host_functions::usage(&name).is_some() && !self.functions.replaced.contains(&name) {
            let message = format!("\"{name}\" is one of Lootsmith's own functions");
            diagnostics
                .push(Diagnostic::error(Code::DuplicateId, span, message).help("give yours another name"));
            return;
        }

        let parameters: Vec<_> = definition.params.iter().map(ToString::to_string).collect();
        let body = function_body(definition);
        let locate = |position| self.lines.span(position).unwrap_or(span);
        let uses = read_uses(&body, &parameters, self.functions.replaced, &locate);
        literal_arguments::check(&body, &locate, diagnostics);

        let function = Function {
            name,
            parameters,
            span,
            uses,
            ctx_is_context: false,
            layer,
            definition: definition.clone(),
            body,
        };
        if let Some(earlier) = self.functions.insert(function)
            && !earlier.is_closure()
        {
            diagnostics.push(redefinition(&earlier, layer, span));
        }
    }
}

/// `layer` and `span` are those of the new definition.
fn redefinition(earlier: &Function, layer: usize, span: Span) -> Diagnostic {
    let name = &earlier.name;
    if earlier.layer == layer {
        return Diagnostic::error(
            Code::DuplicateId,
            span,
            format!("the function \"{name}\" is defined twice"),
        )
        .related(earlier.span, "first here")
        .help("rename one: all of a pack's scripts share one namespace");
    }
    let message =
        format!("the function \"{name}\" replaces the one of an earlier pack, for that pack's tables too");
    Diagnostic::warning(Code::OverriddenDefinition, span, message)
        .related(earlier.span, "replaced")
        .help("rename it, or allow \"overridden-definition\" in pack.json if that is meant")
}
