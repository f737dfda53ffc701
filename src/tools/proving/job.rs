//! The work on one position of a long proof: prove it, or else choose an attack and list the defences.

use std::cell::Cell;

use super::plan::Outcome;
use crate::engine::Engine;
use crate::eval::Score;
use crate::game::{Color, Game, Mirrors, Move, Point};
use crate::prover::Tree;
use crate::search::{Limits, Report, callbacks};
use crate::solve::{Abridger, Claim, Help, Judge, Solver, pack};

/// A position that the search rates lower, about 73%, is given up.
const PROMISING: i32 = Score::PER_LOGIT;
/// An attack that serves against a pass is kept, without a look at others, where it is rated so high.
const OVERWHELMING: i32 = 4 * Score::PER_LOGIT;
const NODES_FOR_A_GLANCE: u64 = 50_000;
/// For each place where a model fails, and for all of them together.
const NODES_TO_MEND: (u64, u64) = (10_000, 100_000);

/// What one job may use.
#[derive(Clone, Copy)]
pub struct Effort {
    /// For the prover. The search that chooses an attack gets a sixth of it.
    pub nodes: u64,
    /// Three quarters are for the prover, an eighth for the search, and the rest for abridging.
    pub memory: usize,
}

pub struct Job {
    /// From the proof's position.
    pub moves: Vec<Move>,
    /// Whether the prover gets a try.
    pub is_tried: bool,
    /// A proof of the same position without one of the defender's stones.
    pub model: Option<Tree>,
    /// The attack that was chosen where the defender had passed.
    pub hint: Option<Point>,
    /// Attacks that have come to nothing.
    pub failed: Vec<Point>,
}

/// Whether a short search thinks that a long proof is worth a try.
pub fn is_promising(game: &Game, attacker: Color, memory: usize) -> bool {
    let mut engine = Engine::new();
    engine.set_memory(memory);
    let report = engine.search(game, &Limits::new().nodes(NODES_FOR_A_GLANCE));
    report.is_ok_and(|report| units_for(attacker, game, &report) >= PROMISING)
}

fn units_for(side: Color, game: &Game, report: &Report) -> i32 {
    if game.turn() == side { report.score().units() } else { -report.score().units() }
}

pub struct Worker<'a> {
    /// Its tree is empty.
    pub root: &'a Claim,
    pub effort: Effort,
    /// Of this job so far.
    pub nodes: &'a Cell<u64>,
    pub should_stop: &'a dyn Fn() -> bool,
}

impl Worker<'_> {
    /// The outcome is worthless if the worker has been told to stop.
    pub fn carry_out(&self, job: &Job) -> Outcome {
        let (mut game, hopeless) = (self.root.game.clone(), Outcome::Hopeless { nodes: self.effort.nodes });
        if job.moves.iter().any(|&made| game.make(made).is_err()) || game.outcome().is_some() {
            return hopeless;
        }
        let mut engine = Engine::new();
        engine.set_memory(self.effort.memory / 8);
        if game.turn() != self.root.attacker {
            return Outcome::Split { attack: None, replies: replies(&game, job, &mut engine) };
        }
        if let Some(tree) = job.is_tried.then(|| self.prove(&game, job)).flatten() {
            return Outcome::Won(pack(&Claim { game, tree, ..*self.root }));
        }
        let attack = self.choose(&game, job, &mut engine).filter(|&attack| game.play(attack).is_ok());
        attack.map_or(hopeless, |_| Outcome::Split { attack, replies: replies(&game, job, &mut engine) })
    }

    fn prove(&self, game: &Game, job: &Job) -> Option<Tree> {
        let (mut judge, mut mender) = (Judge::new(self.root), Mender { worker: self, spent: 0 });
        job.moves.iter().for_each(|&made| judge.make(made));
        let mut abridger = Abridger::new(judge, &mut mender);
        let adapted = job.model.as_ref().and_then(|model| abridger.adapt(model));
        adapted.or_else(|| abridger.attack(&self.solve(game, self.effort.nodes)?))
    }

    fn solve(&self, game: &Game, nodes: u64) -> Option<Tree> {
        let (solver, before) =
            (Solver::new().nodes(nodes).memory(self.effort.memory / 4 * 3), self.nodes.get());
        let monitor = &mut callbacks(self.should_stop, |nodes: &u64| self.nodes.set(before + nodes));
        Some(solver.solve_with(game, monitor).ok()?.proof()?.claim().tree.clone())
    }

    /// The higher the score, the shorter a proof is to be expected.
    fn choose(&self, game: &Game, job: &Job, engine: &mut Engine) -> Option<Point> {
        let mut search = |game: &Game, limits: Limits| {
            let report =
                engine.analyse(&game.setup(), &limits, &mut callbacks(self.should_stop, |_| ())).ok()?;
            self.nodes.set(self.nodes.get() + report.nodes());
            Some((report.best_move(), units_for(self.root.attacker, game, &report)))
        };
        let (mut hinted, nodes) = (game.clone(), self.effort.nodes / 6);
        if job.hint.is_some_and(|hint| !job.failed.contains(&hint) && hinted.play(hint).is_ok())
            && search(&hinted, Limits::new().nodes(nodes / 4))?.1 >= OVERWHELMING
        {
            return job.hint;
        }
        let mirrors = Mirrors::of(&game.setup());
        let failed: Vec<Point> = job.failed.iter().flat_map(|&point| mirrors.images(point)).collect();
        let (attack, units) = search(game, Limits::new().nodes(nodes).merge_mirrors(true).exclude(&failed))?;
        // The search of an empty board gives a move and no score.
        let is_promising = units >= PROMISING || game.setup().is_initial();
        (is_promising && !failed.contains(&attack)).then(|| mirrors.images(attack)[0])
    }
}

/// The defender's legal stones, the likeliest first. At the first turn, one stands for all its mirror images. It is the
/// last of them row by row, and `choose` takes the first, so the pass's attack lies far off and beats most replies.
fn replies(game: &Game, job: &Job, engine: &mut Engine) -> Vec<Point> {
    let (setup, is_first) = (game.setup(), job.moves.is_empty());
    let (mirrors, points) = (Mirrors::of(&setup), engine.policy(&setup).into_iter().map(|(point, _)| point));
    points.filter(|point| !is_first || mirrors.images(*point).last() == Some(point)).collect()
}

/// Proves, within a small allowance, the places where a guide fails.
struct Mender<'a> {
    worker: &'a Worker<'a>,
    spent: u64,
}

impl Help for Mender<'_> {
    fn prove(&mut self, game: &Game) -> Option<Tree> {
        let ((each, all), before) = (NODES_TO_MEND, self.worker.nodes.get());
        let tree = (self.spent < all).then(|| self.worker.solve(game, each))?;
        self.spent += self.worker.nodes.get() - before;
        tree
    }

    fn should_stop(&mut self) -> bool {
        (self.worker.should_stop)()
    }
}
