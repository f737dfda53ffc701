//! Sente, an engine for Gomoku, Renju and Caro.
//!
//! | To | Start at |
//! |---|---|
//! | Keep a game, with legal moves, fouls and undo | [`Game`], [`Setup`] |
//! | Play one between two seats, with an opening rule and an ending | [`Play`], [`Engine::choose`] |
//! | Read and write records | [`Record`], [`RecordFile`] |
//! | Find the best moves | [`Engine`], [`Limits`], [`Monitor`] |
//! | Judge the moves of a game | [`Reviewer`], [`annotate`] |
//! | Prove a win, or check a proof | [`Solver`], [`verify`] |
//!
//! ```
//! use sente::{Engine, Game, Limits, Outcome, Rule, Size};
//!
//! let mut game = Game::new(Rule::Freestyle, Size::STANDARD);
//! for name in ["f8", "a1", "g8", "o1", "h6", "a15", "h7", "o15"] {
//!     game.play(name.parse()?)?;
//! }
//! let mut engine = Engine::new();
//! while game.outcome().is_none() {
//!     game.play(engine.search(&game, &Limits::new().nodes(5000))?.best_move())?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Win(sente::Color::Black)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library never prints and opens no file. Everything exported here is kept in later releases, but the moves
//! chosen, scores and node counts may change in any. The default feature `tools` is only for the `sente` command,
//! so depend on the crate with `default-features = false`. `docs/architecture.md` is the map of the source.

#![deny(missing_docs)]

mod engine;
mod eval;
mod game;
mod play;
mod protocol;
mod prover;
mod record;
mod search;
#[cfg(feature = "session")]
#[doc(hidden)]
pub mod session;
#[doc(hidden)]
pub mod shard;
mod simd;
mod solve;
mod study;
mod threats;
#[cfg(feature = "tools")]
mod tools;

pub use engine::{Engine, Level, SearchError};
pub use eval::{Score, Weights, WeightsError};
pub use game::{
    Act, ActError, Color, Due, Ending, Foul, Game, IllegalMove, Move, NotationError, OpeningRule, Outcome,
    Point, Rows, Rule, Seat, Setup, Size, SizeError, Symmetry,
};
pub use play::Play;
pub use record::{
    Format, NodeId, ReadOptions, Record, RecordDoubt, RecordError, RecordErrorKind, RecordFile, RecordNode,
    RecordNodeMut, RecordPlace, WriteOptions,
};
pub use search::{Limits, Line, Monitor, ParamError, Report, StopSignal, callbacks};
pub use solve::{
    Proof, ProofError, ProofFlaw, Solution, SolveError, Solver, SolverAnswer, verify, verify_packed,
};

pub use study::{Comments, Judgement, Mark, ReviewSummary, Reviewer, annotate};

// What the two programs and the bindings call.
#[doc(hidden)]
pub use engine::bench;
#[doc(hidden)]
pub use protocol::main as engine_main;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub use tools::cli::main as tools_main;

/// Makes a test of the README's program.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
