//! Turns rows into a plan, by evaluating everything that does not draw.

use std::sync::Arc;

use lootsmith_diagnostics::Code;
use lootsmith_diagnostics::wording::number;
use rustc_hash::FxHashMap;

use super::minecraft::MinecraftBinder;
use super::numbers::{finite_number, whole_number};
use super::{
    Closure, Gate, Group, NodeId, Plan, PlanNode, Quantity, Site, SiteId, Slot, SlotId, SlotKind, Work,
    shares,
};
use crate::dice::{Choice, Weights};
use crate::model::{
    Amount, Call, Fault, Inputs, Mode, Model, Number, Once, Row, Source, StatusId, TableId, Time, limits,
};
use crate::player::Player;
use crate::script::{Context, Holdings};
use crate::{model, player};

/// Everything that is read once, when an event fires.
#[derive(Clone, Copy)]
pub struct BindInputs<'a> {
    pub inputs: &'a Inputs,
    pub player: &'a Player,
    pub statuses: &'a [(StatusId, u64)],
    /// Timed patches apply only with a time.
    pub at: Option<Time>,
}

impl Plan {
    pub fn bind(model: &Arc<Model>, table: TableId, moment: BindInputs<'_>) -> Self {
        let holdings = Holdings::new(model, moment.player, moment.statuses);
        let luck = player::luck(model, moment.inputs.luck(), moment.statuses, Some(table));
        let mut facts = Vec::new();
        let plan = Self {
            context: Context::new(model, Some(table), luck, moment.inputs, &holdings, &mut facts),
            table,
            nodes: Vec::new(),
            root: 0,
            tables: FxHashMap::default(),
            slots: Vec::new(),
            sites: Vec::new(),
            status_hooks: Vec::new(),
            facts,
            unknowns: Vec::new(),
        };
        let slots = FxHashMap::default();
        let mut binder = Binder {
            model,
            minecraft: MinecraftBinder::new(&plan.context),
            plan,
            holdings,
            at: moment.at,
            slots,
            scripted: Vec::new(),
            all_queued: false,
        };
        binder.plan.root = binder.table(table);
        for &(id, _) in moment.statuses {
            let status = &model.statuses[id];
            if let Some(hook) = status.hook.as_ref().filter(|_| status.applies_to(table)) {
                let site = binder.call(Site::Hook, hook);
                binder.plan.status_hooks.push((id, site));
            }
        }
        while let Some(table) = binder.scripted.pop() {
            binder.table(table);
        }
        binder.plan
    }
}

/// The front end has ruled out cycles and over-deep chains among `table` rows, so this recursion ends.
pub(super) struct Binder<'a> {
    pub model: &'a Model,
    pub plan: Plan,
    pub minecraft: MinecraftBinder,
    holdings: Arc<Holdings>,
    at: Option<Time>,
    slots: FxHashMap<(SlotKind, Arc<str>), SlotId>,
    /// Tables that scripts may roll. They wait their turn, since they may lead back to one being bound.
    scripted: Vec<TableId>,
    all_queued: bool,
}

impl<'a> Binder<'a> {
    pub(super) fn table(&mut self, table: TableId) -> NodeId {
        if let Some(node) = self.plan.tables.get(&table) {
            return *node;
        }
        let node = self.row(self.model.tables[table].root_at(self.at));
        self.plan.tables.insert(table, node);
        node
    }

    /// A node always comes after its children.
    fn row(&mut self, row: &'a Arc<Row>) -> NodeId {
        if row.minecraft_rules().is_some() {
            return self.minecraft_row(row, &[]);
        }
        let mut node = PlanNode::open(row);
        node.gate = self.gates(row, &mut node).unwrap_or_else(Gate::Broken);
        if matches!(node.gate, Gate::Open) {
            node.work = self.work(row, &mut node).unwrap_or_else(Work::Fail);
        }
        self.push(node)
    }

    pub(super) fn push(&mut self, node: PlanNode) -> NodeId {
        self.plan.nodes.push(node);
        self.plan.nodes.len() - 1
    }

    fn gates(&mut self, row: &Row, node: &mut PlanNode) -> Result<Gate, Box<Fault>> {
        let (rules, luck) = (row.rules(), self.plan.context.luck);
        let closed = |origin, reason| Ok(Gate::Closed(Box::new(Closure { origin, reason })));
        if let Some(when) = &rules.when
            && !self.plan.context.test(when, &self.holdings, &mut self.plan.facts)?
        {
            return closed(when.origin, self.plan.context.why_false(when));
        }
        if let Some((needed, origin)) = rules.require_luck.filter(|(needed, _)| luck < *needed) {
            return closed(origin, format!("require_luck is {needed}, and luck is {luck}"));
        }
        if let Some(chance) = &row.chance {
            node.chance = (self.number(chance, "chance")?.clamp(0.0, 1.0) * chance.factor).min(1.0);
        }
        let weight = self.number(&row.weight, "weight")?.max(0.0) * row.weight.factor;
        node.weight = weight * (1.0 + row.luck_scale * luck).max(0.0);
        if node.weight.is_nan() || node.weight > 1e300 {
            return Err(Fault::new(
                Code::Limit,
                row.weight.origin,
                format!("this weight is too large at luck {luck}"),
            ));
        }
        if let Some(id) = &rules.state_id {
            node.once = rules.once.map(|(once, _)| match once {
                Once::Event => self.slot(SlotKind::OncePerEvent, id),
                Once::Player => self.slot(SlotKind::OncePerPlayer, id),
            });
            node.pity = rules.pity.map(|pity| (self.slot(SlotKind::Pity, id), pity));
        }
        Ok(Gate::Open)
    }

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
        node.fallback = rules.fallback.as_ref().map(|fallback| self.row(fallback));
        node.hook = rules.hook.as_ref().map(|hook| self.call(Site::Hook, hook));
        Ok(match &row.source {
            Source::Nothing => Work::Nothing,
            Source::Item(item) => Work::Item(*item),
            Source::Table(table) => Work::Table(*table, self.table(*table)),
            Source::Script(call) => Work::Script(self.call(Site::Script, call)),
            Source::Rows(group) => Work::Group(Box::new(self.group(group)?)),
            Source::Unknown(what) => {
                self.plan.unknowns.push((what.clone(), row.origin));
                Work::Nothing
            }
        })
    }

    fn group(&mut self, rows: &'a model::Group) -> Result<Group, Box<Fault>> {
        let children: Vec<_> = rows.rows.iter().map(|row| self.row(row)).collect();
        let out_of = rows.out_of.map(|(total, _)| total);
        let mut group = Group { mode: rows.mode, children, out_of, distinct: rows.distinct, fixed: None };
        if rows.mode != Mode::Weighted {
            return Ok(group);
        }
        let (mut weights, mut varies) = (Vec::with_capacity(group.children.len() + 1), rows.distinct);
        for &child in &group.children {
            let node = &mut self.plan.nodes[child];
            match &node.gate {
                Gate::Broken(fault) => return Err(fault.clone()),
                Gate::Open if rows.distinct => {
                    node.taken = Some(self.plan.slots.len());
                    self.plan.slots.push(Slot { kind: SlotKind::Taken, id: "".into() });
                }
                _ => {}
            }
            varies |= node.chance < 1.0 || node.once.is_some() || node.pity.is_some();
            weights.push(node.weight);
        }
        let sum: f64 = weights.iter().sum();
        if let Some((total, origin)) = rows.out_of.filter(|(total, _)| sum > total * (1.0 + 1e-9)) {
            let (sum, luck) = (number(sum), self.plan.context.luck);
            let message =
                format!("at luck {luck} the weights add up to {sum}, more than \"out_of\": {total}");
            return Err(Fault::new(Code::OverfullTable, origin, message)
                .help("lower the weights, or cap the formula or \"luck_scale\" that raises them"));
        }
        if !varies {
            weights.push(if sum > 0.0 { shares::unclaimed(sum, out_of) } else { 1.0 });
            group.fixed = Weights::new(weights).map(Arc::new);
        }
        Ok(group)
    }

    /// The formula's result, or 1 for a literal. The caller applies the factor, after clamping.
    fn number(&mut self, number: &Number, key: &str) -> Result<f64, Box<Fault>> {
        let Some(formula) = &number.formula else { return Ok(1.0) };
        let value = self.plan.context.evaluate(formula, &self.holdings, &mut self.plan.facts)?;
        finite_number(&value, key, formula.origin)
    }

    fn quantity(&mut self, amount: &Amount, key: &'static str, most: u64) -> Result<Quantity, Box<Fault>> {
        Ok(match amount {
            &Amount::Range(min, max) if min == max => Quantity::Fixed(min),
            &Amount::Range(min, max) => Quantity::Drawn(min, Choice::Uniform(max - min + 1)),
            Amount::Formula(formula) if formula.effects.draws => {
                Quantity::Scripted(self.site(Site::Amount((**formula).clone(), key, most)))
            }
            Amount::Formula(formula) => {
                let value = self.plan.context.evaluate(formula, &self.holdings, &mut self.plan.facts)?;
                Quantity::Fixed(whole_number(&value, key, most, formula.origin)?)
            }
        })
    }

    fn call(&mut self, site: fn(Call) -> Site, call: &Call) -> SiteId {
        let rolls = &call.effects.rolls;
        self.scripted.extend(rolls.named.iter().map(|(table, _)| *table));
        if rolls.computed && !std::mem::replace(&mut self.all_queued, true) {
            self.scripted.extend(self.model.tables.ids());
        }
        self.site(site(call.clone()))
    }

    fn site(&mut self, site: Site) -> SiteId {
        self.plan.sites.push(site);
        self.plan.sites.len() - 1
    }

    fn slot(&mut self, kind: SlotKind, id: &Arc<str>) -> SlotId {
        *self.slots.entry((kind, id.clone())).or_insert_with(|| {
            self.plan.slots.push(Slot { kind, id: id.clone() });
            self.plan.slots.len() - 1
        })
    }
}
