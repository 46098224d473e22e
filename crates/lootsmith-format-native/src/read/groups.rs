//! Reads a group: a row with `rows` of its own.

use std::collections::HashSet;

use lootsmith_core::TableId;
use lootsmith_core::model::{Group, Mode};
use lootsmith_diagnostics::{Code, Diagnostic, Related, Span, Spanned};
use lootsmith_source::json::Member;

use super::Reader;
use super::drafts::Draft;
use super::row_keys::{Parent, RowKeys};

const MOST_RELATED: usize = 3;

impl Reader<'_> {
    pub(super) fn group(&mut self, draft: &Draft<'_>, keys: &RowKeys<'_>, table: TableId) -> Group {
        let mode = mode(keys);
        if matches!(mode, Some(Mode::Each | Mode::First)) {
            for member in [keys.out_of, keys.distinct].into_iter().flatten() {
                let help = "remove it, or remove \"mode\" to choose by weight";
                self.report_misplaced(member, "outside a weighted table", help);
            }
        }
        if mode == Some(Mode::Deck)
            && let Some(out_of) = keys.out_of
        {
            let help = "for cards that drop nothing, add a row with \"item\": \"nothing\"";
            self.report_misplaced(out_of, "in a deck", help);
        }
        let parent = mode.map_or(Parent::Unknown, Parent::Group);
        let first_diagnostic = self.diagnostics.len();
        let mut rows = Vec::with_capacity(draft.rows.len());
        for inner in &draft.rows {
            if let Some(row) = self.row(inner, parent, table) {
                rows.push(row);
            }
        }
        if self.diagnostics.len() >= first_diagnostic + 2 {
            self.merge_mode_errors(first_diagnostic, draft);
        }
        let out_of =
            keys.out_of.and_then(|total| Some(Spanned { value: total.value.number()?, span: total.span() }));
        let deck = (mode == Some(Mode::Deck)).then(|| Box::new(self.deck(draft, &rows, table)));
        Group { mode: mode.unwrap_or_default(), rows, out_of, distinct: keys.distinct.is_some(), deck }
    }

    /// A wrong or forgotten `mode` gives an error on every row, but is one fault.
    fn merge_mode_errors(&mut self, first_diagnostic: usize, group: &Draft<'_>) {
        let mut chances = HashSet::new();
        let mut weights = HashSet::new();
        for Member { name, key, value } in group.rows.iter().flat_map(Draft::members) {
            if name == "chance" {
                chances.insert(value.span());
            } else if name == "weight" || name == "luck_scale" {
                weights.insert(key.span());
            }
        }
        self.merge_errors(first_diagnostic, Code::ChanceWithoutWeight, &chances);
        self.merge_errors(first_diagnostic, Code::MisplacedKey, &weights);
    }

    /// Keeps the first of the errors that have this code and one of these spans. It points to the next few.
    fn merge_errors(&mut self, first_diagnostic: usize, code: Code, spans: &HashSet<Span>) {
        let is_alike = |diagnostic: &Diagnostic| diagnostic.code == code && spans.contains(&diagnostic.span);
        let Some(offset) = self.diagnostics[first_diagnostic..].iter().position(is_alike) else { return };
        let kept = first_diagnostic + offset;
        let repeats: Vec<_> =
            self.diagnostics.extract_if(kept + 1.., |diagnostic| is_alike(diagnostic)).collect();
        for repeat in repeats.iter().take(MOST_RELATED) {
            self.diagnostics[kept].related.push(Related { span: repeat.span, label: "and here".to_owned() });
        }
    }
}

/// `None` if the mode is wrong, or may be hidden in a misspelt key.
fn mode(keys: &RowKeys<'_>) -> Option<Mode> {
    let Some(mode) = keys.mode else {
        return if keys.has_unknown_key { None } else { Some(Mode::Weighted) };
    };
    match mode.value.str()? {
        "weighted" => Some(Mode::Weighted),
        "each" => Some(Mode::Each),
        "first" => Some(Mode::First),
        "deck" => Some(Mode::Deck),
        _ => None,
    }
}
