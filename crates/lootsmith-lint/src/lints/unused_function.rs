//! A script function that no row, status or formula leads to.

use lootsmith_diagnostics::{Code, Diagnostic};

use crate::pack::Pack;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    for function in pack.checked.functions.iter().filter(|function| !function.used) {
        let message = format!("the function \"{}\" never runs", function.name);
        let help = "name it in a row's \"script\" or \"hook\", call it from a formula, or remove it";
        found.push(Diagnostic::advice(Code::UnusedFunction, function.span, message).help(help));
    }
}
