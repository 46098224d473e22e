//! An item's definition.

/// An item's definition.
#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    id: &'a str,
    definition: &'a lootsmith_core::model::Item,
}

impl<'a> Item<'a> {
    pub(crate) fn new(id: &'a str, definition: &'a lootsmith_core::model::Item) -> Self {
        Self { id, definition }
    }

    /// Its `id`.
    pub fn id(&self) -> &'a str {
        self.id
    }

    /// Its `name`, or else its id.
    pub fn name(&self) -> &'a str {
        self.definition.name.as_deref().unwrap_or(self.id)
    }

    /// Its `type`.
    pub fn kind(&self) -> Option<&'a str> {
        self.definition.kind.as_deref()
    }

    /// Its `rarity`.
    pub fn rarity(&self) -> Option<&'a str> {
        self.definition.rarity.as_deref()
    }

    /// Its `tags`.
    pub fn tags(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.definition.tags.iter().map(String::as_str)
    }

    /// Its `value`.
    pub fn value(&self) -> Option<f64> {
        self.definition.value
    }

    /// Its `max_stack`.
    pub fn max_stack(&self) -> Option<u64> {
        self.definition.max_stack
    }

    /// Its `extra`, as JSON text.
    pub fn extra(&self) -> Option<&'a str> {
        self.definition.extra.as_deref()
    }
}
