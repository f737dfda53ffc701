//! One game between two engines, judged with the plain rules.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use super::plan::{Fixture, Plan};
use super::standings::{GameResult, Side};
use crate::game::{Color, Game, Outcome, format_points};
use crate::record::{Move, Record};
use crate::tools::jobs::job_rng;
use crate::tools::opponents::{Brain, Fault, Request};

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
    stop: &'a AtomicBool,
}

/// A game under way.
struct LiveGame<'a> {
    game: Game,
    moves: Vec<Move>,
    /// The engines that hold black and white; under swap2, so far.
    seats: [usize; 2],
    /// By engine.
    slowest: Vec<Duration>,
    watch: &'a mut dyn FnMut(&Game, [usize; 2]),
}

/// An engine and what it did wrong.
type Blame = (usize, Fault);

impl<'a> Referee<'a> {
    pub fn new(plan: &'a Plan, stop: &'a AtomicBool) -> Result<Referee<'a>> {
        Ok(Referee {
            plan,
            brains: plan.engines.iter().map(|settings| Brain::new(settings, stop)).collect::<Result<_>>()?,
            stop,
        })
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
        let game = self.plan.opening(fixture)?;
        let moves = game.placed().iter().map(|&point| point.into()).collect();
        let mut table = LiveGame {
            game,
            moves,
            seats: fixture.engines,
            slowest: vec![Duration::ZERO; self.brains.len()],
            watch,
        };
        let ending = self.run(&mut table, fixture.number);
        fixture.engines.iter().for_each(|&engine| self.brains[engine].end_game());
        // Ctrl-C can reach the engines too, and must not be mistaken for their crash.
        if ending.is_err() && self.stop.load(Relaxed) {
            return Ok(None);
        }
        let (outcome, forfeit, dialogue) = match ending {
            Ok(outcome) => (outcome, None, None),
            Err((engine, fault)) => {
                let brain = &mut self.brains[engine];
                brain.kill();
                let winner = if table.seats[0] == engine { Color::White } else { Color::Black };
                (
                    Outcome::Win(winner),
                    Some(fault.to_string()),
                    Some(brain.dialogue.make_contiguous().join("\n") + "\n"),
                )
            }
        };
        let side = |engine: usize| Side {
            engine,
            about: self.brains[engine].about.clone(),
            slowest_ms: table.slowest[engine].as_micros().div_ceil(1000) as u64,
            peak_bytes: self.brains[engine].peak_memory,
        };
        let result = GameResult {
            game: fixture.number,
            sides: table.seats.map(side),
            black_half_points: outcome.half_points(Color::Black),
            forfeit,
            opener: self.plan.swap2.then_some(fixture.engines[0]),
            moves: format_points(table.game.placed(), ""),
        };
        let names = table.seats.map(|engine| self.plan.engines[engine].name.clone());
        let remark = result.forfeit.as_ref().map(|fault| format!("Forfeit. {fault}")).unwrap_or_default();
        let record =
            Record { moves: table.moves, result: Some(outcome), remark, ..Record::of(&table.game, names) };
        Ok(Some(Finished { result, record, dialogue }))
    }

    fn run(&mut self, table: &mut LiveGame, number: u64) -> Result<Outcome, Blame> {
        for engine in table.seats {
            self.brains[engine]
                .new_game(table.game.rule(), table.game.size())
                .map_err(|fault| (engine, fault))?;
        }
        if self.plan.swap2 {
            self.brains[table.seats[0]].seed(job_rng(self.plan.seed, number).u32(..));
            self.swap2(table)?;
        }
        loop {
            (table.watch)(&table.game, table.seats);
            let is_long = self.plan.draw_after.is_some_and(|limit| table.game.placed().len() >= limit);
            if let Some(outcome) = table.game.outcome().or(is_long.then_some(Outcome::Draw)) {
                return Ok(outcome);
            }
            self.take_turn(table, table.seats[table.game.turn().index()], Request::Move, &[1])?;
        }
    }

    /// The opener lays three stones. The other takes black, takes white with a fourth stone, or lays two more
    /// and leaves the same choice of colour to the opener.
    fn swap2(&mut self, table: &mut LiveGame) -> Result<(), Blame> {
        let [opener, responder] = table.seats;
        self.take_turn(table, opener, Request::Swap2, &[3])?;
        let responder_has_black = match self.take_turn(table, responder, Request::Swap2, &[0, 1, 2])? {
            2 => self.take_turn(table, opener, Request::Swap2, &[0, 1])? == 1,
            stones => stones == 0,
        };
        table.seats.rotate_left(responder_has_black.into());
        Ok(())
    }

    /// Asks an engine and plays its stones, of which there must be one of the `counts`. Returns how many.
    fn take_turn(
        &mut self,
        table: &mut LiveGame,
        engine: usize,
        request: Request,
        counts: &[usize],
    ) -> Result<usize, Blame> {
        let reply = self.brains[engine].ask(&table.game, request).map_err(|fault| (engine, fault))?;
        table.slowest[engine] = table.slowest[engine].max(reply.time);
        if !counts.contains(&reply.points.len()) {
            return Err((
                engine,
                Fault::Illegal(format!("{} stones in this phase of swap2", reply.points.len())),
            ));
        }
        for &point in &reply.points {
            table
                .game
                .play(point)
                .map_err(|cause| (engine, Fault::Illegal(format!("{point} is {cause}"))))?;
            table.moves.push(Move { milliseconds: Some(reply.time.as_millis() as u64), ..point.into() });
        }
        Ok(reply.points.len())
    }
}
