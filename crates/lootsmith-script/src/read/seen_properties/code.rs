//! Follows stacks through statements and expressions.

use rhai::{ASTFlags, Expr, OpAssignment, Stmt};

use super::Flow;
use super::calls::Object;
use super::kinds::Kinds;
use crate::read::chain::{Chain, Step};
use crate::read::functions::Function;
use crate::read::tree::variable_name;

impl<'a> Flow<'a> {
    pub(super) fn block(&mut self, statements: &'a [Stmt]) -> Kinds {
        statements.iter().fold(Kinds::NONE, |_, statement| self.statement(statement))
    }

    pub(super) fn expression(&mut self, expression: &'a Expr) -> Kinds {
        match expression {
            Expr::Unit(_) => Kinds::NONE,
            Expr::BoolConstant(..)
            | Expr::IntegerConstant(..)
            | Expr::FloatConstant(..)
            | Expr::CharConstant(..)
            | Expr::StringConstant(..) => Kinds::OTHER,
            Expr::ThisPtr(_) => self.this,
            Expr::Variable(variable, ..) if self.named_functions(expression).is_empty() => {
                self.variable(&variable.1)
            }
            Expr::InterpolatedString(parts, _) => self.looked_at(parts.iter()),
            Expr::And(operands, _) | Expr::Or(operands, _) => self.looked_at(operands.iter()),
            Expr::Coalesce(options, _) => self.any_of(options.iter()),
            Expr::Array(entries, _) => {
                let entry = self.any_of(entries.iter());
                self.array_of(entry)
            }
            Expr::Map(map, _) => map.0.iter().fold(Kinds::OTHER, |kinds, (key, value)| {
                let value = self.expression(value);
                kinds | self.map_of(&key.name, value)
            }),
            Expr::Stmt(block) => self.block(block.statements()),
            Expr::FnCall(call, _) => self.function_call(call),
            Expr::Dot(..) | Expr::Index(..) => self.chain(&Chain::of(expression)),
            // Among these is a closure that is kept for later, and so may be called with anything.
            _ => {
                self.sees_all = true;
                Kinds::OTHER
            }
        }
    }

    pub(super) fn any_of(&mut self, options: impl Iterator<Item = &'a Expr>) -> Kinds {
        options.fold(Kinds::NONE, |kinds, option| kinds | self.expression(option))
    }

    /// The code may look at all of these values, and makes something else of them.
    pub(super) fn looked_at(&mut self, operands: impl IntoIterator<Item = &'a Expr>) -> Kinds {
        let kinds = self.any_of(operands.into_iter());
        self.expose(kinds);
        Kinds::OTHER
    }

    /// The functions that this expression may name, if it is not a variable of the current function.
    pub(super) fn named_functions(&self, expression: &Expr) -> Vec<&'a Function> {
        // Rhai gives a declared variable its place on the stack, unless a closure has captured it.
        match expression {
            Expr::Variable(variable, None, _)
                if variable.0.is_none()
                    && !self.current.parameters.iter().any(|name| variable.1 == *name) =>
            {
                self.functions.overloads(&variable.1).collect()
            }
            _ => Vec::new(),
        }
    }

    fn statement(&mut self, statement: &'a Stmt) -> Kinds {
        match statement {
            Stmt::Expr(expression) => self.expression(expression),
            Stmt::FnCall(call, _) => self.function_call(call),
            Stmt::Block(block) => self.block(block.statements()),
            Stmt::If(flow, _) => {
                self.looked_at([&flow.expr]);
                self.block(flow.body.statements()) | self.block(flow.branch.statements())
            }
            Stmt::Switch(switch, _) => {
                let (subject, cases) = &**switch;
                self.looked_at(cases.expressions.iter().map(|case| &case.lhs).chain([subject]));
                self.any_of(cases.expressions.iter().map(|case| &case.rhs))
            }
            Stmt::TryCatch(flow, _) => {
                if let Some(error) = variable_name(&flow.expr) {
                    self.assign(error, Kinds::OTHER);
                }
                self.block(flow.body.statements()) | self.block(flow.branch.statements())
            }
            Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
                self.block(flow.body.statements());
                self.looked_at([&flow.expr])
            }
            Stmt::For(for_loop, _) => {
                let (variable, counter, flow) = &**for_loop;
                let entry = self.expression(&flow.expr).entry();
                self.assign(&variable.name, entry);
                if let Some(counter) = counter {
                    self.assign(&counter.name, Kinds::OTHER);
                }
                self.block(flow.body.statements());
                Kinds::OTHER
            }
            _ => {
                self.statement_without_value(statement);
                Kinds::NONE
            }
        }
    }

    fn statement_without_value(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Noop(_) | Stmt::Share(_) => {}
            Stmt::Var(declaration, ..) => {
                let (variable, value, _) = &**declaration;
                let kinds = self.expression(value);
                self.assign(&variable.name, kinds);
            }
            Stmt::Assignment(assignment) => {
                let (operator, sides) = &**assignment;
                self.assignment(&sides.lhs, operator, &sides.rhs);
            }
            // With the flag `BREAK`, it is a `throw`.
            Stmt::Return(value, flags, _) if !flags.contains(ASTFlags::BREAK) => {
                let kinds = self.any_of(value.as_deref().into_iter());
                self.add_result(kinds);
            }
            Stmt::Return(value, ..) | Stmt::BreakLoop(value, ..) => {
                self.looked_at(value.as_deref());
            }
            _ => self.sees_all = true,
        }
    }

    fn assignment(&mut self, target: &'a Expr, operator: &OpAssignment, value: &'a Expr) {
        let before = self.expression(target);
        let after = match operator.get_op_assignment_info() {
            None => self.expression(value),
            Some((.., "+")) => self.sum(before, value),
            Some(_) => self.looked_at([target, value]),
        };
        self.store(&Chain::of(target), after);
    }

    /// Puts a value in a variable, or in a part of one.
    pub(super) fn store(&mut self, target: &Chain<'a>, value: Kinds) {
        let Some(variable) = variable_name(target.root) else {
            // A change to `this` reaches the caller's variable, which is not followed.
            self.sees_all |= target.steps.is_empty();
            self.expose(value);
            return;
        };
        let whole = match target.steps[..] {
            [] => value,
            _ if !value.holds_properties() => Kinds::NONE,
            [Step::Key(key, _)] => self.map_of(key, value),
            [Step::Index(_)] => self.entry_set_in(variable, value),
            [Step::Index(_), Step::Key(key, _)] => {
                let entry = self.map_of(key, value);
                self.entry_set_in(variable, entry)
            }
            _ => {
                self.sees_all = true;
                Kinds::NONE
            }
        };
        self.assign(variable, whole);
    }

    /// Stacks are not followed into a map.
    fn entry_set_in(&mut self, variable: &str, entry: Kinds) -> Kinds {
        self.sees_all |= self.variable(variable).may_be(Kinds::OTHER);
        self.array_of(entry)
    }

    fn chain(&mut self, chain: &Chain<'a>) -> Kinds {
        let mut kinds = self.expression(chain.root);
        for (index, step) in chain.steps.iter().enumerate() {
            kinds = match *step {
                Step::Key(key, _) => self.key_of(kinds, key),
                Step::Index(position) => {
                    self.looked_at([position]);
                    self.sees_all |= kinds.may_be(Kinds::STACK | Kinds::PROPERTIES);
                    kinds.entry()
                }
                Step::Method(call) => {
                    let place = Chain { root: chain.root, steps: chain.steps[..index].to_vec() };
                    self.method_call(call, &Object { kinds, place })
                }
            };
        }
        kinds
    }

    pub(super) fn key_of(&mut self, map: Kinds, key: &'a str) -> Kinds {
        if map.may_be(Kinds::PROPERTIES) {
            self.see(key);
        }
        match key {
            "properties" => Kinds::OTHER | map.where_it_is(Kinds::STACK, Kinds::PROPERTIES),
            _ => Kinds::OTHER,
        }
    }
}
