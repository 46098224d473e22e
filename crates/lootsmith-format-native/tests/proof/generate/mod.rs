//! Builds valid packs that mix every feature, from bytes. A 0 is always the plainest choice, so shrinking the
//! bytes shrinks the pack.

mod affixes;
mod decks;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::catalogue::{
    AMOUNTS, AMOUNTS_THAT_WORK, Formula, Function, HOOKS, ITEM_TESTS, NUMBERS, SCRIPTS, TESTS,
};
use crate::event::{FIRST_AFFIX_ID, ID_COUNT, MOST_DECKS};
use crate::property_catalogue;
use crate::spec::{
    ITEMS, Item, Number, Pack, Pity, Row, STATUSES, Source, Start, StateRules, Status, TABLES,
};

/// What the packs have much of. The engine has shortcuts that few mixed packs can take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Theme {
    Mixed,
    /// Weighted rows with the same weight, which drop once per player.
    EqualOnceRows,
    /// Rows under the mode `each`, with state of their own.
    IndependentRows,
    /// Small tables, whose rows have `properties` and `with`.
    Properties,
    Decks,
    DecksAndProperties,
    /// As `Mixed`, but with more scripts, and with no state that outlasts an event.
    Exportable,
    /// The same for `Properties`.
    ExportableProperties,
}

impl Theme {
    fn has_properties(self) -> bool {
        matches!(self, Self::Properties | Self::DecksAndProperties | Self::ExportableProperties)
    }

    fn is_exportable(self) -> bool {
        matches!(self, Self::Exportable | Self::ExportableProperties)
    }

    fn has_decks(self) -> bool {
        matches!(self, Self::Decks | Self::DecksAndProperties)
    }
}

/// Runs a test on this many packs, the same ones each time. `PROPTEST_CASES` overrides the number.
/// Gives the number of packs.
pub fn for_packs(seed: u64, cases: u32, test: impl Fn(&Pack)) -> u32 {
    for_packs_about(Theme::Mixed, seed, cases, test)
}

pub fn for_packs_about(theme: Theme, seed: u64, cases: u32, test: impl Fn(&Pack)) -> u32 {
    let config = Config::default();
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { config.cases } else { cases };
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        max_shrink_iters: 1500,
        failure_persistence: None,
        ..config
    };
    let byte_count = if theme.has_properties() { 900 } else { 450 };
    let packs = prop::collection::vec(any::<u8>(), byte_count).prop_map(move |bytes| pack(theme, bytes));
    let result = TestRunner::new(config).run(&packs, |pack| {
        test(&pack);
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
    cases
}

fn pack(theme: Theme, bytes: Vec<u8>) -> Pack {
    let bytes = bytes.into_iter();
    let mut generator = Generator {
        bytes,
        theme,
        ids: Default::default(),
        ids_used: 0,
        deck_ids: Vec::new(),
        rows_made: 0,
        scripts: 0,
        state: 0,
    };
    // One script or status can switch a shortcut of the engine off, so many packs have none.
    generator.scripts = generator.pick(&[0, 0, 1, 2]);
    generator.state = generator.pick(&[0, 1, 2, 3]);
    let mut statuses = generator.pick(&[0, 0, 1, 2]);
    if theme.is_exportable() {
        generator.scripts = generator.pick(&[0, 1, 2, 2]);
        statuses = 0;
    } else if theme.has_properties() || theme.has_decks() {
        generator.state /= 2;
        statuses /= 2;
    } else if theme != Theme::Mixed {
        generator.scripts /= 2;
        statuses = 0;
    }
    generator.ids = std::array::from_fn(|id| generator.state_rules(id));
    let main_depth = if theme.has_properties() { generator.pick(&[0, 1, 1, 2]) } else { 2 };
    let mut tables = Vec::new();
    for table in 0..TABLES.len() {
        tables.push(generator.row(
            table,
            if table == 0 { main_depth } else { 1 },
            Place::Root,
            &mut Vec::new(),
        ));
    }
    if theme.has_properties() {
        tables.extend(generator.affix_tables());
    }
    let cards_drawn = generator.cards_drawn(&tables);
    Pack {
        tables,
        items: std::array::from_fn(|_| Item {
            grants: generator.maybe(15 * statuses, |generator| generator.below(STATUSES.len())),
            while_held: generator.maybe(6 * statuses, |generator| generator.below(STATUSES.len())),
        }),
        statuses: std::array::from_fn(|_| Status {
            luck: generator.pick(&[0.0, 1.0, 1.0, -0.5]),
            hook: generator.maybe(15 * statuses, |generator| generator.hook(0)),
            skips_main: generator.with_percent(10),
            seconds: generator.maybe(40, |generator| generator.pick(&[2, 3])),
            uses: generator.maybe(50, |generator| generator.pick(&[1, 2])),
            max_stacks: generator.pick(&[1, 2]),
        }),
        start: Start {
            luck: generator.pick(&[0.0, 0.0, 1.0, 2.0, -1.0]),
            status: generator.maybe(20 * statuses, |generator| generator.below(STATUSES.len())),
            owned: generator.maybe(15, |generator| generator.below(ITEMS.len())),
            spent: generator.maybe(25, |generator| generator.below(2)),
            cards_drawn,
            misses: generator.pick(&[0, 0, 1, 5]),
        },
        ids: generator.ids,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Root,
    /// In a weighted group.
    Weighted,
    Deck,
    /// In any other group, or a fallback.
    Unweighted,
}

struct Generator {
    bytes: std::vec::IntoIter<u8>,
    theme: Theme,
    ids: [StateRules; ID_COUNT],
    ids_used: usize,
    /// For each deck so far, the id of its row, if that has `once` or pity.
    deck_ids: Vec<Option<usize>>,
    rows_made: usize,
    /// How much this pack uses scripts, and how much it uses `once` and pity.
    scripts: usize,
    state: usize,
}

impl Generator {
    fn below(&mut self, count: usize) -> usize {
        usize::from(self.bytes.next().unwrap_or(0)) * count / 256
    }

    fn with_percent(&mut self, percent: usize) -> bool {
        self.below(100) >= 100 - percent
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    fn maybe<T>(&mut self, percent: usize, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.with_percent(percent) { Some(make(self)) } else { None }
    }

    fn state_rules(&mut self, id: usize) -> StateRules {
        if id >= FIRST_AFFIX_ID || self.theme.is_exportable() {
            return StateRules { once: Some("event"), pity: None };
        }
        if self.theme == Theme::EqualOnceRows && self.with_percent(90) {
            return StateRules { once: Some("player"), pity: None };
        }
        let once = self.pick(&[Some("event"), Some("player"), None, None]);
        let has_pity = once.is_none() || self.with_percent(15);
        StateRules { once, pity: if has_pity { Some(self.pity()) } else { None } }
    }

    fn pity(&mut self) -> Pity {
        let ramp = self.maybe(40, |generator| generator.pick(&[0.3, 0.5]));
        let is_ever_certain = ramp.is_none() || self.with_percent(50);
        let certain_at = if is_ever_certain { Some(self.pick(&[3, 4])) } else { None };
        let ramp_from = self.pick(&[None, Some(1), Some(2)]);
        Pity { certain_at, ramp, ramp_from: ramp.and(ramp_from) }
    }

    fn function(&mut self, all: &'static [Function], table: usize) -> &'static Function {
        let allowed = all.iter().filter(|function| table + 1 < TABLES.len() || !function.rolls_a_table());
        self.pick(&allowed.collect::<Vec<_>>())
    }

    fn script(&mut self, table: usize) -> &'static Function {
        let gives_properties = self.theme.has_properties() && self.with_percent(50);
        self.function(if gives_properties { property_catalogue::SCRIPTS } else { SCRIPTS }, table)
    }

    fn hook(&mut self, table: usize) -> &'static Function {
        let sees_properties = self.theme.has_properties() && self.with_percent(65);
        self.function(if sees_properties { property_catalogue::HOOKS } else { HOOKS }, table)
    }

    fn test(&mut self) -> &'static Formula {
        let asks_about_items =
            (self.theme.has_properties() || self.theme.has_decks()) && self.with_percent(60);
        let tests = if asks_about_items { ITEM_TESTS } else { TESTS };
        &tests[self.below(tests.len())]
    }

    fn row_number(&mut self) -> usize {
        self.rows_made += 1;
        self.rows_made
    }

    fn number(&mut self, literals: &[f64]) -> Number {
        if self.with_percent(20) {
            Number::Formula(&NUMBERS[self.below(NUMBERS.len())])
        } else {
            Number::Fraction(self.pick(literals))
        }
    }

    fn amount(&mut self, formulas: usize) -> Number {
        if self.with_percent(30) {
            // One formula that fails keeps a whole pack from being exported.
            let formulas =
                if self.theme.is_exportable() { formulas.min(AMOUNTS_THAT_WORK) } else { formulas };
            return Number::Formula(&AMOUNTS[self.below(formulas)]);
        }
        let mut literals = [2, 2, 3, 0].map(Number::Whole).to_vec();
        literals.extend([Number::Range(1, 2), Number::Range(0, 2)]);
        self.pick(&literals)
    }

    /// `sibling_ids` holds the ids that the parent's rows have used.
    fn row(&mut self, table: usize, depth: usize, place: Place, sibling_ids: &mut Vec<usize>) -> Row {
        let weighted = place == Place::Weighted;
        // A gate on a root closes the whole table, so roots get fewer.
        let gates = if place == Place::Root { 1 } else { 4 };
        let id = match self.theme {
            Theme::EqualOnceRows | Theme::IndependentRows => self.mostly_unused_id(table, place),
            _ => self.maybe(4 * gates * self.state, |generator| generator.below(FIRST_AFFIX_ID)),
        };
        // Rarely, a row shares its `once` with rows under `with`.
        let id = if self.theme.has_properties() && self.with_percent(3) { Some(FIRST_AFFIX_ID) } else { id };
        let id = id.filter(|id| !sibling_ids.contains(id));
        let id = id.filter(|id| place != Place::Deck || self.ids[*id].pity.is_none());
        if let Some(id) = id {
            sibling_ids.push(id);
        }
        let has_pity = id.is_some_and(|id| self.ids[id].pity.is_some());
        let has_chance = if has_pity {
            !weighted
        } else {
            self.with_percent(gates * if weighted || place == Place::Deck { 5 } else { 12 })
        };
        let source = self.source(table, depth, place, id);
        let is_group = matches!(source, Source::Weighted { .. } | Source::Deck { .. });
        let has_properties = self.theme.has_properties();
        let weight = match place {
            Place::Weighted => Some(self.weight()),
            Place::Deck => Some(self.card_count()),
            Place::Root | Place::Unweighted => None,
        };
        Row {
            number: self.row_number(),
            properties: if has_properties && self.with_percent(30) { self.assignments() } else { Vec::new() },
            with: if has_properties {
                self.maybe(if place == Place::Root { 50 } else { 20 }, Self::with)
            } else {
                None
            },
            id,
            when: self.maybe(2 * gates, Self::test),
            require_luck: self.maybe(gates, |generator| generator.pick(&[0.0, 1.0])),
            chance: if has_chance { Some(self.number(&[0.5, 0.5, 0.1, 0.75, 0.3, 1.0, 0.0])) } else { None },
            weight,
            luck_scale: self.maybe(15, |generator| generator.pick(&[0.5, -0.75])).filter(|_| weighted),
            rolls: self.maybe(if is_group { 45 } else { 12 }, |generator| generator.amount(AMOUNTS.len())),
            count: self.maybe(18, |generator| generator.amount(AMOUNTS.len() - 1)),
            repeat_chance: self.maybe(4, |generator| Number::Fraction(generator.pick(&[0.01, 0.03]))),
            fallback: self
                .maybe(10, |generator| Box::new(generator.row(table, 0, Place::Unweighted, &mut Vec::new()))),
            hook: self
                .maybe(self.scripts * if has_properties { 12 } else { 6 }, |generator| generator.hook(table)),
            source,
        }
    }

    fn mostly_unused_id(&mut self, table: usize, place: Place) -> Option<usize> {
        let fits_theme = match place {
            Place::Root | Place::Deck => false,
            Place::Weighted => true,
            Place::Unweighted => self.theme == Theme::IndependentRows,
        };
        if fits_theme && self.ids_used < FIRST_AFFIX_ID && self.with_percent(if table == 0 { 70 } else { 50 })
        {
            self.ids_used += 1;
            return Some(self.ids_used - 1);
        }
        self.maybe(3, |generator| generator.below(FIRST_AFFIX_ID))
    }

    fn weight(&mut self) -> Number {
        if self.theme == Theme::EqualOnceRows && self.with_percent(80) {
            return Number::Fraction(1.0);
        }
        self.number(&[1.0, 1.0, 1.0, 2.0, 0.5, 0.0])
    }

    fn group(&mut self, table: usize, depth: usize, id: Option<usize>) -> Source {
        // No two decks may have the same id.
        let may_be_deck = self.deck_ids.len() < MOST_DECKS && (id.is_none() || !self.deck_ids.contains(&id));
        if self.theme.has_decks() && may_be_deck && self.with_percent(60) {
            return self.deck(table, depth, id);
        }
        let kind = match self.theme {
            Theme::EqualOnceRows => self.below(12),
            Theme::IndependentRows => self.pick(&[0, 0, 0, 0, 1, 2]),
            _ => self.below(4),
        };
        match kind {
            0 => Source::Each(self.rows(table, depth, Place::Unweighted)),
            1 => Source::First(self.rows(table, depth, Place::Unweighted)),
            _ => {
                let rows = self.rows(table, depth, Place::Weighted);
                self.weighted_group(rows)
            }
        }
    }

    fn weighted_group(&mut self, rows: Vec<Row>) -> Source {
        let literal_weight = |row: &Row| match (row.weight, row.luck_scale) {
            (Some(Number::Fraction(weight)), None) => Some(weight),
            _ => None,
        };
        let out_of = match rows.iter().map(literal_weight).sum::<Option<f64>>() {
            Some(sum) if sum > 0.0 => self.maybe(40, |generator| sum + generator.pick(&[0.0, 1.0, 2.5])),
            _ => None,
        };
        Source::Weighted { rows, out_of, distinct: self.with_percent(40) }
    }

    fn rows(&mut self, table: usize, depth: usize, place: Place) -> Vec<Row> {
        let mut ids = Vec::new();
        let mut rows = Vec::new();
        for _ in 0..self.pick(&[1, 2, 2, 3, 3, 4]) {
            rows.push(self.row(table, depth, place, &mut ids));
        }
        rows
    }

    fn source(&mut self, table: usize, depth: usize, place: Place, id: Option<usize>) -> Source {
        if depth > 0 && (place == Place::Root || self.with_percent(30)) {
            self.group(table, depth - 1, id)
        } else if table + 1 < TABLES.len() && self.with_percent(20) {
            Source::Table(table + 1 + self.below(TABLES.len() - table - 1))
        } else if self.with_percent(15 * self.scripts) {
            Source::Script(self.script(table))
        } else if self.with_percent(10) {
            Source::Nothing
        } else {
            Source::Item(self.below(ITEMS.len()))
        }
    }
}
