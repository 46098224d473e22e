//! The settings file of a pack of another game.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use lootsmith_format::settings::SETTINGS_FILE;
use serde::Serialize;

use super::template::Written;
use crate::failure::{Failure, Outcome};

#[derive(Default, Serialize)]
struct Settings {
    base: Vec<String>,
    allow: [(); 0],
    inputs: serde_json::Map<String, serde_json::Value>,
    keep_going: bool,
    tests: [(); 0],
}

/// `base` has paths from the current folder.
pub fn write(folder: &Path, base: &[PathBuf]) -> Outcome<Written> {
    let mut settings = Settings::default();
    for path in base {
        let from_pack = path_from(folder, path)
            .map_err(|error| Failure::Usage(format!("cannot read {}: {error}", path.display())))?;
        settings.base.push(lootsmith_load::label(&from_pack));
    }
    let path = folder.join(SETTINGS_FILE);
    write_new(&path, &settings).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => Failure::Usage(format!("{} already exists", path.display())),
        _ => Failure::Usage(format!("cannot write {}: {error}", path.display())),
    })?;
    Ok(Written { files: vec![SETTINGS_FILE] })
}

fn write_new(path: &Path, settings: &Settings) -> io::Result<()> {
    writeln!(File::create_new(path)?, "{}", serde_json::to_string_pretty(settings)?)
}

/// A relative path stays relative, so that the folders can move together.
fn path_from(folder: &Path, path: &Path) -> io::Result<PathBuf> {
    let target = path.canonicalize()?;
    if path.is_absolute() {
        return Ok(path.to_owned());
    }
    let mut way_up = PathBuf::new();
    for above in folder.canonicalize()?.ancestors() {
        if let Ok(way_down) = target.strip_prefix(above) {
            return Ok(way_up.join(way_down));
        }
        way_up.push("..");
    }
    Ok(target)
}
