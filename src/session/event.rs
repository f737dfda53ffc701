//! What passes between a session and its driver.

use anyhow::Result;

use super::book::{BookAnswer, BookRequest};
use super::command::TableId;
use super::message::Message;
use super::settings::SettingsChange;
use super::task::{Finding, Job};
use super::workbook::{Parts, Workbook};

pub enum Event {
    /// From the page, as JSON.
    Command(String),
    /// From the page: the bytes for the next `Open`.
    Upload(Vec<u8>),
    /// From the engine, with the id of its [`Job`].
    Found(u64, Finding),
    /// From the book, at any time after a request.
    Book(BookAnswer),
    /// The answer to [`Effect::Join`] or [`Effect::Load`].
    Loaded(Result<Loaded>),
    /// The answer to [`Effect::Keep`], which the host gives before any other event.
    Kept(Result<()>),
    /// No other event is waiting. What has queued up, as under a held key, is kept and shown only now, and once.
    Idle,
}

/// What the host is to do, in this order.
pub enum Effect {
    Send(Message),
    /// Stop the engine's job, and start this one if there is one.
    Work(Option<Job>),
    /// The host must not wait for the book, which another program can lock.
    Book(BookRequest),
    /// Store these parts of a workbook, each under its name and in this order.
    Keep {
        table: TableId,
        parts: Vec<(String, String)>,
    },
    KeepSettings(SettingsChange),
    /// Find a new tab its table: the one that it had, or else the host's own, or else the one that was used last.
    Join(Option<TableId>),
    Load(TableId),
    /// Send [`Message::Recent`], without this table.
    SendRecent(TableId),
}

/// Why a workbook was not kept, where a host has no locks. The session goes on with a copy.
#[derive(Debug, thiserror::Error)]
#[error("another tab has changed this game")]
pub struct TakenOver;

pub enum Loaded {
    Nothing,
    Opened(Box<Workbook>),
    Stored {
        table: TableId,
        /// Another tab has it, so this one must keep its changes under another number.
        is_copy: bool,
        parts: Parts,
    },
}
