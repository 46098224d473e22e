//! The answer of `odds`.

mod item;
mod sweep;

use lootsmith_core::odds::caveats::Caveat;
use lootsmith_core::odds::{Allowance, Answer, Question, Summary, Unanswerable};
use lootsmith_core::{Fault, ItemId};
use lootsmith_source::{Located, Sources};
use serde::Serialize;

pub use item::{CountChance, ItemOdds};
pub use sweep::{Sweep, SweepPoint, SweepRequest};

use super::assumptions::{InputValues, input_values};
use super::notes::note;
use super::odds::Odds;
use super::tries::{TRIES_CHANCES, Tries};
use crate::check::locate_faults;

pub struct OddsRequest<'a> {
    pub question: Question<'a>,
    /// Also gives this item's counts and tries.
    pub item: Option<ItemId>,
    /// Also gives the chance that one event drops all of these, unless the list is empty.
    pub all_of: Vec<ItemId>,
    pub sweep: Option<SweepRequest>,
}

#[derive(Serialize)]
pub struct OddsAnswer {
    /// Its method and error also cover `all`.
    #[serde(flatten)]
    pub odds: Odds,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub all: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<ItemOdds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sweep: Option<Sweep>,
    pub inputs: InputValues,
    pub notes: Vec<String>,
    pub diagnostics: Vec<Located>,

    /// The engine's form of `odds`.
    #[serde(skip)]
    pub summary: Answer<Summary>,
    /// The engine's form of `all`.
    #[serde(skip)]
    pub all_of: Option<Answer<f64>>,
    /// The engine's form of `diagnostics`.
    #[serde(skip)]
    pub faults: Vec<Fault>,
}

impl OddsAnswer {
    pub fn compute(
        request: &OddsRequest<'_>,
        allowance: &Allowance,
        sources: &Sources,
    ) -> Result<Self, Unanswerable> {
        let question = &request.question.with_allowance(allowance);
        // The whole answer is refused if too little is left for the counts or for all the items.
        let asks_more = request.item.is_some() || !request.all_of.is_empty();
        let summary = question.with_allowance(&allowance.for_one_of(if asks_more { 2 } else { 1 })).odds()?;
        let all_of = sweep::all_of(question, &request.all_of)?;
        let mut caveats = question.caveats_about(request.item, &summary);
        caveats.extend(sweep::caveat_of_all(question, all_of.as_ref()));
        let notes = json_notes(&caveats);

        let mut item_odds = None;
        if let Some(item) = request.item {
            let counts = question.counts(item)?;
            let tries = question.tries(item, &TRIES_CHANCES).ok();
            // The tries are about many events, so they can have caveats that one event does not have.
            for caveat in tries.iter().flat_map(|tries| question.quick_caveats(tries)) {
                if !caveats.contains(&caveat) {
                    caveats.push(caveat);
                }
            }
            item_odds = Some(ItemOdds::new(question.model, item, &counts, tries.as_ref().map(Tries::new)));
        }

        let sweep = match &request.sweep {
            Some(sweep) => Some(Sweep::compute(question, sweep, &request.all_of, sources)?),
            None => None,
        };

        let mut odds = Odds::new(question.model, &summary, &caveats, sources);
        if let Some(all_of) = &all_of {
            odds.cover(all_of);
        }
        let faults = all_faults(&summary, sweep.as_ref());
        Ok(Self {
            odds,
            all: all_of.as_ref().map(|all_of| all_of.value),
            item: item_odds,
            sweep,
            inputs: input_values(question),
            notes,
            diagnostics: locate_faults(&faults, sources),
            summary,
            all_of,
            faults,
        })
    }
}

fn json_notes(caveats: &[Caveat]) -> Vec<String> {
    // The answer lists unknown content itself, with its place.
    caveats.iter().filter(|caveat| !caveat.is_unknown_content()).map(note).collect()
}

/// A fault that occurs at several points of a sweep is listed once.
fn all_faults(summary: &Answer<Summary>, sweep: Option<&Sweep>) -> Vec<Fault> {
    let mut faults = summary.faults.clone();
    let points = sweep.iter().flat_map(|sweep| &sweep.points);
    for fault in points.flat_map(|point| &point.summary.faults) {
        if faults.iter().all(|known| known.origin != fault.origin) {
            faults.push(fault.clone());
        }
    }
    faults
}
