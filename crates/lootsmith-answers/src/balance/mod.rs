//! The answers of `balance`.
