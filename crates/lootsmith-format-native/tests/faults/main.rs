//! Faults that authors make, each beside a valid pack that looks much like it.

mod allowances;
mod exercise;
mod formulas;
mod fuzzed;
mod input_points;
mod messages;
mod other_inputs;
mod pack;
mod rows;
mod script_results;
mod script_syntax;
mod scripts;
mod sizes;
