//! What `check` reports, and the edits that mend it.

use std::collections::BTreeMap;

use lootsmith_diagnostics::{Diagnostic, Edit, Related, Severity, Span};
use serde_json::{Value, json};

use crate::positions::Range;
use crate::version::{Edited, Version};

/// For one pack. They are sorted, so these are the gravest.
const MOST: usize = 1000;

/// A file that several packs load has each finding once.
pub(crate) fn by_uri<'a>(versions: impl Iterator<Item = &'a Version>) -> BTreeMap<String, Vec<Value>> {
    let mut all = BTreeMap::<_, Vec<Value>>::new();
    for version in versions {
        for diagnostic in version.pack.diagnostics.iter().take(MOST) {
            let Some(uri) = version.uri(diagnostic.span) else { continue };
            let (list, found) = (all.entry(uri).or_default(), to_json(version, diagnostic));
            if !list.contains(&found) {
                list.push(found);
            }
        }
    }
    all
}

fn to_json(version: &Version, diagnostic: &Diagnostic) -> Value {
    let related = |Related { span, label: message }: &Related| {
        Some(json!({"location": version.location(*span)?, "message": message}))
    };
    let severity = match diagnostic.severity {
        Severity::Error => 1,
        Severity::Warning => 2,
        Severity::Advice => 3,
    };
    let help = diagnostic.help.as_ref().map_or(String::new(), |help| format!("\nhelp: {help}"));
    json!({
        "range": version.range(diagnostic.span), "severity": severity, "code": diagnostic.code, "source": "lootsmith",
        "message": format!("{}{help}", diagnostic.message),
        "relatedInformation": diagnostic.related.iter().filter_map(related).collect::<Vec<_>>(),
    })
}

/// The certain fixes of `--fix`, and beside them the guesses that it leaves to the author.
pub(crate) fn quick_fixes(file: &Edited, range: Range) -> Value {
    let (version, meets) = (&*file.version, file.meets(range));
    let action = |diagnostic: &Diagnostic| {
        let is_certain = !diagnostic.fix.is_empty();
        let edits = if is_certain { diagnostic.fix.clone() } else { vec![guess(version, diagnostic)?] };
        let title = match &edits[..] {
            [only] if !is_certain => format!("Change to \"{}\"", only.text),
            _ => format!(
                "Fix: {}",
                diagnostic.help.as_ref().map_or(diagnostic.message.clone(), ToString::to_string)
            ),
        };
        let mut changes = BTreeMap::<_, Vec<_>>::new();
        for edit in edits {
            let change = json!({"range": version.range(edit.span), "newText": edit.text});
            changes.entry(version.uri(edit.span)?).or_default().push(change);
        }
        Some(json!({
            "title": title, "kind": "quickfix", "isPreferred": is_certain, "edit": {"changes": changes},
            "diagnostics": [to_json(version, diagnostic)],
        }))
    };
    version
        .pack
        .diagnostics
        .iter()
        .filter(|diagnostic| meets(diagnostic.span))
        .take(MOST)
        .filter_map(action)
        .collect()
}

/// Where the help suggests a name and the diagnostic points at just a name, one replaces the other.
fn guess(version: &Version, diagnostic: &Diagnostic) -> Option<Edit> {
    let is_name = |text: &&str| !text.is_empty() && text.chars().all(lootsmith_format_native::fits_id);
    let meant = diagnostic.suggestion()?;
    let written = version.pack.sources.slice(diagnostic.span);
    let unopened = written.trim_start_matches(['\\', '"', '#']);
    let name = Some(unopened.trim_end_matches(['\\', '"'])).filter(is_name)?;
    let start = diagnostic.span.start + (written.len() - unopened.len()) as u32;
    let span = Span { start, end: start + name.len() as u32, ..diagnostic.span };
    Some(Edit { span, text: Some(meant).filter(is_name)?.to_owned() })
}
