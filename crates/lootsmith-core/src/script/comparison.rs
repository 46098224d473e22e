//! A test of a name against a text, which a lint can check for typos.

use lootsmith_diagnostics::Span;

/// `name == "text"`, with `!=` or `in` alike.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// A variable, or the last property of a chain.
    pub name: String,
    pub is_property: bool,
    pub text: String,
    /// If false, `text` is the name of a variable. The author may have forgotten the quotes.
    pub is_quoted: bool,
    pub span: Span,
}
