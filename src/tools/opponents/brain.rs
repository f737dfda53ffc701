//! The manager's side of the protocol: another engine, playing one game after another.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::clock::Clock;
use super::{BrainSettings, CommandLine, Conversation, Fault, Request, Source, Thought, wire};
use crate::game::{Game, Point, Rule, Size};
use crate::protocol::pair;

/// Start-up is off the clock, within this and the tolerance.
pub const TIME_TO_START: Duration = Duration::from_secs(4);
const TIME_TO_EXIT: Duration = Duration::from_millis(500);

pub struct Reply {
    /// Points of the board, though perhaps not free ones. None stands for `SWAP`.
    pub points: Vec<Point>,
    pub time: Duration,
    /// It came after the limit, but within the tolerance.
    pub is_late: bool,
    pub thought: Thought,
}

/// An engine that is started when needed, and again after any fault.
pub struct Brain<'a> {
    settings: &'a BrainSettings,
    pub conversation: Conversation<'a>,
    clock: Clock,
    /// The moves that it has on its own board.
    known: Option<Vec<Point>>,
    /// It has shown that it cannot read `SWAP2BOARD` unless each stone has an owner.
    needs_owners: bool,
}

impl<'a> Brain<'a> {
    pub fn new(settings: &'a BrainSettings, stop: &'a AtomicBool) -> Result<Brain<'a>> {
        let conversation = Conversation::new(CommandLine::parse(&settings.command)?, stop);
        Ok(Brain { settings, conversation, clock: Clock::new(settings), known: None, needs_owners: false })
    }

    /// Starts the process unless it is running.
    pub fn launch(&mut self) -> Result<()> {
        if !self.conversation.is_running() {
            self.known = None;
            self.conversation.launch()?;
            // The answer is not awaited, since many a good engine gives none.
            self.conversation.send(&["ABOUT".to_owned()]);
        }
        Ok(())
    }

    pub fn new_game(&mut self, rule: Rule, size: Size) -> Result<(), Fault> {
        if self.known.take().is_some() {
            self.conversation.dialogue.0.clear();
        }
        self.clock = Clock::new(self.settings);
        self.launch().map_err(|error| Fault::Crash(format!("{error:#}")))?;
        self.request(&[wire::start(size)]);
        let limit = TIME_TO_START + Duration::from_millis(self.settings.tolerance_ms);
        self.conversation
            .receive("START", limit, |line| line.text.eq_ignore_ascii_case("OK").then_some(()))?;
        self.conversation.send(&self.settings.info_lines(rule));
        Ok(())
    }

    /// Lets an engine that knows the key vary its swap2 openings repeatably.
    pub fn seed(&mut self, seed: u32) {
        self.conversation.send(&[format!("INFO seed {seed}")]);
    }

    pub fn ask(&mut self, game: &Game, request: Request) -> Result<Reply, Fault> {
        let left = self.clock.left().map_or(i32::MAX as u128, |left| left.as_millis());
        let mut lines = vec![format!("INFO time_left {left}")];
        lines.extend(self.position_lines(game, request));
        let (asked, mut thought, mut has_complained) = (self.request(&lines), Thought::default(), false);
        let (pairs, time) = self.conversation.receive("a move request", self.clock.limit(), |line| {
            // What it said before it was asked is not about this move.
            let is_news = line.source == Source::Output && line.arrival >= asked;
            if let Some(message) = wire::after("MESSAGE", &line.text).filter(|_| is_news) {
                thought.hear(message);
            }
            has_complained |= is_news && wire::is_complaint(&line.text);
            request.parse_reply(&line.text)
        })?;
        // Rapfi complains of each bare row and then opens as if the board were empty. It is asked again.
        let has_missed_the_stones = has_complained && pairs.len() == 3 && !game.placed().is_empty();
        if has_missed_the_stones && !std::mem::replace(&mut self.needs_owners, true) {
            return self.ask(game, request);
        }
        thought.ms = time.as_millis() as u64;
        let point = |(x, y)| {
            game.size().point(x, y).ok_or_else(|| Fault::Illegal(format!("{x},{y} is off the board")))
        };
        let points: Vec<Point> = pairs.into_iter().map(point).collect::<Result<_, _>>()?;
        // After swap2 or a set-up position the next request is a whole board, which an empty list brings about.
        self.known = Some(if request == Request::Move && game.is_plain() {
            [game.placed(), &points].concat()
        } else {
            Vec::new()
        });
        Ok(Reply { points, time, is_late: self.clock.charge(time), thought })
    }

    fn position_lines(&self, game: &Game, request: Request) -> Vec<String> {
        match game.placed().split_last() {
            _ if request == Request::Swap2 => wire::swap2_board(game, self.needs_owners),
            _ if !game.is_plain() => wire::board(game),
            None if self.known.is_none() => vec!["BEGIN".to_owned()],
            Some((last, earlier)) if !earlier.is_empty() && self.known.as_deref() == Some(earlier) => {
                vec![format!("TURN {}", pair(*last))]
            }
            _ => wire::board(game),
        }
    }

    /// Sends the lines after the pause, and tells when that ended.
    fn request(&mut self, lines: &[String]) -> Instant {
        std::thread::sleep(Duration::from_millis(self.settings.pause_ms));
        let now = Instant::now();
        self.conversation.send(lines);
        now
    }

    /// Ends the process at once. The next game starts a new one.
    pub fn kill(&mut self) {
        self.conversation.finish(Duration::ZERO, |_| {});
    }
}

impl Drop for Brain<'_> {
    fn drop(&mut self) {
        self.request(&["END".to_owned()]);
        self.conversation.close_input();
        self.conversation.finish(TIME_TO_EXIT, |_| {});
    }
}
