//! One tab's dealings with the server: commands and findings in, views out.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::agenda;
use super::command::Command;
use super::contest::{Act, Contest};
use super::draft::Draft;
use super::json::{At, Word};
use super::settings::Settings;
use super::source::Source;
use super::store::{Slot, Store, TableId};
use super::table::{Mode, Question, Table};
use super::task::Finding;
use super::terms::Terms;
use super::thinker::{Found, Thinker};
use super::view;
use crate::game::{Move, Rows};
use crate::record::MAX_BYTES;

/// The largest message is a file.
pub const MAX_MESSAGE_BYTES: usize = MAX_BYTES;
const MAX_COMMAND_BYTES: usize = 1_000_000;
const RECENT_GAMES: usize = 100;

/// What all tabs have in common.
pub struct Shared {
    store: Store,
    /// Those that a new tab starts with.
    settings: Mutex<Settings>,
    /// What the command line asked for, until a new tab has taken it.
    first: Mutex<Option<(Table, Source)>>,
    /// The file of the tab that closed last, so that a reload can still reach its other games.
    parked: Mutex<Option<(TableId, Source)>>,
}

impl Shared {
    pub fn new(store: Store, rows: Rows, source: Option<Source>) -> Result<Shared> {
        let settings = Settings { rows: Word(rows), ..store.settings() };
        let first =
            source.map(|source| source.table(source.game).map(|table| (table, source))).transpose()?;
        Ok(Shared {
            store,
            settings: Mutex::new(settings),
            first: Mutex::new(first),
            parked: Mutex::default(),
        })
    }
}

pub enum Event {
    Command(String),
    Upload(Vec<u8>),
    Found(Found),
    Closed,
}

/// Starts a session on a thread of its own, which runs until it is sent [`Event::Closed`].
pub fn start(shared: Arc<Shared>, to_page: impl Fn(String) + Send + 'static) -> Result<Sender<Event>> {
    let (events, inbox) = channel();
    let findings = events.clone();
    let settings = shared.settings.lock().map(|settings| *settings).unwrap_or_default();
    let thinker = Thinker::new(move |found| _ = findings.send(Event::Found(found)))?;
    std::thread::Builder::new().spawn(move || {
        let session = Session {
            shared,
            to_page: Box::new(to_page),
            thinker,
            settings,
            table: Table::of_terms(Terms::default()).expect("the default terms are valid"),
            slot: Slot::new(),
            source: None,
            upload: Vec::new(),
            before_delete: None,
            handled: 0,
            is_kept: true,
        };
        session.run(&inbox);
    })?;
    Ok(events)
}

/// How much the page must be told.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Nothing,
    Analysis,
    Table,
}

struct Session {
    shared: Arc<Shared>,
    to_page: Box<dyn Fn(String)>,
    thinker: Thinker,
    settings: Settings,
    table: Table,
    slot: Slot,
    source: Option<Source>,
    upload: Vec<u8>,
    before_delete: Option<Table>,
    /// How many commands have come, so that the page can tell a view that lags behind its clicks.
    handled: usize,
    /// Whether the last write to the store worked. A failure is told once.
    is_kept: bool,
}

impl Session {
    fn run(mut self, inbox: &Receiver<Event>) {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        self.send("welcome", json!({"maxBytes": MAX_MESSAGE_BYTES, "cores": cores}));
        while let Ok(first) = inbox.recv() {
            // What has queued up, as under a held key, is written and shown only once.
            let (mut change, mut is_closed) = (Change::Nothing, false);
            for event in [first].into_iter().chain(inbox.try_iter()) {
                is_closed |= matches!(event, Event::Closed);
                change = change.max(self.handle(event));
            }
            match change {
                Change::Nothing => {}
                Change::Analysis => self.send("analysis", json!(self.table.analysis)),
                Change::Table => {
                    self.keep();
                    let source = self.source.as_ref();
                    self.send(
                        "view",
                        view::whole(&self.table, self.slot.id, self.handled, source, self.settings),
                    );
                }
            }
            if is_closed {
                break;
            }
        }
        if let (Some(source), Ok(mut parked)) = (self.source.take(), self.shared.parked.lock()) {
            *parked = Some((self.slot.id, source));
        }
    }

    fn handle(&mut self, event: Event) -> Change {
        let rows = self.rows();
        let done = match event {
            Event::Closed => return Change::Nothing,
            Event::Upload(bytes) => {
                self.upload = bytes;
                return Change::Nothing;
            }
            Event::Command(text) => {
                self.handled += 1;
                parse(&text).and_then(|command| self.obey(command))
            }
            Event::Found(found) => match found.fresh() {
                None => return Change::Nothing,
                Some(Finding::Analysis(analysis)) => {
                    self.table.analysis = Some(analysis);
                    return Change::Analysis;
                }
                Some(finding) => agenda::learn(&mut self.table, finding, rows),
            },
        };
        if let Err(error) = done {
            self.send("refusal", json!({"text": format!("{error:#}")}));
        }
        let task = agenda::task(&self.table, self.settings.analyse.then_some(self.settings.lines));
        if self.thinker.work_on(task, self.settings.threads) {
            self.table.analysis = None;
        }
        Change::Table
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        let (rows, terms) = (self.rows(), self.settings.terms);
        if !command.only_looks() && !matches!(command, Command::Restore) {
            self.before_delete = None;
        }
        let table = &mut self.table;
        match command {
            Command::Join { table } => self.join(table)?,
            Command::Settings { settings } => self.change_settings(Settings { terms, ..settings }),
            Command::NewGame { terms } => {
                self.replace_table(Table::of_terms(terms)?, None);
                self.change_settings(Settings { terms, ..self.settings });
            }
            Command::Open { name, options } => {
                let bytes = std::mem::take(&mut self.upload);
                let source = Source::upload(name, &bytes, options, table.study.game(), rows)?;
                self.replace_table(source.table(source.game)?, Some(source));
            }
            Command::OtherGame { game } => {
                let table = self.source.as_mut().context("no file is open")?.turn_to(game)?;
                let source = self.source.take();
                self.replace_table(table, source);
            }
            Command::Recent => {
                let others = self.shared.store.recent().filter(|recent| recent.table != self.slot.id);
                self.send("recent", json!({"games": others.take(RECENT_GAMES).collect::<Vec<_>>()}));
            }
            Command::Reopen { table } => self.reopen(table)?,
            Command::Save => self.send("download", view::download(&self.table)),

            Command::Point { point: At(point) } => table.act(Act::Move(point.into()), rows)?,
            Command::Pass => table.act(Act::Move(Move::Pass), rows)?,
            Command::Step { to } => table.step(to, rows)?,
            Command::GoTo { moves } => table.go_to(&moves, rows)?,

            Command::Resume if table.contest.is_none() => self.send("ask", json!({})),
            Command::Resume => table.resume(rows)?,
            Command::PlayFromHere { terms } => table.begin(Terms { opening: None, ..terms }, rows)?,
            Command::Choose { step: Word(step) } => table.act(Act::Step(step), rows)?,
            Command::Retry => table.change_game(rows, Contest::restart)?,
            Command::Undo => table.undo(rows)?,
            Command::Hint => {
                table.resume(rows)?;
                table.question = Some(Question::Hint(None));
            }
            Command::Resign => table.change_game(rows, Contest::resign)?,

            Command::Study => table.switch_to(Mode::Study),
            Command::Comment { moves, text } => _ = table.study.write_on(&moves)?.set_comment(&text),
            Command::MainLine => {
                table.study.fork().map(|fork| fork.moves()).map_or(Ok(()), |fork| table.go_to(&fork, rows))?
            }
            Command::Promote => table.study.promote(),
            Command::Delete => {
                let before = table.clone();
                table.delete(rows)?;
                self.before_delete = Some(before);
                self.send("notice", json!({"text": "Deleted.", "undoable": true}));
            }
            Command::Restore => {
                *table = self.before_delete.take().context("the game has changed since that was deleted")?;
                table.study.edit();
            }
            Command::Review => table.review()?,
            Command::GoToReviewed { place } => {
                let line =
                    table.reviewed.as_ref().and_then(|reviewed| Some(reviewed.moves.get(..place)?.to_vec()));
                table.go_to(&line.context("that move was not reviewed")?, rows)?;
            }
            Command::Solve => {
                ensure!(!table.study.is_over(), "the game is over here");
                table.switch_to(Mode::Study);
                table.question = Some(Question::Solve(None));
            }
            Command::Defend => table.defend(terms, rows)?,
            Command::ShowProof => table.show_proof(rows)?,
            Command::Stop => table.stop(),

            Command::SetUp => table.switch_to(Mode::SetUp(Draft::of(&table.study.game().setup()))),
            Command::Put { point: At(point), color } => table.draft()?.toggle(point, color),
            Command::Arrange { turn, rule } => {
                let draft = table.draft()?;
                (draft.turn, draft.rule) = (turn, rule);
            }
            Command::Clear => table.draft()?.clear(),
            Command::FinishSetUp => {
                if let Some(table) = table.finish_set_up(rows)? {
                    self.replace_table(table, None);
                }
            }
        }
        Ok(())
    }

    /// A tab gets the table that it had, or else the command line's, or else the one that was used last.
    fn join(&mut self, had: Option<TableId>) -> Result<()> {
        let kept: Vec<TableId> = self.shared.store.tables().into_iter().map(|(id, _)| id).collect();
        if let Some(id) = had.filter(|id| kept.contains(id)) {
            return self.reopen(id);
        }
        let first = self.shared.first.lock().ok().and_then(|mut first| first.take());
        match (first, kept.first()) {
            (Some((table, source)), _) => (self.table, self.source) = (table, Some(source)),
            (None, Some(&latest)) => self.reopen(latest)?,
            (None, None) => {}
        }
        Ok(())
    }

    fn reopen(&mut self, id: TableId) -> Result<()> {
        let (slot, table) = self.shared.store.take(id)?;
        self.leave_table();
        let parked =
            self.shared.parked.lock().ok().and_then(|mut parked| parked.take_if(|parked| parked.0 == id));
        (self.slot, self.table, self.source) = (slot, table, parked.map(|(_, source)| source));
        Ok(())
    }

    fn replace_table(&mut self, table: Table, source: Option<Source>) {
        self.leave_table();
        (self.table, self.source) = (table, source);
    }

    /// The table stays in the store, unless there is nothing on it.
    fn leave_table(&mut self) {
        self.thinker.work_on(None, self.settings.threads);
        if !self.table.is_blank() {
            self.keep();
            self.slot = Slot::new();
        }
    }

    fn change_settings(&mut self, settings: Settings) {
        self.settings = settings.within_limits();
        if let Ok(mut shared) = self.shared.settings.lock() {
            *shared = self.settings;
        }
        // If the store cannot be written, keeping the table says so.
        _ = self.shared.store.keep_settings(self.settings);
    }

    fn keep(&mut self) {
        let kept = self.shared.store.keep(&mut self.slot, &mut self.table);
        if let (Err(error), true) = (&kept, self.is_kept) {
            let text = format!("This game will not outlast the page, so save it yourself: {error:#}");
            self.send("notice", json!({"text": text, "undoable": false}));
        }
        self.is_kept = kept.is_ok();
    }

    fn rows(&self) -> Rows {
        self.settings.rows.0
    }

    fn send(&self, kind: &str, mut message: Value) {
        message["type"] = kind.into();
        (self.to_page)(message.to_string());
    }
}

fn parse(text: &str) -> Result<Command> {
    ensure!(
        text.len() <= MAX_COMMAND_BYTES,
        "that is over the limit of {} MB",
        MAX_COMMAND_BYTES / 1_000_000
    );
    // By way of a value, so that a bad field's message has no line and column.
    Ok(serde_json::from_value(serde_json::from_str(text)?)?)
}
