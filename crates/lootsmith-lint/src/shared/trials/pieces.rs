//! The pieces of code in a pack.

use indexmap::IndexMap;
use lootsmith_core::analysis::input_points::InputValues;
use lootsmith_core::model::{Call, Formula, Limit, Number, PropertyId, Row, Source, StatusId, limits};
use lootsmith_core::{ItemId, Model, TableId, Value};

use super::places::{Place, Places};
use crate::pack::Pack;
use crate::shared::rows::{has_out_of, reads_luck};

/// For one script.
const MOST_EVENTS: usize = 4;

pub struct Piece<'a> {
    pub code: Code<'a>,
    pub owner: Owner<'a>,
}

#[derive(Clone, Copy)]
pub enum Code<'a> {
    When(&'a Formula),
    /// A formula that must give a number below `limit`.
    Number {
        formula: &'a Formula,
        key: &'static str,
        limit: f64,
    },
    /// A formula that must give a whole number up to `most`.
    Amount {
        formula: &'a Formula,
        key: &'static str,
        most: u64,
    },
    /// A formula that must give a value which the property allows.
    Property {
        formula: &'a Formula,
        property: PropertyId,
    },
    Script(&'a Call),
    Hook(&'a Call),
    /// The weights of this group, which must not add up to more than its `out_of`, or must be whole in a deck.
    Weights(&'a Row),
}

pub enum Owner<'a> {
    Row(Place<'a>),
    Status(StatusId),
    /// A recipe for this item.
    Recipe(ItemId),
}

/// What makes two pieces fail at the same inputs.
#[derive(PartialEq, Eq, Hash)]
enum Identity<'a> {
    Text {
        key: &'static str,
        text: &'a str,
    },
    Property {
        property: PropertyId,
        text: &'a str,
    },
    /// A piece that depends on the rows around it, with its number.
    Unique(usize),
}

/// Pieces with the same code are run on their own only once. The formulas of rows come last, since a pack
/// with very many of them uses up the budget.
pub fn grouped_by_code<'a>(pack: &Pack<'a>, places: &mut Places<'a>) -> Vec<Vec<Piece<'a>>> {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    let mut add = |code: Code<'a>, owner| {
        let identity = code.identity().unwrap_or(Identity::Unique(groups.len()));
        groups.entry(identity).or_default().push(Piece { code, owner });
    };
    for (table, _) in pack.complex_tables() {
        for place in places.in_table(table).iter() {
            for code in code_of(place.row) {
                add(code, Owner::Row(*place));
            }
        }
    }
    for (id, _, status) in pack.model.statuses.iter() {
        if let Some(hook) = &status.hook {
            add(Code::Hook(hook), Owner::Status(id));
        }
    }
    for recipe in &pack.model.recipes {
        if let Some(when) = &recipe.when {
            add(Code::When(when), Owner::Recipe(recipe.output.item));
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|group| match group[0] {
        Piece { code: Code::Script(_), .. } => 0,
        Piece { code: Code::Hook(_), .. } | Piece { owner: Owner::Recipe(_), .. } => 1,
        _ => 2,
    });
    groups
}

impl Piece<'_> {
    /// Whether the code needs nothing from the rows around it.
    pub fn runs_alone(&self) -> bool {
        !matches!(self.code, Code::Hook(_) | Code::Weights(_))
    }

    pub fn input_values(&self, model: &Model) -> InputValues {
        let mut values = InputValues::default();
        match self.code {
            Code::When(formula)
            | Code::Number { formula, .. }
            | Code::Amount { formula, .. }
            | Code::Property { formula, .. } => {
                values.add_code(model, &formula.effects);
            }
            Code::Script(call) | Code::Hook(call) => values.add_code(model, &call.effects),
            Code::Weights(group) => {
                for row in group.children() {
                    values.add_gates(model, row);
                }
            }
        }
        values
    }

    /// A script can read `ctx.event`. It is tried in its own table, and in those that it compares the event with.
    pub fn events_to_try(&self, model: &Model) -> Vec<Option<TableId>> {
        let Owner::Row(place) = &self.owner else { return vec![None] };
        let mut events = vec![Some(place.table)];
        if let Code::Script(call) = self.code {
            for threshold in &call.effects.thresholds {
                if threshold.subject.as_deref() == Some("event")
                    && let Limit::Literal(Value::Text(name)) = &threshold.limit
                    && let Some(event) = model.tables.find(name)
                {
                    events.push(Some(event));
                }
            }
        }
        events.truncate(MOST_EVENTS);
        events
    }
}

impl<'a> Code<'a> {
    /// Whether it runs when its row is tested, and not only when the row is chosen.
    pub fn is_tested(self) -> bool {
        matches!(self, Self::When(_) | Self::Number { key: "weight" | "chance", .. })
    }

    fn identity(self) -> Option<Identity<'a>> {
        match self {
            Self::When(formula) => Some(Identity::Text { key: "when", text: &formula.text }),
            Self::Number { formula, key, limit } if limit.is_infinite() => {
                Some(Identity::Text { key, text: &formula.text })
            }
            Self::Amount { formula, key, .. } => Some(Identity::Text { key, text: &formula.text }),
            Self::Property { formula, property } => {
                Some(Identity::Property { property, text: &formula.text })
            }
            Self::Script(call) => Some(Identity::Text { key: "script", text: &call.name }),
            Self::Number { .. } | Self::Hook(_) | Self::Weights(_) => None,
        }
    }
}

fn code_of(row: &Row) -> Vec<Code<'_>> {
    let rules = row.rules();
    let mut code = Vec::from_iter(rules.when.as_ref().map(Code::When));
    code.extend(number(&row.weight, "weight", f64::INFINITY));
    if let Some(chance) = &row.chance {
        code.extend(number(chance, "chance", f64::INFINITY));
    }
    if let Some(repeat) = &rules.repeat_chance {
        code.extend(number(repeat, "repeat_chance", 1.0 / repeat.factor));
    }
    if let Some(formula) = row.rolls.formula() {
        code.push(Code::Amount { formula, key: "rolls", most: limits::ROW_ROLLS });
    }
    if let Some(formula) = row.count.formula() {
        code.push(Code::Amount { formula, key: "count", most: limits::COUNT });
    }
    for assignment in &rules.properties {
        if let Some(formula) = assignment.formula() {
            code.push(Code::Property { formula, property: assignment.property });
        }
    }
    if let Source::Script(call) = &row.source {
        code.push(Code::Script(call));
    }
    code.extend(rules.hook.as_ref().map(Code::Hook));
    let may_vary = |row: &Row| reads_luck(row) || row.formulas().next().is_some();
    if (has_out_of(row) || row.deck().is_some()) && row.children().iter().any(|child| may_vary(child)) {
        code.push(Code::Weights(row));
    }
    code
}

fn number<'a>(number: &'a Number, key: &'static str, limit: f64) -> Option<Code<'a>> {
    Some(Code::Number { formula: number.formula.as_deref()?, key, limit })
}
