//! The elements of an XML file.

use std::borrow::Cow;

use lootsmith_diagnostics::Span;

use super::Piece;

#[derive(Default)]
pub(crate) struct Element<'a> {
    pub tag: Piece<'a>,
    pub attributes: Vec<Attribute<'a>>,
    pub children: Vec<Element<'a>>,
    pub(super) text: Cow<'a, str>,
    pub(super) text_span: Span,
}

pub(crate) struct Attribute<'a> {
    pub name: Piece<'a>,
    pub(super) value: Cow<'a, str>,
    pub(super) value_span: Span,
}

impl<'a> Element<'a> {
    pub fn attribute(&self, name: &str) -> Option<&Attribute<'a>> {
        self.attributes.iter().find(|attribute| attribute.name.text == name)
    }

    pub fn get(&self, name: &str) -> Option<Piece<'_>> {
        self.attribute(name).map(Attribute::value)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag.text == tag)
    }

    /// All the text directly in it.
    pub fn text(&self) -> Piece<'_> {
        Piece { text: &self.text, span: if self.text.is_empty() { self.tag.span } else { self.text_span } }
    }
}

impl Attribute<'_> {
    pub fn value(&self) -> Piece<'_> {
        Piece { text: &self.value, span: self.value_span }
    }

    /// For `new-Value`, this is `Value`. API 1.9 also takes `New-Value`.
    pub fn edited_name(&self, takes_capital: bool) -> Option<&str> {
        let name = self.name.text;
        name.strip_prefix("new-").or_else(|| name.strip_prefix("New-").filter(|_| takes_capital))
    }
}

/// An element, with the attributes that mods have set on it.
pub(crate) struct Edited<'a> {
    pub element: &'a Element<'a>,
    pub edits: Vec<(&'a str, Piece<'a>)>,
}

impl<'a> Edited<'a> {
    pub fn new(element: &'a Element<'a>) -> Self {
        Self { element, edits: Vec::new() }
    }

    pub fn get(&self, name: &str) -> Option<Piece<'a>> {
        self.edit_of(name).or_else(|| self.element.get(name))
    }

    pub fn text_of(&self, name: &str) -> Option<&'a str> {
        self.get(name).map(|value| value.text)
    }

    pub fn edit_of(&self, name: &str) -> Option<Piece<'a>> {
        self.edits.iter().find(|(edited, _)| *edited == name).map(|(_, value)| *value)
    }

    pub fn set(&mut self, name: &'a str, value: Piece<'a>) {
        self.edits.retain(|(edited, _)| *edited != name);
        self.edits.push((name, value));
    }

    /// Those of the element, and then the added ones.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        let added =
            self.edits.iter().map(|(name, _)| *name).filter(|name| self.element.attribute(name).is_none());
        self.element.attributes.iter().map(|attribute| attribute.name.text).chain(added)
    }
}
