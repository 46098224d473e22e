//! Generates `properties`, and the rows under `with`.

use super::Generator;
use crate::catalogue::AMOUNTS;
use crate::event::{FIRST_AFFIX_ID, ID_COUNT};
use crate::property_catalogue::{AFFIX_SCRIPTS, ASSIGNMENTS, Assignment};
use crate::spec::{AFFIX_TABLES, Number, Row, Source, TABLES};

const AFFIXES: usize = TABLES.len();
const END_OF_TABLES: usize = AFFIXES + AFFIX_TABLES.len();

#[derive(Clone, Copy)]
struct AffixPlace {
    /// The first table that the row may roll.
    first_table: usize,
    depth: usize,
    is_weighted: bool,
}

impl Generator {
    /// They are in the order in which a JSON object of this test is written.
    pub(super) fn assignments(&mut self) -> Vec<&'static Assignment> {
        let count = self.pick(&[1, 1, 1, 2]);
        let mut assignments: Vec<_> =
            (0..count).map(|_| &ASSIGNMENTS[self.below(ASSIGNMENTS.len())]).collect();
        assignments.sort_by_key(|assignment| assignment.property);
        assignments.dedup_by_key(|assignment| assignment.property);
        assignments
    }

    pub(super) fn with(&mut self) -> Box<Row> {
        if self.with_percent(40) {
            let source = Source::Table(AFFIXES + self.below(AFFIX_TABLES.len()));
            return Box::new(Row { number: self.row_number(), source, ..Row::default() });
        }
        let depth = self.pick(&[0, 1, 1, 1, 2]);
        Box::new(
            self.affix_row(AffixPlace { first_table: AFFIXES, depth, is_weighted: false }, &mut Vec::new()),
        )
    }

    pub(super) fn affix_tables(&mut self) -> Vec<Row> {
        let place = |table| AffixPlace { first_table: table + 1, depth: 1, is_weighted: false };
        let mut tables = Vec::new();
        for table in AFFIXES..END_OF_TABLES {
            let source = self.affix_group(place(table));
            let rolls = self.maybe(50, |generator| generator.amount(AMOUNTS.len()));
            tables.push(Row { number: self.row_number(), source, rolls, ..Row::default() });
        }
        tables
    }

    fn affix_row(&mut self, place: AffixPlace, sibling_ids: &mut Vec<usize>) -> Row {
        let id = self.maybe(6, |generator| FIRST_AFFIX_ID + generator.below(ID_COUNT - FIRST_AFFIX_ID));
        let id = id.filter(|id| !sibling_ids.contains(id));
        sibling_ids.extend(id);

        let source = self.affix_source(place);
        let has_properties = matches!(source, Source::Properties) || self.with_percent(15);
        let is_weighted_group = matches!(source, Source::Weighted { .. });
        let inner = AffixPlace { depth: 0, is_weighted: false, ..place };
        let inner_row = |generator: &mut Self| Box::new(generator.affix_row(inner, &mut Vec::new()));
        Row {
            number: self.row_number(),
            id,
            when: self.maybe(6, Self::test),
            require_luck: self.maybe(3, |_| 1.0),
            chance: self.maybe(if place.is_weighted { 10 } else { 30 }, |generator| {
                generator.number(&[0.5, 0.25, 0.0])
            }),
            weight: if place.is_weighted { Some(self.weight()) } else { None },
            luck_scale: self.maybe(10, |_| 0.5).filter(|_| place.is_weighted),
            rolls: self
                .maybe(if is_weighted_group { 70 } else { 8 }, |generator| generator.amount(AMOUNTS.len())),
            repeat_chance: self.maybe(3, |_| Number::Fraction(0.01)),
            properties: if has_properties { self.assignments() } else { Vec::new() },
            fallback: self.maybe(10, inner_row),
            with: self.maybe(7, inner_row),
            source,
            ..Row::default()
        }
    }

    fn affix_source(&mut self, place: AffixPlace) -> Source {
        let may_roll = place.first_table < END_OF_TABLES;
        if place.depth > 0 && (!place.is_weighted || self.with_percent(30)) {
            self.affix_group(place)
        } else if may_roll && self.with_percent(8) {
            Source::Table(place.first_table + self.below(END_OF_TABLES - place.first_table))
        } else if may_roll && self.with_percent(4 * self.scripts) {
            Source::Script(&AFFIX_SCRIPTS[0])
        } else if self.with_percent(12) {
            Source::Nothing
        } else {
            Source::Properties
        }
    }

    fn affix_group(&mut self, place: AffixPlace) -> Source {
        let kind = self.below(5);
        let inner = AffixPlace { depth: place.depth - 1, is_weighted: kind > 1, ..place };
        let mut ids = Vec::new();
        let rows = (0..self.pick(&[1, 2, 2, 3, 3, 4])).map(|_| self.affix_row(inner, &mut ids)).collect();
        match kind {
            0 => Source::Each(rows),
            1 => Source::First(rows),
            _ => {
                let mut group = self.weighted_group(rows);
                if let Source::Weighted { distinct, .. } = &mut group {
                    *distinct |= self.with_percent(50);
                }
                group
            }
        }
    }
}
