//! Hashes Minecraft's conditions, numbers and functions, with all that they took from tags and other files.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::fingerprint::hash_of;
use crate::analysis::diff::Side;
use crate::model::inputs::LUCK;
use crate::model::minecraft::{
    ComponentChange, Condition, EnchantOptions, Enchanting, MinecraftRules, Modifier, Operation, Predicate,
    Provider, Role, Smelted,
};
use crate::model::{InputId, ItemId};

pub(super) struct MinecraftHasher<'a> {
    side: Side<'a>,
    /// Files can refer to each other many times over, so each shared part is hashed once. The key is its address.
    shared: FxHashMap<usize, u64>,
}

impl<'a> MinecraftHasher<'a> {
    pub fn new(side: Side<'a>) -> Self {
        Self { side, shared: FxHashMap::default() }
    }

    pub fn rules(&mut self, rules: &MinecraftRules, hasher: &mut DefaultHasher) {
        discriminant(&rules.role).hash(hasher);
        if let Role::Pool { rolls, rolls_per_luck } = &rules.role {
            self.provider(rolls, hasher);
            self.provider(rolls_per_luck, hasher);
        }
        self.conditions(&rules.conditions, hasher);
        self.modifiers(&rules.modifiers, hasher);
        rules.quality.to_bits().hash(hasher);
        self.side.scenario.inputs.get(LUCK).number().map(f64::to_bits).hash(hasher);
        rules.context.lacks.hash(hasher);
        if let Some(flag) = rules.context.luck_needs {
            self.input(flag, hasher);
        }
        for doubt in &rules.doubts {
            doubt.what.hash(hasher);
        }
    }

    fn shared<T: ?Sized>(
        &mut self,
        part: &Arc<T>,
        hash_part: fn(&mut Self, &T, &mut DefaultHasher),
        hasher: &mut DefaultHasher,
    ) {
        let address = Arc::as_ptr(part).addr();
        if !self.shared.contains_key(&address) {
            let mut own_hasher = DefaultHasher::new();
            hash_part(self, part, &mut own_hasher);
            self.shared.insert(address, own_hasher.finish());
        }
        self.shared[&address].hash(hasher);
    }

    fn input(&self, input: InputId, hasher: &mut DefaultHasher) {
        self.side.model.inputs.name(input).hash(hasher);
        format!("{:?}", self.side.scenario.inputs.get(input)).hash(hasher);
    }

    fn item_name(&self, item: ItemId) -> &'a str {
        self.side.model.items.name(item)
    }

    fn conditions(&mut self, conditions: &[Condition], hasher: &mut DefaultHasher) {
        conditions.len().hash(hasher);
        for condition in conditions {
            self.shared(&condition.test, Self::predicate, hasher);
        }
    }

    fn predicate(&mut self, predicate: &Predicate, hasher: &mut DefaultHasher) {
        discriminant(predicate).hash(hasher);
        match predicate {
            Predicate::Has(parameter) => parameter.hash(hasher),
            Predicate::IsEvent(tables) => {
                let names = tables.iter().map(|table| self.side.model.tables.name(*table));
                names.map(hash_of).fold(0, u64::wrapping_add).hash(hasher);
            }
            Predicate::IsEventOfBlock => {}
            Predicate::Chance(chance) => self.provider(chance, hasher),
            Predicate::Flag(input) | Predicate::IsModId(input) => self.input(*input, hasher),
            Predicate::OneOf { input, options } => {
                self.input(*input, hasher);
                options.hash(hasher);
            }
            Predicate::Range { input, min, max } => {
                self.input(*input, hasher);
                [min, max].map(|end| end.map(f64::to_bits)).hash(hasher);
            }
            Predicate::Within { value, min, max, is_whole } => {
                is_whole.hash(hasher);
                self.provider(value, hasher);
                self.ends([min, max], hasher);
            }
            Predicate::Not(inner) => self.shared(inner, Self::predicate, hasher),
            Predicate::All(terms) | Predicate::Any(terms) => {
                for term in terms {
                    self.shared(term, Self::predicate, hasher);
                }
            }
            Predicate::Unknown { unknown, input } => {
                unknown.what.hash(hasher);
                if let Some(input) = input {
                    self.input(*input, hasher);
                }
            }
        }
    }

    fn ends(&mut self, ends: [&Option<Provider>; 2], hasher: &mut DefaultHasher) {
        for end in ends {
            end.is_some().hash(hasher);
            if let Some(end) = end {
                self.provider(end, hasher);
            }
        }
    }

    fn providers(&mut self, providers: &[Provider], hasher: &mut DefaultHasher) {
        providers.len().hash(hasher);
        for provider in providers {
            self.provider(provider, hasher);
        }
    }

    fn provider(&mut self, provider: &Provider, hasher: &mut DefaultHasher) {
        discriminant(provider).hash(hasher);
        match provider {
            Provider::Constant(number) => number.to_bits().hash(hasher),
            Provider::Uniform { min: first, max: second }
            | Provider::Binomial { trials: first, chance: second } => {
                self.shared(first, Self::provider, hasher);
                self.shared(second, Self::provider, hasher);
            }
            Provider::Combined { combination, operands, origin: _ } => {
                discriminant(combination).hash(hasher);
                self.providers(operands, hasher);
            }
            Provider::Arithmetic { operator, operands, is_whole } => {
                (operator, is_whole).hash(hasher);
                self.shared(operands, Self::providers, hasher);
            }
            Provider::Cases { cases, otherwise } => {
                cases.len().hash(hasher);
                for case in cases {
                    self.shared(&case.test, Self::predicate, hasher);
                    self.provider(&case.number, hasher);
                }
                self.shared(otherwise, Self::provider, hasher);
            }
            Provider::Weighted(options) => {
                options.len().hash(hasher);
                for option in options {
                    option.weight.to_bits().hash(hasher);
                    self.provider(&option.number, hasher);
                }
            }
            Provider::Input { input, factor } => {
                self.input(*input, hasher);
                factor.to_bits().hash(hasher);
            }
            Provider::ByLevel { level, values, step } => {
                self.input(*level, hasher);
                values.len().hash(hasher);
                for number in values.iter().chain([step]) {
                    number.to_bits().hash(hasher);
                }
            }
            Provider::Reciprocal(input) => self.input(*input, hasher),
            Provider::Unknown(unknown) => unknown.what.hash(hasher),
        }
    }

    fn modifiers(&mut self, modifiers: &[Modifier], hasher: &mut DefaultHasher) {
        modifiers.len().hash(hasher);
        for modifier in modifiers {
            self.conditions(&modifier.conditions, hasher);
            self.shared(&modifier.operation, Self::operation, hasher);
        }
    }

    fn operation(&mut self, operation: &Operation, hasher: &mut DefaultHasher) {
        discriminant(operation).hash(hasher);
        match operation {
            Operation::Discard => {}
            Operation::SetUpToStackSize { count, adds } => {
                self.provider(count, hasher);
                adds.hash(hasher);
            }
            Operation::Set(number) | Operation::Add(number) | Operation::Thin(number) => {
                self.provider(number, hasher);
            }
            Operation::Clamp { min, max } => self.ends([min, max], hasher),
            Operation::MultiplyByLevel(level) => self.input(*level, hasher),
            Operation::AddUpToLevel { level, factor } => {
                self.input(*level, hasher);
                factor.to_bits().hash(hasher);
            }
            Operation::AddTrials { level, extra, chance } => {
                self.input(*level, hasher);
                (extra.to_bits(), chance.to_bits()).hash(hasher);
            }
            Operation::AddPerLevel { level, amount, cap } => {
                self.input(*level, hasher);
                self.provider(amount, hasher);
                cap.hash(hasher);
            }
            Operation::Smelt { recipes, count, doubt } => {
                self.shared(recipes, Self::smelting, hasher);
                (count, doubt).hash(hasher);
            }
            Operation::Exchange { from, to } => (self.item_name(*from), self.item_name(*to)).hash(hasher),
            Operation::Change { changes, must_fit } => {
                self.changes(changes, hasher);
                must_fit.hash(hasher);
            }
            Operation::Enchant { how, .. } => self.enchanting(how, hasher),
            Operation::Become(item) => self.item_name(*item).hash(hasher),
            Operation::Branch { items, test, pass, fail } => {
                items.as_ref().map(Vec::len).hash(hasher);
                for item in items.iter().flatten() {
                    self.item_name(*item).hash(hasher);
                }
                self.shared(test, Self::predicate, hasher);
                self.modifiers(pass, hasher);
                self.modifiers(fail, hasher);
            }
            Operation::Sequence(steps) => self.modifiers(steps, hasher),
            Operation::Unknown(what) => what.hash(hasher),
        }
    }

    /// The order of the map is that of the numeric ids, so it must not count.
    fn smelting(&mut self, recipes: &BTreeMap<ItemId, Smelted>, hasher: &mut DefaultHasher) {
        let mut sum = 0_u64;
        for (from, smelted) in recipes {
            let mut own_hasher = DefaultHasher::new();
            (self.item_name(*from), self.item_name(smelted.item), smelted.count, &smelted.doubt)
                .hash(&mut own_hasher);
            self.changes(&smelted.components, &mut own_hasher);
            sum = sum.wrapping_add(own_hasher.finish());
        }
        sum.hash(hasher);
    }

    fn changes(&self, changes: &[ComponentChange], hasher: &mut DefaultHasher) {
        for change in changes {
            discriminant(change).hash(hasher);
            match change {
                ComponentChange::Text(component, texts) => (component, texts).hash(hasher),
                ComponentChange::PartOfModelData(text) => text.hash(hasher),
                ComponentChange::ReplaceData(data) | ComponentChange::MergeData(data) => data.hash(hasher),
                ComponentChange::Enchantments { levels, are_stored } => {
                    are_stored.hash(hasher);
                    for (property, level) in levels {
                        (self.side.model.properties.name(*property), level).hash(hasher);
                    }
                }
                ComponentChange::StackSize(size) => size.hash(hasher),
                ComponentChange::Enchantability(value) => value.hash(hasher),
                ComponentChange::Unknown(affected, what) => (affected, what).hash(hasher),
            }
        }
    }

    fn enchanting(&mut self, how: &Enchanting, hasher: &mut DefaultHasher) {
        discriminant(how).hash(hasher);
        match how {
            Enchanting::Levels { levels, adds } => {
                adds.hash(hasher);
                for (property, level) in levels {
                    self.side.model.properties.name(*property).hash(hasher);
                    self.provider(level, hasher);
                }
            }
            Enchanting::Randomly { options, only_compatible } => {
                self.shared(options, Self::options, hasher);
                only_compatible.hash(hasher);
            }
            Enchanting::WithLevels { options, levels } => {
                self.shared(options, Self::options, hasher);
                self.provider(levels, hasher);
            }
        }
    }

    fn options(&mut self, options: &EnchantOptions, hasher: &mut DefaultHasher) {
        for enchantment in &options.enchantments {
            enchantment.fingerprint.hash(hasher);
        }
        (&options.doubt, &options.doubt_about_items).hash(hasher);
    }
}
