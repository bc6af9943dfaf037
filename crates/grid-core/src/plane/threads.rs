//! Runs independent jobs on all of the cores. A large plane steps its sectors in this way.
//!
//! Each thread takes the next job as soon as it is free. With two cores and jobs that take 3, 1, 1
//! and 1 seconds, one thread does the first and the other does the rest.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Starts `work` on each job in turn, and returns the results in no particular order.
pub(super) fn filter_map<J: Sync, T: Send>(
    jobs: &[J],
    work: impl Fn(&J) -> Option<T> + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let jobs = std::iter::from_fn(|| jobs.get(next.fetch_add(1, Ordering::Relaxed)));
        jobs.filter_map(&work).collect::<Vec<T>>()
    };
    let threads = thread::available_parallelism().map_or(1, usize::from).min(jobs.len());
    thread::scope(|scope| {
        // This thread works too. If another cannot be started, the rest take its share.
        let handles = (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, worker));
        let handles: Vec<_> = handles.collect();
        let mut results = worker();
        for handle in handles {
            results.extend(handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}
