//! What an expression may hold, as far as the properties of a hook's stacks are concerned.

use std::ops::{BitOr, BitOrAssign};

/// A set of possibilities. The empty set stands for `()`, and for an array that holds none of the hook's stacks.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Kinds(u8);

impl Kinds {
    pub const NONE: Self = Self(0);
    /// Any value that is not an array, such as a text or a map of the script's own.
    pub const OTHER: Self = Self(1);
    /// The properties of a stack that the hook was given.
    pub const PROPERTIES: Self = Self(2);
    /// A map that has such properties under the key `properties`, and nowhere else.
    pub const STACK: Self = Self(4);
    /// An array in which some entries are such stacks, and the others hold no properties.
    pub const STACKS: Self = Self(8);

    pub fn may_be(self, kinds: Self) -> bool {
        self.0 & kinds.0 != 0
    }

    pub fn holds_properties(self) -> bool {
        self.may_be(Self::PROPERTIES | Self::STACK | Self::STACKS)
    }

    /// `result` if this may be one of `kinds`.
    pub fn where_it_is(self, kinds: Self, result: Self) -> Self {
        if self.may_be(kinds) { result } else { Self::NONE }
    }

    /// One entry of this array.
    pub fn entry(self) -> Self {
        Self::OTHER | self.where_it_is(Self::STACKS, Self::STACK)
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Kinds {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
