//! The part of a diagnostic that says what to do.

use std::fmt;

use crate::wording::quoted;

#[derive(Clone, Debug, PartialEq)]
pub enum Help {
    Text(String),
    /// For a help with a drawing. Any other help is shown on one line.
    Lines(Vec<String>),
    /// A name that the author probably meant. Editors offer it as a quick fix.
    Suggestion {
        name: String,
        /// A sentence that follows the question.
        reason: Option<&'static str>,
    },
}

impl Help {
    pub fn suggest(name: impl Into<String>) -> Self {
        Self::Suggestion { name: name.into(), reason: None }
    }

    pub fn suggest_because(name: impl Into<String>, reason: &'static str) -> Self {
        Self::Suggestion { name: name.into(), reason: Some(reason) }
    }

    /// Suggests the name if there is one, and gives the other help if not.
    pub fn suggest_or(name: Option<&str>, otherwise: impl Into<Self>) -> Self {
        match name {
            Some(name) => Self::suggest(name),
            None => otherwise.into(),
        }
    }

    pub fn suggested_name(&self) -> Option<&str> {
        match self {
            Self::Text(_) | Self::Lines(_) => None,
            Self::Suggestion { name, .. } => Some(name),
        }
    }
}

impl fmt::Display for Help {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => out.write_str(text),
            Self::Lines(lines) => out.write_str(&lines.join("\n")),
            Self::Suggestion { name, reason: None } => write!(out, "did you mean {}?", quoted(name)),
            Self::Suggestion { name, reason: Some(reason) } => {
                write!(out, "did you mean {}? {reason}", quoted(name))
            }
        }
    }
}

impl From<String> for Help {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Help {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}
