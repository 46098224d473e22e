//! The thing that closes a route, and how to find it in one row of a plan.

use lootsmith_diagnostics::Span;

use crate::model::{Assignment, Formula, ItemId, Mode, Period, Row};
use crate::plan::{Gate, Plan, PlanNode, Quantity, Stacks, Work};
use crate::player::Player;

#[derive(Clone)]
pub struct Blocker {
    pub cause: Cause,
    pub origin: Span,
    pub reason: String,
    /// For a timed patch, when it applies.
    pub period: Option<Period>,
    /// For a recipe, the item at the root of the problem.
    pub item: Option<ItemId>,
    pub(super) player_effect: PlayerEffect,
}

/// Whether a player with other items could get past a blocker.
#[derive(Clone)]
pub(super) enum PlayerEffect {
    None,
    /// The blocker is this `when`, which asks about the player.
    Gate(Formula),
    /// A script or another formula asks about the player.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Gate,
    Patch,
    Override,
    /// A recipe needs an item that runs out, or that is needed to get itself.
    Ingredient,
    /// The files cannot tell whether the route is open.
    Unknown,
}

impl Cause {
    /// One word for the state of a route that has such a blocker.
    pub fn verdict(self) -> &'static str {
        if self == Self::Unknown { "unknown" } else { "closed" }
    }
}

impl Blocker {
    pub(super) fn new(cause: Cause, origin: Span, reason: impl Into<String>) -> Self {
        Self {
            cause,
            origin,
            reason: reason.into(),
            period: None,
            item: None,
            player_effect: PlayerEffect::None,
        }
    }

    pub(super) fn gate(origin: Span, reason: impl Into<String>) -> Self {
        Self::new(Cause::Gate, origin, reason)
    }

    /// `asks` tells whether the code behind the blocker asks about the player.
    pub(super) fn of_code(self, asks: bool) -> Self {
        if asks { Self { player_effect: PlayerEffect::Unknown, ..self } } else { self }
    }

    /// The same blocker, with these words in front of its reason.
    pub(super) fn after(self, words: &str) -> Self {
        Self { reason: format!("{words}{}", self.reason), ..self }
    }
}

/// Why a row is never chosen. `group_mode` is the mode of the group that has the row.
pub(super) fn never_chosen(
    plan: &Plan,
    player: &Player,
    node: &PlanNode,
    group_mode: Option<Mode>,
) -> Option<Blocker> {
    let row = &node.row;
    let is_used_up = node.once.is_some_and(|slot| plan.slots[slot].load(player) > 0);
    let blocker = match (&node.gate, &node.work) {
        (Gate::Closed(closure), _) => {
            let mut blocker = Blocker::gate(closure.origin, closure.reason.clone());
            if let Some(what) = &closure.assumed {
                blocker = Blocker::new(Cause::Unknown, closure.origin, what.to_string());
            }
            if let Some(when) = &row.rules().when
                && when.origin == closure.origin
                && when.effects.asks()
            {
                blocker.player_effect = PlayerEffect::Gate(when.clone());
            }
            blocker
        }
        (Gate::Broken(fault), _) | (_, Work::Fail(fault)) => {
            Blocker::gate(fault.origin, fault.message.clone())
        }
        _ if is_used_up => {
            let origin = row.rules().once?.span;
            Blocker::gate(origin, "it drops once, and has been chosen before")
        }
        // Pity can choose a row whose own chance or weight is 0.
        _ if node.pity.is_some() => return None,
        _ if node.chance <= 0.0 => {
            Blocker::gate(row.chance.as_ref()?.origin, "its chance is 0").of_code(numbers_ask(row))
        }
        _ if group_mode == Some(Mode::Weighted) && node.weight <= 0.0 => {
            Blocker::gate(row.weight.origin, format!("its weight is 0 at luck {}", plan.context.luck))
                .of_code(numbers_ask(row))
        }
        _ if group_mode == Some(Mode::Deck) && node.weight < 0.5 => {
            Blocker::gate(row.weight.origin, "its weight is 0, so the deck has no such card")
                .of_code(numbers_ask(row))
        }
        _ => return None,
    };
    Some(blame_patch(row, blocker))
}

/// If a patch caused the blocker, the result points at that patch.
fn blame_patch(row: &Row, blocker: Blocker) -> Blocker {
    let Some(patch) = row.rules().patched_by else { return blocker };
    let is_scaled_to_zero =
        row.weight.factor == 0.0 || row.chance.as_ref().is_some_and(|chance| chance.factor == 0.0);
    let origin = if patch.contains(blocker.origin) {
        blocker.origin
    } else if is_scaled_to_zero {
        patch
    } else {
        return blocker;
    };
    Blocker { cause: Cause::Patch, origin, ..blocker.after("after a patch, ") }
}

/// Whether a formula for one of the row's numbers asks about the player.
fn numbers_ask(row: &Row) -> bool {
    let rules = row.rules();
    let others = rules.when.iter().chain(rules.properties.iter().filter_map(Assignment::formula));
    let is_for_a_number = |formula: &Formula| others.clone().all(|other| other.origin != formula.origin);
    row.formulas().any(|formula| formula.effects.asks() && is_for_a_number(formula))
}

/// Why a row gives nothing even when it is chosen.
pub(super) fn gives_nothing(node: &PlanNode) -> Option<Blocker> {
    if matches!(node.rolls, Quantity::Fixed(0)) && node.repeat_chance <= 0.0 {
        Some(Blocker::gate(node.row.origin, "it rolls 0 times").of_code(numbers_ask(&node.row)))
    } else if matches!(node.count, Quantity::Fixed(0)) {
        Some(Blocker::gate(node.row.origin, "its count is 0").of_code(numbers_ask(&node.row)))
    } else {
        None
    }
}

/// What closes the later rows of a `first` group, if `row` is always open.
pub(super) fn earlier_row_wins(plan: &Plan, row: &Row) -> Blocker {
    let mut reason = format!("{} comes first and always wins", row.label(plan.model()));
    if let Some(when) = &row.rules().when {
        reason += &format!(", since \"{}\" is true{}", when.text, plan.context.describe(&when.effects));
    }
    Blocker::gate(row.origin, reason).of_code(row.formulas().any(|formula| formula.effects.asks()))
}

/// Why the functions of a Minecraft row never leave any of the item.
pub(super) fn removed_by_functions(node: &PlanNode, item: ItemId) -> Option<Blocker> {
    let Work::Stacks(result) = &node.work else { return None };
    if result.stacks.iter().any(|stack| stack.item == item && stack.count > 0) {
        return None;
    }
    let reason = "its functions leave none, or make another item of it";
    skipped_function(result).or_else(|| Some(Blocker::gate(node.row.origin, reason)))
}

/// The first function whose conditions never pass.
pub(super) fn skipped_function(stacks: &Stacks) -> Option<Blocker> {
    stacks.steps.iter().find_map(|step| {
        let closure = step.skipped.as_ref()?;
        Some(Blocker::gate(
            closure.origin,
            format!("the function {} is skipped: {}", step.name, closure.reason),
        ))
    })
}
