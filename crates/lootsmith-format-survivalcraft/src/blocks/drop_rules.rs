//! How each of the game's blocks drops. Some do so in code, where the columns may count for nothing.

use crate::context::Game;

const IN_CODE: &str =
    "AdjustableDelayGate Battery Cairn Carpet Cotton FourLed Furniture Gravel Gravestone LargeDryBush
    Led Lightbulb OneLed Piston PressurePlate Rye SevenSegmentDisplay Snow Wire";
const ENDINGS_IN_CODE: &str = "Leaves Wood Slab Stairs Fence FenceGate Sign Flower Pumpkin";
const PAINTABLE: &str = "Basalt Bricks Clay Cobblestone Granite Marble Planks Sandstone StoneBrick";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum DropRule {
    /// `DefaultDropCount` of `DefaultDropContent`, and experience, if the tool is good enough.
    Columns,
    /// The same, while it is not painted.
    ColumnsUnlessPainted,
    /// One stick with this chance, or else by the columns.
    StickOrColumns(f64),
    /// One stick with this chance, or else one `DefaultDropContent`.
    StickOrOne(f64),
    /// One of itself, if it is grown.
    TallGrass,
    InCode,
}

pub(super) fn of_vanilla_class(class: &str, game: Game) -> DropRule {
    let name = class.strip_suffix("Block").unwrap_or(class);
    let is_in = |names: &str| names.split_ascii_whitespace().any(|known| known == name);
    match name {
        "TallGrass" => DropRule::TallGrass,
        _ if game == Game::V2_3 && name.ends_with("Leaves") => DropRule::StickOrColumns(0.15),
        "SpruceLeaves" | "TallSpruceLeaves" => DropRule::StickOrColumns(0.25),
        "OakLeaves" | "BirchLeaves" | "MimosaLeaves" | "PoplarLeaves" => DropRule::StickOrOne(0.25),
        _ if is_in(IN_CODE) || ENDINGS_IN_CODE.split(' ').any(|ending| name.ends_with(ending)) => {
            DropRule::InCode
        }
        _ if is_in(PAINTABLE) => DropRule::ColumnsUnlessPainted,
        _ => DropRule::Columns,
    }
}
