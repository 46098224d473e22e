//! `export`: compiles a pack into the files of a game.

mod print;

use std::collections::BTreeMap;
use std::path::PathBuf;

use lootsmith_answers::scenario::Setting;
use lootsmith_core::Time;
use lootsmith_export::{Export, Game, Options, check_destination, check_namespace};
use lootsmith_load::{Loaded, Watcher};

use crate::failure::{Failure, Outcome};
use crate::flags::{InputFlags, PackFlags, parse_time};
use crate::output::format::Format;
use crate::output::{Out, diagnostics, note};

#[derive(clap::Subcommand)]
pub enum Target {
    /// Write a data pack for Minecraft Java Edition, with the scripts compiled into plain loot tables
    Minecraft(Minecraft),
}

#[derive(clap::Args)]
pub struct Minecraft {
    /// The pack
    path: Option<PathBuf>,
    #[command(flatten)]
    pack: PackFlags,
    /// The data pack to write: a folder, or a .zip
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// The version of the game: 1.21.1 or 26.3
    #[arg(long, value_name = "VERSION")]
    game: Game,
    /// For the tables whose ids have none [default: the pack's name]
    #[arg(long, value_name = "NAME", value_parser = check_namespace)]
    namespace: Option<String>,
    /// Export again after each save
    #[arg(long)]
    watch: bool,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    #[command(
        flatten,
        next_help_heading = "Inputs that get one value, so that the game does not choose them"
    )]
    inputs: InputFlags,
    /// The time, as RFC 3339, for timed patches
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    at: Option<Time>,
}

impl Target {
    pub fn run(self, out: &mut Out) -> Outcome {
        let Self::Minecraft(command) = self;
        let mut loader = command.pack.loader(command.path.as_deref());
        if command.watch {
            command.watch(Watcher::new(loader), out)
        } else {
            command.export(&*loader.load()?, out)
        }
    }
}

impl Minecraft {
    /// A wrong flag or path ends it at the start. After a save, nothing does.
    fn watch(&self, watcher: Watcher, out: &mut Out) -> Outcome {
        for (index, load) in watcher.enumerate() {
            if index > 0 && self.format == Format::Human {
                out.line("")?;
            }
            match load.map_err(Failure::from).and_then(|pack| self.export(&pack, out)) {
                Ok(()) | Err(Failure::Reported) => {}
                Err(Failure::Usage(message)) if index > 0 => print::failure(&message, self.format, out)?,
                Err(failure) => return Err(failure),
            }
            out.flush()?;
            if index == 0 && self.format == Format::Human {
                note("Watching for saves. Type /reload in the game after each one. Ctrl-C ends it.");
            }
        }
        Ok(())
    }

    fn export(&self, pack: &Loaded, out: &mut Out) -> Outcome {
        if let Some(settings) = pack.format.settings_file() {
            let noun = settings.pack_noun;
            return Err(Failure::Usage(format!(
                "this is {noun}, and export takes a pack in Lootsmith's own format"
            )));
        }
        let export = if pack.has_errors() {
            Err(pack.diagnostics.clone())
        } else {
            Export::new(pack, &self.options(pack)?)
        };
        let export = match export {
            Ok(export) => export,
            Err(found) => {
                let refusal = diagnostics::refuse(&found, &pack.sources, self.format, out);
                Failure::ignore_broken_pipe(print::unchanged(self.format, out))?;
                return refusal;
            }
        };
        let written = check_destination(&self.out, pack).and_then(|()| export.write(&self.out));
        written.map_err(|error| Failure::Usage(error.to_string()))?;
        match self.format {
            Format::Human => print::human(&export, self, pack, out),
            Format::Json => out.json(&export.answer(pack)),
        }
    }

    fn options(&self, pack: &Loaded) -> Outcome<Options> {
        let mut fixed = BTreeMap::new();
        for text in self.inputs.settings() {
            let setting = Setting::parse(&pack.model, &text).map_err(Failure::Usage)?;
            fixed.insert(setting.input, setting.value);
        }
        Ok(Options { game: self.game, namespace: self.namespace.clone(), fixed, at: self.at })
    }
}
