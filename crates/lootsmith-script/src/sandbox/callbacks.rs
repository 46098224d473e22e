//! Strict versions of Rhai's functions that take a test or a comparer.
//!
//! Rhai's own read any answer but `true` as false, and its `sort` and `dedup` ignore errors. So a mistake in a callback
//! would change the drops without a warning.

use rhai::{Array, Dynamic, Engine, FnPtr, Map, NativeCallContext};

use super::session::RhaiResult;
use super::values::{as_number, describe};

type Call<'a> = NativeCallContext<'a>;

pub(super) fn register(engine: &mut Engine) {
    engine.register_fn("index_of", index_of);
    engine.register_fn("index_of", |call: Call<'_>, array: &mut Array, test: FnPtr| {
        index_of(call, array, test, 0)
    });
    engine.register_fn("find", find);
    engine.register_fn("find", |call: Call<'_>, array: &mut Array, test: FnPtr| find(call, array, test, 0));
    engine.register_fn("some", some);
    engine.register_fn("all", all);
    for filter in [Filter::Copy, Filter::Drain, Filter::Retain] {
        engine.register_fn(filter.name(), move |call: Call<'_>, array: &mut Array, test: FnPtr| {
            filter.apply_to_array(&call, array, &test)
        });
        engine.register_fn(filter.name(), move |call: Call<'_>, map: &mut Map, test: FnPtr| {
            filter.apply_to_map(&call, map, &test)
        });
    }
    engine.register_fn("sort", sort);
    engine.register_fn("sort_by", sort);
    engine.register_fn("order", order);
    engine.register_fn("order_by", order);
    engine.register_fn("dedup", dedup);
}

fn index_of(call: Call<'_>, array: &mut Array, test: FnPtr, start: i64) -> RhaiResult<i64> {
    let index = position(array, start, |index, entry| passes(&call, &test, index, entry))?;
    Ok(index.map_or(-1, |index| index as i64))
}

fn find(call: Call<'_>, array: &mut Array, test: FnPtr, start: i64) -> RhaiResult<Dynamic> {
    let index = position(array, start, |index, entry| passes(&call, &test, index, entry))?;
    Ok(index.map_or(Dynamic::UNIT, |index| array[index].clone()))
}

fn some(call: Call<'_>, array: &mut Array, test: FnPtr) -> RhaiResult<bool> {
    let first_passing = position(array, 0, |index, entry| passes(&call, &test, index, entry))?;
    Ok(first_passing.is_some())
}

fn all(call: Call<'_>, array: &mut Array, test: FnPtr) -> RhaiResult<bool> {
    let first_failing = position(array, 0, |index, entry| Ok(!passes(&call, &test, index, entry)?))?;
    Ok(first_failing.is_none())
}

/// The index of the first match from `start` on. A negative `start` counts from the end.
fn position(
    array: &mut Array,
    start: i64,
    is_match: impl Fn(usize, &mut Dynamic) -> RhaiResult<bool>,
) -> RhaiResult<Option<usize>> {
    let start = if start < 0 { start.saturating_add(array.len() as i64).max(0) } else { start };
    for (index, entry) in array.iter_mut().enumerate().skip(start as usize) {
        if is_match(index, entry)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Filter {
    /// Returns the entries that pass, and removes nothing.
    Copy,
    /// Removes and returns the entries that pass.
    Drain,
    /// Removes and returns the entries that fail.
    Retain,
}

impl Filter {
    fn name(self) -> &'static str {
        match self {
            Self::Copy => "filter",
            Self::Drain => "drain",
            Self::Retain => "retain",
        }
    }

    fn returns_entry(self, passes: bool) -> bool {
        if self == Self::Retain { !passes } else { passes }
    }

    fn apply_to_array(self, call: &Call<'_>, array: &mut Array, test: &FnPtr) -> RhaiResult<Array> {
        let mut returned = Array::new();
        let mut others = Array::new();
        for (index, entry) in array.iter_mut().enumerate() {
            if self.returns_entry(passes(call, test, index, entry)?) {
                returned.push(entry.clone());
            } else {
                others.push(entry.clone());
            }
        }
        if self != Self::Copy {
            *array = others;
        }
        Ok(returned)
    }

    fn apply_to_map(self, call: &Call<'_>, map: &mut Map, test: &FnPtr) -> RhaiResult<Map> {
        let mut returned = Map::new();
        for (key, value) in map.iter_mut() {
            // The test gets the key, and the value as `this` or as its second argument.
            let answer =
                test.call_raw_with_extra_args(self.name(), call, Some(value), [key.into()], [], Some(1))?;
            if self.returns_entry(as_bool(call, &answer)?) {
                returned.insert(key.clone(), value.clone());
            }
        }
        if self != Self::Copy {
            map.retain(|key, _| !returned.contains_key(key));
        }
        Ok(returned)
    }
}

fn dedup(call: Call<'_>, array: &mut Array, are_same: FnPtr) -> RhaiResult<()> {
    let mut kept = Array::new();
    for entry in array.iter() {
        if let Some(last) = kept.last() {
            let answer = are_same.call_raw(&call, None, [last.clone(), entry.clone()])?;
            if as_bool(&call, &answer)? {
                continue;
            }
        }
        kept.push(entry.clone());
    }
    *array = kept;
    Ok(())
}

fn sort(call: Call<'_>, array: &mut Array, comparer: FnPtr) -> RhaiResult<()> {
    *array = merge_sort(&call, array, &comparer)?;
    Ok(())
}

fn order(call: Call<'_>, array: &mut Array, comparer: FnPtr) -> RhaiResult<Array> {
    merge_sort(&call, array, &comparer)
}

/// A stable sort. Rust's own may panic on an inconsistent comparer. It may also change the order of its comparisons
/// in a new release, which would change the drops if the comparer draws.
fn merge_sort(call: &Call<'_>, array: &[Dynamic], comparer: &FnPtr) -> RhaiResult<Array> {
    if array.len() < 2 {
        return Ok(array.to_vec());
    }
    let (front, back) = array.split_at(array.len() / 2);
    let mut front = merge_sort(call, front, comparer)?.into_iter().peekable();
    let mut back = merge_sort(call, back, comparer)?.into_iter().peekable();
    let mut merged = Array::with_capacity(array.len());
    while let (Some(earlier), Some(later)) = (front.peek(), back.peek()) {
        let next = if is_less(call, comparer, later, earlier)? { back.next() } else { front.next() };
        if let Some(entry) = next {
            merged.push(entry);
        }
    }
    merged.extend(front.chain(back));
    Ok(merged)
}

/// A comparer says "less" with a negative number or with `true`.
fn is_less(call: &Call<'_>, comparer: &FnPtr, a: &Dynamic, b: &Dynamic) -> RhaiResult<bool> {
    let answer = comparer.call_raw(call, None, [a.clone(), b.clone()])?;
    if let Some(number) = as_number(&answer)
        && !number.is_nan()
    {
        return Ok(number < 0.0);
    }
    answer.as_bool().map_err(|_| {
        format!("the comparer of {} must give a number, not {}", call.fn_name(), describe(&answer)).into()
    })
}

/// The test gets the entry as `this` or as its first argument, and the index if it has a parameter for it.
fn passes(call: &Call<'_>, test: &FnPtr, index: usize, entry: &mut Dynamic) -> RhaiResult<bool> {
    let index = Dynamic::from_int(index as i64);
    let answer = test.call_raw_with_extra_args(call.fn_name(), call, Some(entry), [], [index], Some(0))?;
    as_bool(call, &answer)
}

fn as_bool(call: &Call<'_>, answer: &Dynamic) -> RhaiResult<bool> {
    answer.as_bool().map_err(|_| {
        format!("the test of {} must give true or false, not {}", call.fn_name(), describe(answer)).into()
    })
}
