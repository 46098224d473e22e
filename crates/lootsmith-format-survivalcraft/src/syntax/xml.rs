//! Builds elements from the events of `quick-xml`. It adds the rules of XML that the crate leaves to its caller.

use std::borrow::Cow;

use lootsmith_diagnostics::{Code, Diagnostic, Span};
use lootsmith_source::Text;
use quick_xml::events::attributes::{AttrError, Attributes};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Attribute, Element, Piece};
use crate::context::Context;
use crate::inventory::Texts;

const MOST_DEPTH: usize = 100;
/// An attribute is found by searching the list.
const MOST_ATTRIBUTES: usize = 200;

/// The root elements of the files of one kind. A file with a fault is left out.
pub(crate) struct Documents<'a> {
    pub base: Option<Element<'a>>,
    pub of_mods: Vec<Element<'a>>,
}

impl<'a> Documents<'a> {
    pub fn parse(texts: &'a Texts, context: &mut Context) -> Self {
        let mut root_of = |text: &'a Text| {
            let parsed = Parser::new(text).parse();
            parsed
                .map_err(|fault| {
                    context.survivable_files.insert(text.number);
                    context.report(*fault);
                })
                .ok()
        };
        Self {
            base: texts.base.as_deref().and_then(&mut root_of),
            of_mods: texts.of_mods.iter().filter_map(|text| root_of(text)).collect(),
        }
    }
}

type Parsed<T> = Result<T, Box<Diagnostic>>;

struct Parser<'a> {
    whole: Piece<'a>,
    /// The elements that are not closed yet, outermost first.
    open: Vec<Element<'a>>,
    root: Option<Element<'a>>,
}

impl<'a> Parser<'a> {
    fn new(text: &'a Text) -> Self {
        let whole = Piece { text: &text.content, span: text.span(0, text.content.len()) };
        Self { whole, open: Vec::new(), root: None }
    }

    fn parse(mut self) -> Parsed<Element<'a>> {
        let is_control = |byte: u8| byte < b' ' && !matches!(byte, b'\t' | b'\n' | b'\r');
        if let Some(offset) = self.whole.text.bytes().position(is_control) {
            return Err(malformed(
                self.character_at(offset),
                "XML cannot hold this control character",
                "remove it",
            ));
        }
        if self.whole.text.starts_with('\u{feff}') {
            return Err(malformed(self.character_at(0), "this file has two byte order marks", "remove one"));
        }
        let mut reader = Reader::from_str(self.whole.text);
        reader.config_mut().check_comments = true;
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader
                .read_event()
                .map_err(|error| self.explain(&error, reader.error_position() as usize))?;
            let written = self.whole.part(start, reader.buffer_position() as usize);
            match event {
                Event::Start(tag) => self.open(written, &tag)?,
                Event::Empty(tag) => {
                    self.open(written, &tag)?;
                    self.close();
                }
                Event::End(_) => self.close(),
                // The game's reader drops a text that is only white space.
                Event::Text(_) if written.text.trim_ascii().is_empty() => {}
                Event::Text(_) => self.add_text(written.text.into(), written)?,
                Event::CData(data) => self.add_text(data.into_inner(), written)?,
                Event::GeneralRef(_) => {
                    let text = quick_xml::escape::unescape(written.text)
                        .map_err(|_| unknown_entity(written.span))?;
                    self.add_text(text, written)?;
                }
                Event::Decl(_) if start > 0 => {
                    return Err(malformed(
                        written.span,
                        "this must be the very start of the file",
                        "remove what is before it",
                    ));
                }
                Event::DocType(_) if written.text.contains('[') => {
                    let message = "Lootsmith does not expand entities, so it does not read this file";
                    return Err(Diagnostic::error(Code::Limit, written.span, message)
                        .help("remove the DOCTYPE")
                        .into());
                }
                Event::Decl(_) | Event::DocType(_) | Event::Comment(_) | Event::PI(_) => {}
                Event::Eof => return self.finish(),
            }
        }
    }

    fn finish(self) -> Parsed<Element<'a>> {
        if let Some(element) = self.open.last() {
            let help = format!("add </{}>, or end the tag with />", element.tag.text);
            return Err(malformed(element.tag.span, "this element is never closed", &help));
        }
        let start = self.character_at(0);
        self.root
            .ok_or_else(|| malformed(start, "there is no element", "put the content in one, such as <Mod>"))
    }

    fn open(&mut self, written: Piece<'a>, start: &BytesStart<'_>) -> Parsed<()> {
        let inside = written.part(1, 1 + start.len());
        let tag = inside.part(0, start.name().0.len());
        if self.open.len() >= MOST_DEPTH {
            let message = format!("elements are nested more than {MOST_DEPTH} deep");
            return Err(Diagnostic::error(Code::Limit, tag.span, message).help("nest fewer").into());
        }
        if self.root.is_some() {
            return Err(malformed(
                tag.span,
                "a file has only one top element",
                "put them all in one, such as <Mod>",
            ));
        }
        let mut attributes = Vec::new();
        for attribute in Attributes::new(inside.text, tag.text.len()) {
            let attribute = attribute.map_err(|error| self.explain_attribute(&error, inside))?;
            let name = part_at(inside, attribute.key.0);
            let value = part_at(inside, &attribute.value);
            self.check_attribute(name, value, attributes.len())?;
            let text = attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map_err(|_| unknown_entity(value.span))?;
            attributes.push(Attribute { name, value: text, value_span: value.span });
        }
        self.open.push(Element { tag, attributes, ..Element::default() });
        self.check_names()
    }

    fn check_attribute(&self, name: Piece<'_>, value: Piece<'_>, earlier_count: usize) -> Parsed<()> {
        if earlier_count >= MOST_ATTRIBUTES {
            let message = format!("this element has more than {MOST_ATTRIBUTES} attributes");
            return Err(Diagnostic::error(Code::Limit, name.span, message).help("remove some").into());
        }
        if let Some(offset) = value.text.find('<') {
            let help = "close the value's quotes before it, or write &lt;";
            return Err(malformed(value.part(offset, offset + 1).span, "a value cannot hold \"<\"", help));
        }
        if self.whole.text[..name.span.start as usize].ends_with(['"', '\'']) {
            let space = Span { end: name.span.start, ..name.span };
            return Err(malformed(name.span, "an attribute needs a space before it", "add one")
                .fix(space, " ")
                .into());
        }
        Ok(())
    }

    /// Those of the element that was just opened.
    fn check_names(&self) -> Parsed<()> {
        let Some(element) = self.open.last() else { return Ok(()) };
        for name in element.attributes.iter().map(|attribute| attribute.name).chain([element.tag]) {
            let fits =
                |character: char| character.is_alphanumeric() || matches!(character, '_' | '-' | '.' | ':');
            let starts_well = name.text.starts_with(|first: char| first.is_alphabetic() || first == '_');
            if !starts_well || !name.text.chars().all(fits) {
                let help = "a name has letters and digits, and starts with a letter; look for a wrong quote or space";
                return Err(malformed(name.span, &format!("{} is not a name", name.quoted()), help));
            }
            if let Some((prefix, _)) =
                name.text.split_once(':').filter(|(prefix, _)| !prefix.starts_with("xml"))
            {
                let declaration = format!("xmlns:{prefix}");
                if self.open.iter().all(|outer| outer.attribute(&declaration).is_none()) {
                    let help = format!("add {declaration}=\"…\" to the top element, or remove this");
                    return Err(malformed(name.span, "the prefix of this name is not declared", &help));
                }
            }
        }
        Ok(())
    }

    fn close(&mut self) {
        let element = self.open.pop();
        match self.open.last_mut() {
            Some(outer) => outer.children.extend(element),
            None => self.root = element,
        }
    }

    fn add_text(&mut self, text: Cow<'a, str>, written: Piece<'_>) -> Parsed<()> {
        let Some(element) = self.open.last_mut() else {
            let help = "remove it, or make it a comment: <!-- … -->";
            return Err(malformed(written.trim().span, "this text is outside the top element", help));
        };
        if element.text.is_empty() {
            element.text = text;
            element.text_span = written.span;
        } else {
            element.text.to_mut().push_str(&text);
            element.text_span.end = written.span.end;
        }
        Ok(())
    }

    fn explain(&self, error: &quick_xml::Error, offset: usize) -> Box<Diagnostic> {
        let cause = match error {
            quick_xml::Error::Syntax(cause) => cause.to_string(),
            quick_xml::Error::IllFormed(cause) => cause.to_string(),
            other => other.to_string(),
        };
        malformed(
            self.character_at(offset),
            &cause,
            "look for a missing quote, \">\" or closing tag here or just before",
        )
    }

    fn explain_attribute(&self, error: &AttrError, inside: Piece<'_>) -> Box<Diagnostic> {
        let (offset, cause) = match *error {
            AttrError::Duplicated(offset, _) => (offset, "this attribute is given twice"),
            AttrError::ExpectedName(offset) | AttrError::ExpectedEq(offset) => {
                (offset, "this is not an attribute")
            }
            AttrError::ExpectedValue(offset)
            | AttrError::UnquotedValue(offset)
            | AttrError::ExpectedQuote(offset, _) => (offset, "a value must be in straight quotes"),
        };
        malformed(
            self.character_at(inside.span.start as usize + offset),
            cause,
            "write each attribute once, as Name=\"value\"",
        )
    }

    fn character_at(&self, offset: usize) -> Span {
        let start = self.whole.text.floor_char_boundary(offset);
        self.whole.part(start, self.whole.text.ceil_char_boundary(start + 1)).span
    }
}

/// `part` must be a slice of the piece's text. The crate gives slices, and not their offsets.
fn part_at<'a>(piece: Piece<'a>, part: &str) -> Piece<'a> {
    let start = part.as_ptr().addr() - piece.text.as_ptr().addr();
    piece.part(start, start + part.len())
}

fn malformed(span: Span, cause: &str, help: &str) -> Box<Diagnostic> {
    Diagnostic::error(Code::Syntax, span, format!("{cause}; the game loses this file")).help(help).into()
}

fn unknown_entity(span: Span) -> Box<Diagnostic> {
    malformed(span, "this has an \"&\" that XML does not know", "write &amp; for the character itself")
}
