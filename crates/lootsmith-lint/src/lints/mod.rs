//! The lints, one in each file. The registry says when each one runs.

pub mod chance_beside_rolls;
pub mod chances_look_exclusive;
pub mod cheap_recipe;
pub mod closed_row;
pub mod conflicting_state;
pub mod constant_comparison;
pub mod crafting_loop;
pub mod empty_table;
pub mod failing_formula;
pub mod idle_fallback;
pub mod idle_replace;
pub mod lost_properties;
pub mod overfull_table;
pub mod rare_item;
pub mod repeated_row;
pub mod shadowed_recipe;
pub mod shadowed_threshold;
pub mod starved_pity;
pub mod table_cycle;
pub mod undeclared_event;
pub mod ungranted_status;
pub mod unobtainable_item;
pub mod unreachable_row;
pub mod unreached_table;
pub mod unused_function;
pub mod unused_item;
