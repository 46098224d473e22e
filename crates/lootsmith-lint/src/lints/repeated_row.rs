//! A pasted row whose item or properties were never changed.

use lootsmith_core::model::{Assigned, Assignment, Mode, PropertyId, PropertyValue, Row, Source, WholeRange};
use lootsmith_core::{ItemId, Model};
use lootsmith_diagnostics::{Code, Diagnostic, quoted};

/// How many earlier rows of the same item a row is compared with, so that a huge group does not take quadratic time.
const MOST_EARLIER_ROWS: usize = 20;

struct ItemRow<'a> {
    drops: Drops<'a>,
    row: &'a Row,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Drops<'a> {
    /// `None` for a row that has only `properties`.
    item: Option<ItemId>,
    /// `None` for a formula.
    count: Option<WholeRange>,
    properties: Vec<Given<'a>>,
}

/// An assignment without its place.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Given<'a> {
    Fixed(PropertyId, &'a PropertyValue),
    Range { property: PropertyId, min: i64, max: i64 },
    Formula(PropertyId, &'a str),
}

pub fn check(model: &Model, row: &Row, found: &mut Vec<Diagnostic>) {
    let Source::Rows(group) = &row.source else { return };
    // Under `distinct`, copies let an item come several times. In a deck, they get `ambiguous-card`.
    if group.distinct || group.mode == Mode::Deck {
        return;
    }
    // Minecraft's composite entries are not drawn from, so a copy there means something else.
    if row.minecraft_rules().is_some() && group.mode != Mode::Weighted {
        return;
    }
    let mut item_rows = Vec::with_capacity(group.rows.len());
    for row in &group.rows {
        let item = match row.source {
            Source::Item(item) => Some(item),
            Source::Properties => None,
            _ => continue,
        };
        let properties = row.rules().properties.iter().map(given).collect();
        item_rows.push(ItemRow { drops: Drops { item, count: row.count.literal(), properties }, row });
    }
    item_rows.sort_by(|first, second| first.drops.cmp(&second.drops));
    for alike in item_rows.chunk_by(|first, second| first.drops == second.drops) {
        for (index, later) in alike.iter().enumerate().skip(1) {
            let earlier_rows = &alike[index.saturating_sub(MOST_EARLIER_ROWS)..index];
            if let Some(earlier) =
                earlier_rows.iter().find(|earlier| is_copy(earlier.row, later.row, group.mode))
            {
                found.push(report(model, later).related(earlier.row.origin, "the earlier row"));
            }
        }
    }
}

fn given(assignment: &Assignment) -> Given<'_> {
    let property = assignment.property;
    match &assignment.value {
        Assigned::Fixed(value) => Given::Fixed(property, value),
        &Assigned::Range { min, max } => Given::Range { property, min, max },
        Assigned::Formula(formula) => Given::Formula(property, &formula.text),
    }
}

fn report(model: &Model, copy: &ItemRow<'_>) -> Diagnostic {
    let warning = |message: String| Diagnostic::warning(Code::RepeatedRow, copy.row.origin, message);
    match copy.drops.item {
        Some(item) => {
            warning(format!("this row drops {} just as an earlier row does", quoted(model.items.name(item))))
                .help("was it meant for another item? If not, merge the two rows")
        }
        None => warning("this row gives the same properties as an earlier row does".to_owned())
            .help("was it meant to give others? If not, merge the two rows"),
    }
}

fn is_copy(first: &Row, second: &Row, mode: Mode) -> bool {
    // A patch may add to an item's weight with a row of its own.
    let is_added_weight =
        first.rules().patched_by != second.rules().patched_by && first.weight.factor != second.weight.factor;
    // `unreachable-row` reports this case.
    let is_unreachable = mode == Mode::First && first.chance.is_none();
    have_same_keys(first, second)
        && !is_deliberate(first)
        && !is_deliberate(second)
        && !is_added_weight
        && !is_unreachable
}

fn have_same_keys(first: &Row, second: &Row) -> bool {
    let chance = |row: &Row| row.chance.as_ref().map(|chance| chance.factor);
    let luck_needed = |row: &Row| row.require_luck.map(|luck| luck.value);
    first.rolls.literal() == second.rolls.literal()
        && chance(first) == chance(second)
        && first.luck_scale == second.luck_scale
        && luck_needed(first) == luck_needed(second)
        && first.formulas().map(|formula| &formula.text).eq(second.formulas().map(|formula| &formula.text))
}

/// Whether the row has something that sets it apart and that is not compared here.
fn is_deliberate(row: &Row) -> bool {
    let rules = row.rules();
    rules.id.is_some()
        || rules.state_id.is_some()
        || rules.hook.is_some()
        || rules.fallback.is_some()
        || rules.with.is_some()
        || rules.repeat_chance.is_some()
        || row.minecraft_rules().is_some_and(|rules| {
            !rules.conditions.is_empty() || !rules.modifiers.is_empty() || rules.quality != 0.0
        })
}
