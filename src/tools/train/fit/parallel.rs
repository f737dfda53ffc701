//! Work that is already cut into one part for each thread.

/// The results, in the order of the parts. The first part is done on the calling thread.
pub fn in_parallel<P: Send, R: Send>(
    mut parts: impl Iterator<Item = P>,
    work: impl Fn(P) -> R + Sync,
) -> Vec<R> {
    let (first, work) = (parts.next(), &work);
    std::thread::scope(|scope| {
        let others: Vec<_> = parts.map(|part| scope.spawn(move || work(part))).collect();
        let others = others.into_iter().map(|thread| thread.join().expect("training does not panic"));
        first.map(work).into_iter().chain(others).collect()
    })
}
