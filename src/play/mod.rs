//! One game in play. The terminal, the board, the referee and self-play all drive a [`Play`], and keep only their
//! players and clocks. It judges with `game` alone, so a fault in `threats` cannot approve the engine's own move.

mod play;
mod recording;
#[cfg(test)]
mod tests;

pub use play::Play;
