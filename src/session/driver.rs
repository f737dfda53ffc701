//! Running a session: it is given each event, and its effects are carried out by a host.

use std::collections::VecDeque;

use anyhow::{Context, Result};

use super::book::BookRequest;
use super::command::TableId;
use super::event::{Effect, Event, Loaded};
use super::message::{Message, RecentGame};
use super::session::{MAX_MESSAGE_BYTES, Session};
use super::settings::{Settings, SettingsChange};
use super::task::Job;
use super::workbook::{Parts, Workbook};

/// What a tab needs around it: a page, an engine and a store, and perhaps a book. A browser's store cannot be waited
/// for in any other way than by `async`.
#[expect(async_fn_in_trait, reason = "a driver stays on one thread")]
pub trait Host {
    /// The right to write one workbook, until it is dropped.
    type Lock;

    fn send(&mut self, message: Message);

    /// Stops the engine's job, and starts this one if there is one.
    fn work_on(&mut self, job: Option<Job>);

    /// It must not wait for the book, which another program can lock.
    fn ask_book(&mut self, _request: BookRequest) {}

    /// What the host was started with, for the first new tab.
    fn take_first(&mut self) -> Option<Workbook> {
        None
    }

    /// The workbooks in the store, the latest first.
    async fn tables(&mut self) -> Vec<TableId>;

    async fn recent(&mut self, except: TableId) -> Vec<RecentGame>;

    /// There is none if another tab has it.
    async fn lock(&mut self, table: TableId) -> Result<Option<Self::Lock>>;

    async fn parts(&mut self, table: TableId) -> Result<Parts>;

    /// Stores each part under its name, in this order.
    async fn keep(&mut self, table: TableId, parts: &[(String, String)]) -> Result<()>;

    async fn keep_settings(&mut self, change: SettingsChange) -> Result<()>;
}

/// One tab's session with its host.
pub struct Driver<H: Host> {
    /// It comes first so that it is dropped first: a reloaded page waits for it, and freeing a large workbook takes a while.
    lock: Option<(TableId, H::Lock)>,
    host: H,
    session: Session,
}

impl<H: Host> Driver<H> {
    /// Welcomes the page.
    pub fn new(mut host: H, settings: Settings, cores: usize, seed: u64) -> Driver<H> {
        host.send(Message::Welcome { max_bytes: MAX_MESSAGE_BYTES, cores });
        Driver { lock: None, host, session: Session::new(settings, seed) }
    }

    /// Gives the session an event, and then the answers to its effects.
    pub async fn feed(&mut self, event: Event) {
        let mut events = VecDeque::from([event]);
        while let Some(event) = events.pop_front() {
            for effect in self.session.handle(event) {
                events.extend(self.carry_out(effect).await);
            }
        }
    }

    async fn carry_out(&mut self, effect: Effect) -> Option<Event> {
        match effect {
            Effect::Keep { table, parts } => return Some(Event::Kept(self.keep(table, &parts).await)),
            Effect::Join(table) => return Some(Event::Loaded(self.join(table).await)),
            Effect::Load(table) => return Some(Event::Loaded(self.load(table).await)),
            Effect::Send(message) => self.host.send(message),
            Effect::Work(job) => self.host.work_on(job),
            Effect::Book(request) => self.host.ask_book(request),
            // If the store cannot be written, keeping the workbook says so.
            Effect::KeepSettings(change) => _ = self.host.keep_settings(change).await,
            Effect::SendRecent(shown) => {
                let games = self.host.recent(shown).await;
                self.host.send(Message::Recent { games });
            }
        }
        None
    }

    async fn keep(&mut self, table: TableId, parts: &[(String, String)]) -> Result<()> {
        if self.lock.as_ref().is_none_or(|(held, _)| *held != table) {
            self.lock = Some((table, self.host.lock(table).await?.context("another tab has this game")?));
        }
        self.host.keep(table, parts).await
    }

    async fn join(&mut self, had: Option<TableId>) -> Result<Loaded> {
        let kept = self.host.tables().await;
        if let Some(table) = had.filter(|table| kept.contains(table)) {
            return self.load(table).await;
        }
        match (self.host.take_first(), kept.first()) {
            (Some(opened), _) => Ok(Loaded::Opened(Box::new(opened))),
            (None, Some(&latest)) => self.load(latest).await,
            (None, None) => Ok(Loaded::Nothing),
        }
    }

    /// A store that cannot be written gives no lock, and can still be read.
    async fn load(&mut self, table: TableId) -> Result<Loaded> {
        let lock = self.host.lock(table).await;
        let (is_copy, parts) = (matches!(lock, Ok(None)), self.host.parts(table).await?);
        self.lock = lock.ok().flatten().map(|lock| (table, lock));
        Ok(Loaded::Stored { table, is_copy, parts })
    }
}
