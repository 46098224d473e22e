//! An attempt to change a part of `ctx`, which can only be read.

use lootsmith_diagnostics::{Code, Diagnostic};
use rhai::{ASTNode, Expr, Stmt};

use crate::positions::Locate;
use crate::read::tree::{first_step, property_name, variable_name, walk};
use crate::sandbox::in_place;

/// `context_name` is what the function calls its `ctx`.
pub(crate) fn check(
    body: &[Stmt],
    context_name: &str,
    locate: Locate<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    walk(body, &mut |path| {
        let changed = match path.last() {
            Some(ASTNode::Stmt(Stmt::Assignment(assignment))) => &assignment.1.lhs,
            Some(ASTNode::Expr(chain)) if changes_property_in_place(chain) => chain,
            _ => return,
        };
        let (Expr::Dot(access, ..) | Expr::Index(access, ..)) = changed else { return };
        if variable_name(&access.lhs) != Some(context_name) {
            return;
        }
        let name = match first_step(&access.rhs) {
            Expr::StringConstant(name, _) => name.as_str(),
            key => property_name(key).unwrap_or("name"),
        };
        let message = format!("a script can read {context_name}, but cannot change it");
        let diagnostic = Diagnostic::warning(Code::LostAssignment, locate(access.lhs.position()), message);
        diagnostics.push(diagnostic.help(help(context_name, name)));
    });
}

/// What to write in place of a change to `ctx.name`.
pub(crate) fn help(context_name: &str, name: &str) -> String {
    let copy = format!("change a copy, as in let {name} = {context_name}.{name};");
    match name {
        "luck" => format!("{copy} to make the player luckier, grant(…) a status that adds luck"),
        _ => copy,
    }
}

/// Whether this has the form `a.b.trim()`.
fn changes_property_in_place(chain: &Expr) -> bool {
    let Expr::Dot(first, ..) = chain else { return false };
    let Expr::Dot(second, ..) = &first.rhs else { return false };
    property_name(&second.lhs).is_some()
        && matches!(&second.rhs, Expr::MethodCall(call, _) if in_place::always(&call.name) || in_place::on_text(&call.name))
}
