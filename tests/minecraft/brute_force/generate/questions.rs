//! Random inputs and item patterns.

use super::super::case::Inputs;
use super::super::pattern::{Pattern, Requirement};
use super::{BIOMES, ENCHANTMENTS, Generator, NAMES, POTIONS, TOOLS, Topic};

impl Generator {
    /// Inputs that the event does not have are set too, because they must change nothing.
    pub(super) fn inputs(&mut self, table_type: Option<&str>) -> Inputs {
        let inputs = Inputs {
            luck: self.pick(&[-2.0, -1.0, -0.5, 0.0, 0.5, 1.0, 1.5, 2.0]),
            fortune: self.between(0..=3),
            looting: self.between(0..=3),
            silk_touch: self.one_in(3),
            tool: if self.one_in(3) { None } else { Some(self.pick(&TOOLS)) },
            killed_by_player: !self.one_in(3),
            explosion_radius: self.pick(&[0, 0, 0, 1, 2, 4]),
            biome: self.pick(&BIOMES),
            age: self.between(0..=2),
            on_fire: self.one_in(2),
            structure_found: !self.one_in(4),
        };
        // In the game an explosion has an empty tool, and fishing always has a rod.
        match table_type {
            Some("block") if inputs.explosion_radius > 0 => {
                Inputs { tool: None, fortune: 0, silk_touch: false, ..inputs }
            }
            Some("fishing") => Inputs { tool: Some("minecraft:fishing_rod"), ..inputs },
            _ => inputs,
        }
    }

    pub(super) fn patterns(&mut self) -> Vec<Pattern> {
        match self.topic {
            Topic::Counts => self.several(6..=6, |generator| Pattern::item(generator.item())),
            Topic::Properties => self.several(20..=20, Self::pattern_with_properties),
        }
    }

    fn pattern_with_properties(&mut self) -> Pattern {
        let item =
            self.pick(&[None, None, None, Some("minecraft:enchanted_book"), Some("minecraft:iron_sword")]);
        let first = self.pick(&ENCHANTMENTS);
        let second = self.pick(&ENCHANTMENTS);
        let mut requirements = match self.between(0..=6) {
            0 | 1 => vec![Requirement::Name(self.pick(&NAMES))],
            2 => vec![Requirement::Potion(self.pick(&POTIONS))],
            _ => vec![self.level_requirement(first)],
        };
        if second != first && self.one_in(2) {
            requirements.push(self.level_requirement(second));
        }
        Pattern { item, requirements }
    }

    fn level_requirement(&mut self, enchantment: &'static str) -> Requirement {
        match self.between(0..=3) {
            0 => Requirement::LevelAtLeast { enchantment, level: self.between(2..=3) },
            1 => Requirement::LevelExactly { enchantment, level: self.between(0..=2) },
            _ => Requirement::Enchanted(enchantment),
        }
    }
}
