//! Unused. `lootsmith_world::answers::StatsAnswer` pools worlds.
