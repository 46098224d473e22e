//! Turns every failure into a value, also a panic.

use std::any::Any;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::diagnostic::Diagnostic;
use crate::memory::hand_over_with_arena;

/// Why a call failed.
#[repr(C)]
pub struct Error {
    pub kind: ErrorKind,
    /// For people. It has a line for each of the first errors among the diagnostics.
    pub message: *const c_char,
    /// The places in the pack that are at fault, if any.
    pub diagnostics: *const Diagnostic,
    pub diagnostic_count: usize,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub enum ErrorKind {
    /// A fault in Lootsmith itself.
    Internal,
    /// A file or folder could not be read.
    Io,
    /// The pack has errors.
    InvalidPack,
    /// NULL, a text that is not UTF-8, an unknown name, or a value that its input does not allow.
    InvalidArgument,
    /// A script or formula failed, or ran into a limit.
    Script,
    /// The rules do not allow it, as when a player has too few items.
    Refused,
    /// The odds can be neither computed nor sampled within the budget.
    TooLarge,
}

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    Library(lootsmith::Error),
    Argument(String),
    Panic(Box<dyn Any + Send>),
}

impl From<lootsmith::Error> for Failure {
    fn from(error: lootsmith::Error) -> Self {
        Self::Library(error)
    }
}

/// The body of every function that can fail.
#[inline]
pub fn guarded(body: impl FnOnce() -> Outcome) -> *mut Error {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => std::ptr::null_mut(),
        Ok(Err(failure)) => to_error(failure),
        Err(payload) => to_error(Failure::Panic(payload)),
    }
}

#[cold]
fn to_error(failure: Failure) -> *mut Error {
    match failure {
        Failure::Library(error) => new_error(kind_of(&error), &error.to_string(), error.diagnostics()),
        Failure::Argument(message) => new_error(ErrorKind::InvalidArgument, &message, &[]),
        Failure::Panic(payload) => {
            let formatted = payload.downcast_ref::<String>().map(String::as_str);
            let cause =
                formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("the cause is unknown");
            new_error(ErrorKind::Internal, &format!("a fault in Lootsmith itself: {cause}"), &[])
        }
    }
}

fn new_error(kind: ErrorKind, message: &str, diagnostics: &[lootsmith::Diagnostic]) -> *mut Error {
    hand_over_with_arena(|arena| {
        let diagnostics = Diagnostic::list(diagnostics, arena);
        Error {
            kind,
            message: arena.text(message),
            diagnostics: diagnostics.as_ptr(),
            diagnostic_count: diagnostics.len(),
        }
    })
}

fn kind_of(error: &lootsmith::Error) -> ErrorKind {
    match error.kind() {
        lootsmith::ErrorKind::Io => ErrorKind::Io,
        lootsmith::ErrorKind::InvalidPack => ErrorKind::InvalidPack,
        lootsmith::ErrorKind::InvalidArgument => ErrorKind::InvalidArgument,
        lootsmith::ErrorKind::Script => ErrorKind::Script,
        lootsmith::ErrorKind::Refused => ErrorKind::Refused,
        lootsmith::ErrorKind::TooLarge => ErrorKind::TooLarge,
        _ => ErrorKind::Internal,
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::memory::lootsmith_free;

    #[test]
    fn a_panic_becomes_an_error() {
        let error = guarded(|| panic!("index {} is too large", 7));
        // SAFETY: the error is not NULL, has a message, and is not used after it is freed.
        unsafe {
            assert!(matches!((*error).kind, ErrorKind::Internal));
            assert!(CStr::from_ptr((*error).message).to_string_lossy().ends_with("index 7 is too large"));
            lootsmith_free(error.cast());
        }
    }
}
