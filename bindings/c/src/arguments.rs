//! Reads what C passes. Each function takes the argument's name, for its error.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::error::{Failure, Outcome};

/// Only C can make one.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct TextArgument(*const c_char);

impl TextArgument {
    #[inline(always)]
    pub fn read(&self, name: &str) -> Outcome<&str> {
        if self.0.is_null() {
            return Err(is_null(name));
        }
        // SAFETY: the header asks for a text that ends with a zero byte and stays valid during the call.
        let text = unsafe { CStr::from_ptr(self.0) };
        if text.to_bytes().is_ascii() {
            // SAFETY: ASCII is valid UTF-8. The full check would take a tenth of a small roll.
            return Ok(unsafe { str::from_utf8_unchecked(text.to_bytes()) });
        }
        text.to_str().map_err(|_| is_not_utf8(name))
    }
}

#[inline]
pub fn required<T>(pointer: Option<T>, name: &str) -> Outcome<T> {
    pointer.ok_or_else(|| is_null(name))
}

/// The place for a result. It is NULL until the call succeeds, so the caller may always free it.
pub fn result_place<'a, T>(
    place: Option<&'a mut MaybeUninit<*mut T>>,
    name: &str,
) -> Outcome<&'a mut *mut T> {
    Ok(required(place, name)?.write(std::ptr::null_mut()))
}

/// # Safety
///
/// Unless it is NULL, `first` must point to `count` values that stay unchanged during the call.
pub unsafe fn list<'a, T>(first: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    if first.is_null() {
        return Err(is_null(name));
    }
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Failure::Argument(format!(
            "the size of {name} is {count}, which is more than memory can hold"
        )));
    }
    // SAFETY: the caller promises the values, and their size was checked above.
    Ok(unsafe { std::slice::from_raw_parts(first, count) })
}

pub fn time(unix_microseconds: i64) -> Outcome<SystemTime> {
    let distance = Duration::from_micros(unix_microseconds.unsigned_abs());
    let time = if unix_microseconds < 0 {
        UNIX_EPOCH.checked_sub(distance)
    } else {
        UNIX_EPOCH.checked_add(distance)
    };
    time.ok_or_else(|| Failure::Argument(format!("this system has no time {unix_microseconds}")))
}

#[cold]
fn is_null(name: &str) -> Failure {
    Failure::Argument(format!("{name} is NULL"))
}

#[cold]
fn is_not_utf8(name: &str) -> Failure {
    Failure::Argument(format!("{name} is not valid UTF-8"))
}
