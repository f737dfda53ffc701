//! What the engine knows of the game, and the searches that it runs while it listens for commands.

use std::collections::BTreeSet;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Context, Result, ensure};
use web_time::Instant;

use super::command::Command;
use super::database::{Advice, Database, DatabaseCommand, Manager};
use super::inbox::{Inbox, Running};
use super::manager_settings::ManagerSettings;
use super::notation::pair;
use super::output::Output;
use super::stones::Stones;
use crate::engine::{Engine, Level};
use crate::game::{Point, Setup};
use crate::search::{Limits, Monitor, Report, callbacks, instant_move};
use crate::threats::Position;

/// Enough to show what is wrong with a manager's settings, without flooding its log.
const MAX_COMPLAINTS: usize = 16;

pub struct Interpreter<W> {
    pub(super) engine: Engine,
    pub(super) database: Option<Box<dyn Database>>,
    inbox: Inbox,
    pub(super) output: Output<W>,
    pub(super) settings: ManagerSettings,
    /// `None` before `START`.
    pub(super) stones: Option<Stones>,
    pub(super) blocked: BTreeSet<Point>,
    complaints: Vec<String>,
    /// When the clock of the current request started.
    start: Instant,
    /// When the last search ended. A request that had to wait for it gets its full time from then.
    last_search_end: Instant,
    /// The position did not come from the last one by a move.
    is_new_position: bool,
    /// The engine has moved, the game goes on, and nothing has touched the position since.
    pub(super) may_ponder: bool,
}

impl<W: Write> Interpreter<W> {
    pub fn new(engine: Engine, inbox: Inbox, writer: W) -> Interpreter<W> {
        Interpreter {
            engine,
            database: None,
            inbox,
            output: Output::new(writer),
            settings: ManagerSettings::default(),
            stones: None,
            blocked: BTreeSet::new(),
            complaints: Vec::new(),
            start: Instant::now(),
            last_search_end: Instant::now(),
            is_new_position: true,
            may_ponder: false,
        }
    }

    /// Waits for the next command, and starts its clock.
    pub(super) fn next_command(&mut self) -> Option<Command> {
        if self.may_ponder
            && self.settings.pondering
            && self.settings.level() == Level::FULL
            && !self.settings.moves_instantly()
            && !self.inbox.has_mail()
        {
            self.ponder();
        }
        let (command, arrival) = self.inbox.next()?;
        self.start = arrival.max(self.last_search_end);
        Some(command)
    }

    pub(super) fn stones(&self) -> Result<&Stones> {
        self.stones.as_ref().context("no game: send START first")
    }

    pub(super) fn stones_mut(&mut self) -> Result<&mut Stones> {
        self.stones.as_mut().context("no game: send START first")
    }

    pub(super) fn setup_of(&self, stones: &Stones) -> Setup {
        stones.setup(self.settings.rule(), self.settings.is_continuous())
    }

    pub(super) fn setup(&self) -> Result<Setup> {
        Ok(self.setup_of(self.stones()?))
    }

    pub(super) fn note_new_position(&mut self) {
        (self.is_new_position, self.may_ponder) = (true, false);
    }

    /// Under a depth or node limit, nothing from before the position was set may sway the search. Yixin-Board is
    /// the exception: it sends limits that it never means to reach, and sets the position anew for every search.
    pub(super) fn forget_if_repeatable(&mut self) {
        if std::mem::take(&mut self.is_new_position)
            && self.settings.is_repeatable()
            && !self.settings.is_yixin
        {
            self.engine.clear();
        }
    }

    /// Plays a move for the side to move in `stones`, which become the position.
    pub(super) fn play_best(&mut self, mut stones: Stones, lines: usize) -> Result<Point> {
        ensure!(!stones.is_full(), "the board is full");
        let setup = self.setup_of(&stones);
        let (level, mut limits) = (self.settings.level(), self.limits().lines(lines));
        let uses_book = level == Level::FULL && !self.settings.moves_instantly();
        let advice = if uses_book { self.consult_book(&setup, &limits) } else { Advice::default() };
        if let Some((point, reason)) = advice.play {
            stones.add(point, stones.to_move)?;
            self.stones = Some(stones);
            self.answer(&[format!("MESSAGE {reason}"), pair(point)]);
            return Ok(point);
        }
        limits.excluded.extend(advice.avoid);
        self.forget_if_repeatable();
        if level != Level::FULL {
            self.settings.seed(&mut self.engine);
        }
        let report = match self.settings.moves_instantly() {
            true => None,
            false => self.think(|engine, monitor| engine.search_at(level, &setup, &limits, monitor).ok()),
        };
        self.mention_complaints();
        if let Some(report) = report.as_ref().filter(|report| report.depth() > 0) {
            self.output.summary(report, self.settings.is_yixin.then_some(stones.size));
        }
        let point = report
            .as_ref()
            .map(Report::best_move)
            .or_else(|| move_without_search(&setup, &limits.excluded))
            .context("the board is full")?;
        stones.add(point, stones.to_move)?;
        self.stones = Some(stones);
        self.answer(&[pair(point)]);
        if let (Some(database), Some(report)) = (self.database.as_mut().filter(|_| uses_book), report) {
            database.keep(&setup, &limits, self.settings.threads(), &report);
        }
        Ok(point)
    }

    fn consult_book(&mut self, setup: &Setup, limits: &Limits) -> Advice {
        let Some(database) = &mut self.database else { return Advice::default() };
        let mut manager = Manager { inbox: &mut self.inbox, output: &mut self.output };
        database.advise(setup, limits, self.settings.threads(), &mut manager)
    }

    pub(super) fn pass_to_database(&mut self, command: DatabaseCommand) {
        let game = self.stones.as_ref().map(|stones| stones.game(self.setup_of(stones)));
        if let Some(database) = &mut self.database {
            database.obey(command, game, &mut Manager { inbox: &mut self.inbox, output: &mut self.output });
        }
    }

    pub(super) fn limits(&self) -> Limits {
        self.settings.limits(self.start).exclude(&Vec::from_iter(self.blocked.clone()))
    }

    /// Writes the reply that ends a search, and stops its clock.
    pub(super) fn answer(&mut self, lines: &[String]) {
        self.mention_complaints();
        lines.iter().for_each(|line| self.output.line(line));
        self.may_ponder = false;
        self.settings.charge(self.start.elapsed());
        self.last_search_end = Instant::now();
    }

    /// Keeps a fault that has no reply of its own, to be mentioned before the next move.
    pub(super) fn complain(&mut self, complaint: String) {
        if self.complaints.len() < MAX_COMPLAINTS {
            self.complaints.push(complaint);
        }
    }

    fn mention_complaints(&mut self) {
        self.complaints.drain(..).for_each(|complaint| self.output.line(format!("MESSAGE {complaint}")));
    }

    /// Runs the engine while listening for commands. A panic costs the search, but not the game.
    pub(super) fn think<T>(
        &mut self,
        task: impl FnOnce(&mut Engine, &mut dyn Monitor) -> Option<T>,
    ) -> Option<T> {
        let mut monitor = Watch {
            inbox: &mut self.inbox,
            output: &mut self.output,
            running: Running {
                start: self.start,
                ends_by_itself: self.settings.is_repeatable(),
                is_yixin: self.settings.is_yixin,
            },
            detail: self.settings.detail,
        };
        let result = catch_unwind(AssertUnwindSafe(|| task(&mut self.engine, &mut monitor)));
        if result.is_err() {
            self.engine.clear();
            self.complaints.push("the search failed with an internal error; playing without it".into());
        }
        result.ok()?
    }

    /// Searches the opponent's position until anything arrives, which fills the table for our next move.
    fn ponder(&mut self) {
        let Some(stones) = &self.stones else { return };
        let (setup, limits) = (self.setup_of(stones), Limits { is_pondering: true, ..self.limits() });
        let mut until_mail = callbacks(|| self.inbox.has_mail(), |_: &Report| ());
        let search = AssertUnwindSafe(|| self.engine.analyse(&setup, &limits, &mut until_mail));
        if catch_unwind(search).is_err() {
            self.engine.clear();
        }
    }
}

/// The threat scores alone; or, should even those fail, the plain rules.
fn move_without_search(setup: &Setup, blocked: &[Point]) -> Option<Point> {
    let is_foul = |&point: &Point| setup.rule.foul(&setup.board, point, setup.turn).is_some();
    catch_unwind(|| instant_move(&mut Position::new(setup), blocked))
        .unwrap_or_else(|_| setup.board.empty_points().min_by_key(is_foul))
}

struct Watch<'a, W> {
    inbox: &'a mut Inbox,
    output: &'a mut Output<W>,
    running: Running,
    detail: u8,
}

impl<W: Write> Monitor for Watch<'_, W> {
    fn should_stop(&mut self) -> bool {
        self.output.is_closed || self.inbox.interrupts(self.running)
    }

    fn progress(&mut self, report: &Report) {
        self.output.live(report, self.detail);
    }
}
