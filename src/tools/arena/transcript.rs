//! Every line to and from every engine, written as it passes, so that a hang can be watched.

use std::io::BufRead;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Instant, SystemTime};

use anyhow::{Error, Result, ensure};

use crate::tools::files::Log;
use crate::tools::opponents::Tap;

const HEADING: &str = "# sente match";

#[derive(Clone)]
pub struct Transcript(Arc<Mutex<OpenTranscript>>);

struct OpenTranscript {
    log: Log,
    start: Instant,
    /// The threads that write cannot stop the match, so they leave this for one that can.
    failure: Option<Error>,
}

impl Transcript {
    /// Adds to the transcript of earlier runs, if there is one.
    pub fn open(path: &Path) -> Result<Transcript> {
        let (mut line, mut is_first) = (Vec::new(), true);
        let mut log = Log::open(path, "log", |reader: &mut dyn BufRead| {
            line.clear();
            reader.read_until(b'\n', &mut line)?;
            let is_ours = !std::mem::take(&mut is_first) || line.starts_with(HEADING.as_bytes());
            ensure!(is_ours || line.is_empty(), "it holds something other than the log of a match");
            Ok(line.ends_with(b"\n"))
        })?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64();
        log.append(format!("{HEADING}: times are in seconds after Unix time {now:.3}\n").as_bytes())?;
        Ok(Transcript(Arc::new(Mutex::new(OpenTranscript { log, start: Instant::now(), failure: None }))))
    }

    /// For one engine, which is playing the game whose number is in `game`.
    pub fn tap(&self, name: String, game: Arc<AtomicU64>) -> Tap {
        let transcript = self.clone();
        Arc::new(move |mark, line| {
            let line = line.replace(char::is_control, " ");
            let mut writer = transcript.writer();
            let time = writer.start.elapsed().as_secs_f64();
            let entry = format!("{time:.6} game {} {name} {mark} {line}\n", game.load(Relaxed));
            if let Err(error) = writer.log.append(entry.as_bytes()) {
                writer.failure = Some(error);
            }
        })
    }

    /// Fails if a line could not be written.
    pub fn check(&self) -> Result<()> {
        self.writer().failure.take().map_or(Ok(()), Err)
    }

    fn writer(&self) -> MutexGuard<'_, OpenTranscript> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
