//! The result of one event.

use std::fmt;

use crate::change::Change;
use crate::pack::Pack;
use crate::stack::Stack;

/// The result of one event.
#[derive(Clone)]
pub struct Event {
    pub(crate) pack: Pack,
    pub(crate) inner: lootsmith_core::Event,
}

impl Event {
    /// Each item that dropped, with its count, in the order in which they first dropped.
    pub fn drops(&self) -> impl Iterator<Item = (&str, u64)> {
        self.inner.drops.iter().map(|stack| (self.pack.0.model.items.name(stack.item), stack.count))
    }

    /// The same drops, stack by stack and with their properties, in the order in which they dropped.
    ///
    /// If no stack has a property, there is one for each item, as in [`drops`](Self::drops).
    pub fn stacks(&self) -> impl Iterator<Item = Stack<'_>> {
        self.inner.instances().map(|instance| Stack { model: &self.pack.0.model, instance })
    }

    /// Whether any of its [`stacks`](Self::stacks) has a property.
    #[inline]
    pub fn has_properties(&self) -> bool {
        self.inner.stacks.is_some()
    }

    /// The luck that the event used, including that of statuses.
    pub fn luck(&self) -> f64 {
        self.inner.luck
    }

    /// What else happened to the player.
    #[inline]
    pub fn changes(&self) -> Vec<Change> {
        Change::list(&self.inner.changes)
    }

    /// The version that the whole event was rolled on.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }
}

impl fmt::Debug for Event {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Event")
            .field("drops", &self.drops().collect::<Vec<_>>())
            .field("luck", &self.luck())
            .finish_non_exhaustive()
    }
}
