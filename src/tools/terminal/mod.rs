//! Games at the terminal. `docs/playing.md` is the manual.

mod diagram;
mod dialogue;
mod frame;
mod keyboard;
mod live;
mod obey;
mod player;
mod replay;
mod saver;
pub mod screen;
mod terminal_game;
mod typed;

pub use dialogue::Dialogue;
pub use player::{Named, Player};
pub use replay::replay;
pub use saver::Saver;
pub use terminal_game::TerminalGame;
