//! The page, with its script, style and answers inside it.

use serde_json::Value;

macro_rules! web {
    ($($file:literal),*) => { [$(include_str!(concat!("../../../../lootsmith-report/web/", $file))),*] };
}

/// They become one module, so each comes after those whose values it needs at once.
const MODULES: [&str; 14] = web![
    "format.js",
    "dom.js",
    "data.js",
    "chart.js",
    "findings.js",
    "odds.js",
    "rows.js",
    "curves.js",
    "table.js",
    "item.js",
    "views.js",
    "controls.js",
    "nav.js",
    "main.js"
];
const LIBRARY: [&str; 3] = web!["uplot/LICENSE", "uplot/uPlot.iife.min.js", "uplot/uPlot.min.css"];
const FRAME: [&str; 2] = web!["page.css", "page.html"];

/// Only scripts with the `nonce` run. A pack cannot hold its own hash, so that will do. With null for `answers`,
/// the page asks the server.
pub fn html(title: &str, nonce: &str, answers: &Value) -> String {
    let ([licence, library, library_style], [style, body]) = (LIBRARY, FRAME);
    let title = title.replace('&', "&amp;").replace('<', "&lt;");
    let answers_text = answers.to_string().replace('<', "\\u003c");
    let script: String = MODULES.into_iter().flat_map(without_imports).collect();
    let connects = if answers.is_null() { "; connect-src 'self'" } else { "" };
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-{nonce}'; style-src 'unsafe-inline'; img-src data:{connects}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{library_style}
{style}</style>
</head>
<body>
{body}<script type="application/json" id="answers">{answers_text}</script>
<script nonce="{nonce}">/* uPlot. {licence} */
{library}</script>
<script type="module" nonce="{nonce}">{script}</script>
</body>
</html>
"#
    )
}

/// An import starts a line, and ends with the first line that names its file.
fn without_imports(module: &str) -> impl Iterator<Item = &str> {
    let mut is_import = false;
    module.split_inclusive('\n').filter(move |line| {
        let skips = is_import || line.starts_with("import ");
        is_import = skips && !line.contains(" from \"./");
        !skips
    })
}
