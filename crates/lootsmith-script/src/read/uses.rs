//! What a function or formula refers to.

use lootsmith_core::model::Threshold;
use lootsmith_core::script::Comparison;
use lootsmith_diagnostics::{Span, Spanned};

use super::known_keys::KnownKeys;

#[derive(Clone, Debug, Default)]
pub struct Uses {
    pub references: Vec<IdArgument>,
    pub properties: Vec<Property>,
    /// Variables that it does not declare: inputs and values in a formula, or functions passed by name.
    pub free_variables: Vec<Spanned<String>>,
    pub(crate) calls: Vec<Call>,
    /// The names that Rhai gave to its closures.
    pub(crate) closures: Vec<String>,
    /// The first call of a random function.
    pub draws: Option<Span>,
    /// The first call of `drop`, `roll` or `grant`.
    pub acts: Option<Span>,
    /// Whether it indexes something by a computed name, which may be any input.
    pub indexes: bool,
    pub comparisons: Vec<Comparison>,
    pub thresholds: Vec<Threshold>,
    /// The keys that it gives to maps, other than those of a stack.
    pub keys: Vec<String>,
    /// Whether it may make a map with keys that its text does not show.
    pub computes_keys: bool,
    pub known_keys: KnownKeys,
}

/// A value that is used as the id of an item, a table or a status.
#[derive(Clone, Debug)]
pub struct IdArgument {
    pub role: Role,
    /// `None` if the name is computed.
    pub name: Option<String>,
    pub span: Span,
}

/// What an id is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Drop,
    Roll,
    Grant,
    /// `item(id)`.
    LookUp,
    /// `owned(item)` or `gained(item)`.
    Owned {
        /// If the count is only compared with a literal, all counts from this one on give the same result.
        ceiling: Option<u64>,
    },
    HasStatus,
    /// Any string, since it may reach `drop` through a variable.
    Text,
}

/// `variable.name` or `variable["name"]`.
#[derive(Clone, Debug)]
pub struct Property {
    /// `None` if the object is not a variable.
    pub variable: Option<String>,
    pub name: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub name: String,
    /// A method's object counts as an argument.
    pub argument_count: usize,
    pub is_method: bool,
    /// A method's object, if that is a variable.
    pub object: Option<String>,
    pub span: Span,
}
