//! Games at the terminal. `docs/playing.md` is the manual.

mod input;
mod level;
mod replay;
mod saving;
pub mod screen;
mod seat;
mod sitting;

pub use input::may_replace;
pub use level::Level;
pub use replay::replay;
pub use saving::Saver;
pub use seat::Seat;
pub use sitting::Sitting;
