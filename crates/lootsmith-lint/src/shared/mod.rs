//! What the lints work with. Nothing here knows a lint or the registry.

pub mod constant_faults;
pub mod drop_rates;
pub mod facts;
pub mod first_groups;
pub mod forms;
pub mod makers;
pub mod outline;
pub mod probes;
pub mod reads;
pub mod recipe_graph;
pub mod routes;
pub mod rows;
pub mod table_graph;
pub mod trials;
pub mod visits;
pub mod with_usage;
