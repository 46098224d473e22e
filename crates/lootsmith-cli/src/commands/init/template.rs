//! The files of a new pack.

use std::path::Path;
use std::{fs, io};

use lootsmith_format_native::{DATA_SCHEMA, PACK_SCHEMA};
use serde::Serialize;

use crate::failure::{Failure, Outcome};

const MANIFEST: &str = "pack.json";
const EDITOR_SETTINGS: &str = ".vscode/settings.json";
/// The pack's name in the template's manifest.
const DEFAULT_NAME: &str = "my_pack";

const FILES: [Template; 8] = [
    Template { path: MANIFEST, content: include_str!("../../../templates/pack.json") },
    Template { path: "data/items.json", content: include_str!("../../../templates/data/items.json") },
    Template {
        path: "data/loot_tables.json",
        content: include_str!("../../../templates/data/loot_tables.json"),
    },
    Template { path: "data/recipes.json", content: include_str!("../../../templates/data/recipes.json") },
    Template { path: "scripts/rules.rhai", content: include_str!("../../../templates/scripts/rules.rhai") },
    Template { path: "schemas/data.schema.json", content: DATA_SCHEMA },
    Template { path: "schemas/pack.schema.json", content: PACK_SCHEMA },
    Template { path: EDITOR_SETTINGS, content: include_str!("../../../templates/settings.json") },
];

struct Template {
    path: &'static str,
    content: &'static str,
}

#[derive(Serialize)]
pub struct Written {
    /// Relative to the pack.
    pub files: Vec<&'static str>,
}

/// Writes nothing if a file would be overwritten.
pub fn write(folder: &Path) -> Outcome<Written> {
    let templates = templates_to_write(folder)?;
    for template in &templates {
        let path = folder.join(template.path);
        write_file(&path, &template.content_for(folder))
            .map_err(|error| Failure::Usage(format!("cannot write {}: {error}", path.display())))?;
    }
    Ok(Written { files: templates.iter().map(|template| template.path).collect() })
}

fn templates_to_write(folder: &Path) -> Outcome<Vec<Template>> {
    let mut templates = Vec::new();
    for template in FILES {
        let path = folder.join(template.path);
        let exists = path.symlink_metadata().is_ok();
        if !exists {
            templates.push(template);
        } else if template.path != EDITOR_SETTINGS {
            // A project may have editor settings of its own, but no other file of a pack.
            return Err(Failure::Usage(format!("{} already exists; choose a new folder", path.display())));
        }
    }
    Ok(templates)
}

fn write_file(path: &Path, content: &str) -> io::Result<()> {
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent)?;
    }
    fs::write(path, content)
}

impl Template {
    /// The manifest names the pack after its folder.
    fn content_for(&self, folder: &Path) -> String {
        if self.path != MANIFEST {
            return self.content.to_owned();
        }
        let absolute = std::path::absolute(folder).unwrap_or_default();
        let name = absolute.file_name().map_or(DEFAULT_NAME.into(), |name| name.to_string_lossy());
        self.content.replace(&json_string(DEFAULT_NAME), &json_string(&name))
    }
}

fn json_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
