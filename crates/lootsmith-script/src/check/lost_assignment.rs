//! A change to a part of a loop's variable, which is only a copy of the array's entry.

use lootsmith_diagnostics::{Code, Diagnostic};
use rhai::{ASTNode, Expr, Position, Stmt};

use crate::positions::Locate;
use crate::read::tree::{property_name, variable_name, walk};

struct Change {
    /// `None` if the changed part is not a plain property.
    property: Option<String>,
    position: Position,
}

impl Change {
    /// `property` is the part that is read, or `None` if that may be any part.
    fn is_seen_by_reading(&self, property: Option<&str>) -> bool {
        property.is_none() || self.property.is_none() || self.property.as_deref() == property
    }
}

/// The change is lost unless the loop then reads that part, or the whole variable.
pub(super) fn check(variable: &str, body: &[Stmt], locate: Locate<'_>) -> Option<Diagnostic> {
    let mut unread_change: Option<Change> = None;
    walk(body, &mut |path| {
        let [ancestors @ .., ASTNode::Expr(expression)] = path else { return };
        if variable_name(expression) != Some(variable) {
            return;
        }
        let property = match ancestors.last() {
            Some(ASTNode::Expr(Expr::Dot(dot, ..))) => property_name(&dot.rhs),
            _ => None,
        };
        match changed_object(ancestors) {
            Some(object) if std::ptr::eq(object, *expression) => {
                let property = property.map(str::to_owned);
                unread_change = Some(Change { property, position: expression.position() });
            }
            // A value that is read only to change the same variable is lost with it.
            Some(object) if variable_name(object) == Some(variable) => {}
            _ => {
                if unread_change.as_ref().is_some_and(|change| change.is_seen_by_reading(property)) {
                    unread_change = None;
                }
            }
        }
    });

    let span = locate(unread_change?.position);
    let message = format!("this changes \"{variable}\", which is only the loop's copy");
    let help = "build a new array, as in drops.map(|stack| { stack.count *= 2; stack })";
    Some(Diagnostic::warning(Code::LostAssignment, span, message).help(help))
}

/// The `a` of the innermost assignment among these nodes, if that has the form `a.b = …` or `a[b] = …`.
fn changed_object<'a>(ancestors: &[ASTNode<'a>]) -> Option<&'a Expr> {
    let target = ancestors.iter().rev().find_map(|node| match *node {
        ASTNode::Stmt(Stmt::Assignment(assignment)) => Some(&assignment.1.lhs),
        _ => None,
    })?;
    match target {
        Expr::Dot(chain, ..) | Expr::Index(chain, ..) => Some(&chain.lhs),
        _ => None,
    }
}
