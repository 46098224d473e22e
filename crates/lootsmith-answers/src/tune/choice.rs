//! Decides which numbers to vary.

use std::collections::BTreeSet;

use lootsmith_core::model::{Number, Pattern, ValueDefinition};
use lootsmith_core::odds::Question;
use lootsmith_diagnostics::wording::{alternatives, quoted};
use lootsmith_diagnostics::{Span, closest};
use lootsmith_format::editable::{EditableNumber, Purpose, Steps};
use lootsmith_load::Loaded;

use super::edits::is_in_last_pack;
use super::rows::{RowId, Rows};
use super::{Choice, Refusal};

const MOST_LISTED: usize = 20;

/// A number to vary.
#[derive(Clone)]
pub(super) struct Varied {
    /// As `--vary` names it.
    pub name: String,
    pub number: EditableNumber,
    /// `None` for one of the pack's values.
    pub row: Option<RowId>,
}

pub(super) struct Chooser<'a> {
    pub pack: &'a Loaded,
    pub question: &'a Question<'a>,
    pub pattern: &'a Pattern,
    pub rows: &'a Rows<'a>,
}

impl Chooser<'_> {
    /// The numbers that stand for the rate of the one row that drops the item. The first that has an effect is meant.
    pub fn by_default(&self) -> Result<Vec<Varied>, Refusal> {
        match self.rows.dropping(self.pattern)[..] {
            [] => {
                let table = self.pack.model.tables.name(self.question.table);
                let hint = if self.question.reach().any_item {
                    "; if a script drops it, name a number with --vary"
                } else {
                    ""
                };
                Err(Refusal::out_of_reach(format!("no row of {table} names {}{hint}", self.pattern), None))
            }
            [only] => self.rate_of(only),
            ref several => {
                Err(self.several_rows(format!("{} rows drop {}", several.len(), self.pattern), several))
            }
        }
    }

    /// `text` is a value, a row, a row and its key, or only a key.
    pub fn by_name(&self, text: &str) -> Result<Vec<Varied>, Refusal> {
        if let Some(value) = self.pack.model.values.get(text) {
            return match self.pack.format.number_of_value(self.pack, value) {
                Some(number) => Ok(vec![Varied { name: text.to_owned(), number, row: None }]),
                None => Err(Refusal::unclear(format!(
                    "the value {text} is not a plain number{}",
                    self.value_hint()
                ))),
            };
        }
        let named: Vec<_> =
            (0..self.rows.all.len()).filter_map(|id| Some((id, self.rows.after_name(id, text)?))).collect();
        let mut whole_rows: Vec<_> =
            named.iter().filter(|(_, key)| key.is_empty()).map(|(id, _)| *id).collect();
        // The name of a table means the row that rolls it, if there is one.
        if whole_rows.len() > 1 {
            whole_rows.retain(|id| self.rows.all[*id].name != text);
        }
        let mut matches: Vec<_> = named.iter().flat_map(|(id, key)| self.with_key(*id, key)).collect();
        match whole_rows[..] {
            [] if matches.is_empty() => matches = self.nearest_with_key(text),
            [] => {}
            [only] => return self.rate_of(only),
            ref several => {
                return Err(self.several_rows(format!("{} rows are called {text}", several.len()), several));
            }
        }
        let mut places = BTreeSet::new();
        matches.retain(|varied| places.insert((varied.number.place.span, varied.number.key.clone())));
        if matches.iter().any(|varied| !varied.number.place.is_empty()) && !named.is_empty() {
            matches.retain(|varied| !varied.number.place.is_empty());
        }
        match matches.len() {
            0 => Err(self.unknown_name(text, &named)),
            1 => Ok(matches),
            count => Err(self.choose_among(format!("{count} numbers are called {text}"), &matches)),
        }
    }

    /// All the numbers of a row. A weight that is left out counts only if it would do something.
    pub fn numbers_of(&self, id: RowId) -> Vec<Varied> {
        let named = &self.rows.all[id];
        let mut numbers = Vec::new();
        for mut number in self.pack.format.numbers_of_row(self.pack, named.row) {
            if number.purpose == Purpose::Weight && number.place.is_empty() && !self.rows.has_rivals(id) {
                continue;
            }
            if number.purpose == Purpose::Weight && self.rows.is_card(id) {
                number.domain.steps = Steps::Whole;
            }
            numbers.push(Varied { name: format!("{}.{}", named.name, number.key), number, row: Some(id) });
        }
        numbers
    }

    /// The only row of a group or a table takes its rate from the row above, unless it has a chance of its own.
    fn rate_of(&self, first: RowId) -> Result<Vec<Varied>, Refusal> {
        let mut id = first;
        let mut candidates = Vec::new();
        loop {
            let row = self.rows.all[id].row;
            let has_rivals = self.rows.has_rivals(id);
            let (purpose, own) = if has_rivals {
                (Purpose::Weight, Some(&row.weight))
            } else {
                (Purpose::Chance, row.chance.as_ref())
            };
            let mut numbers = self.numbers_of(id);
            numbers.retain(|varied| [purpose, Purpose::Scale].contains(&varied.number.purpose));
            numbers.retain(|varied| has_rivals || !varied.number.place.is_empty());
            numbers.sort_by_key(|varied| !is_in_last_pack(self.pack, varied.number.place.span));
            let is_formula = own.is_some_and(|number| number.formula.is_some());
            if numbers.is_empty() && candidates.is_empty() && (has_rivals || is_formula) {
                return Err(self.no_plain_number(id, purpose, own));
            }
            candidates.extend(numbers);
            // Minecraft's rows cannot be given a chance, so the condition of any row above will do.
            let may_go_up = !has_rivals && (self.rows.is_only_row(id) || row.minecraft_rules().is_some());
            match self.rows.above(id)[..] {
                [above] if may_go_up => id = above,
                _ => break,
            }
        }
        if candidates.is_empty() {
            candidates = self.numbers_of(first);
            candidates.retain(|varied| varied.number.purpose == Purpose::Chance);
        }
        if candidates.is_empty() {
            Err(self.no_plain_number(first, Purpose::Chance, None))
        } else {
            Ok(candidates)
        }
    }

    /// A key may be given by its end, as `ramp` for `pity.ramp`.
    fn with_key(&self, id: RowId, key: &str) -> Vec<Varied> {
        let mut numbers = if key.is_empty() { Vec::new() } else { self.numbers_of(id) };
        let has_exact_match = numbers.iter().any(|varied| varied.number.key == key);
        let ending = format!(".{key}");
        numbers.retain(|varied| {
            if has_exact_match { varied.number.key == key } else { varied.number.key.ends_with(&ending) }
        });
        numbers
    }

    /// On the rows that drop the item, or else on the nearest rows above them.
    fn nearest_with_key(&self, key: &str) -> Vec<Varied> {
        let mut written = Vec::new();
        let dropping = self.rows.dropping(self.pattern);
        let mut seen: BTreeSet<_> = dropping.iter().copied().collect();
        let mut pending = dropping.clone();
        pending.reverse();
        while let Some(id) = pending.pop().filter(|_| written.len() <= MOST_LISTED) {
            let mut numbers = self.with_key(id, key);
            numbers.retain(|varied| !varied.number.place.is_empty() || dropping.contains(&id));
            if numbers.is_empty() {
                pending.extend(self.rows.above(id).into_iter().filter(|above| seen.insert(*above)));
            }
            written.extend(numbers);
        }
        written
    }

    /// For a message, such as `; the table reads the values a and b`.
    fn value_hint(&self) -> String {
        let values = self.plain_values();
        if values.is_empty() {
            String::new()
        } else {
            format!("; try --vary with {}", alternatives(values.iter().map(String::as_str)))
        }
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

    fn no_plain_number(&self, id: RowId, purpose: Purpose, own: Option<&Number>) -> Refusal {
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

    fn unknown_name(&self, text: &str, named: &[(RowId, &str)]) -> Refusal {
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

    fn several_rows(&self, problem: String, rows: &[RowId]) -> Refusal {
        let choice = |id: &RowId| match self.rate_of(*id).as_deref() {
            Ok([first, ..]) => self.choice(first),
            _ => self.place(self.rows.all[*id].name.clone(), None, self.rows.all[*id].row.origin),
        };
        Refusal::Unclear { problem, choices: rows.iter().take(MOST_LISTED).map(choice).collect() }
    }

    fn choose_among(&self, problem: String, numbers: &[Varied]) -> Refusal {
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
