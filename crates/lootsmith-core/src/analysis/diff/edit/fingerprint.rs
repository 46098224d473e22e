//! Hashes of rows, code and statuses that can be compared between two versions of a pack.
//!
//! So they take names in place of numeric ids, and leave out places in files.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use super::minecraft::MinecraftHasher;
use crate::analysis::diff::Side;
use crate::model::{
    Assigned, Assignment, Effects, Formula, Input, Model, Row, Source, StatusId, Table, ValueDefinition,
};

pub(super) struct Fingerprints<'a> {
    model: &'a Model,
    /// By name: the value that an input has in the scenario, or all that a value depends on.
    variables: FxHashMap<&'a str, u64>,
    minecraft: MinecraftHasher<'a>,
    /// All that `item(id)` can read.
    item_data: u64,
    /// The declarations of all properties. A script may use any of them.
    declarations: u64,
}

/// A row with a hash of itself and of the rows above it.
pub(super) struct PlacedRow<'a> {
    pub row: &'a Row,
    pub hash: u64,
}

impl<'a> Fingerprints<'a> {
    pub fn new(side: Side<'a>) -> Self {
        let model = &**side.model;
        let mut fingerprints = Self {
            model,
            variables: FxHashMap::default(),
            minecraft: MinecraftHasher::new(side),
            item_data: hash_item_data(model),
            declarations: hash_of_set(
                model.properties.iter().map(|(_, name, input)| hash_declaration(name, input)),
            ),
        };
        for (id, name, _) in model.inputs.iter() {
            fingerprints.variables.insert(name, hash_of(format!("{:?}", side.scenario.inputs.get(id))));
        }
        // Each value comes after those that it reads.
        for (_, name, value) in model.values.iter() {
            let mut hasher = DefaultHasher::new();
            match &value.definition {
                ValueDefinition::Fixed(value) => format!("fixed {value:?}").hash(&mut hasher),
                ValueDefinition::Formula(formula) => fingerprints.hash_formula(formula, &mut hasher),
            }
            fingerprints.variables.insert(name, hasher.finish());
        }
        fingerprints
    }

    /// The table in all its forms over time. Of the tables that it rolls, only the names count.
    pub fn table(&mut self, table: &Table) -> u64 {
        let hasher = &mut DefaultHasher::new();
        for timed in &table.timed {
            (timed.period.from, timed.period.until).hash(hasher);
        }
        // An edit to a Minecraft table's text counts even if the model has nothing of it, such as an item's name.
        table.root.minecraft_rules().map(|rules| rules.fingerprint).hash(hasher);
        for root in table.roots() {
            root.walk(&mut |row| {
                row.children().len().hash(hasher);
                self.hash_row(row, hasher);
            });
        }
        hasher.finish()
    }

    pub fn rows(&mut self, table: &'a Table) -> Vec<PlacedRow<'a>> {
        let mut rows = Vec::new();
        let mut pending: Vec<_> = table.roots().map(|root| (&**root, 0_u64)).collect();
        while let Some((row, parent_hash)) = pending.pop() {
            let mut hasher = DefaultHasher::new();
            parent_hash.hash(&mut hasher);
            self.hash_row(row, &mut hasher);
            let hash = hasher.finish();
            rows.push(PlacedRow { row, hash });
            let below: Vec<_> = row.inner_rows().collect();
            pending.extend(below.into_iter().rev().map(|child| (&**child, hash)));
        }
        rows
    }

    /// The status and the items that give it. It leaves out the events that it applies to.
    pub fn status(&self, id: StatusId) -> u64 {
        let hasher = &mut DefaultHasher::new();
        let status = &self.model.statuses[id];
        status.luck.to_bits().hash(hasher);
        status.seconds.map(f64::to_bits).hash(hasher);
        status.uses.hash(hasher);
        status.max_stacks.hash(hasher);
        if let Some(hook) = &status.hook {
            self.hash_code(&hook.name, &hook.effects, hasher);
            self.declarations.hash(hasher);
        }
        for (_, name, item) in self.model.items.iter() {
            let ways = [item.grants == Some(id), item.while_held == Some(id)];
            if ways.contains(&true) {
                (name, ways).hash(hasher);
            }
        }
        hasher.finish()
    }

    /// Without the rows under it.
    fn hash_row(&mut self, row: &Row, hasher: &mut DefaultHasher) {
        let rules = row.rules();
        self.hash_source(&row.source, hasher);
        for number in [Some(&row.weight), row.chance.as_ref(), rules.repeat_chance.as_ref()] {
            number.map(|number| (number.factor.to_bits(), number.formula.is_some())).hash(hasher);
        }
        row.rolls.literal().hash(hasher);
        row.count.literal().hash(hasher);
        rules.fallback.is_some().hash(hasher);
        rules.with.is_some().hash(hasher);
        for assignment in &rules.properties {
            self.hash_assignment(assignment, hasher);
        }
        for formula in row.formulas() {
            self.hash_formula(formula, hasher);
        }
        for call in row.calls() {
            self.hash_code(&call.name, &call.effects, hasher);
        }
        if rules.hook.is_some() || row.calls().any(|call| call.effects.drops_properties) {
            self.declarations.hash(hasher);
        }
        if row.uses_luck() {
            row.luck_scale.to_bits().hash(hasher);
            row.require_luck.map(|luck| luck.value.to_bits()).hash(hasher);
            self.variables.get("luck").hash(hasher);
        }
        if let Some(id) = &rules.state_id {
            id.hash(hasher);
            rules.once.map(|once| once.value as u8).hash(hasher);
            rules.pity.map(|pity| (pity.certain_at, pity.ramp_from, pity.ramp.to_bits())).hash(hasher);
        }
        if let Some(rules) = row.minecraft_rules() {
            self.minecraft.rules(rules, hasher);
        }
    }

    fn hash_source(&self, source: &Source, hasher: &mut DefaultHasher) {
        std::mem::discriminant(source).hash(hasher);
        match source {
            Source::Item(item) => self.model.items.name(*item).hash(hasher),
            Source::Table(table) => self.model.tables.name(*table).hash(hasher),
            Source::Rows(group) => {
                (group.mode as u8).hash(hasher);
                group.distinct.hash(hasher);
                group.deck.as_ref().map(|deck| &deck.id).hash(hasher);
                group.out_of.map(|total| total.value.to_bits()).hash(hasher);
            }
            Source::Unknown(what) => what.hash(hasher),
            Source::Nothing | Source::Properties | Source::Script(_) => {}
        }
    }

    /// Its formula is hashed with the others of the row.
    fn hash_assignment(&self, assignment: &Assignment, hasher: &mut DefaultHasher) {
        let properties = &self.model.properties;
        hash_declaration(properties.name(assignment.property), &properties[assignment.property]).hash(hasher);
        std::mem::discriminant(&assignment.value).hash(hasher);
        match &assignment.value {
            Assigned::Fixed(value) => value.hash(hasher),
            Assigned::Range { min, max } => (min, max).hash(hasher),
            Assigned::Formula(_) => {}
        }
    }

    fn hash_formula(&self, formula: &Formula, hasher: &mut DefaultHasher) {
        self.hash_code(&formula.text, &formula.effects, hasher);
    }

    /// `text` is a formula, or the name of a function.
    fn hash_code(&self, text: &str, effects: &Effects, hasher: &mut DefaultHasher) {
        text.hash(hasher);
        crate::script::host(self.model).map(|scripts| scripts.fingerprint(text)).hash(hasher);
        effects.reads_items.then_some(self.item_data).hash(hasher);
        for name in effects.names(self.model) {
            (name, self.variables.get(name)).hash(hasher);
        }
    }
}

fn hash_item_data(model: &Model) -> u64 {
    hash_of_set(model.items.iter().map(|(_, name, item)| {
        hash_of((name, &item.rarity, &item.kind, &item.tags, item.value.map(f64::to_bits)))
    }))
}

fn hash_declaration(name: &str, declaration: &Input) -> u64 {
    let limits = [declaration.min, declaration.max].map(|limit| limit.map(f64::to_bits));
    let allowed = hash_of_set(declaration.allowed.iter().map(|value| hash_of(value.to_string())));
    hash_of((name, declaration.kind as u8, limits, allowed))
}

/// The order of the hashes does not count.
fn hash_of_set(hashes: impl Iterator<Item = u64>) -> u64 {
    hashes.fold(0, u64::wrapping_add)
}

pub(super) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
