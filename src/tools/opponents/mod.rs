//! Whoever supplies moves from outside this process: another engine, or the other end of a connection.

mod brain;
mod brain_settings;
mod clock;
mod command_line;
mod conversation;
mod fault;
mod process;
mod process_group;
mod remote;
mod thought;
pub mod wire;

pub use brain::{Brain, TIME_TO_START};
pub use brain_settings::BrainSettings;
pub use command_line::CommandLine;
pub use conversation::Conversation;
pub use fault::{Fault, quote};
pub use process::{Heard, Stream, Tap};
pub use remote::{PeerMessage, Remote};
pub use thought::Thought;
