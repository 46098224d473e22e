//! Binds the rows of Lootsmith's own format.

use std::sync::Arc;

use lootsmith_diagnostics::wording::number;
use lootsmith_diagnostics::{Code, Spanned};

use super::Binder;
use crate::dice::{Choice, DistinctWeights};
use crate::model::{self, Amount, Fault, Formula, Mode, Number, Once, Row, Source, Unknown, Value, limits};
use crate::plan::node::{BoundPity, Gate, Group, NodeId, PlanNode, Quantity, WhyClosed, Work};
use crate::plan::numbers::{finite_number, whole_number};
use crate::plan::shares::fixed_choice;
use crate::plan::site::Site;
use crate::plan::slot::{SlotId, SlotKind};

/// Weights up to this can be added without overflow.
const LARGEST_WEIGHT: f64 = 1e300;

impl<'a> Binder<'a> {
    /// A fault is stored in the node, so that it only fails the events that reach the row.
    pub(super) fn lootsmith_row(&mut self, row: &'a Arc<Row>) -> NodeId {
        let mut node = PlanNode::open(row);
        node.gate = self.gate(row, &mut node).unwrap_or_else(Gate::Broken);
        if matches!(node.gate, Gate::Open) {
            node.work = self.work(row, &mut node).unwrap_or_else(Work::Fail);
        }
        self.add_node(node)
    }

    /// For an open row, this also fills in the node's chance, weight, `once` and pity.
    fn gate(&mut self, row: &Row, node: &mut PlanNode) -> Result<Gate, Box<Fault>> {
        let rules = row.rules();
        let luck = self.plan.context.luck;
        let closed = |origin, reason| Ok(Gate::Closed(Box::new(WhyClosed { origin, reason, assumed: None })));
        if let Some(when) = &rules.when
            && !self.plan.context.test(when, &self.holdings, &mut self.plan.facts)?
        {
            return closed(when.origin, self.plan.context.why_false(when));
        }
        if let Some(Spanned { value: needed, span: origin }) = row.require_luck
            && luck < needed
        {
            return closed(origin, format!("require_luck is {needed}, and luck is {luck}"));
        }
        if let Some(chance) = &row.chance {
            node.chance = (self.number(chance, "chance")?.clamp(0.0, 1.0) * chance.factor).min(1.0);
        }
        let weight = self.number(&row.weight, "weight")?.max(0.0) * row.weight.factor;
        node.weight = weight * (1.0 + row.luck_scale * luck).max(0.0);
        if node.weight.is_nan() || node.weight > LARGEST_WEIGHT {
            let message = format!("this weight is more than {LARGEST_WEIGHT:e} at luck {luck}");
            return Err(Fault::new(Code::Limit, row.weight.origin, message));
        }
        if let Some(id) = &rules.state_id {
            if let Some(once) = rules.once {
                let kind = match once.value {
                    Once::Event => SlotKind::OncePerEvent,
                    Once::Player => SlotKind::OncePerPlayer,
                };
                node.once = Some(self.shared_slot(kind, id));
            }
            if let Some(pity) = rules.pity {
                node.pity = Some(BoundPity { slot: self.shared_slot(SlotKind::Pity, id), pity });
            }
        }
        Ok(Gate::Open)
    }

    /// This also fills in the node's rolls, count, repeat chance, fallback, properties and hook.
    fn work(&mut self, row: &'a Row, node: &mut PlanNode) -> Result<Work, Box<Fault>> {
        let rules = row.rules();
        node.rolls = self.quantity(&row.rolls, "rolls", limits::ROW_ROLLS)?;
        node.count = self.quantity(&row.count, "count", limits::COUNT)?;
        if let Some(repeat) = &rules.repeat_chance {
            node.repeat_chance = self.number(repeat, "repeat_chance")?.max(0.0) * repeat.factor;
            if node.repeat_chance >= 1.0 {
                let gives = number(node.repeat_chance);
                let message = format!("\"repeat_chance\" must be below 1, but this formula gives {gives}");
                return Err(Fault::new(Code::FormulaResult, repeat.origin, message)
                    .help("the row would repeat for ever; wrap the formula in min(0.95, …)"));
            }
        }
        if let Some(fallback) = &rules.fallback {
            node.fallback = Some(self.row(fallback));
        }
        if row.gives_properties() {
            node.properties = Some(Box::new(self.property_step(rules)?));
        }
        if let Some(hook) = &rules.hook {
            node.hook = Some(self.add_call(Site::Hook(hook.clone())));
        }
        Ok(match &row.source {
            Source::Nothing | Source::Properties => Work::Nothing,
            Source::Item(item) => Work::Item(*item),
            Source::Table(table) => Work::Table { table: *table, root: self.table(*table) },
            Source::Script(call) => Work::Script(self.add_call(Site::Script((**call).clone()))),
            Source::Rows(group) => Work::Group(Box::new(self.group(group)?)),
            Source::Unknown(what) => {
                self.plan.unknowns.push(Unknown { what: what.clone(), origin: row.origin });
                Work::Nothing
            }
        })
    }

    fn group(&mut self, source: &'a model::Group) -> Result<Group, Box<Fault>> {
        let children = match self.selection {
            None => source.rows.iter().map(|row| self.row(row)).collect(),
            Some(selection) => selection.rows_of(source).into_iter().map(|row| self.row(row)).collect(),
        };
        let out_of = source.out_of.map(|total| total.value);
        let mut group = Group { out_of, distinct: source.distinct, ..Group::new(source.mode, children) };
        if matches!(source.mode, Mode::Each | Mode::First) {
            return Ok(group);
        }

        let mut weights = Vec::with_capacity(group.children.len() + 1);
        let mut has_varying_row = false;
        for &child in &group.children {
            match &self.plan.nodes[child].gate {
                // Every roll of a weighted group tests every row.
                Gate::Broken(fault) => return Err(fault.clone()),
                Gate::Open if source.distinct => {
                    self.plan.nodes[child].taken = Some(self.add_slot(SlotKind::Taken, &"".into()));
                }
                _ => {}
            }
            let node = &self.plan.nodes[child];
            has_varying_row |= node.chance < 1.0 || node.once.is_some() || node.pity.is_some();
            weights.push(node.weight);
        }
        if let Some(deck) = &source.deck {
            group.deck = Some(self.deck(deck, &group.children)?);
            return Ok(group);
        }
        self.check_out_of(source, weights.iter().sum())?;
        if has_varying_row {
            return Ok(group);
        }
        if !source.distinct {
            group.fixed = fixed_choice(weights, out_of);
        } else if out_of.is_none() && !self.model.properties.is_empty() {
            group.distinct_weights = Some(DistinctWeights::new(weights));
        }
        Ok(group)
    }

    fn check_out_of(&self, group: &model::Group, sum: f64) -> Result<(), Box<Fault>> {
        if let Some(Spanned { value: total, span: origin }) = group.out_of
            && sum > total * (1.0 + 1e-9)
        {
            let sum = number(sum);
            let luck = self.plan.context.luck;
            let message =
                format!("at luck {luck} the weights add up to {sum}, more than \"out_of\": {total}");
            return Err(Fault::new(Code::OverfullTable, origin, message)
                .help("lower the weights, or cap the formula or \"luck_scale\" that raises them"));
        }
        Ok(())
    }

    /// The formula's result, or 1 for a literal. The caller applies the factor, after clamping.
    fn number(&mut self, number: &Number, key: &str) -> Result<f64, Box<Fault>> {
        let Some(formula) = &number.formula else { return Ok(1.0) };
        finite_number(&self.evaluate(formula)?, key, formula.origin)
    }

    fn quantity(&mut self, amount: &Amount, key: &'static str, most: u64) -> Result<Quantity, Box<Fault>> {
        Ok(match amount {
            &Amount::Range(min, max) if min == max => Quantity::Fixed(min),
            &Amount::Range(min, max) => {
                Quantity::Drawn { least: min, choice: Choice::Uniform(max - min + 1) }
            }
            Amount::Formula(formula) if formula.effects.draws => {
                Quantity::Scripted(self.add_site(Site::Amount { formula: (**formula).clone(), key, most }))
            }
            Amount::Formula(formula) => {
                let value = self.evaluate(formula)?;
                Quantity::Fixed(whole_number(&value, key, most, formula.origin)?)
            }
        })
    }

    pub(super) fn evaluate(&mut self, formula: &Formula) -> Result<Value, Box<Fault>> {
        self.plan.context.evaluate(formula, &self.holdings, &mut self.plan.facts)
    }

    fn shared_slot(&mut self, kind: SlotKind, id: &Arc<str>) -> SlotId {
        let key = (kind, id.clone());
        if let Some(slot) = self.slots.get(&key) {
            return *slot;
        }
        let slot = self.add_slot(kind, id);
        self.slots.insert(key, slot);
        slot
    }
}
