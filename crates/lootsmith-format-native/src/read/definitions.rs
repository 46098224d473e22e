//! Gathers the definitions of all files, and decides which one counts for each id.

use indexmap::IndexMap;
use lootsmith_diagnostics::{Code, Diagnostic, Span, quoted};
use lootsmith_format::allow::Scope;
use lootsmith_lint::IdleReplacement;
use lootsmith_source::json::{JsonValue, Member};
use rustc_hash::FxBuildHasher;

use super::ids::fits_id;
use super::{Reader, is_set};

pub(super) type Section<'a> = IndexMap<&'a str, Definition<'a>, FxBuildHasher>;

#[derive(Default)]
pub(super) struct Definitions<'a> {
    pub items: Section<'a>,
    pub tables: Section<'a>,
    pub inputs: Section<'a>,
    pub properties: Section<'a>,
    pub values: Section<'a>,
    pub statuses: Section<'a>,
    pub achievements: Section<'a>,
    /// The recipes that have an id.
    pub named_recipes: Section<'a>,
    pub recipes: Vec<JsonValue<'a>>,
    pub patches: Vec<PatchDefinition<'a>>,
    pub tests: Vec<JsonValue<'a>>,
}

pub(super) struct Definition<'a> {
    pub id: Span,
    pub json: JsonValue<'a>,
    pub layer: usize,
    /// The definitions of earlier packs that it replaces.
    pub replaces: Vec<JsonValue<'a>>,
}

pub(super) struct PatchDefinition<'a> {
    pub json: JsonValue<'a>,
    pub layer: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Item,
    Table,
    Input,
    Property,
    Value,
    Status,
    Achievement,
    Recipe,
}

impl Kind {
    fn noun(self) -> &'static str {
        match self {
            Self::Item => "item",
            Self::Table => "table",
            Self::Input => "input",
            Self::Property => "property",
            Self::Value => "value",
            Self::Status => "status",
            Self::Achievement => "achievement",
            Self::Recipe => "recipe",
        }
    }
}

impl<'a> Reader<'a> {
    pub(super) fn definitions(&mut self) -> Definitions<'a> {
        let mut all = Definitions::default();
        for file in &self.files.data {
            let document = file.document();
            self.unread_names.may_be_any |= document.text.is_unreadable();
            if document.broken {
                for word in document.text.content.split(|character| !fits_id(character)) {
                    self.unread_names.strings.extend([word, word.trim_end_matches(':')]);
                }
                continue;
            }
            if !document.root().is_object() {
                self.note_unread(document.root());
            }
            for section in document.root().members() {
                self.gather_section(&mut all, section, file.layer);
            }
        }
        for &json in all.patches.iter().map(|patch| &patch.json).chain(&all.tests) {
            self.read_allow(json, Scope::Definition(json.span()));
        }
        all
    }

    fn gather_section(&mut self, all: &mut Definitions<'a>, section: Member<'a>, layer: usize) {
        let content = section.value;
        let is_list = content.is_array();
        let is_map = content.is_object();
        match section.name {
            "items" if is_list => self.gather_list(&mut all.items, Kind::Item, layer, content),
            "statuses" if is_list => self.gather_list(&mut all.statuses, Kind::Status, layer, content),
            "achievements" if is_list => {
                self.gather_list(&mut all.achievements, Kind::Achievement, layer, content)
            }
            "loot_tables" if is_map => self.gather_map(&mut all.tables, Kind::Table, layer, content),
            "inputs" if is_map => self.gather_map(&mut all.inputs, Kind::Input, layer, content),
            "properties" if is_map => self.gather_map(&mut all.properties, Kind::Property, layer, content),
            "values" if is_map => self.gather_map(&mut all.values, Kind::Value, layer, content),
            "recipes" if is_list => {
                all.recipes.extend(content.elements());
                self.gather_list(&mut all.named_recipes, Kind::Recipe, layer, content);
            }
            "patches" if is_list => {
                all.patches.extend(content.elements().map(|json| PatchDefinition { json, layer }))
            }
            "tests" if is_list => all.tests.extend(content.elements()),
            "$schema" | "comment" => {}
            name => {
                self.unread_names.strings.insert(name);
                self.note_unread(content);
            }
        }
    }

    fn note_unread(&mut self, json: JsonValue<'a>) {
        let strings = json.descendants().map(|part| part.str().unwrap_or_else(|| part.raw()));
        self.unread_names.strings.extend(strings);
    }

    fn gather_list(&mut self, section: &mut Section<'a>, kind: Kind, layer: usize, list: JsonValue<'a>) {
        section.reserve(list.count());
        for json in list.elements() {
            self.read_allow(json, Scope::Definition(json.span()));
            match json.get("id").filter(|id| id.str().is_some()) {
                Some(id) => self.define(section, kind, layer, id, json),
                None if kind == Kind::Recipe => self.note_idle_replace(json, kind, None),
                None => self.note_unread(json),
            }
        }
    }

    fn gather_map(&mut self, section: &mut Section<'a>, kind: Kind, layer: usize, map: JsonValue<'a>) {
        section.reserve(map.count());
        for member in map.members() {
            self.read_allow(member.value, Scope::Definition(member.span()));
            self.define(section, kind, layer, member.key, member.value);
        }
    }

    fn define(
        &mut self,
        section: &mut Section<'a>,
        kind: Kind,
        layer: usize,
        id: JsonValue<'a>,
        json: JsonValue<'a>,
    ) {
        match kind {
            Kind::Input | Kind::Value => self.check_variable_name(id),
            Kind::Property => self.check_property_name(id),
            Kind::Item => self.check_item_id(id),
            _ => self.check_id(id),
        }
        let name = id.str().unwrap_or_default();
        let mut definition = Definition { id: id.span(), json, layer, replaces: Vec::new() };
        let is_built_in = kind == Kind::Input && name == "luck";
        if let Some(earlier) = section.get_mut(name) {
            if earlier.layer == layer {
                self.report_duplicate(kind, name, earlier.id, definition.id);
                return;
            }
            if !is_set(json, "replace") {
                self.report_override(kind, name, earlier.id, definition.id);
            }
            definition.replaces = std::mem::take(&mut earlier.replaces);
            definition.replaces.push(earlier.json);
        } else if !is_built_in {
            self.note_idle_replace(json, kind, Some(name));
        }
        section.insert(name, definition);
    }

    fn report_duplicate(&mut self, kind: Kind, name: &str, earlier: Span, later: Span) {
        let message = format!(
            "the {} {} is already defined at {}",
            kind.noun(),
            quoted(name),
            self.sources.place(earlier)
        );
        let diagnostic = Diagnostic::error(Code::DuplicateId, later, message);
        self.report(diagnostic.related(earlier, "first here").help("rename or remove one of them"));
    }

    fn report_override(&mut self, kind: Kind, name: &str, earlier: Span, later: Span) {
        let message = format!(
            "the {} {} in {} replaces the one in {}",
            kind.noun(),
            quoted(name),
            self.sources.place(later),
            self.sources.place(earlier)
        );
        let help = match kind {
            Kind::Table => {
                "to change only some rows, write a patch under \"patches\"; to replace it all, add \"replace\": true"
            }
            Kind::Value => "if that is meant, write it as {\"value\": …, \"replace\": true}",
            _ => "if that is meant, add \"replace\": true; if not, choose another id",
        };
        let diagnostic = Diagnostic::warning(Code::OverriddenDefinition, later, message);
        self.report(diagnostic.related(earlier, "replaced").help(help));
    }

    fn note_idle_replace(&mut self, json: JsonValue<'_>, kind: Kind, id: Option<&str>) {
        if let Some(replace) = json.member("replace")
            && replace.value.bool() == Some(true)
        {
            let id = id.map(str::to_owned);
            self.facts.idle_replacements.push(IdleReplacement {
                span: replace.span(),
                noun: kind.noun(),
                id,
            });
        }
    }
}
