//! The components of a stack on its way through the modifiers, and the properties that they become.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use indexmap::IndexSet;
use lootsmith_diagnostics::Span;
use rustc_hash::FxBuildHasher;

use super::stacks::{StackDistribution, StackState};
use super::{Computed, Evaluator};
use crate::dice::Choice;
use crate::model::minecraft::{Affected, ComponentChange, Data, Label, TextComponent};
use crate::model::{Properties, Property, PropertyValue, Unknown};
use crate::plan::{EnchantStep, PropertyDoubt, StackVariant, StackVariants};

/// With more sets of components than this for one entry, its properties count as unknown.
const MOST_VARIANTS: usize = 1024;
const ENCHANTED_BOOK: &str = "minecraft:enchanted_book";
const UNUSED_ENCHANTMENTS: &str = "enchantments in the component that this item does not use";

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Components {
    texts: BTreeMap<TextComponent, Arc<str>>,
    data: Data,
    pub stack_size: Option<u64>,
    pub enchantability: Option<u32>,
    /// The numbers of steps in the store. Their results are too many to list, so they are kept as steps.
    pub enchanting: Vec<usize>,
    pub doubts: BTreeSet<PropertyDoubt>,
}

/// An index into a [`ComponentStore`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ComponentsId(usize);

impl ComponentsId {
    pub const NONE: Self = Self(0);
}

/// Holds each set of components once, so that a stack is small and quick to compare.
#[derive(Default)]
pub(super) struct ComponentStore {
    /// The empty set is not among them.
    sets: IndexSet<Components, FxBuildHasher>,
    empty: Components,
    steps: Vec<Arc<EnchantStep>>,
}

impl ComponentStore {
    pub fn get(&self, id: ComponentsId) -> &Components {
        id.0.checked_sub(1).map_or(&self.empty, |index| &self.sets[index])
    }

    pub fn add(&mut self, components: Components) -> ComponentsId {
        if components == self.empty {
            return ComponentsId::NONE;
        }
        ComponentsId(self.sets.insert_full(components).0 + 1)
    }

    pub fn add_step(&mut self, step: EnchantStep) -> usize {
        self.steps.push(Arc::new(step));
        self.steps.len() - 1
    }
}

impl Components {
    pub fn add_doubt(&mut self, affected: Affected, what: Arc<str>, origin: Span) {
        self.doubts.insert(PropertyDoubt { affected, unknown: Unknown { origin, what } });
    }
}

impl Evaluator {
    pub(super) fn change_components(
        &self,
        stacks: &StackDistribution,
        changes: &[ComponentChange],
        must_fit: bool,
        origin: Span,
    ) -> Computed<StackDistribution> {
        // Stacks that differ only in their count have the same results.
        let mut known = BTreeMap::new();
        for stack in stacks.keys() {
            if let std::collections::btree_map::Entry::Vacant(entry) =
                known.entry((stack.item, stack.components))
            {
                entry.insert(self.after_changes(*stack, changes, origin)?);
            }
        }
        self.change_stacks(stacks, |stack| {
            let result = |&(components, chance): &(ComponentsId, f64)| {
                let changed = StackState { components, ..stack };
                let fits = self.stack_size(changed).is_none_or(|size| changed.count <= size);
                (if fits || !must_fit { changed } else { stack }, chance)
            };
            Ok(known[&(stack.item, stack.components)].iter().map(result).collect())
        })
    }

    fn after_changes(
        &self,
        start: StackState,
        changes: &[ComponentChange],
        origin: Span,
    ) -> Computed<Vec<(ComponentsId, f64)>> {
        let mut store = self.components.borrow_mut();
        let is_book = self.context.model.items.name(start.item) == ENCHANTED_BOOK;
        let mut results = vec![store.get(start.components).clone()];
        for change in changes {
            self.budget.spend(40 * results.len())?;
            results = results
                .into_iter()
                .flat_map(|old| after_change(old, change, is_book, origin, &mut store))
                .collect();
        }
        // Every choice is even, so all the results are equally likely.
        let chance = 1.0 / results.len() as f64;
        Ok(results.into_iter().map(|components| (store.add(components), chance)).collect())
    }

    /// Keeps the work small when many random conditions each change a component.
    pub(super) fn limit_variants(
        &self,
        stacks: StackDistribution,
        origin: Span,
    ) -> Computed<StackDistribution> {
        let distinct = || stacks.keys().map(|stack| stack.components).collect::<BTreeSet<_>>();
        if stacks.len() <= MOST_VARIANTS || distinct().len() <= MOST_VARIANTS {
            return Ok(stacks);
        }
        let mut unknown = Components::default();
        let what = format!("the properties of an entry that has more than {MOST_VARIANTS} forms");
        unknown.add_doubt(Affected::All, what.into(), origin);
        let components = self.components.borrow_mut().add(unknown);
        self.change_stacks(&stacks, |stack| Ok(vec![(StackState { components, ..stack }, 1.0)]))
    }

    /// Each outcome has the chance of each of its sets of components. The result is empty if none has components.
    pub(super) fn variants<'a>(
        &self,
        outcomes: impl Iterator<Item = &'a BTreeMap<ComponentsId, f64>> + Clone,
    ) -> Vec<StackVariants> {
        let ids: BTreeSet<_> = outcomes.clone().flat_map(BTreeMap::keys).copied().collect();
        if ids.iter().all(|id| *id == ComponentsId::NONE) {
            return Vec::new();
        }
        let by_id: BTreeMap<_, _> = ids.into_iter().map(|id| (id, Arc::new(self.variant(id)))).collect();
        let of_outcome = |chances: &BTreeMap<ComponentsId, f64>| StackVariants {
            choice: Choice::by_weight(chances.values().copied().collect()),
            list: chances.keys().map(|id| by_id[id].clone()).collect(),
        };
        outcomes.map(of_outcome).collect()
    }

    fn variant(&self, id: ComponentsId) -> StackVariant {
        let store = self.components.borrow();
        let components = store.get(id);
        let mut labels = Vec::new();
        if let Some(game) = &self.context.model.minecraft {
            let property =
                |label, text: &str| Property { id: game.property(label), value: PropertyValue::text(text) };
            labels.extend(components.texts.iter().map(|(component, text)| property(component.label(), text)));
            if !components.data.is_empty() {
                labels.push(property(Label::CustomData, &components.data.to_string()));
            }
        }
        StackVariant {
            labels: Properties::new(labels),
            enchanting: components.enchanting.iter().map(|step| store.steps[*step].clone()).collect(),
            stack_size: components.stack_size,
            doubts: components.doubts.iter().cloned().collect(),
        }
    }
}

/// The results are equally likely.
fn after_change(
    mut components: Components,
    change: &ComponentChange,
    is_book: bool,
    origin: Span,
    store: &mut ComponentStore,
) -> Vec<Components> {
    match change {
        ComponentChange::Text(component, texts) if texts.is_empty() => {
            components.texts.remove(component);
        }
        ComponentChange::Text(component, texts) => {
            // A custom name hides the item's name, so only that one leaves a doubt standing.
            if *component != TextComponent::ItemName {
                components.doubts.retain(|doubt| doubt.affected != Affected::Label(component.label()));
            }
            let with_text = |text: &Arc<str>| {
                let mut changed = components.clone();
                changed.texts.insert(*component, text.clone());
                changed
            };
            return texts.iter().map(with_text).collect();
        }
        ComponentChange::PartOfModelData(text) => {
            if components.texts.insert(TextComponent::CustomModelData, text.clone()).is_some() {
                let what = "custom model data that builds on what the stack has";
                components.add_doubt(Affected::Label(Label::CustomModelData), what.into(), origin);
            }
        }
        ComponentChange::ReplaceData(data) => components.data = data.clone(),
        ComponentChange::MergeData(data) => components.data.merge(data),
        ComponentChange::Enchantments { levels, are_stored } if *are_stored != is_book => {
            if !levels.is_empty() {
                components.add_doubt(Affected::Enchantments, UNUSED_ENCHANTMENTS.into(), origin);
            }
        }
        ComponentChange::Enchantments { levels, .. } => {
            let is_unused = |doubt: &PropertyDoubt| &*doubt.unknown.what == UNUSED_ENCHANTMENTS;
            components.doubts.retain(|doubt| doubt.affected != Affected::Enchantments || is_unused(doubt));
            components.enchanting = vec![store.add_step(EnchantStep::fixed(levels))];
        }
        ComponentChange::StackSize(size) => components.stack_size = Some(*size),
        ComponentChange::Enchantability(value) => components.enchantability = Some(*value),
        ComponentChange::Unknown(affected, what) => components.add_doubt(*affected, what.clone(), origin),
    }
    vec![components]
}
