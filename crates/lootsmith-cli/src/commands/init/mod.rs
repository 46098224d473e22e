//! `lootsmith init`: writes a small working pack, or the settings of a data pack or a mod.

mod print;
mod settings;
mod template;

use std::path::{Path, PathBuf};

use crate::failure::{Failure, Outcome};
use crate::output::Out;
use crate::output::format::Format;

#[derive(clap::Args)]
pub struct Init {
    /// The folder to write in. No file there is overwritten [default: the data pack or mod around the current folder]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// For a data pack or a mod: a pack underneath, such as the game's jar, its Content.zip or a folder of mods. Repeat it, lowest first
    #[arg(long, value_name = "PATH")]
    base: Vec<PathBuf>,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

impl Init {
    pub fn run(self, out: &mut Out) -> Outcome {
        let around = || lootsmith_load::pack_around(Path::new("."));
        let folder = self.folder.clone().unwrap_or_else(around);
        if let Some(kind) = lootsmith_load::settings_file_in(&folder) {
            let written = settings::write(&folder, &self.base)?;
            return print::settings_written(&written, &kind, &folder, self.base.is_empty(), self.format, out);
        }
        if self.folder.is_none() {
            return Err(Failure::Usage(
                "name a folder for the new pack, as in: lootsmith init my_pack".to_owned(),
            ));
        }
        if !self.base.is_empty() {
            return Err(Failure::Usage(format!(
                "--base is for a data pack or a mod, and {} has no pack.mcmeta or modinfo.json",
                folder.display()
            )));
        }
        let written = template::write(&folder)?;
        print::written(&written, &folder, self.format, out)
    }
}
