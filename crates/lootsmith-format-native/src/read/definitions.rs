//! Gathers the definitions of all files, and settles which one counts for each id.

use indexmap::IndexMap;
use lootsmith_diagnostics::{Code, Diagnostic, Span, quoted};
use lootsmith_lint::IdleReplacement;
use lootsmith_source::json::JsonValue;
use rustc_hash::FxBuildHasher;

use super::{Reader, fits_id};

pub(super) type Section<'a> = IndexMap<&'a str, Definition<'a>, FxBuildHasher>;

#[derive(Default)]
pub(super) struct Definitions<'a> {
    pub items: Section<'a>,
    pub tables: Section<'a>,
    pub inputs: Section<'a>,
    pub values: Section<'a>,
    pub statuses: Section<'a>,
    pub achievements: Section<'a>,
    /// Those with an id.
    pub named_recipes: Section<'a>,
    pub recipes: Vec<JsonValue<'a>>,
    /// Each with the number of its layer.
    pub patches: Vec<(usize, JsonValue<'a>)>,
    pub tests: Vec<JsonValue<'a>>,
}

pub(super) struct Definition<'a> {
    pub id: Span,
    pub node: JsonValue<'a>,
    pub layer: usize,
    /// The definitions of earlier packs that it replaces.
    pub replaces: Vec<JsonValue<'a>>,
}

impl<'a> Reader<'a> {
    pub(super) fn definitions(&mut self) -> Definitions<'a> {
        let mut all = Definitions::default();
        for (layer, parsed) in &self.files.data {
            let (document, layer) = (&parsed.document, *layer);
            self.excuse_all |= document.text.is_unreadable();
            if document.broken {
                let words = document.text.content.split(|found| !fits_id(found));
                self.excused.extend(words.flat_map(|word| [word, word.trim_end_matches(':')]));
                continue;
            }
            if !document.root().is_object() {
                self.excuse(document.root());
            }
            for section in document.root().members() {
                let content = section.value;
                match (section.name, content.is_array(), content.is_object()) {
                    ("items", true, _) => self.listed(&mut all.items, "item", layer, content),
                    ("statuses", true, _) => self.listed(&mut all.statuses, "status", layer, content),
                    ("achievements", true, _) => {
                        self.listed(&mut all.achievements, "achievement", layer, content)
                    }
                    ("loot_tables", _, true) => self.keyed(&mut all.tables, "table", layer, content),
                    ("inputs", _, true) => self.keyed(&mut all.inputs, "input", layer, content),
                    ("values", _, true) => self.keyed(&mut all.values, "value", layer, content),
                    ("recipes", true, _) => {
                        all.recipes.extend(content.elements());
                        self.listed(&mut all.named_recipes, "recipe", layer, content);
                    }
                    ("patches", true, _) => {
                        all.patches.extend(content.elements().map(|patch| (layer, patch)))
                    }
                    ("tests", true, _) => all.tests.extend(content.elements()),
                    ("$schema" | "comment", ..) => {}
                    (name, ..) => {
                        self.excused.insert(name);
                        self.excuse(content);
                    }
                }
            }
        }
        for node in all.patches.iter().map(|(_, patch)| patch).chain(&all.tests) {
            self.allow(*node, node.span());
        }
        all
    }

    fn excuse(&mut self, node: JsonValue<'a>) {
        self.excused.extend(node.descendants().map(|part| part.str().unwrap_or_else(|| part.raw())));
    }

    fn listed(&mut self, section: &mut Section<'a>, noun: &'static str, layer: usize, list: JsonValue<'a>) {
        for node in list.elements() {
            self.allow(node, node.span());
            match node.get("id").filter(|id| id.str().is_some()) {
                Some(id) => self.define(
                    section,
                    noun,
                    id,
                    Definition { id: id.span(), node, layer, replaces: Vec::new() },
                ),
                None if noun == "recipe" => self.note_idle_replace(node, noun, None),
                None => self.excuse(node),
            }
        }
    }

    fn keyed(&mut self, section: &mut Section<'a>, noun: &'static str, layer: usize, map: JsonValue<'a>) {
        for member in map.members() {
            self.allow(member.value, member.span());
            self.define(
                section,
                noun,
                member.key,
                Definition { id: member.key.span(), node: member.value, layer, replaces: Vec::new() },
            );
        }
    }

    fn define(
        &mut self,
        section: &mut Section<'a>,
        noun: &'static str,
        id: JsonValue<'a>,
        mut definition: Definition<'a>,
    ) {
        let name = id.str().unwrap_or_default();
        if matches!(noun, "input" | "value") {
            self.check_variable_name(id)
        } else {
            self.check_id(id, noun)
        }
        if let Some(earlier) = section.get_mut(name) {
            let (place, subject) = (self.sources.place(earlier.id), format!("the {noun} {}", quoted(name)));
            if earlier.layer == definition.layer {
                let diagnostic = Diagnostic::error(
                    Code::DuplicateId,
                    definition.id,
                    format!("{subject} is already defined at {place}"),
                );
                return self.report(
                    diagnostic.related(earlier.id, "first here").help("rename or remove one of them"),
                );
            }
            if definition.node.get("replace").and_then(JsonValue::bool) != Some(true) {
                let message =
                    format!("{subject} in {} replaces the one in {place}", self.sources.place(definition.id));
                let help = match noun {
                    "table" => {
                        "to change only some rows, write a patch under \"patches\"; to replace it all, add \"replace\": true"
                    }
                    "value" => "if that is meant, write it as {\"value\": …, \"replace\": true}",
                    _ => "if that is meant, add \"replace\": true; if not, choose another id",
                };
                self.report(
                    Diagnostic::warning(Code::OverriddenDefinition, definition.id, message)
                        .related(earlier.id, "replaced")
                        .help(help),
                );
            }
            definition.replaces = std::mem::take(&mut earlier.replaces);
            definition.replaces.push(earlier.node);
        } else if (noun, name) != ("input", "luck") {
            self.note_idle_replace(definition.node, noun, Some(name));
        }
        section.insert(name, definition);
    }

    fn note_idle_replace(&mut self, node: JsonValue<'_>, noun: &'static str, id: Option<&str>) {
        if let Some(replace) = node.member("replace").filter(|member| member.value.bool() == Some(true)) {
            self.facts.idle_replacements.push(IdleReplacement {
                span: replace.span(),
                noun,
                id: id.map(str::to_owned),
            });
        }
    }
}
