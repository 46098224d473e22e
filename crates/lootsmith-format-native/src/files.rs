//! Decodes and parses each file, and checks it against its schema. A file that did not change is not read again.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use lootsmith_diagnostics::{Diagnostic, Span};
use lootsmith_format::Checked;
use lootsmith_script::ScriptFile;
use lootsmith_source::json::Document;
use lootsmith_source::schema::Schema;
use lootsmith_source::{File, Layer, Text};

use crate::layout::{Role, role_of_loaded};
use crate::layout_checks;

pub const DATA_SCHEMA: &str = include_str!("../schemas/data.schema.json");
pub const PACK_SCHEMA: &str = include_str!("../schemas/pack.schema.json");

static DATA: LazyLock<Schema> = LazyLock::new(|| Schema::new(DATA_SCHEMA));
static PACK: LazyLock<Schema> = LazyLock::new(|| Schema::new(PACK_SCHEMA));

/// The files of all layers, sorted by their roles.
#[derive(Default)]
pub(crate) struct Files<'a> {
    pub layers: &'a [Layer],
    pub manifests: Vec<JsonFile>,
    pub data: Vec<JsonFile>,
    pub scripts: Vec<ScriptFile>,
    pub combat: Vec<Arc<Text>>,
    /// By layer: the numbers of its files.
    pub file_numbers: Vec<Range<u32>>,
    /// Sorted.
    error_spans: Vec<Span>,
}

pub(crate) struct JsonFile {
    pub layer: usize,
    parsed: Arc<Parsed>,
}

/// The parsed files of one load, by their numbers.
pub(crate) type ParsedFiles = HashMap<u32, Arc<Parsed>>;

pub(crate) struct Parsed {
    document: Document,
    file: File,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Files<'a> {
    /// `cache` holds the files of the last load, and afterwards those of this one.
    pub fn parse(layers: &'a [Layer], cache: &mut ParsedFiles, checked: &mut Checked) -> Self {
        let mut files = Self { layers, ..Self::default() };
        let mut earlier = std::mem::take(cache);
        for (index, layer) in layers.iter().enumerate() {
            let first_number = checked.sources.next_number();
            let mut add_json = |file: &File, schema: &Schema, checked: &mut Checked| {
                let number = checked.sources.next_number();
                let parsed = match earlier.remove(&number) {
                    Some(parsed) if parsed.is_of(layer, file) => parsed,
                    _ => Arc::new(Parsed::new(number, layer, file, schema)),
                };
                checked.sources.push(parsed.document.text.clone());
                checked.diagnostics.extend_from_slice(&parsed.diagnostics);
                cache.insert(number, parsed.clone());
                JsonFile { layer: index, parsed }
            };
            for file in &layer.files {
                match role_of_loaded(&file.path) {
                    Some(Role::Manifest) => files.manifests.push(add_json(file, &PACK, checked)),
                    Some(Role::Data) => files.data.push(add_json(file, &DATA, checked)),
                    Some(Role::Script) => {
                        let text = checked.sources.add(layer, file);
                        files.scripts.push(ScriptFile { layer: index, text });
                    }
                    Some(Role::Combat) => files.combat.push(checked.sources.add(layer, file)),
                    None => {}
                }
            }
            layout_checks::check(layer, checked);
            files.file_numbers.push(first_number..checked.sources.next_number());
        }
        let errors = checked.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        files.error_spans = errors.map(|error| error.span).collect();
        files.error_spans.sort_unstable();
        files
    }

    /// Whether neither the parser nor the schema found an error in this span.
    pub fn is_well_formed(&self, span: Span) -> bool {
        let next =
            self.error_spans.partition_point(|error| (error.file, error.start) < (span.file, span.start));
        self.error_spans.get(next).is_none_or(|error| error.file != span.file || error.start >= span.end)
    }
}

impl JsonFile {
    pub fn document(&self) -> &Document {
        &self.parsed.document
    }
}

impl Parsed {
    fn new(number: u32, layer: &Layer, file: &File, schema: &Schema) -> Self {
        let mut diagnostics = Vec::new();
        let document = Document::parse(Arc::new(Text::new(number, layer, file)), &mut diagnostics);
        schema.check(&document, &mut diagnostics);
        Self { document, file: file.clone(), diagnostics }
    }

    fn is_of(&self, layer: &Layer, file: &File) -> bool {
        self.file == *file && self.document.text.pack == layer.label
    }
}
