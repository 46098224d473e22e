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
use crate::sheets::{self, PropertyTypes};

pub const DATA_SCHEMA: &str = include_str!("../schemas/data.schema.json");
pub const PACK_SCHEMA: &str = include_str!("../schemas/pack.schema.json");

pub(crate) static DATA: LazyLock<Schema> = LazyLock::new(|| Schema::new(DATA_SCHEMA));
static PACK: LazyLock<Schema> = LazyLock::new(|| Schema::new(PACK_SCHEMA));

/// The files of all layers, sorted by their roles.
#[derive(Default)]
pub(crate) struct Files<'a> {
    pub layers: &'a [Layer],
    pub manifests: Vec<JsonFile>,
    /// Sheets are among these.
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
    /// What the cells of a sheet were read with. Empty for JSON.
    property_types: PropertyTypes,
}

/// A sheet is read after all JSON files, since any of them may declare a property that it has a column for.
struct PendingSheet<'a> {
    layer: usize,
    file: &'a File,
    text: Arc<Text>,
    /// From the last load, if the file has not changed.
    earlier: Option<Arc<Parsed>>,
}

impl<'a> Files<'a> {
    /// `cache` holds the files of the last load, and afterwards those of this one.
    pub fn parse(layers: &'a [Layer], cache: &mut ParsedFiles, checked: &mut Checked) -> Self {
        let mut files = Self { layers, ..Self::default() };
        let mut earlier = std::mem::take(cache);
        let mut sheets = Vec::new();
        for (index, layer) in layers.iter().enumerate() {
            let first_number = checked.sources.next_number();
            for file in &layer.files {
                let number = checked.sources.next_number();
                let unchanged = earlier.remove(&number).filter(|parsed| parsed.is_of(layer, file));
                let mut add_json = |schema: &Schema| {
                    let parse = || Arc::new(Parsed::new(number, layer, file, schema));
                    let parsed = unchanged.clone().unwrap_or_else(parse);
                    checked.sources.push(parsed.document.text.clone());
                    JsonFile::add(index, parsed, cache, checked)
                };
                match role_of_loaded(&file.path) {
                    Some(Role::Manifest) => files.manifests.push(add_json(&PACK)),
                    Some(Role::Data) => files.data.push(add_json(&DATA)),
                    Some(Role::Sheet) => {
                        let text = match &unchanged {
                            Some(parsed) => parsed.document.text.clone(),
                            None => Arc::new(Text::new(number, layer, file)),
                        };
                        checked.sources.push(text.clone());
                        sheets.push(PendingSheet { layer: index, file, text, earlier: unchanged });
                    }
                    Some(Role::Script) => {
                        let text = checked.sources.add(layer, file);
                        files.scripts.push(ScriptFile { layer: index, text });
                    }
                    Some(Role::Combat) => files.combat.push(checked.sources.add(layer, file)),
                    None => {}
                }
            }
            let manifest = files.manifests.last().filter(|manifest| manifest.layer == index);
            layout_checks::check(layer, manifest.map(JsonFile::document), checked);
            files.file_numbers.push(first_number..checked.sources.next_number());
        }
        if !sheets.is_empty() {
            files.add_sheets(sheets, cache, checked);
        }
        let errors = checked.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        files.error_spans = errors.map(|error| error.span).collect();
        files.error_spans.sort_unstable();
        files
    }

    fn add_sheets(&mut self, sheets: Vec<PendingSheet<'_>>, cache: &mut ParsedFiles, checked: &mut Checked) {
        let property_types = PropertyTypes::declared_in(self.data.iter().map(JsonFile::document));
        for sheet in sheets {
            let parsed = match sheet.earlier {
                Some(parsed) if parsed.property_types == property_types => parsed,
                _ => Arc::new(Parsed::of_sheet(sheet.text, sheet.file, &property_types)),
            };
            self.data.push(JsonFile::add(sheet.layer, parsed, cache, checked));
        }
        self.data.sort_by_key(|file| file.document().text.number);
    }

    /// Whether neither the parser nor the schema found an error in this span.
    pub fn is_well_formed(&self, span: Span) -> bool {
        let next =
            self.error_spans.partition_point(|error| (error.file, error.start) < (span.file, span.start));
        self.error_spans.get(next).is_none_or(|error| error.file != span.file || error.start >= span.end)
    }
}

impl JsonFile {
    fn add(layer: usize, parsed: Arc<Parsed>, cache: &mut ParsedFiles, checked: &mut Checked) -> Self {
        checked.diagnostics.extend_from_slice(&parsed.diagnostics);
        cache.insert(parsed.document.text.number, parsed.clone());
        Self { layer, parsed }
    }

    pub fn document(&self) -> &Document {
        &self.parsed.document
    }
}

impl Parsed {
    fn new(number: u32, layer: &Layer, file: &File, schema: &Schema) -> Self {
        let mut diagnostics = Vec::new();
        let document = Document::parse(Arc::new(Text::new(number, layer, file)), &mut diagnostics);
        schema.check(&document, &mut diagnostics);
        Self { document, file: file.clone(), diagnostics, property_types: PropertyTypes::default() }
    }

    fn of_sheet(text: Arc<Text>, file: &File, property_types: &PropertyTypes) -> Self {
        let mut diagnostics = Vec::new();
        let document = sheets::parse(text, property_types, &mut diagnostics);
        Self { document, file: file.clone(), diagnostics, property_types: property_types.clone() }
    }

    fn is_of(&self, layer: &Layer, file: &File) -> bool {
        self.file == *file && self.document.text.pack == layer.label
    }
}
