//! A file that is not loaded because its name or its folder is only nearly right.

use lootsmith_diagnostics::{Code, Diagnostic, Help, closest};
use lootsmith_format::Checked;
use lootsmith_source::Layer;

const SECTIONS: [&str; 9] =
    ["items", "recipes", "loot_tables", "inputs", "values", "statuses", "achievements", "patches", "tests"];

/// `reported` is a path that already has its diagnostic.
pub(super) fn check(layer: &Layer, reported: Option<&str>, checked: &mut Checked) {
    let mut seen: Vec<&str> = reported.into_iter().collect();
    for (path, meant) in layer.others.iter().filter_map(|path| meant(path)) {
        if seen.iter().all(|earlier| *earlier != path && !path.starts_with(&format!("{earlier}/")))
            && seen.len() < 100
        {
            seen.push(path);
            let place = checked.sources.add_path(layer, path);
            let diagnostic = Diagnostic::warning(Code::StrayFile, place, format!("\"{path}\" is not loaded"));
            checked.diagnostics.push(diagnostic.help(Help::suggest(meant)));
        }
    }
}

/// The file or folder at fault, and what it should be called.
fn meant(path: &str) -> Option<(&str, String)> {
    let name = path.rsplit('/').next()?;
    let (stem, ending) = name.split_once('.').unwrap_or((name, ""));
    let near = |extension: &str| ending.split('.').any(|part| closest(part, [extension]).is_some());
    let (json, rhai) = (near("json") || ending == "js", near("rhai") || ending == "rs");
    let is_section = closest(stem, SECTIONS).is_some();
    let renamed = |extension: &str| format!("{}{stem}.{extension}", &path[..path.len() - name.len()]);
    match path.split_once('/') {
        None | Some(("data", _)) if near("rhai") => Some((path, format!("scripts/{stem}.rhai"))),
        None if json && !name.ends_with(".schema.json") && name != "package.json" => {
            match closest(stem, ["pack", "combat"]) {
                Some(file) => Some((path, format!("{file}.json"))),
                None => is_section.then(|| (path, format!("data/{stem}.json"))),
            }
        }
        Some(("data", _))
            if json || (is_section && matches!(ending, "" | "txt" | "yaml" | "yml" | "toml")) =>
        {
            Some((path, renamed("json")))
        }
        Some(("scripts", _)) if rhai => Some((path, renamed("rhai"))),
        Some(("scripts", _)) if json && is_section => Some((path, format!("data/{stem}.json"))),
        None | Some(("data" | "scripts", _)) => None,
        Some((folder, _)) => closest(
            folder,
            [("data", json), ("scripts", rhai)].into_iter().filter(|(_, fits)| *fits).map(|(name, _)| name),
        )
        .map(|meant| (folder, meant.to_owned())),
    }
}
