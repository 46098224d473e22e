//! Compiles script files into a [`Library`].

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_diagnostics::{Code, Diagnostic, Span, Suggester};
use lootsmith_source::Text;
use rhai::{AST, Position, ScriptFuncDef, Shared};

use super::library::Library;
use crate::check::{calls, characters, literal_arguments, syntax_errors};
use crate::positions::{LineMap, MAX_LINES};
use crate::read::fingerprints::Fingerprints;
use crate::read::functions::{Function, FunctionTable};
use crate::read::text::{code_only, function_headers};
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
        for script in scripts {
            library.add_script(script.layer, &script.text, diagnostics);
        }
        for function in library.functions.iter() {
            calls::check(&function.uses, &library.functions, &library.suggester, diagnostics);
        }
        library
    }

    fn add_script(&mut self, layer: usize, text: &Arc<Text>, diagnostics: &mut Vec<Diagnostic>) {
        let code = code_only(&text.content);
        let Some(ast) = self.parse(text, &code, diagnostics) else {
            let names = function_headers(&code).map(|header| header.name.to_owned());
            self.functions.unreadable.extend(names);
            return;
        };
        self.fingerprints.add_script(&text.content, &code, &ast);

        // Rhai's tree does not say where a function's name is.
        let name_offsets: BTreeMap<_, _> =
            function_headers(&code).map(|header| ((header.name, header.arity), header.offset)).collect();
        for definition in ast.iter_fn_def() {
            let name = definition.name.as_str();
            let span = match name_offsets.get(&(name, definition.params.len())) {
                Some(&offset) => text.span(offset, offset + name.len()),
                None => text.span(0, 0),
            };
            self.add_function(layer, definition, span, diagnostics);
        }
    }

    /// `code` is the text without its comments and strings.
    fn parse(&mut self, text: &Arc<Text>, code: &str, diagnostics: &mut Vec<Diagnostic>) -> Option<AST> {
        if let Some(fault) = text.fault() {
            diagnostics.push(fault);
            return None;
        }
        let Some(lines_before) = self.lines.add(text) else {
            let message = format!("the scripts have more than {MAX_LINES} lines in all");
            let help = "move lists of drops into data files";
            diagnostics.push(Diagnostic::error(Code::Limit, text.span(0, 0), message).help(help));
            return None;
        };
        // A carriage return on its own ends a line for an editor, but not for Rhai.
        let content = text.content.replace("\r\n", "\n").replace('\r', "\n");
        let compiled = self.engine.compile("\n".repeat(lines_before) + content.as_str());

        let wrong_characters = characters::check(code, &|start, end| text.span(start, end));
        let ast = match compiled {
            Ok(ast) => match ast.statements().iter().find(|statement| !statement.is_noop()) {
                Some(statement) => {
                    diagnostics.push(top_level_code(self.span_within(text, statement.position())));
                    None
                }
                None => Some(ast),
            },
            Err(error) => {
                // A wrong character explains the error better than Rhai does.
                if wrong_characters.is_empty() {
                    let span = self.span_within(text, error.position());
                    diagnostics.push(syntax_errors::to_diagnostic(error.err_type(), span));
                }
                None
            }
        };
        diagnostics.extend(wrong_characters);
        ast
    }

    /// A position after the last token of the script becomes the end of that token.
    fn span_within(&self, text: &Text, position: Position) -> Span {
        let end = text.content.trim_end().len();
        match self.lines.span(position) {
            Some(span) if span.start as usize <= end => span,
            _ => text.span(end, end),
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
        if host_functions::usage(&name).is_some() {
            let message = format!("\"{name}\" is one of Lootsmith's own functions");
            diagnostics
                .push(Diagnostic::error(Code::DuplicateId, span, message).help("give yours another name"));
            return;
        }

        let parameters: Vec<_> = definition.params.iter().map(ToString::to_string).collect();
        let body = function_body(definition);
        let locate = |position| self.lines.span(position).unwrap_or(span);
        let uses = read_uses(&body, &parameters, &locate);
        literal_arguments::check(&body, &locate, diagnostics);

        let function = Function { name, parameters, span, uses, layer, definition: definition.clone(), body };
        if let Some(earlier) = self.functions.insert(function)
            && !earlier.is_closure()
        {
            diagnostics.push(redefinition(&earlier, layer, span));
        }
    }
}

fn top_level_code(span: Span) -> Diagnostic {
    let message = "code outside a function never runs, and functions cannot see it";
    let help =
        "move it into a function; a constant goes under \"values\" in a data file, and is read as ctx.name";
    Diagnostic::error(Code::TopLevelCode, span, message).help(help)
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
