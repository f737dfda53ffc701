//! Running one tab's session on a thread of its own.

use std::fs::File;
use std::pin::pin;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Waker};

use anyhow::Result;

use super::book::{BookFile, TabBook};
use super::engine_thread::EngineThread;
use super::store::Store;
use crate::session::{
    BookRequest, Driver, Event, Host, Job, Message, Parts, RecentGame, Settings, SettingsChange, TableId,
    Workbook,
};
use crate::tools::say::remark;

/// What all tabs have in common.
pub struct Common {
    store: Store,
    book: Arc<BookFile>,
    state: Mutex<CommonState>,
}

struct CommonState {
    /// Those that a new tab starts with.
    settings: Settings,
    /// What the command line asked for, until a new tab has taken it.
    first: Option<Workbook>,
}

impl Common {
    pub fn new(store: Store, book: BookFile, settings: Settings, first: Option<Workbook>) -> Common {
        Common { store, book: Arc::new(book), state: Mutex::new(CommonState { settings, first }) }
    }

    fn state(&self) -> MutexGuard<'_, CommonState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Starts a session, which runs until it is sent `None`.
pub fn start(
    common: Arc<Common>,
    to_page: impl Fn(Message) + Send + 'static,
) -> Result<Sender<Option<Event>>> {
    let (events, inbox) = channel();
    let findings = events.clone();
    let engine = EngineThread::new(move |event| _ = findings.send(Some(event)))?;
    let answers = events.clone();
    let book = TabBook::new(common.book.clone(), move |answer| _ = answers.send(Some(Event::Book(answer))))?;
    let host = NativeHost { common, to_page: Box::new(to_page), engine, book };
    std::thread::Builder::new().spawn(move || run(host, &inbox))?;
    Ok(events)
}

fn run(host: NativeHost, inbox: &Receiver<Option<Event>>) {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let settings = host.common.state().settings;
    let mut driver = Driver::new(host, settings, cores, fastrand::u64(..));
    let mut feed = |event| {
        let fed = pin!(driver.feed(event)).poll(&mut Context::from_waker(Waker::noop()));
        assert!(fed.is_ready(), "this host blocks, and awaits nothing");
    };
    loop {
        let next = inbox.try_recv().or_else(|_| {
            feed(Event::Idle);
            inbox.recv()
        });
        let Ok(Some(event)) = next else { break };
        feed(event);
    }
    feed(Event::Idle);
}

struct NativeHost {
    common: Arc<Common>,
    to_page: Box<dyn Fn(Message) + Send>,
    engine: EngineThread,
    book: TabBook,
}

impl Host for NativeHost {
    type Lock = File;

    fn send(&mut self, message: Message) {
        if let Message::StoreFault { cause: Some(cause) } = &message {
            remark!("warning: {cause}; save your game in the page before you stop Sente");
        }
        (self.to_page)(message);
    }

    fn work_on(&mut self, job: Option<Job>) {
        self.engine.work_on(job);
    }

    fn ask_book(&mut self, request: BookRequest) {
        self.book.ask(request);
    }

    fn take_first(&mut self) -> Option<Workbook> {
        self.common.state().first.take()
    }

    async fn tables(&mut self) -> Vec<TableId> {
        self.common.store.tables().into_iter().map(|(table, _)| table).collect()
    }

    async fn recent(&mut self, except: TableId) -> Vec<RecentGame> {
        self.common.store.recent(except)
    }

    async fn lock(&mut self, table: TableId) -> Result<Option<File>> {
        self.common.store.lock(table)
    }

    async fn parts(&mut self, table: TableId) -> Result<Parts> {
        self.common.store.parts(table)
    }

    async fn keep(&mut self, table: TableId, parts: &[(String, String)]) -> Result<()> {
        self.common.store.keep(table, parts)
    }

    async fn keep_settings(&mut self, change: SettingsChange) -> Result<()> {
        let mut state = self.common.state();
        state.settings = change.applied_to(state.settings);
        self.common.store.keep_settings(change)
    }
}
