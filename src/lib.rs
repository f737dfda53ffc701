//! Sente, an engine for Gomoku, Renju and Caro. This library only serves its two binaries, and has no
//! public interface. `docs/architecture.md` is the map.

// The build with the tools is the one that finds unused code.
#![cfg_attr(not(feature = "tools"), allow(dead_code, unused_imports))]

pub mod engine;
mod eval;
pub mod game;
mod protocol;
pub mod record;
mod search;
mod simd;
pub mod solve;
mod threats;
#[cfg(feature = "tools")]
mod tools;

#[doc(hidden)]
pub use protocol::main as engine_main;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub use tools::cli::main as tools_main;
