//! The tests that a row with pity must pass before a guide may call it a guarantee. Each errs on the side of no.

use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::model::{Amount, Horizon, Mode, Pattern, Reach, Row, Source};
use lootsmith_core::odds::Question;
use lootsmith_core::{ItemId, Model};

/// Whether each event is one try of the row, as long as the inputs stay. It looks no deeper than the root's own rows.
pub(super) fn is_always_tried(model: &Model, root: &Row, row: &Row) -> bool {
    let is_own_row = match &root.source {
        Source::Rows(group) => {
            group.mode != Mode::First && group.rows.iter().any(|own| std::ptr::eq(&**own, row))
        }
        _ => false,
    };
    let runs_root_once = matches!(root.rolls, Amount::Range(1, 1))
        && root.chance.is_none()
        && root.rules().repeat_chance.is_none()
        && root.rules().once.is_none()
        && !may_close(model, root);
    !may_close(model, row) && (std::ptr::eq(root, row) || (is_own_row && runs_root_once))
}

/// Whether playing can close one of the row's gates.
fn may_close(model: &Model, row: &Row) -> bool {
    let rules = row.rules();
    let reads_luck =
        row.require_luck.is_some() || rules.when.iter().any(|when| when.effects.inputs.contains(&LUCK));
    let luck_may_change = model.statuses.iter().any(|(_, _, status)| status.luck != 0.0);
    rules.when.iter().any(|when| when.effects.asks()) || (reads_luck && luck_may_change)
}

/// Whether an earlier row with pity can take the try on which this one is due.
pub(super) fn has_rival(root: &Row, row: &Row) -> bool {
    let Source::Rows(group) = &root.source else { return false };
    let mut earlier_rows = group.rows.iter().take_while(|own| !std::ptr::eq(&***own, row));
    !std::ptr::eq(root, row) && group.mode != Mode::Each && earlier_rows.any(|own| own.rules().pity.is_some())
}

/// Whether a hook could take the drop away, or a count above the row could be 0.
pub(super) fn has_hook_above(question: &Question<'_>, root: &Row) -> bool {
    let mut statuses = question.model.statuses.iter();
    root.rules().hook.is_some()
        || !is_at_least_one(&root.count)
        || statuses.any(|(_, _, status)| status.hook.is_some() && status.applies_to(question.table))
}

/// Whether the row gives one of these items whenever it is chosen.
pub(super) fn always_gives(question: &Question<'_>, row: &Row, items: &[ItemId]) -> bool {
    if row.rules().hook.is_some() || !is_at_least_one(&row.rolls) || !is_at_least_one(&row.count) {
        return false;
    }
    match row.source {
        Source::Item(item) => items.contains(&item),
        Source::Table(table) => {
            let reach = Reach::of(question.model, [table]);
            let pattern = Pattern::of_items("", items.iter().copied());
            let is_certain = |horizon| {
                let answer = Question { table, ..question.over(horizon) }.rate(&pattern);
                answer.is_ok_and(|answer| answer.is_complete() && answer.value.chance >= 1.0 - 1e-12)
            };
            !reach.has_once_per_player
                && !reach.asks
                && is_certain(Horizon::Event)
                && is_certain(Horizon::LongRun)
        }
        Source::Rows(ref group) => {
            let is_plain = |own: &Row| own.chance.is_none() && !own.has_rules() && own.luck_scale == 0.0;
            group.out_of.is_none()
                && group.rows.iter().all(|own| is_plain(own) && always_gives(question, own, items))
        }
        _ => false,
    }
}

/// Whether the odds show that the player's first `events` give one of the items, and that no event fails.
pub(super) fn comes_within(question: &Question<'_>, items: &[ItemId], events: u64) -> bool {
    question.tries(&Pattern::of_items("", items.iter().copied()), &[1.0]).is_ok_and(|answer| {
        let is_enough = answer.value[0].events.is_some_and(|needed| needed <= events);
        is_enough && answer.is_complete() && answer.faults.is_empty()
    })
}

fn is_at_least_one(amount: &Amount) -> bool {
    amount.literal().is_some_and(|range| range.min > 0)
}
