//! A table bound to one set of inputs. Binding evaluates every formula that does not draw, so a [`Plan`] is
//! mostly plain numbers. Rolling, simulating and the odds all read plans.
//!
//! - A plan has a `node` for each row, a `slot` for each number of state, and a `site` for each script call.
//! - A node's `properties` say what it gives to its stacks. For Minecraft's rows, `variants` does that.
//! - `bind` builds a plan. It checks formula results with `numbers`, and leaves Minecraft's maths to `minecraft`.
//! - `scenario` holds the inputs, player and time of a question, and binds a plan from them.
//! - A `selection` makes a plan of only some rows.
//! - `shares` and [`certainty`] hold rules that several readers of a plan must agree on.
//! - `bounds` says whether an event may pass a limit.

mod bind;
pub(crate) mod bounds;
pub mod certainty;
mod minecraft;
mod node;
mod numbers;
mod properties;
mod scenario;
mod selection;
pub(crate) mod shares;
mod site;
mod slot;
mod variants;

use std::sync::Arc;

pub use bind::BindInputs;
pub use node::{
    BoundPity, Card, Deck, Gate, Group, ModifierStep, NodeId, PlanNode, Quantity, Stacks, WhyClosed, Work,
};
pub use properties::{BoundAssignment, BoundValue, PropertyStep};
use rustc_hash::FxHashMap;
pub use scenario::Scenario;
pub(crate) use selection::Selection;
pub use site::{Site, SiteId};
pub use slot::{Slot, SlotId, SlotKind};
pub use variants::{
    DrawnLevel, EnchantStep, EnchantWork, EnchantmentLevels, PropertyDoubt, StackVariant, StackVariants,
};
pub(crate) use variants::{raise_level, set_level};

use crate::model::{Model, StatusId, TableId, Unknown};
use crate::script::{AnsweredFact, Context};

pub struct Plan {
    pub context: Arc<Context>,
    pub table: TableId,
    /// A node always comes after its children.
    pub nodes: Vec<PlanNode>,
    pub root: NodeId,
    /// The tables that this one can reach.
    pub tables: FxHashMap<TableId, NodeId>,
    pub slots: Vec<Slot>,
    /// The slots that are loaded from a player or stored in one, in order. The others start each event at 0.
    pub saved_slots: Vec<SlotId>,
    /// The places where Rhai still has to run.
    pub sites: Vec<Site>,
    /// The hooks of the active statuses, in the order in which they run.
    pub status_hooks: Vec<StatusHook>,
    /// What binding asked about the player. The plan is valid for every player with the same answers.
    pub facts: Vec<AnsweredFact>,
    /// Content that the table can reach, but that cannot be known from the files.
    pub unknowns: Vec<Unknown>,
}

#[derive(Clone, Copy)]
pub struct StatusHook {
    pub status: StatusId,
    pub site: SiteId,
}

impl Plan {
    pub fn model(&self) -> &Model {
        &self.context.model
    }

    /// Whether a `count` of 0 can remove something that has dropped.
    pub(crate) fn may_multiply_by_zero(&self) -> bool {
        self.nodes.iter().any(|node| !node.count.is_always_positive() && !matches!(node.work, Work::Nothing))
    }

    /// About how many formulas were evaluated to bind it.
    pub(crate) fn formula_count(&self) -> usize {
        self.nodes.iter().map(|node| node.row.formulas().count()).sum()
    }
}
