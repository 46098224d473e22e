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
        let lacks_data = self.diagnostics.iter().any(|diagnostic| diagnostic.code == Code::NoData);
        let lacks_a_script = files.scripts.iter().any(|script| script.text.is_unreadable());
        self.unread_names.may_be_any |= lacks_data || lacks_a_script;
        for manifest in &files.manifests {
            let root = manifest.document().root();
            // A pack cannot edit those under it, so it has to be able to silence them.
            self.read_allow(root, Scope::Files(0..files.file_numbers[manifest.layer].end));
            self.unread_names.may_be_any |= may_hide_dependencies(manifest.document());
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

/// Whether a fault in the manifest may have kept a pack that it depends on from being loaded.
fn may_hide_dependencies(manifest: &Document) -> bool {
    let mentions_depends = manifest.text.content.to_lowercase().contains("depend");
    let depends_was_read =
        !manifest.broken && manifest.root().get("depends").is_some_and(JsonValue::is_array);
    manifest.text.is_unreadable() || (mentions_depends && !depends_was_read)
}

fn missing_dependency(manifest: JsonValue<'_>, missing: &MissingDependency) -> Diagnostic {
    let entry =
        manifest.list("depends").find(|entry| entry.str() == Some(&missing.entry)).unwrap_or(manifest);
    let message = format!("the pack {} cannot be loaded: {}", quoted(&missing.entry), missing.reason);
    Diagnostic::error(Code::MissingDependency, entry.span(), message)
        .help("name the folder or the zip of another pack, relative to this one, with / between its parts")
}
