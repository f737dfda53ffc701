//! The manager's side of the protocol: another engine, playing one game after another.
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::clock::Clock;
use super::{BrainSettings, CommandLine, Conversation, Fault, Stream, Thought, wire};
use crate::game::{Act, OpeningRule, Point, Rows};
use crate::play::Play;
use crate::protocol::{opening_command, pair};
use crate::search::StopSignal;

/// Start-up is off the clock, within this and the tolerance.
pub const TIME_TO_START: Duration = Duration::from_secs(4);
const TIME_TO_EXIT: Duration = Duration::from_millis(500);

pub struct Reply {
    /// Not yet checked against the rules.
    pub acts: Vec<Act>,
    pub time: Duration,
    /// It came after the limit, but within the tolerance.
    pub is_late: bool,
    pub thought: Thought,
}

impl Reply {
    /// Does the acts, which must be legal and make up the actor's whole turn. A refusal counts rows this way.
    pub fn play(&self, play: &mut Play, rows: Rows) -> Result<(), Fault> {
        let (seat, size) = (play.actor(), play.game().size());
        for &act in &self.acts {
            if play.ending().is_some() {
                break;
            } else if play.actor() != seat {
                return Err(Fault::Illegal(format!(
                    "{} comes after the end of its turn",
                    act.name(rows, size)
                )));
            }
            play.act(act).map_err(|error| Fault::Illegal(error.describe(act, rows, size)))?;
        }
        if play.actor() == seat && play.ending().is_none() {
            let due = play.due().map_or("move".to_owned(), |due| due.to_string());
            return Err(Fault::Illegal(format!("its reply ends where it has yet to {due}")));
        }
        Ok(())
    }
}

/// An engine that is started when needed, and again after any fault.
pub struct Brain {
    pub settings: BrainSettings,
    pub conversation: Conversation,
    clock: Clock,
    /// The moves that it has on its own board.
    known: Option<Vec<Point>>,
    /// It has shown that it cannot read `SWAP2BOARD` unless each stone has an owner.
    needs_owners: bool,
}

impl Brain {
    pub fn new(settings: BrainSettings, stop: StopSignal) -> Result<Brain> {
        let conversation = Conversation::new(CommandLine::parse(&settings.command)?, stop);
        Ok(Brain { clock: Clock::new(&settings), settings, conversation, known: None, needs_owners: false })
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

    pub fn new_game(&mut self, play: &Play) -> Result<(), Fault> {
        if self.known.take().is_some() {
            self.conversation.dialogue.clear();
        }
        self.clock = Clock::new(&self.settings);
        self.launch().map_err(|error| Fault::Crash(format!("{error:#}")))?;
        self.request(&[wire::start(play.game().size())]);
        let limit = TIME_TO_START + Duration::from_millis(self.settings.tolerance_ms);
        self.conversation
            .receive("START", limit, |line| line.text.eq_ignore_ascii_case("OK").then_some(()))?;
        self.conversation.send(&self.settings.info_lines(play));
        Ok(())
    }

    /// Fails unless the engine answers the first request of this game's opening rule, if there is one. An engine that
    /// lacks the rule would otherwise forfeit every game.
    pub fn require_opening(&mut self, play: &Play) -> Result<()> {
        let Some(rule) = wire::rule_in_force(play) else { return Ok(()) };
        // A fault before the request says nothing of the rule, and will cost the engine its games.
        let asked = self.new_game(play).ok().map(|()| self.ask(play)?.play(&mut play.clone(), Rows::Top));
        self.conversation.kill();
        match asked {
            Some(Err(fault)) if fault != Fault::Interrupted => bail!(
                "{} cannot play {rule}: it gave no valid answer to {} ({fault})",
                self.settings.name,
                opening_command(rule)
            ),
            _ => Ok(()),
        }
    }

    /// Lets an engine that knows the key vary its openings repeatably.
    pub fn seed(&mut self, seed: u32) {
        self.conversation.send(&[format!("INFO seed {seed}")]);
    }

    /// Asks for the turn of the game's actor.
    pub fn ask(&mut self, play: &Play) -> Result<Reply, Fault> {
        let (game, opening) = (play.game(), wire::rule_in_force(play));
        let left = self.clock.left().map_or(i32::MAX as u128, |left| left.as_millis());
        let mut lines = vec![format!("INFO time_left {left}")];
        lines.extend(self.position_lines(play));
        let (asked, mut thought, mut has_complained) = (self.request(&lines), Thought::default(), false);
        let (acts, time) = self.conversation.receive("a move request", self.clock.limit(), |line| {
            // What it said before it was asked is not about this move.
            let is_news = line.stream == Stream::Output && line.arrival >= asked;
            if let Some(message) = wire::after("MESSAGE", &line.text).filter(|_| is_news) {
                thought.hear(message);
            }
            has_complained |= is_news && wire::is_complaint(&line.text);
            wire::parse_reply(play, &line.text)
        })?;
        let acts = acts?;
        // Rapfi complains of each bare row and then opens as if the board were empty. It is asked again.
        let has_opened = acts.iter().filter_map(|act| act.point()).count() == 3 && !game.placed().is_empty();
        let has_missed_the_stones = opening == Some(OpeningRule::Swap2) && has_complained && has_opened;
        if has_missed_the_stones && !std::mem::replace(&mut self.needs_owners, true) {
            return self.ask(play);
        }
        thought.ms = time.as_millis() as u64;
        // After an opening rule or a set-up position the next request is a whole board, which an empty list brings about.
        self.known = Some(match acts[..] {
            [Act::Point(point)] if opening.is_none() && game.is_plain() => [game.placed(), &[point]].concat(),
            _ => Vec::new(),
        });
        Ok(Reply { acts, time, is_late: self.clock.charge(time), thought })
    }

    fn position_lines(&self, play: &Play) -> Vec<String> {
        if let Some(rule) = wire::rule_in_force(play) {
            return wire::opening(rule, play, self.needs_owners);
        }
        let game = play.game();
        match game.placed().split_last() {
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
}

impl Drop for Brain {
    fn drop(&mut self) {
        self.request(&["END".to_owned()]);
        self.conversation.hang_up(TIME_TO_EXIT);
    }
}
