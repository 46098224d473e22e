//! What is certain about a row for all inputs and all players: whether it is always open, and always drops.
//!
//! `true` means "certain", and `false` means "not known to be certain". A formula can give any value here.
//! `plan/certainty.rs` answers the same questions for one set of inputs, where formulas have become numbers.

use super::{Amount, Mode, Row, Source, TableId};

impl Row {
    /// Whether no gate can close the row.
    pub fn is_always_open(&self) -> bool {
        !self.is_conditional() && self.chance_always_passes()
    }

    /// Whether a gate other than `chance` may close the row. A Minecraft row counts as conditional, because
    /// only a plan can tell what its conditions do.
    pub fn is_conditional(&self) -> bool {
        let rules = self.rules();
        let has_gate = rules.when.is_some() || rules.once.is_some() || self.require_luck.is_some();
        has_gate || self.minecraft_rules().is_some()
    }

    /// Whether the row has no `chance`, or a literal one of at least 1.
    pub fn chance_always_passes(&self) -> bool {
        match &self.chance {
            None => true,
            Some(chance) => chance.literal().is_some_and(|chance| chance >= 1.0),
        }
    }

    /// Whether the row is always open and then drops something. For a table's root, this is whether the table
    /// always drops. `table_drops` gives that answer for the tables that the row rolls.
    pub fn always_drops(&self, table_drops: &dyn Fn(TableId) -> bool) -> bool {
        self.is_always_open() && self.drops_when_chosen(table_drops)
    }

    /// Whether the rolls of a chosen row always drop something, so that its fallback never runs.
    pub fn rolls_always_drop(&self, table_drops: &dyn Fn(TableId) -> bool) -> bool {
        // Minecraft's functions can reduce a stack to nothing.
        if self.minecraft_rules().is_some() {
            return false;
        }
        if !self.rolls.is_always_positive() || !self.count.is_always_positive() {
            return false;
        }
        match &self.source {
            Source::Item(_) => true,
            Source::Table(table) => table_drops(*table),
            Source::Rows(group) => {
                let members = group.rows.iter().map(|row| GroupMember {
                    always_open: row.is_always_open(),
                    has_weight: row.always_has_weight(),
                    drops_when_chosen: row.drops_when_chosen(table_drops),
                });
                group_always_drops(group.mode, group.out_of.map(|total| total.value), members)
            }
            // Under `with`, a property is what keeps a fallback from running.
            Source::Properties => !self.rules().properties.is_empty(),
            Source::Nothing | Source::Script(_) | Source::Unknown(_) => false,
        }
    }

    fn drops_when_chosen(&self, table_drops: &dyn Fn(TableId) -> bool) -> bool {
        let rules = self.rules();
        // A hook can remove any drop.
        if rules.hook.is_some() {
            return false;
        }
        self.rolls_always_drop(table_drops)
            || rules.fallback.as_ref().is_some_and(|fallback| fallback.always_drops(table_drops))
    }

    fn always_has_weight(&self) -> bool {
        self.luck_scale == 0.0 && self.weight.literal().is_some_and(|weight| weight > 0.0)
    }
}

impl Amount {
    /// Whether it is a literal that cannot be 0.
    pub fn is_always_positive(&self) -> bool {
        self.literal().is_some_and(|range| range.min > 0)
    }
}

/// What is certain about a row that a group may choose.
pub(crate) struct GroupMember {
    pub always_open: bool,
    pub has_weight: bool,
    pub drops_when_chosen: bool,
}

/// Whether one roll of a group always drops something. Rows and plans both use this rule.
pub(crate) fn group_always_drops(
    mode: Mode,
    out_of: Option<f64>,
    mut members: impl Iterator<Item = GroupMember>,
) -> bool {
    if mode == Mode::Each {
        return members.any(|member| member.always_open && member.drops_when_chosen);
    }
    // The group chooses at most one row. So it must always choose one, and every choice must drop.
    if out_of.is_some() {
        return false;
    }
    let mut always_chooses = false;
    for member in members {
        if !member.drops_when_chosen {
            return false;
        }
        always_chooses |= member.always_open && member.has_weight;
    }
    always_chooses
}
