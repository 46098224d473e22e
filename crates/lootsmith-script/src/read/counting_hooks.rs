//! Finds the hooks that only count their drops, so that the odds need not list every set of drops for them.

use rhai::{ASTFlags, ASTNode, Expr, Stmt};

use super::functions::{Function, FunctionTable};
use super::tree::{self, as_call, property_name, variable_name};

/// Rhai has each of these as a method and as a property.
const COUNTING_NAMES: [&str; 2] = ["len", "is_empty"];

/// Whether each use of the hook's second parameter counts it or returns it. Any other use might look inside.
pub(crate) fn only_counts_drops(hook: &Function, functions: &FunctionTable) -> bool {
    let [_, drops] = &hook.parameters[..] else { return false };
    if COUNTING_NAMES.iter().any(|name| functions.overloads(name).next().is_some()) {
        return false;
    }
    let is_drops = |expression: &Expr| variable_name(expression) == Some(drops);
    let body = match &hook.body[..] {
        [before @ .., Stmt::Expr(result)] if is_drops(result) => before,
        all => all,
    };
    let mut only_counts = true;
    tree::walk(body, &mut |path| match path {
        [.., parent, ASTNode::Expr(variable)] if is_drops(variable) => {
            only_counts &= counts_or_returns(parent, variable);
        }
        // The walk gives the value of a `break` no parent.
        [ASTNode::Expr(variable)] if is_drops(variable) => only_counts = false,
        // A call such as `helper!()` can read its caller's variables.
        [.., node] => only_counts &= !as_call(node).is_some_and(|call| call.capture_parent_scope),
        [] => {}
    });
    only_counts
}

fn counts_or_returns(parent: &ASTNode<'_>, variable: &Expr) -> bool {
    match parent {
        ASTNode::Expr(Expr::Dot(dot, ..)) if std::ptr::eq(&dot.lhs, variable) => {
            let name = match &dot.rhs {
                Expr::MethodCall(call, _) if call.args.is_empty() => Some(call.name.as_str()),
                other => property_name(other),
            };
            name.is_some_and(|name| COUNTING_NAMES.contains(&name))
        }
        // With the flag `BREAK`, it is a `throw`, whose value a `catch` can get.
        ASTNode::Stmt(Stmt::Return(_, flags, _)) => !flags.contains(ASTFlags::BREAK),
        _ => false,
    }
}
