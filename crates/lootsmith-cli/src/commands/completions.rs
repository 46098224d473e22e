//! `lootsmith completions`: prints a shell's completion script.

use clap::CommandFactory;

use crate::failure::Outcome;
use crate::output::Out;

#[derive(clap::Args)]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, out: &mut Out) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Cli::command(), "lootsmith", &mut script);
        out.raw(script)
    }
}
