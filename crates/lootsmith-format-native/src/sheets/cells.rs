//! The value of one cell. Text that does not fit its column stays text, and the schema reports it.

use std::sync::Arc;

use lootsmith_diagnostics::{Code, Diagnostic, Span, quoted, similar};
use lootsmith_source::json::{Content, Document, Field, Node};
use lootsmith_source::sheet::{Cell, WrittenNumber, is_error_value, truth_value};
use lootsmith_source::{File, Layer, Text};

use super::columns::Column;
use super::numbers::DecimalMarks;
use super::shapes::Shape;

pub(super) struct CellReader<'a> {
    pub cell: &'a Cell<'a>,
    pub column: &'a Column,
    pub separator: u8,
    pub decimal_marks: &'a DecimalMarks,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

impl CellReader<'_> {
    pub fn value(&mut self) -> Node {
        let content = self.column.shape.as_ref().map_or(Content::Invalid, |shape| self.content(shape));
        Node { span: self.cell.span, content }
    }

    fn content(&mut self, shape: &Shape) -> Content {
        let text = &*self.cell.text;
        let key = self.column.path.last().map_or("", |key| key.name.as_str());
        if key != "comment"
            && let Some(fault) = error_value(self.cell)
        {
            return self.reject(fault);
        }
        if shape.anything {
            return self.any_value();
        }
        if (shape.object && text.starts_with('{')) || (shape.list && text.starts_with('[')) {
            return self.json().unwrap_or_else(|fault| self.reject(*fault));
        }
        if shape.list {
            return self.list();
        }
        if let Some(example) = shape.example_key {
            return if key == "with" { self.table_reference() } else { self.reject_as_object(example) };
        }
        if shape.boolean
            && let Some(value) = boolean(text, shape)
        {
            return Content::Bool(value);
        }
        if shape.whole_number
            && let Some(number) = self.numeric(shape)
        {
            return number;
        }
        let choice = shape.choices.iter().find(|choice| similar(choice, text));
        Content::Text(choice.map_or(text, |choice| choice).to_owned())
    }

    pub fn reject(&mut self, fault: Diagnostic) -> Content {
        self.diagnostics.push(fault);
        Content::Invalid
    }

    /// For `extra`, where nothing says what the game expects. A number with a zero before it, such as `007`, is text.
    fn any_value(&mut self) -> Content {
        let text = &*self.cell.text;
        let is_padded =
            text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
        if let Some(number) = WrittenNumber::read(text).filter(|_| !is_padded) {
            return self
                .plain_number(number, text, &Shape::default())
                .map_or(Content::Invalid, Content::Number);
        }
        if let Some(value) = truth_value(text) {
            return Content::Bool(value);
        }
        match self.json() {
            Ok(content) => content,
            Err(fault) if text.starts_with('{') => self.reject(*fault),
            Err(_) => Content::Text(text.to_owned()),
        }
    }

    fn json(&self) -> Result<Content, Box<Diagnostic>> {
        let text = Text::new(0, &Layer::default(), &File::new("", self.cell.text.as_bytes()));
        let mut faults = Vec::new();
        let document = Document::parse(Arc::new(text), &mut faults);
        let Some(fault) = faults.into_iter().next() else {
            return Ok(Node::copy_of(document.root(), self.cell.span).content);
        };
        let message = format!("the JSON in this cell has a fault: {}", fault.message);
        let diagnostic = Diagnostic::error(fault.code, self.cell.span, message);
        Err(Diagnostic { help: fault.help, ..diagnostic }.into())
    }

    fn list(&self) -> Content {
        let text = &*self.cell.text;
        let is_separator = |character: char| character.is_whitespace() || ",;|，、".contains(character);
        let mut entries = Vec::new();
        let mut offset = 0;
        for piece in text.split_inclusive(is_separator) {
            let entry = piece.trim_end_matches(is_separator);
            if !entry.is_empty() {
                let start = self.cell.span.start + offset as u32;
                let own_span = Span { start, end: start + entry.len() as u32, ..self.cell.span };
                // The file may have each quote twice, which moves what follows it.
                let span = if text.contains('"') { self.cell.span } else { own_span };
                entries.push(Node { span, content: Content::Text(entry.to_owned()) });
            }
            offset += piece.len();
        }
        Content::List(entries)
    }

    fn table_reference(&self) -> Content {
        self.object([("table", Content::Text(self.cell.text.to_string()))])
    }

    pub fn object<const N: usize>(&self, members: [(&str, Content); N]) -> Content {
        let span = self.cell.span;
        let fields = members.map(|(name, content)| Field {
            name: name.to_owned(),
            key: span,
            value: Node { span, content },
        });
        Content::Object(fields.into())
    }

    fn reject_as_object(&mut self, example_key: &str) -> Content {
        let name = self.column.name();
        let message =
            format!("{} has keys of its own, so it cannot be {}", quoted(&name), quoted(&self.cell.text));
        let help = format!("give each key a column, such as {}", quoted(&format!("{name}.{example_key}")));
        self.reject(Diagnostic::error(Code::WrongType, self.cell.span, message).help(help))
    }
}

pub(super) fn error_value(cell: &Cell<'_>) -> Option<Diagnostic> {
    is_error_value(&cell.text).then(|| {
        let message = format!("the spreadsheet saved its error {} in place of a value", quoted(&cell.text));
        let help = "correct this cell in the spreadsheet, and save the sheet again";
        Diagnostic::error(Code::WrongType, cell.span, message).help(help)
    })
}

/// In a formula, a word in lower case may be the name of an input.
fn boolean(text: &str, shape: &Shape) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ if shape.formula => truth_value(text),
        "yes" => Some(true),
        "no" => Some(false),
        _ => truth_value(&text.to_uppercase()),
    }
}
