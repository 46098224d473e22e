//! Looks up the names in a pattern. A name that the pack does not have is an error, since it would match nothing.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use fixedbitset::FixedBitSet;
use lootsmith_diagnostics::{Code, Help, closest, quoted};

use super::group_by::{GroupBy, ITEM_KEYS};
use super::syntax::{self, WrittenComparison, WrittenTest};
use super::{Operator, Pattern, PropertyTest};
use crate::model::lookup::{find, help_for_unknown};
use crate::model::{
    DEFAULT_NAMESPACE, Id, InputKind, ItemId, Model, Properties, PropertyId, PropertyValue, Value,
};

const EXAMPLE: &str = "a pattern looks like sword, #weapon or *[damage>=14,maker=elves]";

#[derive(Clone, Debug)]
pub struct PatternError {
    pub code: Code,
    pub message: String,
    pub help: Help,
    /// The bytes of the pattern that are at fault.
    pub place: Range<usize>,
}

/// Each is a range of bytes.
pub struct PatternPlaces {
    /// The id, the tag with its `#`, or `*`.
    pub subject: Range<usize>,
    pub tested_names: Vec<Range<usize>>,
}

impl fmt::Display for PatternError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}; {}", self.message, self.help)
    }
}

impl Pattern {
    pub fn parse(model: &Model, text: &str) -> Result<Self, PatternError> {
        let parser = Parser { model, text };
        let written = syntax::read(text).map_err(|problem| {
            parser.error(
                Code::Syntax,
                text,
                format!("in the pattern {}, {problem}", quoted(text)),
                EXAMPLE.into(),
            )
        })?;

        let mut pattern = parser.subject(written.subject)?;
        if !written.tests.is_empty() {
            pattern.text = text.trim().into();
            pattern.only_id = None;
        }
        for test in &written.tests {
            parser.add_test(&mut pattern, test)?;
        }
        Ok(pattern)
    }

    /// Whether the text is meant as nothing but an id.
    pub fn is_plain(text: &str) -> bool {
        !text.contains(['#', '*', '['])
    }

    /// Where the names stand in a pattern. `None` if it cannot be read.
    pub fn places(text: &str) -> Option<PatternPlaces> {
        let written = syntax::read(text).ok()?;
        Some(PatternPlaces {
            subject: place_in(text, written.subject),
            tested_names: written.tests.iter().map(|test| place_in(text, test.name)).collect(),
        })
    }

    pub fn of_item(model: &Model, item: ItemId) -> Self {
        Self { only_id: Some(item), ..Self::of_items(model.items.name(item), [item]) }
    }

    /// The stacks of the item that have the same texts as `texts`, for each of these properties.
    pub fn with_texts(model: &Model, item: ItemId, properties: &[PropertyId], texts: &Properties) -> Self {
        let mut tests = Vec::new();
        let mut written = Vec::new();
        for &property in properties {
            let text = texts.get(property).map(PropertyValue::bare).unwrap_or_default();
            written.push(format!("{}={}", model.properties.name(property), syntax::quote(&text)));
            tests.push(PropertyTest {
                property,
                operator: Operator::Equal,
                operand: Value::Text(text.into()),
            });
        }
        let text = format!("{}[{}]", model.items.name(item), written.join(","));
        Self { tests, ..Self::of_items(&text, [item]) }
    }

    /// The stacks of an item whose text has all the `wanted` parts, and none of the `unwanted` ones.
    pub fn with_parts(
        model: &Model,
        item: ItemId,
        property: PropertyId,
        wanted: &[String],
        unwanted: &[String],
    ) -> Self {
        let mut tests = Vec::new();
        for (operator, parts) in [(Operator::Contains, wanted), (Operator::Lacks, unwanted)] {
            for part in parts {
                tests.push(PropertyTest { property, operator, operand: Value::Text(part.as_str().into()) });
            }
        }
        Self { tests, ..Self::of_items(model.items.name(item), [item]) }
    }

    /// The pattern `*`.
    pub fn any(model: &Model) -> Self {
        Self::of_items("*", model.items.ids())
    }

    pub fn of_items(text: &str, items: impl IntoIterator<Item = ItemId>) -> Self {
        let items: FixedBitSet = items.into_iter().map(Id::index).collect();
        Self { text: text.into(), items, tests: Vec::new(), only_id: None }
    }
}

struct Parser<'a> {
    model: &'a Model,
    text: &'a str,
}

impl Parser<'_> {
    fn subject(&self, subject: &str) -> Result<Pattern, PatternError> {
        let model = self.model;
        if subject == "*" {
            return Ok(Pattern::any(model));
        }
        if let Some(tag) = subject.strip_prefix('#') {
            let full_tag = self.item_value(GroupBy::Tag, tag, tag)?;
            let items = model.items.ids().filter(|item| model.items[*item].tags.contains(&full_tag));
            return Ok(Pattern::of_items(subject, items));
        }
        if let Ok(item) = find(&model.items, "item", subject) {
            return Ok(Pattern::of_item(model, item));
        }
        let help = if self.item_values(GroupBy::Tag).contains(subject) {
            Help::suggest(format!("#{subject}"))
        } else if let Some(hint) = model.name_hint(subject) {
            hint.clone()
        } else {
            help_for_unknown(subject, model.items.names())
        };
        Err(self.error(Code::UnknownItem, subject, format!("no item is called {}", quoted(subject)), help))
    }

    fn add_test(&self, pattern: &mut Pattern, test: &WrittenTest<'_>) -> Result<(), PatternError> {
        let name = test.name;
        match GroupBy::find(self.model, name) {
            Some(GroupBy::Property(property)) => pattern.tests.push(self.property_test(property, test)?),
            Some(key) => self.keep_passing_items(pattern, key, test)?,
            None => {
                let names: Vec<_> = self.model.properties.names().chain(ITEM_KEYS).collect();
                let help = help_for_unknown(name, names.iter().copied());
                let message = format!("no property is called {}", quoted(name));
                return Err(self.error(Code::UnknownName, name, message, help));
            }
        }
        Ok(())
    }

    fn keep_passing_items(
        &self,
        pattern: &mut Pattern,
        key: GroupBy,
        test: &WrittenTest<'_>,
    ) -> Result<(), PatternError> {
        let mut operand = String::new();
        if let Some(comparison) = &test.comparison {
            self.check_is_equality(test.name, comparison)?;
            operand = self.item_value(key, &comparison.operand, comparison.source)?;
        }
        for (item, _, definition) in self.model.items.iter() {
            let values = key.values_of_item(definition);
            let passes = match &test.comparison {
                Some(comparison) => values.contains(&operand) == (comparison.operator == Operator::Equal),
                None => values.iter().any(|value| !value.is_empty()),
            };
            if !passes && pattern.may_match(item) {
                pattern.items.remove(item.index());
            }
        }
        Ok(())
    }

    fn property_test(
        &self,
        property: PropertyId,
        test: &WrittenTest<'_>,
    ) -> Result<PropertyTest, PatternError> {
        let declaration = &self.model.properties[property];
        let is_number = matches!(declaration.kind, InputKind::Int | InputKind::Float);
        let Some(comparison) = &test.comparison else {
            let operand = if is_number { Value::Float(0.0) } else { declaration.kind.zero() };
            return Ok(PropertyTest { property, operator: Operator::NotEqual, operand });
        };

        let text = comparison.operand.as_str();
        let operand = if is_number {
            let number = text.parse().ok().filter(|number: &f64| number.is_finite());
            number.map(Value::Float).ok_or_else(|| format!("must be a number, not {}", quoted(text)))
        } else {
            self.check_is_equality(test.name, comparison)?;
            // This is what a property that is not set counts as, so it need not be one of the declared values.
            let zero = declaration.kind.zero();
            let full_id = format!("{DEFAULT_NAMESPACE}{text}");
            if zero.to_string() == comparison.source {
                Ok(zero)
            } else if declaration.tested.contains(full_id.as_str()) && !declaration.tested.contains(text) {
                declaration.parse(&full_id)
            } else {
                declaration.parse(text)
            }
        };
        let operand = operand.map_err(|problem| {
            let texts: Vec<_> = declaration.allowed.iter().filter_map(Value::text).collect();
            let help = Help::suggest_or(closest(text, texts), EXAMPLE);
            self.error(Code::WrongType, comparison.source, format!("{} {problem}", quoted(test.name)), help)
        })?;
        Ok(PropertyTest { property, operator: comparison.operator, operand })
    }

    fn check_is_equality(&self, name: &str, comparison: &WrittenComparison<'_>) -> Result<(), PatternError> {
        if matches!(comparison.operator, Operator::Equal | Operator::NotEqual) {
            return Ok(());
        }
        let message = format!("{} is not a number, so its values have no order", quoted(name));
        Err(self.error(Code::WrongType, name, message, "compare it with = or !=".into()))
    }

    /// The value as the items have it. `source` is where it stands in the pattern.
    fn item_value(&self, key: GroupBy, value: &str, source: &str) -> Result<String, PatternError> {
        let known = self.item_values(key);
        for spelling in [value.to_owned(), format!("{DEFAULT_NAMESPACE}{value}")] {
            if known.contains(spelling.as_str()) {
                return Ok(spelling);
            }
        }
        let code = if key == GroupBy::Tag { Code::UnknownTag } else { Code::UnknownName };
        let message = format!("no item has the {} {}", key.name(self.model), quoted(value));
        Err(self.error(code, source, message, help_for_unknown(value, known.iter().copied())))
    }

    fn item_values(&self, key: GroupBy) -> BTreeSet<&str> {
        let items = self.model.items.iter();
        items.flat_map(|(_, _, item)| key.values_of_item(item)).map(String::as_str).collect()
    }

    fn error(&self, code: Code, part: &str, message: String, help: Help) -> PatternError {
        PatternError { code, message, help, place: place_in(self.text, part) }
    }
}

/// `part` must be a slice of `text`.
fn place_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
