//! Saving the game being played, without losing any other.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};

use super::Named;
use super::keyboard::release_terminal;
use crate::game::{Color, Rows};
use crate::play::Play;
use crate::record::{Record, WriteOptions};
use crate::tools::files::{Destination, is_same_file, numbered, record_format, series};
use crate::tools::prompt::may_replace;
use crate::tools::say::outlast_output;

/// Its first game is `sente-game-1.sgf`.
const DEFAULT_NAME: &str = "sente-game.sgf";
/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// Always holds the game as it stands, so that a signal can save it whatever the program is waiting for.
pub struct Saver(Arc<Mutex<SaverState>>);

#[derive(Default)]
struct SaverState {
    rows: Rows,
    /// The record that the game was loaded from.
    loaded: Record,
    current: Option<Record>,
    has_changed: bool,
    /// Files that hold this game and nothing else, and so may be replaced unasked while nobody edits them.
    own_files: Vec<Destination>,
    keeps_every_move: bool,
    /// The file that the user named for that. Later games are numbered after it.
    named: Option<PathBuf>,
    /// Where this game is kept.
    home: Option<Destination>,
    /// Whether the latest save there failed.
    is_behind: bool,
}

impl Saver {
    /// `file` is where the record came from, if it holds nothing more than the game does.
    pub fn new(loaded: Record, file: Option<&Path>, rows: Rows) -> Saver {
        outlast_output();
        let own_files = file.and_then(|file| Destination::guarded(file, None).ok()).into_iter().collect();
        Saver(Arc::new(Mutex::new(SaverState { rows, loaded, own_files, ..SaverState::default() })))
    }

    fn state(&self) -> MutexGuard<'_, SaverState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// From now on the game is saved after every move. Where is settled here, while there is none to lose.
    pub fn keep_every_move(&self, path: Option<&Path>) -> Result<()> {
        let claim = |path| self.claim(path, may_replace)?.context("name another file to save the game in");
        let home = path.map(claim).transpose()?;
        let mut state = self.state();
        (state.home, state.named) = (home, path.map(Path::to_owned));
        (state.keeps_every_move, state.has_changed) = (true, true);
        Ok(())
    }

    /// Whether the file that is to hold every move lacks some.
    pub(super) fn is_behind(&self) -> bool {
        let state = self.state();
        state.keeps_every_move && state.is_behind
    }

    /// What Ctrl-C, a closed terminal and a request to end should do: keep the game, and end the program.
    pub fn signal_handler(&self) -> impl FnMut() + Send + use<> {
        let saver = Saver(Arc::clone(&self.0));
        move || {
            let mut state = saver.state();
            let kept = state.keep().unwrap_or_else(|error| Some(format!("error: {error:#}")));
            release_terminal();
            if let Some(message) = kept {
                // The terminal may be gone.
                let _ = console::Term::stdout().write_line(&format!("\n{message}"));
            }
            std::process::exit(INTERRUPTED);
        }
    }

    /// Takes the game as it stands, with black's and white's names and the reason if it was broken off. Returns what to
    /// tell the player, if it should have been saved and was not.
    pub(super) fn update(&self, play: &Play, names: [String; 2], remark: Option<String>) -> Option<String> {
        let mut state = self.state();
        let record = continued(&state.loaded, play, names, remark);
        let course =
            |record: &Record| (record.moves(), record.opening.clone(), record.result, record.names.clone());
        state.has_changed |= state.current.as_ref().is_some_and(|before| course(before) != course(&record));
        state.current = Some(record);
        // A stream would get the game once for each move.
        let is_stream = state.home.as_ref().is_some_and(Destination::is_stream);
        let is_due = state.keeps_every_move && state.has_changed && !is_stream;
        is_due.then(|| state.write_home())?.err().map(|error| format!("Not saved: {error:#}"))
    }

    /// Saves where the player says, with `consent` if that replaces another file. Returns what to tell them.
    pub(super) fn save(&self, path: &Path, consent: impl FnOnce(&Path) -> bool) -> Result<String> {
        let Some(mut destination) = self.claim(path, consent)? else { return Ok("Not saved.".to_owned()) };
        let mut state = self.state();
        let message = state.write(&mut destination)?;
        if let Some(home) = state.home.as_mut().filter(|home| is_same_file(home.path(), path)) {
            *home = destination;
        }
        Ok(message)
    }

    /// Saves, without a question, a game that would otherwise be lost: one that a person attended, or that was to be
    /// saved after every move. Returns what to tell the player.
    pub(super) fn keep(&self, is_attended: bool) -> Result<Option<String>> {
        let mut state = self.state();
        if is_attended || state.keeps_every_move { state.keep() } else { Ok(None) }
    }

    /// Turns to a game that must not replace the last.
    pub(super) fn next_game(&self) {
        let mut state = self.state();
        let SaverState { rows, keeps_every_move, named, home, .. } = std::mem::take(&mut *state);
        *state = SaverState {
            rows,
            keeps_every_move,
            named,
            home: home.filter(Destination::is_stream),
            ..SaverState::default()
        };
    }

    /// The state is not locked during the question, which a signal may interrupt.
    fn claim(&self, path: &Path, consent: impl FnOnce(&Path) -> bool) -> Result<Option<Destination>> {
        ensure!(!path.as_os_str().is_empty(), "name a file, as in `save game.sgf`");
        record_format(path)?;
        let is_own = |own: &Destination| is_same_file(own.path(), path) && own.is_untouched();
        let is_own = self.state().own_files.iter().any(is_own);
        Destination::claim(path, None, |path| is_own || consent(path))
    }
}

impl SaverState {
    fn keep(&mut self) -> Result<Option<String>> {
        let Some(record) = self.current.clone() else { return Ok(None) };
        if record.main_line().next().is_none() || !self.has_changed && self.home.is_none() {
            return Ok(None);
        }
        let message = self.write_home().or_else(|trouble| {
            let folders = [PathBuf::new(), std::env::temp_dir()];
            let rescue = |folder: &PathBuf| self.write(&mut default_file(folder).ok()?).ok();
            match folders.iter().find_map(rescue) {
                Some(message) => Ok(format!("Not saved: {trouble:#}\n{message}")),
                None => {
                    Err(anyhow!("{trouble:#}\nThe game is not saved, so here it is:\n{}", record.to_sgf()))
                }
            }
        })?;
        Ok(Some(message))
    }

    fn write_home(&mut self) -> Result<String> {
        self.is_behind = true;
        let mut home = match (self.home.take(), &self.named) {
            (Some(home), _) => home,
            (None, Some(first)) => Destination::first_free(series(first).skip(1), None)?,
            (None, None) => default_file(Path::new(""))?,
        };
        let written = self.write(&mut home);
        (self.home, self.is_behind) = (Some(home), written.is_err());
        written
    }

    fn write(&mut self, destination: &mut Destination) -> Result<String> {
        let record = self.current.as_ref().context("there is no game yet")?;
        let format = record_format(destination.path())?;
        let bytes = record.write(format, &WriteOptions { rows: self.rows, ..WriteOptions::default() });
        destination
            .write(&bytes.with_context(|| format!("cannot write {}", destination.path().display()))?)?;
        let path = destination.path();
        let losses = record.losses(format);
        if !destination.is_stream() {
            self.own_files.retain(|own| !is_same_file(own.path(), path));
            self.own_files.extend(Destination::guarded(path, None));
        }
        self.has_changed = false;
        let note = if losses.is_empty() {
            String::new()
        } else {
            format!(" It cannot hold: {}.", losses.join(", "))
        };
        Ok(format!("Saved {}.{note}", path.display()))
    }
}

/// The loaded record with the game as its main line. Names other than Sente's own placeholders stay, and follow
/// their players through a swap.
fn continued(loaded: &Record, play: &Play, names: [String; 2], remark: Option<String>) -> Record {
    let mut record = loaded.clone();
    play.write_into(&mut record);
    let begun = Play::from_record(loaded).ok();
    if begun.as_ref().is_some_and(|begun| begun.seat_of(Color::Black) != play.seat_of(Color::Black)) {
        record.names.reverse();
    }
    // A result that the file states, such as a resignation, holds until the game is changed.
    let has_same_acts = begun.is_some_and(|begun| begun.acts().eq(play.acts()));
    if play.ending().is_none() && record.moves() == loaded.moves() && has_same_acts {
        record.result = loaded.result;
        record.result_text.clone_from(&loaded.result_text);
    }
    record.remark = format!("{}\n{}", loaded.remark, remark.unwrap_or_default()).trim().to_owned();
    for (kept, name) in record.names.iter_mut().zip(names).filter(|(kept, _)| Named::of(kept) != Named::Other)
    {
        *kept = name;
    }
    record
}

fn default_file(folder: &Path) -> Result<Destination> {
    Destination::first_free((1..).map(|number| numbered(&folder.join(DEFAULT_NAME), number)), None)
}
