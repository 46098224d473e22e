//! A hash of all that a table's odds depend on, so that a table which did not change is not computed again.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::model::{Call, Id, Model, Row, Source, TableId, ValueDefinition};

pub(super) struct Fingerprints<'a> {
    model: &'a Model,
    /// Of what any script or formula may read.
    context: u64,
    /// Of the statuses and the minecraft files, which any table may meet.
    pub statuses: u64,
    tables: Vec<Option<u64>>,
}

impl<'a> Fingerprints<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut context = DefaultHasher::new();
        for (_, name, input) in model.inputs.iter() {
            (name, format!("{:?}", input.default)).hash(&mut context);
        }
        let mut prints = Self { model, context: 0, statuses: 0, tables: vec![None; model.tables.len()] };
        for (_, name, value) in model.values.iter() {
            name.hash(&mut context);
            match &value.definition {
                ValueDefinition::Fixed(value) => format!("{value:?}").hash(&mut context),
                ValueDefinition::Formula(formula) => prints.code(&formula.text, &mut context),
            }
        }
        prints.context = context.finish();
        let mut hasher = DefaultHasher::new();
        for (_, name, status) in model.statuses.iter() {
            (name, status.luck.to_bits(), status.seconds.map(f64::to_bits), status.uses, status.max_stacks)
                .hash(&mut hasher);
            status.events.iter().flatten().for_each(|event| model.tables.name(*event).hash(&mut hasher));
            status.hook.iter().for_each(|hook| prints.call(hook, &mut hasher));
        }
        for (_, name, item) in
            model.items.iter().filter(|(_, _, item)| item.grants.or(item.while_held).is_some())
        {
            (
                name,
                [item.grants, item.while_held].map(|status| status.map(|status| model.statuses.name(status))),
            )
                .hash(&mut hasher);
        }
        model.shared_files_hash.hash(&mut hasher);
        prints.statuses = hasher.finish();
        prints
    }

    pub fn table(&mut self, id: TableId) -> u64 {
        if let Some(print) = self.tables[id.index()] {
            return print;
        }
        let (table, mut hasher) = (&self.model.tables[id], DefaultHasher::new());
        table.timed.iter().for_each(|(period, _)| (period.from, period.until).hash(&mut hasher));
        table.roots().for_each(|root| root.walk(&mut |row| self.row(row, &mut hasher)));
        *self.tables[id.index()].insert(hasher.finish())
    }

    fn code(&self, text: &str, hasher: &mut DefaultHasher) {
        (text, self.context, crate::script::host(self.model).map(|scripts| scripts.fingerprint(text)))
            .hash(hasher);
    }

    fn call(&mut self, call: &Call, hasher: &mut DefaultHasher) {
        self.code(&call.name, hasher);
        call.effects.rolls.named.iter().for_each(|(table, _)| self.table(*table).hash(hasher));
        if call.effects.rolls.computed {
            // It may roll anything, so it never counts as unchanged.
            std::ptr::from_ref(self.model).hash(hasher);
        }
    }

    fn row(&mut self, row: &Row, hasher: &mut DefaultHasher) {
        std::mem::discriminant(&row.source).hash(hasher);
        match &row.source {
            Source::Item(item) => self.model.items.name(*item).hash(hasher),
            Source::Table(table) => self.table(*table).hash(hasher),
            Source::Rows(group) => (
                group.mode as u8,
                group.rows.len(),
                group.distinct,
                group.out_of.map(|(total, _)| total.to_bits()),
            )
                .hash(hasher),
            Source::Unknown(what) => what.hash(hasher),
            Source::Nothing | Source::Script(_) => {}
        }
        let rules = row.rules();
        let numbers = [Some(&row.weight), row.chance.as_ref(), rules.repeat_chance.as_ref()];
        numbers
            .map(|number| number.map(|number| (number.factor.to_bits(), number.formula.is_some())))
            .hash(hasher);
        (row.luck_scale.to_bits(), row.rolls.literal(), row.count.literal()).hash(hasher);
        row.formulas().for_each(|formula| self.code(&formula.text, hasher));
        row.calls().for_each(|call| self.call(call, hasher));
        if row.has_rules() {
            row.minecraft().fingerprint.hash(hasher);
            (
                rules.require_luck.map(|(luck, _)| luck.to_bits()),
                rules.once.map(|(once, _)| once as u8),
                &rules.state_id,
                rules.fallback.is_some(),
            )
                .hash(hasher);
            rules.pity.map(|pity| (pity.certain_at, pity.ramp_from, pity.ramp.to_bits())).hash(hasher);
        }
    }
}
