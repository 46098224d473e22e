//! Walks a syntax tree and collects its [`Uses`].

use std::collections::BTreeSet;

use lootsmith_diagnostics::Spanned;
use rhai::{ASTNode, Expr, FnCallExpr, FnPtr, Stmt};

use super::comparisons::{self, thresholds};
use super::known_keys;
use super::tree::{
    NamedCall, as_call, first_step, is_comparison, last_property, number_literal, possible_results,
    variable_name, walk,
};
use super::uses::{Call, IdArgument, Property, Role, Uses};
use crate::positions::Locate;
use crate::sandbox::host_functions::Replaced;

pub(crate) fn read_uses(
    statements: &[Stmt],
    parameters: &[String],
    replaced: Replaced,
    locate: Locate<'_>,
) -> Uses {
    let mut reader = UsesReader {
        uses: Uses::default(),
        declared: parameters.iter().cloned().collect(),
        replaced,
        locate,
    };
    walk(statements, &mut |path| reader.visit(path));
    let UsesReader { mut uses, declared, .. } = reader;
    uses.free_variables.retain(|variable| !declared.contains(&variable.value));
    uses.known_keys = known_keys::read(statements, replaced, locate);
    uses
}

struct UsesReader<'a> {
    /// Until the end, `free_variables` has every variable.
    uses: Uses,
    declared: BTreeSet<String>,
    replaced: Replaced,
    locate: Locate<'a>,
}

impl UsesReader<'_> {
    fn visit(&mut self, path: &[ASTNode<'_>]) {
        let [ancestors @ .., node] = path else { return };
        if let Some(call) = as_call(node) {
            self.uses.comparisons.extend(comparisons::read(call, self.locate));
            self.uses.thresholds.extend(thresholds::of_call(call));
        }
        if let Some(call) = NamedCall::at(path) {
            self.call(&call, ancestors.last().and_then(as_call));
        }
        match *node {
            ASTNode::Stmt(statement) => self.statement(statement),
            ASTNode::Expr(expression) => self.expression(expression),
            _ => {}
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Var(declaration, ..) => {
                let (variable, ..) = &**declaration;
                self.declare(&variable.name);
            }
            Stmt::For(for_loop, ..) => {
                let (variable, counter, _) = &**for_loop;
                self.declare(&variable.name);
                if let Some(counter) = counter {
                    self.declare(&counter.name);
                }
            }
            Stmt::TryCatch(flow, ..) => {
                // What is caught can be a map that describes the error.
                self.uses.computes_keys = true;
                if let Some(name) = variable_name(&flow.expr) {
                    self.declare(name);
                }
            }
            Stmt::Switch(switch, _) => {
                let (subject, cases) = &**switch;
                self.uses.thresholds.extend(thresholds::of_switch(subject, cases));
            }
            Stmt::Assignment(assignment) => {
                let (_, sides) = &**assignment;
                self.assignment_to(&sides.lhs);
            }
            _ => {}
        }
    }

    fn declare(&mut self, variable: &str) {
        self.declared.insert(variable.to_owned());
    }

    fn assignment_to(&mut self, target: &Expr) {
        match last_property(target) {
            Some("item") => {
                // The map may not be a stack, so the value is not checked as an id.
                let span = (self.locate)(target.start_position());
                self.uses.references.push(IdArgument { role: Role::Drop, name: None, span });
            }
            Some("count") => {}
            Some(key) => self.uses.keys.push(key.to_owned()),
            None if variable_name(target).is_some() => {}
            None => self.uses.computes_keys = true,
        }
    }

    fn expression(&mut self, expression: &Expr) {
        if let Some(name) = variable_name(expression) {
            let span = (self.locate)(expression.position());
            self.uses.free_variables.push(Spanned { value: name.to_owned(), span });
        }
        match expression {
            Expr::StringConstant(..) => self.id_argument(Role::Text, expression),
            Expr::DynamicConstant(value, _) => {
                if let Some(closure) = value.read_lock::<FnPtr>() {
                    self.uses.closures.push(closure.fn_name().to_owned());
                }
            }
            Expr::Dot(access, ..) => self.access(&access.lhs, first_step(&access.rhs)),
            Expr::Index(access, ..) => self.access(&access.lhs, &access.rhs),
            Expr::Map(map, _) => {
                let (entries, _) = &**map;
                let is_stack = entries.iter().any(|(key, _)| key.name == "count");
                for (key, value) in entries {
                    if is_stack && key.name == "item" {
                        self.id_argument(Role::Drop, value);
                    } else {
                        self.uses.keys.push(key.name.to_string());
                    }
                }
            }
            _ => {}
        }
    }

    /// `object.key` or `object[key]`.
    fn access(&mut self, object: &Expr, key: &Expr) {
        let name = match key {
            Expr::Property(property, _) => property.2.to_string(),
            Expr::StringConstant(name, _) => name.to_string(),
            Expr::IntegerConstant(..) | Expr::MethodCall(..) => return,
            _ => {
                self.uses.indexes = true;
                return;
            }
        };
        let variable = variable_name(object).map(str::to_owned);
        self.uses.properties.push(Property { variable, name, span: (self.locate)(key.position()) });
    }

    /// `outer` is the call or operator that takes this call's result.
    fn call(&mut self, call: &NamedCall<'_>, outer: Option<&FnCallExpr>) {
        let span = (self.locate)(call.position);
        let object = call.arguments.first().filter(|_| call.is_method);
        self.uses.calls.push(Call {
            name: call.name.to_owned(),
            argument_count: call.arguments.len(),
            is_method: call.is_method,
            object: object.and_then(|object| variable_name(object)).map(str::to_owned),
            span,
        });
        match call.name {
            "chance" | "between" | "binomial" | "pick" | "weighted" => {
                self.uses.draws.get_or_insert(span);
            }
            "drop" | "roll" | "grant" => {
                self.uses.acts.get_or_insert(span);
            }
            "set" => self.uses.computes_keys = true,
            _ => {}
        }

        let role = match call.name {
            name if self.replaced.contains(name) => return,
            "item" => Role::LookUp,
            "drop" => Role::Drop,
            "roll" => Role::Roll,
            "grant" => Role::Grant,
            "owned" | "gained" if call.is_method => Role::Owned { ceiling: None },
            "owned" | "gained" => Role::Owned { ceiling: outer.and_then(owned_ceiling) },
            "has_status" => Role::HasStatus,
            _ => return,
        };
        if let Some(id) = call.arguments.first() {
            self.id_argument(role, id);
        }
    }

    fn id_argument(&mut self, role: Role, id: &Expr) {
        if let Some(options) = possible_values(id) {
            for option in options {
                self.id_argument(role, option);
            }
            return;
        }
        let name = match id {
            Expr::StringConstant(name, _) => Some(name.to_string()),
            _ => None,
        };
        self.uses.references.push(IdArgument { role, name, span: (self.locate)(id.start_position()) });
    }
}

/// The options of a `pick`, a `weighted` or an `if`, if they are all written in place.
fn possible_values(expression: &Expr) -> Option<Vec<&Expr>> {
    match expression {
        Expr::FnCall(call, _) => match (call.name.as_str(), &call.args[..]) {
            ("pick", [Expr::Array(options, _)]) => Some(options.iter().collect()),
            ("weighted", [Expr::Array(pairs, _)]) => pairs.iter().map(first_element).collect(),
            _ => None,
        },
        Expr::Stmt(block) => possible_results(block.statements()),
        _ => None,
    }
}

fn first_element(array: &Expr) -> Option<&Expr> {
    match array {
        Expr::Array(elements, _) => elements.first(),
        _ => None,
    }
}

/// A comparison such as `owned("key") > 3` gives the same result for every count from 4 on.
fn owned_ceiling(operator: &FnCallExpr) -> Option<u64> {
    if !is_comparison(&operator.name) {
        return None;
    }
    let limit = operator.args.iter().find_map(number_literal)?;
    Some((limit as u64).saturating_add(1))
}
