//! Sente, an engine for Gomoku, Renju and Caro. This library only serves its two binaries, and has no
//! public interface. `docs/architecture.md` is the map.

mod arena;
mod cli;
mod engine;
mod eval;
mod files;
mod game;
mod jobs;
mod player;
mod protocol;
mod record;
mod search;
mod simd;
mod solver;
mod threats;
mod train;
mod view;

#[doc(hidden)]
pub use {cli::main as tools_main, protocol::main as engine_main};
