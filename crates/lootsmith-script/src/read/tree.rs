//! Helpers for Rhai's syntax tree.
//!
//! Rhai nests a chain to the right: `a.b[0].c` has `a` as its `lhs` and the whole rest as its `rhs`.

use rhai::{AST, ASTFlags, ASTNode, Expr, FnCallExpr, Module, Position, ScriptFuncDef, Shared, Stmt};

/// Visits every node, including the value of a `break`, which Rhai's own walk leaves out. `visit` gets the path to the
/// node: its ancestors and then the node itself.
pub(crate) fn walk(statements: &[Stmt], visit: &mut dyn FnMut(&[ASTNode<'_>])) {
    fn on_node(path: &[ASTNode<'_>], visit: &mut dyn FnMut(&[ASTNode<'_>])) -> bool {
        visit(path);
        if let Some(ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))) = path.last() {
            value.walk(&mut Vec::new(), &mut |path: &[ASTNode<'_>]| on_node(path, visit));
        }
        true
    }
    for statement in statements {
        statement.walk(&mut Vec::new(), &mut |path: &[ASTNode<'_>]| on_node(path, visit));
    }
}

/// Rhai shows a function's statements only to a walk.
pub(crate) fn function_body(definition: &Shared<ScriptFuncDef>) -> Vec<Stmt> {
    let mut module = Module::new();
    module.set_script_fn(definition.clone());
    let mut body = Vec::new();
    AST::new_from_module(module).walk(&mut |path: &[ASTNode<'_>]| {
        if let [ASTNode::Stmt(statement)] = path {
            body.push((*statement).clone());
        }
        true
    });
    body
}

/// A call `f(a, b)` or an operator `a + b`, but not a method call.
pub(crate) fn as_call<'a>(node: &ASTNode<'a>) -> Option<&'a FnCallExpr> {
    match *node {
        ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _)) => Some(call),
        _ => None,
    }
}

/// A call `f(a, b)` or a method call `a.f(b)`, but not an operator.
pub(crate) struct NamedCall<'a> {
    pub name: &'a str,
    /// A method's object comes first.
    pub arguments: Vec<&'a Expr>,
    pub is_method: bool,
    pub position: Position,
}

impl<'a> NamedCall<'a> {
    /// The call at the end of this path, if there is one.
    pub fn at(path: &[ASTNode<'a>]) -> Option<Self> {
        let (node, ancestors) = path.split_last()?;
        let (call, position, object) = match *node {
            ASTNode::Expr(Expr::FnCall(call, position)) | ASTNode::Stmt(Stmt::FnCall(call, position)) => {
                (call, position, None)
            }
            ASTNode::Expr(method @ Expr::MethodCall(call, position)) => {
                (call, position, Some(method_object(method, ancestors.last())))
            }
            _ => return None,
        };
        if call.op_token.is_some() {
            return None;
        }
        let arguments = object.into_iter().chain(&call.args).collect();
        Some(Self { name: &call.name, arguments, is_method: object.is_some(), position: *position })
    }
}

/// In the middle of a chain, the object has no node of its own. The method call then stands for it.
fn method_object<'a>(method: &'a Expr, parent: Option<&ASTNode<'a>>) -> &'a Expr {
    match parent {
        Some(&ASTNode::Expr(Expr::Dot(dot, ..))) if std::ptr::eq(&dot.rhs, method) => &dot.lhs,
        _ => method,
    }
}

pub(crate) fn variable_name(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Variable(variable, ..) => Some(&variable.1),
        _ => None,
    }
}

pub(crate) fn property_name(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Property(property, _) => Some(&property.2),
        _ => None,
    }
}

pub(crate) fn text_literal(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::StringConstant(text, _) => Some(text),
        _ => None,
    }
}

pub(crate) fn number_literal(expression: &Expr) -> Option<f64> {
    match expression {
        Expr::IntegerConstant(value, _) => Some(*value as f64),
        Expr::FloatConstant(value, _) => Some(**value),
        _ => None,
    }
}

pub(crate) fn is_comparison(operator: &str) -> bool {
    matches!(operator, "<" | "<=" | ">" | ">=" | "==" | "!=")
}

/// The `a` of `a.b[0]`. Anything that is not a chain is its own first step.
pub(crate) fn first_step(chain: &Expr) -> &Expr {
    match chain {
        Expr::Dot(step, ..) | Expr::Index(step, ..) => &step.lhs,
        _ => chain,
    }
}

/// The `c` of `a.b[0].c`.
pub(crate) fn last_property(chain: &Expr) -> Option<&str> {
    match chain {
        Expr::Dot(step, ..) => last_property(&step.rhs),
        // With the flag `BREAK`, the right side is what stands in the brackets, and not a further step.
        Expr::Index(step, flags, _) if !flags.contains(ASTFlags::BREAK) => last_property(&step.rhs),
        _ => property_name(chain),
    }
}

/// The expressions that may give a block its value, if the block is only an expression or an `if`.
pub(crate) fn possible_results(statements: &[Stmt]) -> Option<Vec<&Expr>> {
    match statements {
        [Stmt::Expr(expression)] => Some(vec![expression]),
        [Stmt::Block(block)] => possible_results(block.statements()),
        [Stmt::If(flow, _)] => {
            let mut results = possible_results(flow.body.statements())?;
            results.extend(possible_results(flow.branch.statements())?);
            Some(results)
        }
        _ => None,
    }
}
