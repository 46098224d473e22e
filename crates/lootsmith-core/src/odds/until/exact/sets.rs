//! Finds *sets*: pieces that the goal needs once each, and that equal rows of one group drop.
//!
//! With many rolls, or with a chance for each piece, one event can give too many combinations of pieces to list. And if
//! pieces never repeat, the drop chain would have to know which ones the player has. So a set becomes one kind. The drop
//! chain counts its stacks, and the stock counts its different pieces.
//!
//! A player with j of m pieces gets a new one from the next stack with the chance:
//!
//! ```text
//! (m − j) / m         if any piece can repeat
//! (m − j) / (m − i)   if the i stacks so far in this event cannot come again
//! 1                   if no piece repeats
//! ```

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::piece_rows::{PieceRows, Repeats, RowKey};
use crate::model::{ItemId, Need, Pattern};
use crate::odds::budget::{Budget, Budgeted};
use crate::odds::until::Problem;
use crate::odds::until::answer::Cause;
use crate::odds::until::crafting::Network;
use crate::odds::until::drops::DropChain;
use crate::odds::until::kinds::Kind;

pub(super) struct Sets {
    /// It has one need for each set, in place of those of its pieces.
    pub network: Network,
    pub stacked: Vec<StackedKind>,
    /// For its other needs, their places in the goal as it was asked.
    own_needs: Vec<usize>,
}

/// A set, as one kind.
pub struct StackedKind {
    pub kind: Kind,
    pieces: Vec<ItemId>,
    repeats: Repeats,
}

impl Sets {
    /// `None` if there are none.
    pub fn find(problem: &Problem<'_>, network: &Network) -> Option<Self> {
        let rows = PieceRows::new(problem)?;
        let needs = problem.until.goal.needs();
        let mut pieces_by_rows = IndexMap::<Vec<Option<RowKey>>, Vec<ItemId>>::new();
        for item in needs.iter().filter_map(|need| need.pattern.only_id()) {
            let kind = network.kinds.of_plain_item(item)?;
            let is_needed_once =
                network.stands_alone(kind) && network.ceiling(kind) == 1 && network.first_stock[kind] == 0;
            if is_needed_once && let Some(keys) = rows.keys_of(item) {
                pieces_by_rows.entry(keys).or_default().push(item);
            }
        }
        pieces_by_rows.retain(|_, pieces| pieces.len() > 1);
        if pieces_by_rows.is_empty() {
            return None;
        }

        let is_piece = |item| pieces_by_rows.values().any(|pieces| pieces.contains(&item));
        let own_needs: Vec<_> =
            (0..needs.len()).filter(|index| !needs[*index].pattern.only_id().is_some_and(is_piece)).collect();
        let mut needs: Vec<_> = own_needs.iter().map(|index| needs[*index].clone()).collect();
        for pieces in pieces_by_rows.values() {
            needs.push(Need {
                pattern: Pattern::of_items("", pieces.iter().copied()),
                count: pieces.len() as u64,
            });
        }
        let network =
            Network::new(problem.until.model(), &needs, problem.recipes, &problem.until.scenario.player);
        let mut stacked = Vec::new();
        for (keys, pieces) in pieces_by_rows {
            let mut repeats = keys.iter().flatten().map(|key| key.repeats);
            let first = repeats.next().filter(|first| repeats.all(|other| other == *first))?;
            stacked.push(StackedKind {
                kind: network.kinds.of_plain_item(pieces[0])?,
                pieces,
                repeats: first,
            });
        }
        Some(Self { network, stacked, own_needs })
    }

    /// Checks what shows only once the drop chain is built.
    pub fn hold_in(&self, drops: &DropChain) -> bool {
        self.stacked.iter().all(|set| match set.repeats {
            // An event reads the inventory when it starts, so it can drop a protected piece twice.
            Repeats::Protected(_) => {
                let mut gains =
                    drops.states.iter().flat_map(|state| &state.moves).flat_map(|step| &step.gains);
                gains.all(|gain| gain.category as Kind != set.kind || gain.count == 1)
            }
            _ => set.pieces.iter().all(|piece| !drops.asked_items.contains(piece)),
        })
    }

    /// As [`Self::by_own_kinds`].
    pub fn by_own_causes(&self, shares: &BTreeMap<Cause, f64>, original: &Network) -> BTreeMap<Cause, f64> {
        let mut by_kind = BTreeMap::new();
        let mut translated = BTreeMap::new();
        for (&cause, &share) in shares {
            match cause {
                Cause::Kind(kind) => by_kind.insert(kind, share),
                Cause::Need(need) => translated.insert(Cause::Need(self.own_needs[need]), share),
                Cause::Gate(_) => translated.insert(cause, share),
            };
        }
        translated.extend(
            self.by_own_kinds(&by_kind, original).into_iter().map(|(kind, share)| (Cause::Kind(kind), share)),
        );
        translated
    }

    /// Turns shares by the kinds of its own network into shares by those of the goal as it was asked.
    pub fn by_own_kinds(&self, shares: &BTreeMap<Kind, f64>, original: &Network) -> BTreeMap<Kind, f64> {
        let kinds = &self.network.kinds;
        let mut translated = BTreeMap::new();
        for (&kind, &share) in shares {
            if let Some(set) = self.stacked.iter().find(|set| set.kind == kind) {
                let of_pieces = set.pieces.iter().filter_map(|piece| original.kinds.of_plain_item(*piece));
                translated.extend(of_pieces.map(|kind| (kind, share)));
            } else {
                translated.extend(original.kinds.same_as(kinds, kind).map(|kind| (kind, share)));
            }
        }
        translated
    }
}

impl StackedKind {
    /// The chance that this many stacks give 0, 1, 2 and more new pieces to a player who has `held`.
    pub fn new_pieces(&self, held: u64, stacks: u64, budget: &Budget) -> Budgeted<Vec<f64>> {
        let size = self.pieces.len() as u64;
        let missing = size - held;
        let mut chances = vec![0.0; missing.min(stacks) as usize + 1];
        budget.spend((stacks as usize).saturating_mul(chances.len()))?;
        chances[0] = 1.0;
        for earlier_stacks in 0..stacks {
            for new in (0..chances.len() - 1).rev() {
                let still_missing = (missing - new as u64) as f64;
                let choices = match self.repeats {
                    Repeats::Freely => size as f64,
                    Repeats::InLaterEvents => (size.saturating_sub(earlier_stacks) as f64).max(still_missing),
                    Repeats::Never | Repeats::Protected(_) => still_missing,
                };
                chances[new + 1] += chances[new] * still_missing / choices;
                chances[new] *= (choices - still_missing) / choices;
            }
        }
        Ok(chances)
    }

    /// The chance that a player with this many pieces lacks a particular one.
    pub fn missing_share(&self, held: u64) -> f64 {
        1.0 - held as f64 / self.pieces.len() as f64
    }
}
