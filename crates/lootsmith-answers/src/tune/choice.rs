//! Decides which numbers to vary.

use std::collections::BTreeSet;

use lootsmith_core::model::{Pattern, Row};
use lootsmith_core::odds::Question;
use lootsmith_format::editable::{EditableNumber, Purpose, Steps};
use lootsmith_load::Loaded;

use super::Refusal;
use super::edits::is_in_last_pack;
use super::rows::{RowId, Rows};
use super::suggestions::MOST_LISTED;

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
        if whole_rows.iter().any(|id| !self.rows.is_top(*id)) {
            whole_rows.retain(|id| !self.rows.is_top(*id));
        }
        match whole_rows[..] {
            [] => {}
            [only] => return self.rate_of(only),
            ref several => {
                return Err(self.several_rows(format!("{} rows are called {text}", several.len()), several));
            }
        }
        let mut matches: Vec<_> = named.iter().flat_map(|(id, key)| self.with_key(*id, key)).collect();
        if matches.is_empty() {
            matches = self.nearest_with_key(text);
        }
        keep_one_for_each_place(&mut matches);
        let mut pities = BTreeSet::new();
        matches.retain(|varied| {
            self.pity_id(varied).is_none_or(|id| pities.insert((id, varied.number.key.clone())))
        });
        if matches.iter().any(|varied| !varied.number.place.is_empty()) && !named.is_empty() {
            matches.retain(|varied| !varied.number.place.is_empty());
        }
        match matches.len() {
            0 => Err(self.unknown_name(text, &named)),
            1 => Ok(matches),
            count => Err(self.choose_among(format!("{count} numbers are called {text}"), &matches)),
        }
    }

    /// Rows with one id share their pity and must agree on it. So this adds the same key of the others, in any table.
    pub fn with_shared_pity(&self, mut numbers: Vec<Varied>) -> Vec<Varied> {
        for varied in numbers.clone() {
            let Some(id) = self.pity_id(&varied) else { continue };
            let mut add = |row: &Row| {
                if row.rules().state_id.as_deref() == Some(id) {
                    let mut own = self.pack.format.numbers_of_row(self.pack, row);
                    own.retain(|number| number.key == varied.number.key);
                    numbers.extend(own.into_iter().map(|number| Varied { number, ..varied.clone() }));
                }
            };
            for root in self.pack.model.tables.iter().flat_map(|(_, _, table)| table.roots()) {
                root.walk(&mut add);
            }
        }
        keep_one_for_each_place(&mut numbers);
        numbers
    }

    fn pity_id(&self, varied: &Varied) -> Option<&str> {
        let id = self.rows.all[varied.row?].row.rules().state_id.as_deref();
        id.filter(|_| varied.number.key.starts_with("pity."))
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
    pub fn rate_of(&self, first: RowId) -> Result<Vec<Varied>, Refusal> {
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
            candidates = self.numbers_of(self.rows.place_for_chance(first));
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
}

/// Two keys that are left out can have the same place, so the key counts too.
fn keep_one_for_each_place(numbers: &mut Vec<Varied>) {
    let mut places = BTreeSet::new();
    numbers.retain(|varied| places.insert((varied.number.place.span, varied.number.key.clone())));
}
