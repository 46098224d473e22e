//! Runs independent pieces of work on all cores.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::stack;

/// The results are in the order of the items.
pub fn map<T: Sync, R: Send + Sync>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let worker = || loop {
        let index = next.fetch_add(1, Relaxed);
        let Some(item) = items.get(index) else { break };
        // Each index is handed out once, so its result is still empty.
        let _ = results[index].set(work(item));
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    run_on(cores.min(items.len()), worker);
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// Runs `worker` once on each thread. The calling thread is one of the `threads`.
pub(crate) fn run_on(threads: usize, worker: impl Fn() + Sync) {
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // A thread that cannot start leaves its share to the others.
            let _ = std::thread::Builder::new().stack_size(stack::LARGE).spawn_scoped(scope, &worker);
        }
        worker();
    });
}
