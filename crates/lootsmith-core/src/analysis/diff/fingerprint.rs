//! A hash of everything that a table's odds depend on, so that a table which did not change is not computed again.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::model::{Call, Id, Model, Row, Source, TableId, TimedRoot, ValueDefinition};

pub(super) struct Fingerprints<'a> {
    model: &'a Model,
    /// The hash of the inputs and values, which any script or formula may read.
    context: u64,
    /// The hash of the statuses and of a format's shared files, which may affect any table.
    pub shared_content: u64,
    /// By table. Each is computed when it is first needed.
    tables: Vec<Option<u64>>,
}

impl<'a> Fingerprints<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut fingerprints =
            Self { model, context: 0, shared_content: 0, tables: vec![None; model.tables.len()] };
        fingerprints.context = fingerprints.hash_context();
        fingerprints.shared_content = fingerprints.hash_shared_content();
        fingerprints
    }

    pub fn table(&mut self, id: TableId) -> u64 {
        if let Some(fingerprint) = self.tables[id.index()] {
            return fingerprint;
        }
        let table = &self.model.tables[id];
        let mut hasher = DefaultHasher::new();
        for TimedRoot { period, .. } in &table.timed {
            period.from.hash(&mut hasher);
            period.until.hash(&mut hasher);
        }
        for root in table.roots() {
            root.walk(&mut |row| self.hash_row(row, &mut hasher));
        }
        let fingerprint = hasher.finish();
        self.tables[id.index()] = Some(fingerprint);
        fingerprint
    }

    fn hash_context(&self) -> u64 {
        let hasher = &mut DefaultHasher::new();
        for (_, name, input) in self.model.inputs.iter() {
            name.hash(hasher);
            format!("{:?}", input.default).hash(hasher);
        }
        for (_, name, value) in self.model.values.iter() {
            name.hash(hasher);
            match &value.definition {
                ValueDefinition::Fixed(value) => format!("{value:?}").hash(hasher),
                ValueDefinition::Formula(formula) => self.hash_code(&formula.text, hasher),
            }
        }
        hasher.finish()
    }

    fn hash_shared_content(&mut self) -> u64 {
        let model = self.model;
        let hasher = &mut DefaultHasher::new();
        for (_, name, status) in model.statuses.iter() {
            name.hash(hasher);
            status.luck.to_bits().hash(hasher);
            status.seconds.map(f64::to_bits).hash(hasher);
            status.uses.hash(hasher);
            status.max_stacks.hash(hasher);
            for event in status.events.iter().flatten() {
                model.tables.name(*event).hash(hasher);
            }
            if let Some(hook) = &status.hook {
                self.hash_call(hook, hasher);
            }
        }
        for (_, name, item) in model.items.iter() {
            if item.grants.is_some() || item.while_held.is_some() {
                name.hash(hasher);
                item.grants.map(|status| model.statuses.name(status)).hash(hasher);
                item.while_held.map(|status| model.statuses.name(status)).hash(hasher);
            }
        }
        model.shared_files_hash.hash(hasher);
        hasher.finish()
    }

    fn hash_row(&mut self, row: &Row, hasher: &mut DefaultHasher) {
        self.hash_source(&row.source, hasher);
        for number in [Some(&row.weight), row.chance.as_ref(), row.rules().repeat_chance.as_ref()] {
            number.map(|number| number.factor.to_bits()).hash(hasher);
            number.map(|number| number.formula.is_some()).hash(hasher);
        }
        row.luck_scale.to_bits().hash(hasher);
        row.rolls.literal().hash(hasher);
        row.count.literal().hash(hasher);
        for formula in row.formulas() {
            self.hash_code(&formula.text, hasher);
        }
        for call in row.calls() {
            self.hash_call(call, hasher);
        }
        if row.has_rules() {
            hash_rules(row, hasher);
        }
    }

    fn hash_source(&mut self, source: &Source, hasher: &mut DefaultHasher) {
        std::mem::discriminant(source).hash(hasher);
        match source {
            Source::Item(item) => self.model.items.name(*item).hash(hasher),
            Source::Table(table) => self.table(*table).hash(hasher),
            Source::Rows(group) => {
                (group.mode as u8).hash(hasher);
                group.rows.len().hash(hasher);
                group.distinct.hash(hasher);
                group.out_of.map(|total| total.value.to_bits()).hash(hasher);
            }
            Source::Unknown(what) => what.hash(hasher),
            Source::Nothing | Source::Script(_) => {}
        }
    }

    fn hash_call(&mut self, call: &Call, hasher: &mut DefaultHasher) {
        self.hash_code(&call.name, hasher);
        for table in call.effects.rolls.ids() {
            self.table(table).hash(hasher);
        }
        if call.effects.rolls.computed {
            // The script may roll any table, so it must never count as unchanged. Two models have two addresses.
            std::ptr::from_ref(self.model).hash(hasher);
        }
    }

    fn hash_code(&self, text: &str, hasher: &mut DefaultHasher) {
        text.hash(hasher);
        self.context.hash(hasher);
        crate::script::host(self.model).map(|scripts| scripts.fingerprint(text)).hash(hasher);
    }
}

fn hash_rules(row: &Row, hasher: &mut DefaultHasher) {
    let rules = row.rules();
    row.minecraft_rules().map_or(0, |rules| rules.fingerprint).hash(hasher);
    rules.require_luck.map(|luck| luck.value.to_bits()).hash(hasher);
    rules.once.map(|once| once.value as u8).hash(hasher);
    rules.state_id.hash(hasher);
    rules.fallback.is_some().hash(hasher);
    rules.pity.is_some().hash(hasher);
    if let Some(pity) = rules.pity {
        pity.certain_at.hash(hasher);
        pity.ramp_from.hash(hasher);
        pity.ramp.to_bits().hash(hasher);
    }
}
