//! `lootsmith check`: reports every mistake in a pack, and applies the certain fixes.

mod fix;
mod github;
mod interchange;
mod print;
mod sarif;

use std::path::PathBuf;

use lootsmith_answers::check::{DEFAULT_MAX_DIAGNOSTICS, Findings, FixSummary, Fixes};
use lootsmith_diagnostics::Severity;
use lootsmith_load::Loaded;
use lootsmith_source::Text;

use crate::failure::{Failure, Outcome};
use crate::flags::PackFlags;
use crate::output::Out;

#[derive(clap::Args)]
pub struct Check {
    /// A pack, or one file in a pack to report on
    path: Option<PathBuf>,
    #[command(flatten)]
    pack: PackFlags,
    /// Apply the fixes that are certain
    #[arg(long)]
    fix: bool,
    /// Show what --fix would change, and write nothing
    #[arg(long, requires = "fix")]
    dry_run: bool,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// How many diagnostics to show, or 0 for all
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_DIAGNOSTICS)]
    max_diagnostics: usize,
    #[arg(long, value_enum, default_value = "human")]
    format: print::Format,
}

/// Which files are reported on and fixed.
enum Scope {
    WholePack,
    /// The path is canonical.
    File(PathBuf),
}

impl Check {
    pub fn run(self, out: &mut Out) -> Outcome {
        let paths = self.pack.paths(self.path.as_deref());
        let mut pack = self.pack.loader(self.path.as_deref()).load()?;
        let scope = self.scope(&paths, &pack)?;

        let mut fix_summary = None;
        if self.fix {
            let folders: Vec<_> = paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
            let fixes = Fixes::find(&pack, &folders, |text| scope.contains(text));
            for archive in fix::unfixable_archives(&paths, &pack) {
                out.note(format!(
                    "--fix cannot write into the archive {}; unzip it, and fix the folder",
                    archive.display()
                ))?;
            }
            let mut diff = None;
            if self.dry_run {
                diff = Some(fix::diff(&fixes));
            } else {
                fix::write(&fixes)?;
                pack = self.pack.loader(self.path.as_deref()).load()?;
            }
            fix_summary = Some(FixSummary { fixes: fixes.count, diff });
        }

        let findings = Findings::new(&pack, |text| scope.contains(text));
        let limit = if self.max_diagnostics == 0 { usize::MAX } else { self.max_diagnostics };
        let printed = print::findings(&findings, limit, fix_summary, self.format, out);
        let failed = findings.has(Severity::Error) || (self.deny_warnings && findings.has(Severity::Warning));
        Failure::ignore_broken_pipe(printed)?;
        if failed { Err(Failure::Reported) } else { Ok(()) }
    }

    fn scope(&self, pack_paths: &[PathBuf], pack: &Loaded) -> Outcome<Scope> {
        let Some(path) = &self.path else {
            return Ok(Scope::WholePack);
        };
        // An archive is a file too, but it is a whole pack.
        let scope = match path.canonicalize() {
            Ok(file) if path.is_file() && !pack_paths.contains(path) => Scope::File(file),
            _ => Scope::WholePack,
        };
        if !pack.sources.iter().any(|text| scope.contains(text)) {
            let help = pack.format.layout().where_files_go;
            return Err(Failure::Usage(format!(
                "{} is not a file that its pack loads; {help}",
                path.display()
            )));
        }
        Ok(scope)
    }
}

impl Scope {
    fn contains(&self, text: &Text) -> bool {
        let Self::File(file) = self else { return true };
        let Some(path) = &text.on_disk else { return false };
        path.canonicalize().is_ok_and(|path| path == *file)
    }
}
