//! Sente, an engine for Gomoku, Renju and Caro. This library only serves its two binaries, and has no
//! public interface. `docs/architecture.md` is the map.

mod engine;
mod eval;
mod game;
mod protocol;
mod record;
mod search;
mod simd;
mod solve;
mod threats;
#[cfg(feature = "tools")]
mod tools;

#[doc(hidden)]
pub use protocol::main as engine_main;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub use tools::cli::main as tools_main;
