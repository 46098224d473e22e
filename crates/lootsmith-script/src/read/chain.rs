//! A chain such as `drops[0].properties.get("icy")`, as a list of steps.

use rhai::{ASTFlags, ASTNode, Expr, FnCallExpr, Position};

use super::tree::{property_name, text_literal};

pub(crate) struct Chain<'a> {
    pub root: &'a Expr,
    /// It is empty for an expression that is not a chain.
    pub steps: Vec<Step<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) enum Step<'a> {
    /// `.name` or `["name"]`.
    Key(&'a str, Position),
    /// Anything else in brackets.
    Index(&'a Expr),
    Method(&'a FnCallExpr),
}

impl<'a> Chain<'a> {
    pub fn of(expression: &'a Expr) -> Self {
        let (Expr::Dot(first, ..) | Expr::Index(first, ..)) = expression else {
            return Self { root: expression, steps: Vec::new() };
        };
        let mut steps = Vec::new();
        let mut link = Some(expression);
        while let Some(this @ (Expr::Dot(sides, ..) | Expr::Index(sides, ..))) = link {
            link = next_link(this);
            let operand = match link {
                Some(Expr::Dot(next, ..) | Expr::Index(next, ..)) => &next.lhs,
                _ => &sides.rhs,
            };
            steps.push(Step::of(operand));
        }
        Self { root: &first.lhs, steps }
    }

    /// The chain at the end of this path. `None` for the inner links of a chain, and for any other node.
    pub fn at(path: &[ASTNode<'a>]) -> Option<Self> {
        let [ancestors @ .., ASTNode::Expr(chain @ (Expr::Dot(..) | Expr::Index(..)))] = path else {
            return None;
        };
        let is_inner_link = matches!(
            ancestors.last(),
            Some(ASTNode::Expr(parent)) if next_link(parent).is_some_and(|link| std::ptr::eq(link, *chain))
        );
        (!is_inner_link).then(|| Self::of(chain))
    }

    pub fn ends_with_key(&self, name: &str) -> bool {
        self.steps.last().is_some_and(|step| step.is_key(name))
    }
}

impl<'a> Step<'a> {
    pub fn is_key(&self, name: &str) -> bool {
        matches!(self, Self::Key(key, _) if *key == name)
    }

    fn of(operand: &'a Expr) -> Self {
        match (operand, property_name(operand).or_else(|| text_literal(operand))) {
            (_, Some(name)) => Self::Key(name, operand.position()),
            (Expr::MethodCall(call, _), None) => Self::Method(call),
            (_, None) => Self::Index(operand),
        }
    }
}

fn next_link(link: &Expr) -> Option<&Expr> {
    let rest = match link {
        Expr::Dot(sides, ..) => &sides.rhs,
        // With the flag `BREAK`, the right side is what stands in the brackets, and not a further step.
        Expr::Index(sides, flags, _) if !flags.contains(ASTFlags::BREAK) => &sides.rhs,
        _ => return None,
    };
    matches!(rest, Expr::Dot(..) | Expr::Index(..)).then_some(rest)
}
