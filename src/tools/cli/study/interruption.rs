//! Ctrl-C, as a request to finish early.

use anyhow::Result;

use crate::search::StopSignal;
use crate::tools::cli::common::on_interrupt;

/// A signal that Ctrl-C gives, so that the work so far can still be shown.
pub fn interruption() -> Result<StopSignal> {
    let signal = StopSignal::new();
    let given = signal.clone();
    on_interrupt(move || given.stop())?;
    Ok(signal)
}
