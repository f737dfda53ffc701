//! Carries out commands in order, one reply for each request.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::command::{Command, Field};
use super::inbox::Inbox;
use super::output::{Output, pair};
use super::settings::{Setting, Settings};
use super::stones::Stones;
use crate::engine::Engine;
use crate::game::{Point, Setup};
use crate::search::{Monitor, Report, Request, instant_move};
use crate::threats::Position;

/// Enough to show what is wrong with a manager's settings, without flooding its log.
const MAX_COMPLAINTS: usize = 16;

pub struct Session<W> {
    pub(super) engine: Engine,
    inbox: Inbox,
    pub(super) output: Output<W>,
    pub(super) settings: Settings,
    /// `None` before `START`.
    pub(super) stones: Option<Stones>,
    pub(super) blocked: Vec<Point>,
    complaints: Vec<String>,
    /// When the clock of the current request started.
    start: Instant,
    /// When the last search ended. A request that had to wait for it gets its full time from then.
    last_search_end: Instant,
    /// The position did not come from the last one by a move.
    pub(super) is_new_position: bool,
}

impl<W: Write> Session<W> {
    pub fn new(engine: Engine, inbox: Inbox, writer: W) -> Session<W> {
        let (output, settings, now) = (Output::new(writer), Settings::default(), Instant::now());
        let (blocked, complaints) = (Vec::new(), Vec::new());
        Session {
            engine,
            inbox,
            output,
            settings,
            stones: None,
            blocked,
            complaints,
            start: now,
            last_search_end: now,
            is_new_position: true,
        }
    }

    pub fn run(&mut self) {
        while let Some((command, arrival)) = self.inbox.next().filter(|(command, _)| *command != Command::End)
        {
            self.start = arrival.max(self.last_search_end);
            let needs_reply = command.needs_reply();
            match self.carry_out(command) {
                Ok(()) => {}
                Err(error) if needs_reply => self.output.line(format!("ERROR {error}")),
                Err(error) if self.complaints.len() < MAX_COMPLAINTS => {
                    self.complaints.push(error.to_string())
                }
                Err(_) => {}
            }
            if self.output.is_closed {
                break;
            }
        }
    }

    fn carry_out(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Start(size) => self.new_game(Stones::new(size)),
            Command::Restart => self.new_game(Stones::new(self.stones()?.size())),
            Command::Begin => self.reply_to(self.stones()?.clone())?,
            Command::Turn(point) => {
                let mut stones = self.stones()?.clone();
                stones.add(point, Field::Opponent)?;
                self.reply_to(stones)?;
            }
            Command::Board(rows) => {
                let stones =
                    self.stones()?.replaced(&rows).map_err(|error| anyhow::anyhow!("BOARD {error}"))?;
                self.is_new_position = true;
                self.reply_to(stones)?;
            }
            Command::Takeback(point) => {
                self.stones_mut()?.remove(point)?;
                self.is_new_position = true;
                self.output.line("OK");
            }
            Command::Play(point) => {
                self.stones_mut()?.add(point, Field::Own)?;
                self.output.line(pair(point));
            }
            Command::Swap2Board(points) => self.swap2(&points)?,
            Command::Analysis(analysis) => self.analyse(analysis)?,
            Command::About => self.output.line(format!(
                r#"name="Sente", version="{}", author="The Sente developers""#,
                env!("CARGO_PKG_VERSION")
            )),
            Command::Info(setting) => {
                self.settings.apply(setting, &mut self.engine);
                if let Setting::Rule(_) = setting {
                    self.warm_up();
                }
            }
            Command::Invalid(cause) | Command::Complaint(cause) => anyhow::bail!(cause),
            Command::Unknown(what) => self.output.line(format!("UNKNOWN {what}")),
            Command::Stop | Command::End => {}
        }
        Ok(())
    }

    pub(super) fn stones(&self) -> Result<&Stones> {
        self.stones.as_ref().context("no game: send START first")
    }

    pub(super) fn stones_mut(&mut self) -> Result<&mut Stones> {
        self.stones.as_mut().context("no game: send START first")
    }

    fn new_game(&mut self, stones: Stones) {
        self.stones = Some(stones);
        self.settings.new_game();
        self.is_new_position = true;
        self.warm_up();
        self.output.line("OK");
    }

    /// Builds the rule's tables now, in the hope that no clock is running yet.
    fn warm_up(&mut self) {
        if let Some(stones) = &self.stones {
            let setup = Setup::empty(self.settings.rule(), stones.size());
            self.think(|engine, _| engine.prepare(&setup));
        }
    }

    fn reply_to(&mut self, mut stones: Stones) -> Result<()> {
        stones.to_move = Field::Own;
        self.play_best(stones, 0)?;
        self.ponder();
        Ok(())
    }

    /// Plays a move for the side to move in `stones`, which become the position.
    pub(super) fn play_best(&mut self, mut stones: Stones, extra_lines: usize) -> Result<()> {
        ensure!(!stones.is_full(), "the board is full");
        let setup = stones.setup(self.settings.rule());
        let limits = Request { extra_lines, wants_score: extra_lines > 0, ..self.limits(stones.count()) };
        // Yixin-Board sends limits that it never means to reach, and sets the position anew for every search.
        if std::mem::take(&mut self.is_new_position)
            && self.settings.is_repeatable()
            && !self.settings.is_yixin
        {
            self.engine.forget();
        }
        let searches = !self.settings.moves_instantly();
        let report = searches
            .then(|| self.think(|engine, monitor| engine.think(&setup, &limits, monitor)))
            .flatten()
            .flatten();
        self.mention_complaints();
        report
            .iter()
            .for_each(|report| self.output.summary(report, self.settings.is_yixin.then_some(stones.size())));
        let point = report
            .map(|report| report.best_move())
            .or_else(|| move_without_search(&setup, &self.blocked))
            .context("the board is full")?;
        stones.add(point, stones.to_move)?;
        self.stones = Some(stones);
        self.answer(&pair(point));
        Ok(())
    }

    pub(super) fn limits(&self, stones: usize) -> Request {
        Request { blocked: self.blocked.clone(), ..self.settings.limits(self.start, stones) }
    }

    /// Writes the reply that ends a search, and stops its clock.
    pub(super) fn answer(&mut self, reply: &str) {
        self.mention_complaints();
        self.output.line(reply);
        self.settings.charge(self.start.elapsed());
        self.last_search_end = Instant::now();
    }

    fn mention_complaints(&mut self) {
        self.complaints.drain(..).for_each(|complaint| self.output.line(format!("MESSAGE {complaint}")));
    }

    /// Runs the engine while listening for commands. A panic costs the search, but not the game.
    pub(super) fn think<T>(&mut self, task: impl FnOnce(&mut Engine, &mut dyn Monitor) -> T) -> Option<T> {
        let mut monitor = Watch {
            inbox: &mut self.inbox,
            output: &mut self.output,
            settings: &self.settings,
            start: self.start,
        };
        let result = catch_unwind(AssertUnwindSafe(|| task(&mut self.engine, &mut monitor)));
        if result.is_err() {
            self.engine.forget();
            self.complaints.push("the search failed with an internal error; playing without it".into());
        }
        result.ok()
    }

    /// Searches the opponent's position until anything arrives, which fills the table for our next move.
    fn ponder(&mut self) {
        let Some(stones) =
            self.stones.as_ref().filter(|_| self.settings.pondering && !self.settings.moves_instantly())
        else {
            return;
        };
        let setup = stones.setup(self.settings.rule());
        let search = AssertUnwindSafe(|| self.engine.ponder(&setup, &mut self.inbox));
        if catch_unwind(search).is_err() {
            self.engine.forget();
        }
    }
}

impl Monitor for Inbox {
    fn should_stop(&mut self) -> bool {
        self.has_mail()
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
    settings: &'a Settings,
    start: Instant,
}

impl<W: Write> Monitor for Watch<'_, W> {
    fn should_stop(&mut self) -> bool {
        self.output.is_closed || self.inbox.interrupts(self.start, self.settings.is_repeatable())
    }

    fn progress(&mut self, report: &Report) {
        self.output.live(report, self.settings.detail);
    }
}
