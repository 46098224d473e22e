//! The names that a pack uses, and where it uses them. Editors navigate by these.

use std::sync::Arc;

use lootsmith_core::model::PropertyId;
use lootsmith_core::{ItemId, StatusId, TableId};
use lootsmith_diagnostics::Span;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Item(ItemId),
    Table(TableId),
    Status(StatusId),
    Property(PropertyId),
    /// An input or a value.
    Name(Arc<str>),
    Function(Arc<str>),
    /// Something that a whole file defines, such as a Minecraft tag. This is the file's number.
    File(u32),
}

/// One use of a name.
#[derive(Clone, Debug)]
pub struct Reference {
    pub span: Span,
    pub symbol: Symbol,
}

/// Every use of a name. They are kept in groups, so that a reload can share the group of an unchanged table.
#[derive(Default)]
pub struct References {
    pub groups: Vec<Arc<[Reference]>>,
}

impl References {
    pub fn iter(&self) -> impl Iterator<Item = &Reference> {
        self.groups.iter().flat_map(|group| group.iter())
    }
}

/// A function in a script.
#[derive(Clone, Debug)]
pub struct FunctionInfo {
    pub name: String,
    pub parameters: Vec<String>,
    pub span: Span,
    /// Whether a row, a status or a formula leads to it.
    pub used: bool,
}
