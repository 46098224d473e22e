//! Reads exported files through the Minecraft front end, as any other data pack.

use std::collections::BTreeMap;

use lootsmith_core::model::Model;
use lootsmith_diagnostics::{Diagnostic, Severity, Span};
use lootsmith_load::{Loaded, layer_in_memory};
use lootsmith_source::File;
use serde_json::json;

use crate::Game;
use crate::files::{Files, MANIFEST, TABLE_FOLDER, stack_entry};
use crate::ids::path_of;
use crate::items::Forms;
use crate::loot::{Stack, exactly};

/// The front end is strict about a version only if the game is underneath. So a stand-in with the items that are used
/// takes the game's place.
pub(crate) fn read_back(files: &Files, forms: &Forms, game: Game) -> Loaded {
    let mut stand_in = Files::default();
    let items: Vec<_> = forms.values().map(|form| form.base.as_str()).chain(["minecraft:stone"]).collect();
    stand_in.add(MANIFEST, &game.manifest(""));
    stand_in.add("items.json", &json!(items));
    let layer = |files: &Files| {
        let files = files.0.iter().map(|(path, text)| File::new(path, text.as_bytes()));
        // Files in memory can always be read.
        layer_in_memory(files).unwrap_or_default()
    };
    Loaded::new(vec![layer(&stand_in), layer(files)])
}

/// Reads each item's components alone, so that a fault in them is shown where the author wrote them.
pub(crate) fn check_components(model: &Model, forms: &Forms, game: Game, found: &mut Vec<Diagnostic>) {
    let mut files = Files::default();
    let mut origins = BTreeMap::new();
    for (&item, form) in forms.iter().filter(|(_, form)| !form.components.is_empty()) {
        let path = path_of(TABLE_FOLDER, &format!("items:{}", item.0));
        let stack = Stack { item, properties: Default::default(), count: exactly(1) };
        files.add(
            &path,
            &json!({"pools": [{"rolls": 1, "entries": [stack_entry(model, &stack, form, game)]}]}),
        );
        origins.insert(path, form.origin);
    }
    if origins.is_empty() {
        return;
    }
    files.add(MANIFEST, &game.manifest(""));
    let pack = read_back(&files, forms, game);
    for diagnostic in pack.diagnostics.iter().filter(|diagnostic| diagnostic.severity != Severity::Advice) {
        if let Some(origin) = origins.get(&pack.sources.text(diagnostic.span).path) {
            let message = format!("in these components for Minecraft {game}: {}", diagnostic.message);
            found.push(Diagnostic { message, ..moved(diagnostic, *origin) });
        }
    }
}

/// A finding about the exported files, at a place in the source.
fn moved(diagnostic: &Diagnostic, origin: Span) -> Diagnostic {
    // A suggested name would be offered as an edit of the source.
    let help = diagnostic.help.as_ref().map(|help| help.to_string().into());
    Diagnostic { help, ..Diagnostic::new(diagnostic.severity, diagnostic.code, origin, &diagnostic.message) }
}
