//! A parsed file, and the values in it.

use std::sync::Arc;

use lootsmith_diagnostics::{Diagnostic, Span};

use super::node::{Node, Slots};
use super::parser::{self, Leniency, ParsedText};
use super::slot::{Kind, Slot, string_of};
use crate::layer::{File, Layer};
use crate::sheet;
use crate::text::Text;

pub struct Document {
    pub text: Arc<Text>,
    slots: Vec<Slot>,
    /// The strings whose text is not exactly what stands between their quotes.
    unescaped: Vec<String>,
    /// Whether the parser had to give up. Then the values are only those from the start of the file.
    pub broken: bool,
    /// Whether the values were made from cells. The text is then not JSON.
    is_sheet: bool,
}

impl Document {
    pub fn parse(text: Arc<Text>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        Self::parse_with(text, Leniency::default(), diagnostics)
    }

    pub fn parse_with(text: Arc<Text>, leniency: Leniency, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let ParsedText { slots, unescaped, broken } = parser::parse(&text, leniency, diagnostics);
        Self { text, slots, unescaped, broken, is_sheet: false }
    }

    /// For a text that is not JSON, among files that are.
    pub fn without_values(text: Arc<Text>) -> Self {
        let root = Slot::new(Kind::Invalid, 0, 0, 0);
        Self { text, slots: vec![root], unescaped: Vec::new(), broken: false, is_sheet: false }
    }

    /// The values that the cells of a sheet stand for.
    pub fn of_sheet(text: Arc<Text>, root: Node, broken: bool) -> Self {
        let mut list = Slots::default();
        list.add(root);
        Self { text, slots: list.slots, unescaped: list.texts, broken, is_sheet: true }
    }

    /// For a file whose faults are not reported, or not here.
    pub fn parse_quietly(file: &File) -> Self {
        Self::parse_again(Text::new(0, &Layer::default(), file).into())
    }

    /// For a text that has been checked.
    pub fn parse_again(text: Arc<Text>) -> Self {
        let leniency =
            Leniency { last_repeated_key_wins: true, replaces_bad_bytes: true, ..Leniency::default() };
        Self::parse_with(text, leniency, &mut Vec::new())
    }

    pub fn root(&self) -> JsonValue<'_> {
        JsonValue { document: self, index: 0 }
    }
}

#[derive(Clone, Copy)]
pub struct JsonValue<'a> {
    document: &'a Document,
    index: u32,
}

impl<'a> JsonValue<'a> {
    #[inline]
    fn slot(self) -> &'a Slot {
        &self.document.slots[self.index as usize]
    }

    pub fn document(self) -> &'a Document {
        self.document
    }

    #[inline]
    pub fn kind(self) -> Kind {
        self.slot().kind()
    }

    #[inline]
    pub fn span(self) -> Span {
        Span { file: self.document.text.number, start: self.slot().start, end: self.slot().end }
    }

    /// The value as it stands in the file. A cell's value is in its plain form: `0.5` for `0,5`.
    #[inline]
    pub fn raw(self) -> &'a str {
        if self.document.is_sheet && !self.is_object() && !self.is_array() {
            return &self.document.unescaped[self.slot().link() as usize - 1];
        }
        self.written()
    }

    pub fn to_json(self) -> String {
        if self.document.is_sheet { self.to_value().to_string() } else { self.raw().to_owned() }
    }

    #[inline]
    fn written(self) -> &'a str {
        &self.document.text.content[self.slot().start as usize..self.slot().end as usize]
    }

    #[inline]
    pub fn str(self) -> Option<&'a str> {
        let slot = self.slot();
        (slot.kind() == Kind::String)
            .then(|| string_of(slot, &self.document.text.content, &self.document.unescaped))
    }

    #[inline]
    pub fn number(self) -> Option<f64> {
        if self.kind() != Kind::Number {
            return None;
        }
        let raw = self.raw();
        // Most numbers are small and whole, and this is quicker than parsing a float.
        if raw.len() <= 9 && raw.bytes().all(|byte| byte.is_ascii_digit()) {
            return Some(raw.bytes().fold(0, |number, digit| number * 10 + u32::from(digit - b'0')).into());
        }
        raw.parse().ok()
    }

    /// `2.0` is a whole number too.
    #[inline]
    pub fn whole(self) -> Option<i64> {
        let number = self.number()?;
        if number.abs() >= 9e15 {
            return self.raw().parse().ok();
        }
        let whole = number as i64;
        (whole as f64 == number).then_some(whole)
    }

    pub fn bool(self) -> Option<bool> {
        match self.kind() {
            Kind::True => Some(true),
            Kind::False => Some(false),
            _ => None,
        }
    }

    #[inline]
    pub fn is_object(self) -> bool {
        self.kind() == Kind::Object
    }

    #[inline]
    pub fn is_array(self) -> bool {
        self.kind() == Kind::Array
    }

    /// The number of members or elements.
    pub fn count(self) -> usize {
        if self.is_object() { self.members().count() } else { self.elements().count() }
    }

    /// Empty unless this is an array.
    #[inline]
    pub fn elements(self) -> Elements<'a> {
        self.content(Kind::Array)
    }

    /// The elements of an array, or the value itself if it is not an array.
    pub fn one_or_many(self) -> impl Iterator<Item = JsonValue<'a>> {
        let single = if self.is_array() { None } else { Some(self) };
        self.elements().chain(single)
    }

    /// Empty unless this is an object. If a key is repeated, only one of them counts.
    #[inline]
    pub fn members(self) -> Members<'a> {
        Members(self.content(Kind::Object))
    }

    #[inline]
    fn content(self, kind: Kind) -> Elements<'a> {
        let end = if self.kind() == kind { self.slot().link() } else { 0 };
        Elements { document: self.document, next: self.index + 1, end }
    }

    #[inline]
    pub fn member(self, name: &str) -> Option<Member<'a>> {
        self.members().find(|member| member.name == name)
    }

    #[inline]
    pub fn get(self, name: &str) -> Option<Self> {
        self.member(name).map(|member| member.value)
    }

    pub fn text_of(self, name: &str) -> Option<&'a str> {
        self.get(name)?.str()
    }

    /// The elements of the array under this key, if there is one.
    pub fn list(self, name: &str) -> impl Iterator<Item = JsonValue<'a>> + use<'a> {
        self.get(name).into_iter().flat_map(JsonValue::elements)
    }

    /// The members of the object under this key, if there is one.
    pub fn entries(self, name: &str) -> impl Iterator<Item = Member<'a>> + use<'a> {
        self.get(name).into_iter().flat_map(JsonValue::members)
    }

    /// This value and everything in it, keys included.
    pub fn descendants(self) -> impl Iterator<Item = JsonValue<'a>> {
        (self.index..self.slot().next(self.index)).map(move |index| JsonValue { index, ..self })
    }

    /// The span of a byte range of a string's text, which differs from the file's where there are escapes.
    pub fn span_within(self, start: usize, end: usize) -> Span {
        let span = self.span();
        if self.document.is_sheet {
            return sheet::span_within(span, self.written(), self.raw(), start..end);
        }
        let offset = |wanted: usize| span.start + parser::raw_offset(self.raw(), wanted) as u32;
        Span { file: span.file, start: offset(start), end: offset(end) }
    }

    pub fn to_value(self) -> serde_json::Value {
        use serde_json::Value;
        match self.kind() {
            Kind::Null | Kind::Invalid => Value::Null,
            Kind::True | Kind::False => Value::Bool(self.kind() == Kind::True),
            Kind::Number => self.raw().parse().map_or(Value::Null, Value::Number),
            Kind::String => self.str().into(),
            Kind::Array => self.elements().map(Self::to_value).collect(),
            Kind::Object => self.members().map(|member| (member.name, member.value.to_value())).collect(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub name: &'a str,
    pub key: JsonValue<'a>,
    pub value: JsonValue<'a>,
}

impl Member<'_> {
    pub fn span(&self) -> Span {
        // The key may be far away, in the header.
        if self.value.document.is_sheet {
            return self.value.span();
        }
        Span { end: self.value.span().end, ..self.key.span() }
    }
}

#[derive(Clone)]
pub struct Elements<'a> {
    document: &'a Document,
    next: u32,
    end: u32,
}

impl<'a> Iterator for Elements<'a> {
    type Item = JsonValue<'a>;

    #[inline]
    fn next(&mut self) -> Option<JsonValue<'a>> {
        if self.next >= self.end {
            return None;
        }
        let value = JsonValue { document: self.document, index: self.next };
        self.next = value.slot().next(self.next);
        Some(value)
    }
}

#[derive(Clone)]
pub struct Members<'a>(Elements<'a>);

impl<'a> Iterator for Members<'a> {
    type Item = Member<'a>;

    #[inline]
    fn next(&mut self) -> Option<Member<'a>> {
        loop {
            let key = self.0.next()?;
            let value = self.0.next()?;
            if !key.slot().is_hidden() {
                return Some(Member { name: key.str().unwrap_or_default(), key, value });
            }
        }
    }
}
