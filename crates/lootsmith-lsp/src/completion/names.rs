//! The names that a pack defines, including those in files that have syntax errors.

use std::collections::BTreeSet;

use gen_lsp_types::CompletionItemKind as Kind;
use lootsmith_core::model::{Assigned, Item};
use lootsmith_diagnostics::Code;
use lootsmith_format::Checked;
use lootsmith_format_native::fits_id;
use lootsmith_source::Text;

use super::offer::Candidate;
use super::scan::{Frame, scan};

pub(super) struct Names<'a> {
    pub pack: &'a Checked,
}

struct Signature<'a> {
    name: &'a str,
    /// Separated by commas.
    parameters: String,
}

impl Names<'_> {
    pub fn items(&self) -> Vec<Candidate> {
        let known = self.pack.model.items.iter().map(|(_, id, item)| (id, item.name.as_deref()));
        self.section("items", Kind::Value, known)
    }

    pub fn tables(&self) -> Vec<Candidate> {
        let known = self.pack.model.tables.names().map(|id| (id, Some("table")));
        self.section("loot_tables", Kind::Value, known)
    }

    /// What a patch can select rows by.
    pub fn selectors(&self) -> Vec<Candidate> {
        let mut all = self.items();
        all.extend(self.tables());
        sorted_and_distinct(all)
    }

    pub fn statuses(&self) -> Vec<Candidate> {
        let known = self.pack.model.statuses.iter().map(|(_, id, status)| (id, status.name.as_deref()));
        self.section("statuses", Kind::Value, known)
    }

    pub fn inputs(&self) -> Vec<Candidate> {
        let known = self.pack.model.inputs.names().map(|name| (name, Some("input")));
        self.section("inputs", Kind::Variable, known)
    }

    pub fn properties(&self) -> Vec<Candidate> {
        let known = self.pack.model.properties.names().map(|name| (name, Some("property")));
        self.section("properties", Kind::Property, known)
    }

    /// The texts that a property may have. If it declares none, they are those that rows give it.
    pub fn texts_of_property(&self, name: &str) -> Vec<Candidate> {
        let model = &self.pack.model;
        let Some(property) = model.properties.find(name) else { return Vec::new() };
        let mut values: Vec<_> = model.properties[property].allowed.iter().collect();
        if values.is_empty() {
            for root in model.tables.iter().flat_map(|(_, _, table)| table.roots()) {
                root.walk(&mut |row| {
                    for assignment in row.rules().properties.iter().filter(|given| given.property == property)
                    {
                        if let Assigned::Fixed(value) = &assignment.value {
                            values.push(value.value());
                        }
                    }
                });
            }
        }
        // Each kind of file would need its own escapes for these characters.
        let needs_escape = |character: char| matches!(character, '"' | '\\') || character.is_control();
        texts(values.into_iter().filter_map(|value| value.text()).filter(|text| !text.contains(needs_escape)))
    }

    pub fn tags(&self) -> Vec<Candidate> {
        texts(self.all_items().flat_map(|item| &item.tags).map(String::as_str))
    }

    /// What the items have as their `rarity`, `type` or tags, or else the texts of the property of this name.
    pub fn texts_of(&self, key: &str) -> Vec<Candidate> {
        match key {
            "rarity" => texts(self.all_items().filter_map(|item| item.rarity.as_deref())),
            "type" => texts(self.all_items().filter_map(|item| item.kind.as_deref())),
            "tag" => self.tags(),
            _ => self.texts_of_property(key),
        }
    }

    /// Whether a script has a function of this name, which then hides ours.
    pub fn defines(&self, function: &str) -> bool {
        self.functions(None).iter().any(|candidate| candidate.name == function)
    }

    /// Inputs and values.
    pub fn variables(&self) -> Vec<Candidate> {
        let values = self.pack.model.values.names().map(|name| (name, Some("value")));
        let mut all = self.inputs();
        all.extend(self.section("values", Kind::Variable, values));
        all
    }

    /// The functions with this many parameters, or all functions.
    pub fn functions(&self, parameter_count: Option<usize>) -> Vec<Candidate> {
        let mut signatures = Vec::new();
        for function in &self.pack.functions {
            signatures.push(Signature { name: &function.name, parameters: function.parameters.join(", ") });
        }
        for text in self.unparsed_texts() {
            signatures.extend(text.content.lines().filter_map(signature_on_line));
        }

        let mut all = Vec::new();
        for Signature { name, parameters } in signatures {
            if parameter_count.is_none_or(|count| count == parameters.split_terminator(',').count()) {
                all.push(Candidate::new(name, Kind::Function, Some(&format!("fn {name}({parameters})"))));
            }
        }
        sorted_and_distinct(all)
    }

    /// `known` gives each name in the model with its detail. The names in unparsed files are added to them.
    fn section<'a>(
        &self,
        section: &str,
        kind: Kind,
        known: impl Iterator<Item = (&'a str, Option<&'a str>)>,
    ) -> Vec<Candidate> {
        let mut all: Vec<_> = known.map(|(name, detail)| Candidate::new(name, kind, detail)).collect();
        for text in self.unparsed_texts() {
            scan(&text.content, |frames, string| {
                if is_definition(frames, section) && string.chars().all(fits_id) {
                    all.push(Candidate::new(string, kind, None));
                }
            });
        }
        sorted_and_distinct(all)
    }

    fn all_items(&self) -> impl Iterator<Item = &Item> {
        self.pack.model.items.iter().map(|(_, _, item)| item)
    }

    fn unparsed_texts(&self) -> impl Iterator<Item = &Text> {
        let errors = self.pack.diagnostics.iter().filter(|diagnostic| diagnostic.code == Code::Syntax);
        let files: BTreeSet<_> = errors.map(|error| error.span.file).collect();
        self.pack.sources.iter().filter(move |text| files.contains(&text.number)).map(AsRef::as_ref)
    }
}

fn signature_on_line(line: &str) -> Option<Signature<'_>> {
    let (name, rest) = line.trim_start().strip_prefix("fn ")?.split_once('(')?;
    let (parameters, _) = rest.split_once(')')?;
    Some(Signature { name: name.trim(), parameters: parameters.to_owned() })
}

/// Whether a string inside these frames is a key of the section's object, or an `id` in the section's list.
fn is_definition(frames: &[Frame<'_>], section: &str) -> bool {
    match frames {
        [file, map] => file.key == Some(section) && map.is_object && map.key.is_none(),
        [file, list, entry] => file.key == Some(section) && !list.is_object && entry.key == Some("id"),
        _ => false,
    }
}

fn texts<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<Candidate> {
    let distinct: BTreeSet<_> = texts.collect();
    distinct.into_iter().map(|text| Candidate::new(text, Kind::Value, None)).collect()
}

fn sorted_and_distinct(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    candidates.sort_by(|a, b| a.name.cmp(&b.name));
    candidates.dedup_by(|a, b| a.name == b.name);
    candidates
}
