//! Puts the page's script, style and answers together in one HTML text.

use lootsmith_core::Scenario;
use lootsmith_load::Loaded;

use crate::data::{ObservedTable, Report, all_answers, title};

/// They are joined into one module. So their top-level names must differ, and each must come after the modules whose
/// values it needs while it loads.
const MODULES: &[&str] = &[
    include_str!("../web/format.js"),
    include_str!("../web/dom.js"),
    include_str!("../web/data.js"),
    include_str!("../web/chart.js"),
    include_str!("../web/findings.js"),
    include_str!("../web/caveats.js"),
    include_str!("../web/odds.js"),
    include_str!("../web/rows.js"),
    include_str!("../web/curves.js"),
    include_str!("../web/table.js"),
    include_str!("../web/item.js"),
    include_str!("../web/views.js"),
    include_str!("../web/controls.js"),
    include_str!("../web/nav.js"),
    include_str!("../web/main.js"),
];
const STYLE: &str = include_str!("../web/page.css");
const BODY: &str = include_str!("../web/page.html");
const UPLOT_LICENCE: &str = include_str!("../web/uplot/LICENSE");
const UPLOT_SCRIPT: &str = include_str!("../web/uplot/uPlot.iife.min.js");
const UPLOT_STYLE: &str = include_str!("../web/uplot/uPlot.min.css");

/// A page that holds all its answers, so that it works offline. `observed` is `None` if there are no worlds.
pub fn written(
    pack: &Loaded,
    scenario: Scenario,
    observed: Option<Vec<ObservedTable>>,
) -> serde_json::Result<String> {
    let answers = serde_json::to_string(&all_answers(&Report::new(pack, scenario), observed))?;
    // A pack cannot contain its own hash, so the hash is safe to use as the nonce.
    Ok(html(&title(pack), pack.version(), Some(&answers)))
}

/// A page that asks its server for each answer. Only scripts with the `nonce` run, so it must be random.
pub fn live(nonce: &str) -> String {
    html("Lootsmith", nonce, None)
}

fn html(title: &str, nonce: &str, answers_json: Option<&str>) -> String {
    let title = title.replace('&', "&amp;").replace('<', "&lt;");
    // Without this, a name such as "</script>" would end the element.
    let answers = answers_json.unwrap_or("null").replace('<', "\\u003c");
    let connect_rule = if answers_json.is_none() { "; connect-src 'self'" } else { "" };
    let script = joined_modules();
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-{nonce}'; style-src 'unsafe-inline'; img-src data:{connect_rule}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{UPLOT_STYLE}
{STYLE}</style>
</head>
<body>
{BODY}<script type="application/json" id="answers">{answers}</script>
<script nonce="{nonce}">/* uPlot. {UPLOT_LICENCE} */
{UPLOT_SCRIPT}</script>
<script type="module" nonce="{nonce}">{script}</script>
</body>
</html>
"#
    )
}

/// Leaves out the imports. An import starts a line, and ends with the first line that names its file.
fn joined_modules() -> String {
    let mut script = String::new();
    let mut is_in_import = false;
    for line in MODULES.iter().flat_map(|module| module.split_inclusive('\n')) {
        if is_in_import || line.starts_with("import ") {
            is_in_import = !line.contains(" from \"./");
        } else {
            script += line;
        }
    }
    script
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn no_two_modules_declare_the_same_name() {
        let script = joined_modules();
        let mut names = BTreeSet::new();
        for line in script.lines() {
            let declaration = line.trim_start_matches("export ").trim_start_matches("async ");
            if let Some(("function" | "const" | "let" | "class", rest)) = declaration.split_once(' ')
                && let Some(name) =
                    rest.split([' ', '(', ';']).next().filter(|name| !name.starts_with(['{', '[']))
            {
                assert!(names.insert(name), "{name} is declared twice");
            }
        }
        assert!(names.contains("make"));
    }
}
