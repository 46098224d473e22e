//! Independent questions on all cores.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Scripts run on these threads, and Rhai needs room to hit its own limits before the stack's.
pub const STACK_SIZE: usize = 128 << 20;

/// The results are in the order of the items.
pub fn map<T: Sync, R: Send + Sync>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let (results, next): (Vec<_>, _) = (items.iter().map(|_| OnceLock::new()).collect(), AtomicUsize::new(0));
    let worker = || {
        let indices =
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|index| *index < items.len());
        indices.for_each(|index| _ = results[index].set(work(&items[index])));
    };
    run_on(std::thread::available_parallelism().map_or(1, usize::from).min(items.len()), worker);
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// This thread is one of the `threads`.
pub(crate) fn run_on(threads: usize, worker: impl Fn() + Sync) {
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // A thread that cannot start leaves its share to the others.
            let _ = std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, &worker);
        }
        worker();
    });
}
