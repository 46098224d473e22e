//! The values of a plan's slots at one point of an event.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use crate::plan::SlotId;

pub(super) type SlotSet = FixedBitSet;

/// Only the slots that are not 0 are stored, in slot order. So equal states compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct SlotState(SmallVec<[SlotValue; 2]>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct SlotValue {
    slot: u32,
    value: u32,
}

impl SlotState {
    pub fn get(&self, slot: SlotId) -> u64 {
        self.position(slot).map_or(0, |index| self.0[index].value.into())
    }

    pub fn set(&mut self, slot: SlotId, value: u64) {
        let value = u32::try_from(value).unwrap_or(u32::MAX);
        match self.position(slot) {
            Ok(index) if value == 0 => {
                self.0.remove(index);
            }
            Ok(index) => self.0[index].value = value,
            Err(_) if value == 0 => {}
            Err(index) => self.0.insert(index, SlotValue { slot: slot as u32, value }),
        }
    }

    /// A copy in which the other slots are 0.
    pub fn filter(&self, keep: impl Fn(SlotId) -> bool) -> Self {
        Self(self.0.iter().copied().filter(|entry| keep(entry.slot as SlotId)).collect())
    }

    /// A copy in which the other slots are 0.
    pub fn only(&self, slots: &SlotSet) -> Self {
        self.filter(|slot| slots.contains(slot))
    }

    /// The slots of both. No slot may be set in both.
    pub fn joined(&self, other: &Self) -> Self {
        let mut entries: SmallVec<_> = self.0.iter().chain(&other.0).copied().collect();
        entries.sort_unstable();
        Self(entries)
    }

    /// The memory that it takes, in entries of a measure.
    pub fn size(&self) -> usize {
        self.0.len() / 3
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn position(&self, slot: SlotId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&(slot as u32), |entry| entry.slot)
    }
}
