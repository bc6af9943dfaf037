//! Sharing jobs among the cores.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// The results of `work` on each job, in any order. Jobs are started from the first to the last.
pub(super) fn share<J: Sync, T: Send>(jobs: &[J], work: impl Fn(&J) -> Option<T> + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let jobs = std::iter::from_fn(|| jobs.get(next.fetch_add(1, Ordering::Relaxed)));
        jobs.filter_map(&work).collect::<Vec<T>>()
    };
    let threads = thread::available_parallelism().map_or(1, usize::from).min(jobs.len());
    thread::scope(|scope| {
        // If a thread cannot be started, the others take its share.
        let helpers = (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, worker));
        let helpers: Vec<_> = helpers.collect();
        let mut results = worker();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}
