//! The answer of `odds`.

mod item;
mod point;
mod sweep;

use lootsmith_core::Fault;
use lootsmith_core::model::Pattern;
use lootsmith_core::odds::caveats::Caveat;
use lootsmith_core::odds::{Allowance, Answer, CustomItem, Question, Rate, Unanswerable};
use lootsmith_source::{Located, Sources};
use serde::Serialize;

use super::CustomItemRate;

pub use item::{CountChance, ItemOdds};
pub use point::{PointAnswers, PointOdds};
pub use sweep::{Sweep, SweepPoint, SweepRequest};

use super::assumptions::{InputValues, input_values};
use super::notes::note;
use super::selection::Selection;
use super::tries::{TRIES_CHANCES, Tries};
use super::value::{TableValue, notes_on_value};
use crate::check::locate_faults;

pub struct OddsRequest<'a> {
    pub question: Question<'a>,
    /// Its `item` also gets its counts and tries.
    pub selection: Selection,
    /// Also gives the chance that one event drops all of these, unless the list is empty.
    pub all_of: Vec<Pattern>,
    pub wants_value_per_hour: bool,
    pub sweep: Option<SweepRequest>,
}

#[derive(Serialize)]
pub struct OddsAnswer {
    #[serde(flatten)]
    pub point: PointOdds,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<TableValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<ItemOdds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sweep: Option<Sweep>,
    /// Minecraft's named and custom items. With an `item`, only those of its items.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variants: Vec<CustomItemRate>,
    pub inputs: InputValues,
    pub notes: Vec<String>,
    pub diagnostics: Vec<Located>,
    /// One rate for each of the request's `all_of`. `None` if they are plain ids, whose rates are in `point`.
    #[serde(skip)]
    pub each_of_all: Option<Answer<Vec<Rate>>>,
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
        let model = question.model;
        // The whole answer is refused if too little is left for the rest.
        let asks_more = request.selection.pattern(model).is_some() || !request.all_of.is_empty();
        let summary = question.with_allowance(&allowance.for_one_of(if asks_more { 2 } else { 1 })).odds()?;
        let answers = PointAnswers::compute(request, question, summary)?;
        let mut caveats = caveats(request, question, &answers);
        let mut notes = json_notes(&caveats);
        let value = TableValue::new(question, &answers.summary.value, request.wants_value_per_hour);
        if let Some(value) = &value {
            notes.extend(notes_on_value(question, &answers.summary.value, value));
        }

        let mut item = None;
        if let Some(pattern) = &request.selection.item
            && let Some(rate) = &answers.item
        {
            let counts = question.counts(pattern)?;
            let tries = question.tries(pattern, &TRIES_CHANCES).ok();
            // The tries are about many events, so they can have caveats that one event does not have.
            for caveat in tries.iter().flat_map(|tries| question.quick_caveats(tries)) {
                if !caveats.contains(&caveat) {
                    caveats.push(caveat);
                }
            }
            item = Some(ItemOdds::new(pattern, rate.value, &counts, tries.as_ref().map(Tries::new)));
        }
        let are_plain_ids = request.all_of.iter().all(|pattern| pattern.only_id().is_some());
        let each_of_all = if are_plain_ids { None } else { question.rates(&request.all_of).ok() };
        let sweep = match &request.sweep {
            Some(sweep) => Some(Sweep::compute(request, question, sweep, sources)?),
            None => None,
        };

        let is_wanted = |custom: &CustomItem| {
            request.selection.item.as_ref().is_none_or(|pattern| pattern.may_match(custom.item))
        };
        let variants = match question.custom_items().transpose()? {
            Some(custom_items) => CustomItemRate::list(model, &custom_items, is_wanted),
            None => Vec::new(),
        };
        let faults = all_faults(&answers, sweep.as_ref());
        Ok(Self {
            value,
            point: PointOdds::new(question, answers, &caveats, sources),
            item,
            sweep,
            variants,
            inputs: input_values(question),
            notes,
            diagnostics: locate_faults(&faults, sources),
            each_of_all,
            faults,
        })
    }
}

fn caveats(request: &OddsRequest<'_>, question: &Question<'_>, answers: &PointAnswers) -> Vec<Caveat> {
    let mut patterns = Vec::from_iter(request.selection.pattern(question.model));
    patterns.extend(request.all_of.iter().filter(|pattern| pattern.only_id().is_none()).cloned());
    let mut caveats = question.caveats_about_all(&patterns, request.selection.by, &answers.summary);
    caveats.extend(answers.caveat_of_all(question));
    for caveat in answers
        .unknowns()
        .map(|unknown| Caveat::UnknownContent { what: unknown.what.clone(), origin: unknown.origin })
    {
        if !caveats.contains(&caveat) {
            caveats.push(caveat);
        }
    }
    caveats
}

fn json_notes(caveats: &[Caveat]) -> Vec<String> {
    // The answer lists unknown content itself, with its place.
    caveats.iter().filter(|caveat| !caveat.is_unknown_content()).map(note).collect()
}

/// A fault that several answers have, such as the points of a sweep, is listed once.
fn all_faults(answers: &PointAnswers, sweep: Option<&Sweep>) -> Vec<Fault> {
    let mut faults = answers.summary.faults.clone();
    let points = sweep.iter().flat_map(|sweep| &sweep.points);
    for fault in answers.faults().chain(points.flat_map(|point| point.point.answers.faults())) {
        if faults.iter().all(|known| known.origin != fault.origin) {
            faults.push(fault.clone());
        }
    }
    faults
}
