//! The explorer: what the host's book says of the position on show, and the work that the book is doing.

use std::cmp::Reverse;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use ts_rs::TS;

use super::book::{BookAnswer, BookRequest, BookWork, CommentEdit, GameFilter, Query};
use super::book_page::BookPage;
use super::command::TableId;
use super::settings::Settings;
use super::table::{Mode, Table};
use super::task::Analysis;
use crate::game::Game;
use crate::study::Document;

const MAX_FILTER_LETTERS: usize = 100;

#[derive(Default)]
pub struct Explorer {
    /// Whether the host has ever answered.
    has_book: bool,
    filter: GameFilter,
    query: Option<Query>,
    /// The answer to `query`, once it has come.
    page: Option<Box<BookPage>>,
    read_fault: Option<String>,
    write_fault: Option<String>,
    work: Option<WorkView>,
    latest_query: u64,
    latest_work: u64,
    /// The workbook that was left for one of the book's games.
    pub way_back: Option<TableId>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ExplorerView {
    /// There is none while the book is being asked, or if the explorer is off.
    page: Option<Box<BookPage>>,
    /// Whether the page is held back, since it would give away moves of the game in play.
    is_withheld: bool,
    fault: Option<String>,
    work: Option<WorkView>,
    way_back: Option<TableId>,
}

/// The work in the background, or how the last ended.
#[derive(Clone, Serialize, TS)]
struct WorkView {
    state: WorkState,
    title: String,
    detail: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum WorkState {
    Growing,
    Adding,
    Done,
    Failed,
}

impl Explorer {
    /// Turns to the position on show, and returns the request if that is a change. The best moves need the book too.
    pub fn follow(&mut self, table: &Table, settings: Settings, is_hidden: bool) -> Option<BookRequest> {
        let is_seen = matches!(table.mode, Mode::Study) && !is_hidden && !is_withheld(table, settings);
        let wanted = (is_seen && (settings.explore || settings.analyse)).then(|| Query {
            id: self.latest_query,
            game: table.study.game().clone(),
            filter: self.filter.clone(),
        });
        if self.query == wanted {
            return None;
        }
        self.latest_query += 1;
        self.query = wanted.map(|query| Query { id: self.latest_query, ..query });
        self.page = None;
        Some(BookRequest::Watch(self.query.clone().map(Box::new)))
    }

    pub fn is_watching(&self, query: u64) -> bool {
        self.query.as_ref().is_some_and(|watched| watched.id == query)
    }

    /// Takes in any answer but a game.
    pub fn learn(&mut self, answer: BookAnswer) {
        self.has_book = true;
        match (answer, self.is_working()) {
            (BookAnswer::Page(id, page), _) if self.is_watching(id) => self.page = Some(page),
            (BookAnswer::ReadFault(cause), _) => self.read_fault = cause,
            (BookAnswer::WriteFault(cause), _) => self.write_fault = cause,
            (BookAnswer::Progress(id, detail), true) if id == self.latest_work => {
                self.work = self.work.take().map(|work| WorkView { detail, ..work });
            }
            (BookAnswer::Ended(id, end), _) if id == self.latest_work => {
                let (state, title, detail) = match end {
                    Ok(summary) => (WorkState::Done, "", summary),
                    Err(cause) => (WorkState::Failed, "The work has failed", format!("{cause:#}")),
                };
                self.work = Some(WorkView { state, title: title.to_owned(), detail });
            }
            _ => {}
        }
    }

    pub fn set_filter(&mut self, filter: GameFilter) -> Result<()> {
        let is_short = |text: &String| text.chars().count() <= MAX_FILTER_LETTERS;
        ensure!(
            is_short(&filter.player) && is_short(&filter.event),
            "a filter has at most {MAX_FILTER_LETTERS} letters"
        );
        self.filter = filter;
        Ok(())
    }

    /// The position that the book is open at.
    fn game(&self) -> Result<&Game> {
        let query = self.query.as_ref().filter(|_| self.has_book);
        Ok(&query.context("the book is not open")?.game)
    }

    pub fn open_game(&self, id: u32) -> Result<BookRequest> {
        self.game().map(|_| BookRequest::Game(id))
    }

    pub fn comment(&self, before: String, after: String) -> Result<BookRequest> {
        Ok(BookRequest::Comment(Box::new(CommentEdit { setup: self.game()?.setup(), before, after })))
    }

    pub fn grow(&mut self, settings: Settings) -> Result<BookRequest> {
        let root = self.game()?.clone();
        ensure!(root.outcome().is_none(), "the game is over here");
        let title = match root.moves().last() {
            Some(last) => {
                format!("Growing after {}. {}", root.moves().len(), last.name(settings.rows, root.size()))
            }
            None => "Growing from the start".to_owned(),
        };
        self.start(WorkState::Growing, title, BookWork::Grow { root, threads: settings.threads })
    }

    pub fn add(&mut self, document: Document) -> Result<BookRequest> {
        if document.count() == 0 {
            document.require_whole()?;
        }
        self.start(WorkState::Adding, format!("Adding {}", document.name()), BookWork::Add(document))
    }

    pub fn add_database(
        &mut self,
        name: String,
        bytes: Vec<u8>,
        encoding: Option<String>,
    ) -> Result<BookRequest> {
        self.start(
            WorkState::Adding,
            format!("Adding {name}"),
            BookWork::AddDatabase { name, bytes, encoding },
        )
    }

    fn start(&mut self, state: WorkState, title: String, work: BookWork) -> Result<BookRequest> {
        ensure!(self.has_book, "the book is not open");
        ensure!(!self.is_working(), "the book is at work already; stop that first");
        self.latest_work += 1;
        self.work = Some(WorkView { state, title, detail: String::new() });
        Ok(BookRequest::Work(Some((self.latest_work, Box::new(work)))))
    }

    /// Gives the work up, or puts its summary away.
    pub fn stop(&mut self) -> BookRequest {
        // What has been added by then is still to be told, and the end of a growth is not.
        self.latest_work += u64::from(self.work.take().is_none_or(|work| work.state != WorkState::Adding));
        BookRequest::Work(None)
    }

    fn is_working(&self) -> bool {
        self.work.as_ref().is_some_and(|work| matches!(work.state, WorkState::Growing | WorkState::Adding))
    }

    /// The best `count` moves, of the running search's and of those that the book knows better than it does so far.
    pub fn deepen(&self, running: Option<&Analysis>, count: usize) -> Option<Analysis> {
        let Some(page) = self.page.as_ref().filter(|page| page.verdict.is_some()) else {
            return running.cloned();
        };
        let mut merged = running.cloned().unwrap_or_default();
        for (row, value) in page.moves.iter().filter_map(|row| Some((row, row.value.as_ref()?))) {
            let rival = merged.lines.iter().position(|line| row.points.contains(&line.moves[0]));
            let is_deeper = value.depth > merged.depth && !value.is_shallow;
            match rival {
                _ if !is_deeper && !value.line.is_proven() => {}
                Some(rival) if merged.lines[rival].is_proven() => {}
                Some(rival) => merged.lines[rival] = value.line.clone(),
                None => merged.lines.push(value.line.clone()),
            }
        }
        merged.lines.sort_by_key(|line| Reverse(line.score));
        merged.lines.truncate(count);
        let values = page.moves.iter().filter_map(|row| row.value.as_ref());
        let shown = values.filter(|value| merged.lines.contains(&value.line));
        merged.kept_depth = shown.map(|value| value.depth).max().filter(|&depth| depth > merged.depth);
        (running.is_some() || !merged.lines.is_empty()).then_some(merged)
    }

    /// There is none if the host has no book.
    pub fn view(&self, table: &Table, settings: Settings) -> Option<ExplorerView> {
        // Games are added in long transactions, which lock the book.
        let is_adding = self.work.as_ref().is_some_and(|work| work.state == WorkState::Adding);
        let fault = self.read_fault.as_ref().or(self.write_fault.as_ref()).filter(|_| !is_adding);
        self.has_book.then(|| ExplorerView {
            page: self.page.clone().filter(|_| settings.explore),
            is_withheld: is_withheld(table, settings),
            fault: fault.cloned(),
            work: self.work.clone(),
            way_back: self.way_back,
        })
    }
}

fn is_withheld(table: &Table, settings: Settings) -> bool {
    !settings.analyse && table.live.as_ref().is_some_and(|live| live.play.ending().is_none())
}
