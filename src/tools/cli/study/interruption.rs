//! Ctrl-C, as a request to finish early.

use anyhow::Result;

use crate::engine::StopSignal;

/// A signal that Ctrl-C gives, so that the work so far can still be shown.
pub fn interruption() -> Result<StopSignal> {
    let signal = StopSignal::new();
    let given = signal.clone();
    ctrlc::try_set_handler(move || given.stop()).or_else(|error| match error {
        // Whoever started the program has it ignore the signal, as `nohup` does.
        ctrlc::Error::MultipleHandlers => Ok(()),
        other => Err(other),
    })?;
    Ok(signal)
}
