//! The row language.

use std::any::Any;
use std::sync::Arc;

use lootsmith_diagnostics::Span;

use super::minecraft::MinecraftRules;
use super::{ItemId, Model, StatusId, TableId};

#[derive(Clone, Debug)]
pub struct Row {
    pub origin: Span,
    pub source: Source,
    pub weight: Number,
    pub luck_scale: f64,
    pub chance: Option<Number>,
    pub rolls: Amount,
    pub count: Amount,
    /// Most rows have no rules, and a large pack stays small without them.
    rules: Option<Box<RuleSet>>,
}

/// A row follows Lootsmith's rules or Minecraft's, never both.
#[derive(Clone, Debug)]
enum RuleSet {
    Lootsmith(Rules),
    /// The row and all rows under it have no `when`, `once`, pity, fallback or hook.
    Minecraft(MinecraftRules),
}

#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub id: Option<Arc<str>>,
    pub when: Option<Formula>,
    pub require_luck: Option<(f64, Span)>,
    pub once: Option<(Once, Span)>,
    pub pity: Option<Pity>,
    /// The id under which `once` and pity are kept.
    pub state_id: Option<Arc<str>>,
    pub repeat_chance: Option<Number>,
    pub fallback: Option<Arc<Row>>,
    pub hook: Option<Call>,
    /// The patch that last changed or added this row.
    pub patched_by: Option<Span>,
}

static NO_RULES: Rules = Rules {
    id: None,
    when: None,
    require_luck: None,
    once: None,
    pity: None,
    state_id: None,
    repeat_chance: None,
    fallback: None,
    hook: None,
    patched_by: None,
};

impl Row {
    pub fn new(origin: Span, source: Source) -> Self {
        Self {
            origin,
            source,
            weight: Number::fixed(origin, 1.0),
            luck_scale: 0.0,
            chance: None,
            rolls: Amount::ONE,
            count: Amount::ONE,
            rules: None,
        }
    }

    pub fn with_minecraft_rules(origin: Span, source: Source, rules: MinecraftRules) -> Self {
        Self { rules: Some(Box::new(RuleSet::Minecraft(rules))), ..Self::new(origin, source) }
    }

    /// A Minecraft row has none of these.
    pub fn rules(&self) -> &Rules {
        match self.rules.as_deref() {
            Some(RuleSet::Lootsmith(rules)) => rules,
            Some(RuleSet::Minecraft(_)) | None => &NO_RULES,
        }
    }

    /// # Panics
    /// On a Minecraft row, where these rules would have no effect. No file can cause that.
    pub fn rules_mut(&mut self) -> &mut Rules {
        let rules = self.rules.get_or_insert_with(|| Box::new(RuleSet::Lootsmith(Rules::default())));
        match &mut **rules {
            RuleSet::Lootsmith(rules) => rules,
            RuleSet::Minecraft(_) => panic!("a Minecraft row cannot have Lootsmith's rules"),
        }
    }

    pub fn minecraft_rules(&self) -> Option<&MinecraftRules> {
        match self.rules.as_deref()? {
            RuleSet::Lootsmith(_) => None,
            RuleSet::Minecraft(rules) => Some(rules),
        }
    }

    pub fn minecraft_rules_mut(&mut self) -> Option<&mut MinecraftRules> {
        match self.rules.as_deref_mut()? {
            RuleSet::Lootsmith(_) => None,
            RuleSet::Minecraft(rules) => Some(rules),
        }
    }

    pub fn minecraft(&self) -> &MinecraftRules {
        static PLAIN: std::sync::LazyLock<MinecraftRules> = std::sync::LazyLock::new(MinecraftRules::default);
        self.minecraft_rules().unwrap_or_else(|| &PLAIN)
    }

    pub fn has_rules(&self) -> bool {
        self.rules.is_some()
    }

    /// The row's `id`, or what a Minecraft row is called, such as "pool 2".
    pub fn name(&self) -> Option<&str> {
        match self.rules.as_deref()? {
            RuleSet::Lootsmith(rules) => rules.id.as_deref(),
            RuleSet::Minecraft(rules) => rules.name.as_deref(),
        }
    }

    pub fn children(&self) -> &[Arc<Row>] {
        match &self.source {
            Source::Rows(group) => &group.rows,
            _ => &[],
        }
    }

    /// Visits this row, its inline rows and their fallbacks, parents first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Row)) {
        visit(self);
        for row in self.children().iter().chain(&self.rules().fallback) {
            row.walk(visit);
        }
    }

    /// The script and the hook that this row names.
    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        let script = if let Source::Script(call) = &self.source { Some(&**call) } else { None };
        script.into_iter().chain(&self.rules().hook)
    }

    /// The items that this row drops without a script.
    pub fn direct_items(&self) -> impl Iterator<Item = ItemId> {
        let own = if let Source::Item(item) = self.source { Some(item) } else { None };
        own.into_iter()
            .chain(self.minecraft_rules().into_iter().flat_map(|minecraft| &minecraft.becomes).copied())
    }

    /// The items that this row itself names, or that its script and hook name.
    pub fn own_items(&self) -> impl Iterator<Item = ItemId> {
        self.direct_items()
            .chain(self.calls().flat_map(|call| &call.effects.drops.named).map(|(item, _)| *item))
    }

    /// The tables that this row itself names, or that its script and hook name.
    pub fn rolled_tables(&self) -> impl Iterator<Item = TableId> {
        let own = if let Source::Table(table) = self.source { Some(table) } else { None };
        own.into_iter()
            .chain(self.calls().flat_map(|call| &call.effects.rolls.named).map(|(table, _)| *table))
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let rules = self.rules();
        let numbers = [Some(&self.weight), self.chance.as_ref(), rules.repeat_chance.as_ref()];
        let amounts = [&self.rolls, &self.count].into_iter().filter_map(|amount| match amount {
            Amount::Formula(formula) => Some(&**formula),
            _ => None,
        });
        let numbers = numbers.into_iter().flatten().filter_map(|number| number.formula.as_deref());
        numbers.chain(amounts).chain(&rules.when)
    }

    /// What a person would call this row.
    pub fn label(&self, model: &Model) -> String {
        let source = match &self.source {
            Source::Nothing => "nothing".to_owned(),
            Source::Item(item) => model.items.name(*item).to_owned(),
            Source::Table(table) => format!("table {}", model.tables.name(*table)),
            Source::Script(call) => format!("script {}", call.name),
            Source::Rows(group) if group.rows.len() == 1 => "group of 1 row".to_owned(),
            Source::Rows(group) => format!("group of {} rows", group.rows.len()),
            Source::Unknown(what) => what.to_string(),
        };
        match (self.name(), &self.source) {
            (Some(id), Source::Rows(_)) => id.to_string(),
            (Some(id), _) => format!("{source} ({id})"),
            (None, _) => source,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Source {
    Nothing,
    Item(ItemId),
    Table(TableId),
    Script(Box<Call>),
    Rows(Box<Group>),
    /// Content that the files do not tell, described for a person.
    Unknown(Arc<str>),
}

#[derive(Clone, Debug, Default)]
pub struct Group {
    pub mode: Mode,
    pub rows: Vec<Arc<Row>>,
    pub out_of: Option<(f64, Span)>,
    pub distinct: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Weighted,
    Each,
    First,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Once {
    Event,
    Player,
}

/// A literal `factor`, or a formula times the `factor` that patches put on it.
#[derive(Clone, Debug)]
pub struct Number {
    pub origin: Span,
    pub factor: f64,
    pub formula: Option<Box<Formula>>,
}

impl Number {
    pub fn fixed(origin: Span, value: f64) -> Self {
        Self { origin, factor: value, formula: None }
    }

    pub fn literal(&self) -> Option<f64> {
        self.formula.is_none().then_some(self.factor)
    }
}

#[derive(Clone, Debug)]
pub enum Amount {
    /// Uniform, both ends included.
    Range(u64, u64),
    Formula(Box<Formula>),
}

impl Amount {
    pub const ONE: Self = Self::Range(1, 1);

    pub fn literal(&self) -> Option<(u64, u64)> {
        if let Self::Range(min, max) = *self { Some((min, max)) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pity {
    pub origin: Span,
    pub certain_at: Option<u64>,
    pub ramp_from: u64,
    /// 0 for no ramp.
    pub ramp: f64,
}

impl Pity {
    /// The chance on the try that follows `misses` failed ones.
    pub fn chance(&self, base: f64, misses: u64) -> f64 {
        let attempt = misses.saturating_add(1);
        if self.certain_at.is_some_and(|certain_at| attempt >= certain_at) {
            1.0
        } else if attempt >= self.ramp_from {
            (base + self.ramp * (attempt - self.ramp_from + 1) as f64).min(1.0)
        } else {
            base
        }
    }

    /// The number of misses past which further ones change nothing.
    pub fn saturation(&self) -> u64 {
        let ramp_ends =
            (self.ramp > 0.0).then(|| self.ramp_from.saturating_add((1.0 / self.ramp).ceil() as u64));
        self.certain_at.map(|at| at.saturating_sub(1)).into_iter().chain(ramp_ends).min().unwrap_or(0)
    }

    pub fn same_settings(&self, other: &Self) -> bool {
        (self.certain_at, self.ramp_from, self.ramp) == (other.certain_at, other.ramp_from, other.ramp)
    }
}

/// An expression that the script host has compiled.
#[derive(Clone, Debug)]
pub struct Formula {
    pub origin: Span,
    pub text: Arc<str>,
    pub effects: Arc<Effects>,
    /// The host's own form of it.
    pub code: Arc<dyn Any + Send + Sync>,
}

/// A script function that a row or a status names.
#[derive(Clone, Debug)]
pub struct Call {
    pub origin: Span,
    pub name: Arc<str>,
    pub effects: Arc<Effects>,
}

/// What a piece of script may do, through every function that it calls.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    pub draws: bool,
    /// Whether it asks `owned` or `has_status`.
    pub asks: bool,
    pub drops: Targets<ItemId>,
    pub rolls: Targets<TableId>,
    pub grants: Targets<StatusId>,
    /// The inputs and values that it reads.
    pub reads: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Targets<I> {
    /// Those named by a literal, each with its place.
    pub named: Vec<(I, Span)>,
    /// Whether it also computes a name, which may then be any.
    pub computed: bool,
}

impl<I> Default for Targets<I> {
    fn default() -> Self {
        Self { named: Vec::new(), computed: false }
    }
}
