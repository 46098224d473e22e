//! End-to-end tests of the real binary, one module for each topic.
//!
//! Expected figures come from arithmetic or from published rates, never from an earlier run.

mod support;

mod allow;
mod architecture;
mod archives;
mod balance;
mod cases;
mod caveats;
mod check;
mod counting_hooks;
mod deck_checks;
mod diff;
mod docs;
mod examples;
mod export;
mod fix;
mod interchange;
mod limits;
mod lsp;
mod minecraft;
mod odds;
mod pack_tests;
mod pages;
mod patches;
mod patterns;
mod play;
mod property_checks;
mod release;
mod report;
mod roll;
mod rows;
mod saved_files;
mod schemas;
mod script_items;
mod script_mistakes;
mod script_properties;
mod scripts;
mod sheets;
mod simulate;
mod survivalcraft;
mod tune;
mod until;
mod usage;
mod watch;
mod watch_without_events;
mod why;
mod worlds;
