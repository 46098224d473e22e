//! The item patterns that the tests pass to `--item`.

use std::fmt;

use super::evaluate::Stack;

#[derive(Clone)]
pub struct Pattern {
    /// `None` is any item.
    pub item: Option<&'static str>,
    pub requirements: Vec<Requirement>,
}

#[derive(Clone)]
pub enum Requirement {
    Name(&'static str),
    Potion(&'static str),
    Enchanted(&'static str),
    LevelAtLeast { enchantment: &'static str, level: i64 },
    LevelExactly { enchantment: &'static str, level: i64 },
}

impl Pattern {
    pub fn any_item() -> Self {
        Self { item: None, requirements: Vec::new() }
    }

    pub fn item(item: &'static str) -> Self {
        Self { item: Some(item), requirements: Vec::new() }
    }

    pub fn matches(&self, stack: &Stack) -> bool {
        self.item.is_none_or(|item| item == stack.item)
            && self.requirements.iter().all(|requirement| requirement.is_met_by(stack))
    }
}

impl Requirement {
    fn is_met_by(&self, stack: &Stack) -> bool {
        match *self {
            Self::Name(name) => stack.custom_name.as_deref().or(stack.item_name.as_deref()) == Some(name),
            Self::Potion(potion) => stack.potion == Some(potion),
            Self::Enchanted(enchantment) => stack.level(enchantment) > 0,
            Self::LevelAtLeast { enchantment, level } => stack.level(enchantment) >= level,
            Self::LevelExactly { enchantment, level } => stack.level(enchantment) == level,
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.item.unwrap_or("*"))?;
        if !self.requirements.is_empty() {
            let requirements: Vec<_> = self.requirements.iter().map(Requirement::to_string).collect();
            write!(out, "[{}]", requirements.join(","))?;
        }
        Ok(())
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(out, "name={name}"),
            Self::Potion(potion) => write!(out, "potion={potion}"),
            Self::Enchanted(enchantment) => write!(out, "{enchantment}"),
            Self::LevelAtLeast { enchantment, level } => write!(out, "{enchantment}>={level}"),
            Self::LevelExactly { enchantment, level } => write!(out, "{enchantment}={level}"),
        }
    }
}
