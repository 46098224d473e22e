//! One table: its odds and its rows.

use lootsmith_answers::loot::{
    CustomItemRate, assumptions, describe_method, input_values, note_on_missing_values,
};
use lootsmith_core::TableId;
use lootsmith_core::analysis::row_tree::RowTree;
use lootsmith_core::model::{Reach, Unknown};
use lootsmith_core::odds::caveats::Caveat;
use lootsmith_core::odds::{Answer, Method, Rate, Summary};
use lootsmith_load::Loaded;
use serde::{Serialize, Serializer};

use super::caveats::PlacedCaveat;
use super::findings::Findings;
use super::places::place;
use super::report::Report;
use super::rows::RowDetails;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TableDetails {
    place: String,
    /// The inputs that the table reads.
    inputs: Vec<String>,
    assumptions: Vec<String>,
    /// Some of the caveats, as plain text, for programs that read this field. The page shows `caveats`.
    notes: Vec<String>,
    caveats: Vec<PlacedCaveat>,
    /// The items that the rows name, even if they do not drop with these inputs.
    items: Vec<String>,
    evolves: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    fresh: Option<OddsSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    long_run: Option<OddsSummary>,
    rows: RowDetails,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows_method: Option<Method>,
    /// Whether the table is made for `with`, so that its rows' chances are for one stack.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    per_stack: bool,
    /// Minecraft's named and custom items.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variants: Vec<CustomItemRate>,
    /// The places outside the tables that roll this one, in words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    used_by: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct OddsSummary {
    method: Method,
    /// The method and its margin of error, in words.
    how: String,
    items: Vec<CompactRate>,
    empty: f64,
    failure: f64,
    /// The mean of what the drops are worth.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value_note: Option<String>,
    unknowns: Vec<String>,
    faults: Findings,
}

/// It is written as `[id, chance, mean]`, which keeps the page of a large pack small.
struct CompactRate {
    id: String,
    rate: Rate,
}

impl TableDetails {
    pub fn new(report: &Report<'_>, table: TableId) -> Self {
        let pack = report.pack;
        let model = &pack.model;
        let question = report.question(table);
        let odds = report.odds(table);
        let tree = RowTree::of(&question);
        let reach = Reach::of(model, [table]);
        Self {
            place: place(pack, model.tables[table].origin),
            inputs: input_values(&question).into_keys().collect(),
            assumptions: assumptions(&question, None),
            notes: notes(report.caveats(table)),
            caveats: PlacedCaveat::all(report, table),
            items: reach.items.iter().map(|item| model.items.name(*item).to_owned()).collect(),
            evolves: odds.evolves,
            fresh: odds.fresh.as_ref().map(|answer| OddsSummary::new(pack, answer)),
            long_run: odds.long_run.as_ref().map(|answer| OddsSummary::new(pack, answer)),
            rows: RowDetails::of_root(model, &tree.root),
            rows_method: tree.method,
            per_stack: tree.is_per_stack,
            variants: report.custom_items(table, |_| true),
            used_by: model
                .uses_of(table)
                .map(|found| format!("{} {}", found.kind, place(pack, found.origin)))
                .collect(),
        }
    }
}

impl OddsSummary {
    fn new(pack: &Loaded, answer: &Answer<Summary>) -> Self {
        let summary = &answer.value;
        let items = summary
            .items
            .iter()
            .map(|(item, rate)| CompactRate { id: pack.model.items.name(*item).to_owned(), rate: *rate });
        let unknowns = answer
            .unknowns
            .iter()
            .map(|Unknown { what, origin }| format!("{what} ({})", place(pack, *origin)));
        Self {
            method: answer.method,
            how: describe_method(answer),
            items: items.collect(),
            empty: summary.empty,
            failure: summary.failure,
            value: summary.mean_value(&pack.model).filter(|_| !summary.items.is_empty()),
            value_note: note_on_missing_values(&pack.model, summary),
            unknowns: unknowns.collect(),
            faults: Findings::of_faults(pack, &answer.faults),
        }
    }
}

impl Serialize for CompactRate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.id, self.rate.chance, self.rate.mean).serialize(serializer)
    }
}

fn notes(caveats: &[Caveat]) -> Vec<String> {
    let mut notes = Vec::new();
    if caveats.contains(&Caveat::TimedPatchesLeftOut) {
        notes.push("Timed patches change this table. These figures are without them.".to_owned());
    }
    if caveats.contains(&Caveat::LimitsMayBePassed) {
        notes.push("An event here can pass a limit and fail. These figures assume no limit.".to_owned());
    }
    for caveat in caveats {
        if matches!(caveat, Caveat::UntestedInputValue(_)) {
            notes.push(format!("Note: {caveat}"));
        }
    }
    notes
}
