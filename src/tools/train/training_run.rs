//! A run of training, with the files that it writes and resumes from.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::{Corpus, Design, Losses, Schedule, Start, Trainer};
use crate::tools::files::{Destination, read_bytes};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);

/// A checksum of all that decides the weights, so that no run takes another's checkpoint or output for its own.
pub fn run_checksum(start: &Start, corpus: &Corpus, schedule: Schedule) -> u32 {
    let start = match start {
        Start::From(weights) => weights.to_bytes(),
        Start::Nothing(Design::Network(shape)) => shape.to_string().into_bytes(),
        Start::Nothing(Design::Linear) => Vec::new(),
    };
    let Schedule { epochs, rate, decay, seed } = schedule;
    crc32fast::hash(&[start, format!(" {} {epochs} {rate} {decay} {seed}", corpus.checksum).into()].concat())
}

/// What a batch ended with. The losses are those of the epoch so far.
pub enum Milestone {
    Batch,
    Checkpoint(Losses),
    Epoch(u64, Losses),
}

pub struct TrainingRun<'a> {
    pub trainer: Trainer<'a>,
    out: Destination,
    saves_epochs: bool,
    /// There is no place for one beside a pipe or a device.
    checkpoint: Option<Destination>,
    losses: Losses,
    saved: Instant,
}

impl<'a> TrainingRun<'a> {
    /// Goes on from the checkpoint if there is one. Without `saves_epochs` the weights are written only at the end.
    pub fn open(
        mut trainer: Trainer<'a>,
        out: Destination,
        saves_epochs: bool,
        checkpoint: &Path,
    ) -> Result<Self> {
        if checkpoint.is_file() {
            trainer.resume(&read_bytes(checkpoint)?).with_context(|| {
                format!("cannot resume from {}; remove it to start again", checkpoint.display())
            })?;
        }
        let checkpoint = (!out.is_stream()).then(|| Destination::replacing(checkpoint)).transpose()?;
        let saves_epochs = saves_epochs && !out.is_stream();
        Ok(TrainingRun {
            trainer,
            out,
            saves_epochs,
            checkpoint,
            losses: Losses::default(),
            saved: Instant::now(),
        })
    }

    /// Learns from the next batch, and saves what is due. After the last it removes the checkpoint.
    pub fn step(&mut self) -> Result<Option<Milestone>> {
        let Some(batch) = self.trainer.step() else {
            if let Some(path) = self.checkpoint.as_ref().map(Destination::path).filter(|path| path.exists()) {
                std::fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
            }
            return Ok(None);
        };
        self.losses = self.losses.and(batch);
        let (done, per_epoch) = (self.trainer.batches_done(), self.trainer.batches_per_epoch());
        let (is_last, ends_epoch) = (done == self.trainer.batches(), done.is_multiple_of(per_epoch));
        if !ends_epoch && self.saved.elapsed() < CHECKPOINT_INTERVAL {
            return Ok(Some(Milestone::Batch));
        }
        if is_last || ends_epoch && self.saves_epochs {
            self.out.write(&self.trainer.weights().to_bytes())?;
        }
        if let Some(checkpoint) = self.checkpoint.as_mut().filter(|_| !is_last) {
            checkpoint.write(&self.trainer.checkpoint())?;
        }
        self.saved = Instant::now();
        Ok(Some(if ends_epoch {
            Milestone::Epoch(done / per_epoch, std::mem::take(&mut self.losses))
        } else {
            Milestone::Checkpoint(self.losses)
        }))
    }
}
