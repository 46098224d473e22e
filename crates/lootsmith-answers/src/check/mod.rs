//! The answers of `check` and `explain`.
