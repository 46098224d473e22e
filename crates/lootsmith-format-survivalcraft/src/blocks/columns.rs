//! The columns of a block's row. Each is a field of the class `Block`.

use crate::context::Game;
use crate::syntax::Piece;
use crate::syntax::numbers::ValueType;

/// The columns that matter for loot and recipes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field {
    DisplayName,
    Category,
    Behaviors,
    CraftingId,
    DropContent,
    DropCount,
    ExperienceCount,
    RequiredToolLevel,
    MaxStacking,
    FuelHeat,
}

impl Field {
    pub const COUNT: usize = 10;

    pub fn of_column(name: &str) -> Option<Self> {
        Some(match name {
            "DefaultDisplayName" => Self::DisplayName,
            "DefaultCategory" => Self::Category,
            "Behaviors" => Self::Behaviors,
            "CraftingId" => Self::CraftingId,
            "DefaultDropContent" => Self::DropContent,
            "DefaultDropCount" => Self::DropCount,
            "DefaultExperienceCount" => Self::ExperienceCount,
            "RequiredToolLevel" => Self::RequiredToolLevel,
            "MaxStacking" => Self::MaxStacking,
            "FuelHeatLevel" => Self::FuelHeat,
            _ => return None,
        })
    }
}

pub(super) const ONLY_IN_2_3: [&str; 1] = ["IsExplosionTransparent"];
pub(super) const ONLY_IN_2_4: [&str; 2] = ["GenerateFacesForSameNeighbors", "ExplosionKeepsPickables"];

/// The names of each type, with white space between.
const COLUMNS: [(ValueType, &str); 7] = [
    (
        ValueType::Text,
        "Behaviors CraftingId DefaultCategory DefaultDescription DefaultDisplayName DefaultSoundMaterialName",
    ),
    (
        ValueType::Int,
        "DefaultCreativeData DefaultDropContent DefaultEmittedLightAmount DefaultRotPeriod DefaultShadowStrength
        DefaultTextureSlot DisplayOrder Durability LightAttenuation MaxStacking PlayerLevelRequired PriorityInteract
        PriorityPlace PriorityUse RequiredToolLevel ToolLevel",
    ),
    (
        ValueType::Float,
        "DefaultDropCount DefaultExperienceCount DefaultExplosionPressure DefaultHeat DefaultIconViewScale
        DefaultMeleeHitProbability DefaultMeleePower DefaultNutritionalValue DefaultProjectilePower
        DefaultSicknessProbability Density DestructionDebrisScale DigResilience ExplosionResilience FireDuration
        FirstPersonScale FrictionFactor FuelFireDuration FuelHeatLevel HackPower InHandScale ObjectShadowStrength
        ProjectileDamping ProjectileResilience ProjectileSpeed ProjectileStickProbability ProjectileTipOffset
        QuarryPower ShovelPower SleepSuitability",
    ),
    (
        ValueType::Bool,
        "AlignToVelocity CanBeBuiltIntoFurniture DefaultExplosionIncendiary DefaultIsInteractive
        DefaultIsNonAttachable DisintegratesOnHit ExplosionKeepsPickables GenerateFacesForSameNeighbors
        HasCollisionBehavior IsAimable IsCollapsable IsCollidable IsDiggingTransparent IsEditable
        IsExplosionTransparent IsFluidBlocker IsGatherable IsNonDuplicable IsPlaceable IsPlacementTransparent
        IsStickable IsTransparent KillsWhenStuck NoAutoJump NoSmoothRise StaticBlockIndex",
    ),
    (
        ValueType::Vector(3),
        "DefaultIconBlockOffset DefaultIconViewOffset FirstPersonOffset FirstPersonRotation InHandOffset InHandRotation",
    ),
    (ValueType::Choice(&["None", "Shovel", "Quarry", "Hack"]), "DigMethod"),
    (ValueType::Choice(&["None", "Meat", "Fish", "Fruit", "Grass", "Bread"]), "FoodType"),
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    COLUMNS.iter().flat_map(|(_, names)| names.split_ascii_whitespace())
}

pub(super) fn is_name(text: &str) -> bool {
    names().any(|name| name == text)
}

/// `None` if blocks have no such field. A column that only the game's own header has may hold anything.
pub(super) fn value_type(name: &str, base_header: &[Piece<'_>], game: Game) -> Option<ValueType> {
    let is_in_base = !name.is_empty() && base_header.iter().skip(1).any(|column| column.text == name);
    let of_other_game = if game == Game::V2_3 { &ONLY_IN_2_4[..] } else { &ONLY_IN_2_3 };
    // Without the game's data, its version is only a guess.
    if of_other_game.contains(&name) && !is_in_base && !base_header.is_empty() {
        return None;
    }
    let known = COLUMNS.iter().find(|(_, names)| names.split_ascii_whitespace().any(|known| known == name));
    known.map(|(value_type, _)| *value_type).or(is_in_base.then_some(ValueType::Text))
}
