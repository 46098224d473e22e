//! What scripts and formulas can read. It is fixed when an event fires.

use std::sync::Arc;

use lootsmith_diagnostics::Code;
use rustc_hash::FxHashMap;

use super::{Answers, Entry, Returned, RunState, Step};
use crate::model::inputs::LUCK;
use crate::model::{Fault, Formula, Inputs, ItemId, Model, StatusId, TableId, Value, ValueDefinition};
use crate::player::Player;

/// `None` if nothing has that name.
pub type Property = Option<Result<Value, Box<Fault>>>;

#[derive(Clone)]
pub struct Context {
    pub model: Arc<Model>,
    /// `None` outside an event, as when crafting.
    pub event: Option<TableId>,
    pub luck: f64,
    pub inputs: Inputs,
    /// A value that fails only fails what reads it.
    values: Vec<Result<Value, Box<Fault>>>,
}

impl Context {
    /// Works out the pack's values, adding to `facts` what they asked about the player.
    pub fn new(
        model: &Arc<Model>,
        event: Option<TableId>,
        luck: f64,
        inputs: &Inputs,
        holdings: &Arc<Holdings>,
        facts: &mut Vec<(Fact, u64)>,
    ) -> Arc<Self> {
        let values = Vec::with_capacity(model.values.len());
        let mut context =
            Arc::new(Self { model: model.clone(), event, luck, inputs: inputs.clone(), values });
        for (_, _, value) in model.values.iter() {
            let value = match &value.definition {
                ValueDefinition::Fixed(value) => Ok(value.clone()),
                ValueDefinition::Formula(formula) => context.evaluate(formula, holdings, facts),
            };
            Arc::make_mut(&mut context).values.push(value);
        }
        context
    }

    /// The input or value of this name.
    pub fn read(&self, name: &str) -> Property {
        match self.model.inputs.find(name) {
            Some(LUCK) => Some(Ok(Value::Float(self.luck))),
            Some(input) => Some(Ok(self.inputs.get(input).clone())),
            None => self.values.get(self.model.values.find(name)?).cloned(),
        }
    }

    /// What a script finds at `ctx.name`.
    pub fn property(&self, name: &str) -> Property {
        let event = || Ok(Value::Text(self.event.map_or("", |event| self.model.tables.name(event)).into()));
        self.read(name).or_else(|| (name == "event").then(event))
    }

    /// Evaluates a formula that does not draw.
    pub fn evaluate(
        self: &Arc<Self>,
        formula: &Formula,
        holdings: &Arc<Holdings>,
        facts: &mut Vec<(Fact, u64)>,
    ) -> Result<Value, Box<Fault>> {
        let (tape, ending) = RunState::new(self, holdings, Answers::Refuse).run(Entry::Formula(formula));
        for step in &tape.steps {
            if let Step::Ask(fact, answer) = *step
                && !facts.contains(&(fact, answer))
            {
                facts.push((fact, answer));
            }
        }
        match ending.result? {
            Returned::Value(value) => Ok(value),
            _ => Err(Fault::new(Code::FormulaResult, formula.origin, "this formula gives no value")),
        }
    }

    /// Evaluates a formula that must give true or false.
    pub fn test(
        self: &Arc<Self>,
        formula: &Formula,
        holdings: &Arc<Holdings>,
        facts: &mut Vec<(Fact, u64)>,
    ) -> Result<bool, Box<Fault>> {
        match self.evaluate(formula, holdings, facts)? {
            Value::Bool(passes) => Ok(passes),
            other => {
                let message = format!("\"when\" must be true or false, but this formula gives {other}");
                Err(Fault::new(Code::FormulaResult, formula.origin, message)
                    .help(format!("compare it with something, as in \"{} > 0\"", formula.text)))
            }
        }
    }

    pub fn why_false(&self, when: &Formula) -> String {
        format!("when \"{}\" is false{}", when.text, self.describe(&when.effects.reads))
    }

    /// These inputs and values, as ` (level = 3, luck = 0)`, or nothing if there are none.
    pub fn describe(&self, names: &[String]) -> String {
        let show = |name: &String| Some(format!("{name} = {}", self.read(name)?.ok()?));
        let values: Vec<_> = names.iter().filter_map(show).collect();
        if values.is_empty() { String::new() } else { format!(" ({})", values.join(", ")) }
    }
}

/// Something that a script can ask about the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Fact {
    Owned(ItemId),
    HasStatus(StatusId),
}

impl Fact {
    pub(crate) fn of(self, model: &Model, player: &Player, statuses: &[(StatusId, u64)]) -> u64 {
        match self {
            Self::Owned(item) => visible_count(model, item, player.owned(model.items.name(item))),
            Self::HasStatus(status) => statuses.iter().any(|(active, _)| *active == status).into(),
        }
    }
}

/// Counts that no script can tell apart are one count, so that plans and trees are shared between them.
fn visible_count(model: &Model, item: ItemId, count: u64) -> u64 {
    crate::script::host(model)
        .and_then(|scripts| scripts.owned_ceiling(item))
        .map_or(count, |most| count.min(most))
}

/// The answers to every [`Fact`], for one player at one moment.
#[derive(Debug, Default)]
pub struct Holdings(FxHashMap<Fact, u64>);

impl Holdings {
    pub fn new(model: &Model, player: &Player, statuses: &[(StatusId, u64)]) -> Arc<Self> {
        let mut answers = FxHashMap::default();
        if crate::script::host(model).is_some_and(|scripts| scripts.asks()) {
            answers.extend(player.inventory.iter().filter_map(|(name, holding)| {
                let item = model.items.find(name)?;
                Some((Fact::Owned(item), visible_count(model, item, holding.count)))
            }));
            answers.extend(statuses.iter().map(|(status, _)| (Fact::HasStatus(*status), 1)));
        }
        Arc::new(Self(answers))
    }

    pub fn answer(&self, fact: Fact) -> u64 {
        self.0.get(&fact).copied().unwrap_or(0)
    }
}
