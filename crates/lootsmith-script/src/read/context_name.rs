//! Finds the functions in which a variable called `ctx` is the context.
//!
//! That holds for a parameter of a named function, and for a closure that captures such a parameter. It does not hold
//! for a closure's own parameter, a loop's variable or a `let`.

use std::collections::BTreeSet;

use rhai::{ASTNode, Stmt};

use super::closures::Closure;
use super::functions::FunctionTable;
use super::tree::walk;

pub(crate) fn mark_functions(functions: &mut FunctionTable) {
    let mut marked = BTreeSet::new();
    let mut pending: Vec<_> = functions.iter().filter(|function| !function.is_closure()).collect();
    while let Some(function) = pending.pop() {
        let mut declares_ctx = false;
        let mut capturing = Vec::new();
        walk(&function.body, &mut |path| match path.last() {
            Some(ASTNode::Stmt(statement)) => declares_ctx |= declared_variable(statement) == Some("ctx"),
            Some(ASTNode::Expr(expression)) => {
                if let Some(closure) = Closure::read(expression, functions)
                    && closure.captures("ctx")
                {
                    capturing.push(closure.function.name.clone());
                }
            }
            _ => {}
        });
        if !declares_ctx && marked.insert((function.name.clone(), function.parameters.len())) {
            pending.extend(capturing.iter().flat_map(|name| functions.overloads(name)));
        }
    }
    for function in functions.iter_mut() {
        function.ctx_is_context = marked.contains(&(function.name.clone(), function.parameters.len()));
    }
}

fn declared_variable(statement: &Stmt) -> Option<&str> {
    match statement {
        Stmt::Var(declaration, ..) => Some(&declaration.0.name),
        Stmt::For(for_loop, _) => Some(&for_loop.0.name),
        _ => None,
    }
}
