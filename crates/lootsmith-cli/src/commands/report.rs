//! `lootsmith report`: writes the report to a file, or serves it as a live page.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::{fs, io};

use lootsmith_load::{Loaded, Watcher};
use lootsmith_report::data::{self, Observed, Scope};
use lootsmith_report::live::LiveOptions;
use lootsmith_report::server::Server;
use lootsmith_report::{page, worlds};
use serde::Serialize;

use crate::failure::{Failure, Outcome};
use crate::flags::{PackFlags, ScenarioFlags};
use crate::output::format::Format;
use crate::output::{Out, note};
use crate::replacement;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("destination").required(true).args(["file", "serve"]))]
pub struct Report {
    /// The pack
    path: Option<PathBuf>,
    /// Write one page that works offline
    #[arg(long = "out", value_name = "FILE")]
    file: Option<PathBuf>,
    /// Serve a live page on this computer, which follows each save
    #[arg(long)]
    serve: bool,
    /// The port to serve on; 0 for any [default: 7373 if it is free]
    #[arg(long, value_name = "N", conflicts_with = "file")]
    port: Option<u16>,
    /// Write a guide for players: no file names, diagnostics, formulas or inner tables
    #[arg(long, conflicts_with = "serve")]
    public: bool,
    /// Show only this table. End it with * for all that start so. Repeat it for more [default: all, but over a game only the pack's own]
    #[arg(long, value_name = "TABLE")]
    only: Vec<String>,
    /// A world whose drops to compare with their odds. Repeat it to pool several
    #[arg(long = "world", value_name = "FILE")]
    worlds: Vec<PathBuf>,
    #[command(flatten)]
    pack: PackFlags,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

impl Report {
    pub fn run(self, out: &mut Out) -> Outcome {
        match &self.file {
            Some(file) => self.write(file, out),
            None => self.serve(out),
        }
    }

    fn write(&self, file: &Path, out: &mut Out) -> Outcome {
        let pack = self.pack.load(self.path.as_deref(), self.format, out)?;
        let cannot_write =
            |cause: &dyn Display| Failure::Usage(format!("cannot write {}: {cause}", file.display()));
        if self.is_input(file, &pack) {
            return Err(cannot_write(&"the report is made from that file"));
        }
        let scenario = self.scenario.scenario(&pack.model)?;
        let report = data::Report::for_guide(&pack, scenario, self.scope(&pack)?);
        let observed = self.read_worlds()?;
        let html = page::written(&report, observed).map_err(|error| cannot_write(&error))?;
        write_file(file, &html).map_err(|error| cannot_write(&error))?;
        match self.format {
            Format::Json => out.json(&Destination::File(file.to_string_lossy().into_owned())),
            Format::Human => {
                out.line(format!("Wrote {} ({} kB).", file.display(), html.len().div_ceil(1000)))
            }
        }
    }

    fn serve(self, out: &mut Out) -> Outcome {
        let mut later_loads = Watcher::new(self.pack.loader(self.path.as_deref()));
        let first_load = later_loads.next().ok_or(Failure::Reported)??;
        // Wrong flags and unreadable worlds are refused before the server starts.
        if !first_load.has_errors() {
            self.scenario.scenario(&first_load.model)?;
            self.scope(&first_load)?;
        }
        self.read_worlds()?;

        let server = Server::bind(self.port).map_err(|error| {
            Failure::Usage(format!("cannot listen on port {}: {error}", self.port.unwrap_or(0)))
        })?;
        match self.format {
            Format::Json => out.json(&Destination::Url(server.url()))?,
            Format::Human => out.line(format!("Serving {}", server.url()))?,
        }
        out.flush()?;
        note("The page follows each save. Ctrl-C ends it.");
        let has_worlds = !self.worlds.is_empty();
        let options = LiveOptions { scenario: self.scenario.options(), only: self.only, has_worlds };
        Ok(server.run(first_load, later_loads, options, self.worlds)?)
    }

    fn scope(&self, pack: &Loaded) -> Outcome<Scope> {
        let scope = Scope::new(&pack.model, &self.only, self.public);
        match scope.problems.first() {
            Some(problem) => Err(Failure::Usage(format!("--only: {problem}"))),
            None => Ok(scope),
        }
    }

    /// `None` if no world is given.
    fn read_worlds(&self) -> Outcome<Option<Observed>> {
        if self.worlds.is_empty() {
            return Ok(None);
        }
        let observed = worlds::observed(&self.worlds)?;
        for text in &observed.notes {
            note(format!("note: {text}"));
        }
        Ok(Some(observed))
    }

    fn is_input(&self, file: &Path, pack: &Loaded) -> bool {
        let Ok(file) = file.canonicalize() else { return false };
        let mut inputs = self.pack.paths(self.path.as_deref());
        inputs.extend_from_slice(&self.worlds);
        inputs.extend(pack.sources.iter().filter_map(|text| text.on_disk.clone()));
        inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == file))
    }
}

/// What `--format json` prints: `{"file": ...}` or `{"url": ...}`.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Destination {
    File(String),
    Url(String),
}

/// An existing file is replaced in one step, so that nobody sees half a page. A device is written in place.
fn write_file(file: &Path, content: &str) -> io::Result<()> {
    if file.is_file()
        && let Ok(target) = file.canonicalize()
    {
        replacement::write_temporary(&target, content.as_bytes())?.persist(target)?;
        return Ok(());
    }
    fs::write(file, content)
}
