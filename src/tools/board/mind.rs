//! Carrying out a task.

use std::time::{Duration, Instant};

use super::contest::Act;
use super::json::points;
use super::reviewed::{Judged, Mistake};
use super::task::{Analysis, Candidate, Finding, Solution, Task};
use crate::engine::{Engine, Level, opening_steps};
use crate::game::opening::{Opening, Step};
use crate::game::{Game, Move, Setup};
use crate::search::{Limits, Line, Report, StopSignal, callbacks};
use crate::solve::{Proof, Solver, SolverAnswer};
use crate::tools::review::{Judgement, Reviewer, describe, played_out};

const HINT_TIME: Duration = Duration::from_secs(1);
const REVIEW_TIME: Duration = Duration::from_millis(300);
const SOLVE_TIME: Duration = Duration::from_secs(60);
/// An answer that comes sooner seems to fall with the user's own stone, and is easily missed.
const LEAST_TURN: Duration = Duration::from_millis(300);

/// What a tab's engine keeps from one task to the next.
pub struct Mind {
    engine: Engine,
    /// The latest that was found.
    proof: Option<Proof>,
}

impl Mind {
    pub fn new() -> Mind {
        Mind { engine: Engine::new(), proof: None }
    }

    pub fn work(&mut self, task: &Task, threads: usize, stop: &StopSignal, tell: &dyn Fn(Finding)) {
        let (began, limits) = (Instant::now(), Limits::new().stop_on(stop));
        self.engine.set_threads(threads);
        let finding = match task {
            Task::Analyse { setup, lines } => self.analyse(setup, *lines, stop, tell),
            Task::Play { setup, opening, level, time } => {
                Finding::Acts(self.play(setup, opening.as_ref(), *level, &limits.time(*time)))
            }
            Task::Hint { setup, opening } => {
                let limits = limits.time(HINT_TIME);
                Finding::Hint(match opening {
                    Some(opening) => {
                        opening_steps(&mut self.engine, opening, &limits, &mut ()).first().copied()
                    }
                    None => self
                        .engine
                        .analyse(setup, &limits.for_play(), &mut ())
                        .ok()
                        .map(|report| Step::Point(report.best_move())),
                })
            }
            Task::Review { game, prescribed } => self.review(game, *prescribed, stop, tell),
            Task::Solve(game) => {
                Finding::Solution(self.solve(game, Solver::new().stop_on(stop).time(SOLVE_TIME)))
            }
            Task::FollowProof { game, proven_at } => {
                self.follow_proof(game, *proven_at, Solver::new().stop_on(stop))
            }
        };
        if matches!(finding, Finding::Acts(_)) && !stop.is_stopped() {
            std::thread::sleep(LEAST_TURN.saturating_sub(began.elapsed()));
        }
        tell(finding);
    }

    fn analyse(&mut self, setup: &Setup, lines: usize, stop: &StopSignal, tell: &dyn Fn(Finding)) -> Finding {
        let limits = Limits::new().stop_on(stop).lines(lines).merge_mirrors(true);
        let last = self.engine.analyse(
            setup,
            &limits,
            &mut callbacks(|| false, |report| tell(Finding::Analysis(analysis(report, false)))),
        );
        let Ok(mut report) = last else {
            return Finding::Analysis(Analysis { depth: 0, nodes: 0, lines: Vec::new(), done: true });
        };
        if !stop.is_stopped() {
            let game = Game::from_setup(setup.clone());
            report.lines =
                report.lines.iter().map(|line| played_out(&mut self.engine, &game, line)).collect();
        }
        Finding::Analysis(analysis(&report, true))
    }

    fn play(&mut self, setup: &Setup, opening: Option<&Opening>, level: Level, limits: &Limits) -> Vec<Act> {
        if let Some(opening) = opening {
            return opening_steps(&mut self.engine, opening, limits, &mut ())
                .into_iter()
                .map(Act::Step)
                .collect();
        }
        let report = self.engine.search_at(level, setup, limits, &mut ());
        vec![Act::Move(report.map_or(Move::Pass, |report| report.best_move().into()))]
    }

    fn review(
        &mut self,
        game: &Game,
        prescribed: usize,
        signal: &StopSignal,
        tell: &dyn Fn(Finding),
    ) -> Finding {
        let monitor = &mut callbacks(
            || signal.is_stopped(),
            |judgement: &Judgement| {
                let blame = judgement.mark.filter(|_| judgement.place >= prescribed);
                let mistake = blame.zip(judgement.alternative.as_ref()).map(|(mark, better)| Mistake {
                    name: mark.name().to_owned(),
                    better: points(better.moves()),
                    verdict: describe(better.score()),
                });
                let judged = Judged {
                    black_chance: judgement.black_chance(),
                    verdict: describe(judgement.score),
                    mistake,
                };
                tell(Finding::Judged(judgement.place, judged));
            },
        );
        Reviewer { engine: &mut self.engine, limits: Limits::new().time(REVIEW_TIME), monitor }
            .review(game, 0);
        Finding::Reviewed
    }

    fn solve(&mut self, game: &Game, solver: Solver) -> Solution {
        match solver.solve(game).as_ref().map(|solution| solution.answer()) {
            Ok(SolverAnswer::Win(proof)) => {
                self.proof = Some(proof.clone());
                Solution::Win { winner: proof.winner(), line: points(&proof.line()) }
            }
            Ok(SolverAnswer::Unknown) => Solution::Unknown,
            Ok(SolverAnswer::NoThreatWin) | Err(_) => Solution::NoWin,
        }
    }

    /// The store keeps no proof, so after a reload or a restart it is found again.
    fn follow_proof(&mut self, game: &Game, proven_at: usize, solver: Solver) -> Finding {
        let reply = |mind: &Mind| mind.proof.as_ref()?.reply(game);
        let point = reply(self).or_else(|| {
            let mut start = game.clone();
            (proven_at..game.moves().len()).for_each(|_| _ = start.undo());
            self.solve(&start, solver);
            reply(self)
        });
        point.map_or(Finding::Failure, |point| Finding::Acts(vec![Act::Move(point.into())]))
    }
}

fn analysis(report: &Report, done: bool) -> Analysis {
    let candidate = |line: &Line| {
        let (score, verdict) = (line.score(), describe(line.score()));
        let brief = match score.plies() {
            Some(plies) => format!("{}{plies}", if score.is_win() { 'W' } else { 'L' }),
            None => verdict.clone(),
        };
        Candidate { moves: points(line.moves()), chance: score.winning_chance(), verdict, brief }
    };
    Analysis {
        depth: report.depth(),
        nodes: report.nodes(),
        lines: report.lines().iter().map(candidate).collect(),
        done,
    }
}
