//! The named and custom items of a Minecraft table. Players see each as an item of its own, although they share ids.

use std::collections::BTreeSet;

use super::{Answered, Question, Rate};
use crate::model::minecraft::Label;
use crate::model::{Instance, ItemId, Model, Pattern, Properties, Value};

#[derive(Clone, Debug)]
pub struct CustomItem {
    pub item: ItemId,
    /// All its properties but the enchantments.
    pub labels: Properties,
    pub rate: Rate,
}

impl Question<'_> {
    /// Those that drop, in the order of their items. `None` if no stack of the table has a label.
    pub fn custom_items(&self) -> Option<Answered<Vec<CustomItem>>> {
        let game = self.model.minecraft.as_ref()?;
        let plan = self.first_plan();
        let labelled = plan.all_variants().filter(|(_, variant)| !variant.labels.is_empty());
        let kinds: BTreeSet<_> = labelled.map(|(stack, variant)| (stack.item, &variant.labels)).collect();
        if kinds.is_empty() {
            return None;
        }
        let pattern = |&(item, labels): &(ItemId, &Properties)| {
            Pattern::with_texts(self.model, item, &game.labels, labels)
        };
        let patterns: Vec<_> = kinds.iter().map(pattern).collect();
        let list = |rates: Vec<Rate>| {
            let dropping = kinds.into_iter().zip(rates).filter(|(_, rate)| rate.chance > 0.0);
            dropping.map(|((item, labels), rate)| CustomItem { item, labels: labels.clone(), rate }).collect()
        };
        Some(self.rates(&patterns).map(|answer| answer.map(list)))
    }
}

impl CustomItem {
    pub fn matches(&self, pattern: &Pattern) -> bool {
        pattern.matches(&Instance { item: self.item, count: 1, properties: self.labels.clone() })
    }

    /// What players see, if that differs from the item's name.
    pub fn name<'a>(&'a self, model: &'a Model) -> Option<&'a str> {
        let game = model.minecraft.as_ref()?;
        let label = |label| self.labels.get(game.property(label)).map(|value| value.value());
        match (label(Label::Name), label(Label::Potion)) {
            (Some(Value::Text(name)), _) => Some(name),
            (_, Some(Value::Text(potion))) => {
                game.potion_names.get(&(self.item, potion.clone())).map(String::as_str)
            }
            _ => None,
        }
    }

    /// A pattern with all its labels.
    pub fn full_pattern(&self, model: &Model) -> String {
        let properties: Vec<_> = self.labels.iter().map(|label| label.id).collect();
        Pattern::with_texts(model, self.item, &properties, &self.labels).to_string()
    }

    /// A pattern with only the labels that it takes to tell this from the others.
    pub fn short_pattern(&self, model: &Model, all: &[Self]) -> String {
        let mut alike: Vec<_> = all.iter().filter(|other| other.item == self.item).collect();
        let own_labels = self.labels.iter().map(|label| label.id);
        let mut properties = Vec::new();
        for property in own_labels.chain(model.minecraft.iter().flat_map(|game| game.labels)) {
            let count_before = alike.len();
            alike.retain(|other| other.labels.get(property) == self.labels.get(property));
            if properties.is_empty() || alike.len() < count_before {
                properties.push(property);
            }
        }
        Pattern::with_texts(model, self.item, &properties, &self.labels).to_string()
    }
}
