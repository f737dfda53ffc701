//! Running one tab's session on a thread of its own.

use std::collections::VecDeque;
use std::fs::File;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

use super::book::{BookFile, TabBook};
use super::engine_thread::EngineThread;
use super::store::Store;
use crate::session::{
    Effect, Event, Loaded, MAX_MESSAGE_BYTES, Message, Session, Settings, TableId, Workbook,
};
use crate::tools::say::remark;

/// What all tabs have in common.
pub struct Host {
    store: Store,
    book: Arc<BookFile>,
    state: Mutex<HostState>,
}

struct HostState {
    /// Those that a new tab starts with.
    settings: Settings,
    /// What the command line asked for, until a new tab has taken it.
    first: Option<Workbook>,
}

impl Host {
    pub fn new(store: Store, book: BookFile, settings: Settings, first: Option<Workbook>) -> Host {
        Host { store, book: Arc::new(book), state: Mutex::new(HostState { settings, first }) }
    }

    fn state(&self) -> MutexGuard<'_, HostState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Starts a session, which runs until it is sent `None`.
pub fn start(host: Arc<Host>, to_page: impl Fn(Message) + Send + 'static) -> Result<Sender<Option<Event>>> {
    let (events, inbox) = channel();
    let findings = events.clone();
    let engine = EngineThread::new(move |event| _ = findings.send(Some(event)))?;
    let answers = events.clone();
    let book = TabBook::new(host.book.clone(), move |answer| _ = answers.send(Some(Event::Book(answer))))?;
    let driver = Driver { host, to_page: Box::new(to_page), engine, book, lock: None };
    std::thread::Builder::new().spawn(move || driver.run(&inbox))?;
    Ok(events)
}

struct Driver {
    host: Arc<Host>,
    to_page: Box<dyn Fn(Message) + Send>,
    engine: EngineThread,
    book: TabBook,
    /// The right to write one workbook.
    lock: Option<(TableId, File)>,
}

impl Driver {
    fn run(mut self, inbox: &Receiver<Option<Event>>) {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        (self.to_page)(Message::Welcome { max_bytes: MAX_MESSAGE_BYTES, cores });
        let mut session = Session::new(self.host.state().settings, fastrand::u64(..));
        loop {
            let next = inbox.try_recv().or_else(|_| {
                self.feed(&mut session, Event::Idle);
                inbox.recv()
            });
            let Ok(Some(event)) = next else { break };
            self.feed(&mut session, event);
        }
        self.feed(&mut session, Event::Idle);
        // A reloaded page is waiting for it, and freeing a large workbook takes a while.
        self.lock = None;
    }

    /// Gives the session an event, and then the answers to its effects.
    fn feed(&mut self, session: &mut Session, event: Event) {
        let mut events = VecDeque::from([event]);
        while let Some(event) = events.pop_front() {
            events.extend(session.handle(event).into_iter().filter_map(|effect| self.carry_out(effect)));
        }
    }

    fn carry_out(&mut self, effect: Effect) -> Option<Event> {
        match effect {
            Effect::Keep { table, parts } => return Some(Event::Kept(self.keep(table, &parts))),
            Effect::Join(table) => return Some(Event::Loaded(self.join(table))),
            Effect::Load(table) => return Some(Event::Loaded(self.load(table))),
            Effect::Send(message) => {
                if let Message::StoreFault { cause: Some(cause) } = &message {
                    remark!("warning: {cause}; save your game in the page before you stop Sente");
                }
                (self.to_page)(message);
            }
            Effect::Work(job) => self.engine.work_on(job),
            Effect::Book(request) => self.book.ask(request),
            Effect::KeepSettings(change) => {
                let mut state = self.host.state();
                state.settings = change.applied_to(state.settings);
                // If the store cannot be written, keeping the workbook says so.
                _ = self.host.store.keep_settings(change);
            }
            Effect::SendRecent(shown) => {
                (self.to_page)(Message::Recent { games: self.host.store.recent(shown) })
            }
        }
        None
    }

    fn keep(&mut self, table: TableId, parts: &[(String, String)]) -> Result<()> {
        if self.lock.as_ref().is_none_or(|(held, _)| *held != table) {
            self.lock = Some((table, self.host.store.lock(table)?.context("another tab has this game")?));
        }
        self.host.store.keep(table, parts)
    }

    fn join(&mut self, had: Option<TableId>) -> Result<Loaded> {
        let kept: Vec<TableId> = self.host.store.tables().into_iter().map(|(table, _)| table).collect();
        if let Some(table) = had.filter(|table| kept.contains(table)) {
            return self.load(table);
        }
        let first = self.host.state().first.take();
        match (first, kept.first()) {
            (Some(opened), _) => Ok(Loaded::Opened(Box::new(opened))),
            (None, Some(&latest)) => self.load(latest),
            (None, None) => Ok(Loaded::Nothing),
        }
    }

    /// A store that cannot be written gives no lock, and can still be read.
    fn load(&mut self, table: TableId) -> Result<Loaded> {
        let lock = self.host.store.lock(table);
        let (is_copy, parts) = (matches!(lock, Ok(None)), self.host.store.parts(table)?);
        self.lock = lock.ok().flatten().map(|lock| (table, lock));
        Ok(Loaded::Stored { table, is_copy, parts })
    }
}
