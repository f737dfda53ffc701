//! The referee of a match: it starts the engines, asks them for their turns, and keeps their figures. The rules are
//! those of [`Play`].

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result};

use super::Transcript;
use super::build::Snapshot;
use super::game_result::{GameResult, Side};
use super::plan::{Fixture, Plan};
use crate::game::{Color, Ending, Rows, Seat, format_points};
use crate::play::Play;
use crate::record::Record;
use crate::search::StopSignal;
use crate::tools::jobs::job_rng;
use crate::tools::opponents::{Brain, Fault, Thought};

pub struct Finished {
    pub result: GameResult,
    pub record: Record,
    /// What went through the pipes of an engine that forfeited.
    pub dialogue: Option<String>,
}

/// Plays games one after another, keeping the engines running between them.
pub struct Referee<'a> {
    plan: &'a Plan,
    brains: Vec<Brain>,
    /// Each engine's figures, some of which outlast a game.
    sides: Vec<Side>,
    snapshots: Vec<Snapshot>,
    /// The game under way, for the transcript.
    number: Arc<AtomicU64>,
    stop: StopSignal,
}

impl<'a> Referee<'a> {
    pub fn new(plan: &'a Plan, transcript: Option<&Transcript>, stop: &StopSignal) -> Result<Referee<'a>> {
        let number = Arc::new(AtomicU64::new(0));
        let brain = |engine: usize| {
            let mut brain = Brain::new(plan.engines[engine].clone(), stop.clone())?;
            brain.conversation.tap = transcript.map(|log| log.tap(plan.name(engine), number.clone()));
            Ok(brain)
        };
        let brains = (0..plan.engines.len()).map(brain).collect::<Result<Vec<_>>>()?;
        let sides = (0..brains.len()).map(|engine| Side { engine, ..Side::default() }).collect();
        let snapshots = vec![Snapshot::default(); brains.len()];
        Ok(Referee { plan, brains, sides, snapshots, number, stop: stop.clone() })
    }

    /// Fails if an engine cannot be started, or lacks the opening rule. That is a mistake in the command, not a lost game.
    pub fn check_engines(mut self) -> Result<()> {
        let play = self.plan.play(self.plan.fixtures().next().context("the match has no games")?)?;
        for brain in &mut self.brains {
            brain.launch()?;
            brain.require_opening(&play)?;
            brain.conversation.kill();
        }
        Ok(())
    }

    /// Returns `None` if told to stop first. `watch` is shown the game before every turn, and at its end.
    pub fn play(&mut self, fixture: Fixture, watch: &mut dyn FnMut(&Play)) -> Result<Option<Finished>> {
        self.number.store(fixture.number, Relaxed);
        fixture.engines.into_iter().try_for_each(|engine| self.launch(engine))?;
        let mut play = self.plan.play(fixture)?;
        let opener = play.opening_rule().map(|_| fixture.engines[0]);
        let mut result = GameResult { game: fixture.number, opener, ..GameResult::default() };
        let fault = self.run(&mut play, fixture, &mut result, watch).err();
        // Ctrl-C can reach the engines too, and must not be mistaken for their crash.
        if fault.is_some() && self.stop.is_stopped() {
            return Ok(None);
        }
        result.sides = Color::BOTH.map(|color| self.close_side(fixture.engines[play.seat_of(color).index()]));
        let mut dialogue = None;
        if let Some((seat, fault)) = fault {
            let brain = &mut self.brains[fixture.engines[seat.index()]];
            brain.conversation.kill();
            dialogue = Some(brain.conversation.dialogue.make_contiguous().join("\n") + "\n");
            result.forfeit = Some(fault.to_string());
            play.end(fault.ending(play.color_of(seat)))?;
        }
        result.black_half_points =
            play.ending().context("the game has not ended")?.outcome().half_points(Color::Black);
        result.moves = format_points(play.game().placed(), "");
        Ok(Some(Finished { record: self.record(&play, &result), result, dialogue }))
    }

    /// Plays to the end, or until a seat is at fault.
    fn run(
        &mut self,
        play: &mut Play,
        fixture: Fixture,
        result: &mut GameResult,
        watch: &mut dyn FnMut(&Play),
    ) -> Result<(), (Seat, Fault)> {
        for seat in Seat::BOTH.into_iter().filter(|_| play.ending().is_none()) {
            let brain = &mut self.brains[fixture.engines[seat.index()]];
            brain.new_game(play).map_err(|fault| (seat, fault))?;
            if play.opening_rule().is_some() {
                brain.seed(job_rng(self.plan.seed, fixture.number).u32(..).wrapping_add(seat.index() as u32));
            }
        }
        loop {
            watch(play);
            if play.ending().is_some() {
                return Ok(());
            }
            let (game, seat) = (play.game(), play.actor());
            match self.plan.adjudication.verdict(&result.thoughts, game.placed().len(), game.turn()) {
                Some((outcome, grounds)) => {
                    result.adjudication = Some(grounds);
                    play.end(Ending::Declared(outcome)).expect("the game is not over");
                }
                None => self
                    .take_turn(play, fixture.engines[seat.index()], &mut result.thoughts)
                    .map_err(|fault| (seat, fault))?,
            }
        }
    }

    /// Asks an engine and plays its reply. Each stone that it lays gets a thought.
    fn take_turn(
        &mut self,
        play: &mut Play,
        engine: usize,
        thoughts: &mut Vec<Thought>,
    ) -> Result<(), Fault> {
        let reply = self.brains[engine].ask(play)?;
        let side = &mut self.sides[engine];
        side.slowest_ms = side.slowest_ms.max(reply.time.as_micros().div_ceil(1000) as u64);
        side.late_moves += u32::from(reply.is_late);
        let time_only = Thought { ms: reply.thought.ms, ..Thought::default() };
        // Before the colours are settled a score is for neither of them, so it is kept as words.
        let first = match play.due() {
            Some(_) => Thought { text: reply.thought.to_string(), ..time_only.clone() },
            None => reply.thought.clone(),
        };
        let before = play.game().moves().len();
        let played = reply.play(play, Rows::Top);
        thoughts.extend(
            [first].into_iter().chain(std::iter::repeat(time_only)).take(play.game().moves().len() - before),
        );
        played
    }

    /// Starts an engine unless it is running. If the system will not, that is no fault of the engine's.
    fn launch(&mut self, engine: usize) -> Result<()> {
        let brain = &mut self.brains[engine];
        if !brain.conversation.is_running() {
            self.snapshots[engine] = Snapshot::take(&brain.conversation.command, &brain.settings);
        }
        brain.launch()
    }

    /// An engine's figures for the game that has just ended.
    fn close_side(&mut self, engine: usize) -> Side {
        let (side, conversation) = (&mut self.sides[engine], &mut self.brains[engine].conversation);
        side.about.clone_from(&conversation.about);
        side.peak_bytes = side.peak_bytes.max(conversation.peak_memory());
        side.build = self.snapshots[engine].build();
        let closed = side.clone();
        (side.slowest_ms, side.late_moves) = (0, 0);
        closed
    }

    fn record(&self, play: &Play, result: &GameResult) -> Record {
        let (mut record, moves) = (play.to_record(), play.game().moves());
        record.names = result.sides.each_ref().map(|side| self.plan.engines[side.engine].name.clone());
        record.remark = result.remark(play.game()).unwrap_or_default();
        let (given, played) = moves.split_at(moves.len() - result.thoughts.len());
        let mut node = record.add_line(given);
        for (&made, thought) in played.iter().zip(&result.thoughts) {
            node = node.then(made);
            node.set_time(Some(Duration::from_millis(thought.ms))).set_comment(&thought.to_string());
        }
        record
    }
}
