//! Running one tab's session on a thread of its own.

use std::collections::VecDeque;
use std::fs::File;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::engine_thread::EngineThread;
use super::store::Store;
use crate::session::{
    Effect, Event, Loaded, MAX_MESSAGE_BYTES, Message, OpenFile, Opened, Session, Settings, TableId,
};

const RECENT_GAMES: usize = 100;

/// What all tabs have in common.
pub struct Host {
    store: Store,
    state: Mutex<HostState>,
}

struct HostState {
    /// Those that a new tab starts with.
    settings: Settings,
    /// What the command line asked for, until a new tab has taken it.
    first: Option<Opened>,
    /// The file of the tab that closed last, so that a reload can still reach its other games.
    parked: Option<(TableId, OpenFile)>,
}

impl Host {
    pub fn new(store: Store, settings: Settings, first: Option<Opened>) -> Host {
        Host { store, state: Mutex::new(HostState { settings, first, parked: None }) }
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
    let driver = Driver { host, to_page: Box::new(to_page), engine, lock: None };
    std::thread::Builder::new().spawn(move || driver.run(&inbox))?;
    Ok(events)
}

struct Driver {
    host: Arc<Host>,
    to_page: Box<dyn Fn(Message) + Send>,
    engine: EngineThread,
    /// The right to write one table.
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
        if let Some(parked) = session.close() {
            self.host.state().parked = Some(parked);
        }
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
            Effect::Keep { table, sgf, state } => return Some(Event::Kept(self.keep(table, sgf, &state))),
            Effect::Join(table) => return Some(Event::Loaded(self.join(table))),
            Effect::Load(table) => return Some(Event::Loaded(self.load(table))),
            Effect::Send(message) => (self.to_page)(message),
            Effect::Work(job) => self.engine.work_on(job),
            Effect::KeepSettings(settings) => {
                self.host.state().settings = settings;
                // If the store cannot be written, keeping the table says so.
                _ = self.host.store.keep_settings(settings);
            }
            Effect::SendRecent(shown) => {
                let others = self.host.store.recent().filter(|recent| recent.table != shown);
                (self.to_page)(Message::Recent { games: others.take(RECENT_GAMES).collect() });
            }
        }
        None
    }

    fn keep(&mut self, table: TableId, sgf: Option<String>, state: &str) -> Result<()> {
        if self.lock.as_ref().is_none_or(|(held, _)| *held != table) {
            self.lock = Some((table, self.host.store.lock(table)?));
        }
        self.host.store.keep(table, sgf.as_deref(), state)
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

    fn load(&mut self, table: TableId) -> Result<Loaded> {
        let (lock, sgf, state) = self.host.store.take(table)?;
        let is_copy = lock.is_none();
        self.lock = lock.map(|lock| (table, lock));
        let file =
            self.host.state().parked.take_if(|(parked, _)| *parked == table).map(|(_, file)| Box::new(file));
        Ok(Loaded::Stored { table, is_copy, sgf, state, file })
    }
}
