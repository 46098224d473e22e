//! Puts the page's script, style and answers together in one HTML text.

use crate::data::{Observed, Report, title};
use crate::guide::all_answers;

/// They are joined into one module. So their top-level names must differ, and each must come after the modules whose
/// values it needs while it loads.
const MODULES: &[&str] = &[
    include_str!("../web/format.js"),
    include_str!("../web/state.js"),
    include_str!("../web/answers.js"),
    include_str!("../web/navigation.js"),
    include_str!("../web/pack.js"),
    include_str!("../web/parts.js"),
    include_str!("../web/rates.js"),
    include_str!("../web/guide-source.js"),
    include_str!("../web/server-source.js"),
    include_str!("../web/chart.js"),
    include_str!("../web/findings.js"),
    include_str!("../web/caveats.js"),
    include_str!("../web/controls.js"),
    include_str!("../web/tries.js"),
    include_str!("../web/curves.js"),
    include_str!("../web/odds.js"),
    include_str!("../web/marks.js"),
    include_str!("../web/changes.js"),
    include_str!("../web/checks.js"),
    include_str!("../web/combat.js"),
    include_str!("../web/observed.js"),
    include_str!("../web/rows.js"),
    include_str!("../web/roll.js"),
    include_str!("../web/groups.js"),
    include_str!("../web/missing.js"),
    include_str!("../web/table.js"),
    include_str!("../web/recipes.js"),
    include_str!("../web/item.js"),
    include_str!("../web/search.js"),
    include_str!("../web/nav.js"),
    include_str!("../web/app.js"),
    include_str!("../web/main.js"),
];
const STYLE: &str = include_str!("../web/page.css");
/// Each library comes after its licence.
const LIBRARIES: &str = concat!(
    "/* uPlot. ",
    include_str!("../web/vendor/uplot/LICENSE"),
    "*/\n",
    include_str!("../web/vendor/uplot/uPlot.iife.min.js"),
    "\n/* Preact. ",
    include_str!("../web/vendor/preact/LICENSE"),
    "*/\n",
    include_str!("../web/vendor/preact/preact.min.js"),
);
/// This stands for the modules' imports from Preact.
const PREACT_NAMES: &str = "const { Component, h, render } = preact;\n";
const UPLOT_STYLE: &str = include_str!("../web/vendor/uplot/uPlot.min.css");

/// A page that holds all its answers, so that it works offline. `observed` is `None` if there are no worlds.
pub fn written(report: &Report<'_>, observed: Option<Observed>) -> serde_json::Result<String> {
    let answers = all_answers(report, observed)?;
    // A pack cannot contain its own hash, so the hash is safe to use as the nonce.
    Ok(html(&title(report.pack), report.pack.version(), Some(&answers)))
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
<div id="report"></div>
<noscript>This page needs JavaScript.</noscript>
<script type="application/json" id="answers">{answers}</script>
<script nonce="{nonce}">{LIBRARIES}
</script>
<script type="module" nonce="{nonce}">{script}</script>
</body>
</html>
"#
    )
}

/// Leaves out the imports. An import starts a line, and ends with the first line that names its module.
fn joined_modules() -> String {
    let mut script = PREACT_NAMES.to_owned();
    let mut is_in_import = false;
    for line in MODULES.iter().flat_map(|module| module.split_inclusive('\n')) {
        if is_in_import || line.starts_with("import ") {
            is_in_import = !line.contains(" from \"");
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
        assert!(names.contains("update"));
    }
}
