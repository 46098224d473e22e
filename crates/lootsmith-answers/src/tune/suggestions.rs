//! What to offer when it is not clear which number to vary.

use std::collections::BTreeSet;

use lootsmith_core::model::{Number, ValueDefinition};
use lootsmith_diagnostics::wording::{alternatives, quoted};
use lootsmith_diagnostics::{Span, closest};
use lootsmith_format::editable::Purpose;

use super::choice::{Chooser, Varied};
use super::rows::RowId;
use super::{Choice, Refusal};

pub(super) const MOST_LISTED: usize = 20;
const MOST_IN_A_SENTENCE: usize = 4;

impl Chooser<'_> {
    /// For the end of a message about numbers that did not reach the target.
    pub fn other_numbers_hint(&self, tried: &[Varied]) -> String {
        let mut others = self.others(&self.rows.dropping(self.pattern));
        others.retain(|other| tried.iter().all(|varied| varied.name != other.name));
        try_with(others.iter().take(MOST_IN_A_SENTENCE).map(|other| other.name.as_str()).collect())
    }

    /// For a message, such as `; try --vary with a or b`.
    pub fn value_hint(&self) -> String {
        try_with(self.plain_values().iter().map(String::as_str).collect())
    }

    /// The values that the table reads, and that are plain numbers.
    fn plain_values(&self) -> Vec<String> {
        let is_plain = |name: &String| {
            let definition = self.pack.model.values.get(name).map(|value| &value.definition);
            matches!(definition, Some(ValueDefinition::Fixed(value)) if value.number().is_some())
        };
        self.question.reads().into_iter().filter(is_plain).take(MOST_LISTED).collect()
    }

    /// What else could be varied: the values, and the numbers of these rows and of the rows above them.
    pub fn others(&self, rows: &[RowId]) -> Vec<Varied> {
        let mut others = Vec::new();
        let mut seen: BTreeSet<_> = rows.iter().copied().collect();
        let mut pending: Vec<_> = rows.iter().copied().rev().collect();
        while let Some(id) = pending.pop().filter(|_| others.len() <= MOST_LISTED) {
            others.extend(self.numbers_of(id).into_iter().filter(|varied| !varied.number.place.is_empty()));
            pending.extend(self.rows.above(id).into_iter().filter(|above| seen.insert(*above)));
        }
        others.extend(self.plain_values().iter().filter_map(|name| self.by_name(name).ok()).flatten());
        others
    }

    pub fn no_plain_number(&self, id: RowId, purpose: Purpose, own: Option<&Number>) -> Refusal {
        let named = &self.rows.all[id];
        let key = if purpose == Purpose::Weight { "weight" } else { "chance" };
        let place = self.pack.sources.place(named.row.origin);
        let problem = match own.and_then(|number| number.formula.as_ref()) {
            Some(formula) => {
                format!("the {key} of {} ({place}) is the formula {}", named.name, quoted(&formula.text))
            }
            None => format!("{} ({place}) has no {key} to vary, and no place to add one", named.name),
        };
        self.choose_among(problem, &self.others(&[id]))
    }

    pub fn unknown_name(&self, text: &str, named: &[(RowId, &str)]) -> Refusal {
        let rows = if named.is_empty() {
            self.rows.dropping(self.pattern)
        } else {
            named.iter().map(|(id, _)| *id).collect()
        };
        let others = self.others(&rows);
        let names = others.iter().flat_map(|varied| [&varied.name, &varied.number.key]).map(String::as_str);
        let near = closest(text, names).map(|near| format!(" (did you mean {near}?)")).unwrap_or_default();
        self.choose_among(format!("no plain number is called {}{near}", quoted(text)), &others)
    }

    pub fn several_rows(&self, problem: String, rows: &[RowId]) -> Refusal {
        let choice = |id: &RowId| match self.rate_of(*id).as_deref() {
            Ok([first, ..]) => self.choice(first),
            _ => self.place(self.rows.all[*id].name.clone(), None, self.rows.all[*id].row.origin),
        };
        Refusal::Unclear { problem, choices: rows.iter().take(MOST_LISTED).map(choice).collect() }
    }

    pub fn choose_among(&self, problem: String, numbers: &[Varied]) -> Refusal {
        Refusal::Unclear {
            problem,
            choices: numbers.iter().take(MOST_LISTED).map(|varied| self.choice(varied)).collect(),
        }
    }

    fn choice(&self, varied: &Varied) -> Choice {
        self.place(varied.name.clone(), Some(varied.number.value), varied.number.place.span)
    }

    fn place(&self, vary: String, value: Option<f64>, span: Span) -> Choice {
        Choice { vary, value, place: self.pack.sources.place(span) }
    }
}

fn try_with(names: Vec<&str>) -> String {
    if names.is_empty() { String::new() } else { format!("; try --vary with {}", alternatives(names)) }
}
