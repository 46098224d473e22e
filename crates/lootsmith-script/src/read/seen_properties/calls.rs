//! Follows stacks through calls. A function that is not listed here may look at all of its arguments.

use rhai::{Expr, FnCallExpr};

use super::Flow;
use super::kinds::Kinds;
use crate::read::chain::Chain;
use crate::read::closures::Closure;
use crate::read::functions::Function;
use crate::read::known_keys::KEY_METHODS;
use crate::read::tree::{text_literal, variable_name};

/// The first argument of one of Rhai's functions, which may change it.
pub(super) struct Object<'a> {
    pub kinds: Kinds,
    pub place: Chain<'a>,
}

impl<'a> Flow<'a> {
    pub(super) fn function_call(&mut self, call: &'a FnCallExpr) -> Kinds {
        self.sees_all |= call.capture_parent_scope;
        if let Some(function) = self.own_function(call) {
            return self.own_call(function, call);
        }
        let Some((first, rest)) = call.args.split_first() else { return Kinds::OTHER };
        let object = Object { kinds: self.expression(first), place: Chain::of(first) };
        self.built_in_call(&call.name, &object, rest)
    }

    pub(super) fn method_call(&mut self, call: &'a FnCallExpr, object: &Object<'a>) -> Kinds {
        let Some(function) = self.own_function(call) else {
            return self.built_in_call(&call.name, object, &call.args);
        };
        self.bind_this(object.kinds);
        self.own_call(function, call)
    }

    /// `left + right`. Adding to a text would show the properties.
    pub(super) fn sum(&mut self, left: Kinds, right: &'a Expr) -> Kinds {
        let is_map = matches!(right, Expr::Map(..));
        let right = self.expression(right);
        let joins_arrays = !(left | right).may_be(Kinds::OTHER);
        // The new keys replace the old ones, whatever their values were.
        let sets_keys = is_map && !right.holds_properties();
        if !joins_arrays && !sets_keys {
            self.expose(left | right);
        }
        left | right
    }

    /// A method's object does not count as an argument of a script's function.
    fn own_function(&self, call: &FnCallExpr) -> Option<&'a Function> {
        self.functions.overloads(&call.name).find(|function| function.parameters.len() == call.args.len())
    }

    fn own_call(&mut self, function: &'a Function, call: &'a FnCallExpr) -> Kinds {
        let arguments: Vec<_> = call.args.iter().map(|argument| self.expression(argument)).collect();
        self.enter(function, &arguments)
    }

    fn built_in_call(&mut self, name: &str, object: &Object<'a>, rest: &'a [Expr]) -> Kinds {
        // Rhai finds a script's function in place of its own, where the numbers of arguments agree.
        let is_replaced = self.functions.overloads(name).any(|own| own.parameters.len() == rest.len() + 1);
        self.sees_all |= is_replaced;
        if KEY_METHODS.contains(&name)
            && let Some(key) = rest.first().and_then(text_literal)
        {
            self.looked_at(&rest[1..]);
            return self.key_of(object.kinds, key);
        }
        match (name, rest) {
            ("+", [right]) => self.sum(object.kinds, right),
            ("==" | "!=", [Expr::Unit(_)]) | ("type_of", []) => Kinds::OTHER,
            ("drop", [count, properties]) => {
                self.expose(object.kinds);
                self.sees_all |= self.expression(properties).may_be(Kinds::STACK | Kinds::STACKS);
                self.looked_at([count])
            }
            _ => {
                self.sees_all |= object.kinds.may_be(Kinds::STACK | Kinds::PROPERTIES);
                match self.call_with_callback(name, object.kinds, rest) {
                    Some(result) => result,
                    None => self.call_on_array(name, object, rest),
                }
            }
        }
    }

    fn call_on_array(&mut self, name: &str, array: &Object<'a>, rest: &'a [Expr]) -> Kinds {
        match (name, rest) {
            ("len" | "is_empty" | "clear" | "reverse" | "truncate" | "chop", _) => self.looked_at(rest),
            ("get" | "pop" | "shift" | "remove" | "pick", _) => self.looked_at(rest) | array.kinds.entry(),
            ("extract" | "split", _) => {
                self.looked_at(rest);
                array.kinds
            }
            ("push" | "insert", [position @ .., entry]) => {
                self.looked_at(position);
                let entry = self.expression(entry);
                let more = self.array_of(entry);
                self.add_entries(array, more)
            }
            ("append", [more]) => {
                let more = self.expression(more);
                self.sees_all |= more.may_be(Kinds::STACK | Kinds::PROPERTIES);
                self.add_entries(array, more.where_it_is(Kinds::STACKS, Kinds::STACKS))
            }
            _ => {
                self.expose(array.kinds);
                self.looked_at(rest)
            }
        }
    }

    fn add_entries(&mut self, array: &Object<'a>, more: Kinds) -> Kinds {
        if more.holds_properties() {
            // It may be a text, to which `append` adds anything.
            self.sees_all |= array.kinds.may_be(Kinds::OTHER);
            self.store(&array.place, more);
        }
        Kinds::NONE
    }

    /// `None` unless this is a method that gives the entries of an array to a closure or a named function.
    fn call_with_callback(&mut self, name: &str, array: Kinds, arguments: &'a [Expr]) -> Option<Kinds> {
        let (callback, others) = arguments.split_first()?;
        if Closure::read(callback, self.functions).is_none() && self.named_functions(callback).is_empty() {
            return None;
        }
        let entry = array.entry();
        self.bind_this(entry);
        let given = match name {
            "for_each" => Vec::new(),
            "all" | "drain" | "filter" | "find" | "find_map" | "index_of" | "map" | "retain" | "some" => {
                vec![entry]
            }
            "dedup" | "order" | "order_by" | "sort" | "sort_by" => vec![entry, entry],
            "reduce" | "reduce_rev" => {
                let first = self.any_of(others.iter());
                let so_far = first | self.call_back(callback, &[first, entry]);
                return Some(so_far | self.call_back(callback, &[so_far, entry]));
            }
            _ => return None,
        };
        self.looked_at(others);
        let answer = self.call_back(callback, &given);
        Some(match name {
            "drain" | "filter" | "order" | "order_by" | "retain" => array,
            "find" => entry,
            "find_map" => answer,
            "map" => {
                // On a map, it makes a map.
                self.sees_all |= answer.holds_properties() && array.may_be(Kinds::OTHER);
                self.array_of(answer) | array.where_it_is(Kinds::OTHER, Kinds::OTHER)
            }
            _ => Kinds::OTHER,
        })
    }

    fn call_back(&mut self, callback: &'a Expr, given: &[Kinds]) -> Kinds {
        let Some(closure) = Closure::read(callback, self.functions) else {
            let functions = self.named_functions(callback);
            return functions
                .into_iter()
                .fold(Kinds::NONE, |kinds, function| kinds | self.enter(function, given));
        };
        // The variables that a closure captures are its first parameters.
        let mut arguments: Vec<_> =
            closure.captured.iter().map(|variable| self.expression(variable)).collect();
        arguments.extend(given);
        // The closure shares them, so its changes come back.
        for name in closure.captured.iter().filter_map(variable_name) {
            self.assign(name, self.variable_in(closure.function, name));
        }
        self.enter(closure.function, &arguments)
    }
}
