//! Games at the terminal. `docs/playing.md` is the manual.

mod command;
mod diagram;
mod dialogue;
mod frame;
mod keyboard;
mod live;
mod progress;
mod prompt;
mod replay;
mod saving;
pub mod screen;
mod seat;
mod sequel;
mod sitting;

pub use dialogue::Dialogue;
pub use prompt::may_replace;
pub use replay::replay;
pub use saving::Saver;
pub use seat::{Named, Seat};
pub use sitting::Sitting;
