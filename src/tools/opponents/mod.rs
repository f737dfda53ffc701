//! Whoever supplies moves from outside this process: another engine, or the other end of a connection.

mod brain;
mod command_line;
mod family;
mod process;
mod remote;

pub use brain::{Brain, BrainSettings, Fault, Request};
pub use command_line::CommandLine;
pub use remote::{Message, Remote};
