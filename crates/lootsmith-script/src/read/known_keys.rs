//! The keys that code uses on two maps whose keys are known: `item(…)`, and the properties of a stack.

use lootsmith_core::Value;
use lootsmith_diagnostics::{Span, Spanned};
use rhai::{ASTNode, Expr, FnCallExpr, Position, Stmt};

use super::chain::{Chain, Step};
use super::tree::{NamedCall, as_call, text_literal, walk};
use crate::positions::Locate;
use crate::sandbox::host_functions::Replaced;

/// The methods of a map whose first argument is a key.
pub(super) const KEY_METHODS: [&str; 4] = ["contains", "get", "remove", "set"];

#[derive(Clone, Debug, Default)]
pub struct KnownKeys {
    /// The `rarity` of `item(id).rarity`.
    pub of_items: Vec<Spanned<String>>,
    pub of_properties: Vec<PropertyKey>,
    /// Whether it may put the result of `item` in a variable, whose keys are not listed here.
    pub keeps_item: bool,
    /// The same for the properties of a stack.
    pub keeps_properties: bool,
    /// Whether it makes a map that has the key `properties` and is not a stack.
    pub has_own_properties: bool,
    /// The calls of `drop` with three arguments.
    pub drops_with_properties: Vec<Span>,
    /// Where it makes a stack from the item of another, and gives it no properties.
    pub plain_copies: Vec<Span>,
}

#[derive(Clone, Debug)]
pub struct PropertyKey {
    pub name: String,
    pub span: Span,
    /// The literal that the code gives it.
    pub value: Option<Spanned<Value>>,
}

pub(super) fn read(statements: &[Stmt], replaced: Replaced, locate: Locate<'_>) -> KnownKeys {
    let mut reader = Reader { keys: KnownKeys::default(), replaced, locate, item_calls: 0 };
    walk(statements, &mut |path| reader.visit(path));
    reader.keys.keeps_item = reader.item_calls > reader.keys.of_items.len();
    reader.keys
}

struct Reader<'a> {
    keys: KnownKeys,
    replaced: Replaced,
    locate: Locate<'a>,
    item_calls: usize,
}

impl Reader<'_> {
    fn visit(&mut self, path: &[ASTNode<'_>]) {
        let [ancestors @ .., node] = path else { return };
        if let Some(chain) = Chain::at(path) {
            self.chain(&chain, ancestors.last());
        }
        if let Some(call) = NamedCall::at(path) {
            self.named_call(&call);
        }
        if let Some(call) = as_call(node)
            && let [object, argument] = &call.args[..]
            && is_properties(object)
        {
            self.call_on_properties(&call.name, argument);
        }
        match node {
            ASTNode::Expr(map @ Expr::Map(..)) => self.map(map),
            ASTNode::Stmt(Stmt::Assignment(assignment)) if is_properties(&assignment.1.lhs) => {
                self.given_properties(&assignment.1.rhs);
            }
            _ => {}
        }
    }

    fn chain(&mut self, chain: &Chain<'_>, parent: Option<&ASTNode<'_>>) {
        if let (Expr::FnCall(call, _), Some(first)) = (chain.root, chain.steps.first()) {
            self.step_after_call(call, first);
        }
        for pair in chain.steps.windows(2) {
            match pair[0] {
                Step::Method(call) => self.step_after_call(call, &pair[1]),
                Step::Key("properties", _) => self.step_after_properties(&pair[1]),
                _ => {}
            }
        }
        let is_only_passed_on = parent.is_some_and(|parent| {
            matches!(parent, ASTNode::Expr(Expr::Map(..)))
                || as_call(parent).is_some_and(|call| matches!(call.name.as_str(), "drop" | "contains"))
        });
        self.keys.keeps_properties |= chain.ends_with_key("properties") && !is_only_passed_on;
    }

    fn step_after_call(&mut self, call: &FnCallExpr, step: &Step<'_>) {
        if let Step::Key(name, position) = *step
            && self.is_our_item(&call.name)
        {
            self.keys.of_items.push(Spanned { value: name.to_owned(), span: (self.locate)(position) });
        }
    }

    fn step_after_properties(&mut self, step: &Step<'_>) {
        match *step {
            Step::Key(name, position) => self.add_property(name, position, None),
            Step::Method(call) => {
                self.keys.keeps_properties |= !KEY_METHODS.contains(&call.name.as_str());
                if let Some(argument) = call.args.first() {
                    self.call_on_properties(&call.name, argument);
                }
            }
            Step::Index(_) => {}
        }
    }

    fn call_on_properties(&mut self, function: &str, argument: &Expr) {
        if matches!(function, "+" | "mixin" | "fill_with") {
            self.given_properties(argument);
        } else if KEY_METHODS.contains(&function)
            && let Some(name) = text_literal(argument)
        {
            self.add_property(name, argument.position(), None);
        }
    }

    fn named_call(&mut self, call: &NamedCall<'_>) {
        self.item_calls += usize::from(self.is_our_item(call.name));
        match (call.name, &call.arguments[..]) {
            ("drop", [_, _, properties]) => {
                self.keys.drops_with_properties.push((self.locate)(call.position));
                self.given_properties(properties);
            }
            ("drop", [item] | [item, _]) => self.stack_without_properties(item),
            _ => {}
        }
    }

    fn map(&mut self, map: &Expr) {
        match (entry(map, "item"), entry(map, "count"), entry(map, "properties")) {
            (Some(_), Some(_), Some(properties)) => self.given_properties(properties),
            (Some(item), Some(_), None) => self.stack_without_properties(item),
            (_, _, properties) => self.keys.has_own_properties |= properties.is_some(),
        }
    }

    fn stack_without_properties(&mut self, item: &Expr) {
        if Chain::of(item).ends_with_key("item") {
            self.keys.plain_copies.push((self.locate)(item.start_position()));
        }
    }

    fn given_properties(&mut self, properties: &Expr) {
        let Expr::Map(map, _) = properties else { return };
        for (key, value) in &map.0 {
            let span = (self.locate)(value.start_position());
            self.add_property(&key.name, key.pos, literal(value).map(|value| Spanned { value, span }));
        }
    }

    fn add_property(&mut self, name: &str, position: Position, value: Option<Spanned<Value>>) {
        let span = (self.locate)(position);
        self.keys.of_properties.push(PropertyKey { name: name.to_owned(), span, value });
    }

    fn is_our_item(&self, function: &str) -> bool {
        function == "item" && !self.replaced.contains(function)
    }
}

fn is_properties(expression: &Expr) -> bool {
    Chain::of(expression).ends_with_key("properties")
}

/// The value of a key in a literal map.
fn entry<'a>(map: &'a Expr, name: &str) -> Option<&'a Expr> {
    let Expr::Map(map, _) = map else { return None };
    map.0.iter().find(|(key, _)| key.name == name).map(|(_, value)| value)
}

fn literal(expression: &Expr) -> Option<Value> {
    match expression {
        Expr::BoolConstant(flag, _) => Some(Value::Bool(*flag)),
        Expr::IntegerConstant(number, _) => Some(Value::Int(*number)),
        Expr::FloatConstant(number, _) => Some(Value::Float(**number)),
        Expr::StringConstant(text, _) => Some(Value::Text(text.as_str().into())),
        _ => None,
    }
}
