//! Prints the answer of `init`.

use std::path::Path;

use lootsmith_format::SettingsFile;

use super::template::Written;
use crate::failure::Outcome;
use crate::output::Out;
use crate::output::format::Format;

pub fn written(written: &Written, folder: &Path, format: Format, out: &mut Out) -> Outcome {
    if format == Format::Json {
        return out.json(written);
    }
    out.line(format!("Wrote a pack in {}. In that folder, try:", folder.display()))?;
    out.line("  lootsmith check")?;
    out.line("  lootsmith odds chest")?;
    out.line("  lootsmith watch        then edit scripts/rules.rhai")
}

pub fn settings_written(
    written: &Written,
    kind: &SettingsFile,
    folder: &Path,
    lacks_base: bool,
    format: Format,
    out: &mut Out,
) -> Outcome {
    if format == Format::Json {
        return out.json(written);
    }
    out.line(format!(
        "Found {}, and wrote {}.",
        kind.pack_noun,
        folder.join(written.files.concat()).display()
    ))?;
    if lacks_base {
        out.line(format!("Add the path of {} to its \"base\", so that ids can be checked.", kind.game_data))?;
    }
    out.line("In that folder, try:")?;
    out.line("  lootsmith check")?;
    out.line("  lootsmith list")?;
    out.line("  lootsmith watch        then edit a table")
}
