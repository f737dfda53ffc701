//! A position and limits in, an answer out.

use std::time::Duration;

use web_time::Instant;

use super::Proof;
use crate::eval::{Evaluator, Weights};
use crate::game::{Color, Game, Point};
use crate::prover::{AttackKind, NodeTable, Prover, Tree};
use crate::search::{Limits, Monitor, StopSignal};
use crate::simd::Isa;
use crate::threats::Position;

/// How many nodes the side to move gets for quiet moves, where it stands clearly worse, before the other side's turn.
const PATIENCE: u64 = 100_000;

/// Tries to prove that a side wins by force, within limits. That is the side to move, unless another is named.
///
/// It ends at the first limit that it reaches. Most positions are neither won nor quickly refuted, so give it
/// at least one.
///
/// ```
/// use std::time::Duration;
/// use sente::{Color, Game, Rule, Size, Solver, verify};
///
/// let mut game = Game::new(Rule::Freestyle, Size::STANDARD);
/// for name in ["f8", "a1", "g8", "o1", "h6", "a15", "h7", "o15"] {
///     game.play(name.parse()?)?;
/// }
/// let solution = Solver::new().time(Duration::from_secs(60)).solve(&game)?;
/// assert_eq!(solution.side(), Color::Black);
///
/// let proof = solution.proof().expect("two open twos win");
/// println!("black plays {:?}", proof.line());
/// verify(&proof.to_sgf())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    limits: Limits,
    memory: usize,
    side: Option<Color>,
    tries_other_side: bool,
}

/// What one run of the prover came to.
struct Attempt {
    /// The proof, or else the kinds of attack that are left open.
    result: Result<Tree, Vec<AttackKind>>,
    /// With those of the runs before it.
    nodes: u64,
    is_stopped: bool,
}

impl Solver {
    /// No limit but 256 MB of memory.
    pub fn new() -> Solver {
        Solver::within(Limits::new())
    }

    /// With the time, the nodes and the signal of these limits. The rest of them are for a search.
    pub fn within(limits: Limits) -> Solver {
        Solver { limits, memory: 256 << 20, side: None, tries_other_side: false }
    }

    /// Ends this long after it began.
    pub fn time(self, time: Duration) -> Solver {
        Solver { limits: self.limits.time(time), ..self }
    }

    /// Ends after about this many moves on its board. Unlike a time, that gives the same answer on every run.
    pub fn nodes(self, nodes: u64) -> Solver {
        Solver { limits: self.limits.nodes(nodes), ..self }
    }

    /// Ends when the signal is given, which another thread may do.
    pub fn stop_on(self, signal: &StopSignal) -> Solver {
        Solver { limits: self.limits.stop_on(signal), ..self }
    }

    /// Keeps about this many bytes of positions and proofs, and beyond that forgets those that were quickest to work out.
    /// It ends if the proof itself outgrows them.
    pub fn memory(self, bytes: usize) -> Solver {
        Solver { memory: bytes, ..self }
    }

    /// Tries to prove a win for this side, whoever is to move. If the other side is, a win is found only where this one
    /// threatens at least a win by threats.
    pub fn for_side(self, side: Color) -> Solver {
        Solver { side: Some(side), ..self }
    }

    /// Spends the effort that is left over on a win for the other side, so that the answer can be a
    /// [`Loss`](SolverAnswer::Loss).
    pub fn either_side(self) -> Solver {
        Solver { tries_other_side: true, ..self }
    }

    /// Solves the position at the end of the game. No draw by the number of moves binds it.
    ///
    /// # Errors
    /// If the game is over.
    pub fn solve(&self, game: &Game) -> Result<Solution, SolveError> {
        self.solve_with(game, &mut ())
    }

    /// As [`solve`](Solver::solve), under a monitor, whose progress is the count of nodes.
    ///
    /// # Errors
    /// If the game is over.
    pub fn solve_with(&self, game: &Game, monitor: &mut dyn Monitor<u64>) -> Result<Solution, SolveError> {
        if game.outcome().is_some() {
            return Err(SolveError::GameOver);
        }
        let (start, side) = (Instant::now(), self.side.unwrap_or(game.turn()));
        let solver = Solver { limits: self.limits.clone().started(), ..self.clone() };
        let mut attempt =
            |side, patience, spent| solver.attempt(game, side, None, (patience, spent), monitor);
        let mut own = attempt(side, if self.tries_other_side { PATIENCE } else { u64::MAX }, 0);
        if self.tries_other_side && own.result.is_err() && !own.is_stopped {
            let other = attempt(!side, u64::MAX, own.nodes);
            own.nodes = other.nodes;
            if let Ok(tree) = other.result {
                let answer = SolverAnswer::Loss(Proof::new(game.clone(), !side, tree));
                return Ok(Solution {
                    side,
                    answer,
                    limit_reached: false,
                    nodes: own.nodes,
                    elapsed: start.elapsed(),
                });
            }
            // The side had given up its quiet moves only for the other's sake.
            if !other.is_stopped && own.result.as_ref().is_err_and(|open| !open.is_empty()) {
                own = attempt(side, u64::MAX, own.nodes);
                if let Err(open) = &mut own.result {
                    open.retain(|&kind| kind == AttackKind::Quiet);
                }
            }
        }
        let limit_reached = own.result.as_ref().is_err_and(|open| !open.is_empty());
        let answer = match own.result {
            Ok(tree) => SolverAnswer::Win(Proof::new(game.clone(), side, tree)),
            Err(open) if open.contains(&AttackKind::Vct) => SolverAnswer::Unknown,
            Err(_) => SolverAnswer::NoThreatWin,
        };
        Ok(Solution { side, answer, limit_reached, nodes: own.nodes, elapsed: start.elapsed() })
    }

    /// If this move is proven to win, the most plies that it takes. It must be legal, and no five.
    pub(crate) fn plies_to_win(
        &self,
        game: &Game,
        first: Point,
        monitor: &mut dyn Monitor<u64>,
    ) -> Option<usize> {
        let attempt = self.attempt(game, game.turn(), Some(first), (u64::MAX, 0), monitor);
        Some(Tree::attacking(first, attempt.result.ok()?).plies())
    }

    /// [`Prover::prove`] with this patience, within what the limits leave after `spent` nodes.
    fn attempt(
        &self,
        game: &Game,
        attacker: Color,
        first: Option<Point>,
        (patience, spent): (u64, u64),
        monitor: &mut dyn Monitor<u64>,
    ) -> Attempt {
        let time = self.limits.time_manager(0);
        let mut should_stop = |own: u64| {
            let nodes = spent + own;
            monitor.progress(&nodes);
            self.limits.nodes.is_some_and(|limit| nodes >= limit)
                || time.is_some_and(|time| time.remaining().is_zero())
                || self.limits.is_signalled()
                || monitor.should_stop()
        };
        let (mut position, mut table) = (Position::new(&game.setup()), NodeTable::new(self.memory));
        let mut evaluator = Evaluator::new(&Weights::shipped(), Isa::best(), &position);
        let mut prover = Prover::new(&mut position, &mut evaluator, &mut table, attacker, &mut should_stop);
        prover.patience = patience;
        Attempt { result: prover.prove(first), nodes: spent + prover.nodes, is_stopped: prover.is_stopped }
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

/// Why a position cannot be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// There is a five on the board, or no empty point.
    #[error("the game is already over")]
    GameOver,
}

/// What a [`Solver`] found out about one side.
#[derive(Clone, Debug)]
pub struct Solution {
    side: Color,
    answer: SolverAnswer,
    limit_reached: bool,
    nodes: u64,
    elapsed: Duration,
}

impl Solution {
    /// What it has come to after a long proof took over, with so many more nodes. One that can be resumed has no answer yet.
    #[cfg(feature = "tools")]
    pub(crate) fn continued(
        self,
        proof: Option<Proof>,
        limit_reached: bool,
        is_resumable: bool,
        nodes: u64,
        elapsed: Duration,
    ) -> Solution {
        let answer = match proof {
            Some(proof) if proof.winner() == self.side => SolverAnswer::Win(proof),
            Some(proof) => SolverAnswer::Loss(proof),
            None if is_resumable => SolverAnswer::Unknown,
            None => self.answer,
        };
        Solution { side: self.side, answer, limit_reached, nodes: self.nodes + nodes, elapsed }
    }

    /// The side that the answer is about, which is the side to move unless another was named.
    pub fn side(&self) -> Color {
        self.side
    }

    /// Whether that side wins.
    pub fn answer(&self) -> &SolverAnswer {
        &self.answer
    }

    /// The proof, if the answer is a win.
    pub fn proof(&self) -> Option<&Proof> {
        match &self.answer {
            SolverAnswer::Win(proof) => Some(proof),
            _ => None,
        }
    }

    /// Whether a limit ended the search, so that a higher one might still find a win.
    pub fn limit_reached(&self) -> bool {
        self.limit_reached
    }

    /// How many moves the solver made on its board.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long it took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

/// Whether a side wins by force.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum SolverAnswer {
    /// It does, against every defence.
    Win(Proof),
    /// The other side does. Only [`Solver::either_side`] looks for that.
    Loss(Proof),
    /// Every run of threats that the solver considers fails. It found no win with a quiet move either, but
    /// there may be one.
    NoThreatWin,
    /// A limit came first.
    Unknown,
}
