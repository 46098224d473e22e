//! Each file on its own: decoded, parsed and held to its schema. A file that did not change is not read again.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use lootsmith_diagnostics::{Diagnostic, Span};
use lootsmith_format::Checked;
use lootsmith_source::json::Document;
use lootsmith_source::schema::Schema;
use lootsmith_source::{File, Layer, Text};

use crate::layout::{Role, check_layout, role};

pub const DATA_SCHEMA: &str = include_str!("../schemas/data.schema.json");
pub const PACK_SCHEMA: &str = include_str!("../schemas/pack.schema.json");

static DATA: LazyLock<Schema> = LazyLock::new(|| Schema::new(DATA_SCHEMA));
static PACK: LazyLock<Schema> = LazyLock::new(|| Schema::new(PACK_SCHEMA));

/// What the last load of a pack leaves for the next.
#[derive(Default)]
pub(crate) struct Reusable {
    parsed: HashMap<u32, Arc<Parsed>>,
    pub(crate) tables: crate::read::KeptTables,
}

pub(crate) struct Parsed {
    pub document: Document,
    file: File,
    diagnostics: Vec<Diagnostic>,
}

/// Each file comes with the number of its layer.
#[derive(Default)]
pub(crate) struct Files<'a> {
    pub layers: &'a [Layer],
    pub manifests: Vec<(usize, Arc<Parsed>)>,
    pub data: Vec<(usize, Arc<Parsed>)>,
    pub scripts: Vec<(usize, Arc<Text>)>,
    pub combat: Vec<Arc<Text>>,
    /// By layer, the numbers of its texts.
    pub numbers: Vec<std::ops::Range<u32>>,
    /// The places of the faults found so far, in order.
    faults: Vec<Span>,
}

impl<'a> Files<'a> {
    pub fn parse(layers: &'a [Layer], cache: &mut Reusable, checked: &mut Checked) -> Self {
        let mut files = Self { layers, ..Self::default() };
        let mut earlier = std::mem::take(&mut cache.parsed);
        for (index, layer) in layers.iter().enumerate() {
            let first = checked.sources.next_number();
            for file in &layer.files {
                let (list, schema) = match role(&file.path, false) {
                    Some(Role::Manifest) => (&mut files.manifests, &*PACK),
                    Some(Role::Data) => (&mut files.data, &*DATA),
                    Some(Role::Script) => {
                        files.scripts.push((index, checked.sources.add(layer, file)));
                        continue;
                    }
                    Some(Role::Combat) => {
                        files.combat.push(checked.sources.add(layer, file));
                        continue;
                    }
                    None => continue,
                };
                let number = checked.sources.next_number();
                let known = earlier
                    .remove(&number)
                    .filter(|parsed| parsed.file == *file && parsed.document.text.pack == layer.label);
                let parsed = known.unwrap_or_else(|| Arc::new(Parsed::new(number, layer, file, schema)));
                checked.sources.push(parsed.document.text.clone());
                checked.diagnostics.extend_from_slice(&parsed.diagnostics);
                cache.parsed.insert(number, parsed.clone());
                list.push((index, parsed));
            }
            check_layout(layer, checked);
            files.numbers.push(first..checked.sources.next_number());
        }
        files.faults =
            checked.diagnostics.iter().filter(|found| found.is_error()).map(|found| found.span).collect();
        files.faults.sort_unstable();
        files
    }

    /// Whether neither the parser nor the schema found a fault in this span.
    pub fn is_sound(&self, span: Span) -> bool {
        let first = self.faults.partition_point(|fault| (fault.file, fault.start) < (span.file, span.start));
        self.faults.get(first).is_none_or(|fault| fault.file != span.file || fault.start >= span.end)
    }
}

impl Parsed {
    fn new(number: u32, layer: &Layer, file: &File, schema: &Schema) -> Self {
        let mut diagnostics = Vec::new();
        let document = Document::parse(Arc::new(Text::new(number, layer, file)), &mut diagnostics);
        schema.check(&document, &mut diagnostics);
        Self { document, file: file.clone(), diagnostics }
    }
}

/// The `depends` of a manifest, as far as it can be read.
pub fn dependencies(manifest: &File) -> Vec<String> {
    let document = Document::parse(Arc::new(Text::new(0, &Layer::default(), manifest)), &mut Vec::new());
    document.root().list("depends").filter_map(|entry| Some(entry.str()?.to_owned())).collect()
}
