//! The components that tell two stacks of one item apart.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::model::PropertyId;

/// A text property that makes a stack a custom item. Enchantments are properties too, but do not do that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Label {
    Name,
    Potion,
    ItemModel,
    CustomModelData,
    CustomData,
}

impl Label {
    pub const ALL: [Self; 5] =
        [Self::Name, Self::Potion, Self::ItemModel, Self::CustomModelData, Self::CustomData];

    /// The name of its property.
    pub fn name(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Potion => "potion",
            Self::ItemModel => "item_model",
            Self::CustomModelData => "custom_model_data",
            Self::CustomData => "custom_data",
        }
    }
}

/// A component whose value is one text. Of two with the same label, the later one here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TextComponent {
    ItemName,
    CustomName,
    Potion,
    ItemModel,
    CustomModelData,
}

impl TextComponent {
    pub fn label(self) -> Label {
        match self {
            Self::ItemName | Self::CustomName => Label::Name,
            Self::Potion => Label::Potion,
            Self::ItemModel => Label::ItemModel,
            Self::CustomModelData => Label::CustomModelData,
        }
    }
}

#[derive(Clone, Debug)]
pub enum ComponentChange {
    /// Sets one of the texts, each equally likely. Without a text, it removes the component.
    Text(TextComponent, Vec<Arc<str>>),
    /// Sets some of the lists of the custom model data. The result is known only if the stack had none.
    PartOfModelData(Arc<str>),
    ReplaceData(Data),
    MergeData(Data),
    /// Replaces all the enchantments. An enchanted book uses the stored ones, and any other item the others.
    Enchantments {
        levels: Vec<(PropertyId, i64)>,
        are_stored: bool,
    },
    StackSize(u64),
    Enchantability(u32),
    /// The files do not say what becomes of some properties.
    Unknown(Affected, Arc<str>),
}

/// The properties that are in doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Affected {
    Label(Label),
    Enchantments,
    All,
}

/// Custom data, as a tree.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Data {
    /// Each key has quotes if it needs them.
    Compound(BTreeMap<String, Data>),
    /// Anything else, as the game's commands write it.
    Value(String),
}

impl Default for Data {
    fn default() -> Self {
        Self::Compound(BTreeMap::new())
    }
}

impl Data {
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Compound(members) if members.is_empty())
    }

    /// Compounds merge at every depth. All else is replaced.
    pub fn merge(&mut self, later: &Self) {
        match (self, later) {
            (Self::Compound(members), Self::Compound(later_members)) => {
                for (key, value) in later_members {
                    members.entry(key.clone()).or_default().merge(value);
                }
            }
            (own, _) => *own = later.clone(),
        }
    }
}

impl fmt::Display for Data {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(text) => out.write_str(text),
            Self::Compound(members) => {
                let members: Vec<_> = members.iter().map(|(key, value)| format!("{key}:{value}")).collect();
                write!(out, "{{{}}}", members.join(","))
            }
        }
    }
}
