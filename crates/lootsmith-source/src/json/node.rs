//! Values that are put together from the cells of a sheet, before they become a document.

use lootsmith_diagnostics::Span;

use super::document::JsonValue;
use super::slot::{Kind, Slot};

pub struct Node {
    pub span: Span,
    pub content: Content,
}

#[derive(PartialEq)]
pub enum Content {
    /// Something that has already been reported.
    Invalid,
    Null,
    Bool(bool),
    /// As JSON writes it.
    Number(String),
    Text(String),
    List(Vec<Node>),
    /// The names must differ.
    Object(Vec<Field>),
}

pub struct Field {
    pub name: String,
    /// Where a fault in the name is shown.
    pub key: Span,
    pub value: Node,
}

impl Node {
    /// A copy in which every part has this span.
    pub fn copy_of(json: JsonValue<'_>, span: Span) -> Self {
        let content = match json.kind() {
            Kind::Invalid => Content::Invalid,
            Kind::Null => Content::Null,
            Kind::True => Content::Bool(true),
            Kind::False => Content::Bool(false),
            Kind::Number => Content::Number(json.raw().to_owned()),
            Kind::String => Content::Text(json.str().unwrap_or_default().to_owned()),
            Kind::Array => {
                Content::List(json.elements().map(|element| Self::copy_of(element, span)).collect())
            }
            Kind::Object => {
                let fields = json.members().map(|member| Field {
                    name: member.name.to_owned(),
                    key: span,
                    value: Self::copy_of(member.value, span),
                });
                Content::Object(fields.collect())
            }
        };
        Self { span, content }
    }
}

/// Equal values are equal wherever they are written.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.content == other.content
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.value == other.value
    }
}

/// Nodes in the form that a document keeps.
#[derive(Default)]
pub(super) struct Slots {
    pub slots: Vec<Slot>,
    pub texts: Vec<String>,
}

impl Slots {
    pub fn add(&mut self, Node { span, content }: Node) {
        let index = self.slots.len();
        match content {
            Content::Invalid => self.add_scalar(Kind::Invalid, span, String::new()),
            Content::Null => self.add_scalar(Kind::Null, span, "null".to_owned()),
            Content::Bool(true) => self.add_scalar(Kind::True, span, "true".to_owned()),
            Content::Bool(false) => self.add_scalar(Kind::False, span, "false".to_owned()),
            Content::Number(text) => self.add_scalar(Kind::Number, span, text),
            Content::Text(text) => self.add_scalar(Kind::String, span, text),
            Content::List(elements) => {
                self.add_slot(Kind::Array, span, 0);
                for element in elements {
                    self.add(element);
                }
                self.close(index);
            }
            Content::Object(fields) => {
                self.add_slot(Kind::Object, span, 0);
                for field in fields {
                    self.add_scalar(Kind::String, field.key, field.name);
                    self.add(field.value);
                }
                self.close(index);
            }
        }
    }

    fn close(&mut self, container: usize) {
        let next = self.slots.len();
        self.slots[container].close(next);
    }

    fn add_scalar(&mut self, kind: Kind, span: Span, text: String) {
        self.texts.push(text);
        self.add_slot(kind, span, self.texts.len());
    }

    fn add_slot(&mut self, kind: Kind, span: Span, link: usize) {
        self.slots.push(Slot::new(kind, span.start, span.end, link));
    }
}
