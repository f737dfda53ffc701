//! One tab's state, and all that can happen to it.

use anyhow::{Context, Result, anyhow, ensure};
use fastrand::Rng;

use super::command::Command;
use super::draft::Draft;
use super::game_options::GameOptions;
use super::live_game::LiveGame;
use super::message::Message;
use super::open_file::{OpenFile, Opened};
use super::settings::Settings;
use super::table::{Mode, Question, Table};
use super::task::{Finding, Job};
use super::view::View;
use crate::game::Act;
use crate::record::MAX_BYTES;

/// The largest message is a file.
pub const MAX_MESSAGE_BYTES: usize = MAX_BYTES;
const MAX_COMMAND_BYTES: usize = 1_000_000;

/// The number under which a table is kept.
pub type TableId = u32;

pub enum Event {
    /// From the page, as JSON.
    Command(String),
    /// From the page: the bytes for the next `Open`.
    Upload(Vec<u8>),
    /// From the engine, with the id of its [`Job`].
    Found(u64, Finding),
    /// The answer to [`Effect::Join`] or [`Effect::Load`].
    Loaded(Result<Loaded>),
    /// The answer to [`Effect::Keep`].
    Kept(Result<()>),
    /// No other event is waiting. What has queued up, as under a held key, is kept and shown only now, and once.
    Idle,
}

/// What the host is to do, in this order.
pub enum Effect {
    Send(Message),
    /// Stop the engine's job, and start this one if there is one.
    Work(Option<Job>),
    /// Store a table: its record if that has changed, and then its state.
    Keep {
        table: TableId,
        sgf: Option<String>,
        state: String,
    },
    KeepSettings(Settings),
    /// Find a new tab its table: the one that it had, or else the host's own, or else the one that was used last.
    Join(Option<TableId>),
    Load(TableId),
    /// Send [`Message::Recent`], without this table.
    SendRecent(TableId),
}

pub enum Loaded {
    Nothing,
    Opened(Box<Opened>),
    Stored {
        table: TableId,
        /// Another tab has it, so this one must keep its changes under another number.
        is_copy: bool,
        sgf: Vec<u8>,
        state: Vec<u8>,
        /// The file that it came from, if the host still has that.
        file: Option<Box<OpenFile>>,
    },
}

/// How much of what the page shows is out of date.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stale {
    Nothing,
    Analysis,
    Table,
}

pub struct Session {
    settings: Settings,
    table: Table,
    id: TableId,
    file: Option<OpenFile>,
    upload: Vec<u8>,
    before_delete: Option<Table>,
    /// How many commands have come, so that the page can tell a view that lags behind its clicks.
    handled: usize,
    job: Option<Job>,
    latest_job: u64,
    /// The state as it was last kept. Without one the record must be written too.
    kept_state: Option<String>,
    /// Whether the last attempt to keep the table failed. That is told once.
    is_store_failing: bool,
    is_loading: bool,
    stale: Stale,
    /// Draws the numbers of new tables.
    rng: Rng,
    effects: Vec<Effect>,
}

impl Session {
    pub fn new(settings: Settings, seed: u64) -> Session {
        let mut rng = Rng::with_seed(seed);
        Session {
            settings,
            table: Table::of_terms(GameOptions::default()).expect("the default options are valid"),
            id: new_id(&mut rng),
            file: None,
            upload: Vec::new(),
            before_delete: None,
            handled: 0,
            job: None,
            latest_job: 0,
            kept_state: None,
            is_store_failing: false,
            is_loading: false,
            stale: Stale::Nothing,
            rng,
            effects: Vec::new(),
        }
    }

    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Command(text) => {
                self.handled += 1;
                self.change(|session| session.obey(parse(&text)?));
            }
            Event::Upload(bytes) => self.upload = bytes,
            Event::Found(id, _) if self.job.as_ref().is_none_or(|job| job.id != id) => {}
            Event::Found(_, Finding::Analysis(analysis)) => {
                self.table.analysis = Some(analysis);
                self.stale = self.stale.max(Stale::Analysis);
            }
            Event::Found(_, finding) => {
                self.change(|session| session.table.learn(finding, session.settings.rows))
            }
            Event::Loaded(loaded) => {
                self.is_loading = false;
                self.change(|session| session.show_loaded(loaded?));
            }
            Event::Kept(kept) => self.note_kept(kept),
            Event::Idle if self.is_loading => {}
            Event::Idle => self.show(),
        }
        std::mem::take(&mut self.effects)
    }

    /// Ends the session. A host that holds on to the open file can give a reloaded page its other games.
    pub fn close(self) -> Option<(TableId, OpenFile)> {
        Some((self.id, self.file?))
    }

    /// Tries a change, tells the page if it is refused, and turns the engine to what the table needs now.
    fn change(&mut self, change: impl FnOnce(&mut Session) -> Result<()>) {
        if let Err(error) = change(self) {
            self.send(Message::Refusal { text: format!("{error:#}") });
        }
        self.stale = Stale::Table;
        let (id, threads) = (self.latest_job, self.settings.threads);
        let wanted = self.table.task(self.settings).map(|task| Job { id, task: Box::new(task), threads });
        if self.job != wanted {
            self.latest_job += 1;
            self.job = wanted.map(|job| Job { id: self.latest_job, ..job });
            self.effects.push(Effect::Work(self.job.clone()));
            self.table.analysis = None;
        }
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        let Settings { rows, terms, .. } = self.settings;
        if !command.only_looks() && !matches!(command, Command::Restore) {
            self.before_delete = None;
        }
        let table = &mut self.table;
        match command {
            Command::Join { table } => self.load(Effect::Join(table)),
            Command::Settings { settings } => self.change_settings(Settings { terms, ..settings }),

            Command::NewGame { terms } => {
                self.replace_table(Table::of_terms(terms)?, None);
                self.change_settings(Settings { terms, ..self.settings });
            }
            Command::Open { name, options } => {
                let opened = Opened::upload(
                    name,
                    std::mem::take(&mut self.upload),
                    options,
                    table.study.game(),
                    rows,
                )?;
                self.replace_table(opened.table, Some(opened.file));
            }
            Command::OtherGame { game } => {
                let table = self.file.as_mut().context("no file is open")?.turn_to(game)?;
                let file = self.file.take();
                self.replace_table(table, file);
            }
            Command::Recent => self.effects.push(Effect::SendRecent(self.id)),
            Command::Reopen { table } => self.load(Effect::Load(table)),
            Command::Save => {
                let (name, text) = (table.file_name(), table.study.record().to_sgf());
                self.send(Message::Download { name, text });
            }

            Command::Point { point } => table.act(Act::Point(point), rows)?,
            Command::Pass => table.act(Act::Pass, rows)?,
            Command::Choose { step } => table.act(step, rows)?,
            Command::Step { to } => table.step(to, rows)?,
            Command::GoTo { moves } => table.go_to(&moves, rows)?,

            Command::Resume if table.live.is_none() => self.send(Message::Ask),
            Command::Resume => table.resume(rows)?,
            Command::PlayFromHere { terms } => table.begin(GameOptions { opening: None, ..terms }, rows)?,
            Command::Retry => table.change_game(rows, LiveGame::restart)?,
            Command::Undo => table.undo(rows)?,
            Command::Hint => {
                table.resume(rows)?;
                table.question = Some(Question::Hint(None));
            }
            Command::Resign => table.change_game(rows, LiveGame::resign)?,

            Command::Study => table.switch_to(Mode::Study),
            Command::Comment { moves, text } => _ = table.study.write_on(&moves)?.set_comment(&text),
            Command::MainLine => {
                if let Some(fork) = table.study.fork().map(|fork| fork.moves()) {
                    table.go_to(&fork, rows)?;
                }
            }
            Command::Promote => table.study.promote(),
            Command::Delete => {
                let before = table.clone();
                table.delete(rows)?;
                self.before_delete = Some(before);
                self.send(Message::Notice { text: "Deleted.".into(), undoable: true });
            }
            Command::Restore => {
                *table = self.before_delete.take().context("the game has changed since that was deleted")?;
                self.kept_state = None;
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
            Command::Put { point, color } => table.draft()?.toggle(point, color),
            Command::Arrange { turn, rule } => {
                let draft = table.draft()?;
                draft.turn = turn;
                draft.rule = rule;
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

    /// The present table is kept first, since the host gives up its hold on it.
    fn load(&mut self, request: Effect) {
        if !self.table.is_blank() {
            self.keep();
        }
        self.is_loading = true;
        self.effects.push(request);
    }

    fn show_loaded(&mut self, loaded: Loaded) -> Result<()> {
        match loaded {
            Loaded::Nothing => {}
            Loaded::Opened(opened) => self.replace_table(opened.table, Some(opened.file)),
            Loaded::Stored { table: id, is_copy, sgf, state, file } => {
                let table = Table::restore(&sgf, &state)
                    .map_err(|error| anyhow!("cannot go on with {id}.sgf: {error:#}"))?;
                self.replace_table(table, file.map(|file| *file));
                self.id = if is_copy { new_id(&mut self.rng) } else { id };
            }
        }
        Ok(())
    }

    /// The old table stays in the store, unless there is nothing on it.
    fn replace_table(&mut self, table: Table, file: Option<OpenFile>) {
        if !self.table.is_blank() {
            self.keep();
            self.id = new_id(&mut self.rng);
        }
        // Even the same task must be done again for the new table.
        if self.job.take().is_some() {
            self.effects.push(Effect::Work(None));
        }
        self.table = table;
        self.file = file;
        self.kept_state = None;
    }

    fn change_settings(&mut self, settings: Settings) {
        self.settings = settings.within_limits();
        self.effects.push(Effect::KeepSettings(self.settings));
    }

    /// A change is kept before the page is shown it.
    fn show(&mut self) {
        match (std::mem::replace(&mut self.stale, Stale::Nothing), &self.table.analysis) {
            (Stale::Table, _) => {
                self.keep();
                let view = View::of(&self.table, self.id, self.handled, self.file.as_ref(), self.settings);
                self.send(Message::View(Box::new(view)));
            }
            (Stale::Analysis, Some(analysis)) => self.send(Message::Analysis(analysis.clone())),
            _ => {}
        }
    }

    fn keep(&mut self) {
        let is_new_record = self.table.study.take_change() || self.kept_state.is_none();
        let state = self.table.stored_state();
        if self.kept_state.replace(state.clone()).as_ref() != Some(&state) || is_new_record {
            let sgf = is_new_record.then(|| self.table.study.record().to_sgf());
            self.effects.push(Effect::Keep { table: self.id, sgf, state });
        }
    }

    fn note_kept(&mut self, kept: Result<()>) {
        let was_failing = std::mem::replace(&mut self.is_store_failing, kept.is_err());
        let Err(error) = kept else { return };
        self.kept_state = None;
        if !was_failing {
            let text = format!("This game will not outlast the page, so save it yourself: {error:#}");
            self.send(Message::Notice { text, undoable: false });
        }
    }

    fn send(&mut self, message: Message) {
        self.effects.push(Effect::Send(message));
    }
}

fn new_id(rng: &mut Rng) -> TableId {
    rng.u32(100_000_000..1_000_000_000)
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
