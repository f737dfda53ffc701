//! One tab's state, and all that can happen to it.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

use super::book::{BookAnswer, BookRequest};
use super::command::{Command, Request, TableId};
use super::event::{Effect, Event, Loaded, TakenOver};
use super::explorer::Explorer;
use super::game_options::{GameOptions, Opponent};
use super::history::Direction;
use super::message::Message;
use super::open_file::{OpenOptions, uploaded};
use super::settings::{Settings, SettingsChange};
use super::share::{Shared, saved_as};
use super::table::Table;
use super::task::{Analysis, Finding, Job, Task};
use super::view::{TabView, View};
use super::workbook::Workbook;
use crate::game::Point;
use crate::record::MAX_BYTES;
use crate::solve::{Proof, packed};
use crate::study::Document;

/// The largest message is a file.
pub const MAX_MESSAGE_BYTES: usize = MAX_BYTES;
const MAX_COMMAND_BYTES: usize = 1_000_000;

/// What takes the place of a workbook that is left.
enum Successor {
    Ready(Box<Workbook>),
    /// One of the book's games, from which the explorer offers a way back.
    FromBook(Box<Workbook>),
    /// The host must load it first.
    Requested(Effect),
}

/// A workbook is left only once the store has it, or the user has agreed to lose it.
enum Leaving {
    AwaitsStore(Successor),
    AwaitsUser(Successor),
}

/// How much of what the page shows is out of date.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stale {
    Nothing,
    Analysis,
    Explorer,
    Table,
}

pub struct Session {
    settings: Settings,
    workbook: Workbook,
    id: TableId,
    is_copy: bool,
    upload: Vec<u8>,
    /// How many commands have come, so that the page can tell a view that lags behind its clicks.
    handled: usize,
    /// What has made each view out of date: a click on a point, or anything else.
    revisions: Vec<Option<Point>>,
    job: Option<Job>,
    latest_job: u64,
    explorer: Explorer,
    /// Why the last attempt to keep the workbook failed.
    store_fault: Option<String>,
    leaving: Option<Leaving>,
    is_loading: bool,
    is_hidden: bool,
    stale: Stale,
    /// Draws the numbers of new workbooks.
    rng: Rng,
    effects: Vec<Effect>,
}

impl Session {
    pub fn new(settings: Settings, seed: u64) -> Session {
        let mut rng = Rng::with_seed(seed);
        Session {
            settings,
            workbook: Workbook::new(Table::default()),
            id: new_id(&mut rng),
            is_copy: false,
            upload: Vec::new(),
            handled: 0,
            revisions: Vec::new(),
            job: None,
            latest_job: 0,
            explorer: Explorer::default(),
            store_fault: None,
            leaving: None,
            is_loading: false,
            is_hidden: false,
            stale: Stale::Nothing,
            rng,
            effects: Vec::new(),
        }
    }

    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Command(text) => {
                self.handled += 1;
                self.change(|session| session.answer(parse(&text)?));
            }
            Event::Upload(bytes) => self.upload = bytes,
            Event::Found(_, Finding::WorthKeeping(result)) => self.ask_book(BookRequest::Keep(result)),
            Event::Found(id, _) if self.job.as_ref().is_none_or(|job| job.id != id) => {}
            Event::Found(_, Finding::Analysis(analysis)) => {
                self.workbook.table.analysis = Some(analysis);
                self.stale = self.stale.max(Stale::Analysis);
            }
            Event::Found(_, finding) => self.change(|session| session.learn(finding)),
            Event::Book(BookAnswer::Game(query, game)) if self.explorer.is_watching(query) => {
                self.change(|session| {
                    let (record, place) = game?;
                    let workbook = Workbook::view(*record, place, session.settings.rows)?;
                    session.leave_for(Successor::FromBook(workbook.into()));
                    Ok(())
                })
            }
            Event::Book(answer) => {
                self.explorer.learn(answer);
                self.stale = self.stale.max(Stale::Explorer);
            }
            Event::Loaded(loaded) => {
                self.is_loading = false;
                self.change(|session| session.show_loaded(loaded?));
            }
            Event::Kept(Err(error)) if error.is::<TakenOver>() => {
                self.become_copy();
                self.stale = Stale::Table;
                self.show();
            }
            Event::Kept(kept) => self.note_kept(kept),
            Event::Idle if self.is_loading => {}
            Event::Idle => self.show(),
        }
        std::mem::take(&mut self.effects)
    }

    /// Tries a change, tells the page if it is refused, and turns the engine and the book to what the table needs now.
    fn change(&mut self, change: impl FnOnce(&mut Session) -> Result<()>) {
        if let Err(error) = change(self) {
            self.send(Message::Refusal { text: format!("{error:#}") });
        }
        self.stale = Stale::Table;
        let (id, threads) = (self.latest_job, self.settings.threads);
        let task = self.workbook.table.task(self.settings, self.is_hidden, self.workbook.proof.as_ref());
        let wanted = task.map(|task| Job { id, task: Box::new(task), threads });
        if self.job != wanted {
            self.latest_job += 1;
            self.job = wanted.map(|job| Job { id: self.latest_job, ..job });
            self.effects.push(Effect::Work(self.job.clone()));
            self.workbook.table.analysis = None;
        }
        if let Some(request) = self.explorer.follow(&self.workbook.table, self.settings, self.is_hidden) {
            self.ask_book(request);
        }
    }

    /// A click that has been overtaken does nothing, and the next view shows the user why.
    fn answer(&mut self, Request { command, answers }: Request) -> Result<()> {
        let (depends_on_view, clicked) = (command.depends_on_view(), command.point());
        if depends_on_view && answers.is_some_and(|revision| self.is_overtaken(revision, clicked)) {
            return Ok(());
        }
        self.obey(command)?;
        if depends_on_view {
            self.revisions.push(clicked);
        }
        Ok(())
    }

    /// Whether an answer to this revision no longer means what the user meant, as with the second of a double click.
    /// A quick hand may click one point after another without waiting for the views between them.
    fn is_overtaken(&self, revision: usize, clicked: Option<Point>) -> bool {
        let mut since = self.revisions.iter().skip(revision);
        since.any(|&cause| clicked.is_none() || cause.is_none() || cause == clicked)
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        let Settings { rows, terms, .. } = self.settings;
        match command {
            Command::Join { table } => self.leave_for(Successor::Requested(Effect::Join(table))),
            Command::Settings { settings } => self.change_settings(Settings { terms, ..settings }),
            Command::Hidden { hidden } => self.is_hidden = hidden,

            Command::NewGame { terms } => {
                self.leave_for(Successor::Ready(Workbook::new(Table::of_terms(terms)?).into()));
                self.change_settings(Settings { terms, ..self.settings });
            }
            Command::Open { name, .. } if self.upload.starts_with(packed::MARK) => self.open_proof(name)?,
            Command::Open { name, options } => self.open(name, options)?,
            Command::OtherGame { game } => self.replace_table(|workbook| workbook.turn_to(game, rows))?,
            Command::Recent => self.effects.push(Effect::SendRecent(self.id)),
            Command::Reopen { table } => self.leave_for(Successor::Requested(Effect::Load(table))),
            Command::Save => {
                let (name, text) = (self.workbook.table.file_stem() + ".sgf", self.workbook.saved());
                self.send(Message::Download { name, text });
            }
            Command::SaveAll => self.save_all()?,
            Command::SaveAs { ending } => {
                self.effects.extend(saved_as(&self.workbook.table, ending)?.into_iter().map(Effect::Send));
            }
            Command::Share => {
                let shared = Shared::of(&mut self.workbook, rows);
                self.send(Message::Shared(shared));
            }
            Command::Leave { agreed } => match self.leaving.take() {
                Some(Leaving::AwaitsUser(successor)) if agreed => self.go_on_to(successor),
                _ => {}
            },

            Command::FilterGames { filter } => self.explorer.set_filter(filter)?,
            Command::OpenBookGame { id } => self.ask_book(self.explorer.open_game(id)?),
            Command::CommentInBook { before, after } => self.ask_book(self.explorer.comment(before, after)?),
            Command::AddToBook { name: Some(name), options } if name.to_lowercase().ends_with(".db") => {
                let bytes = std::mem::take(&mut self.upload);
                self.effects.push(Effect::Book(self.explorer.add_database(name, bytes, options.encoding)?));
            }
            Command::AddToBook { name, options } => {
                let document = self.take_upload(name, options)?;
                self.effects.push(Effect::Book(self.explorer.add(document)?));
            }
            Command::GrowBook => self.effects.push(Effect::Book(self.explorer.grow(self.settings)?)),
            Command::StopBook => self.effects.push(Effect::Book(self.explorer.stop())),

            Command::Undo => self.replace_table(|workbook| workbook.go(Direction::Undo, rows))?,
            Command::Redo => self.replace_table(|workbook| workbook.go(Direction::Redo, rows))?,
            Command::TakeBack => self.replace_table(|workbook| workbook.take_back(rows))?,
            Command::Comment { moves, text } => self.workbook.comment(moves, &text)?,
            Command::FinishSetUp => {
                if let Some(table) = self.workbook.edit(|table| table.finish_set_up(rows))? {
                    self.leave_for(Successor::Ready(Workbook::new(table).into()));
                }
            }
            Command::Resume if self.workbook.table.live.is_none() => self.send(Message::Ask),
            command => self.workbook.edit(|table| table.obey(command, self.settings))?,
        }
        Ok(())
    }

    /// A new tab whose link is refused goes on as if it had none.
    fn open(&mut self, name: Option<String>, options: OpenOptions) -> Result<()> {
        let document = self.take_upload(name, options);
        match document.and_then(|document| Workbook::open(&document, None, self.settings.rows)) {
            Ok(workbook) => self.leave_for(Successor::Ready(workbook.into())),
            Err(refusal) => {
                if self.handled == 1 {
                    self.leave_for(Successor::Requested(Effect::Join(None)));
                }
                return Err(refusal);
            }
        }
        Ok(())
    }

    /// It is not checked, which can take minutes, and so the user is only set to defend against it. No proof is
    /// stored, so a game against this one may be waiting for it.
    fn open_proof(&mut self, name: Option<String>) -> Result<()> {
        let claim = packed::read(&std::mem::take(&mut self.upload));
        let proof = Proof::believing(claim.with_context(|| name.unwrap_or_default())?);
        let Settings { rows, terms, .. } = self.settings;
        if self.workbook.table.live.as_ref().is_some_and(|live| live.goes_on_against(&proof)) {
            self.workbook.table.resume(rows)?;
            self.workbook.proof = Some(proof);
        } else {
            let mut table = Table::of_record(proof.game().into(), Vec::new())?;
            table.study.is_played = false;
            let (opponent, side) = (Opponent::ProofFile, !proof.winner());
            table.begin(GameOptions { opponent, side, opening: None, ..terms }, rows)?;
            let mut workbook = Workbook::new(table);
            workbook.proof = Some(proof);
            self.leave_for(Successor::Ready(workbook.into()));
        }
        Ok(())
    }

    fn take_upload(&mut self, name: Option<String>, options: OpenOptions) -> Result<Document> {
        let bytes = std::mem::take(&mut self.upload);
        uploaded(name, bytes, options, self.workbook.table.study.game(), self.settings.rows)
    }

    /// A review's comments are an edit of their own. The computer's move is undone with the one that it answers.
    fn learn(&mut self, finding: Finding) -> Result<()> {
        let rows = self.settings.rows;
        match finding {
            Finding::Reviewed(_) => return self.workbook.edit(|table| table.learn(finding, rows)),
            Finding::Acts(_) => self.revisions.push(None),
            _ => {}
        }
        self.workbook.table.learn(finding, rows)
    }

    fn save_all(&mut self) -> Result<()> {
        let text = self.workbook.all_saved();
        let (file, _) = self.workbook.file().context("no file of several games is open")?;
        let (name, lacks) = (file.saved_name(), file.lacks());
        if !lacks.is_empty() {
            let text = format!("{name} lacks what cannot be read: {}.", lacks.join(", "));
            self.send(Message::Notice { text });
        }
        self.send(Message::Download { name, text });
        Ok(())
    }

    /// Every way of leaving a workbook begins here.
    fn leave_for(&mut self, successor: Successor) {
        if !self.workbook.is_blank() && self.keep() {
            self.leaving = Some(Leaving::AwaitsStore(successor));
        } else {
            self.go_on_to(successor);
        }
    }

    fn go_on_to(&mut self, successor: Successor) {
        self.leaving = None;
        match successor {
            Successor::Ready(workbook) => self.replace_workbook(*workbook),
            Successor::FromBook(workbook) => {
                let way_back = self.explorer.way_back.or((!self.workbook.is_blank()).then_some(self.id));
                self.replace_workbook(*workbook);
                self.explorer.way_back = way_back;
            }
            Successor::Requested(request) => {
                self.is_loading = true;
                self.effects.push(request);
            }
        }
    }

    fn show_loaded(&mut self, loaded: Loaded) -> Result<()> {
        match loaded {
            Loaded::Nothing => {}
            Loaded::Opened(workbook) => self.replace_workbook(*workbook),
            Loaded::Stored { table: id, is_copy, parts } => {
                self.replace_workbook(
                    Workbook::restore(parts).with_context(|| format!("cannot go on with game {id}"))?,
                );
                self.id = id;
                if is_copy {
                    self.become_copy();
                }
            }
        }
        Ok(())
    }

    /// Leaves the workbook's number to another tab.
    fn become_copy(&mut self) {
        self.id = new_id(&mut self.rng);
        self.is_copy = !self.workbook.is_blank();
        self.workbook.forget_what_is_kept();
    }

    /// The old one stays in the store, unless there is nothing in it.
    fn replace_workbook(&mut self, workbook: Workbook) {
        if !self.workbook.is_blank() {
            self.id = new_id(&mut self.rng);
        }
        (self.workbook, self.is_copy) = (workbook, false);
        self.explorer.way_back = None;
        self.start_afresh();
    }

    fn replace_table(&mut self, replace: impl FnOnce(&mut Workbook) -> Result<()>) -> Result<()> {
        replace(&mut self.workbook)?;
        self.start_afresh();
        Ok(())
    }

    /// No click on the old table is meant for the new one, and even the same task must be done again for it.
    fn start_afresh(&mut self) {
        self.revisions.push(None);
        if self.job.take().is_some() {
            self.effects.push(Effect::Work(None));
        }
    }

    fn change_settings(&mut self, settings: Settings) {
        let change = SettingsChange { before: self.settings, after: settings.within_limits() };
        self.settings = change.after;
        self.effects.push(Effect::KeepSettings(change));
    }

    /// A change is kept before the page is shown it.
    fn show(&mut self) {
        let stale = std::mem::replace(&mut self.stale, Stale::Nothing);
        if stale == Stale::Table {
            self.keep();
            let revision = self.revisions.len();
            let tab = TabView { table: self.id, is_copy: self.is_copy, handled: self.handled, revision };
            self.send(Message::View(Box::new(View::of(
                &self.workbook,
                tab,
                self.settings,
                self.best_moves(),
            ))));
        } else if stale > Stale::Nothing
            && let Some(analysis) = self.best_moves()
        {
            self.send(Message::Analysis(analysis));
        }
        // The book can answer before the page has joined, and so before it has a view.
        if stale >= Stale::Explorer
            && self.handled > 0
            && let Some(view) = self.explorer.view(&self.workbook.table, self.settings)
        {
            self.send(Message::Explorer(view));
        }
    }

    fn best_moves(&self) -> Option<Analysis> {
        let Task::Analyse { lines, .. } = *self.job.as_ref()?.task else { return None };
        self.explorer.deepen(self.workbook.table.analysis.as_ref(), lines)
    }

    /// Returns whether the host lacked anything, and so has been asked.
    fn keep(&mut self) -> bool {
        let parts = self.workbook.take_unkept();
        let is_due = !parts.is_empty();
        self.effects.extend(is_due.then_some(Effect::Keep { table: self.id, parts }));
        is_due
    }

    fn note_kept(&mut self, kept: Result<()>) {
        let cause = kept.err().map(|error| format!("{error:#}"));
        if cause.is_some() {
            self.workbook.forget_what_is_kept();
        }
        if self.store_fault != cause {
            self.store_fault.clone_from(&cause);
            self.send(Message::StoreFault { cause });
        }
        match self.leaving.take() {
            Some(Leaving::AwaitsStore(successor)) if self.store_fault.is_some() => {
                self.leaving = Some(Leaving::AwaitsUser(successor));
                self.send(Message::ConfirmLeaving);
            }
            Some(Leaving::AwaitsStore(successor)) => self.change(|session| {
                session.go_on_to(successor);
                Ok(())
            }),
            other => self.leaving = other,
        }
    }

    fn ask_book(&mut self, request: BookRequest) {
        self.effects.push(Effect::Book(request));
    }

    fn send(&mut self, message: Message) {
        self.effects.push(Effect::Send(message));
    }
}

fn new_id(rng: &mut Rng) -> TableId {
    rng.u32(100_000_000..1_000_000_000)
}

fn parse(text: &str) -> Result<Request> {
    ensure!(
        text.len() <= MAX_COMMAND_BYTES,
        "that is over the limit of {} MB",
        MAX_COMMAND_BYTES / 1_000_000
    );
    // By way of a value, so that a bad field's message has no line and column.
    Ok(serde_json::from_value(serde_json::from_str(text)?)?)
}
