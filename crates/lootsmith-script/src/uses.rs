//! What a function or formula refers to, read from its syntax tree.

use std::collections::BTreeSet;

use lootsmith_core::script::Comparison;
use lootsmith_diagnostics::{Code, Diagnostic, Span};
use rhai::{ASTNode, Expr, FnCallExpr, FnPtr, Position, Stmt};

use crate::comparisons;
use crate::comparisons::last_property;
use crate::types::compares;

#[derive(Clone, Debug, Default)]
pub struct Uses {
    pub references: Vec<IdArgument>,
    pub properties: Vec<Property>,
    /// Variables that it does not declare: inputs and values in a formula, or functions passed by name.
    pub free_variables: Vec<(String, Span)>,
    /// With the number of arguments, a method's object included.
    pub(crate) calls: Vec<Call>,
    pub(crate) closures: Vec<String>,
    pub draws: Option<Span>,
    pub acts: Option<Span>,
    /// Whether it indexes something by a computed name, which may be any input.
    pub indexes: bool,
    pub comparisons: Vec<Comparison>,
    /// The keys that it gives to maps, other than those of a stack.
    pub keys: Vec<String>,
    /// Whether it may make a map with keys that its text does not show.
    pub computes_keys: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub name: String,
    pub arguments: usize,
    pub is_method: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct IdArgument {
    pub role: Role,
    /// `None` where the name is computed.
    pub name: Option<String>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Drop,
    Roll,
    Grant,
    /// With the least count that this use cannot tell from larger ones, if it only compares with a literal.
    Owned(Option<u64>),
    HasStatus,
    /// Any string, which may reach `drop` through a variable.
    Text,
}

/// `variable.name`
#[derive(Clone, Debug)]
pub struct Property {
    pub variable: String,
    pub name: String,
    pub span: Span,
}

pub(crate) type Locate<'a> = &'a dyn Fn(Position) -> Span;

/// Visits every node with its ancestors, those that Rhai's own walk leaves out included.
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

pub(crate) fn as_call<'a>(node: &ASTNode<'a>) -> Option<(&'a FnCallExpr, Position)> {
    match *node {
        ASTNode::Expr(Expr::FnCall(call, position)) | ASTNode::Stmt(Stmt::FnCall(call, position)) => {
            Some((call, *position))
        }
        _ => None,
    }
}

/// The first step of a chain such as `.a.b[0]`.
pub(crate) fn first_step(chain: &Expr) -> &Expr {
    if let Expr::Dot(step, ..) | Expr::Index(step, ..) = chain { &step.lhs } else { chain }
}

pub(crate) fn variable(expression: &Expr) -> Option<&str> {
    if let Expr::Variable(variable, ..) = expression { Some(&variable.1) } else { None }
}

impl Uses {
    pub(crate) fn read(
        statements: &[Stmt],
        parameters: &[String],
        locate: Locate<'_>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut reader = Reader {
            uses: Self::default(),
            declared: parameters.iter().cloned().collect(),
            locate,
            diagnostics,
        };
        walk(statements, &mut |path| reader.visit(path));
        let Reader { mut uses, declared, .. } = reader;
        uses.free_variables.retain(|(name, _)| !declared.contains(name));
        uses
    }
}

struct Reader<'a> {
    uses: Uses,
    declared: BTreeSet<String>,
    locate: Locate<'a>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Reader<'_> {
    fn visit(&mut self, path: &[ASTNode<'_>]) {
        let [ancestors @ .., node] = path else { return };
        if let Some((call, position)) = as_call(node) {
            self.uses.comparisons.extend(comparisons::read(call, self.locate));
            self.call(call, None, position, ancestors.last());
        }
        match *node {
            ASTNode::Stmt(Stmt::Var(declaration, ..)) => {
                _ = self.declared.insert(declaration.0.name.to_string())
            }
            ASTNode::Stmt(Stmt::For(each, ..)) => {
                self.declared.extend([&each.0].into_iter().chain(&each.1).map(|name| name.name.to_string()))
            }
            ASTNode::Stmt(Stmt::TryCatch(flow, ..)) => {
                // What is caught can be a map that describes the error.
                self.uses.computes_keys = true;
                self.declared.extend(variable(&flow.expr).map(str::to_owned))
            }
            ASTNode::Stmt(Stmt::Assignment(assignment)) => match last_property(&assignment.1.lhs) {
                Some("item" | "count") => {}
                Some(key) => self.uses.keys.push(key.to_owned()),
                None => self.uses.computes_keys |= variable(&assignment.1.lhs).is_none(),
            },
            ASTNode::Expr(expression) => self.expression(expression, ancestors.last()),
            _ => {}
        }
    }

    fn expression(&mut self, expression: &Expr, parent: Option<&ASTNode<'_>>) {
        match expression {
            Expr::Variable(variable, _, position) => {
                self.uses.free_variables.push((variable.1.to_string(), (self.locate)(*position)))
            }
            Expr::StringConstant(..) => self.refer(Role::Text, expression),
            Expr::DynamicConstant(value, _) => self
                .uses
                .closures
                .extend(value.read_lock::<FnPtr>().map(|closure| closure.fn_name().to_owned())),
            Expr::MethodCall(call, position) => {
                // Only the first step of a chain has its object at hand.
                let object = match parent {
                    Some(ASTNode::Expr(Expr::Dot(dot, ..))) if std::ptr::eq(&dot.rhs, expression) => &dot.lhs,
                    _ => expression,
                };
                self.call(call, Some(object), *position, None);
            }
            Expr::Dot(access, ..) | Expr::Index(access, ..) => {
                let variable = variable(&access.lhs).unwrap_or_default().to_owned();
                let step =
                    if matches!(expression, Expr::Dot(..)) { first_step(&access.rhs) } else { &access.rhs };
                match step {
                    Expr::Property(property, at) => self.uses.properties.push(Property {
                        variable,
                        name: property.2.to_string(),
                        span: (self.locate)(*at),
                    }),
                    Expr::StringConstant(name, at) => self.uses.properties.push(Property {
                        variable,
                        name: name.to_string(),
                        span: (self.locate)(*at),
                    }),
                    Expr::IntegerConstant(..) | Expr::MethodCall(..) => {}
                    _ => self.uses.indexes = true,
                }
            }
            Expr::Map(map, _) => {
                let is_stack = map.0.iter().any(|(key, _)| key.name == "count");
                for (key, value) in &map.0 {
                    match key.name.as_str() {
                        "item" if is_stack => self.refer(Role::Drop, value),
                        key => self.uses.keys.push(key.to_owned()),
                    }
                }
            }
            _ => {}
        }
    }

    fn call(
        &mut self,
        call: &FnCallExpr,
        object: Option<&Expr>,
        position: Position,
        parent: Option<&ASTNode<'_>>,
    ) {
        if call.op_token.is_some() {
            return;
        }
        let (span, arguments) =
            ((self.locate)(position), object.into_iter().chain(&call.args).collect::<Vec<_>>());
        let name = call.name.as_str();
        self.uses.calls.push(Call {
            name: name.to_owned(),
            arguments: arguments.len(),
            is_method: object.is_some(),
            span,
        });
        self.uses.computes_keys |= name == "set";
        let role = match name {
            "chance" | "between" | "binomial" | "pick" | "weighted" => {
                self.uses.draws.get_or_insert(span);
                return self.check_literals(name, &arguments, span);
            }
            "drop" => Role::Drop,
            "roll" => Role::Roll,
            "grant" => Role::Grant,
            "owned" => Role::Owned(parent.and_then(as_call).and_then(|(operator, _)| ceiling(operator))),
            "has_status" => Role::HasStatus,
            _ => return,
        };
        if matches!(role, Role::Drop | Role::Roll | Role::Grant) {
            self.uses.acts.get_or_insert(span);
            self.check_literals(name, &arguments, span);
        }
        arguments.first().into_iter().for_each(|argument| self.refer(role, argument));
    }

    /// Follows a name through the forms whose results are all in sight.
    fn refer(&mut self, role: Role, name: &Expr) {
        let span = (self.locate)(name.start_position());
        let options: Option<Vec<&Expr>> = match name {
            Expr::StringConstant(name, _) => {
                return self.uses.references.push(IdArgument { role, name: Some(name.to_string()), span });
            }
            Expr::FnCall(call, _) => match (call.name.as_str(), &call.args[..]) {
                ("pick", [Expr::Array(options, _)]) => Some(options.iter().collect()),
                ("weighted", [Expr::Array(pairs, _)]) => pairs
                    .iter()
                    .map(|pair| if let Expr::Array(pair, _) = pair { pair.first() } else { None })
                    .collect(),
                _ => None,
            },
            Expr::Stmt(block) => results(block.statements()),
            _ => None,
        };
        match options {
            Some(options) => options.into_iter().for_each(|option| self.refer(role, option)),
            None => self.uses.references.push(IdArgument { role, name: None, span }),
        }
    }

    fn check_literals(&mut self, function: &str, arguments: &[&Expr], span: Span) {
        let literal = |index: usize| arguments.get(index).copied().and_then(literal);
        let at = |index: usize| (self.locate)(arguments[index].start_position());
        let last = arguments.len().saturating_sub(1);
        let fault = match (function, literal(0), literal(last)) {
            ("chance" | "binomial", _, Some(p)) if !(0.0..=1.0).contains(&p) => {
                let help = if p > 0.0 {
                    format!(
                        "for {p} percent, write {}",
                        lootsmith_diagnostics::wording::significant(p / 100.0, 12)
                    )
                } else {
                    "write a fraction such as 0.25".into()
                };
                Diagnostic::error(
                    Code::OutOfRange,
                    at(last),
                    format!("a chance must lie between 0 and 1, not {p}"),
                )
                .help(help)
            }
            ("between", Some(min), Some(max)) if min > max => Diagnostic::error(
                Code::ReversedRange,
                span,
                format!("between({min}, {max}) has its limits the wrong way round"),
            )
            .help(format!("write between({max}, {min})")),
            ("drop", None, Some(count)) if count < 0.0 => Diagnostic::error(
                Code::OutOfRange,
                at(last),
                format!("a count cannot be negative, as {count} is"),
            )
            .help("a script can only give, not take"),
            ("drop", None, Some(count)) if count.fract() != 0.0 => Diagnostic::error(
                Code::WrongType,
                at(last),
                format!("a count must be a whole number, not {count}"),
            )
            .help("for a drop that comes only sometimes, use chance(…)"),
            _ => return,
        };
        self.diagnostics.push(fault);
    }
}

pub(crate) fn literal(expression: &Expr) -> Option<f64> {
    match expression {
        Expr::IntegerConstant(value, _) => Some(*value as f64),
        Expr::FloatConstant(value, _) => Some(**value),
        _ => None,
    }
}

/// The expressions that a block may end in, if it is only an expression or an `if`.
pub(crate) fn results(statements: &[Stmt]) -> Option<Vec<&Expr>> {
    match statements {
        [Stmt::Expr(expression)] => Some(vec![expression]),
        [Stmt::Block(block)] => results(block.statements()),
        [Stmt::If(flow, _)] => {
            Some([results(flow.body.statements())?, results(flow.branch.statements())?].concat())
        }
        _ => None,
    }
}

fn ceiling(operator: &FnCallExpr) -> Option<u64> {
    operator
        .args
        .iter()
        .find_map(literal)
        .filter(|_| compares(&operator.name))
        .map(|limit| (limit as u64).saturating_add(1))
}
