//! A `map` or `filter` whose new array is thrown away.

use lootsmith_diagnostics::{Code, Diagnostic};
use rhai::{ASTNode, Expr, FnPtr, Stmt};

use crate::positions::Locate;
use crate::read::functions::{Function, FunctionTable};
use crate::read::tree::{as_call, first_step, variable_name, walk};

pub(crate) fn check(
    body: &[Stmt],
    functions: &FunctionTable,
    locate: Locate<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    walk(body, &mut |path| {
        let Some(ASTNode::Stmt(Stmt::Expr(expression))) = path.last() else { return };
        let mut last_step = &**expression;
        while let Expr::Dot(step, ..) = last_step {
            last_step = &step.rhs;
        }
        // With a closure that has side effects, `map` serves as a loop.
        if let Expr::MethodCall(call, position) = last_step
            && let ("map" | "filter", [argument]) = (call.name.as_str(), &call.args[..])
            && is_discarded(path, body)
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

/// Whether nothing uses the value of the node at the end of this path. The last statement of a block gives the block
/// its value, so for that one the question passes to what holds the block.
fn is_discarded(path: &[ASTNode<'_>], body: &[Stmt]) -> bool {
    let [ancestors @ .., node] = path else { return false };
    let ASTNode::Stmt(statement) = *node else {
        let is_statement = matches!(ancestors.last(), Some(ASTNode::Stmt(Stmt::Expr(_))));
        return is_statement && is_discarded(ancestors, body);
    };
    let is_last_of = |block: &[Stmt]| block.last().is_some_and(|last| std::ptr::eq(last, statement));
    let gives_value_to_parent = match ancestors.last() {
        None => return !is_last_of(body),
        Some(ASTNode::Stmt(Stmt::For(..) | Stmt::While(..) | Stmt::Do(..))) => false,
        Some(ASTNode::Stmt(Stmt::If(flow, _))) => {
            is_last_of(flow.body.statements()) || is_last_of(flow.branch.statements())
        }
        Some(ASTNode::Stmt(Stmt::Block(block)) | ASTNode::Expr(Expr::Stmt(block))) => {
            is_last_of(block.statements())
        }
        Some(_) => return false,
    };
    !gives_value_to_parent || is_discarded(ancestors, body)
}

struct Closure<'a> {
    function: &'a Function,
    /// The variables around it that it uses.
    captured: &'a [Expr],
}

impl<'a> Closure<'a> {
    fn read(expression: &'a Expr, functions: &'a FunctionTable) -> Option<Self> {
        let Expr::Stmt(block) = expression else { return Self::new(expression, &[], functions) };
        // Rhai turns a closure that captures variables into a block that shares them, and then binds them with `curry`.
        let [Stmt::Share(_), Stmt::Expr(last)] = block.statements() else { return None };
        let Expr::FnCall(curry, _) = &**last else { return None };
        let (pointer, captured) = curry.args.split_first()?;
        Self::new(pointer, captured, functions)
    }

    fn new(pointer: &Expr, captured: &'a [Expr], functions: &'a FunctionTable) -> Option<Self> {
        let Expr::DynamicConstant(pointer, _) = pointer else { return None };
        let function = functions.overloads(pointer.read_lock::<FnPtr>()?.fn_name()).next()?;
        Some(Self { function, captured })
    }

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
        let Some(name) = variable_name(variable) else { return false };
        self.captured.iter().any(|captured| variable_name(captured) == Some(name))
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
