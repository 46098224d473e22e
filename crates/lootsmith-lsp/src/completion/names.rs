//! The names that a pack defines, those in a file that does not parse just now included.

use lootsmith_diagnostics::Code;
use lootsmith_format::Checked;
use lootsmith_source::Text;

use super::scan::scan;

pub(super) struct Candidate {
    pub name: String,
    pub kind: Kind,
    pub detail: Option<String>,
}

/// The protocol's numbers.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Function = 3,
    Variable = 6,
    Property = 10,
    Value = 12,
    Keyword = 14,
}

impl Candidate {
    pub fn new(name: &str, kind: Kind, detail: Option<&str>) -> Self {
        Self { name: name.to_owned(), kind, detail: detail.map(str::to_owned) }
    }
}

pub(super) fn words<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<Candidate> {
    words.into_iter().map(|word| Candidate::new(word, Kind::Keyword, None)).collect()
}

pub(super) struct Names<'a>(pub &'a Checked);

impl Names<'_> {
    pub fn items(&self) -> Vec<Candidate> {
        self.section(
            "items",
            Kind::Value,
            self.0.model.items.iter().map(|(_, id, item)| (id, item.name.as_deref())),
        )
    }

    pub fn tables(&self) -> Vec<Candidate> {
        self.section("loot_tables", Kind::Value, self.0.model.tables.names().map(|id| (id, Some("table"))))
    }

    pub fn statuses(&self) -> Vec<Candidate> {
        self.section(
            "statuses",
            Kind::Value,
            self.0.model.statuses.iter().map(|(_, id, status)| (id, status.name.as_deref())),
        )
    }

    pub fn inputs(&self) -> Vec<Candidate> {
        self.section("inputs", Kind::Variable, self.0.model.inputs.names().map(|name| (name, Some("input"))))
    }

    /// Inputs and values.
    pub fn variables(&self) -> Vec<Candidate> {
        let mut all = self.inputs();
        all.extend(self.section(
            "values",
            Kind::Variable,
            self.0.model.values.names().map(|name| (name, Some("value"))),
        ));
        all
    }

    /// Those with this many parameters, or all.
    pub fn functions(&self, arity: Option<usize>) -> Vec<Candidate> {
        let known =
            self.0.functions.iter().map(|function| (function.name.as_str(), function.parameters.join(", ")));
        let headings = self.unparsed().flat_map(|text| text.content.lines()).filter_map(|line| {
            let (name, rest) = line.trim_start().strip_prefix("fn ")?.split_once('(')?;
            Some((name.trim(), rest.split_once(')')?.0.to_owned()))
        });
        let fits = |(_, parameters): &(&str, String)| {
            arity.is_none_or(|arity| arity == parameters.split_terminator(',').count())
        };
        let describe = |(name, parameters)| {
            Candidate::new(name, Kind::Function, Some(&format!("fn {name}({parameters})")))
        };
        distinct(known.chain(headings).filter(fits).map(describe).collect())
    }

    fn unparsed(&self) -> impl Iterator<Item = &Text> {
        let faults = self.0.diagnostics.iter().filter(|diagnostic| diagnostic.code == Code::Syntax);
        let files: std::collections::BTreeSet<_> = faults.map(|fault| fault.span.file).collect();
        self.0.sources.iter().filter(move |text| files.contains(&text.number)).map(AsRef::as_ref)
    }

    fn section<'a>(
        &self,
        section: &str,
        kind: Kind,
        known: impl Iterator<Item = (&'a str, Option<&'a str>)>,
    ) -> Vec<Candidate> {
        let mut all: Vec<_> = known.map(|(name, detail)| Candidate::new(name, kind, detail)).collect();
        for text in self.unparsed() {
            scan(&text.content, |frames, string| {
                let defines = match frames {
                    [file, map] => file.key == Some(section) && map.is_object && map.key.is_none(),
                    [file, list, entry] => {
                        file.key == Some(section) && !list.is_object && entry.key == Some("id")
                    }
                    _ => false,
                };
                all.extend(
                    (defines && string.chars().all(lootsmith_format_native::fits_id))
                        .then(|| Candidate::new(string, kind, None)),
                );
            });
        }
        distinct(all)
    }
}

fn distinct(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    candidates.sort_by(|a, b| a.name.cmp(&b.name));
    candidates.dedup_by(|a, b| a.name == b.name);
    candidates
}
