//! What release 0.1.0 answered. These tests are never edited or regenerated; see README.md in this folder.
//!
//! They use nothing from `support`, so that a change there cannot weaken them.

mod compare;
mod compare_tests;
mod corrections;
mod folder;
mod process;
mod schemas;
mod steps;

macro_rules! pinned {
    ($($name:ident),* $(,)?) => {$(
        #[test]
        fn $name() {
            steps::run(stringify!($name));
        }
    )*};
}

// Each name is a file in `answers/`.
pinned!(
    balance, check, diff, explain, failures, init, odds, play, report, roll, rules, simulate, test, usage,
    versions, watch, why, world,
);
