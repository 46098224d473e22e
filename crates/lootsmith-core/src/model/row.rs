//! Rows. A table is a tree of them.

use std::sync::Arc;

use lootsmith_diagnostics::{Span, Spanned};

use super::assignment::Assignment;
use super::code::{Call, Effects, Formula};
use super::minecraft::MinecraftRules;
use super::number::{Amount, Number};
use super::pity::Pity;
use super::registry::{ItemId, TableId};

#[derive(Clone, Debug)]
pub struct Row {
    pub origin: Span,
    pub source: Source,
    pub weight: Number,
    pub luck_scale: f64,
    pub require_luck: Option<Spanned<f64>>,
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
    /// The row has no `when`, `once`, pity, fallback or hook, and all rows under it are Minecraft rows too.
    ///
    /// Its `chance`, `luck_scale`, `require_luck`, `rolls` and `count` must keep their defaults, and its weight must
    /// be a literal. Conditions, quality, the pool's rolls and modifiers do those jobs. If a front end breaks
    /// one of these rules, binding reports the row as unknown content.
    Minecraft(MinecraftRules),
}

/// The optional parts of a row in Lootsmith's own format.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub id: Option<Arc<str>>,
    pub when: Option<Formula>,
    pub once: Option<Spanned<Once>>,
    pub pity: Option<Pity>,
    /// The id under which `once` and pity are kept.
    pub state_id: Option<Arc<str>>,
    pub repeat_chance: Option<Number>,
    pub fallback: Option<Arc<Row>>,
    /// In the order in which they are drawn.
    pub properties: Vec<Assignment>,
    /// Rolled for each stack, to give it more properties. Nothing under it drops an item, has a hook or a `count`,
    /// grants a status, or keeps player state.
    pub with: Option<Arc<Row>>,
    pub hook: Option<Call>,
    /// The patch that last changed or added this row.
    pub patched_by: Option<Span>,
}

static NO_RULES: Rules = Rules {
    id: None,
    when: None,
    once: None,
    pity: None,
    state_id: None,
    repeat_chance: None,
    fallback: None,
    properties: Vec::new(),
    with: None,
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
            require_luck: None,
            chance: None,
            rolls: Amount::ONE,
            count: Amount::ONE,
            rules: None,
        }
    }

    pub fn with_minecraft_rules(origin: Span, source: Source, rules: MinecraftRules) -> Self {
        Self { rules: Some(Box::new(RuleSet::Minecraft(rules))), ..Self::new(origin, source) }
    }

    /// Lootsmith's rules. They are all empty for a Minecraft row.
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

    /// Whether the row sets a field that has no meaning under Minecraft's rules.
    pub(crate) fn has_lootsmith_fields(&self) -> bool {
        self.chance.is_some()
            || self.uses_luck()
            || self.weight.formula.is_some()
            || self.rolls.literal() != Amount::ONE.literal()
            || self.count.literal() != Amount::ONE.literal()
    }

    /// Whether it has any of the optional parts, or `require_luck`.
    pub fn has_rules(&self) -> bool {
        self.rules.is_some() || self.require_luck.is_some()
    }

    /// Whether it has `luck_scale` or `require_luck`. Its formulas may read luck too.
    pub fn uses_luck(&self) -> bool {
        self.luck_scale != 0.0 || self.require_luck.is_some()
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

    /// Its children, its `fallback` and its `with`.
    pub fn inner_rows(&self) -> impl Iterator<Item = &Arc<Row>> {
        let rules = self.rules();
        self.children().iter().chain(&rules.fallback).chain(&rules.with)
    }

    /// Whether it has `properties` or `with`.
    pub fn gives_properties(&self) -> bool {
        let rules = self.rules();
        !rules.properties.is_empty() || rules.with.is_some()
    }

    pub fn deck(&self) -> Option<&Deck> {
        match &self.source {
            Source::Rows(group) => group.deck.as_deref(),
            _ => None,
        }
    }

    /// The ids of its own state: that of its `once` and pity, and that of its deck.
    pub fn state_ids(&self) -> impl Iterator<Item = &Arc<str>> {
        self.rules().state_id.iter().chain(self.deck().map(|deck| &deck.id))
    }

    /// Visits this row and all the rows inside it, parents first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Row)) {
        visit(self);
        for row in self.inner_rows() {
            row.walk(visit);
        }
    }

    /// The script and the hook that this row names.
    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        let script = if let Source::Script(call) = &self.source { Some(&**call) } else { None };
        script.into_iter().chain(&self.rules().hook)
    }

    /// Those of its formulas, and then those of its script and hook.
    pub fn effects(&self) -> impl Iterator<Item = &Effects> {
        let of_formulas = self.formulas().map(|formula| &*formula.effects);
        of_formulas.chain(self.calls().map(|call| &*call.effects))
    }

    /// The items that this row drops without a script.
    pub fn direct_items(&self) -> impl Iterator<Item = ItemId> {
        let own = if let Source::Item(item) = self.source { Some(item) } else { None };
        let replacements: &[ItemId] = self.minecraft_rules().map_or(&[], |rules| &rules.becomes);
        own.into_iter().chain(replacements.iter().copied())
    }

    /// The items that this row itself names, or that its script and hook name.
    pub fn own_items(&self) -> impl Iterator<Item = ItemId> {
        let named_by_scripts = self.calls().flat_map(|call| call.effects.drops.ids());
        self.direct_items().chain(named_by_scripts)
    }

    /// The tables that this row itself names, or that its script and hook name.
    pub fn rolled_tables(&self) -> impl Iterator<Item = TableId> {
        let own = if let Source::Table(table) = self.source { Some(table) } else { None };
        let named_by_scripts = self.calls().flat_map(|call| call.effects.rolls.ids());
        own.into_iter().chain(named_by_scripts)
    }

    /// The formulas of this row, without those of the rows under it.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let rules = self.rules();
        let formulas = [
            self.weight.formula.as_deref(),
            self.chance.as_ref().and_then(|chance| chance.formula.as_deref()),
            rules.repeat_chance.as_ref().and_then(|chance| chance.formula.as_deref()),
            self.rolls.formula(),
            self.count.formula(),
            rules.when.as_ref(),
        ];
        formulas.into_iter().flatten().chain(rules.properties.iter().filter_map(Assignment::formula))
    }
}

/// What a row yields when it runs.
#[derive(Clone, Debug)]
pub enum Source {
    Nothing,
    Item(ItemId),
    Table(TableId),
    Script(Box<Call>),
    Rows(Box<Group>),
    /// The row has `properties` in place of a source. It does something only under `with`.
    Properties,
    /// Content that cannot be known from the files, described for a person.
    Unknown(Arc<str>),
}

#[derive(Clone, Debug, Default)]
pub struct Group {
    pub mode: Mode,
    pub rows: Vec<Arc<Row>>,
    pub out_of: Option<Spanned<f64>>,
    pub distinct: bool,
    /// It is there if and only if the mode is [`Mode::Deck`].
    pub deck: Option<Box<Deck>>,
}

/// The ids under which a player keeps the cards that were drawn.
#[derive(Clone, Debug)]
pub struct Deck {
    /// No other deck has it.
    pub id: Arc<str>,
    /// One for each row of the group. They all differ.
    pub card_ids: Vec<Arc<str>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// One open row is chosen by weight.
    #[default]
    Weighted,
    /// Every open row runs.
    Each,
    /// The first open row runs.
    First,
    /// One open card is drawn and not put back. A row's weight is its number of cards.
    Deck,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Once {
    Event,
    Player,
}
