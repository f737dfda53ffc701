//! The state of the board in the browser, as a pure machine: an [`Event`] in, [`Effect`]s out. It has no thread, lock,
//! file or clock, so the same session can run behind `sente board` or in a page. It is for Sente's own hosts, and is no
//! part of the stable interface.
//!
//! A tab has one [`Session`], which holds a [`Workbook`]: the `table` with the game on show, the `collection` of its
//! file's other games, and the `history` of every edit. The page sends a `command` for each thing that the user does and
//! draws the `view` that comes back, so it knows no rules. After every change the table names the one `task` that it
//! needs of the engine, which the host has a [`TaskRunner`] carry out, and the host is asked to keep what has changed,
//! in its `stored` form. The `explorer` shows what the host's `book` knows of the position. The page's types are
//! generated from these.
//!
//! A [`Driver`] runs a session for any [`Host`].

mod book;
mod book_page;
mod collection;
mod command;
mod draft;
mod driver;
mod event;
mod explorer;
mod game_options;
mod history;
mod json;
mod link;
mod live_game;
mod message;
mod obey;
mod open_file;
mod remote;
mod reviewed;
mod runner;
mod session;
mod settings;
mod share;
mod stored;
mod table;
mod task;
#[cfg(test)]
mod tests;
mod view;
mod workbook;

pub use crate::study::Document;
pub use book::{BookAnswer, BookRequest, BookWork, CommentEdit, GameFilter, Query, SearchResult};
pub use book_page::{BookGame, BookOpinion, BookPage, BookRow, BookValue, Fifths, Results};
pub use command::TableId;
pub use driver::{Driver, Host};
pub use event::{Effect, Event, Loaded, TakenOver};
pub use message::{Message, RecentGame};
pub use runner::TaskRunner;
pub use session::{MAX_MESSAGE_BYTES, Session};
pub use settings::{Settings, SettingsChange};
pub use task::{Candidate, Finding, Job};
pub use view::PointLabel;
pub use workbook::{HEAD, Parts, Workbook, recent_games};
