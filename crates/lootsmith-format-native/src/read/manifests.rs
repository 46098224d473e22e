//! The `pack.json` of each layer.

use lootsmith_diagnostics::{Code, Diagnostic, quoted};
use lootsmith_format::allow::Scope;
use lootsmith_source::MissingDependency;
use lootsmith_source::json::{Document, JsonValue};

use super::Reader;

impl Reader<'_> {
    /// The name of the last pack.
    pub(super) fn pack_name(&self) -> Option<String> {
        let manifest = self.files.manifests.last()?;
        if manifest.layer + 1 != self.files.layers.len() {
            return None;
        }
        manifest.document().root().text_of("name").map(str::to_owned)
    }

    pub(super) fn manifests(&mut self) {
        let files = self.files;
        let lacks_data = self
            .diagnostics
            .iter()
            .any(|diagnostic| matches!(diagnostic.code, Code::NoData | Code::MissingSheet));
        let lacks_a_script = files.scripts.iter().any(|script| script.text.is_unreadable());
        self.unread_names.may_be_any |= lacks_data || lacks_a_script;
        for manifest in &files.manifests {
            let root = manifest.document().root();
            // A pack cannot edit those under it, so it has to be able to silence them.
            self.read_allow(root, Scope::Files(0..files.file_numbers[manifest.layer].end));
            let document = manifest.document();
            let has_fault = document.broken || !files.is_well_formed(root.span());
            self.unread_names.may_be_any |= has_fault
                && (may_hide(document, "depends", "depend") || may_hide(document, "sheets", "sheet"));
            for missing in &files.layers[manifest.layer].missing {
                self.report(missing_dependency(root, missing));
                self.unread_names.may_be_any = true;
            }
        }
    }

    pub(super) fn events(&mut self) {
        let files = self.files;
        for list in files.manifests.iter().filter_map(|manifest| manifest.document().root().get("events")) {
            let tables: Vec<_> = list.elements().filter_map(|event| self.event(event)).collect();
            self.model.events.get_or_insert_default().extend(tables);
        }
    }
}

/// Whether a fault in the manifest may have kept what it lists under this key from being loaded. `stem` is what a
/// misspelt key would still have in it.
fn may_hide(manifest: &Document, key: &str, stem: &str) -> bool {
    let is_mentioned = manifest.text.content.to_lowercase().contains(stem);
    let was_read = !manifest.broken && manifest.root().get(key).is_some_and(JsonValue::is_array);
    manifest.text.is_unreadable() || (is_mentioned && !was_read)
}

fn missing_dependency(manifest: JsonValue<'_>, missing: &MissingDependency) -> Diagnostic {
    let entry =
        manifest.list("depends").find(|entry| entry.str() == Some(&missing.entry)).unwrap_or(manifest);
    let message = format!("the pack {} cannot be loaded: {}", quoted(&missing.entry), missing.reason);
    Diagnostic::error(Code::MissingDependency, entry.span(), message)
        .help("name the folder or the zip of another pack, relative to this one, with / between its parts")
}
