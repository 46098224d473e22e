//! One version of a set of packs, checked by their format.

use std::ops::Deref;
use std::sync::OnceLock;

use lootsmith_diagnostics::{Code, Diagnostic};
use lootsmith_format::{Cache, Checked, Format};
use lootsmith_source::Layer;

use crate::containers::Memory;
use crate::formats::{DEFAULT_FORMAT, recognise};

/// It may have errors. It never changes: a reload makes a new one.
pub struct Loaded {
    pub layers: Vec<Layer>,
    pub format: &'static dyn Format,
    checked: Checked,
    version: OnceLock<String>,
}

impl Loaded {
    pub fn new(layers: Vec<Layer>) -> Self {
        Self::with_cache(layers, &mut Cache::default())
    }

    /// `cache` is from the load of an earlier version.
    pub fn with_cache(layers: Vec<Layer>, cache: &mut Cache) -> Self {
        let recognised = layers.first().and_then(|layer| recognise(&Memory { files: &layer.files }));
        let format = recognised.unwrap_or(DEFAULT_FORMAT);
        let checked = exceeded_limits(&layers).unwrap_or_else(|| format.check(&layers, cache));
        Self { layers, format, checked, version: OnceLock::new() }
    }

    /// A hash of the content, wherever the packs are on disk. World files store it, so the method must not change.
    pub fn version(&self) -> &str {
        self.version.get_or_init(|| {
            let mut hasher = blake3::Hasher::new();
            for layer in &self.layers {
                hasher.update(&(layer.files.len() as u64).to_le_bytes());
                for file in &layer.files {
                    hash_with_length(&mut hasher, file.path.as_bytes());
                    hash_with_length(&mut hasher, file.content());
                }
            }
            hasher.finalize().to_hex()[..16].to_owned()
        })
    }
}

impl Deref for Loaded {
    type Target = Checked;

    #[inline]
    fn deref(&self) -> &Checked {
        &self.checked
    }
}

/// `None` if every layer could be read. Otherwise nothing else is checked, since that would only add false errors.
fn exceeded_limits(layers: &[Layer]) -> Option<Checked> {
    let mut checked = Checked::default();
    for layer in layers {
        if let Some(limit) = &layer.exceeded_limit {
            let span = checked.sources.add_path(layer, &limit.path);
            checked.diagnostics.push(Diagnostic::error(Code::Limit, span, &limit.message).help(limit.help));
        }
    }
    checked.has_errors().then_some(checked)
}

fn hash_with_length(hasher: &mut blake3::Hasher, bytes: &[u8]) {
    hasher.update(&(bytes.len() as u64).to_le_bytes());
    hasher.update(bytes);
}
