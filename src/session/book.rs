//! What passes between a session and its host's book. A host that has none ignores every request.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::book_page::BookPage;
use crate::game::{Game, Setup};
use crate::record::Record;
use crate::search::Report;
use crate::study::Document;

pub enum BookRequest {
    /// Send this position's page, now and whenever it changes, in place of the one that was watched before.
    Watch(Option<Box<Query>>),
    /// Send one of the games that reached the watched position.
    Game(u32),
    Keep(Box<SearchResult>),
    Comment(Box<CommentEdit>),
    /// Stop the work in the background, and start this, with its id, if there is any.
    Work(Option<(u64, Box<BookWork>)>),
}

pub enum BookAnswer {
    /// With the id of its [`Query`].
    Page(u64, Box<BookPage>),
    /// With the id of the [`Query`], and the number of moves after which the game reaches that position.
    Game(u64, Result<(Box<Record>, usize)>),
    /// Why the book cannot be read. It holds until one comes without a cause.
    ReadFault(Option<String>),
    WriteFault(Option<String>),
    /// Of the work with this id, in words.
    Progress(u64, String),
    Ended(u64, Result<String>),
}

#[derive(Clone, PartialEq)]
pub struct Query {
    /// Tells its answers from those for a position that has been left.
    pub id: u64,
    pub game: Game,
    pub filter: GameFilter,
}

/// Which games count. An empty text allows all.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct GameFilter {
    pub player: String,
    pub event: String,
    /// The first year, and the last.
    pub since: Option<u16>,
    pub until: Option<u16>,
}

/// A search that left out no move, or a proof. A [`TaskRunner`](super::TaskRunner) has the built-in network.
#[derive(Clone)]
pub struct SearchResult {
    pub setup: Setup,
    pub report: Report,
}

pub struct CommentEdit {
    pub setup: Setup,
    /// The comment that the user started from. If the book has another by now, that must not be lost.
    pub before: String,
    pub after: String,
}

pub enum BookWork {
    Grow { root: Game, threads: usize },
    Add(Document),
    // Yixin's `.db`, which only the host can read.
    AddDatabase { name: String, bytes: Vec<u8>, encoding: Option<String> },
}
