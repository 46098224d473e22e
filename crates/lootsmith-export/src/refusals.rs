//! What no data pack can hold. It is refused if leaving it out would change the odds, and is a warning otherwise.

use lootsmith_core::model::{Effects, Model, Once, Reach, Row, TableId};
use lootsmith_diagnostics::{Code, Diagnostic, Span, quoted};

use crate::Options;

const USE_A_SCORE: &str = "declare an input instead, and set its score with commands in the game";

pub(crate) fn find(model: &Model, options: &Options, found: &mut Vec<Diagnostic>) {
    for (_, name, status) in model.statuses.iter() {
        let help = "remove it; for luck, use the game's Luck effect, and for a hook, put it on a table and let it read an input";
        found.push(refusal(status.origin, &format!("the status {}", quoted(name)), help));
    }
    for (_, _, item) in model.items.iter() {
        if item.grants.is_some() || item.while_held.is_some() {
            let help = "remove its \"grants\" or \"while_held\"; for luck, give it an attribute in its \"components\"";
            found.push(refusal(item.origin, "an item that gives a status", help));
        }
    }
    for (id, _, table) in model.tables.iter() {
        table.root_at(options.at).walk(&mut |row| check_row(row, found));
        if options.at.is_none() && !table.timed.is_empty() {
            found.push(timed_patches(model, id));
        }
    }
    for (_, name, achievement) in model.achievements.iter() {
        let message = format!("the achievement {} is not exported", quoted(name));
        let warning = Diagnostic::warning(Code::NotExported, achievement.origin, message);
        found.push(warning.help("write an advancement for it in another data pack"));
    }
}

/// Whether [`find`] refuses something that a table uses.
pub(crate) fn is_refused(reach: &Reach) -> bool {
    reach.has_lasting_state() || reach.asks || !reach.grants.is_empty()
}

fn check_row(row: &Row, found: &mut Vec<Diagnostic>) {
    let rules = row.rules();
    if let Some(pity) = rules.pity {
        let help =
            "remove it, and raise the row's chance; lootsmith odds --long-run shows the rate that pity gives";
        found.push(refusal(pity.origin, "pity", help));
    }
    if let Some(once) = rules.once.filter(|once| once.value == Once::Player) {
        let help =
            "write \"once\": \"event\", or let \"when\" read an input whose score you set with commands";
        found.push(refusal(once.span, "\"once\" for a player", help));
    }
    if row.deck().is_some() {
        found.push(refusal(
            row.origin,
            "a deck",
            "remove the \"mode\"; the same weights give the same odds in the long run",
        ));
    }
    for effects in row.effects() {
        check_code(effects, found);
    }
}

fn check_code(effects: &Effects, found: &mut Vec<Diagnostic>) {
    if let Some(question) = effects.first_question {
        found.push(refusal(question, "owned, gained or has_status", USE_A_SCORE));
    }
    for status in &effects.grants.named {
        found.push(refusal(status.span, "grant", "remove this call; a loot table can only drop items"));
    }
}

fn refusal(origin: Span, what: &str, help: &'static str) -> Diagnostic {
    let message = format!("{what} cannot be exported: the game's loot tables keep no state for a player");
    Diagnostic::error(Code::NotExportable, origin, message).help(help)
}

fn timed_patches(model: &Model, table: TableId) -> Diagnostic {
    let message = format!("the timed patches of {} are not exported", quoted(model.tables.name(table)));
    Diagnostic::warning(Code::NotExported, model.tables[table].origin, message)
        .help("to export the table as it is at one time, pass --at TIME")
}
