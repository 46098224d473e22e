//! Faults that show in the types of a script's expressions, as far as those can be told.

use std::collections::BTreeMap;

use lootsmith_diagnostics::{Code, Diagnostic};
use rhai::{ASTNode, Expr, FnCallExpr, Stmt};

use crate::misuse::Site;
use crate::uses::{Locate, as_call, results, variable, walk};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Int,
    Float,
    Text,
    Bool,
    Unknown,
}

impl Type {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Int | Self::Float)
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Int | Self::Float => "a number",
            Self::Text => "text",
            Self::Bool => "true or false",
            Self::Unknown => "a value",
        }
    }
}

pub(crate) fn compares(operator: &str) -> bool {
    matches!(operator, "<" | "<=" | ">" | ">=" | "==" | "!=")
}

pub(crate) struct Typing<'a> {
    /// The types of the inputs and values.
    pub globals: &'a dyn Fn(&str) -> Type,
    pub in_formula: bool,
    /// What the function calls its `ctx`.
    pub context: &'a str,
    pub locals: BTreeMap<String, Type>,
}

impl Typing<'_> {
    pub fn check(&mut self, statements: &[Stmt], locate: Locate<'_>, diagnostics: &mut Vec<Diagnostic>) {
        walk(statements, &mut |path| self.learn(path));
        walk(statements, &mut |path| {
            let [ancestors @ .., node] = path else { return };
            if let Some((call, position)) = as_call(node) {
                let outer = ancestors.last().and_then(as_call).map(|(outer, _)| outer);
                diagnostics
                    .extend(Site { typing: self, call, outer, span: locate(position), locate }.fault());
            }
            if let ASTNode::Stmt(Stmt::For(each, _)) = node {
                diagnostics.extend(lost_assignment(&each.0.name, each.2.body.statements(), locate));
            }
        });
    }

    /// A variable has a type only if everything put in it has that type.
    fn learn(&mut self, path: &[ASTNode<'_>]) {
        let (name, given) = match path.last() {
            Some(ASTNode::Stmt(Stmt::Var(declaration, ..))) => {
                (declaration.0.name.as_str(), self.of(&declaration.1))
            }
            Some(ASTNode::Stmt(Stmt::Assignment(assignment))) => {
                (variable(&assignment.1.lhs).unwrap_or_default(), self.of(&assignment.1.rhs))
            }
            Some(ASTNode::Stmt(Stmt::For(each, _))) => {
                let counts = matches!(&each.2.expr, Expr::FnCall(range, _) if matches!(range.name.as_str(), ".." | "..="));
                (each.0.name.as_str(), if counts { Type::Int } else { Type::Unknown })
            }
            _ => return,
        };
        let known = self.locals.entry(name.to_owned()).or_insert(given);
        *known = if *known == given { given } else { Type::Unknown };
    }

    pub fn of_block(&self, statements: &[Stmt]) -> Type {
        match statements {
            [Stmt::FnCall(call, _)] => self.of_call(call),
            _ => common(results(statements).into_iter().flatten().map(|result| self.of(result))),
        }
    }

    pub fn of(&self, expression: &Expr) -> Type {
        match expression {
            Expr::IntegerConstant(..) => Type::Int,
            Expr::FloatConstant(..) => Type::Float,
            Expr::StringConstant(..) => Type::Text,
            Expr::BoolConstant(..) | Expr::And(..) | Expr::Or(..) => Type::Bool,
            Expr::Variable(variable, ..) if self.in_formula => (self.globals)(&variable.1),
            Expr::Variable(variable, ..) => {
                self.locals.get(variable.1.as_str()).copied().unwrap_or(Type::Unknown)
            }
            Expr::Stmt(block) => self.of_block(block.statements()),
            Expr::FnCall(call, _) => self.of_call(call),
            Expr::Dot(dot, ..) => match &dot.rhs {
                Expr::Property(property, _) if variable(&dot.lhs) == Some(self.context) => {
                    (self.globals)(&property.2)
                }
                Expr::Property(property, _) if matches!(property.2.as_str(), "count" | "len") => Type::Int,
                Expr::MethodCall(call, _) if matches!(call.name.as_str(), "len" | "to_int") => Type::Int,
                _ => Type::Unknown,
            },
            _ => Type::Unknown,
        }
    }

    fn of_call(&self, call: &FnCallExpr) -> Type {
        let arguments = call.args.iter().map(|argument| self.of(argument));
        match call.name.as_str() {
            "owned" | "between" | "binomial" | "len" | "to_int" => Type::Int,
            name if compares(name) || matches!(name, "!" | "chance" | "has_status") => Type::Bool,
            "+" | "-" | "*" | "/" | "%" | "**" | "min" | "max" | "abs" | "floor" | "ceiling" | "round" => {
                let widen = |a, b| {
                    if matches!((a, b), (Type::Int, Type::Float) | (Type::Float, Type::Int)) {
                        Type::Float
                    } else {
                        common([a, b].into_iter())
                    }
                };
                arguments.reduce(widen).unwrap_or(Type::Unknown)
            }
            _ => Type::Unknown,
        }
    }
}

fn common(types: impl Iterator<Item = Type>) -> Type {
    types.reduce(|a, b| if a == b { a } else { Type::Unknown }).unwrap_or(Type::Unknown)
}

/// A loop's variable is a copy. Changing a part of it is in vain unless the loop then reads that part or the whole.
fn lost_assignment(name: &str, body: &[Stmt], locate: Locate<'_>) -> Option<Diagnostic> {
    let mut pending = None;
    walk(body, &mut |path| {
        let [ancestors @ .., ASTNode::Expr(expression)] = path else { return };
        if variable(expression) != Some(name) {
            return;
        }
        let part = match ancestors.last() {
            Some(ASTNode::Expr(Expr::Dot(dot, ..))) => {
                if let Expr::Property(property, _) = &dot.rhs {
                    Some(property.2.clone())
                } else {
                    None
                }
            }
            _ => None,
        };
        let assigned = ancestors.iter().rev().find_map(|node| match node {
            ASTNode::Stmt(Stmt::Assignment(assignment)) => Some(&assignment.1.lhs),
            _ => None,
        });
        match assigned {
            Some(Expr::Dot(target, ..) | Expr::Index(target, ..))
                if std::ptr::eq(&target.lhs, *expression) =>
            {
                pending = Some((part, expression.position()))
            }
            Some(Expr::Dot(target, ..) | Expr::Index(target, ..)) if variable(&target.lhs) == Some(name) => {}
            _ => {
                drop(pending.take_if(|(changed, _)| part.is_none() || changed.is_none() || *changed == part))
            }
        }
    });
    let diagnostic = Diagnostic::warning(
        Code::LostAssignment,
        locate(pending?.1),
        format!("this changes \"{name}\", which is only the loop's copy"),
    );
    Some(
        diagnostic.help(
            "build a new array, as in drops.map(|stack| #{ item: stack.item, count: stack.count * 2 })",
        ),
    )
}
