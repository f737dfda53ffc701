//! Carrying out a job. This is the one part that takes long, so a host runs it apart from the session.

use std::time::Duration;

use super::book::SearchResult;
use super::task::{Analysis, Candidate, Finding, Job, Solved, Task};
use crate::engine::{Engine, Level};
use crate::eval::Score;
use crate::game::{Act, Game, Point};
use crate::play::Play;
use crate::search::{Limits, Line, Monitor, Report, muted};
use crate::solve::{Proof, Solver, SolverAnswer};
use crate::study::{Judgement, Reviewer, played_out};

const HINT_TIME: Duration = Duration::from_secs(1);
const REVIEW_TIME: Duration = Duration::from_millis(300);
const SOLVE_TIME: Duration = Duration::from_secs(60);
/// A position that is only stepped through leaves nothing in the book.
const LEAST_NODES_KEPT: u64 = 20_000;

/// What a tab's engine keeps from one job to the next.
#[derive(Default)]
pub struct TaskRunner {
    engine: Engine,
    /// The latest that was found.
    proof: Option<Proof>,
    /// Without any limits but that on memory.
    solver: Solver,
}

/// Lets the job's monitor stop a part of the work, and tells it what `to_findings` makes of that part's progress.
struct Relay<'a, F> {
    monitor: &'a mut dyn Monitor<Finding>,
    to_findings: F,
}

impl<Progress, F: FnMut(&Progress) -> Vec<Finding>> Monitor<Progress> for Relay<'_, F> {
    fn should_stop(&mut self) -> bool {
        self.monitor.should_stop()
    }

    fn progress(&mut self, progress: &Progress) {
        (self.to_findings)(progress).iter().for_each(|finding| self.monitor.progress(finding));
    }
}

impl TaskRunner {
    /// For a host that has little memory, and no random numbers that the engine could find by itself. The search and
    /// the solver each use up to `bytes`.
    pub fn new(bytes: usize, seed: u64) -> TaskRunner {
        let mut engine = Engine::new();
        engine.set_memory(bytes);
        engine.set_seed(seed);
        TaskRunner { engine, proof: None, solver: Solver::new().memory(bytes) }
    }

    /// Returns the last finding. The monitor is told of the earlier ones.
    pub fn run(&mut self, job: &Job, monitor: &mut dyn Monitor<Finding>) -> Finding {
        self.engine.set_threads(job.threads);
        let mut choose = |play, level, time| {
            self.engine.choose(play, level, &Limits::new().time(time), &mut muted(monitor))
        };
        match &*job.task {
            Task::Play { play, level, time } => Finding::Acts(choose(play, *level, *time)),
            Task::Hint(play) => Finding::Hint(choose(play, Level::FULL, HINT_TIME).first().copied()),
            Task::Analyse { game, lines } => self.analyse(game, *lines, monitor),
            Task::Review { game, prescribed } => self.review(game, *prescribed, monitor),
            Task::Solve(game) => {
                Finding::Solved(self.solve(game, self.solver.clone().time(SOLVE_TIME).either_side(), monitor))
            }
            Task::FollowProof(play) => attack(self.follow_proof(play, monitor)),
            Task::FollowProofFile(reply) => attack(*reply),
        }
    }

    fn analyse(&mut self, game: &Game, lines: usize, monitor: &mut dyn Monitor<Finding>) -> Finding {
        let limits = Limits::new().lines(lines).merge_mirrors(true);
        let to_findings = |report: &Report| {
            let kept = (report.nodes() >= LEAST_NODES_KEPT).then(|| worth_keeping(game, report.clone()));
            [analysis(report, false)].into_iter().chain(kept).collect()
        };
        let relay = &mut Relay { monitor, to_findings };
        let Ok(mut report) = self.engine.analyse(&game.setup(), &limits, relay) else {
            return Finding::Analysis(Analysis { done: true, ..Analysis::default() });
        };
        if !monitor.should_stop() {
            report.lines = report.lines.iter().map(|line| played_out(&mut self.engine, game, line)).collect();
            monitor.progress(&worth_keeping(game, report.clone()));
        }
        analysis(&report, true)
    }

    fn review(&mut self, game: &Game, prescribed: usize, monitor: &mut dyn Monitor<Finding>) -> Finding {
        // The moves of an opening have their place on the graph, but nobody is blamed for them.
        let excused = |judgement: &Judgement| Judgement {
            mark: judgement.mark.filter(|_| judgement.place >= prescribed),
            ..judgement.clone()
        };
        let relay =
            &mut Relay { monitor, to_findings: |made: &Judgement| vec![Finding::Judged(excused(made))] };
        let all = Reviewer::new(&mut self.engine, Limits::new().time(REVIEW_TIME), relay).review(game, 0);
        all.map_or(Finding::Failure, |all| Finding::Reviewed(all.iter().map(excused).collect()))
    }

    fn solve(&mut self, game: &Game, solver: Solver, monitor: &mut dyn Monitor<Finding>) -> Solved {
        let Ok(solution) = solver.solve_with(game, &mut muted(monitor)) else { return Solved::NoWin };
        match solution.answer() {
            SolverAnswer::Win(proof) | SolverAnswer::Loss(proof) => {
                if let Some(report) = report_of(proof, solution.nodes()) {
                    monitor.progress(&worth_keeping(game, report));
                }
                self.proof = Some(proof.clone());
                Solved::Win { winner: proof.winner(), line: proof.line() }
            }
            SolverAnswer::Unknown => Solved::Unknown,
            SolverAnswer::NoThreatWin => Solved::NoWin,
        }
    }

    /// No proof is stored, so after a reload or a restart it is found again.
    fn follow_proof(&mut self, play: &Play, monitor: &mut dyn Monitor<Finding>) -> Option<Point> {
        let reply = |runner: &TaskRunner| runner.proof.as_ref()?.reply(play.game());
        if reply(self).is_none() {
            self.solve(
                play.start(),
                self.solver.clone().time(2 * SOLVE_TIME).for_side(play.game().turn()),
                monitor,
            );
        }
        reply(self)
    }
}

fn attack(reply: Option<Point>) -> Finding {
    reply.map_or(Finding::NoProof, |point| Finding::Acts(vec![Act::Point(point)]))
}

fn analysis(report: &Report, done: bool) -> Finding {
    let lines =
        report.lines().iter().map(|line| Candidate::new(line.moves().to_vec(), line.score())).collect();
    Finding::Analysis(Analysis {
        depth: report.depth(),
        nodes: report.nodes(),
        lines,
        done,
        kept_depth: None,
    })
}

fn worth_keeping(game: &Game, report: Report) -> Finding {
    Finding::WorthKeeping(Box::new(SearchResult { setup: game.setup(), report }))
}

/// A proof in the form of a search. It outranks every estimate, whatever its depth.
fn report_of(proof: &Proof, nodes: u64) -> Option<Report> {
    let (win, is_movers) = (Score::win_in(proof.plies()), proof.winner() == proof.game().turn());
    let line = Line { score: if is_movers { win } else { -win }, moves: proof.line() };
    let first = *line.moves.first()?;
    Some(Report { depth: 1, nodes, lines: vec![line], ..Report::without_search(first) })
}
