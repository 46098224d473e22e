//! The keys of a row that depend on each other or on its parent, and the errors for those that are out of place.
//! Without these errors, such keys would give wrong odds in silence.

use lootsmith_core::model::Mode;
use lootsmith_diagnostics::{Code, Diagnostic};
use lootsmith_source::json::Member;

use super::Reader;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parent {
    /// The row is a table.
    None,
    Fallback,
    With,
    Group(Mode),
    /// The parent's mode is already reported as wrong.
    Unknown,
}

#[derive(Default)]
pub(super) struct RowKeys<'a> {
    pub item: Option<Member<'a>>,
    pub table: Option<Member<'a>>,
    pub script: Option<Member<'a>>,
    pub rows: Option<Member<'a>>,
    pub mode: Option<Member<'a>>,
    pub out_of: Option<Member<'a>>,
    pub distinct: Option<Member<'a>>,
    pub weight: Option<Member<'a>>,
    pub luck_scale: Option<Member<'a>>,
    pub chance: Option<Member<'a>>,
    pub pity: Option<Member<'a>>,
    pub properties: Option<Member<'a>>,
    /// An unknown key may be a typo for one that seems to be missing, so that one is then not reported.
    pub has_unknown_key: bool,
}

impl<'a> RowKeys<'a> {
    /// A valid row has exactly one.
    pub fn sources(&self) -> impl Iterator<Item = &Member<'a>> {
        [&self.item, &self.table, &self.script, &self.rows].into_iter().flatten()
    }
}

impl Reader<'_> {
    pub(super) fn check_placement(&mut self, keys: &RowKeys<'_>, parent: Parent) {
        match parent {
            Parent::Unknown => {}
            Parent::Group(Mode::Weighted) => self.check_weighted_row(keys),
            Parent::Group(Mode::Deck) => self.check_card_keys(keys),
            Parent::None | Parent::Fallback | Parent::With | Parent::Group(_) => {
                self.check_unweighted_row(keys, parent)
            }
        }
    }

    pub(super) fn report_misplaced(&mut self, member: Member<'_>, place: &str, help: &str) {
        let message = format!("\"{}\" does nothing {place}", member.name);
        self.report(Diagnostic::error(Code::MisplacedKey, member.key.span(), message).help(help));
    }

    fn check_weighted_row(&mut self, keys: &RowKeys<'_>) {
        let Some(chance) = keys.chance else { return };
        if keys.weight.is_none() && !keys.has_unknown_key {
            let message = "in a weighted table this chance only lets the row compete, with weight 1";
            let help = "to test each row on its own, add \"mode\": \"each\" beside \"rows\"; to keep both steps, add \"weight\"";
            self.report(
                Diagnostic::error(Code::ChanceWithoutWeight, chance.value.span(), message).help(help),
            );
        }
        if keys.weight.is_some()
            && let Some(pity) = keys.pity
        {
            let message = "a row with pity in a weighted table cannot have \"chance\"";
            let help = "remove \"chance\": the row's share of the weight is its base chance";
            self.report(Diagnostic::error(Code::InvalidPity, pity.key.span(), message).help(help));
        }
    }

    fn check_unweighted_row(&mut self, keys: &RowKeys<'_>, parent: Parent) {
        if let Some(pity) = keys.pity
            && keys.chance.is_none()
            && keys.weight.is_none()
            && !keys.has_unknown_key
        {
            let message = "pity needs a \"chance\" to start from";
            let help = "add the row's base \"chance\"; 0 is allowed";
            self.report(Diagnostic::error(Code::InvalidPity, pity.key.span(), message).help(help));
        }
        if let Some(member) = keys.weight.or(keys.luck_scale) {
            let help = if matches!(parent, Parent::Group(_)) {
                "use \"chance\" here, or remove the parent's \"mode\" to choose one row by weight"
            } else if parent == Parent::With {
                "a \"with\" competes with nothing; use \"chance\", or list several rows under its \"rows\""
            } else {
                "a table or fallback competes with nothing; use \"chance\", or put the weight on the row that rolls it"
            };
            self.report_misplaced(member, "outside a weighted table", help);
        }
    }
}
