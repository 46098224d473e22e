//! The drops of a roller's last event. Copying their ids each time would take half as long as a small roll.

use std::ffi::c_char;
use std::ptr::null;

use lootsmith::{Event, Pack};
use rustc_hash::FxHashMap;

use crate::event::Stack;
use crate::memory::Arena;

#[derive(Default)]
pub struct Drops {
    list: Vec<Stack>,
    /// Each id that has dropped, once. It is never cleared, so an id keeps its address.
    ids: Arena,
    by_text: FxHashMap<String, *const c_char>,
    /// By the address of the id in `pack`.
    by_address: FxHashMap<*const u8, *const c_char>,
    /// While it is kept, no other text can get one of its addresses.
    pack: Option<Pack>,
}

impl Drops {
    #[inline(always)]
    pub fn of(&mut self, event: &Event) -> &[Stack] {
        let is_same_pack = |pack: &Pack| std::ptr::eq(pack.version(), event.pack().version());
        if !self.pack.as_ref().is_some_and(is_same_pack) {
            self.by_address.clear();
            self.pack = Some(event.pack().clone());
        }
        self.list.clear();
        for (id, count) in event.drops() {
            let item = self.by_address.get(&id.as_ptr()).copied().unwrap_or_else(|| self.add_id(id));
            self.list.push(Stack { item, count, properties: null(), property_count: 0 });
        }
        &self.list
    }

    #[cold]
    fn add_id(&mut self, id: &str) -> *const c_char {
        let copy = *self.by_text.entry(id.to_owned()).or_insert_with(|| self.ids.text(id));
        self.by_address.insert(id.as_ptr(), copy);
        copy
    }
}
