//! What stacks can be sorted into groups by.

use lootsmith_diagnostics::quoted;

use crate::model::lookup::help_for_unknown;
use crate::model::{Instance, Item, Model, PropertyId, PropertyValue};

/// Patterns and groups read these names from the item, so no property may have one of them.
pub const ITEM_KEYS: [&str; 3] = ["rarity", "type", "tag"];

/// A stack is in one group for each of its tags. A stack that has no value is in no group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupBy {
    Rarity,
    Type,
    Tag,
    Property(PropertyId),
}

impl GroupBy {
    /// The error says what the pack has instead.
    pub fn parse(model: &Model, name: &str) -> Result<Self, String> {
        Self::find(model, name).ok_or_else(|| {
            let names: Vec<_> = ITEM_KEYS.into_iter().chain(model.properties.names()).collect();
            format!(
                "no property is called {}; {}",
                quoted(name),
                help_for_unknown(name, names.iter().copied())
            )
        })
    }

    pub(super) fn find(model: &Model, name: &str) -> Option<Self> {
        match name {
            "rarity" => Some(Self::Rarity),
            "type" => Some(Self::Type),
            "tag" => Some(Self::Tag),
            _ => crate::model::find(&model.properties, "property", name).ok().map(Self::Property),
        }
    }

    pub fn name(self, model: &Model) -> &str {
        match self {
            Self::Rarity => "rarity",
            Self::Type => "type",
            Self::Tag => "tag",
            Self::Property(property) => model.properties.name(property),
        }
    }

    /// It is empty for a property, which belongs to the stack.
    pub fn values_of_item(self, item: &Item) -> &[String] {
        match self {
            Self::Rarity => item.rarity.as_slice(),
            Self::Type => item.kind.as_slice(),
            Self::Tag => &item.tags,
            Self::Property(_) => &[],
        }
    }

    /// The groups that a stack is in.
    pub fn values_of(self, model: &Model, stack: &Instance) -> impl Iterator<Item = PropertyValue> {
        let own = match self {
            Self::Property(property) => stack.properties.get(property).cloned(),
            _ => None,
        };
        let of_item = self.values_of_item(&model.items[stack.item]).iter();
        of_item.map(|value| PropertyValue::text(value)).chain(own)
    }
}
