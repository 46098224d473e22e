//! A `map` or `filter` whose new array is thrown away.

use lootsmith_diagnostics::{Code, Diagnostic};
use rhai::{ASTNode, Expr, FnPtr, Stmt};

use crate::Library;
use crate::uses::{Locate, as_call, variable, walk};

pub(crate) fn check(library: &Library, body: &[Stmt], locate: Locate<'_>, diagnostics: &mut Vec<Diagnostic>) {
    walk(body, &mut |path| {
        let Some(ASTNode::Stmt(Stmt::Expr(expression))) = path.last() else { return };
        let mut last = &**expression;
        while let Expr::Dot(step, ..) = last {
            last = &step.rhs;
        }
        if let Expr::MethodCall(call, position) = last
            && let ("map" | "filter", [closure]) = (call.name.as_str(), &call.args[..])
            && is_discarded(path, body)
            && only_computes(library, closure)
        {
            let name = &call.name;
            let message = format!("{name} makes a new array, and nothing uses it");
            let help = format!("keep the result, as in drops = drops.{name}(…), or end the function with it");
            diagnostics
                .push(Diagnostic::warning(Code::DiscardedResult, locate(*position), message).help(help));
        }
    });
}

/// The last statement of a block gives the block its value, so the question passes up to what holds the block.
fn is_discarded(path: &[ASTNode<'_>], body: &[Stmt]) -> bool {
    let [ancestors @ .., node] = path else { return false };
    let ends = |block: &[Stmt]| matches!(node, ASTNode::Stmt(statement) if block.last().is_some_and(|last| std::ptr::eq(last, *statement)));
    let passed_up = |is_last: bool| !is_last || is_discarded(ancestors, body);
    match (node, ancestors.last()) {
        (ASTNode::Expr(_), Some(ASTNode::Stmt(Stmt::Expr(_)))) => passed_up(true),
        (ASTNode::Expr(_), _) => false,
        (_, None) => !ends(body),
        (_, Some(ASTNode::Stmt(Stmt::For(..) | Stmt::While(..) | Stmt::Do(..)))) => true,
        (_, Some(ASTNode::Stmt(Stmt::If(flow, _)))) => {
            passed_up(ends(flow.body.statements()) || ends(flow.branch.statements()))
        }
        (_, Some(ASTNode::Stmt(Stmt::Block(block)) | ASTNode::Expr(Expr::Stmt(block)))) => {
            passed_up(ends(block.statements()))
        }
        _ => false,
    }
}

/// Whether this is a closure that leaves no trace but its result. `map` also serves as a loop.
fn only_computes(library: &Library, closure: &Expr) -> bool {
    // Rhai wraps a closure that captures variables in a block that shares them.
    let (pointer, captured) = match closure {
        Expr::Stmt(block) => match block.statements() {
            [Stmt::Share(_), Stmt::Expr(curry)] => match &**curry {
                Expr::FnCall(curry, _) => curry.args.split_first().unwrap_or((closure, &[])),
                _ => return false,
            },
            _ => return false,
        },
        _ => (closure, &[][..]),
    };
    let Expr::DynamicConstant(pointer, _) = pointer else { return false };
    let Some(function) =
        pointer.read_lock::<FnPtr>().and_then(|found| library.overloads(found.fn_name()).next())
    else {
        return false;
    };
    let is_captured = |target: &Expr| {
        let root =
            if let Expr::Dot(chain, ..) | Expr::Index(chain, ..) = target { &chain.lhs } else { target };
        variable(root).is_some_and(|name| captured.iter().any(|other| variable(other) == Some(name)))
    };
    let mut changes = false;
    walk(&function.body, &mut |path| {
        changes |= match path.last() {
            Some(ASTNode::Expr(Expr::ThisPtr(_))) => true,
            Some(ASTNode::Stmt(Stmt::Assignment(assignment))) => is_captured(&assignment.1.lhs),
            Some(ASTNode::Expr(chain @ (Expr::Dot(..) | Expr::Index(..)))) => {
                is_captured(chain) && calls_method(chain)
            }
            // A function of Rhai's own may change its first argument.
            node => node.and_then(as_call).is_some_and(|(call, _)| {
                call.op_token.is_none()
                    && call.args.first().is_some_and(|first| variable(first).is_some() && is_captured(first))
            }),
        }
    });
    let mut reached = library.reachable(&function.uses).into_iter().chain([function]);
    !changes
        && reached.all(|function| {
            let prints = function.uses.calls.iter().any(|call| matches!(&*call.name, "print" | "debug"));
            function.uses.acts.is_none() && !prints
        })
}

fn calls_method(chain: &Expr) -> bool {
    match chain {
        Expr::Dot(step, ..) | Expr::Index(step, ..) => calls_method(&step.lhs) || calls_method(&step.rhs),
        _ => matches!(chain, Expr::MethodCall(..)),
    }
}
