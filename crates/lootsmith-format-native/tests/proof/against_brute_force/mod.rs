//! Every kind of question, on generated packs, against the brute force.

mod goals;
mod patterns;
mod rows;

use std::cell::Cell;
use std::collections::BTreeMap;

use lootsmith_core::model::Horizon;
use lootsmith_core::odds::{Answer, Answered, Effort, Method, Question, Rate, Sought};

use crate::generate::{Theme, for_packs_about};
use crate::lifetime::{Dropped, Lifetime, count_if};
use crate::loaded::Loaded;
use crate::spec::{ITEMS, Pack};

/// How many events a dry streak is followed for.
const EVENTS: usize = 60;

/// The distribution of some number that is read off each event, over a horizon.
type Expected<'a> = &'a dyn Fn(&dyn Fn(Dropped<'_>) -> u64) -> BTreeMap<u64, f64>;

#[derive(Debug, Default)]
struct Coverage {
    lifetimes: Cell<u32>,
    questions: Cell<u32>,
    answers: Cell<u32>,
}

impl Coverage {
    fn note<T>(&self, answer: Answered<T>) -> Option<Answer<T>> {
        self.questions.update(|count| count + 1);
        self.answers.update(|count| count + u32::from(answer.is_ok()));
        answer.ok()
    }
}

#[test]
fn odds_equal_the_brute_force() {
    compare_packs(Theme::Mixed, 250);
}

#[test]
fn odds_of_equal_once_rows_equal_the_brute_force() {
    compare_packs(Theme::EqualOnceRows, 150);
}

#[test]
fn odds_of_independent_rows_equal_the_brute_force() {
    compare_packs(Theme::IndependentRows, 100);
}

#[test]
fn odds_of_properties_equal_the_brute_force() {
    compare_packs(Theme::Properties, 120);
}

#[test]
fn odds_of_decks_equal_the_brute_force() {
    compare_packs(Theme::Decks, 100);
}

#[test]
fn odds_of_decks_with_properties_equal_the_brute_force() {
    compare_packs(Theme::DecksAndProperties, 80);
}

fn compare_packs(theme: Theme, cases: u32) {
    let coverage = Coverage::default();
    let pack_count = for_packs_about(theme, 1, cases, |pack| {
        let Some(lifetime) = Lifetime::of(pack) else { return };

        let loaded = pack.load();
        let text = format!("{pack:?}");
        let finite = !text.contains("repeat_chance") && !text.contains("while ");
        let case = Case { pack, loaded: &loaded, lifetime: &lifetime, coverage: &coverage, finite };
        case.in_a_row(1);
        case.rows();
        if lifetime.is_complete {
            coverage.lifetimes.update(|count| count + 1);
            case.in_a_row(3);
            case.long_run();
            case.dry_streaks();
            case.tries_for_a_pattern();
            case.goals();
        }
    });
    // The test skips what is too large, so it checks that enough was left.
    println!("{coverage:?}");
    assert!(coverage.lifetimes.get() * 2 > pack_count, "{coverage:?} of {pack_count} packs");
    assert!(coverage.answers.get() * 100 > coverage.questions.get() * 97, "{coverage:?}");
}

fn count(dropped: Dropped<'_>, item: usize) -> u64 {
    count_if(dropped, |stack| stack.item == item)
}

fn positive(values: &BTreeMap<u64, f64>) -> f64 {
    values.range(1..).map(|(_, chance)| chance).sum()
}

fn mean(values: &BTreeMap<u64, f64>) -> f64 {
    values.iter().map(|(value, chance)| *value as f64 * chance).sum()
}

struct Case<'a> {
    pack: &'a Pack,
    loaded: &'a Loaded,
    lifetime: &'a Lifetime,
    coverage: &'a Coverage,
    /// Whether nothing in the pack can go on for ever.
    finite: bool,
}

impl Case<'_> {
    /// The least effort gives up where it would sample, which keeps the test short.
    fn ask(&self, horizon: Horizon) -> Question<'_> {
        self.loaded.ask().over(horizon).with_effort(Effort::Minimal)
    }

    #[track_caller]
    fn agree<T>(&self, answer: &Answer<T>, found: f64, expected: f64, what: &str) {
        // What either side left out may hold large counts, and may be met on each of many events.
        let slack = 1e-10 + 2000.0 * (self.lifetime.given_up + answer.error);
        let method = answer.method;
        assert!(
            (found - expected).abs() <= slack * expected.max(1.0),
            "{what}: {method:?} {found}, not {expected}"
        );
        assert_eq!(method == Method::Exact, answer.error == 0.0);
        assert!(method == Method::Exact || !self.finite || answer.error < 1e-6, "{what}: {}", answer.error);
    }

    fn in_a_row(&self, events: u64) {
        let horizon = if events == 1 { Horizon::Event } else { Horizon::Within(events) };
        self.compare(horizon, &|read| self.lifetime.fold(events, |sum, dropped| sum + read(dropped)));
    }

    fn long_run(&self) {
        let shares = self.lifetime.long_run();
        self.compare(Horizon::LongRun, &|read| {
            let mut values = BTreeMap::new();
            for (transitions, share) in self.lifetime.transitions.iter().zip(&shares) {
                for step in transitions {
                    *values.entry(read(step.stacks.as_deref())).or_default() += share * step.chance;
                }
            }
            values
        });
    }

    fn compare(&self, horizon: Horizon, expected: Expected<'_>) {
        let question = self.ask(horizon);
        let chance =
            |test: &dyn Fn(Dropped<'_>) -> bool| positive(&expected(&|dropped| test(dropped).into()));
        let summary = self.coverage.note(question.odds());
        if let Some(answer) = &summary {
            let failure = chance(&|dropped| dropped.is_none());
            let full = chance(&|dropped| dropped != Some(&[]));
            self.agree(answer, answer.value.failure, failure, &format!("{horizon:?} failure"));
            self.agree(answer, answer.value.empty, 1.0 - full, &format!("{horizon:?} empty"));
            assert!(failure == 0.0 || !answer.faults.is_empty(), "a failure without its fault");
        }
        for (index, name) in ITEMS.iter().enumerate() {
            let item = self.loaded.item(name);
            let counts = expected(&|dropped| count(dropped, index));
            if let Some(answer) = &summary {
                self.agree_on_rate(answer, answer.value.rate(item), &counts, &format!("{name}, {horizon:?}"));
            }
            // Whole distributions are slow, so only those of the first and the last item are compared.
            if index % 3 == 0
                && let Some(answer) = self.coverage.note(question.counts(item))
            {
                self.agree_on_counts(&answer, &counts, &format!("{name}, {horizon:?}"));
            }
        }
        if let Some(answer) =
            self.coverage.note(question.all_of(&["b", "c"].map(|name| self.loaded.item(name))))
        {
            let both = chance(&|dropped| count(dropped, 1) > 0 && count(dropped, 2) > 0);
            self.agree(&answer, answer.value, both, &format!("{horizon:?} both b and c"));
        }
        if let Some(answer) = &summary {
            self.mean_value(answer, expected);
        }
        self.patterns(horizon, expected);
    }

    #[track_caller]
    fn agree_on_counts(&self, answer: &Answer<Vec<(u64, f64)>>, expected: &BTreeMap<u64, f64>, what: &str) {
        let found = BTreeMap::from_iter(answer.value.iter().copied());
        for count in found.keys().chain(expected.keys()) {
            let found = found.get(count).copied().unwrap_or(0.0);
            let expected = expected.get(count).copied().unwrap_or(0.0);
            self.agree(answer, found, expected, &format!("{count} of {what}"));
        }
    }

    #[track_caller]
    fn agree_on_rate<T>(&self, answer: &Answer<T>, rate: Rate, counts: &BTreeMap<u64, f64>, what: &str) {
        self.agree(answer, rate.chance, positive(counts), &format!("chance of {what}"));
        self.agree(answer, rate.mean, mean(counts), &format!("mean of {what}"));
    }

    fn dry_streaks(&self) {
        let item = self.loaded.item("b");
        let ever = self.lifetime.ever(EVENTS, |dropped| count(dropped, 1) > 0);
        if let Some(answer) = self.coverage.note(self.ask(Horizon::Within(EVENTS as u64)).odds()) {
            self.agree(&answer, answer.value.rate(item).chance, ever[EVENTS - 1], "b within many");
        }
        self.tries(item.into(), &ever);
    }

    /// `ever` has the chance of at least one after each number of events.
    fn tries(&self, sought: Sought<'_>, ever: &[f64]) {
        // These are chances that no streak meets exactly, so that rounding cannot decide.
        let chances = [0.503_17, 0.901_37, 0.990_13];
        let Some(answer) = self.coverage.note(self.ask(Horizon::Event).tries(sought, &chances)) else {
            return;
        };
        for (chance, wait) in chances.iter().zip(answer.value) {
            let expected = ever.iter().position(|had| had >= chance).map(|index| index as u64 + 1);
            assert_eq!(wait.events.filter(|tries| *tries <= EVENTS as u64), expected, "tries for {chance}");
        }
    }
}
