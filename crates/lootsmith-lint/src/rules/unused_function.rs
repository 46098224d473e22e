//! A script function that no row, status or formula leads to.

use lootsmith_diagnostics::{Code, Diagnostic};

use super::Pack;

pub(super) fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    for function in pack.checked.functions.iter().filter(|function| !function.used) {
        let diagnostic = Diagnostic::advice(
            Code::UnusedFunction,
            function.span,
            format!("the function \"{}\" never runs", function.name),
        );
        found.push(
            diagnostic
                .help("name it in a row's \"script\" or \"hook\", call it from a formula, or remove it"),
        );
    }
}
