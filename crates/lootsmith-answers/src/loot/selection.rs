//! The stacks that `--item` and `--by` ask about.

use lootsmith_core::Model;
use lootsmith_core::model::{GroupBy, Pattern};

#[derive(Clone, Default)]
pub struct Selection {
    pub item: Option<Pattern>,
    pub by: Option<GroupBy>,
}

impl Selection {
    /// The error is a message for the user.
    pub fn parse(model: &Model, item: Option<&str>, by: Option<&str>) -> Result<Self, String> {
        let item =
            item.map(|text| Pattern::parse(model, text)).transpose().map_err(|error| error.to_string())?;
        let by = by.map(|name| GroupBy::parse(model, name)).transpose()?;
        Ok(Self { item, by })
    }

    /// `None` if nothing is selected. Without `item`, the groups are made of all stacks.
    pub fn pattern(&self, model: &Model) -> Option<Pattern> {
        self.item.clone().or_else(|| self.by.map(|_| Pattern::any(model)))
    }
}
