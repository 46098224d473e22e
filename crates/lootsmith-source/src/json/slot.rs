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

/// In the order of their numbers.
const KINDS: [Kind; 8] = [
    Kind::Null,
    Kind::True,
    Kind::False,
    Kind::Number,
    Kind::String,
    Kind::Array,
    Kind::Object,
    Kind::Invalid,
];

const KIND_BITS: u32 = 0b0111;
const HIDDEN_BIT: u32 = 0b1000;
/// The other 28 bits can number every value, since a file has at most 2^28 bytes.
const LINK_SHIFT: u32 = 4;

/// One value. It is kept small, since a large pack has millions.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub start: u32,
    pub end: u32,
    /// Its kind, whether it is hidden, and its link.
    bits: u32,
}

impl Slot {
    #[inline]
    pub fn new(kind: Kind, start: u32, end: u32, link: usize) -> Self {
        Self { start, end, bits: kind as u32 | (link as u32) << LINK_SHIFT }
    }

    #[inline]
    pub fn kind(&self) -> Kind {
        KINDS[(self.bits & KIND_BITS) as usize]
    }

    /// Whether it is a key that does not count, such as one that its object already has.
    #[inline]
    pub fn is_hidden(&self) -> bool {
        self.bits & HIDDEN_BIT != 0
    }

    pub fn hide(&mut self) {
        self.bits |= HIDDEN_BIT;
    }

    /// For a container, the first slot after its content. For a string, 0 if its text is exactly what stands
    /// between its quotes, and otherwise 1 more than its index in the list of unescaped strings. In a sheet, every
    /// value that is not a container has its text in that list.
    #[inline]
    pub fn link(&self) -> u32 {
        self.bits >> LINK_SHIFT
    }

    /// Ends a container. `next` is the first slot after its content.
    pub fn close(&mut self, next: usize) {
        *self = Self::new(self.kind(), self.start, self.end, next);
    }

    /// The first slot after this value and its content. `index` is its own.
    #[inline]
    pub fn next(&self, index: u32) -> u32 {
        if matches!(self.kind(), Kind::Array | Kind::Object) { self.link() } else { index + 1 }
    }
}

#[inline]
pub(super) fn string_of<'a>(slot: &Slot, content: &'a str, unescaped: &'a [String]) -> &'a str {
    match slot.link() {
        0 => &content[slot.start as usize + 1..slot.end as usize - 1],
        index => &unescaped[index as usize - 1],
    }
}
