//! How a document stores its values: in one flat list, each container before its content.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Null,
    True,
    False,
    Number,
    String,
    Array,
    Object,
    /// Something that the parser has already reported.
    Invalid,
}

/// One value. It is kept small, since a large pack has millions.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub kind: Kind,
    /// Set on a key that does not count, such as one that its object already has.
    pub is_hidden: bool,
    pub start: u32,
    pub end: u32,
    /// The first slot after this value and its content.
    pub next: u32,
    /// For a container, its length. For a string, 0 if its text is exactly what stands between its quotes, and
    /// otherwise 1 more than its index in the list of unescaped strings. In a sheet, every value that is not a
    /// container has its text in that list.
    pub extra: u32,
}

#[inline]
pub(super) fn string_of<'a>(slot: &Slot, content: &'a str, unescaped: &'a [String]) -> &'a str {
    match slot.extra {
        0 => &content[slot.start as usize + 1..slot.end as usize - 1],
        index => &unescaped[index as usize - 1],
    }
}
