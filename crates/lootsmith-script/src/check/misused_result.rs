//! Code that uses the result of a function that has none, such as `roll` or `replace`.

use std::collections::BTreeSet;

use lootsmith_diagnostics::{Code, Diagnostic};
use rhai::{ASTNode, Expr, Stmt};

use crate::positions::Locate;
use crate::read::fate::{Fate, fate};
use crate::read::functions::FunctionTable;
use crate::read::tree::{NamedCall, last_property, variable_name, walk};
use crate::sandbox::in_place;

/// What becomes of the result of the code that is checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ResultUse {
    Ignored,
    Used,
    /// The code is a hook.
    AsDrops,
}

pub(crate) fn check(
    body: &[Stmt],
    result_use: ResultUse,
    functions: &FunctionTable,
    locate: Locate<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut texts = TextVariables::default();
    walk(body, &mut |path| {
        if let Some(ASTNode::Stmt(statement)) = path.last() {
            texts.note(statement);
        }
        let Some(call) = NamedCall::at(path) else { return };
        if functions.overloads(call.name).next().is_some() || functions.unreadable.contains(call.name) {
            return;
        }
        let misuse = match (fate(path, body), result_use) {
            (Fate::Discarded, _) | (Fate::Returned, ResultUse::Ignored) => None,
            (Fate::Returned, ResultUse::AsDrops) if call.name == "retain" => Some(removed_entries(&call)),
            _ if call.name == "retain" && is_assigned_to_object(&call, path) => Some(removed_entries(&call)),
            _ => missing_result(&call, &texts),
        };
        if let Some(Misuse { message, help }) = misuse {
            diagnostics
                .push(Diagnostic::warning(Code::MisusedResult, locate(call.position), message).help(help));
        }
    });
}

struct Misuse {
    message: String,
    help: String,
}

/// `None` if the call has a result.
fn missing_result(call: &NamedCall<'_>, texts: &TextVariables) -> Option<Misuse> {
    let name = call.name;
    let help = match name {
        "roll" => "the table is rolled after the script ends; to see or change its drops, use a hook",
        "drop" | "grant" | "print" | "debug" => "call it as a statement of its own",
        "for_each" => "to get a new array, use map",
        _ => {
            let object = call.arguments.first()?;
            let is_in_place = in_place::always(name) || (in_place::on_text(name) && texts.is_text(object));
            return is_in_place.then(|| changed_in_place(call));
        }
    };
    Some(Misuse { message: format!("{name} returns nothing, but its result is used"), help: help.to_owned() })
}

fn changed_in_place(call: &NamedCall<'_>) -> Misuse {
    let name = call.name;
    let arguments = if call.arguments.len() > 1 { "…" } else { "" };
    let help = match (in_place::copying_form(name), object_name(call)) {
        (Some(copying), _) => format!("write {copying}, which returns a changed copy"),
        (None, Some(object)) => {
            format!("write {object}.{name}({arguments}); as a statement of its own, and then use {object}")
        }
        (None, None) => {
            format!("change a variable and then use it, as in let x = …; x.{name}({arguments}); x")
        }
    };
    Misuse { message: format!("{name} works in place and returns nothing, but its result is used"), help }
}

fn removed_entries(call: &NamedCall<'_>) -> Misuse {
    let object = object_name(call).unwrap_or("drops");
    Misuse {
        message: "retain works in place, and returns the entries that it removed".to_owned(),
        help: format!("write {object}.filter(…) to get the entries that pass"),
    }
}

fn object_name<'a>(call: &NamedCall<'a>) -> Option<&'a str> {
    variable_name(call.arguments.first()?)
}

/// Whether the call at the end of the path has the form `a = a.call(…)`.
fn is_assigned_to_object(call: &NamedCall<'_>, path: &[ASTNode<'_>]) -> bool {
    let [.., ASTNode::Stmt(Stmt::Assignment(assignment)), ASTNode::Expr(Expr::Dot(..)), _] = path else {
        return false;
    };
    object_name(call).is_some_and(|object| variable_name(&assignment.1.lhs) == Some(object))
}

/// The variables that were declared with a text or with the item of a stack.
#[derive(Default)]
struct TextVariables(BTreeSet<String>);

impl TextVariables {
    fn note(&mut self, statement: &Stmt) {
        let Stmt::Var(declaration, ..) = statement else { return };
        let (variable, value, _) = &**declaration;
        if self.is_text(value) {
            self.0.insert(variable.name.to_string());
        } else {
            self.0.remove(variable.name.as_str());
        }
    }

    fn is_text(&self, expression: &Expr) -> bool {
        matches!(expression, Expr::StringConstant(..) | Expr::InterpolatedString(..))
            || matches!(last_property(expression), Some("item" | "event"))
            || variable_name(expression).is_some_and(|name| self.0.contains(name))
    }
}
