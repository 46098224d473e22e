//! What the SARIF and GitHub formats have in common.

use std::path::Path;

use lootsmith_diagnostics::Diagnostic;
use lootsmith_source::{Text, printable};

/// The path from the current folder, which in a workflow is the repository's root.
///
/// A file outside of that folder is named by its pack and its path in the pack.
pub fn relative_path(text: &Text) -> String {
    let current_folder = std::env::current_dir().and_then(|folder| folder.canonicalize()).unwrap_or_default();
    if let Some(path) = &text.on_disk
        && let Ok(relative) = path.strip_prefix(&current_folder)
    {
        let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
        return parts.join("/");
    }
    let is_named_in_pack = Path::new(&text.pack).is_absolute() && !text.path.is_empty();
    if is_named_in_pack { text.path.clone() } else { text.full_path() }
}

pub fn message_with_help(diagnostic: &Diagnostic) -> String {
    let message = printable(&diagnostic.message);
    match &diagnostic.help {
        Some(help) => format!("{message}\nhelp: {}", printable(&help.to_string())),
        None => message.into_owned(),
    }
}
