//! Loot that a script returns or leaves lying, where it should call `drop` or `roll`.

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_diagnostics::{Code, Diagnostic, quoted};
use rhai::{ASTFlags, ASTNode, Expr, FnCallExpr, Position, Stmt};

use crate::positions::Locate;
use crate::read::fate::{Fate, fate};
use crate::read::functions::{Function, FunctionTable};
use crate::read::tree::{NamedCall, first_step, possible_results, text_literal, variable_name, walk};

/// Loot is followed through this many helpers that return each other's result.
const HELPER_DEPTH: usize = 4;

/// What an id in a script stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IdKind {
    Item,
    Table,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Loot {
    Id(IdKind),
    /// A text that is put together while the script runs.
    ComputedId,
    Stack,
    List,
}

pub(crate) struct LootFinder<'a> {
    id_kind: &'a dyn Fn(&str) -> Option<IdKind>,
    /// What each helper returns, if that is loot and the helper drops nothing itself.
    helpers: BTreeMap<&'a str, Loot>,
}

/// Loot that is not used where it stands.
struct LooseLoot {
    loot: Loot,
    /// The id, if it is written there.
    literal: Option<String>,
    fate: Fate,
    position: Position,
}

impl<'a> LootFinder<'a> {
    pub fn new(functions: &'a FunctionTable, id_kind: &'a dyn Fn(&str) -> Option<IdKind>) -> Self {
        let mut finder = Self { id_kind, helpers: BTreeMap::new() };
        for _ in 0..HELPER_DEPTH {
            let known_before = finder.helpers.len();
            for function in functions.iter().filter(|function| function.uses.acts.is_none()) {
                let loose = finder.loose_loot(function);
                if let Some(returned) = loose.iter().find(|found| found.fate == Fate::Returned) {
                    finder.helpers.insert(&function.name, returned.loot);
                }
            }
            if finder.helpers.len() == known_before {
                break;
            }
        }
        finder
    }

    /// `result_is_lost` holds for a row's `script` that no other code takes a result from.
    pub fn check(
        &self,
        function: &Function,
        result_is_lost: bool,
        locate: Locate<'_>,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        for found in self.loose_loot(function) {
            if found.fate == Fate::Discarded || result_is_lost {
                diagnostics.push(found.to_diagnostic(locate));
            }
        }
    }

    fn loose_loot(&self, function: &Function) -> Vec<LooseLoot> {
        let mut reader = Reader { finder: self, variables: BTreeMap::new(), passed_on: BTreeSet::new() };
        let mut found = Vec::new();
        walk(&function.body, &mut |path| {
            reader.note(path);
            if let Some(ASTNode::Expr(expression)) = path.last()
                // The statements of a block are visited too.
                && !matches!(expression, Expr::Stmt(_))
                && !is_step_of_chain(path)
                && let Some(loot) = reader.loot_in(expression)
                && !reader.was_passed_on(expression)
                && let fate @ (Fate::Discarded | Fate::Returned) = fate(path, &function.body)
            {
                let literal = text_literal(expression).map(str::to_owned);
                found.push(LooseLoot { loot, literal, fate, position: expression.start_position() });
            }
        });
        found
    }
}

/// Reads one function from top to bottom.
struct Reader<'a> {
    finder: &'a LootFinder<'a>,
    variables: BTreeMap<String, Loot>,
    /// The variables and texts that the function has dropped, looped over or given to a helper so far. Returning one
    /// of them as well does no harm.
    passed_on: BTreeSet<String>,
}

impl Reader<'_> {
    fn note(&mut self, path: &[ASTNode<'_>]) {
        match path.last() {
            Some(ASTNode::Stmt(Stmt::Var(declaration, ..))) => {
                let (variable, value, _) = &**declaration;
                self.variables.remove(variable.name.as_str());
                self.store(&variable.name, self.loot_in(value));
            }
            Some(ASTNode::Stmt(Stmt::Assignment(assignment))) => {
                if let Some(name) = variable_name(&assignment.1.lhs) {
                    self.store(name, self.loot_in(&assignment.1.rhs));
                }
            }
            Some(ASTNode::Stmt(Stmt::For(for_loop, _))) => self.pass_on(&for_loop.2.expr),
            _ => {}
        }
        let Some(call) = NamedCall::at(path) else { return };
        match (call.name, &call.arguments[..]) {
            ("push" | "append", [list, entry]) => {
                if let Some(name) = variable_name(list) {
                    self.store(name, self.loot_in(entry).map(|_| Loot::List));
                }
            }
            (
                "print" | "debug" | "owned" | "gained" | "pick" | "weighted" | "len" | "is_empty"
                | "contains",
                _,
            ) => {}
            (_, arguments) => {
                for argument in arguments {
                    self.pass_on(argument);
                }
            }
        }
    }

    fn store(&mut self, variable: &str, loot: Option<Loot>) {
        if let Some(loot) = loot {
            self.variables.insert(variable.to_owned(), loot);
        }
    }

    fn pass_on(&mut self, expression: &Expr) {
        if let Some(name) = name_or_text(expression) {
            self.passed_on.insert(name.to_owned());
        }
    }

    fn was_passed_on(&self, expression: &Expr) -> bool {
        name_or_text(expression).is_some_and(|name| self.passed_on.contains(name))
    }

    fn loot_in(&self, expression: &Expr) -> Option<Loot> {
        match expression {
            Expr::StringConstant(text, _) => (self.finder.id_kind)(text).map(Loot::Id),
            Expr::InterpolatedString(..) => Some(Loot::ComputedId),
            Expr::Variable(..) => self.variables.get(variable_name(expression)?).copied(),
            Expr::Map(map, _) => map.0.iter().any(|(key, _)| key.name == "item").then_some(Loot::Stack),
            Expr::Array(..) => self.entry_of(expression).map(|_| Loot::List),
            // With the flag `BREAK`, no further step follows the brackets.
            Expr::Index(access, flags, _) if flags.contains(ASTFlags::BREAK) => self.entry_of(&access.lhs),
            Expr::FnCall(call, _) => self.loot_from_call(call),
            Expr::Stmt(block) => {
                possible_results(block.statements())?.into_iter().find_map(|result| self.loot_in(result))
            }
            _ => None,
        }
    }

    fn loot_from_call(&self, call: &FnCallExpr) -> Option<Loot> {
        match (call.name.as_str(), &call.args[..]) {
            ("pick" | "weighted", [options]) => self.entry_of(options),
            ("+", sides) => sides.iter().any(|side| text_literal(side).is_some()).then_some(Loot::ComputedId),
            (name, _) => self.finder.helpers.get(name).copied(),
        }
    }

    /// The loot in a list, or in the pairs of a list.
    fn entry_of(&self, list: &Expr) -> Option<Loot> {
        match list {
            Expr::Array(entries, _) => entries.iter().find_map(|entry| match entry {
                Expr::Array(..) => self.entry_of(entry),
                _ => self.loot_in(entry),
            }),
            _ => (self.loot_in(list)? == Loot::List).then_some(Loot::ComputedId),
        }
    }
}

impl LooseLoot {
    fn to_diagnostic(&self, locate: Locate<'_>) -> Diagnostic {
        let literal = self.literal.as_deref().map(quoted);
        let id = literal.as_deref().unwrap_or("…");
        let (noun, advice) = match self.loot {
            Loot::Id(IdKind::Item) => ("an item", format!("write drop({id})")),
            Loot::Id(IdKind::Table) => ("a table", format!("write roll({id})")),
            Loot::ComputedId => ("an id", "write drop(…) for an item, or roll(…) for a table".to_owned()),
            Loot::Stack => ("a stack", "write drop(item, count)".to_owned()),
            Loot::List => ("a list of drops", "call drop(item, count) for each".to_owned()),
        };
        let what = literal.as_deref().unwrap_or(noun);
        let (message, help) = match self.fate {
            Fate::Returned => (
                format!("this script returns {what}, but nothing drops it"),
                format!("{advice}; what a script returns is ignored"),
            ),
            _ => (format!("this gives {what}, but nothing drops it"), advice),
        };
        Diagnostic::warning(Code::DiscardedResult, locate(self.position), message).help(help)
    }
}

/// Such a node is not a value of its own: the whole chain is.
fn is_step_of_chain(path: &[ASTNode<'_>]) -> bool {
    matches!(path, [.., ASTNode::Expr(Expr::Dot(..) | Expr::Index(..)), _])
}

/// The `a` of `a`, `a.item` or `"a"`.
fn name_or_text(expression: &Expr) -> Option<&str> {
    variable_name(first_step(expression)).or_else(|| text_literal(expression))
}
