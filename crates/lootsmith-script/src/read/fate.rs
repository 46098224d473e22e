//! What becomes of the value of an expression or a statement.

use std::ptr;

use rhai::{ASTFlags, ASTNode, Expr, Stmt};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    Discarded,
    /// It is the result of its function, so the callers decide.
    Returned,
    Used,
}

/// The fate of the node at the end of this path. `body` is the function or formula that is being walked.
pub(crate) fn fate(path: &[ASTNode<'_>], body: &[Stmt]) -> Fate {
    let [ancestors @ .., node] = path else { return Fate::Used };
    let decided = match *node {
        ASTNode::Stmt(statement) => fate_of_statement(statement, ancestors.last(), body),
        ASTNode::Expr(expression) => fate_of_expression(expression, ancestors.last()),
        _ => Some(Fate::Used),
    };
    decided.unwrap_or_else(|| fate(ancestors, body))
}

/// `None` if the value becomes that of the parent, as for the last statement of a block.
fn fate_of_statement(statement: &Stmt, parent: Option<&ASTNode<'_>>, body: &[Stmt]) -> Option<Fate> {
    let is_last_of = |block: &[Stmt]| block.last().is_some_and(|last| ptr::eq(last, statement));
    let gives_value_to_parent = match parent {
        None if is_last_of(body) => return Some(Fate::Returned),
        Some(ASTNode::Stmt(Stmt::If(flow, _))) => {
            is_last_of(flow.body.statements()) || is_last_of(flow.branch.statements())
        }
        Some(ASTNode::Stmt(Stmt::TryCatch(flow, _))) => is_last_of(flow.body.statements()),
        Some(ASTNode::Stmt(Stmt::Block(block)) | ASTNode::Expr(Expr::Stmt(block))) => {
            is_last_of(block.statements())
        }
        _ => false,
    };
    if gives_value_to_parent { None } else { Some(Fate::Discarded) }
}

/// `None` if the value becomes that of the parent, as for the last step of a chain.
fn fate_of_expression(expression: &Expr, parent: Option<&ASTNode<'_>>) -> Option<Fate> {
    let gives_value_to_parent = match parent {
        // With the flag `BREAK`, it is a `throw`.
        Some(ASTNode::Stmt(Stmt::Return(_, flags, _))) if !flags.contains(ASTFlags::BREAK) => {
            return Some(Fate::Returned);
        }
        Some(ASTNode::Stmt(Stmt::Expr(_))) => true,
        Some(ASTNode::Stmt(Stmt::Switch(switch, _))) => {
            let (_, cases) = &**switch;
            cases.expressions.iter().any(|case| ptr::eq(&case.rhs, expression))
        }
        Some(ASTNode::Expr(Expr::Dot(step, ..))) => ptr::eq(&step.rhs, expression),
        // With the flag `BREAK`, the right side is what stands in the brackets, and not a further step.
        Some(ASTNode::Expr(Expr::Index(step, flags, _))) => {
            !flags.contains(ASTFlags::BREAK) && ptr::eq(&step.rhs, expression)
        }
        Some(ASTNode::Expr(Expr::Coalesce(options, _))) => {
            options.last().is_some_and(|last| ptr::eq(last, expression))
        }
        _ => false,
    };
    if gives_value_to_parent { None } else { Some(Fate::Used) }
}
