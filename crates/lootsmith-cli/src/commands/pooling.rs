//! Several worlds as one set of figures.

pub use lootsmith_world::pooling::pool;
