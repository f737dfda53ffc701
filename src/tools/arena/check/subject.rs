//! The engine under examination, with what all the checks do to it and notice about it.
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::game::{Game, Point, Rule, Size, parse_points};
use crate::protocol::{pair, parse_pair};
use crate::search::StopSignal;
use crate::tools::opponents::{CommandLine, Conversation, Fault, Heard, Stream, TIME_TO_START, quote, wire};

/// Time for a move wherever time is not the question.
const QUICK_TURN: Duration = Duration::from_millis(200);
/// Gomocup's clock in its lower divisions.
pub const MATCH_TIME: Duration = Duration::from_secs(180);
/// Before each request. It stands for the opponent's time, and lets a stray line show itself.
const PAUSE: Duration = Duration::from_millis(10);
/// All the checks together may take this many turns with their tolerance: 50 s by default.
const TURNS_IN_ALL: u32 = 40;
const EXCHANGE_LINES: usize = 40;

pub struct Conditions {
    pub rules: Vec<Rule>,
    pub turn: Duration,
    pub tolerance: Duration,
    pub memory_mb: u64,
    /// Parts of the names of the checks to run. Without any, all are run.
    pub only: Vec<String>,
}

pub enum Flaw {
    Fault(Fault),
    Found(String),
    /// Noticed in passing, with the exchange as it was then.
    Earlier(String, Vec<String>),
    Unchecked(String),
}

impl From<Fault> for Flaw {
    fn from(fault: Fault) -> Flaw {
        Flaw::Fault(fault)
    }
}

/// What a check saw, if all was well.
pub type Checked = Result<String, Flaw>;

/// What is watched for during all the checks.
#[derive(Default)]
pub struct Noticed {
    /// The first line that the engine should not have written.
    pub stray: Option<Flaw>,
    /// The most memory that it has used, in bytes, with the exchange at the time.
    pub peak: Option<(u64, Vec<String>)>,
}

impl Noticed {
    pub fn merge(&mut self, other: Noticed) {
        self.stray = self.stray.take().or(other.stray);
        self.peak = self.peak.take().max(other.peak);
    }
}

pub struct Subject<'a> {
    pub conversation: Conversation,
    pub conditions: &'a Conditions,
    /// A size that it plays, and the rule of the games that it is given.
    pub size: Size,
    pub rule: Rule,
    /// How long to wait for a move wherever time is not the question.
    pub patience: Duration,
    /// It can start another game in the same process, which saves waiting for it to load.
    pub is_reusable: bool,
    pub noticed: Noticed,
    /// The next line that answers nothing else is its answer to `ABOUT`.
    pub owes_about: bool,
    /// How many of its processes share the machine.
    crowd: u32,
    fastest_move: Duration,
    deadline: Instant,
}

impl<'a> Subject<'a> {
    pub fn launch(command: CommandLine, conditions: &'a Conditions) -> Result<Subject<'a>> {
        let mut conversation = Conversation::new(command, StopSignal::new());
        conversation.launch()?;
        let whole_turn = conditions.turn + conditions.tolerance;
        Ok(Subject {
            conversation,
            conditions,
            size: Size::STANDARD,
            rule: Rule::default(),
            patience: TIME_TO_START + whole_turn,
            is_reusable: false,
            noticed: Noticed::default(),
            crowd: 1,
            fastest_move: Duration::MAX,
            owes_about: false,
            deadline: Instant::now() + TURNS_IN_ALL * whole_turn.max(Duration::from_secs(1)),
        })
    }

    /// Allows for this many of its processes running at once.
    pub fn expect_crowd(&mut self, crowd: u32) {
        self.crowd = crowd;
        self.patience *= crowd;
    }

    /// Another of the same engine, not yet started.
    pub fn twin(&self) -> Subject<'a> {
        let conversation = Conversation::new(self.conversation.command.clone(), StopSignal::new());
        Subject { conversation, noticed: Noticed::default(), ..*self }
    }

    /// Whether it takes its time even when it is told to be quick.
    pub fn is_slow(&self) -> bool {
        self.fastest_move > 2 * QUICK_TURN
    }

    pub fn time_to_start(&self) -> Duration {
        self.crowd * TIME_TO_START + self.conditions.tolerance
    }

    /// A new process, whose manager ends lines in this way.
    pub fn relaunch(&mut self, line_end: &'static str) -> Result<(), Flaw> {
        self.check_deadline()?;
        (self.conversation.line_end, self.owes_about) = (line_end, false);
        self.conversation.launch().map_err(|error| Flaw::Found(format!("{error:#}")))
    }

    fn check_deadline(&self) -> Result<(), Flaw> {
        if Instant::now() > self.deadline { Err(out_of_time()) } else { Ok(()) }
    }

    /// Starts a game with the usual settings, and then these others.
    pub fn new_game(&mut self, others: &[String]) -> Result<(), Flaw> {
        if self.is_reusable && self.conversation.is_running() {
            self.settle()?;
            self.conversation.dialogue.clear();
        } else {
            self.relaunch("\n")?;
        }
        self.start(self.size)?;
        let mut lines = self.info("timeout_turn timeout_match max_memory rule");
        lines.retain(|line| !others.iter().any(|other| other.split(' ').nth(1) == line.split(' ').nth(1)));
        self.send(&[&lines, others].concat())
    }

    pub fn start(&mut self, size: Size) -> Result<(Heard, Duration), Flaw> {
        self.send(&[wire::start(size)])?;
        self.expect_ok()
    }

    pub fn expect_ok(&mut self) -> Result<(Heard, Duration), Flaw> {
        self.expect("START", self.time_to_start(), |line| line.eq_ignore_ascii_case("OK"))
    }

    /// `INFO` lines for these keys.
    pub fn info(&self, keys: &str) -> Vec<String> {
        let value = |key| match key {
            "timeout_turn" => QUICK_TURN.min(self.conditions.turn).as_millis().to_string(),
            "timeout_match" | "time_left" => MATCH_TIME.as_millis().to_string(),
            "max_memory" => (self.conditions.memory_mb << 20).to_string(),
            "game_type" => "2".to_owned(),
            "rule" => self.rule.number().to_string(),
            "folder" => std::env::temp_dir().display().to_string(),
            _ => unreachable!("{key} has no usual value"),
        };
        keys.split(' ').map(|key| format!("INFO {key} {}", value(key))).collect()
    }

    /// A position given in pos notation.
    pub fn position(&self, moves: &str) -> Game {
        let game = parse_points(moves).and_then(|moves| Game::from_moves(self.rule, self.size, &moves));
        game.expect("the checks' own positions are legal")
    }

    pub fn send(&mut self, lines: &[String]) -> Result<(), Flaw> {
        self.check_deadline()?;
        self.settle()?;
        self.conversation.send(lines);
        Ok(())
    }

    /// Listens for a moment, during which nothing is due.
    fn settle(&mut self) -> Result<(), Flaw> {
        let deadline = Instant::now() + PAUSE;
        while let Some(heard) = self.conversation.listen(deadline)? {
            self.overhear(&heard);
            if heard.arrival > deadline {
                break;
            }
        }
        Ok(())
    }

    /// Waits for a line that `is_answer`, and tells how long it took.
    pub fn expect(
        &mut self,
        request: &str,
        limit: Duration,
        is_answer: impl Fn(&str) -> bool,
    ) -> Result<(Heard, Duration), Flaw> {
        let (mut asides, left) = (Vec::new(), self.deadline.saturating_duration_since(Instant::now()));
        let answer = self.conversation.receive(request, limit.min(left), |heard| {
            let is_answer = heard.stream == Stream::Output && is_answer(&heard.text);
            // Two, as the first may be its answer to ABOUT.
            if !is_answer && !wire::is_remark(&heard.text) && asides.len() < 2 {
                asides.push(heard.clone());
            }
            is_answer.then(|| heard.clone())
        });
        let answer = match answer {
            Err(Fault::Time(_) | Fault::Refusal(_)) if left < limit => return Err(out_of_time()),
            answer => answer?,
        };
        asides.iter().for_each(|heard| self.overhear(heard));
        Ok(answer)
    }

    fn overhear(&mut self, heard: &Heard) {
        let is_stderr = heard.stream == Stream::Stderr;
        if wire::is_remark(&heard.text)
            || !is_stderr && std::mem::take(&mut self.owes_about)
            || self.noticed.stray.is_some()
        {
            return;
        }
        let loss = match wire::after("SUGGEST", &heard.text) {
            _ if is_stderr => "on stderr would lose the game under Piskvork",
            Some(_) => "would lose on time under every manager but Piskvork",
            None => "would lose the game under Piskvork",
        };
        let cause = format!("{} {loss}", quote(&heard.text));
        self.noticed.stray = Some(Flaw::Earlier(cause, self.exchange()));
    }

    /// Waits for a move and plays it. Returns its line and how long it took.
    pub fn expect_move(&mut self, game: &mut Game, limit: Duration) -> Result<(Heard, Duration), Flaw> {
        let answer = self.expect("a move request", limit, |line| parse_pair(line).is_some())?;
        if let Some(bytes) = self.conversation.peak_memory()
            && self.noticed.peak.as_ref().is_none_or(|(most, _)| bytes > *most)
        {
            self.noticed.peak = Some((bytes, self.exchange()));
        }
        self.fastest_move = self.fastest_move.min(answer.1);
        let text = &answer.0.text;
        let point = parse_pair(text).and_then(|(x, y)| game.size().point(x, y));
        let point = point.ok_or_else(|| Fault::Illegal(format!("{text} is off the board")))?;
        game.play(point).map_err(|cause| Fault::Illegal(format!("{text} is {cause}")))?;
        Ok(answer)
    }

    /// Sends the request after the time that is left, and [expects a move](Subject::expect_move).
    pub fn ask(&mut self, game: &mut Game, request: Vec<String>) -> Result<(Heard, Duration), Flaw> {
        self.send(&[self.info("time_left"), request].concat())?;
        self.expect_move(game, self.patience)
    }

    /// Asks about the whole position.
    pub fn ask_board(&mut self, game: &mut Game) -> Result<(Heard, Duration), Flaw> {
        self.ask(game, wire::board(game))
    }

    /// Finds out whether it plays the rule. The protocol's only way to decline one is an `ERROR`, after which
    /// some engines go on under another rule.
    pub fn try_rule(&mut self) -> Result<Duration, Flaw> {
        let (mut game, stray) = (self.position("h8i9"), self.noticed.stray.take());
        let moved = self.new_game(&[]).and_then(|()| self.ask_board(&mut game)).map(|(_, time)| time);
        let replies = self.conversation.dialogue.iter().filter_map(|line| line.strip_prefix("< "));
        let names_it = |line: &str| ["rule", &self.rule.to_string()].iter().any(|word| line.contains(word));
        let complaint =
            replies.filter(|line| wire::is_complaint(line)).find(|line| names_it(&line.to_lowercase()));
        let declined = match &moved {
            Err(Flaw::Fault(Fault::Refusal(line))) => Some(line.clone()),
            _ => complaint.map(quote),
        };
        self.noticed.stray = stray.or(self.noticed.stray.take().filter(|_| declined.is_none()));
        declined.map_or(moved, |line| Err(Flaw::Unchecked(format!("declined with {line}"))))
    }

    /// The end of the dialogue, less the engine's remarks.
    pub fn exchange(&self) -> Vec<String> {
        let is_remark = |line: &&String| line.strip_prefix("< ").is_some_and(wire::is_remark);
        let lines: Vec<&String> = self.conversation.dialogue.iter().filter(|line| !is_remark(line)).collect();
        lines[lines.len().saturating_sub(EXCHANGE_LINES)..].iter().copied().cloned().collect()
    }

    /// Ends the process, whose state is now unknown, and returns the exchange with its last words.
    pub fn autopsy(&mut self) -> Vec<String> {
        self.conversation.kill();
        self.exchange()
    }
}

fn out_of_time() -> Flaw {
    Flaw::Unchecked("the engine is too slow for every check to fit".into())
}

/// Plays the opponent's move, which blocks a five or else crowds the last stone, and returns the request
/// that announces it. There is none if the game is over.
pub fn reply(game: &mut Game) -> Option<Vec<String>> {
    let (rule, turn, last) = (game.rule(), game.turn(), game.placed().last().copied());
    let near = |point: Point| point.distance(last.unwrap_or(game.size().centre()));
    let harmless = game.legal_moves().into_iter().filter(|&point| !rule.wins(game.board(), point, turn));
    let point = harmless.min_by_key(|&point| (!rule.wins(game.board(), point, !turn), near(point)))?;
    game.play(point).ok()?;
    Some(vec![format!("TURN {}", pair(point))])
}
