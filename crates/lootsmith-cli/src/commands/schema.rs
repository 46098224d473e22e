//! `lootsmith schema`: prints a JSON Schema.

use crate::failure::Outcome;
use crate::output::Out;

#[derive(clap::Args)]
pub struct Schema {
    /// The kind of file
    #[arg(value_enum, default_value = "data")]
    kind: Kind,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Items, recipes, loot tables and the other sections
    Data,
    /// pack.json
    Pack,
    /// A combat model
    Combat,
    /// lootsmith.json, beside a Minecraft data pack's pack.mcmeta
    Minecraft,
    /// lootsmith.json, beside a Survivalcraft mod's modinfo.json
    Survivalcraft,
}

impl Schema {
    pub fn run(self, out: &mut Out) -> Outcome {
        out.raw(match self.kind {
            Kind::Data => lootsmith_format_native::DATA_SCHEMA,
            Kind::Pack => lootsmith_format_native::PACK_SCHEMA,
            Kind::Combat => lootsmith_combat::SCHEMA,
            Kind::Survivalcraft => {
                lootsmith_load::settings_file("modinfo.json").map_or("", |file| file.schema)
            }
            Kind::Minecraft => lootsmith_load::settings_file("pack.mcmeta").map_or("", |file| file.schema),
        })
    }
}
