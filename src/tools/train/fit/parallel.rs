//! Work that is already cut into one part for each thread.

use crate::tools::jobs::run_jobs;

/// The results, in the order of the parts, however many threads the system grants.
pub fn in_parallel<P: Send, R: Send>(parts: impl Iterator<Item = P>, work: impl Fn(P) -> R + Sync) -> Vec<R> {
    let parts: Vec<_> = parts.enumerate().collect();
    let mut results = Vec::new();
    let worker = || |(place, part)| (place, work(part));
    run_jobs(parts.len(), parts.into_iter(), worker, |result| {
        results.push(result);
        Ok(true)
    })
    .expect("only the collector can fail");
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
