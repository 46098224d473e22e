//! Goes through a function or formula, and checks each call and each loop.

use lootsmith_diagnostics::Diagnostic;
use rhai::{ASTNode, Expr, Stmt};

use super::lost_assignment;
use super::operand_types::CallSite;
use super::types::TypeScope;
use crate::positions::Locate;
use crate::read::tree::{as_call, walk};

pub(crate) fn check(
    statements: &[Stmt],
    scope: &TypeScope<'_>,
    locate: Locate<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    walk(statements, &mut |path| {
        let [ancestors @ .., node] = path else { return };
        let diagnostic = match *node {
            ASTNode::Expr(Expr::FnCall(call, position)) | ASTNode::Stmt(Stmt::FnCall(call, position)) => {
                let outer = ancestors.last().and_then(as_call);
                CallSite { scope, call, outer, span: locate(*position), locate }.check()
            }
            ASTNode::Stmt(Stmt::For(for_loop, _)) => {
                let (variable, _, flow) = &**for_loop;
                lost_assignment::check(&variable.name, flow.body.statements(), locate)
            }
            _ => None,
        };
        if let Some(diagnostic) = diagnostic {
            diagnostics.push(diagnostic);
        }
    });
}
