//! One game between two engines, judged with the plain rules.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use super::Transcript;
use super::build::Snapshot;
use super::plan::{Fixture, Plan};
use super::result::{GameResult, Side};
use crate::game::{Color, Game, Outcome, format_points};
use crate::record::Record;
use crate::tools::jobs::job_rng;
use crate::tools::opponents::{Brain, Fault, Request, Thought};

pub struct Finished {
    pub result: GameResult,
    pub record: Record,
    /// What went through the pipes of an engine that forfeited.
    pub dialogue: Option<String>,
}

/// Plays games one after another, keeping the engines running between them.
pub struct Referee<'a> {
    plan: &'a Plan,
    brains: Vec<Brain<'a>>,
    /// Each engine's figures, some of which outlast a game.
    sides: Vec<Side>,
    snapshots: Vec<Snapshot>,
    /// The game under way, for the transcript.
    number: Arc<AtomicU64>,
    stop: &'a AtomicBool,
}

/// A game under way.
struct LiveGame<'a> {
    game: Game,
    /// How many of its stones were given, or laid for balance before the colours were settled.
    prescribed: usize,
    thoughts: Vec<Thought>,
    /// The engines that hold black and white; under swap2, so far.
    seats: [usize; 2],
    /// Why it was adjudicated, if it was.
    grounds: Option<String>,
    watch: &'a mut dyn FnMut(&Game, [usize; 2]),
}

/// An engine and what it did wrong.
type Blame = (usize, Fault);

impl<'a> Referee<'a> {
    pub fn new(plan: &'a Plan, transcript: Option<&Transcript>, stop: &'a AtomicBool) -> Result<Referee<'a>> {
        let number = Arc::new(AtomicU64::new(0));
        let brain = |(engine, settings)| {
            let mut brain = Brain::new(settings, stop)?;
            brain.conversation.tap = transcript.map(|log| log.tap(plan.name(engine), number.clone()));
            Ok(brain)
        };
        let brains = plan.engines.iter().enumerate().map(brain).collect::<Result<Vec<_>>>()?;
        let sides = (0..brains.len()).map(|engine| Side { engine, ..Side::default() }).collect();
        let snapshots = vec![Snapshot::default(); brains.len()];
        Ok(Referee { plan, brains, sides, snapshots, number, stop })
    }

    /// Fails if some engine cannot even be started, which is a mistake in the command rather than a lost game.
    pub fn check_engines(mut self) -> Result<()> {
        self.brains.iter_mut().try_for_each(|brain| brain.launch().map(|()| brain.kill()))
    }

    /// Returns `None` if told to stop first. `watch` is shown the game and the seats after every move.
    pub fn play(
        &mut self,
        fixture: Fixture,
        watch: &mut dyn FnMut(&Game, [usize; 2]),
    ) -> Result<Option<Finished>> {
        self.number.store(fixture.number, Relaxed);
        fixture.engines.into_iter().try_for_each(|engine| self.launch(engine))?;
        let game = self.plan.opening(fixture)?;
        let (prescribed, seats) = (game.moves().len(), fixture.engines);
        let mut live = LiveGame { game, prescribed, thoughts: Vec::new(), seats, grounds: None, watch };
        let ending = self.run(&mut live, fixture.number);
        // Ctrl-C can reach the engines too, and must not be mistaken for their crash.
        if ending.is_err() && self.stop.load(Relaxed) {
            return Ok(None);
        }
        let sides = live.seats.map(|engine| self.close_side(engine));
        let (outcome, forfeit, dialogue) = match ending {
            Ok(outcome) => (outcome, None, None),
            Err((engine, fault)) => {
                let brain = &mut self.brains[engine];
                brain.kill();
                let winner = if live.seats[0] == engine { Color::White } else { Color::Black };
                let dialogue = brain.conversation.dialogue.0.make_contiguous().join("\n") + "\n";
                (Outcome::Win(winner), Some(fault.to_string()), Some(dialogue))
            }
        };
        let result = GameResult {
            game: fixture.number,
            sides,
            black_half_points: outcome.half_points(Color::Black),
            forfeit,
            adjudication: live.grounds,
            opener: self.plan.swap2.then_some(fixture.engines[0]),
            moves: format_points(live.game.placed(), ""),
            thoughts: live.thoughts,
        };
        let mut record = self.record(&live.game, outcome, &result);
        record.prescribed_moves = live.prescribed;
        Ok(Some(Finished { record, result, dialogue }))
    }

    /// Starts an engine unless it is running. If the system will not, that is no fault of the engine's.
    fn launch(&mut self, engine: usize) -> Result<()> {
        let brain = &mut self.brains[engine];
        if !brain.conversation.is_running() {
            self.snapshots[engine] = Snapshot::take(&brain.conversation.command, &self.plan.engines[engine]);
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

    fn record(&self, game: &Game, outcome: Outcome, result: &GameResult) -> Record {
        let mut record = Record::from(game);
        record.names = result.sides.each_ref().map(|side| self.plan.engines[side.engine].name.clone());
        (record.result, record.remark) = (Some(outcome), result.remark(game).unwrap_or_default());
        let (opening, played) = game.moves().split_at(game.moves().len() - result.thoughts.len());
        let mut node = record.add_line(opening);
        for (&made, thought) in played.iter().zip(&result.thoughts) {
            node = node.then(made);
            node.set_time(Some(Duration::from_millis(thought.ms))).set_comment(&thought.to_string());
        }
        record
    }

    fn run(&mut self, live: &mut LiveGame, number: u64) -> Result<Outcome, Blame> {
        for engine in live.seats {
            let brain = &mut self.brains[engine];
            brain.new_game(live.game.rule(), live.game.size()).map_err(|fault| (engine, fault))?;
        }
        if self.plan.swap2 {
            self.brains[live.seats[0]].seed(job_rng(self.plan.seed, number).u32(..));
            self.swap2(live)?;
        }
        loop {
            (live.watch)(&live.game, live.seats);
            let (stones, turn) = (live.game.placed().len(), live.game.turn());
            if let Some(outcome) = self.plan.outcome(&live.game) {
                return Ok(outcome);
            }
            if let Some((outcome, grounds)) = self.plan.adjudication.verdict(&live.thoughts, stones, turn) {
                live.grounds = Some(grounds);
                return Ok(outcome);
            }
            self.take_turn(live, live.seats[turn.index()], Request::Move, &[1])?;
        }
    }

    /// The opener lays three stones. The other takes black, takes white with a fourth stone, or lays two more
    /// and leaves the same choice of colour to the opener.
    fn swap2(&mut self, live: &mut LiveGame) -> Result<(), Blame> {
        let [opener, responder] = live.seats;
        self.take_turn(live, opener, Request::Swap2, &[3])?;
        let responder_has_black = match self.take_turn(live, responder, Request::Swap2, &[0, 1, 2])? {
            2 => self.take_turn(live, opener, Request::Swap2, &[0, 1])? == 1,
            stones => stones == 0,
        };
        live.seats.rotate_left(responder_has_black.into());
        Ok(())
    }

    /// Asks an engine and plays its stones, of which there must be one of the `counts`. Returns how many.
    fn take_turn(
        &mut self,
        live: &mut LiveGame,
        engine: usize,
        request: Request,
        counts: &[usize],
    ) -> Result<usize, Blame> {
        let mut reply = self.brains[engine].ask(&live.game, request).map_err(|fault| (engine, fault))?;
        let side = &mut self.sides[engine];
        side.slowest_ms = side.slowest_ms.max(reply.time.as_micros().div_ceil(1000) as u64);
        side.late_moves += u32::from(reply.is_late);
        let (count, illegal) = (reply.points.len(), |detail| (engine, Fault::Illegal(detail)));
        if !counts.contains(&count) {
            let stones = if count == 1 { "stone" } else { "stones" };
            return Err(illegal(format!("{count} {stones} in this phase of swap2")));
        }
        if request == Request::Swap2 {
            // Before the colours are settled a score is for neither of them, so it is kept as words.
            let (ms, text) = (reply.thought.ms, reply.thought.to_string());
            reply.thought = Thought { ms, text, ..Thought::default() };
        }
        for point in reply.points {
            live.game.play(point).map_err(|cause| illegal(format!("{point} is {cause}")))?;
            let same_time = Thought { ms: reply.thought.ms, ..Thought::default() };
            live.prescribed += usize::from(count > 1);
            live.thoughts.push(std::mem::replace(&mut reply.thought, same_time));
        }
        Ok(count)
    }
}
