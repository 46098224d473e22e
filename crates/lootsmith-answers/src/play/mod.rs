//! The answers of `play`.
