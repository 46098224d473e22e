//! The odds of all the items of a table.

use indexmap::IndexMap;
use lootsmith_core::model::Unknown;
use lootsmith_core::odds::caveats::Caveat;
use lootsmith_core::odds::{Answer, Method, Rate, Summary};
use lootsmith_core::{ItemId, Model};
use lootsmith_diagnostics::Span;
use lootsmith_diagnostics::wording::{grouped, significant};
use lootsmith_source::Sources;
use serde::Serialize;

use super::caveats::{CaveatMessage, caveat_messages};

#[derive(Clone, Debug, Serialize)]
pub struct Odds {
    pub method: Method,
    pub error: f64,
    pub empty: f64,
    pub failure: f64,
    /// By id, in the order of their definition.
    pub items: IndexMap<String, ItemRate>,
    /// For a sampled long run, how many events each player had.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sampled_events: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unknown: Vec<UnknownContent>,
    pub caveats: Vec<CaveatMessage>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ItemRate {
    #[serde(skip)]
    pub item: ItemId,
    #[serde(flatten)]
    pub rate: Rate,
}

#[derive(Clone, Debug, Serialize)]
pub struct UnknownContent {
    pub what: String,
    pub file: String,
    pub line: usize,
    #[serde(skip)]
    pub origin: Span,
}

impl UnknownContent {
    pub(super) fn new(unknown: &Unknown, sources: &Sources) -> Self {
        let text = sources.text(unknown.origin);
        Self {
            what: unknown.what.to_string(),
            file: text.path.clone(),
            line: text.line_of(unknown.origin.start) + 1,
            origin: unknown.origin,
        }
    }
}

impl Odds {
    pub fn new(model: &Model, answer: &Answer<Summary>, caveats: &[Caveat], sources: &Sources) -> Self {
        let mut items = IndexMap::new();
        for &(item, rate) in &answer.value.items {
            items.insert(model.items.name(item).to_owned(), ItemRate { item, rate });
        }
        let unknown = answer.unknowns.iter().map(|unknown| UnknownContent::new(unknown, sources)).collect();
        Self {
            method: answer.method,
            error: answer.error,
            empty: answer.value.empty,
            failure: answer.value.failure,
            items,
            sampled_events: answer.sampled_events,
            unknown,
            caveats: caveat_messages(caveats),
        }
    }

    /// Makes the method, the error and the unknown content hold for another answer too, if there is one.
    pub(super) fn cover<T>(&mut self, other: Option<&Answer<T>>, sources: &Sources) {
        let Some(other) = other else { return };
        self.method = self.method.max(other.method);
        self.error = self.error.max(other.error);
        for unknown in &other.unknowns {
            if !self.unknown.iter().any(|known| known.origin == unknown.origin && known.what == *unknown.what)
            {
                self.unknown.push(UnknownContent::new(unknown, sources));
            }
        }
    }

    /// The rate is zero for an item that cannot drop.
    pub fn rate(&self, id: &str) -> Rate {
        self.items.get(id).map(|item| item.rate).unwrap_or_default()
    }
}

/// Says how an answer was reached, and how far off it may be.
pub fn describe_method<T>(answer: &Answer<T>) -> String {
    match answer.method {
        Method::Exact => "exact".to_owned(),
        Method::Bounded => {
            let unexplored = significant(answer.error, 2);
            format!("bounded: these are lower bounds, and {unexplored} of the probability is unexplored")
        }
        Method::Sampled => {
            let error = significant(answer.error * 100.0, 2);
            let mut text = format!("sampled: these are estimates, within ±{error}% at 95%");
            if let Some(events) = answer.sampled_events {
                text += &format!(", and tell nothing past a player's first {} events", grouped(events));
            }
            text
        }
        Method::Partial => "partial: some content cannot be known from the files".to_owned(),
    }
}

/// The name that players see. It is empty if the item has only an id.
pub fn display_name(model: &Model, item: ItemId) -> String {
    model.items[item].name.clone().unwrap_or_default()
}
