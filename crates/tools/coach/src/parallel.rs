//! Shares out jobs of uneven length among threads.
//!
//! Each thread takes the next job when it is free. If job 2 ends before job 1, its result waits, so
//! that results come out in the same order every time, as the rows for a class of students should.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Runs the jobs on this many threads, or else on all cores, and returns their results in order.
pub fn map<Job: Sync, Done: Send>(
    threads: Option<usize>,
    jobs: &[Job],
    work: impl Fn(&Job) -> Done + Sync,
) -> Vec<Done> {
    let mut results = Vec::new();
    stream(threads, jobs, work, |result| results.push(result));
    results
}

/// Like [`map`], but it hands each result to `receive` as soon as all those before it are there.
pub fn stream<Job: Sync, Done: Send>(
    threads: Option<usize>,
    jobs: &[Job],
    work: impl Fn(&Job) -> Done + Sync,
    receive: impl FnMut(Done) + Send,
) {
    let threads = threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
    let next_job = AtomicUsize::new(0);
    let queue = Mutex::new(Queue { waiting: HashMap::new(), next: 0, receive });
    let take_jobs = || {
        loop {
            let index = next_job.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(index) else { break };
            let result = work(job);
            // If `receive` has panicked on another thread, the scope passes that on.
            let Ok(mut queue) = queue.lock() else { break };
            queue.add(index, result);
        }
    };
    thread::scope(|scope| {
        // The calling thread takes jobs too, so one thread fewer is started.
        for _ in 1..threads.min(jobs.len()) {
            // If no thread can be started, the calling thread does all the work.
            let _ = thread::Builder::new().spawn_scoped(scope, take_jobs);
        }
        take_jobs();
    });
}

/// Puts results back in the order of their jobs.
struct Queue<Done, Receive> {
    /// The results that came early, by their job's index.
    waiting: HashMap<usize, Done>,
    /// The index of the job whose result is to be handed on next.
    next: usize,
    receive: Receive,
}

impl<Done, Receive: FnMut(Done)> Queue<Done, Receive> {
    fn add(&mut self, index: usize, result: Done) {
        self.waiting.insert(index, result);
        while let Some(result) = self.waiting.remove(&self.next) {
            (self.receive)(result);
            self.next += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_that_come_early_wait_for_those_before_them() {
        let mut received = Vec::new();
        let receive = |result| received.push(result);
        let mut queue = Queue { waiting: HashMap::new(), next: 0, receive };
        for (index, result) in [(1, 'b'), (3, 'd'), (0, 'a')] {
            queue.add(index, result);
        }
        assert_eq!(received, ['a', 'b']);
    }
}
