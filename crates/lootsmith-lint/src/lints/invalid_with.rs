//! A row under `with` that drops items or keeps player state. The engine relies on there being none.

use lootsmith_core::Model;
use lootsmith_core::model::{Amount, Call, Once, Row, Source, Targets};
use lootsmith_diagnostics::{Code, Diagnostic, Span, quoted};

use crate::pack::Pack;
use crate::shared::with_usage::Part;

const MOST_RELATED: usize = 3;
const STATE_HELP: &str = "put it on the row that has the \"with\", or on a row around that one";

struct Offence {
    span: Span,
    /// It completes "under "with", …".
    rule: String,
    help: &'static str,
}

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    for part in &pack.with_usage().parts {
        let mut item_rows = Vec::new();
        part.root.walk(&mut |row| {
            if matches!(row.source, Source::Item(_)) {
                item_rows.push(row);
            }
            let mut offences = of_keys(row);
            if let Source::Script(call) = &row.source {
                offences.extend(of_script(call));
            }
            found.extend(offences.into_iter().map(|offence| report(offence, row, part)));
        });
        found.extend(report_items(pack.model, &item_rows, part));
    }
}

fn of_keys(row: &Row) -> Vec<Offence> {
    let rules = row.rules();
    let mut offences = Vec::new();
    let mut add = |span, rule: &str, help| offences.push(Offence { span, rule: rule.to_owned(), help });
    // The `count` of an item is a part of the fault that the item is.
    if row.count.literal() != Amount::ONE.literal() && !matches!(row.source, Source::Item(_)) {
        let span = row.count.formula().map_or(row.origin, |formula| formula.origin);
        add(span, "a row cannot have a \"count\"", "to give its properties several times, use \"rolls\"");
    }
    if let Some(hook) = &rules.hook {
        let help = "put it on the row that has the \"with\"; it then gets the stacks with their properties";
        add(hook.origin, "a row cannot have a \"hook\"", help);
    }
    if let Some(pity) = rules.pity {
        add(pity.origin, "a row cannot have \"pity\", which is player state", STATE_HELP);
    }
    if let Some(once) = rules.once.filter(|once| once.value == Once::Player) {
        add(once.span, "a row cannot have \"once\": \"player\", which is player state", STATE_HELP);
    }
    if row.deck().is_some() {
        let help = "to choose each row at most once for a stack, remove \"mode\" and add \"distinct\": true";
        add(row.origin, "a row cannot be a deck, which is player state", help);
    }
    offences
}

fn of_script(call: &Call) -> Vec<Offence> {
    let effects = &call.effects;
    let mut offences = Vec::new();
    let mut add = |span, action: &str| {
        offences.push(Offence {
            span,
            rule: format!("the script {} cannot {action}", quoted(&call.name)),
            help: "here a script may only roll tables whose ids it writes out, as in roll(\"affixes\")",
        });
    };
    if let Some(span) = first_use(&effects.drops, call) {
        add(span, "drop items");
    }
    if let Some(span) = first_use(&effects.grants, call) {
        add(span, "grant a status");
    }
    if effects.rolls.computed {
        add(call.origin, "compute the id of a table");
    }
    offences
}

fn first_use<I>(targets: &Targets<I>, call: &Call) -> Option<Span> {
    targets.named.first().map(|named| named.span).or(targets.computed.then_some(call.origin))
}

/// A table of items under `with` is one fault, however many rows it has.
fn report_items(model: &Model, rows: &[&Row], part: &Part) -> Option<Diagnostic> {
    let (first, others) = rows.split_first()?;
    let item = first.direct_items().next()?;
    let offence = Offence {
        span: first.origin,
        rule: format!("a row cannot drop an item, but this one drops {}", quoted(model.items.name(item))),
        help: "\"with\" only gives properties; to drop both things, list them under \"rows\" with \"mode\": \"each\"",
    };
    let mut diagnostic = report(offence, first, part);
    for other in others.iter().take(MOST_RELATED) {
        diagnostic = diagnostic.related(other.origin, "and here");
    }
    Some(diagnostic)
}

fn report(offence: Offence, row: &Row, part: &Part) -> Diagnostic {
    let Offence { span, rule, help } = offence;
    let mut diagnostic =
        Diagnostic::error(Code::InvalidWith, span, format!("under \"with\", {rule}")).help(help);
    if span != part.with {
        diagnostic = diagnostic.related(part.with, "rolled under this \"with\"");
    }
    if let Some(patch) = row.rules().patched_by.filter(|patch| !patch.contains(span)) {
        diagnostic = diagnostic.related(patch, "with this patch");
    }
    diagnostic
}
