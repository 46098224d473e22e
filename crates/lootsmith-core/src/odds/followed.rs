//! The properties that one computation follows. It leaves out all the others, so they cannot multiply its outcomes.
//!
//! Of a text, a pattern sees only whether it is one of the texts that the pattern names. So all the other texts are
//! replaced by one of them, and 200 names cost no more than two.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::model::{
    InputKind, Instance, Model, Pattern, Properties, Property, PropertyId, PropertyValue, Targets,
};

/// How many texts one computation of groups keeps apart.
const TEXTS_PER_BATCH: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Followed(BTreeMap<PropertyId, Precision>);

#[derive(Clone, Debug)]
enum Precision {
    EveryValue,
    SomeTexts(Rc<RefCell<Texts>>),
}

#[derive(Debug, Default)]
struct Texts {
    /// The texts that patterns name.
    named: BTreeSet<PropertyValue>,
    /// The first text that was not kept. It stands for all those.
    stand_in: Option<PropertyValue>,
    /// `None` unless the stacks are grouped by this property.
    batch: Option<Batch>,
}

/// Groups are computed for a few texts at a time: the first ones that a computation meets, and that are not done.
#[derive(Debug, Default)]
struct Batch {
    texts: BTreeSet<PropertyValue>,
    done: BTreeSet<PropertyValue>,
    has_more: bool,
}

impl Followed {
    /// All that these patterns test.
    pub fn for_patterns(model: &Model, patterns: &[Pattern]) -> Self {
        let mut followed = Self::default();
        for test in patterns.iter().flat_map(Pattern::tests) {
            if test.looks_inside_texts() {
                followed.0.insert(test.property, Precision::EveryValue);
            } else if let Precision::SomeTexts(texts) = followed.follow(model, test.property) {
                texts.borrow_mut().named.extend(test.operand.text().map(PropertyValue::text));
            }
        }
        followed
    }

    /// All that the filter tests, and the property to group by.
    pub fn for_groups(model: &Model, property: PropertyId, filter: &Pattern) -> Self {
        let mut followed = Self::for_patterns(model, std::slice::from_ref(filter));
        if let Precision::SomeTexts(texts) = followed.follow(model, property) {
            texts.borrow_mut().batch = Some(Batch::default());
        }
        followed
    }

    /// These properties, and every value of those that a hook can see.
    pub fn with_seen(&self, model: &Model, seen: &Targets<PropertyId>) -> Self {
        let mut followed = self.clone();
        let properties =
            if seen.computed { model.properties.ids().collect() } else { Vec::from_iter(seen.ids()) };
        followed.0.extend(properties.into_iter().map(|property| (property, Precision::EveryValue)));
        followed
    }

    pub fn contains(&self, property: PropertyId) -> bool {
        self.0.contains_key(&property)
    }

    pub fn properties(&self) -> impl Iterator<Item = PropertyId> {
        self.0.keys().copied()
    }

    /// Leaves out what is not followed.
    pub fn reduce(&self, properties: impl IntoIterator<Item = Property>) -> Properties {
        Properties::new(properties.into_iter().filter_map(|Property { id, value }| {
            let value = match self.0.get(&id)? {
                Precision::EveryValue => value,
                Precision::SomeTexts(texts) => texts.borrow_mut().reduce(value),
            };
            Some(Property { id, value })
        }))
    }

    pub fn reduce_stack(&self, stack: &Instance) -> Instance {
        Instance {
            item: stack.item,
            count: stack.count,
            properties: self.reduce(stack.properties.iter().cloned()),
        }
    }

    /// After a computation of groups: whether this value's group holds no other values.
    pub fn kept_apart(&self, property: PropertyId, value: &PropertyValue) -> bool {
        match &self.0[&property] {
            Precision::EveryValue => true,
            Precision::SomeTexts(texts) => texts.borrow().keeps(value),
        }
    }

    /// Prepares the next computation of groups. False if all the values are done.
    pub fn start_next_batch(&self, property: PropertyId) -> bool {
        let Precision::SomeTexts(texts) = &self.0[&property] else { return false };
        let texts = &mut *texts.borrow_mut();
        let Some(batch) = &mut texts.batch else { return false };
        texts.stand_in = None;
        batch.done.append(&mut batch.texts);
        std::mem::take(&mut batch.has_more)
    }

    fn follow(&mut self, model: &Model, property: PropertyId) -> &Precision {
        self.0.entry(property).or_insert_with(|| match model.properties[property].kind {
            InputKind::String => Precision::SomeTexts(Rc::default()),
            InputKind::Int | InputKind::Float | InputKind::Bool => Precision::EveryValue,
        })
    }
}

impl Texts {
    fn keeps(&self, text: &PropertyValue) -> bool {
        self.named.contains(text) || self.batch.as_ref().is_some_and(|batch| batch.texts.contains(text))
    }

    fn reduce(&mut self, text: PropertyValue) -> PropertyValue {
        if self.keeps(&text) {
            return text;
        }
        if let Some(batch) = &mut self.batch
            && !batch.done.contains(&text)
        {
            if batch.texts.len() < TEXTS_PER_BATCH {
                batch.texts.insert(text.clone());
                return text;
            }
            batch.has_more = true;
        }
        self.stand_in.get_or_insert(text).clone()
    }
}
