//! Saving the game being played, without losing any other.

use std::collections::HashSet;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};

use super::keyboard::release_terminal;
use super::prompt::may_replace;
use super::sequel::{Standing, sequel};
use crate::game::Rows;
use crate::record::{Format, Record, WriteOptions};
use crate::tools::files::{Destination, Kind};

/// Its first game is `sente-game-1.sgf`.
const DEFAULT_NAME: &str = "sente-game.sgf";
/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// Always holds the game as it stands, so that a signal can save it whatever the program is waiting for.
pub struct Saver(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    rows: Rows,
    /// The record that the game was loaded from.
    loaded: Record,
    current: Option<Record>,
    has_changed: bool,
    /// Files that hold this game and nothing else, and so may be replaced unasked.
    own_files: HashSet<PathBuf>,
    keeps_every_move: bool,
    /// The file that the user named for that. Later games are numbered after it.
    named: Option<PathBuf>,
    /// Where this game is kept.
    home: Option<Destination>,
}

impl Saver {
    /// `file` is where the record came from, if it holds nothing more than the game does.
    pub fn new(loaded: Record, file: Option<&Path>, rows: Rows) -> Saver {
        let own_files = file.and_then(|file| file.canonicalize().ok()).into_iter().collect();
        Saver(Arc::new(Mutex::new(State { rows, loaded, own_files, ..State::default() })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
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

    pub fn keeps_every_move(&self) -> bool {
        self.state().keeps_every_move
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

    pub(super) fn update(&self, standing: Standing) {
        let mut state = self.state();
        let record = sequel(&state.loaded, standing);
        let course = |record: &Record| (record.moves(), record.result, record.names.clone());
        state.has_changed |= state.current.as_ref().is_some_and(|before| course(before) != course(&record));
        state.current = Some(record);
        // A stream would get the game once for each move.
        if state.keeps_every_move
            && state.has_changed
            && !state.home.as_ref().is_some_and(Destination::is_stream)
        {
            // A failure here is reported by the last save.
            let _ = state.write_home();
        }
    }

    /// Saves where the player says, with `consent` if that replaces another file. Returns what to tell them.
    pub(super) fn save(&self, path: &Path, consent: impl FnOnce(&Path) -> bool) -> Result<String> {
        let Some(destination) = self.claim(path, consent)? else { return Ok("Not saved.".to_owned()) };
        self.state().write(&destination)
    }

    /// Saves, without a question, a game that would otherwise be lost. Returns what to tell the player.
    pub(super) fn keep(&self) -> Result<Option<String>> {
        self.state().keep()
    }

    /// Turns to a game that must not replace the last.
    pub(super) fn next_game(&self) {
        let mut state = self.state();
        let State { rows, keeps_every_move, named, home, .. } = std::mem::take(&mut *state);
        *state = State {
            rows,
            keeps_every_move,
            named,
            home: home.filter(Destination::is_stream),
            ..State::default()
        };
    }

    /// The state is not locked during the question, which a signal may interrupt.
    fn claim(&self, path: &Path, consent: impl FnOnce(&Path) -> bool) -> Result<Option<Destination>> {
        ensure!(!path.as_os_str().is_empty(), "name a file, as in `save game.sgf`");
        let is_own = path.canonicalize().is_ok_and(|path| self.state().own_files.contains(&path));
        Destination::claim(path, Kind::Unmarked, |path| is_own || consent(path))
    }
}

impl State {
    fn keep(&mut self) -> Result<Option<String>> {
        let Some(record) = self.current.clone() else { return Ok(None) };
        if record.main_line().next().is_none() || !self.has_changed && self.home.is_none() {
            return Ok(None);
        }
        let message =
            self.write_home().or_else(|trouble| {
                let folders = [PathBuf::new(), std::env::temp_dir()];
                let rescue =
                    |folder: &PathBuf| self.write(&numbered_after(&folder.join(DEFAULT_NAME), 1).ok()?).ok();
                match folders.iter().find_map(rescue) {
                    Some(message) => Ok(format!("Not saved: {trouble:#}\n{message}")),
                    None => Err(trouble
                        .context(format!("the game is not saved, so here it is:\n{}", record.to_sgf()))),
                }
            })?;
        Ok(Some(message))
    }

    fn write_home(&mut self) -> Result<String> {
        let home = match (self.home.take(), &self.named) {
            (Some(home), _) => home,
            (None, Some(first)) => numbered_after(first, 2)?,
            (None, None) => numbered_after(Path::new(DEFAULT_NAME), 1)?,
        };
        let written = self.write(&home);
        self.home = Some(home);
        written
    }

    fn write(&mut self, destination: &Destination) -> Result<String> {
        let (path, record) = (destination.path(), self.current.as_ref().context("there is no game yet")?);
        let format = Format::of_path(path);
        let bytes = record.write(format, &WriteOptions { rows: self.rows, ..WriteOptions::default() });
        destination.write(&bytes.with_context(|| format!("cannot write {}", path.display()))?)?;
        let losses = record.losses(format);
        self.own_files.extend(path.canonicalize());
        self.has_changed = false;
        let note = if losses.is_empty() {
            String::new()
        } else {
            format!(" It cannot hold: {}.", losses.join(", "))
        };
        Ok(format!("Saved {}.{note}", path.display()))
    }
}

/// The first free name such as `game-2.sgf` for `game.sgf`. Creating it keeps it from another program.
fn numbered_after(pattern: &Path, first: u32) -> Result<Destination> {
    let stem = pattern.file_stem().unwrap_or_default().display();
    let ending = pattern.extension().map(|ending| format!(".{}", ending.display())).unwrap_or_default();
    let mut number = first;
    loop {
        let path = pattern.with_file_name(format!("{stem}-{number}{ending}"));
        match File::create_new(&path) {
            Ok(_) => return Destination::replacing(&path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(error).with_context(|| format!("cannot write {}", path.display())),
        }
    }
}
