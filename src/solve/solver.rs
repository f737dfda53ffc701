//! A position and limits in, an answer out.

use std::time::Duration;

use web_time::Instant;

use super::Proof;
use super::prover::{AttackKind, Prover};
use super::tree::Tree;
use crate::game::{Color, Game, Point};
use crate::search::{Limits, Monitor, StopSignal};

/// Tries to prove that the side to move wins by force, within limits.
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
}

impl Solver {
    /// No limit but 256 MB of memory.
    pub fn new() -> Solver {
        Solver::within(Limits::new())
    }

    /// With the time, the nodes and the signal of these limits. The rest of them are for a search.
    pub fn within(limits: Limits) -> Solver {
        Solver { limits, memory: 256 << 20 }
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

    /// Keeps about this many bytes of positions, and beyond that forgets those that were quickest to work out.
    pub fn memory(self, bytes: usize) -> Solver {
        Solver { memory: bytes, ..self }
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
        let start = Instant::now();
        let (result, nodes) = self.prove(game, None, monitor);
        let limit_reached = result.as_ref().is_err_and(|open| !open.is_empty());
        let answer = match result {
            Ok(tree) => SolverAnswer::Win(Proof::new(game.clone(), tree)),
            Err(open) if open.contains(&AttackKind::Vct) => SolverAnswer::Unknown,
            Err(_) => SolverAnswer::NoThreatWin,
        };
        Ok(Solution { side: game.turn(), answer, limit_reached, nodes, elapsed: start.elapsed() })
    }

    /// If this move is proven to win, the most plies that it takes. It must be legal, and no five.
    pub(crate) fn plies_to_win(
        &self,
        game: &Game,
        first: Point,
        monitor: &mut dyn Monitor<u64>,
    ) -> Option<usize> {
        Some(Tree::attacking(first, self.prove(game, Some(first), monitor).0.ok()?).plies())
    }

    /// [`Prover::prove`] within the limits, and the nodes that it took.
    fn prove(
        &self,
        game: &Game,
        first: Option<Point>,
        monitor: &mut dyn Monitor<u64>,
    ) -> (Result<Tree, Vec<AttackKind>>, u64) {
        let time = self.limits.time_manager(0);
        let mut should_stop = |nodes| {
            monitor.progress(&nodes);
            self.limits.nodes.is_some_and(|limit| nodes >= limit)
                || time.is_some_and(|time| time.remaining().is_zero())
                || self.limits.is_signalled()
                || monitor.should_stop()
        };
        let mut prover = Prover::new(&game.setup(), self.memory, &mut should_stop);
        (prover.prove(first), prover.nodes)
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
    /// The side that the answer is about, which is the side to move. It says nothing of the other's chances.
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

/// Whether the side to move wins by force.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum SolverAnswer {
    /// It does, against every defence.
    Win(Proof),
    /// Every run of threats that the solver considers fails. It found no win with a quiet move either, but
    /// there may be one.
    NoThreatWin,
    /// A limit came first.
    Unknown,
}
