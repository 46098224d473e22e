//! What happens to a file that the game refuses.
//!
//! Its error says what the game then does. To keep going, the packs are read again without such files.

use std::collections::BTreeSet;

use lootsmith_diagnostics::{Code, Diagnostic, Severity, Span};
use lootsmith_format::Checked;

use crate::layout::{ResourceKind, ResourcePath};
use crate::read::{self, Content};
use crate::resources::Resources;
use crate::versions::{V26_3, Version};

/// Reads the packs, and adds their diagnostics.
pub(crate) fn read(resources: &mut Resources, checked: &mut Checked) -> Content {
    let mut content = loop {
        let mut content = read::read(resources, &checked.sources);
        let mut refused = refused_files(checked.diagnostics.iter().chain(&content.diagnostics), checked);
        refused.retain(|file| !resources.refused_files.contains(file));
        if refused.is_empty() || !resources.keeps_going {
            break content;
        }
        let drops_tag = |found: &&Diagnostic| found.is_error() && drops_its_tag(found.code);
        resources
            .files_with_unknown_ids
            .extend(content.diagnostics.iter().filter(drops_tag).map(|found| found.span.file));
        // The next round does not read these files, so it would not find their faults.
        content.diagnostics.retain(|found| refused.contains(&found.span.file));
        checked.diagnostics.append(&mut content.diagnostics);
        resources.refused_files.extend(refused);
    };
    checked.diagnostics.append(&mut content.diagnostics);

    let could_be_skipped =
        |error: &Diagnostic| error.code == Code::UnlistedPack || kind_if_refused(error, checked).is_some();
    checked.could_keep_going = !resources.keeps_going && checked.errors().all(could_be_skipped);
    checked.skipped_files.extend(&resources.refused_files);
    for &file in &checked.skipped_files {
        let text = checked.sources.text(Span { file, ..Span::default() });
        content.model.left_out.push(short_path(&text.pack, &text.path).into());
    }
    content.model.left_out.extend(resources.skipped_folders.iter().cloned());
    explain_errors(resources, checked);
    content
}

/// A report may be published, so this names no folder above the pack's own.
pub(crate) fn short_path(pack: &str, path: &str) -> String {
    match pack.rsplit('/').next() {
        Some("") | None => path.to_owned(),
        Some(name) => format!("{name}/{path}"),
    }
}

fn refused_files<'a>(diagnostics: impl Iterator<Item = &'a Diagnostic>, checked: &Checked) -> BTreeSet<u32> {
    let refusals = diagnostics.filter(|found| kind_if_refused(found, checked).is_some());
    refusals.map(|found| found.span.file).collect()
}

/// The kind of its file, if the diagnostic is a reason for the game to refuse that file. The limits are our own.
fn kind_if_refused(diagnostic: &Diagnostic, checked: &Checked) -> Option<ResourceKind> {
    if !diagnostic.is_error() || diagnostic.code == Code::Limit {
        return None;
    }
    Some(ResourcePath::parse(&checked.sources.text(diagnostic.span).path)?.kind)
}

fn explain_errors(resources: &Resources, checked: &mut Checked) {
    let mut diagnostics = std::mem::take(&mut checked.diagnostics);
    for diagnostic in &mut diagnostics {
        if let Some(kind) = kind_if_refused(diagnostic, checked) {
            diagnostic.message += "; ";
            diagnostic.message += consequence(kind, diagnostic.code, resources.version_at(diagnostic.span));
        }
        // Nobody can fix another person's pack.
        if checked.skipped_files.contains(&diagnostic.span.file) && resources.is_in_base(diagnostic.span) {
            diagnostic.severity = diagnostic.severity.max(Severity::Warning);
        }
    }
    checked.diagnostics = diagnostics;
}

/// For an error in a tag's file. Any other fault costs only that pack's part of the tag.
fn drops_its_tag(code: Code) -> bool {
    matches!(
        code,
        Code::UnknownItem | Code::UnknownName | Code::UnknownTag | Code::UnknownTable | Code::TableCycle
    )
}

fn consequence(kind: ResourceKind, code: Code, version: Version) -> &'static str {
    use ResourceKind::{Enchantment, GlobalModifier, ProcessorList, Structure, TemplatePool, TrialSpawner};
    match kind {
        _ if kind.is_tag() && drops_its_tag(code) => "the game drops this tag",
        _ if kind.is_tag() => "the game skips this file",
        Structure => "the game cannot place this structure",
        GlobalModifier => "the mod loader skips this file",
        Enchantment | ProcessorList | TemplatePool | TrialSpawner => "the world does not open",
        _ if version.is_at_least(V26_3) => "the world does not open",
        _ if version.format.is_some() => "the game skips this file",
        _ => "the game skips this file, and from 26.3 the world does not open",
    }
}
