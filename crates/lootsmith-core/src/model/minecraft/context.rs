//! What an event tells its tables about the world.

use crate::model::InputId;

/// The default has everything, so that only the inputs decide.
#[derive(Clone, Debug, Default)]
pub struct EventContext {
    /// What no event of this kind has.
    pub lacks: Vec<Parameter>,
    /// A flag without which the event has no luck.
    pub luck_needs: Option<InputId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Parameter {
    Origin,
    ThisEntity,
    /// A bare hand counts as one.
    Tool,
    BlockState,
    ExplosionRadius,
    Attacker,
    /// The player who last hurt the mob.
    KillingPlayer,
    DamageSource,
    TargetEntity,
    InteractingEntity,
    Luck,
}

impl Parameter {
    /// It completes "this event has no …".
    pub fn noun(self) -> &'static str {
        match self {
            Self::Origin => "position",
            Self::ThisEntity => "entity",
            Self::Tool => "tool",
            Self::BlockState => "block",
            Self::ExplosionRadius => "explosion",
            Self::Attacker => "attacker",
            Self::KillingPlayer => "killer",
            Self::DamageSource => "damage",
            Self::TargetEntity => "target entity",
            Self::InteractingEntity => "interacting entity",
            Self::Luck => "luck",
        }
    }
}
