//! Enchantments. From 1.21 they are files, and before that they are in the game's code.

mod definitions;
mod in_code;

use std::collections::HashMap;
use std::sync::Arc;

use lootsmith_core::model::minecraft::{EnchantOptions, Enchantment};
use lootsmith_core::model::{Input, InputKind, PropertyId};
use lootsmith_diagnostics::{Code, quoted};
use lootsmith_source::json::JsonValue;

use crate::ids::{GAME_NAMESPACE, full_id, namespace};
use crate::layout::ResourceKind;
use crate::read::json::SpannedText;
use crate::read::reader::Reader;
use crate::read::references::IdSyntax;
use crate::vocabulary::{names, registries};

const ENCHANTMENTS_IN_1_21: usize = 42;

/// Many functions have the same options, so each is read once.
#[derive(Default)]
pub(super) struct EnchantmentCache {
    /// `None` for one that cannot be used.
    by_id: HashMap<String, Option<Defined>>,
    /// By the ids of the options.
    options: HashMap<Vec<String>, Arc<EnchantOptions>>,
}

#[derive(Clone)]
struct Defined {
    enchantment: Arc<Enchantment>,
    /// What is not known about its clashes, and about its items.
    doubt: Option<Arc<str>>,
    doubt_about_items: Option<Arc<str>>,
}

impl Reader<'_> {
    /// The game's own are declared even if their files were not given, so that a question about one is partial.
    pub fn declare_enchantments(&mut self) {
        if !self.has_enchantments_of_the_game() {
            for name in names::ENCHANTMENTS {
                self.enchantment_property(name);
            }
        }
        for id in self.resources.ids(ResourceKind::Enchantment) {
            self.enchantment_property(id);
        }
    }

    /// Reads all of them, so that those that no table uses are checked too.
    pub fn read_enchantments(&mut self) {
        for id in self.resources.ids(ResourceKind::Enchantment) {
            self.enchantment(id);
        }
    }

    /// The property that holds its level.
    pub fn enchantment_property(&mut self, name: &str) -> PropertyId {
        let id = full_id(name);
        let properties = &mut self.model.properties;
        properties
            .find(&id)
            .unwrap_or_else(|| properties.insert(&id, Input::new(InputKind::Int, InputKind::Int.zero())))
    }

    /// A tag is checked where it is read.
    pub fn check_enchantment(&mut self, name: SpannedText<'_>) {
        let id = full_id(name.text);
        if name.text.starts_with('#') || self.resources.has_file(ResourceKind::Enchantment, &id) {
            return;
        }
        let is_of_game = namespace(&id) == GAME_NAMESPACE;
        let has_all = if is_of_game {
            self.has_enchantments_of_the_game()
        } else {
            self.resources.has_files_like(ResourceKind::Enchantment, &id)
        };
        if has_all {
            let help = self.help_for_missing(ResourceKind::Enchantment, &id);
            self.error(
                Code::UnknownName,
                name.span,
                format!("no enchantment is called {}", quoted(&id)),
                help,
            );
        } else if is_of_game {
            self.check_name(name, &registries::ENCHANTMENTS);
        }
    }

    /// `options` is an id, a list or a tag. Without it, every enchantment is an option.
    pub fn enchant_options(&mut self, options: Option<JsonValue<'_>>) -> Arc<EnchantOptions> {
        let mut doubt = None;
        let ids: Vec<_> = match options {
            Some(options) => {
                let set = self.id_set(ResourceKind::EnchantmentTag, options, IdSyntax::IdsOrTags);
                doubt = set.unknown;
                set.ids.into_iter().collect()
            }
            None => {
                if !self.has_enchantments_of_the_game() {
                    doubt = Some("the game's enchantments, whose files were not given".into());
                }
                self.resources.ids(ResourceKind::Enchantment).map(str::to_owned).collect()
            }
        };
        if doubt.is_some() {
            return Arc::new(self.options_of(&ids, doubt));
        }
        if !self.enchantments.options.contains_key(&ids) {
            let options = Arc::new(self.options_of(&ids, None));
            self.enchantments.options.insert(ids.clone(), options);
        }
        self.enchantments.options[&ids].clone()
    }

    fn options_of(&mut self, ids: &[String], doubt: Option<Arc<str>>) -> EnchantOptions {
        let mut options = EnchantOptions { doubt, ..EnchantOptions::default() };
        for id in ids {
            self.enchantment_property(id);
            if let Some(defined) = self.enchantment(id) {
                options.enchantments.push(defined.enchantment);
                options.doubt = options.doubt.or(defined.doubt);
                options.doubt_about_items = options.doubt_about_items.or(defined.doubt_about_items);
            } else if !self.resources.has_file(ResourceKind::Enchantment, id) {
                options
                    .doubt
                    .get_or_insert_with(|| format!("the enchantment {id}, whose file was not given").into());
            }
        }
        options
    }

    /// A pack may replace a few of them. So they must be in the game itself, or be as many as 1.21 has.
    fn has_enchantments_of_the_game(&self) -> bool {
        let resources = self.resources;
        let mut files = resources
            .ids(ResourceKind::Enchantment)
            .flat_map(|id| resources.definitions(ResourceKind::Enchantment, id));
        let own = resources.ids_starting_with(ResourceKind::Enchantment, format!("{GAME_NAMESPACE}:"));
        own.count() >= ENCHANTMENTS_IN_1_21 || files.any(|file| resources.is_in_game(file.origin()))
    }
}
