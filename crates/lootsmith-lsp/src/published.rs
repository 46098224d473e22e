//! The diagnostics that the editor shows, and what to send so that it shows others.

use std::collections::{BTreeMap, BTreeSet};

use gen_lsp_types::{Diagnostic, PublishDiagnosticsParams, Uri};

use crate::diagnostics;
use crate::snapshot::Snapshot;
use crate::uris::UriKey;

/// Each file keeps the URI that it was first published under. An editor takes all spellings for one file, so an
/// empty list for one of them would clear the list of another.
#[derive(Default)]
pub(crate) struct Published(BTreeMap<UriKey, PublishDiagnosticsParams>);

impl Published {
    /// Gives the lists that have changed, and the list of each file that was edited.
    pub fn update<'a>(
        &mut self,
        snapshots: impl Iterator<Item = &'a Snapshot>,
        edited: &BTreeSet<String>,
    ) -> Vec<PublishDiagnosticsParams> {
        let edited: BTreeSet<_> = edited.iter().map(|uri| self.add_file(uri)).collect();
        let mut current = BTreeMap::<UriKey, Vec<Diagnostic>>::new();
        for (Uri(uri), diagnostic) in snapshots.flat_map(diagnostics::with_uris) {
            // A file that several packs load gets each diagnostic once.
            let list = current.entry(self.add_file(&uri)).or_default();
            if !list.contains(&diagnostic) {
                list.push(diagnostic);
            }
        }

        let mut to_send = Vec::new();
        for (key, shown) in &mut self.0 {
            // An empty list clears what the editor shows.
            let diagnostics = current.remove(key).unwrap_or_default();
            if shown.diagnostics != diagnostics || edited.contains(key) {
                shown.diagnostics = diagnostics;
                to_send.push(shown.clone());
            }
        }
        to_send
    }

    fn add_file(&mut self, uri: &str) -> UriKey {
        let key = UriKey::of(uri);
        let empty =
            || PublishDiagnosticsParams { uri: Uri(uri.to_owned()), version: None, diagnostics: Vec::new() };
        self.0.entry(key.clone()).or_insert_with(empty);
        key
    }
}
