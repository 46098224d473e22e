//! Turns choices and tests of luck into pools, whose weights are whole numbers.
//!
//! Every random choice is made by weight. The game picks by weight exactly, but rounds a `random_chance` up to a
//! multiple of 2^-24.
//!
//! A pool that cannot give each entry its share is cut in two, the likelier entries and the rarer ones. Two entries
//! always fit if the rarer has at least 1 in 2^24, and otherwise the step is taken twice. For a share of 1e-9:
//!
//! ```text
//! 8,388,607 → common
//!         1 → (common, or rare with 1e-9 × 8,388,608 = 0.84%)
//! ```

use lootsmith_core::model::WholeRange;

use crate::inputs::Test;
use crate::loot::{Branch, Case, Entry, Loot, LootId, NOTHING, Rewritten, Stack, Store, Weighted, width};

/// The game adds luck to a weight as a 32-bit float, which holds every whole number up to here.
const MOST_WEIGHT: f64 = (1 << 24) as f64;
const MOST_TOTAL: f64 = 2e9;
/// How much rounding may change a weight, as a part of it. The errors of nested pools add up.
const MOST_ERROR: f64 = 2e-7;
/// A number this close to a fraction, as a part of it, is that fraction.
const NOISE: f64 = 1e-11;
/// The `quality` in a test of luck. Times the game's most luck, it is [`MOST_WEIGHT`].
const LUCK_QUALITY: i64 = 1 << 14;

/// The result has no `Choice`, and no `Switch` on luck.
pub(super) fn with_pools(id: LootId, done: &mut Rewritten, store: &mut Store) -> LootId {
    if let Some(copy) = done.get(&id) {
        return *copy;
    }
    let loot = match &*store.get(id) {
        Loot::Choice(branches) => count_from_zero(branches, store).unwrap_or_else(|| pool(branches, store)),
        Loot::Switch(switch) if switch.test == Test::Luck => by_luck(&switch.cases, store),
        _ => id,
    };
    let mut children = store.get(loot).children();
    for child in &mut children {
        *child = with_pools(*child, done, store);
    }
    let copy = store.with_children(loot, &children);
    done.insert(id, copy);
    copy
}

/// No condition reads luck, but weights do. With the quality M, the two entries for the step k weigh:
///
/// ```text
/// low  = floor(M × (k − luck))        which is positive up to  luck = k − 1/M
/// high = floor(M × (luck − k) + 2)    which is positive from   luck = k − 1/M
/// ```
///
/// With 1 in place of the 2, a luck just under k would drop nothing. Now it counts as k.
fn by_luck(cases: &[Case], store: &mut Store) -> LootId {
    if let [only] = cases {
        return only.loot;
    }
    let (low, high) = cases.split_at(cases.len() / 2);
    let step = LUCK_QUALITY * high[0].from;
    let low = Entry { weight: step, quality: -LUCK_QUALITY, loot: by_luck(low, store) };
    let high = Entry { weight: 2 - step, quality: LUCK_QUALITY, loot: by_luck(high, store) };
    store.add(Loot::Pool(vec![low, high]))
}

/// A choice of nothing or a stack, if a count that starts at 0 gives the same.
fn count_from_zero(branches: &[Branch], store: &mut Store) -> Option<LootId> {
    let ([Branch { loot: NOTHING, share, .. }, other] | [other, Branch { loot: NOTHING, share, .. }]) =
        branches
    else {
        return None;
    };
    let Loot::Stack(stack) = &*store.get(other.loot) else { return None };
    let count = WholeRange { min: 0, max: stack.count.max };
    // An even chance of one item reads better as two entries.
    let is_range = stack.count.min == 1 && count.max > 1;
    let is_even = (share * width(count) as f64 - 1.0).abs() <= NOISE;
    (is_range && is_even).then(|| store.add(Loot::Stack(Stack { count, ..stack.clone() })))
}

fn pool(branches: &[Branch], store: &mut Store) -> LootId {
    let options: Vec<_> =
        branches.iter().map(|branch| Weighted { weight: branch.weight, loot: branch.loot }).collect();
    if let Some(pool) = fitting_pool(&options, store) {
        return pool;
    }
    let halves = halves(options, store);
    fitting_pool(&halves, store).unwrap_or_else(|| in_two_steps(halves[0], halves[1], store))
}

/// `None` if whole weights cannot give each option its share.
fn fitting_pool(options: &[Weighted], store: &mut Store) -> Option<LootId> {
    let weights: Vec<_> = options.iter().map(|option| option.weight).collect();
    let smallest = weights.iter().copied().fold(f64::MAX, f64::min);
    let largest = weights.iter().copied().fold(0.0, f64::max);
    // The most that the smallest weight can become.
    let most =
        (MOST_WEIGHT * (smallest / largest)).min(MOST_TOTAL * (smallest / weights.iter().sum::<f64>()));
    let as_written = weights.iter().all(|weight| weight.fract() == 0.0).then_some(smallest);
    let whole_smallest = as_written
        .filter(|smallest| *smallest <= most)
        .or_else(|| common_denominator(weights.iter().map(|weight| weight / smallest), most))
        .unwrap_or(most.floor());

    let mut entries = Vec::new();
    for option in options {
        let weight = option.weight / smallest * whole_smallest;
        if weight < 0.5 || (weight.round() - weight).abs() > MOST_ERROR * weight {
            return None;
        }
        entries.push(Entry { weight: weight.round() as i64, quality: 0, loot: option.loot });
    }
    Some(store.add(Loot::Pool(entries)))
}

/// The least whole number, up to `most`, that makes all the numbers whole.
fn common_denominator(numbers: impl Iterator<Item = f64>, most: f64) -> Option<f64> {
    let mut common = 1.0;
    for number in numbers {
        common *= denominator(number * common, most / common)?;
    }
    Some(common)
}

/// The denominators of a continued fraction are d(n) = term(n) × d(n − 1) + d(n − 2).
fn denominator(number: f64, most: f64) -> Option<f64> {
    let mut previous = 0.0;
    let mut current = 1.0;
    let mut rest = number.fract();
    while current <= most {
        let product: f64 = number * current;
        if (product.round() - product).abs() <= NOISE * product {
            return Some(current);
        }
        let next = rest.recip().floor() * current + previous;
        rest = rest.recip().fract();
        previous = current;
        current = next;
    }
    None
}

/// The likelier half comes first. The cut is at the geometric mean of the extremes, which halves their ratio's digits.
fn halves(mut options: Vec<Weighted>, store: &mut Store) -> [Weighted; 2] {
    options.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let middle = options[0].weight.sqrt() * options[options.len() - 1].weight.sqrt();
    let cut = options.partition_point(|option| option.weight > middle).clamp(1, options.len() - 1);
    let (high, low) = options.split_at(cut);
    let mut halves = [high, low].map(|half| Weighted {
        weight: half.iter().map(|option| option.weight).sum(),
        loot: store.choice(half.iter().copied()),
    });
    halves.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    halves
}

fn in_two_steps(common: Weighted, rare: Weighted, store: &mut Store) -> LootId {
    let total = MOST_WEIGHT / 2.0;
    let share = rare.weight / (common.weight + rare.weight) * total;
    let second_step =
        store.choice([Weighted { weight: 1.0 - share, ..common }, Weighted { weight: share, ..rare }]);
    store.add(Loot::Pool(vec![
        Entry { weight: total as i64 - 1, quality: 0, loot: common.loot },
        Entry { weight: 1, quality: 0, loot: second_step },
    ]))
}
