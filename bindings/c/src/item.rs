//! An item's definition.

use std::ffi::c_char;

use crate::memory::Arena;

#[repr(C)]
pub struct Item {
    pub id: *const c_char,
    /// Its name, or else its id.
    pub name: *const c_char,
    /// NULL if it has none.
    pub r#type: *const c_char,
    /// NULL if it has none.
    pub rarity: *const c_char,
    pub tags: *const *const c_char,
    pub tag_count: usize,
    pub has_value: bool,
    pub value: f64,
    /// 0 if it has none.
    pub max_stack: u64,
    /// Its `extra` as JSON, or NULL.
    pub extra: *const c_char,
}

impl Item {
    pub fn new(item: lootsmith::Item<'_>, arena: &Arena) -> Self {
        let tags = arena.list(item.tags().map(|tag| arena.text(tag)));
        Self {
            id: arena.text(item.id()),
            name: arena.text(item.name()),
            r#type: arena.optional_text(item.kind()),
            rarity: arena.optional_text(item.rarity()),
            tags: tags.as_ptr(),
            tag_count: tags.len(),
            has_value: item.value().is_some(),
            value: item.value().unwrap_or(0.0),
            max_stack: item.max_stack().unwrap_or(0),
            extra: arena.optional_text(item.extra()),
        }
    }
}
