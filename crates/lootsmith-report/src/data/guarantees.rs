//! The facts about a table's pity and decks, from which the page makes plain sentences.

use std::collections::BTreeSet;

use lootsmith_core::model::{Once, Pity, Reach, Row};
use lootsmith_core::odds::Question;
use lootsmith_core::{ItemId, Model, Time};
use serde::Serialize;

use super::pity_proof::{always_gives, comes_within, has_hook_above, has_rival, is_always_tried};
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
    /// Set if there are several items, and all have this rarity.
    rarity: Option<String>,
    certain_at: Option<u64>,
    /// What each miss adds to the chance, from the try `ramp_from` on.
    ramp: f64,
    ramp_from: u64,
    /// Whether every `certain_at` events in a row give one of the items, and not only the first so many.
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

        let mut guarantees = Self { pities: Vec::new(), more_pities: 0, deck: None };
        for (row, pity) in rows_with_pity(model, &reach, scenario.at) {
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
        let model = question.model;
        let root = model.tables[question.table].root_at(question.scenario.at);
        let is_always_tried = is_always_tried(model, root, row);
        // A table may add a bonus to its prize. The rarity tells them apart.
        let rarities: BTreeSet<_> =
            items.iter().filter_map(|item| model.items[*item].rarity.as_ref()).collect();
        let prizes: Vec<_> =
            items.iter().copied().filter(|item| model.items[*item].rarity.is_some()).collect();
        let has_one_rarity =
            rarities.len() == 1 && (prizes.len() == items.len() || always_gives(question, row, &prizes));
        let items = if has_one_rarity { &prizes } else { items };

        // The rules make every wait like the first, and the odds then prove the first.
        let is_guaranteed = is_always_tried
            && !has_rival(root, row)
            && !report.shares_pity(row)
            && !has_hook_above(question, root)
            && always_gives(question, row, items)
            && pity.certain_at.is_some_and(|certain_at| comes_within(question, items, certain_at));
        Self {
            items: items.iter().take(MOST_NAMED_ITEMS).map(|item| report.item_name(*item)).collect(),
            more_items: items.len().saturating_sub(MOST_NAMED_ITEMS),
            rarity: rarities.first().filter(|_| has_one_rarity && items.len() > 1).map(ToString::to_string),
            certain_at: pity.certain_at,
            ramp: pity.ramp,
            ramp_from: pity.ramp_from,
            is_guaranteed,
            is_always_tried,
            is_once: row.rules().once.is_some_and(|once| once.value == Once::Player),
        }
    }
}

/// Those of the reached tables, as they are at this time.
pub(super) fn rows_with_pity<'a>(model: &'a Model, reach: &Reach, at: Option<Time>) -> Vec<(&'a Row, Pity)> {
    let mut rows = Vec::new();
    for &table in &reach.tables {
        model.tables[table].root_at(at).walk(&mut |row| {
            rows.extend(row.rules().pity.map(|pity| (row, pity)));
        });
    }
    rows
}

fn items_under(model: &Model, row: &Row) -> Vec<ItemId> {
    let mut reach = Reach::default();
    row.walk(&mut |row| reach.add_single_row(model, row));
    reach.items.into_iter().collect()
}

fn fixed_cards(root: &Row) -> Option<f64> {
    root.deck()?;
    let cards =
        |row: &Row| row.weight.literal().filter(|_| row.rules().when.is_none() && !depends_on_luck(row));
    root.children().iter().map(|row| cards(row).map(f64::round)).sum()
}

fn depends_on_luck(row: &Row) -> bool {
    row.uses_luck()
}
