//! The results that are only a text or a list.

use std::ffi::c_char;

use crate::diagnostic::Diagnostic;
use crate::memory::hand_over_with_arena;

#[repr(C)]
pub struct Text {
    pub text: *const c_char,
}

#[repr(C)]
pub struct IdList {
    pub ids: *const *const c_char,
    pub count: usize,
}

/// An item with its count, or a status with its stacks.
#[repr(C)]
pub struct Amount {
    pub id: *const c_char,
    pub count: u64,
}

#[repr(C)]
pub struct AmountList {
    pub amounts: *const Amount,
    pub count: usize,
}

#[repr(C)]
pub struct DiagnosticList {
    pub diagnostics: *const Diagnostic,
    pub count: usize,
}

impl Text {
    pub fn hand_over(text: &str) -> *mut Self {
        hand_over_with_arena(|arena| Self { text: arena.text(text) })
    }
}

impl IdList {
    pub fn hand_over<'a>(ids: impl Iterator<Item = &'a str>) -> *mut Self {
        hand_over_with_arena(|arena| {
            let ids = arena.list(ids.map(|id| arena.text(id)));
            Self { ids: ids.as_ptr(), count: ids.len() }
        })
    }
}

impl AmountList {
    pub fn hand_over<'a>(amounts: impl Iterator<Item = (&'a str, u64)>) -> *mut Self {
        hand_over_with_arena(|arena| {
            let amounts = arena.list(amounts.map(|(id, count)| Amount { id: arena.text(id), count }));
            Self { amounts: amounts.as_ptr(), count: amounts.len() }
        })
    }
}

impl DiagnosticList {
    pub fn hand_over(diagnostics: &[lootsmith::Diagnostic]) -> *mut Self {
        hand_over_with_arena(|arena| {
            let diagnostics = Diagnostic::list(diagnostics, arena);
            Self { diagnostics: diagnostics.as_ptr(), count: diagnostics.len() }
        })
    }
}
