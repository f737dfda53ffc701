//! The state of the board in the browser, as a pure machine: an [`Event`] in, [`Effect`]s out. It has no thread, lock,
//! file or clock, so the same session can run behind `sente board` or in a page. It is for Sente's own hosts, and is no
//! part of the stable interface.
//!
//! A tab has one [`Session`], which holds its `table`: a record, and what is being done with it. The page sends a
//! `command` for each thing that the user does and draws the `view` that comes back, so it knows no rules. After every
//! change the table names the one `task` that it needs of the engine, which the host has a [`TaskRunner`] carry out,
//! and the host is asked to keep the table in its `stored` form. The page's types are generated from these.

mod command;
mod draft;
mod game_options;
mod json;
mod live_game;
mod message;
mod open_file;
mod reviewed;
mod runner;
mod session;
mod settings;
mod stored;
mod table;
mod task;
#[cfg(test)]
mod tests;
mod view;

pub use crate::study::Document;
pub use message::{Message, RecentGame};
pub use open_file::{OpenFile, Opened};
pub use runner::TaskRunner;
pub use session::{Effect, Event, Loaded, MAX_MESSAGE_BYTES, Session, TableId};
pub use settings::Settings;
pub use stored::stored_title;
pub use task::{Finding, Job};
