//! A `map` or `filter` whose new array is thrown away.

use lootsmith_diagnostics::{Code, Diagnostic};
use rhai::{ASTNode, Expr, Stmt};

use crate::positions::Locate;
use crate::read::closures::Closure;
use crate::read::fate::{Fate, fate};
use crate::read::functions::{Function, FunctionTable};
use crate::read::tree::{as_call, first_step, variable_name, walk};

pub(crate) fn check(
    body: &[Stmt],
    functions: &FunctionTable,
    locate: Locate<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    walk(body, &mut |path| {
        // With a closure that has side effects, `map` serves as a loop.
        if let Some(ASTNode::Expr(Expr::MethodCall(call, position))) = path.last()
            && let ("map" | "filter", [argument]) = (call.name.as_str(), &call.args[..])
            && fate(path, body) == Fate::Discarded
            && let Some(closure) = Closure::read(argument, functions)
            && !closure.has_side_effects(functions)
        {
            let name = &call.name;
            let message = format!("{name} makes a new array, and nothing uses it");
            let help = format!("keep the result, as in drops = drops.{name}(…), or end the function with it");
            diagnostics
                .push(Diagnostic::warning(Code::DiscardedResult, locate(*position), message).help(help));
        }
    });
}

impl Closure<'_> {
    fn has_side_effects(&self, functions: &FunctionTable) -> bool {
        let mut changes_variable = false;
        walk(&self.function.body, &mut |path| {
            if path.last().is_some_and(|node| self.may_change_outer_variable(node)) {
                changes_variable = true;
            }
        });
        changes_variable
            || acts_or_prints(self.function)
            || functions.reachable(&self.function.uses).into_iter().any(acts_or_prints)
    }

    fn may_change_outer_variable(&self, node: &ASTNode<'_>) -> bool {
        if let Some(call) = as_call(node) {
            // One of Rhai's own functions may change its first argument.
            return call.op_token.is_none() && call.args.first().is_some_and(|first| self.is_captured(first));
        }
        match node {
            ASTNode::Expr(Expr::ThisPtr(_)) => true,
            ASTNode::Stmt(Stmt::Assignment(assignment)) => self.is_captured(first_step(&assignment.1.lhs)),
            ASTNode::Expr(chain @ (Expr::Dot(..) | Expr::Index(..))) => {
                self.is_captured(first_step(chain)) && calls_method(chain)
            }
            _ => false,
        }
    }

    fn is_captured(&self, variable: &Expr) -> bool {
        variable_name(variable).is_some_and(|name| self.captures(name))
    }
}

fn acts_or_prints(function: &Function) -> bool {
    let prints = function.uses.calls.iter().any(|call| matches!(call.name.as_str(), "print" | "debug"));
    function.uses.acts.is_some() || prints
}

fn calls_method(chain: &Expr) -> bool {
    match chain {
        Expr::Dot(step, ..) | Expr::Index(step, ..) => calls_method(&step.lhs) || calls_method(&step.rhs),
        _ => matches!(chain, Expr::MethodCall(..)),
    }
}
