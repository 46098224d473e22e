//! Rhai's functions that take a test or a comparer, made strict.
//!
//! Its own read any answer but `true` as false, and `sort` and `dedup` swallow errors, so a slip would change the drops
//! in silence.

use rhai::{Array, Dynamic, Engine, FnPtr, Map};

use crate::api::{Call, describe};
use crate::session::Called;

pub(crate) fn register(engine: &mut Engine) {
    register_searches(engine);
    register_filters(engine);
    for name in ["sort", "sort_by"] {
        engine.register_fn(name, |call: Call<'_>, array: &mut Array, comparer: FnPtr| {
            sorted(&call, array, &comparer).map(|sorted| *array = sorted)
        });
    }
    for name in ["order", "order_by"] {
        engine.register_fn(name, |call: Call<'_>, array: &mut Array, comparer: FnPtr| {
            sorted(&call, array, &comparer)
        });
    }
    engine.register_fn("dedup", |call: Call<'_>, array: &mut Array, same: FnPtr| -> Called<()> {
        let mut kept = Array::new();
        for entry in array.iter() {
            let answer = kept.last().map(|last| same.call_raw(&call, None, [last.clone(), entry.clone()]));
            if !answer.map_or(Ok(false), |answer| verdict(&call, &answer?))? {
                kept.push(entry.clone());
            }
        }
        *array = kept;
        Ok(())
    });
}

fn register_searches(engine: &mut Engine) {
    fn index_of(call: Call<'_>, array: &mut Array, test: FnPtr, start: i64) -> Called<i64> {
        Ok(first(&call, array, &test, start, true)?.map_or(-1, |index| index as i64))
    }
    fn find(call: Call<'_>, array: &mut Array, test: FnPtr, start: i64) -> Called<Dynamic> {
        Ok(first(&call, array, &test, start, true)?.map_or(Dynamic::UNIT, |index| array[index].clone()))
    }
    engine.register_fn("index_of", index_of).register_fn("find", find);
    engine.register_fn("index_of", |call: Call<'_>, array: &mut Array, test: FnPtr| {
        index_of(call, array, test, 0)
    });
    engine.register_fn("find", |call: Call<'_>, array: &mut Array, test: FnPtr| find(call, array, test, 0));
    for (name, sought) in [("some", true), ("all", false)] {
        engine.register_fn(name, move |call: Call<'_>, array: &mut Array, test: FnPtr| {
            first(&call, array, &test, 0, sought).map(|found| found.is_some() == sought)
        });
    }
}

fn register_filters(engine: &mut Engine) {
    // With the entries that it gives back, and whether the others are all that stays.
    for (name, given, removes) in [("filter", true, false), ("drain", true, true), ("retain", false, true)] {
        engine.register_fn(name, move |call: Call<'_>, array: &mut Array, test: FnPtr| -> Called<Array> {
            let (mut taken, mut left) = (Array::new(), Array::new());
            for (index, entry) in array.iter_mut().enumerate() {
                let side = if passes(&call, &test, index, entry)? == given { &mut taken } else { &mut left };
                side.push(entry.clone());
            }
            if removes {
                *array = left;
            }
            Ok(taken)
        });
        engine.register_fn(name, move |call: Call<'_>, map: &mut Map, test: FnPtr| -> Called<Map> {
            let mut taken = Map::new();
            for (key, value) in map.iter_mut() {
                let answer =
                    test.call_raw_with_extra_args(name, &call, Some(value), [key.into()], [], Some(1))?;
                taken.extend((verdict(&call, &answer)? == given).then(|| (key.clone(), value.clone())));
            }
            map.retain(|key, _| !(removes && taken.contains_key(key)));
            Ok(taken)
        });
    }
}

fn verdict(call: &Call<'_>, answer: &Dynamic) -> Called<bool> {
    answer.as_bool().map_err(|_| {
        format!("the test of {} must give true or false, not {}", call.fn_name(), describe(answer)).into()
    })
}

fn passes(call: &Call<'_>, test: &FnPtr, index: usize, entry: &mut Dynamic) -> Called<bool> {
    let index = [(index as i64).into()];
    verdict(call, &test.call_raw_with_extra_args(call.fn_name(), call, Some(entry), [], index, Some(0))?)
}

/// The first entry with this verdict. A negative `start` counts from the end.
fn first(
    call: &Call<'_>,
    array: &mut Array,
    test: &FnPtr,
    start: i64,
    sought: bool,
) -> Called<Option<usize>> {
    let start = if start < 0 { start.saturating_add(array.len() as i64).max(0) } else { start };
    for (index, entry) in array.iter_mut().enumerate().skip(start as usize) {
        if passes(call, test, index, entry)? == sought {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// A stable merge sort. Unlike Rust's, it takes any comparer, and calls one that draws alike in every release.
fn sorted(call: &Call<'_>, array: &[Dynamic], comparer: &FnPtr) -> Called<Array> {
    if array.len() < 2 {
        return Ok(array.to_vec());
    }
    let (front, back) = array.split_at(array.len() / 2);
    let mut front = sorted(call, front, comparer)?.into_iter().peekable();
    let mut back = sorted(call, back, comparer)?.into_iter().peekable();
    let mut merged = Array::with_capacity(array.len());
    while let (Some(earlier), Some(later)) = (front.peek(), back.peek()) {
        let answer = comparer.call_raw(call, None, [later.clone(), earlier.clone()])?;
        let order = answer.as_float().or_else(|_| answer.as_int().map(|whole| whole as f64)).ok();
        let overtakes =
            order.filter(|order| !order.is_nan()).map(|order| order < 0.0).or(answer.as_bool().ok());
        let overtakes = overtakes.ok_or_else(|| {
            format!("the comparer of {} must give a number, not {}", call.fn_name(), describe(&answer))
        })?;
        merged.extend(if overtakes { back.next() } else { front.next() });
    }
    merged.extend(front.chain(back));
    Ok(merged)
}
