//! The tree of a table's rows, each with its chance and its rules in words.

use std::collections::HashMap;
use std::sync::Arc;

use lootsmith_core::Model;
use lootsmith_core::analysis::row_tree::{Blocked, Branch};
use lootsmith_core::model::minecraft::Role;
use lootsmith_core::model::{Amount, Mode, Number, Once, Row, Source};
use lootsmith_diagnostics::Spanned;
use lootsmith_diagnostics::wording::{number, percent};
use serde::Serialize;

use super::minecraft_words;

#[derive(Serialize)]
pub(super) struct RowDetails {
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    share: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocked: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    fallback: bool,
    rules: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rows: Vec<RowDetails>,
    #[serde(skip_serializing_if = "Option::is_none")]
    with: Option<Box<RowDetails>>,
    #[serde(flatten)]
    name: RowName,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum RowName {
    Item(String),
    Table(String),
    Label(String),
}

impl RowDetails {
    pub fn of_root(model: &Model, root: &Branch) -> Self {
        Self::new(model, root, None)
    }

    fn new(model: &Model, branch: &Branch, parent: Option<&Row>) -> Self {
        let row = &*branch.row;
        let mut rules = Vec::new();
        if parent.is_some_and(is_weighted_group) && !branch.is_fallback {
            rules.push(format!("weight {}", describe_number(&row.weight, number)));
        }
        if parent.is_some_and(|parent| parent.deck().is_some()) && !branch.is_fallback {
            rules.push(format!("cards {}", describe_number(&row.weight, number)));
        }
        rules.extend(describe_rolling(row));
        if !matches!(row.source, Source::Properties) {
            rules.extend(row.rules().properties.iter().map(|assignment| assignment.describe(model)));
        }
        rules.extend(describe_rules(row));
        if let Some(minecraft) = row.minecraft_rules() {
            rules.extend(minecraft_words::describe(model, minecraft));
        }
        Self {
            chance: branch.chance,
            share: branch.share,
            blocked: branch.blocked.as_ref().map(|blocked| describe_blocked(row, blocked)),
            fallback: branch.is_fallback,
            rules,
            rows: Self::children(model, branch),
            with: branch.with.as_ref().map(|with| Box::new(Self::new(model, with, None))),
            name: row_name(model, row),
        }
    }

    fn children(model: &Model, branch: &Branch) -> Vec<Self> {
        let row = &*branch.row;
        if !row.children().iter().any(|child| is_composite(child)) {
            return branch.children.iter().map(|child| Self::new(model, child, Some(row))).collect();
        }
        let mut branches = HashMap::new();
        for child in &branch.children {
            branches.insert(Arc::as_ptr(&child.row), child);
        }
        row.children().iter().filter_map(|entry| Self::of_entry(model, entry, row, &branches)).collect()
    }

    /// Binding flattens the composite entries of a Minecraft pool. A reader needs them back, with their conditions.
    fn of_entry(
        model: &Model,
        entry: &Arc<Row>,
        pool: &Row,
        branches: &HashMap<*const Row, &Branch>,
    ) -> Option<Self> {
        if let Some(branch) = branches.get(&Arc::as_ptr(entry)) {
            return Some(Self::new(model, branch, Some(pool).filter(|_| !is_composite(entry))));
        }
        let rules = entry.minecraft_rules().filter(|_| is_composite(entry))?;
        Some(Self {
            chance: None,
            share: None,
            blocked: None,
            fallback: false,
            rules: minecraft_words::describe(model, rules),
            rows: entry
                .children()
                .iter()
                .filter_map(|child| Self::of_entry(model, child, pool, branches))
                .collect(),
            with: None,
            name: row_name(model, entry),
        })
    }
}

fn is_composite(row: &Row) -> bool {
    row.minecraft_rules()
        .is_some_and(|rules| matches!(rules.role, Role::Alternatives | Role::Sequence | Role::Union))
}

fn describe_blocked(row: &Row, blocked: &Blocked) -> String {
    match blocked {
        // The reason has the condition's id, and the row's rules have it in words.
        Blocked::Closed { .. } if row.minecraft_rules().is_some_and(|rules| !rules.conditions.is_empty()) => {
            "closed at these inputs".to_owned()
        }
        _ => blocked.to_string(),
    }
}

fn is_weighted_group(row: &Row) -> bool {
    matches!(&row.source, Source::Rows(group) if group.mode == Mode::Weighted)
}

fn row_name(model: &Model, row: &Row) -> RowName {
    match &row.source {
        Source::Item(item) => RowName::Item(model.items.name(*item).to_owned()),
        Source::Table(table) => RowName::Table(model.tables.name(*table).to_owned()),
        Source::Rows(group) => {
            let role = row.minecraft_rules().map(|rules| &rules.role);
            let mode = match group.mode {
                _ if matches!(role, Some(Role::Alternatives)) => "only the first that passes can be picked",
                _ if matches!(role, Some(Role::Sequence)) => {
                    "those before the first that fails can be picked"
                }
                _ if matches!(role, Some(Role::Union)) => "any of these can be picked",
                Mode::Weighted => "one by weight",
                Mode::Deck => "one card of a deck",
                Mode::Each => "each on its own",
                Mode::First => "the first that is open",
            };
            match row.name() {
                Some(id) => RowName::Label(format!("{id}: {mode}")),
                None => RowName::Label(mode.to_owned()),
            }
        }
        _ => RowName::Label(row.label(model)),
    }
}

/// The keys that say how often the row is chosen, and how much it gives.
fn describe_rolling(row: &Row) -> Vec<String> {
    let mut phrases = Vec::new();
    if row.luck_scale != 0.0 {
        let percent_to_six_places = (row.luck_scale * 1e8).round() / 1e6;
        phrases.push(format!("weight {percent_to_six_places:+}% per luck"));
    }
    if let Some(minecraft) = row.minecraft_rules()
        && minecraft.quality != 0.0
    {
        phrases.push(format!("weight {:+} per luck", minecraft.quality));
    }
    if let Some(chance) = &row.chance {
        phrases.push(format!("chance {}", describe_number(chance, percent)));
    }
    if let Some(rolls) = describe_amount(&row.rolls) {
        phrases.push(format!("rolls {rolls}"));
    }
    if let Some(count) = describe_amount(&row.count) {
        phrases.push(format!("count {count}"));
    }
    phrases
}

fn describe_rules(row: &Row) -> Vec<String> {
    let rules = row.rules();
    let mut phrases = Vec::new();
    if let Some(chance) = &rules.repeat_chance {
        phrases.push(format!("repeats with {}", describe_number(chance, percent)));
    }
    if let Some(when) = &rules.when {
        phrases.push(format!("when {}", when.text));
    }
    if let Some(Spanned { value: luck, .. }) = row.require_luck {
        phrases.push(format!("needs luck {luck}"));
    }
    match rules.once.map(|once| once.value) {
        Some(Once::Event) => phrases.push("once per event".to_owned()),
        Some(Once::Player) => phrases.push("once per player".to_owned()),
        None => {}
    }
    if let Some(pity) = &rules.pity {
        if pity.ramp > 0.0 {
            phrases.push(format!("+{} a try from try {}", percent(pity.ramp), pity.ramp_from));
        }
        if let Some(attempt) = pity.certain_at {
            phrases.push(format!("certain on try {attempt}"));
        }
    }
    if let Some(hook) = &rules.hook {
        phrases.push(format!("hook {}", hook.name));
    }
    if rules.patched_by.is_some() {
        phrases.push("patched".to_owned());
    }
    phrases
}

fn describe_number(value: &Number, describe_constant: fn(f64) -> String) -> String {
    match &value.formula {
        None => describe_constant(value.factor),
        Some(formula) if value.factor == 1.0 => formula.text.to_string(),
        Some(formula) => format!("({}) × {}", formula.text, number(value.factor)),
    }
}

/// `None` for the default, which is 1.
fn describe_amount(amount: &Amount) -> Option<String> {
    match amount {
        Amount::Range(1, 1) => None,
        Amount::Range(min, max) if min == max => Some(min.to_string()),
        Amount::Range(min, max) => Some(format!("{min} to {max}")),
        Amount::Formula(formula) => Some(formula.text.to_string()),
    }
}
