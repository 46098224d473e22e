//! A file that is not loaded because its name or its folder is only nearly right.

use lootsmith_diagnostics::{Code, Diagnostic, Help, closest};
use lootsmith_format::Checked;
use lootsmith_source::Layer;

const SECTIONS: [&str; 9] =
    ["items", "recipes", "loot_tables", "inputs", "values", "statuses", "achievements", "patches", "tests"];
const MOST_REPORTS: usize = 100;

struct Rename<'a> {
    /// The file or folder at fault.
    from: &'a str,
    to: String,
}

/// `already_reported` is a path that has its diagnostic.
pub(super) fn check(layer: &Layer, already_reported: Option<&str>, checked: &mut Checked) {
    let mut reported = Vec::from_iter(already_reported);
    for Rename { from, to } in layer.others.iter().filter_map(|path| likely_rename(path)) {
        if reported.len() >= MOST_REPORTS {
            return;
        }
        if reported.iter().any(|earlier| *earlier == from || from.starts_with(&format!("{earlier}/"))) {
            continue;
        }
        reported.push(from);
        let place = checked.sources.add_path(layer, from);
        let diagnostic = Diagnostic::warning(Code::StrayFile, place, format!("\"{from}\" is not loaded"));
        checked.diagnostics.push(diagnostic.help(Help::suggest(to)));
    }
}

fn likely_rename(path: &str) -> Option<Rename<'_>> {
    let name = path.rsplit('/').next()?;
    let parent = &path[..path.len() - name.len()];
    let (stem, ending) = name.split_once('.').unwrap_or((name, ""));
    let ends_nearly_in = |extension: &str| ending.split('.').any(|part| closest(part, [extension]).is_some());
    let is_json = ends_nearly_in("json") || ending == "js";
    let is_script = ends_nearly_in("rhai") || ending == "rs";
    let is_section = closest(stem, SECTIONS).is_some();
    let is_other_data = matches!(ending, "" | "txt" | "yaml" | "yml" | "toml");

    let top_folder = path.split_once('/').map(|(folder, _)| folder);
    let to = match top_folder {
        None | Some("data") if ends_nearly_in("rhai") => format!("scripts/{stem}.rhai"),
        None if is_json && !name.ends_with(".schema.json") && name != "package.json" => {
            match closest(stem, ["pack", "combat"]) {
                Some(file) => format!("{file}.json"),
                None if is_section => format!("data/{stem}.json"),
                None => return None,
            }
        }
        Some("data") if is_json || (is_section && is_other_data) => format!("{parent}{stem}.json"),
        Some("scripts") if is_script => format!("{parent}{stem}.rhai"),
        Some("scripts") if is_json && is_section => format!("data/{stem}.json"),
        None | Some("data" | "scripts") => return None,
        Some(folder) => {
            let fitting_folders = [is_json.then_some("data"), is_script.then_some("scripts")];
            let meant = closest(folder, fitting_folders.into_iter().flatten())?;
            return Some(Rename { from: folder, to: meant.to_owned() });
        }
    };
    Some(Rename { from: path, to })
}
