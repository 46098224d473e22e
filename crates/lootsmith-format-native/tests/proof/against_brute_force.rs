//! Every kind of question, on generated packs, against the brute force.

use std::cell::Cell;
use std::collections::BTreeMap;

use lootsmith_core::model::Horizon;
use lootsmith_core::odds::{Answer, Answered, Effort, Method, Question};

use crate::generate::{Theme, for_packs_about};
use crate::lifetime::{Lifetime, Totals};
use crate::loaded::Loaded;
use crate::spec::ITEMS;

/// The distribution of some number that is read off each event, over a horizon.
type Expected<'a> = &'a dyn Fn(&dyn Fn(Totals) -> u64) -> BTreeMap<u64, f64>;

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

fn compare_packs(theme: Theme, cases: u32) {
    let coverage = Coverage::default();
    let pack_count = for_packs_about(theme, 1, cases, |pack| {
        let Some(lifetime) = Lifetime::of(pack) else { return };
        let loaded = pack.load();
        let text = format!("{pack:?}");
        let finite = !text.contains("repeat_chance") && !text.contains("while ");
        let case = Case { loaded: &loaded, lifetime: &lifetime, coverage: &coverage, finite };
        case.in_a_row(1);
        if lifetime.is_complete {
            coverage.lifetimes.update(|count| count + 1);
            case.in_a_row(3);
            case.long_run();
            case.dry_streaks();
        }
    });
    // The test skips what is too large, so it checks that enough was left.
    println!("{coverage:?}");
    assert!(coverage.lifetimes.get() * 2 > pack_count, "{coverage:?} of {pack_count} packs");
    assert!(coverage.answers.get() * 100 > coverage.questions.get() * 97, "{coverage:?}");
}

fn count(totals: Totals, item: usize) -> u64 {
    totals.map_or(0, |totals| totals[item])
}

fn positive(values: &BTreeMap<u64, f64>) -> f64 {
    values.range(1..).map(|(_, chance)| chance).sum()
}

struct Case<'a> {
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
        self.compare(horizon, &|read| self.lifetime.fold(events, |sum, totals| sum + read(totals)));
    }

    fn long_run(&self) {
        let shares = self.lifetime.long_run();
        self.compare(Horizon::LongRun, &|read| {
            let mut values = BTreeMap::new();
            for (transitions, share) in self.lifetime.transitions.iter().zip(&shares) {
                for step in transitions {
                    *values.entry(read(step.totals)).or_default() += share * step.chance;
                }
            }
            values
        });
    }

    fn compare(&self, horizon: Horizon, expected: Expected<'_>) {
        let question = self.ask(horizon);
        let chance = |test: &dyn Fn(Totals) -> bool| positive(&expected(&|totals| test(totals).into()));
        let summary = self.coverage.note(question.odds());
        if let Some(answer) = &summary {
            let failure = chance(&|totals| totals.is_none());
            let full = chance(&|totals| totals != Some([0; 4]));
            self.agree(answer, answer.value.failure, failure, &format!("{horizon:?} failure"));
            self.agree(answer, answer.value.empty, 1.0 - full, &format!("{horizon:?} empty"));
            assert!(failure == 0.0 || !answer.faults.is_empty(), "a failure without its fault");
        }
        for (index, name) in ITEMS.iter().enumerate() {
            let item = self.loaded.item(name);
            let counts = expected(&|totals| count(totals, index));
            if let Some(answer) = &summary {
                let rate = answer.value.rate(item);
                let mean = counts.iter().map(|(count, chance)| *count as f64 * chance).sum();
                self.agree(answer, rate.chance, positive(&counts), &format!("{horizon:?} chance of {name}"));
                self.agree(answer, rate.mean, mean, &format!("{horizon:?} mean of {name}"));
            }
            // Whole distributions are slow, so only those of the first and the last item are compared.
            if index % 3 == 0
                && let Some(answer) = self.coverage.note(question.counts(item))
            {
                let found = BTreeMap::from_iter(answer.value.iter().copied());
                for n in found.keys().chain(counts.keys()) {
                    let found = found.get(n).copied().unwrap_or(0.0);
                    let expected = counts.get(n).copied().unwrap_or(0.0);
                    self.agree(&answer, found, expected, &format!("{horizon:?} {n} of {name}"));
                }
            }
        }
        if let Some(answer) =
            self.coverage.note(question.all_of(&["b", "c"].map(|name| self.loaded.item(name))))
        {
            let both = chance(&|totals| count(totals, 1) > 0 && count(totals, 2) > 0);
            self.agree(&answer, answer.value, both, &format!("{horizon:?} both b and c"));
        }
    }

    fn dry_streaks(&self) {
        const EVENTS: usize = 60;
        let item = self.loaded.item("b");
        let ever = self.lifetime.ever(EVENTS, |totals| count(totals, 1) > 0);
        if let Some(answer) = self.coverage.note(self.ask(Horizon::Within(EVENTS as u64)).odds()) {
            self.agree(&answer, answer.value.rate(item).chance, ever[EVENTS - 1], "b within many");
        }
        // These are chances that no streak meets exactly, so that rounding cannot decide.
        let chances = [0.503_17, 0.901_37, 0.990_13];
        let Some(answer) = self.coverage.note(self.ask(Horizon::Event).tries(item, &chances)) else { return };
        for (chance, wait) in chances.iter().zip(answer.value) {
            let expected = ever.iter().position(|had| had >= chance).map(|index| index as u64 + 1);
            assert_eq!(wait.events.filter(|tries| *tries <= EVENTS as u64), expected, "tries for {chance}");
        }
    }
}
