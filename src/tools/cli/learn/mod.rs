//! Making the engine stronger.

pub mod bench;
pub mod calibrate;
pub mod pack;
pub mod selfplay;
pub mod train;
pub mod tune;
