//! The page asks questions by name. A written page has all the answers inside it, and a served one fetches them.

mod combat;
mod curves;
mod guide;
mod live;
mod observed;
mod page;
mod server;
mod table;

use std::path::{Path, PathBuf};

use lootsmith_core::support::parallel;
use lootsmith_load::{Loaded, Loader, Watcher};
use serde_json::{Map, Value, json};

use crate::failure::{Failure, Outcome};
use crate::flags::{Format, PackFlags, ScenarioFlags};
use crate::output::{Out, note};
use crate::replacement;
use guide::Guide;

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
    /// A world whose drops to hold against their odds. Repeat it to pool several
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
        let cannot_write = |cause: &dyn std::fmt::Display| {
            Failure::Usage(format!("cannot write {}: {cause}", file.display()))
        };
        if self.reads(file, &pack) {
            return Err(cannot_write(&"the report is made from that file"));
        }
        let guide = Guide::new(&pack, self.scenario.scenario(&pack.model)?);
        let mut answers = all_answers(&guide);
        answers.insert("observed".into(), observed::answer(&self.worlds)?);
        let state = json!({"revision": 0, "pack": guide.pack(!self.worlds.is_empty()), "rejected": null, "notes": []});
        answers.insert("state".into(), state);
        let html = page::html(&guide::title(&pack), pack.version(), &answers.into());
        replace(file, &html).map_err(|error| cannot_write(&error))?;
        match self.format {
            Format::Json => out.json(&json!({"file": file.to_string_lossy()})),
            Format::Human => {
                out.line(format!("Wrote {} ({} kB).", file.display(), html.len().div_ceil(1000)))
            }
        }
    }

    fn reads(&self, file: &Path, pack: &Loaded) -> bool {
        let Ok(file) = file.canonicalize() else { return false };
        let texts = pack.sources.iter().filter_map(|text| text.on_disk.clone());
        let mut read = texts.chain(self.worlds.iter().cloned()).chain(self.pack.paths(self.path.as_deref()));
        read.any(|path| path.canonicalize().is_ok_and(|path| path == file))
    }

    fn serve(self, out: &mut Out) -> Outcome {
        let mut loads = Watcher::new(Loader::new(self.pack.paths(self.path.as_deref())));
        let first = loads.next().ok_or(Failure::Reported)??;
        if !first.has_errors() {
            self.scenario.scenario(&first.model)?;
        }
        observed::answer(&self.worlds)?;
        let server = server::Server::bind(self.port)?;
        match self.format {
            Format::Json => out.json(&json!({"url": server.url()}))?,
            Format::Human => out.line(format!("Serving {}", server.url()))?,
        }
        out.flush()?;
        note("The page follows each save. Ctrl-C ends it.");
        server.run(live::Live::follow(first, loads, self.scenario, self.worlds)?)
    }
}

/// Each under its question's name, with the id after a `/`.
fn all_answers(guide: &Guide<'_>) -> Map<String, Value> {
    let model = &guide.pack.model;
    let of_table = |&id: &_| {
        let answers = [
            ("table", table::answer(guide, id)),
            ("luck", curves::luck(guide, id, &|| true)),
            ("waits", curves::waits(guide, id)),
        ];
        answers.map(|(question, answer)| (format!("{question}/{}", model.tables.name(id)), answer))
    };
    let tables = parallel::map(&model.tables.ids().collect::<Vec<_>>(), of_table);
    let items = model.items.iter().map(|(id, name, _)| (format!("sources/{name}"), guide.sources(id)));
    let rest = [("tests".to_owned(), guide.tests()), ("combat".to_owned(), combat::answer(guide.pack))];
    tables.into_iter().flatten().chain(items).chain(rest).filter(|(_, answer)| !answer.is_null()).collect()
}

/// A published page is never seen half-written. A device, such as a terminal, is written in place.
fn replace(file: &Path, content: &str) -> std::io::Result<()> {
    let (Ok(target), true) = (file.canonicalize(), file.is_file()) else {
        return std::fs::write(file, content);
    };
    replacement::stage(&target, content.as_bytes())?.persist(target).map(drop).map_err(|error| error.error)
}
