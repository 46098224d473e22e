//! A row's `pity`, and the id under which a player's pity and `once` state are kept.

use lootsmith_core::TableId;
use lootsmith_core::model::{Pity, Row};
use lootsmith_diagnostics::{Code, Diagnostic};
use lootsmith_source::json::{JsonValue, Member};

use super::numbers::positive;
use super::row_keys::RowKeys;
use super::{Reader, selectors};

const DEFAULT_RAMP_FROM: u64 = 2;

impl Reader<'_> {
    pub(super) fn pity(&mut self, member: Member<'_>) -> Option<Pity> {
        let json = member.value;
        if !self.files.is_well_formed(json.span()) {
            return None;
        }
        let certain_at = json.get("certain_at").and_then(positive);
        let ramp_from = json.get("ramp_from").and_then(positive);
        let ramp = json.get("ramp").and_then(JsonValue::number);
        let error = |code, message| Diagnostic::error(code, json.span(), message);
        let diagnostic = if ramp.is_none() && certain_at.is_none() {
            error(Code::InvalidPity, "pity needs \"certain_at\" or \"ramp\"")
                .help("write {\"certain_at\": 50} for a guarantee on the 50th try")
        } else if ramp.is_none() && ramp_from.is_some() {
            error(Code::InvalidPity, "\"ramp_from\" does nothing without \"ramp\"")
                .help("add \"ramp\": what each further try adds to the chance")
        } else if ramp_from.zip(certain_at).is_some_and(|(from, certain)| from > certain) {
            error(Code::ReversedRange, "the ramp starts after the row is already certain")
                .help("\"ramp_from\" must come before \"certain_at\"")
        } else {
            let ramp_from = ramp_from.unwrap_or(DEFAULT_RAMP_FROM);
            return Some(Pity { origin: member.span(), certain_at, ramp_from, ramp: ramp.unwrap_or(0.0) });
        };
        self.report(diagnostic);
        None
    }

    pub(super) fn assign_state_id(&mut self, row: &mut Row, keys: &RowKeys<'_>, table: TableId) {
        let source = keys.sources().next();
        let source_name = source.and_then(|source| source.value.str());
        let default_id =
            source_name.map(|name| selectors::default_id(self.model.tables.name(table), name).into());
        row.rules_mut().state_id = row.rules().id.clone().or(default_id);

        let rules = row.rules();
        if let Some(id) = &rules.state_id {
            if let Some(pity) = rules.pity {
                self.model.pities.insert(id, pity);
            }
        } else if let Some(subject) = without_default_id(keys) {
            let pity_origin = rules.pity.map(|pity| pity.origin);
            let once_origin = rules.once.map(|once| once.span);
            let span = pity_origin.or(once_origin).unwrap_or(row.origin);
            let message = format!("{subject} with pity or \"once\" needs an \"id\" to keep that state under");
            let help = "add an \"id\" to this row, such as \"id\": \"rare\"";
            self.report(Diagnostic::error(Code::MissingId, span, message).help(help));
        }
    }
}

/// What to call a row whose source has no name. `None` if its source has a fault, which is reported already.
fn without_default_id(keys: &RowKeys<'_>) -> Option<&'static str> {
    match keys.sources().next() {
        _ if keys.has_unknown_key => None,
        Some(source) => (source.name == "rows").then_some("a group"),
        None => keys.properties.map(|_| "a row of properties"),
    }
}
