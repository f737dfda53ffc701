//! What Linux tells of a running engine.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

/// A count must hold for this many looks in a row, so that a passing state is not taken for a lasting one.
const STEADY_LOOKS: usize = 5;

/// Waits until this many of the process's threads are running or waiting for a core.
pub fn await_busy_threads(process: u32, expected: usize, patience: Duration) -> Result<()> {
    let (start, mut steady) = (Instant::now(), 0);
    while steady < STEADY_LOOKS {
        let busy = busy_threads(process)?;
        ensure!(start.elapsed() < patience, "{busy} threads are searching");
        steady = if busy == expected { steady + 1 } else { 0 };
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok(())
}

fn busy_threads(process: u32) -> Result<usize> {
    let threads = std::fs::read_dir(format!("/proc/{process}/task"))?.flatten();
    let states = threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("status")).ok());
    Ok(states.filter(|status| status.contains("State:\tR")).count())
}
