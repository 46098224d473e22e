mod fix;

use std::path::PathBuf;

use lootsmith_diagnostics::wording::plural;
use lootsmith_diagnostics::{Diagnostic, Severity};
use lootsmith_load::{Loaded, Loader};
use lootsmith_source::Text;

use crate::failure::{Failure, Outcome};
use crate::flags::PackFlags;
use crate::output::{Out, Style, diagnostics, interchange};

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
    #[arg(long, value_name = "N", default_value_t = diagnostics::SHOWN)]
    max_diagnostics: usize,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Human,
    Json,
    Sarif,
    Github,
}

impl Check {
    pub fn run(self, out: &mut Out) -> Outcome {
        let paths = self.pack.paths(self.path.as_deref());
        let mut loaded = Loader::new(paths.clone()).load()?;
        let file = self
            .path
            .as_ref()
            .filter(|path| path.is_file() && !paths.contains(path))
            .and_then(|path| path.canonicalize().ok());
        let in_scope = |text: &Text| {
            file.is_none() || text.on_disk.as_ref().and_then(|path| path.canonicalize().ok()) == file
        };
        if let Some(path) = self.path.as_ref().filter(|_| !loaded.sources.iter().any(|text| in_scope(text))) {
            return Err(Failure::Usage(format!(
                "{} is not a file that its pack loads; data goes under data/ and scripts under scripts/",
                path.display()
            )));
        }
        let mut fixed = None;
        if self.fix {
            let named: Vec<_> = paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
            let mended = fix::mend(&loaded, &named, &in_scope);
            if self.dry_run {
                fixed = Some((mended.count, mended.diff()));
            } else {
                mended.write()?;
                fixed = Some((mended.count, String::new()));
                loaded = Loader::new(paths).load()?;
            }
        }
        let scope: Vec<_> = loaded.sources.iter().map(|text| in_scope(text)).collect();
        let (shown, elsewhere): (Vec<_>, Vec<_>) =
            loaded.diagnostics.iter().cloned().partition(|diagnostic| scope[diagnostic.span.file as usize]);
        let mut printed = self.report(&loaded, &shown, fixed, out);
        if printed.is_ok() && elsewhere.iter().any(Diagnostic::is_error) {
            printed = out.note(format!(
                "other files of the pack have {}, so some lints did not run",
                diagnostics::count(&elsewhere).unwrap_or_default()
            ));
        }
        let gravest_allowed = if self.deny_warnings { Severity::Advice } else { Severity::Warning };
        Failure::verdict(printed, shown.iter().all(|diagnostic| diagnostic.severity >= gravest_allowed))
    }

    /// `fixed` has the number of fixes, and their diff on a dry run.
    fn report(
        &self,
        loaded: &Loaded,
        found: &[Diagnostic],
        fixed: Option<(usize, String)>,
        out: &mut Out,
    ) -> Outcome {
        let most =
            if self.max_diagnostics == 0 { found.len() } else { self.max_diagnostics.min(found.len()) };
        let (sources, omitted) = (&loaded.sources, found.len() - most);
        match self.format {
            Format::Sarif => return out.json(&interchange::sarif(&found[..most], sources, omitted)),
            Format::Github => return interchange::github(&found[..most], sources, omitted, out),
            Format::Json => {
                let mut json = diagnostics::to_json(found, sources, most);
                if let Some((count, diff)) = fixed {
                    (json["fixes"], json["diff"]) = (count.into(), self.dry_run.then_some(diff).into());
                }
                return out.json(&json);
            }
            Format::Human => diagnostics::print(found, sources, most, out)?,
        }
        let fixable = found
            .iter()
            .filter(|diagnostic| {
                !diagnostic.fix.is_empty() && sources.text(diagnostic.span).on_disk.is_some()
            })
            .count();
        match fixed {
            Some((count, diff)) => {
                fix::print_diff(&diff, out)?;
                out.line(format!(
                    "{} {}.",
                    if self.dry_run { "Would fix" } else { "Fixed" },
                    plural(count, "fault")
                ))?;
            }
            None if fixable > 0 => out.line(format!("lootsmith check --fix can mend {fixable} of these."))?,
            None => {}
        }
        let model = &loaded.model;
        let size = [
            plural(model.items.len(), "item"),
            plural(model.tables.len(), "table"),
            plural(model.recipes.len(), "recipe"),
        ]
        .join(", ");
        match diagnostics::count(found) {
            None => out.styled(&[(Style::Good, "No faults"), (Style::Plain, &format!(" in {size}."))]),
            Some(count) => out.styled(&[
                (Style::Bold, &count),
                (Style::Plain, &format!(". For more on one, run: lootsmith explain {}", found[0].code)),
            ]),
        }
    }
}
