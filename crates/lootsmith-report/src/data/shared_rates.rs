//! Stores the rates of a table that many others roll only once. `web/rates.js` undoes this.
//!
//! Say that a mob rolls a shared table N times, where N is random. One roll gives an item with the chance c and the
//! mean m. Then the mob has:
//!
//! ```text
//! mean   = m × E[N]
//! chance = 1 − E[(1 − c)^N] = c × f(c)
//! ```
//!
//! E[N] and the polynomial f are the same for all the items. For a 10% chance of two rolls, E[N] = 0.2 and
//! f(c) = 0.2 − 0.1c. So the mob needs only E[N] and a few points of f, in place of hundreds of rates.
//!
//! Nothing here relies on that being true. The mob's real rates are computed first, and each one that the formula
//! misses is stored in full.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lootsmith_core::model::{Id, Reach};
use lootsmith_core::odds::{Effort, Question, Rate};
use lootsmith_core::{ItemId, Model, TableId};
use serde::{Serialize, Serializer};

use super::rate_list::{RateList, rounded};
use super::report::Report;

/// A table counts as shared if this many tables roll it.
const FEWEST_USERS: usize = 3;
/// Fewer items than this are not worth a reference.
const FEWEST_ITEMS: usize = 12;
const MOST_ANCHORS: usize = 12;
/// The largest relative error of a restored rate. The page shows five digits.
const TOLERANCE: f64 = 1e-9;
const DIGITS: usize = 12;

type Rates = Vec<(ItemId, Rate)>;

pub(crate) struct SharedRates {
    tables: BTreeSet<TableId>,
    bases: Mutex<Bases>,
}

#[derive(Default)]
struct Bases {
    by_question: BTreeMap<(TableId, String), Arc<Base>>,
    /// Those that some part refers to, by their keys.
    used: BTreeMap<String, Arc<Base>>,
}

/// The rates of a shared table.
struct Base {
    /// A hash of the rates. It does not tell the table's name, which a public guide must not have.
    key: String,
    rates: Rates,
}

/// How a table's rates follow from those of a base. It is written as `[key, factor, anchors]`.
pub(super) struct SharedPart {
    key: String,
    /// E[N].
    mean_factor: f64,
    /// Points of f, each as `[c, f(c)]`.
    anchors: Vec<[f64; 2]>,
}

/// One item's rate in a base, and in the table that rolls it.
#[derive(Clone, Copy)]
struct Pair {
    inner: Rate,
    outer: Rate,
}

impl SharedRates {
    pub fn new(model: &Model) -> Self {
        let mut users = vec![0; model.tables.len()];
        for (_, _, table) in model.tables.iter() {
            let mut rolled = BTreeSet::new();
            table.root.walk(&mut |row| rolled.extend(row.rolled_tables()));
            for inner in rolled {
                users[inner.index()] += 1;
            }
        }
        let tables = model.tables.ids().filter(|table| users[table.index()] >= FEWEST_USERS);
        Self { tables: tables.collect(), bases: Mutex::default() }
    }

    /// The rates that must be stored in full, and the parts that give the others.
    pub(super) fn split(
        &self,
        question: &Question<'_>,
        occasion: &str,
        rates: &[(ItemId, Rate)],
    ) -> (Rates, Vec<SharedPart>) {
        if rates.len() < FEWEST_ITEMS || self.tables.is_empty() {
            return (rates.to_vec(), Vec::new());
        }
        let reach = Reach::of(question.model, [question.table]);
        let inner_tables = reach.tables.intersection(&self.tables);
        let mut bases: Vec<_> =
            inner_tables.map(|&table| self.base(&Question { table, ..*question }, occasion)).collect();
        bases.sort_by_key(|base| std::cmp::Reverse(base.rates.len()));

        let mut left: BTreeMap<_, _> = rates.iter().copied().collect();
        let mut covered = BTreeSet::new();
        let mut own = Vec::new();
        let mut parts = Vec::new();
        for base in bases {
            let uncovered = base.rates.iter().filter(|(item, _)| !covered.contains(item));
            let (items, pairs): (Vec<_>, Vec<_>) = uncovered
                .map(|&(item, inner)| {
                    (item, Pair { inner, outer: left.get(&item).copied().unwrap_or_default() })
                })
                .unzip();
            let Some(part) = SharedPart::fit(&base.key, &pairs) else { continue };
            for (item, pair) in items.into_iter().zip(pairs) {
                left.remove(&item);
                covered.insert(item);
                if !part.restores(pair) {
                    own.push((item, pair.outer));
                }
            }
            parts.push(part);
            self.lock().used.insert(base.key.clone(), base);
        }
        own.extend(left);
        (own, parts)
    }

    /// The bases that the parts so far refer to, by their keys.
    pub fn used(&self, report: &Report<'_>) -> BTreeMap<String, RateList> {
        let bases = self.lock();
        bases.used.iter().map(|(key, base)| (key.clone(), RateList::plain(report, &base.rates))).collect()
    }

    fn base(&self, question: &Question<'_>, occasion: &str) -> Arc<Base> {
        let name = (question.table, occasion.to_owned());
        if let Some(base) = self.lock().by_question.get(&name) {
            return base.clone();
        }
        // A sample would fit no other table.
        let answer = Question { effort: Effort::Minimal, allowance: None, ..*question }.odds();
        let mut rates = answer.map(|answer| answer.value.items).unwrap_or_default();
        rates.retain(|(_, rate)| rate.chance > 0.0);
        let mut hasher = DefaultHasher::new();
        for (item, rate) in &rates {
            (item, rate.chance.to_bits(), rate.mean.to_bits()).hash(&mut hasher);
        }
        let base = Arc::new(Base { key: format!("{:x}", hasher.finish()), rates });
        self.lock().by_question.insert(name, base.clone());
        base
    }

    fn lock(&self) -> MutexGuard<'_, Bases> {
        self.bases.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl SharedPart {
    /// `None` unless it restores most of the pairs.
    fn fit(key: &str, pairs: &[Pair]) -> Option<Self> {
        let mut factors: Vec<_> = pairs.iter().map(|pair| pair.outer.mean / pair.inner.mean).collect();
        factors.sort_by(f64::total_cmp);
        let median = *factors.get(factors.len() / 2).filter(|factor| factor.is_normal())?;
        let mut part =
            Self { key: key.to_owned(), mean_factor: rounded(median, DIGITS), anchors: Vec::new() };

        // An item that the table also drops in another way has another factor, and must not bend f.
        let regular: Vec<_> = pairs.iter().copied().filter(|pair| part.restores_mean(*pair)).collect();
        while part.anchors.len() < MOST_ANCHORS {
            let is_new = |pair: &&Pair| part.anchors.iter().all(|[c, _]| !is_close(*c, pair.inner.chance));
            let miss = |pair: &Pair| (part.chance(pair.inner.chance) / pair.outer.chance - 1.0).abs();
            let worst = regular.iter().filter(is_new).max_by(|a, b| miss(a).total_cmp(&miss(b)));
            let Some(worst) = worst.filter(|pair| !part.restores(**pair)) else { break };
            let anchor = [worst.inner.chance, worst.outer.chance / worst.inner.chance];
            part.anchors.push(anchor.map(|figure| rounded(figure, DIGITS)));
        }
        let restored = pairs.iter().filter(|pair| part.restores(**pair)).count();
        (restored >= FEWEST_ITEMS && restored > pairs.len() / 2).then_some(part)
    }

    /// A certain drop is stored in full, since no error at all may hide that it is certain, or suggest it.
    fn restores(&self, pair: Pair) -> bool {
        self.restores_mean(pair)
            && is_close(self.chance(pair.inner.chance), pair.outer.chance)
            && !is_close(pair.outer.chance, 1.0)
    }

    fn restores_mean(&self, pair: Pair) -> bool {
        is_close(pair.inner.mean * self.mean_factor, pair.outer.mean)
    }

    /// c × f(c), by Lagrange's formula: f(c) = Σᵢ f(cᵢ) × Πⱼ (c − cⱼ) / (cᵢ − cⱼ), for j ≠ i.
    fn chance(&self, inner_chance: f64) -> f64 {
        let mut ratio = 0.0;
        for &[at, value] in &self.anchors {
            let mut term = value;
            for &[other, _] in self.anchors.iter().filter(|[other, _]| *other != at) {
                term *= (inner_chance - other) / (at - other);
            }
            ratio += term;
        }
        inner_chance * ratio
    }
}

impl Serialize for SharedPart {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.key, self.mean_factor, &self.anchors).serialize(serializer)
    }
}

fn is_close(figure: f64, wanted: f64) -> bool {
    (figure - wanted).abs() <= TOLERANCE * wanted
}
