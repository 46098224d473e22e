//! Builds valid packs that mix every feature, from bytes. A 0 is always the plainest choice, so shrinking the
//! bytes shrinks the pack.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::catalogue::{AMOUNTS, Function, HOOKS, NUMBERS, SCRIPTS, TESTS};
use crate::spec::{IDS, ITEMS, Item, Kept, Number, Pack, Pity, Row, STATUSES, Source, Start, Status, TABLES};

/// Runs a test on this many packs, the same ones each time. `PROPTEST_CASES` overrides the number.
pub fn for_packs(seed: u64, cases: u32, test: impl Fn(&Pack)) {
    let config = Config::default();
    let config = Config {
        cases: if std::env::var_os("PROPTEST_CASES").is_some() { config.cases } else { cases },
        rng_seed: RngSeed::Fixed(seed),
        max_shrink_iters: 1500,
        failure_persistence: None,
        ..config
    };
    let packs = prop::collection::vec(any::<u8>(), 400).prop_map(pack);
    let result = TestRunner::new(config).run(&packs, |pack| {
        test(&pack);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

fn pack(bytes: Vec<u8>) -> Pack {
    let mut maker = Maker { bytes: bytes.into_iter(), ids: Default::default(), scripts: 0, state: 0 };
    // One script or status can switch a shortcut of the engine off, so many packs have none.
    (maker.scripts, maker.state) = (maker.pick(&[0, 0, 1, 2]), maker.pick(&[0, 1, 2, 3]));
    let statuses = maker.pick(&[0, 0, 1, 2]);
    maker.ids = std::array::from_fn(|_| maker.kept());
    Pack {
        tables: (0..TABLES.len())
            .map(|table| maker.row(table, usize::from(table == 0) + 1, None, true))
            .collect(),
        items: std::array::from_fn(|_| Item {
            grants: maker.maybe(15 * statuses, |maker| maker.below(STATUSES.len())),
            while_held: maker.maybe(6 * statuses, |maker| maker.below(STATUSES.len())),
        }),
        statuses: std::array::from_fn(|_| Status {
            luck: maker.pick(&[0.0, 1.0, 1.0, -0.5]),
            hook: maker.maybe(15 * statuses, |maker| maker.function(HOOKS, 0)),
            elsewhere: maker.often(10),
            seconds: maker.maybe(40, |maker| maker.pick(&[2, 3])),
            uses: maker.maybe(50, |maker| maker.pick(&[1, 2])),
            max_stacks: maker.pick(&[1, 2]),
        }),
        start: Start {
            luck: maker.pick(&[0.0, 0.0, 1.0, 2.0, -1.0]),
            status: maker.maybe(20 * statuses, |maker| maker.below(STATUSES.len())),
            owned: maker.maybe(15, |maker| maker.below(ITEMS.len())),
            misses: maker.pick(&[0, 0, 1, 5]),
        },
        ids: maker.ids,
    }
}

struct Maker {
    bytes: std::vec::IntoIter<u8>,
    ids: [Kept; IDS],
    /// How much this pack leans on scripts, and on `once` and pity.
    scripts: usize,
    state: usize,
}

impl Maker {
    fn below(&mut self, count: usize) -> usize {
        usize::from(self.bytes.next().unwrap_or(0)) * count / 256
    }

    fn often(&mut self, percent: usize) -> bool {
        self.below(100) >= 100 - percent
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    fn maybe<T>(&mut self, percent: usize, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.often(percent).then(|| make(self))
    }

    fn kept(&mut self) -> Kept {
        let once = self.pick(&[Some("event"), Some("player"), None, None]);
        let pity = (once.is_none() || self.often(15)).then(|| {
            let ramp = self.maybe(40, |maker| maker.pick(&[0.3, 0.5]));
            let certain_at = (ramp.is_none() || self.often(50)).then(|| self.pick(&[3, 4]));
            Pity { certain_at, ramp, ramp_from: ramp.and(self.pick(&[None, Some(1), Some(2)])) }
        });
        Kept { once, pity }
    }

    fn function(&mut self, all: &'static [Function], table: usize) -> &'static Function {
        let allowed = all.iter().filter(|function| table + 1 < TABLES.len() || !function.rolls_a_table());
        self.pick(&allowed.collect::<Vec<_>>())
    }

    fn number(&mut self, literals: &[f64]) -> Number {
        match self.often(20) {
            true => Number::Formula(&NUMBERS[self.below(NUMBERS.len())]),
            false => Number::Fraction(self.pick(literals)),
        }
    }

    fn amount(&mut self, formulas: usize) -> Number {
        let literals =
            [2, 2, 3, 0].map(Number::Whole).into_iter().chain([Number::Range(1, 2), Number::Range(0, 2)]);
        match self.often(30) {
            true => Number::Formula(&AMOUNTS[self.below(formulas)]),
            false => self.pick(&literals.collect::<Vec<_>>()),
        }
    }

    /// `siblings` holds the ids that the parent's rows have used, and whether the parent is weighted.
    fn row(
        &mut self,
        table: usize,
        depth: usize,
        siblings: Option<(&mut Vec<usize>, bool)>,
        root: bool,
    ) -> Row {
        let mut alone = Vec::new();
        let (used, weighted) = siblings.unwrap_or((&mut alone, false));
        let gates = if root { 1 } else { 4 };
        let id = self.maybe(4 * gates * self.state, |maker| maker.below(IDS)).filter(|id| !used.contains(id));
        used.extend(id);
        let has_pity = id.is_some_and(|id| self.ids[id].pity.is_some());
        let has_chance = if has_pity { !weighted } else { self.often(gates * if weighted { 5 } else { 12 }) };
        let source = self.source(table, depth, root);
        let is_group = matches!(source, Source::Weighted { .. });
        Row {
            id,
            when: self.maybe(2 * gates, |maker| &TESTS[maker.below(TESTS.len())]),
            require_luck: self.maybe(gates, |maker| maker.pick(&[0.0, 1.0])),
            chance: has_chance.then(|| self.number(&[0.5, 0.5, 0.1, 0.75, 0.3, 1.0, 0.0])),
            weight: weighted.then(|| self.number(&[1.0, 1.0, 1.0, 2.0, 0.5, 0.0])),
            luck_scale: self.maybe(15, |maker| maker.pick(&[0.5, -0.75])).filter(|_| weighted),
            rolls: self.maybe(if is_group { 45 } else { 12 }, |maker| maker.amount(AMOUNTS.len())),
            count: self.maybe(18, |maker| maker.amount(AMOUNTS.len() - 1)),
            repeat_chance: self.maybe(4, |maker| Number::Fraction(maker.pick(&[0.01, 0.03]))),
            fallback: self.maybe(10, |maker| Box::new(maker.row(table, 0, None, false))),
            hook: self.maybe(6 * self.scripts, |maker| maker.function(HOOKS, table)),
            source,
        }
    }

    fn source(&mut self, table: usize, depth: usize, root: bool) -> Source {
        if depth > 0 && (root || self.often(30)) {
            let mode = self.below(4);
            let mut used = Vec::new();
            let rows = (0..self.pick(&[1, 2, 2, 3, 3, 4]))
                .map(|_| self.row(table, depth - 1, Some((&mut used, mode > 1)), false));
            let rows: Vec<_> = rows.collect();
            let literal = |row: &Row| match (row.weight, row.luck_scale) {
                (Some(Number::Fraction(weight)), None) => Some(weight),
                _ => None,
            };
            let sum = rows.iter().map(literal).sum::<Option<f64>>().filter(|sum| *sum > 0.0);
            return match mode {
                0 => Source::Each(rows),
                1 => Source::First(rows),
                _ => Source::Weighted {
                    out_of: sum.and_then(|sum| self.maybe(40, |maker| sum + maker.pick(&[0.0, 1.0, 2.5]))),
                    distinct: self.often(40),
                    rows,
                },
            };
        }
        if table + 1 < TABLES.len() && self.often(20) {
            Source::Table(table + 1 + self.below(TABLES.len() - table - 1))
        } else if self.often(15 * self.scripts) {
            Source::Script(self.function(SCRIPTS, table))
        } else if self.often(10) {
            Source::Nothing
        } else {
            Source::Item(self.below(ITEMS.len()))
        }
    }
}
