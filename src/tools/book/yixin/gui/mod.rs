//! The book of `sente engine`. `advice` plays from it, `replies` and `edit` serve Yixin-Board, and `files` opens, merges
//! and splits. All of that runs on a `worker` thread, so a book that is locked or slow never holds up a move.

mod advice;
mod delete;
mod edit;
mod files;
mod replies;
mod worker;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use crate::game::{Game, Move, Setup};
use crate::protocol::{Advice, Database, DatabaseCommand, Gui};
use crate::search::{Limits, Report};
use advice::Speed;
use files::OpenBook;
use worker::Worker;

/// How long a command is still waited for when a request for a move stands behind it.
const GRACE: Duration = Duration::from_millis(100);

pub struct EngineBook {
    worker: Worker,
    /// The checksum of the engine's weights.
    network: u32,
    speed: Speed,
    is_used: bool,
    /// By the GUI's setting.
    is_read_only: bool,
    /// By the command line, which the GUI cannot overrule.
    never_writes: bool,
}

impl EngineBook {
    /// A book that cannot be opened is reported in a message, and the engine plays without it.
    pub fn open(path: PathBuf, never_writes: bool, network: u32) -> Result<EngineBook> {
        let worker = Worker::start()?;
        worker.send(move |open, _| OpenBook::new(&path, never_writes).map(|book| *open = Some(book)));
        Ok(EngineBook {
            worker,
            network,
            speed: Speed::default(),
            is_used: true,
            is_read_only: false,
            never_writes,
        })
    }

    fn may_write(&self) -> bool {
        !self.is_read_only && !self.never_writes
    }

    fn carry_out(&mut self, command: DatabaseCommand, game: Option<Game>, gui: &mut dyn Gui) -> Result<()> {
        let game = game.context("no game: send START first");
        let (never_writes, may_write) = (self.never_writes, self.may_write());
        let writable = || may_write.then_some(()).context("the book is read-only, so nothing was changed");
        match command {
            DatabaseCommand::Use(is_used) => self.is_used = is_used,
            DatabaseCommand::ReadOnly(is_read_only) => self.is_read_only = is_read_only,
            DatabaseCommand::Refused(cause) => return Err(anyhow!(cause)),
            DatabaseCommand::Open(path) => {
                self.is_used = true;
                self.run(gui, move |open, say| {
                    files::switch(open, &path, never_writes, say).map(|()| Vec::new())
                });
            }
            DatabaseCommand::At(_, action) if !self.is_used && action.is_query() => {}
            _ if !self.is_used => anyhow::bail!("the database is switched off, so nothing was done"),
            DatabaseCommand::Save => self.on_book(gui, |open, say| open.save(say)),
            DatabaseCommand::Merge(path) => {
                let game = writable().and(game)?;
                self.on_book(gui, move |open, say| open.merge(&path, &game, say));
            }
            DatabaseCommand::Split(path) => {
                self.on_book(gui, move |open, say| open.split(&path, &game?, say))
            }
            DatabaseCommand::ToLib(path) => {
                self.on_book(gui, move |open, say| open.write_lib(&path, &game?, say))
            }
            DatabaseCommand::At(moves, action) => {
                let game = replayed(&game?, &moves);
                if !action.is_query() {
                    writable()?;
                    self.run(gui, move |open, say| {
                        edit::apply(opened(open)?.for_writing()?, &game?, action, say)
                    });
                } else if !self.worker.is_behind() {
                    self.run(gui, move |open, _| match (open, game) {
                        (Some(open), Ok(game)) => replies::to_query(&open.book, &game, &action),
                        _ => Ok(replies::to_query_of_unknown(&action)),
                    });
                }
            }
        }
        Ok(())
    }

    fn on_book(
        &mut self,
        gui: &mut dyn Gui,
        job: impl FnOnce(&mut OpenBook, &dyn Fn(String)) -> Result<()> + Send + 'static,
    ) {
        self.run(gui, |open, say| job(opened(open)?, say).map(|()| Vec::new()));
    }

    /// Waits for a job and sends its replies, unless a move is wanted first. The job is then finished all the same, but
    /// its replies are dropped, since the GUI would take them for those of a later position.
    fn run(
        &mut self,
        gui: &mut dyn Gui,
        job: impl FnOnce(&mut Option<OpenBook>, &dyn Fn(String)) -> Result<Vec<String>> + Send + 'static,
    ) {
        let deadline = Instant::now() + if self.worker.is_behind() { Duration::ZERO } else { GRACE };
        let replies = self.worker.ask(job, gui, |gui| Instant::now() >= deadline && gui.is_waiting());
        replies.iter().flatten().for_each(|reply| gui.say(reply));
    }
}

impl Database for EngineBook {
    fn advise(&mut self, setup: &Setup, limits: &Limits, threads: usize, gui: &mut dyn Gui) -> Advice {
        if !self.is_used || self.worker.is_behind() {
            return Advice::default();
        }
        let request = advice::Request::new(setup, limits, self.speed.on(threads));
        let deadline = request.deadline;
        let job = move |open: &mut Option<OpenBook>, _: &dyn Fn(String)| {
            open.as_ref().map(|open| request.answer(&open.book)).transpose()
        };
        self.worker.ask(job, gui, |_| Instant::now() >= deadline).flatten().unwrap_or_default()
    }

    fn keep(&mut self, setup: &Setup, limits: &Limits, threads: usize, report: &Report) {
        self.speed.measure(report, threads);
        if self.is_used && self.may_write() && advice::is_unrestricted(setup, limits, report) {
            let (setup, report, network) = (setup.clone(), report.clone(), self.network);
            self.worker.send(move |open, _| match open {
                Some(open) => open.for_writing()?.keep(&setup, &report, network),
                None => Ok(()),
            });
        }
    }

    fn obey(&mut self, command: DatabaseCommand, game: Option<Game>, gui: &mut dyn Gui) {
        if let Err(error) = self.carry_out(command, game, gui) {
            gui.say(&error.to_string());
        }
    }
}

impl Drop for EngineBook {
    fn drop(&mut self) {
        if !self.never_writes {
            self.worker.finish();
        }
    }
}

fn opened(open: &mut Option<OpenBook>) -> Result<&mut OpenBook> {
    open.as_mut().context("no book is open, so nothing was done")
}

/// These moves, on the board and under the rule of `game`.
fn replayed(game: &Game, moves: &[Move]) -> Result<Game> {
    let mut game = Game::new(game.rule(), game.size());
    for (number, &made) in (1..).zip(moves) {
        game.make(made).map_err(|cause| anyhow!("nothing was changed: move {number}: {cause}"))?;
    }
    Ok(game)
}
