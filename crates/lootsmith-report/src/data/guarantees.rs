//! The facts about a table's pity and decks, from which the page makes plain sentences.

use lootsmith_core::model::{Amount, Mode, Once, Pattern, Pity, Reach, Row, Source};
use lootsmith_core::odds::Question;
use lootsmith_core::{ItemId, Model};
use serde::Serialize;

use super::report::{Report, TableOdds};

/// How many rows with pity one table tells of: usually, and in the largest guides.
const MOST_PITIES: usize = 50;
const FEWEST_PITIES: usize = 4;
const MOST_NAMED_ITEMS: usize = 4;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Guarantees {
    pities: Vec<PityFacts>,
    more_pities: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    deck: Option<DeckFacts>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PityFacts {
    /// The first of the items that the row can give.
    items: Vec<String>,
    more_items: usize,
    certain_at: Option<u64>,
    /// What each miss adds to the chance, from the try `ramp_from` on.
    ramp: f64,
    ramp_from: u64,
    /// Whether the odds show that `certain_at` events always give one of the items.
    is_guaranteed: bool,
    /// Whether every event is a try of the row.
    is_always_tried: bool,
    is_once: bool,
}

#[derive(Serialize)]
struct DeckFacts {
    /// `None` unless the table itself is the deck, and its cards are always the same.
    cards: Option<f64>,
}

impl Guarantees {
    pub(super) fn new(report: &Report<'_>, odds: &TableOdds) -> Self {
        let model = &report.pack.model;
        let mut scenario = report.scenario.clone();
        scenario.player.pity.clear();
        let question = Question::new(report.pack.calculator(), odds.table, &scenario);
        let reach = Reach::of_form(model, odds.table, scenario.at);

        let mut rows = Vec::new();
        for &table in &reach.tables {
            model.tables[table].root_at(scenario.at).walk(&mut |row| {
                rows.extend(row.rules().pity.map(|pity| (row, pity)));
            });
        }
        let mut guarantees = Self { pities: Vec::new(), more_pities: 0, deck: None };
        for (row, pity) in rows {
            let mut items = items_under(model, row);
            // An item that drops once is in neither the first event nor the long run, if only pity gives it.
            if row.rules().once.is_none() {
                items.retain(|item| odds.drops(*item));
            }
            if items.is_empty() {
                continue;
            }
            if guarantees.pities.len() < report.most_entries(MOST_PITIES, FEWEST_PITIES) {
                guarantees.pities.push(PityFacts::new(report, &question, row, pity, &items));
            } else {
                guarantees.more_pities += 1;
            }
        }
        let root = model.tables[odds.table].root_at(scenario.at);
        guarantees.pities.sort_by_key(|pity| !pity.is_always_tried);
        guarantees.deck = reach.has_deck.then(|| DeckFacts { cards: fixed_cards(root) });
        guarantees
    }
}

impl PityFacts {
    fn new(report: &Report<'_>, question: &Question<'_>, row: &Row, pity: Pity, items: &[ItemId]) -> Self {
        let is_enough = |certain_at| {
            let answer = question.tries(&Pattern::of_items("", items.iter().copied()), &[1.0]);
            answer.is_ok_and(|answer| {
                answer.is_complete() && answer.value[0].events.is_some_and(|events| events <= certain_at)
            })
        };
        let root = question.model.tables[question.table].root_at(question.scenario.at);
        let is_always_tried = is_always_tried(root, row);
        Self {
            items: items.iter().take(MOST_NAMED_ITEMS).map(|item| report.item_name(*item)).collect(),
            more_items: items.len().saturating_sub(MOST_NAMED_ITEMS),
            certain_at: pity.certain_at,
            ramp: pity.ramp,
            ramp_from: pity.ramp_from,
            is_guaranteed: pity.certain_at.is_some_and(is_enough),
            is_always_tried,
            is_once: row.rules().once.is_some_and(|once| once.value == Once::Player),
        }
    }
}

fn items_under(model: &Model, row: &Row) -> Vec<ItemId> {
    let mut reach = Reach::default();
    row.walk(&mut |row| reach.add_single_row(model, row));
    reach.items.into_iter().collect()
}

/// It looks no deeper than the root's own rows.
fn is_always_tried(root: &Row, row: &Row) -> bool {
    if has_gate(row) {
        return false;
    }
    let is_own_row = match &root.source {
        Source::Rows(group) => {
            group.mode != Mode::First && group.rows.iter().any(|own| std::ptr::eq(&**own, row))
        }
        _ => false,
    };
    std::ptr::eq(root, row) || (is_own_row && runs_once(root))
}

fn has_gate(row: &Row) -> bool {
    row.rules().when.is_some() || row.rules().require_luck.is_some()
}

fn runs_once(row: &Row) -> bool {
    matches!(row.rolls, Amount::Range(1, 1))
        && row.chance.is_none()
        && row.rules().repeat_chance.is_none()
        && !has_gate(row)
}

fn fixed_cards(root: &Row) -> Option<f64> {
    root.deck()?;
    let cards = |row: &Row| row.weight.literal().filter(|_| !has_gate(row) && row.luck_scale == 0.0);
    root.children().iter().map(|row| cards(row).map(f64::round)).sum()
}
