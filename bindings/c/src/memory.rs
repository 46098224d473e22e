//! Hands values to C, and takes them back.

use std::ffi::{c_char, c_void};
use std::mem::offset_of;
use std::panic::catch_unwind;

use bumpalo::Bump;

/// C gets a pointer to `value`. The header before it lets one function free every type.
#[repr(C)]
struct Allocation<T> {
    header: Header,
    value: T,
}

#[repr(C, align(16))]
struct Header {
    free: unsafe fn(*mut Header),
}

/// C sees only `view`, whose pointers lead into the arena.
#[repr(C)]
struct WithArena<T> {
    view: T,
    arena: Arena,
}

/// Holds the texts and lists of one result.
#[derive(Default)]
pub struct Arena(Bump);

/// Gives C a value that `lootsmith_free` can free.
pub fn hand_over<T>(value: T) -> *mut T {
    const { assert!(offset_of!(Allocation<T>, value) == size_of::<Header>()) };
    let header = Header { free: free_allocation::<T> };
    let allocation = Box::into_raw(Box::new(Allocation { header, value }));
    allocation.wrapping_byte_add(size_of::<Header>()).cast()
}

/// As [`hand_over`], for a result that has texts or lists.
pub fn hand_over_with_arena<T>(make_view: impl FnOnce(&Arena) -> T) -> *mut T {
    let arena = Arena::default();
    hand_over(WithArena { view: make_view(&arena), arena }).cast()
}

/// Frees a pack, a roller, a player, a query, a result or an error. It ignores NULL.
///
/// The order does not matter: a roller keeps working after its pack is freed.
///
/// # Safety
///
/// Do not use the pointer again. Do not pass a text or a list that is part of a result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootsmith_free(pointer: *mut c_void) {
    if pointer.is_null() {
        return;
    }
    let header = pointer.wrapping_byte_sub(size_of::<Header>()).cast::<Header>();
    // There is no way to report a panic here, and it only leaves some memory unfreed.
    let _ = catch_unwind(|| {
        // SAFETY: the pointer came from `hand_over`, which put this header before it, with the function for its type.
        unsafe { ((*header).free)(header) }
    });
}

/// # Safety
///
/// `header` must start an `Allocation<T>` from [`hand_over`] that is not used again.
unsafe fn free_allocation<T>(header: *mut Header) {
    // SAFETY: the caller promises that this is the pointer that `Box::into_raw` gave.
    drop(unsafe { Box::from_raw(header.cast::<Allocation<T>>()) });
}

impl Arena {
    pub fn clear(&mut self) {
        self.0.reset();
    }

    /// A zero byte inside the text would end it early, so it becomes U+FFFD.
    pub fn text(&self, text: &str) -> *const c_char {
        let mut copy = bumpalo::collections::String::with_capacity_in(text.len() + 1, &self.0);
        for character in text.chars() {
            copy.push(if character == '\0' { char::REPLACEMENT_CHARACTER } else { character });
        }
        copy.push('\0');
        copy.into_bump_str().as_ptr().cast()
    }

    /// NULL for `None`.
    pub fn optional_text(&self, text: Option<&str>) -> *const c_char {
        text.map_or(std::ptr::null(), |text| self.text(text))
    }

    #[inline]
    pub fn list<T>(&self, entries: impl Iterator<Item = T>) -> &[T] {
        bumpalo::collections::Vec::from_iter_in(entries, &self.0).into_bump_slice()
    }
}
