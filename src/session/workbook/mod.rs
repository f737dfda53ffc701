//! All that one tab works on: a game or a file of games, with every edit that has been made to it.

mod parts;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, anyhow};

use super::collection::Collection;
use super::history::{Direction, History, Step};
use super::open_file::table_of;
use super::stored::{StoredGame, TableState};
use super::table::Table;
use crate::game::{Move, Rows};
use crate::record::Record;
use crate::solve::Proof;
use crate::study::Document;
use parts::Part;
pub use parts::{HEAD, Parts, recent_games};

/// Of the games that are passed over on the way to one that can be shown.
const MAX_FAULTS_TOLD: usize = 3;

pub struct Workbook {
    pub(super) table: Table,
    /// The file's, if one was opened to defend against. It is too large for the store.
    pub(super) proof: Option<Proof>,
    /// The game that is on the table, from 1.
    game: usize,
    collection: Option<Collection>,
    /// The games that have been edited, and the only game if there is no collection.
    sheets: BTreeMap<usize, Sheet>,
    history: History,
    /// Whether it was opened and has never been edited.
    is_only_viewed: bool,
    /// The move whose comment was the last edit. Further typing there belongs to the same step.
    typing_on: Option<Vec<Move>>,
    /// What has changed since the host was last given it. The head is compared instead.
    unkept: BTreeSet<Part>,
    kept_head: String,
}

/// A table as it was last written down.
struct Sheet {
    sgf: String,
    state: TableState,
}

impl Workbook {
    pub(super) fn new(table: Table) -> Workbook {
        let mut workbook = Workbook::of(table, 1, None);
        workbook.sheet();
        workbook
    }

    /// Shows this game of a document, or else the first that can be shown.
    pub fn open(document: &Document, game: Option<usize>, rows: Rows) -> Result<Workbook> {
        let workbook = if document.count() > 1 {
            let collection = Collection::of(document)?;
            let numbers = game.map_or(1..=collection.count(), |game| game..=game);
            let (game, table) = first_sound(numbers, |game| collection.table(game, rows))?;
            Workbook::of(table, game, Some(collection))
        } else {
            Workbook::new(table_of(document, game.unwrap_or(1), 1)?)
        };
        Ok(Workbook { is_only_viewed: true, ..workbook })
    }

    /// Shows a game after so many of its moves.
    pub(super) fn view(record: Record, place: usize, rows: Rows) -> Result<Workbook> {
        let mut moves = record.moves();
        moves.truncate(place);
        let mut table = Table::of_record(record, Vec::new())?;
        table.go_to(&moves, rows)?;
        Ok(Workbook { is_only_viewed: true, ..Workbook::new(table) })
    }

    fn of(table: Table, game: usize, collection: Option<Collection>) -> Workbook {
        Workbook {
            table,
            proof: None,
            game,
            collection,
            sheets: BTreeMap::new(),
            history: History::default(),
            is_only_viewed: false,
            typing_on: None,
            unkept: BTreeSet::from([Part::Collection, Part::History]),
            kept_head: String::new(),
        }
    }

    /// The file, and the number of the game on show, if it has several.
    pub(super) fn file(&self) -> Option<(&Collection, usize)> {
        Some((self.collection.as_ref()?, self.game))
    }

    /// Whether there is nothing in it, even to undo.
    pub(super) fn is_blank(&mut self) -> bool {
        self.write_down();
        self.table.is_blank() && self.collection.is_none() && !self.history.has_other_records()
    }

    /// Does something to the table. If that changes more than what is looked at, it can be undone. A change that is made
    /// past this, such as the computer's reply, becomes part of the step before it.
    pub(super) fn edit<T>(&mut self, change: impl FnOnce(&mut Table) -> Result<T>) -> Result<T> {
        self.write_down();
        self.typing_on = None;
        let (place, work) = (self.table.place(), self.table.work_in_hand());
        let outcome = change(&mut self.table);
        if self.table.study.is_changed || self.table.work_in_hand() != work {
            self.history.stack(Direction::Redo).clear();
            self.push(Direction::Undo, Step::new(self.game, place));
        }
        outcome
    }

    pub(super) fn comment(&mut self, moves: Vec<Move>, text: &str) -> Result<()> {
        if self.typing_on.as_ref() == Some(&moves) {
            return self.table.study.comment(&moves, text);
        }
        self.edit(|table| table.study.comment(&moves, text))?;
        self.typing_on = self.table.study.is_changed.then_some(moves);
        Ok(())
    }

    pub(super) fn can_go(&self, direction: Direction) -> bool {
        self.history.next(direction).is_some()
    }

    /// Undoes or redoes one step, and shows the place where it was made.
    pub(super) fn go(&mut self, direction: Direction, rows: Rows) -> Result<()> {
        self.write_down();
        let (nothing_left, opposite) = match direction {
            Direction::Undo => ("there is nothing to undo", Direction::Redo),
            Direction::Redo => ("there is nothing to redo", Direction::Undo),
        };
        let step = self.history.stack(direction).pop().context(nothing_left)?;
        self.unkept.insert(Part::History);
        if step.game != self.game {
            self.show(step.game, self.table_of(step.game, rows)?);
        }
        let sgf =
            step.record_from(&self.sheet().sgf).context("the stored record has changed since that step")?;
        let table = Table::restore(&sgf, self.table.state().moved_to(step.place))?;
        let way_back = Step::new(self.game, self.table.place()).between(&sgf, &self.sheet().sgf);
        self.push(opposite, way_back);
        self.sheet().sgf = sgf;
        self.unkept.insert(Part::Record(self.game));
        self.show(self.game, table);
        Ok(())
    }

    /// Takes back the user's last move in a game, so that redo brings it back. That is an undo unless other edits
    /// have been made since, and those stay.
    pub(super) fn take_back(&mut self, rows: Rows) -> Result<()> {
        let earlier = self.table.playing().context("no game is being played")?.taken_back()?;
        let is_before_move =
            |step: &Step| step.game == self.game && step.place.live == Some(StoredGame::of(&earlier));
        if self.history.next(Direction::Undo).is_some_and(is_before_move) {
            self.go(Direction::Undo, rows)?;
            return self.table.resume(rows);
        }
        self.write_down();
        self.push(Direction::Redo, Step::new(self.game, self.table.place()));
        self.table.go_back_to(earlier, rows)
    }

    /// Shows this game of the file. If it cannot be shown, the next one in the same direction takes its place.
    pub(super) fn turn_to(&mut self, game: usize, rows: Rows) -> Result<()> {
        let last = self.collection.as_ref().context("no file of several games is open")?.count();
        self.write_down();
        let open = |game| self.table_of(game, rows);
        let (game, table) = if game < self.game {
            first_sound((game.min(1)..=game).rev(), open)?
        } else {
            first_sound(game..=game.max(last), open)?
        };
        self.show(game, table);
        Ok(())
    }

    /// The game on show, as SGF.
    pub(super) fn saved(&mut self) -> String {
        self.write_down();
        self.sgf(self.game).unwrap_or_default().to_owned()
    }

    /// All the games that can be read, as one SGF.
    pub(super) fn all_saved(&mut self) -> String {
        self.write_down();
        (1..=self.collection.as_ref().map_or(1, Collection::count))
            .filter_map(|game| self.sgf(game))
            .collect()
    }

    fn sgf(&self, game: usize) -> Option<&str> {
        let edited = self.sheets.get(&game).map(|sheet| sheet.sgf.as_str());
        edited.or_else(|| self.collection.as_ref()?.sgf(game))
    }

    fn table_of(&self, game: usize, rows: Rows) -> Result<Table> {
        match self.sheets.get(&game) {
            Some(sheet) => Table::restore(&sheet.sgf, sheet.state.clone()),
            None => self.collection.as_ref().context("there is no such game")?.table(game, rows),
        }
    }

    fn show(&mut self, game: usize, table: Table) {
        (self.game, self.table, self.typing_on) = (game, table, None);
    }

    fn push(&mut self, direction: Direction, step: Step) {
        self.sheet();
        self.history.stack(direction).push(step);
        self.unkept.insert(Part::History);
        self.is_only_viewed = false;
    }

    /// The sheet of the game on show, which gets one if it has none.
    fn sheet(&mut self) -> &mut Sheet {
        self.sheets.entry(self.game).or_insert_with(|| {
            self.unkept.insert(Part::Record(self.game));
            let filed = self.collection.as_ref().and_then(|collection| collection.sgf(self.game));
            let sgf = filed.map_or_else(|| self.table.study.record().to_sgf(), str::to_owned);
            Sheet { sgf, state: self.table.state() }
        })
    }

    /// Brings the table's sheet up to date. That takes long for a large record, so it waits until it is needed.
    fn write_down(&mut self) {
        if std::mem::take(&mut self.table.study.is_changed) {
            let sgf = self.table.study.record().to_sgf();
            let old = std::mem::replace(&mut self.sheet().sgf, sgf);
            self.history.rebase(self.game, &old, &self.sheets[&self.game].sgf);
            self.unkept.extend([Part::History, Part::Record(self.game)]);
        }
        if let Some(sheet) = self.sheets.get_mut(&self.game) {
            sheet.state = self.table.state();
        }
    }
}

/// The first of these games that opens, with notes on those that did not.
fn first_sound(
    games: impl Iterator<Item = usize>,
    open: impl Fn(usize) -> Result<Table>,
) -> Result<(usize, Table)> {
    let mut faults = Vec::new();
    for game in games {
        match open(game) {
            Ok(mut table) => {
                table.notes.splice(
                    ..0,
                    faults.iter().map(|fault| format!("{fault:#}, so that game was passed over")),
                );
                return Ok((game, table));
            }
            Err(fault) if faults.len() < MAX_FAULTS_TOLD => faults.push(fault),
            Err(_) => {}
        }
    }
    Err(faults.into_iter().next().unwrap_or_else(|| anyhow!("there is no such game")))
}
