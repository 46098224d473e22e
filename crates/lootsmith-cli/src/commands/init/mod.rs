//! `lootsmith init`: writes a small working pack.

mod print;
mod template;

use std::path::PathBuf;

use crate::failure::Outcome;
use crate::output::Out;
use crate::output::format::Format;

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
        let written = template::write(&self.folder)?;
        print::written(&written, &self.folder, self.format, out)
    }
}
