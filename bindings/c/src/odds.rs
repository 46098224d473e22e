//! The answers to a query.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use crate::arguments::{TextArgument, required, result_place};
use crate::diagnostic::Diagnostic;
use crate::error::{Error, guarded};
use crate::memory::{Arena, hand_over_with_arena};
use crate::query::Query;

/// How far an answer can be trusted.
#[repr(C)]
pub struct Estimate {
    pub method: Method,
    /// 0 if exact, the unexplored probability if bounded, and the largest half-width of a 95% interval if sampled.
    pub error: f64,
    /// Show these wherever you show the answer. Even an exact answer can have some.
    pub caveats: *const Caveat,
    pub caveat_count: usize,
    /// The ways in which an event can fail.
    pub failures: *const Diagnostic,
    pub failure_count: usize,
}

#[repr(C)]
pub enum Method {
    Exact,
    /// Some probability is unexplored. Chances and means are lower bounds.
    Bounded,
    Sampled,
    /// Some content cannot be known from the files, and is left out.
    Partial,
}

/// A reason why an answer may not be what its reader expects.
#[repr(C)]
pub struct Caveat {
    /// A stable name, such as `long_run_differs`.
    pub kind: *const c_char,
    pub message: *const c_char,
}

#[repr(C)]
pub struct Odds {
    pub estimate: Estimate,
    /// The items that can drop, in load order.
    pub items: *const ItemOdds,
    pub item_count: usize,
    /// The chance that nothing drops, and nothing fails.
    pub empty: f64,
    /// The chance that an event fails.
    pub failure: f64,
    /// Whether any item of the pack has a value.
    pub has_value: bool,
    /// The mean of what all the drops are worth.
    pub value: f64,
}

#[repr(C)]
pub struct ItemOdds {
    pub item: *const c_char,
    /// Of at least one.
    pub chance: f64,
    /// The expected count.
    pub mean: f64,
}

#[repr(C)]
pub struct Rate {
    pub estimate: Estimate,
    /// Of at least one.
    pub chance: f64,
    /// The expected count.
    pub mean: f64,
}

#[repr(C)]
pub struct Tries {
    pub estimate: Estimate,
    /// False if no number of events gives the chance.
    pub is_reachable: bool,
    pub tries: u64,
    /// Whether `low` and `high` are the 95% interval of a sampled number. `high` may be `UINT64_MAX`.
    pub has_interval: bool,
    pub low: u64,
    pub high: u64,
}

/// Every item's chance and mean.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_query_odds(
    query: Option<&Query>,
    odds: Option<&mut MaybeUninit<*mut Odds>>,
) -> *mut Error {
    guarded(|| {
        let odds = result_place(odds, "odds")?;
        let answer = required(query, "query")?.0.compute()?;
        let mut rates = Vec::new();
        for item in answer.items() {
            rates.push((item, answer.chance(item)?, answer.mean(item)?));
        }
        *odds = hand_over_with_arena(|arena| {
            let items = arena.list(rates.iter().map(|&(item, chance, mean)| ItemOdds {
                item: arena.text(item),
                chance,
                mean,
            }));
            Odds {
                estimate: Estimate::new(&answer, arena),
                items: items.as_ptr(),
                item_count: items.len(),
                empty: answer.empty(),
                failure: answer.failure(),
                has_value: answer.value().is_some(),
                value: answer.value().unwrap_or(0.0),
            }
        });
        Ok(())
    })
}

/// The odds of an item, or of a pattern such as `#weapon[damage>=14]`.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_query_rate(
    query: Option<&Query>,
    pattern: TextArgument,
    rate: Option<&mut MaybeUninit<*mut Rate>>,
) -> *mut Error {
    guarded(|| {
        let rate = result_place(rate, "rate")?;
        let answer = required(query, "query")?.0.rate(pattern.read("pattern")?)?;
        *rate = hand_over_with_arena(|arena| Rate {
            estimate: Estimate::new(&answer, arena),
            chance: answer.chance(),
            mean: answer.mean(),
        });
        Ok(())
    })
}

/// The fewest events that give an item or a pattern with at least this chance.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_query_tries(
    query: Option<&Query>,
    pattern: TextArgument,
    chance: f64,
    tries: Option<&mut MaybeUninit<*mut Tries>>,
) -> *mut Error {
    guarded(|| {
        let tries = result_place(tries, "tries")?;
        let answer = required(query, "query")?.0.tries(pattern.read("pattern")?, chance)?;
        let (low, high) = answer.interval().map_or((0, 0), |interval| interval.into_inner());
        *tries = hand_over_with_arena(|arena| Tries {
            estimate: Estimate::new(&answer, arena),
            is_reachable: answer.is_some(),
            tries: answer.unwrap_or(0),
            has_interval: answer.interval().is_some(),
            low,
            high,
        });
        Ok(())
    })
}

impl Estimate {
    fn new<T>(answer: &lootsmith::Estimate<T>, arena: &Arena) -> Self {
        let convert = |caveat: &lootsmith::Caveat| Caveat {
            kind: arena.text(caveat.code()),
            message: arena.text(caveat.message()),
        };
        let caveats = arena.list(answer.caveats().iter().map(convert));
        let failures = Diagnostic::list(answer.failures(), arena);
        Self {
            method: match answer.method() {
                lootsmith::Method::Exact => Method::Exact,
                lootsmith::Method::Bounded => Method::Bounded,
                lootsmith::Method::Sampled => Method::Sampled,
                _ => Method::Partial,
            },
            error: answer.error(),
            caveats: caveats.as_ptr(),
            caveat_count: caveats.len(),
            failures: failures.as_ptr(),
            failure_count: failures.len(),
        }
    }
}
