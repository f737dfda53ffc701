//! Sente, an engine for Gomoku, Renju and Caro. This library only serves its two binaries, and has no
//! public interface. `docs/architecture.md` is the map.

mod arena;
mod cli;
mod engine;
mod eval;
mod files;
mod game;
mod jobs;
mod play;
mod player;
mod proof;
mod protocol;
mod record;
mod review;
mod search;
mod simd;
mod solver;
mod threats;
mod train;
mod verify;
mod view;

#[doc(hidden)]
pub use {cli::main as tools_main, protocol::main as engine_main};
