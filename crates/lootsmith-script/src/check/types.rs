//! The types of expressions, as far as they can be told without running the code.

use std::collections::BTreeMap;

use rhai::{ASTNode, Expr, FnCallExpr, Stmt};

use crate::read::functions::Function;
use crate::read::tree::{is_comparison, possible_results, property_name, variable_name, walk};
use crate::sandbox::host_functions::Replaced;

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

    /// The type of a value that may have either type.
    fn either(self, other: Self) -> Self {
        if self == other { self } else { Self::Unknown }
    }

    /// The type of a sum or product of the two.
    fn arithmetic(self, other: Self) -> Self {
        match (self, other) {
            (Self::Int, Self::Float) | (Self::Float, Self::Int) => Self::Float,
            _ => self.either(other),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CodeKind {
    /// Its variables are the inputs and values.
    Formula,
    /// It reads the inputs and values from `ctx`.
    Function,
}

/// The types of the names that one function or formula can use.
pub(crate) struct TypeScope<'a> {
    pub kind: CodeKind,
    pub replaced: Replaced,
    /// Gives the type of an input or a value.
    globals: &'a dyn Fn(&str) -> Type,
    /// What the function calls its `ctx`. `None` if a variable called `ctx` may hold something else.
    context_name: Option<&'a str>,
    locals: BTreeMap<String, Type>,
}

impl<'a> TypeScope<'a> {
    pub fn of_formula(globals: &'a dyn Fn(&str) -> Type, replaced: Replaced) -> Self {
        Self {
            kind: CodeKind::Formula,
            replaced,
            globals,
            context_name: Some("ctx"),
            locals: BTreeMap::new(),
        }
    }

    pub fn of_function(
        globals: &'a dyn Fn(&str) -> Type,
        context_name: Option<&'a str>,
        function: &Function,
        replaced: Replaced,
    ) -> Self {
        let locals = function.parameters.iter().map(|name| (name.clone(), Type::Unknown)).collect();
        let mut scope = Self { kind: CodeKind::Function, replaced, globals, context_name, locals };
        walk(&function.body, &mut |path| {
            if let Some(ASTNode::Stmt(statement)) = path.last() {
                scope.note_assignments(statement);
            }
        });
        scope
    }

    pub fn type_of(&self, expression: &Expr) -> Type {
        if let Some(name) = variable_name(expression) {
            return match self.kind {
                CodeKind::Formula => (self.globals)(name),
                CodeKind::Function => self.locals.get(name).copied().unwrap_or(Type::Unknown),
            };
        }
        match expression {
            Expr::IntegerConstant(..) => Type::Int,
            Expr::FloatConstant(..) => Type::Float,
            Expr::StringConstant(..) => Type::Text,
            Expr::BoolConstant(..) | Expr::And(..) | Expr::Or(..) => Type::Bool,
            Expr::Stmt(block) => self.type_of_block(block.statements()),
            Expr::FnCall(call, _) => self.type_of_call(call),
            Expr::Dot(dot, ..) => self.type_of_member(&dot.lhs, &dot.rhs),
            _ => Type::Unknown,
        }
    }

    pub fn type_of_block(&self, statements: &[Stmt]) -> Type {
        if let [Stmt::FnCall(call, _)] = statements {
            return self.type_of_call(call);
        }
        let results = possible_results(statements).unwrap_or_default();
        results.into_iter().map(|result| self.type_of(result)).reduce(Type::either).unwrap_or(Type::Unknown)
    }

    /// `object.member`
    fn type_of_member(&self, object: &Expr, member: &Expr) -> Type {
        if matches!(object, Expr::FnCall(call, _) if call.name == "item" && !self.replaced.contains("item")) {
            return match property_name(member) {
                Some("rarity" | "type") => Type::Text,
                Some("value") => Type::Float,
                _ => Type::Unknown,
            };
        }
        let variable = variable_name(object);
        match (property_name(member), member) {
            (Some(name), _) if variable.is_some() && variable == self.context_name => (self.globals)(name),
            (Some(_), _) if variable == Some("ctx") && self.context_name.is_none() => Type::Unknown,
            (Some("count" | "len"), _) => Type::Int,
            (_, Expr::MethodCall(call, _)) if matches!(call.name.as_str(), "len" | "to_int") => Type::Int,
            _ => Type::Unknown,
        }
    }

    fn type_of_call(&self, call: &FnCallExpr) -> Type {
        match call.name.as_str() {
            name if self.replaced.contains(name) => Type::Unknown,
            "owned" | "gained" | "between" | "binomial" | "len" | "to_int" => Type::Int,
            "!" | "chance" | "has_status" => Type::Bool,
            operator if is_comparison(operator) => Type::Bool,
            "+" | "-" | "*" | "/" | "%" | "**" | "min" | "max" | "abs" | "floor" | "ceiling" | "round" => {
                let arguments = call.args.iter().map(|argument| self.type_of(argument));
                arguments.reduce(Type::arithmetic).unwrap_or(Type::Unknown)
            }
            _ => Type::Unknown,
        }
    }

    fn note_assignments(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Var(declaration, ..) => {
                let (variable, value, _) = &**declaration;
                self.assign(&variable.name, self.type_of(value));
            }
            Stmt::Assignment(assignment) => {
                let (_, sides) = &**assignment;
                if let Some(name) = variable_name(&sides.lhs) {
                    self.assign(name, self.type_of(&sides.rhs));
                }
            }
            Stmt::For(for_loop, _) => {
                let (variable, _, flow) = &**for_loop;
                let is_over_range =
                    matches!(&flow.expr, Expr::FnCall(call, _) if matches!(call.name.as_str(), ".." | "..="));
                self.assign(&variable.name, if is_over_range { Type::Int } else { Type::Unknown });
            }
            _ => {}
        }
    }

    /// A variable has a type only if every value that is put in it has that type.
    fn assign(&mut self, variable: &str, value_type: Type) {
        let known = self.locals.entry(variable.to_owned()).or_insert(value_type);
        *known = known.either(value_type);
    }
}
