//! `--fix`: applies the certain fixes in memory until none is left, and only then touches the disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use lootsmith_diagnostics::Edit;
use lootsmith_diagnostics::wording::plural;
use lootsmith_format::{EditedText, apply_edits};
use lootsmith_load::Loaded;
use lootsmith_source::{File, Text, printable};

use crate::failure::{Failure, Outcome};
use crate::output::Out;
use crate::replacement;

/// One fix can bring the next to light, as a mended key does for its value.
const MOST_ROUNDS: usize = 20;

#[derive(Default)]
pub struct Mended {
    pub count: usize,
    /// By path on disk: the text as it was read, and what it becomes.
    files: BTreeMap<PathBuf, (Arc<Text>, String)>,
}

/// Only packs in `named` folders are changed, not those that they depend on.
pub fn mend(loaded: &Loaded, named: &[PathBuf], in_scope: &dyn Fn(&Text) -> bool) -> Mended {
    let (mut mended, mut latest) = (Mended::default(), None);
    for _ in 0..MOST_ROUNDS {
        let current = latest.as_ref().unwrap_or(loaded);
        let mut edits = BTreeMap::<u32, Vec<&Edit>>::new();
        current
            .diagnostics
            .iter()
            .flat_map(|diagnostic| &diagnostic.fix)
            .for_each(|edit| edits.entry(edit.span.file).or_default().push(edit));
        let (mut layers, before) = (current.layers.clone(), mended.count);
        for text in current.sources.iter().filter(|text| edits.contains_key(&text.number) && in_scope(text)) {
            let own = layers.iter_mut().filter(|layer| {
                layer.label == text.pack && layer.folder.as_ref().is_some_and(|folder| named.contains(folder))
            });
            let file = own.flat_map(|layer| &mut layer.files).find(|file| file.path == text.path);
            let EditedText { text: content, count } = apply_edits(&text.content, edits[&text.number].clone());
            if let (Some(file), Some(bytes), Some(path)) =
                (file, text.encoding.encode(&content), &text.on_disk)
            {
                *file = File::new(&text.path, bytes);
                mended.count += count;
                mended.files.entry(path.clone()).or_insert((text.clone(), String::new())).1 = content;
            }
        }
        if mended.count == before {
            break;
        }
        latest = Some(Loaded::new(layers));
    }
    mended
}

impl Mended {
    pub fn diff(&self) -> String {
        let diff = |(old, new): &(Arc<Text>, String)| {
            let (name, mut config) =
                (printable(&old.full_path()).into_owned(), similar::TextDiff::configure());
            config
                .timeout(std::time::Duration::from_secs(2))
                .diff_lines(&old.content, new)
                .unified_diff()
                .context_radius(1)
                .header(&name, &name)
                .to_string()
        };
        self.files.values().map(diff).collect()
    }

    pub fn write(&self) -> Outcome {
        for (written, (path, (old, new))) in self.files.iter().enumerate() {
            let encode = |text: &str| old.encoding.encode(text).unwrap_or_default();
            replace(path, &encode(&old.content), &encode(new)).map_err(|error| {
                Failure::Usage(format!(
                    "cannot fix {}: {error}; it is unchanged, and {} fixed before it",
                    path.display(),
                    plural(written, "file")
                ))
            })?;
        }
        Ok(())
    }
}

fn replace(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let target = path.canonicalize()?;
    if fs::metadata(&target)?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let temporary = replacement::stage(&target, new)?;
    temporary.as_file().sync_all()?;
    if fs::read(&target)? != old {
        return Err(io::Error::other("it was saved again meanwhile"));
    }
    temporary.persist(&target).map(drop).map_err(|error| error.error)
}

pub fn print_diff(diff: &str, out: &mut Out) -> Outcome {
    for line in diff.lines() {
        // Tabs stay, so that the diff can be applied.
        out.raw(line.split('\t').map(printable).collect::<Vec<_>>().join("\t") + "\n")?;
    }
    Ok(())
}
