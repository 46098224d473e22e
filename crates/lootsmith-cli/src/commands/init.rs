use std::fs;
use std::path::PathBuf;

use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::flags::Format;
use crate::output::Out;

const FILES: [(&str, &str); 8] = [
    ("pack.json", include_str!("../../templates/pack.json")),
    ("data/items.json", include_str!("../../templates/data/items.json")),
    ("data/loot_tables.json", include_str!("../../templates/data/loot_tables.json")),
    ("data/recipes.json", include_str!("../../templates/data/recipes.json")),
    ("scripts/rules.rhai", include_str!("../../templates/scripts/rules.rhai")),
    ("schemas/data.schema.json", lootsmith_format_native::DATA_SCHEMA),
    ("schemas/pack.schema.json", lootsmith_format_native::PACK_SCHEMA),
    (".vscode/settings.json", include_str!("../../templates/settings.json")),
];

#[derive(clap::Args)]
pub struct Init {
    /// The folder to write it in. No file there is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

impl Init {
    pub fn run(self, out: &mut Out) -> Outcome {
        let exists = |name: &str| self.folder.join(name).symlink_metadata().is_ok();
        // A project's own editor settings are no reason to refuse.
        let files: Vec<_> =
            FILES.into_iter().filter(|(name, _)| !(name.starts_with(".vscode") && exists(name))).collect();
        if let Some((name, _)) = files.iter().find(|(name, _)| exists(name)) {
            return Err(Failure::Usage(format!(
                "{} already exists; choose a new folder",
                self.folder.join(name).display()
            )));
        }
        let absolute = std::path::absolute(&self.folder).unwrap_or_default();
        let pack_name =
            json!(absolute.file_name().map_or("my_pack".into(), |name| name.to_string_lossy())).to_string();
        for (name, content) in &files {
            let path = self.folder.join(name);
            let content = if *name == "pack.json" {
                content.replace("\"my_pack\"", &pack_name)
            } else {
                (*content).to_owned()
            };
            let written =
                path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, content));
            written.map_err(|error| Failure::Usage(format!("cannot write {}: {error}", path.display())))?;
        }
        if self.format == Format::Json {
            return out.json(&json!({"files": files.iter().map(|(name, _)| name).collect::<Vec<_>>()}));
        }
        out.line(format!("Wrote a pack in {}. In that folder, try:", self.folder.display()))?;
        out.line("  lootsmith check")?;
        out.line("  lootsmith odds chest")?;
        out.line("  lootsmith watch        then edit scripts/rules.rhai")
    }
}
