//! The JSON that several answers share. `src/types.ts` has the same shapes.

use lootsmith::{Diagnostic, Error, ErrorKind, Severity, TraceLine};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use wasm_bindgen::JsValue;

/// A JavaScript number can hold every integer up to this one.
const LARGEST_SAFE_INTEGER: u128 = (1 << 53) - 1;

pub type Outcome<T = String> = Result<T, Thrown>;

/// The JSON of an error.
pub struct Thrown(Value);

/// An integer that a JavaScript number may be too small for. It is then `{"$bigint": DIGITS}`.
pub struct Integer(i128);

impl Thrown {
    pub fn argument(message: String) -> Self {
        Self(json!({"kind": "invalid_argument", "message": message, "diagnostics": []}))
    }

    pub fn with_trace(mut self, lines: &[TraceLine]) -> Self {
        self.0["trace"] = trace(lines);
        self
    }
}

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::Io => "io",
            ErrorKind::InvalidPack => "invalid_pack",
            ErrorKind::InvalidArgument => "invalid_argument",
            ErrorKind::Script => "script",
            ErrorKind::Refused => "refused",
            ErrorKind::TooLarge => "too_large",
            _ => "internal",
        };
        let diagnostics = diagnostics(error.diagnostics());
        Self(json!({"kind": kind, "message": error.to_string(), "diagnostics": diagnostics}))
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0.to_string().into()
    }
}

pub fn integer(value: impl Into<i128>) -> Integer {
    Integer(value.into())
}

impl Serialize for Integer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.unsigned_abs() <= LARGEST_SAFE_INTEGER {
            serializer.serialize_i64(self.0 as i64)
        } else {
            json!({"$bigint": self.0.to_string()}).serialize(serializer)
        }
    }
}

pub fn to_text(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("every key of an answer is a text")
}

pub fn diagnostics(diagnostics: &[Diagnostic]) -> Value {
    diagnostics.iter().map(diagnostic).collect()
}

fn diagnostic(diagnostic: &Diagnostic) -> Value {
    let severity = match diagnostic.severity() {
        Severity::Error => "error",
        Severity::Warning => "warning",
        _ => "advice",
    };
    json!({
        "code": diagnostic.code(),
        "severity": severity,
        "message": diagnostic.message(),
        "help": diagnostic.help(),
        "pack": diagnostic.pack(),
        "file": diagnostic.file(),
        "line": diagnostic.line(),
        "column": diagnostic.column(),
        "text": diagnostic.to_string(),
    })
}

pub fn trace(lines: &[TraceLine]) -> Value {
    lines.iter().map(trace_line).collect()
}

fn trace_line(line: &TraceLine) -> Value {
    json!({
        "depth": line.depth(),
        "kind": line.kind(),
        "text": line.text(),
        "file": line.file(),
        "line": line.line(),
    })
}
