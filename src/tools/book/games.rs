//! The games: the rows of `games`.

use anyhow::{Context, Result};
use rusqlite::{Connection, Row, params};

use super::book::Book;
use super::key::{Canonical, Images, Key, pack};
use super::records::{self, legal_part};
use super::visits::{self, OUTCOMES, Visit, outcome_number};
use crate::game::{Game, Move, Outcome, Setup};
use crate::record::Record;

const HEADER: &str = "id, black, white, event, round, date, outcome";

/// Who played a game, where, when and with what result. An empty text is unknown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FoundGame {
    pub id: u32,
    /// Black's, then white's.
    pub names: [String; 2],
    pub event: String,
    pub year: Option<u16>,
    pub outcome: Option<Outcome>,
    round: String,
    /// As much of `YYYYMMDD` as is known.
    date: String,
}

impl FoundGame {
    pub(super) fn of(record: &Record, outcome: Option<Outcome>) -> FoundGame {
        let is_known =
            |text: &&str| !["?", "black", "white"].iter().any(|blank| text.eq_ignore_ascii_case(blank));
        let known = |text: &str| Some(text.trim()).filter(is_known).unwrap_or_default().to_owned();
        let [event, round, date] =
            ["EV", "RO", "DT"].map(|name| known(&record.property(name).unwrap_or_default()));
        let mut numbers =
            date.split(|c: char| !c.is_ascii_digit()).skip_while(|digits| !matches!(digits.len(), 4 | 8));
        let year = numbers.next().unwrap_or_default().to_owned();
        let month_and_day = numbers.take_while(|digits| matches!(digits.len(), 1 | 2));
        let date = month_and_day.fold(year, |date, digits| format!("{date}{digits:0>2}"));
        let names = record.names.each_ref().map(|name| known(name));
        FoundGame { names, event, round, outcome, ..FoundGame::dated(format!("{date:.8}")) }
    }

    fn dated(date: String) -> FoundGame {
        FoundGame { year: date.get(..4).and_then(|year| year.parse().ok()), date, ..FoundGame::default() }
    }

    pub(super) fn load(db: &Connection, id: u32) -> Result<FoundGame> {
        let mut select = db.prepare_cached(&format!("SELECT {HEADER} FROM games WHERE id = ?"))?;
        Ok(select.query_row([id], FoundGame::from_row)?)
    }

    fn from_row(row: &Row) -> rusqlite::Result<FoundGame> {
        let (id, black, white, event, round, date, outcome): (_, _, _, _, _, _, u8) = row.try_into()?;
        let outcome = OUTCOMES[usize::from(outcome) % OUTCOMES.len()];
        Ok(FoundGame { id, names: [black, white], event, round, outcome, ..FoundGame::dated(date) })
    }

    /// All that the two tell, if they can be one game. Formats hold different facts, so only a contradiction parts them.
    fn joined(&self, other: &FoundGame) -> Option<FoundGame> {
        let date = std::cmp::max_by_key(&self.date, &other.date, |date| date.len());
        let outcome = self.outcome.or(other.outcome);
        let agrees = |game: &FoundGame| date.starts_with(&game.date) && game.outcome.or(outcome) == outcome;
        let text = |one: &String, other: &String| {
            let agrees = one.is_empty() || other.is_empty() || one.to_lowercase() == other.to_lowercase();
            agrees.then(|| if one.is_empty() { other } else { one }.clone())
        };
        (agrees(self) && agrees(other)).then_some(FoundGame {
            id: self.id,
            names: [text(&self.names[0], &other.names[0])?, text(&self.names[1], &other.names[1])?],
            event: text(&self.event, &other.event)?,
            round: text(&self.round, &other.round)?,
            outcome,
            ..FoundGame::dated(date.clone())
        })
    }
}

/// Which games count. A name matches if it holds every word that is given, in any order and letter case.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub player: String,
    pub event: String,
    /// The first and the last.
    pub years: Option<(u16, u16)>,
}

impl Filter {
    /// `2019`, `2015-2019`, or with either end left open.
    pub fn parse_years(text: &str) -> Result<(u16, u16)> {
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        let year =
            |text: &str, open| if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() };
        let years = year(first, 0).zip(year(last, u16::MAX)).filter(|(first, last)| first <= last);
        years.context("a year is written as 2019, and a span as 2015-2019")
    }

    /// The visits to a position of the games that count.
    pub(super) fn visits(&self, db: &Connection, key: &Key, setup: &Setup) -> Result<Vec<Visit>> {
        let all = visits::load(db, key, setup.size())?;
        if *self == Filter::default() {
            return Ok(all);
        }
        let (player, event) = (self.player.to_lowercase(), self.event.to_lowercase());
        let holds = |name: &str, words: &str| {
            words.is_empty() || {
                let name = name.to_lowercase();
                words.split([' ', ',']).all(|word| name.contains(word))
            }
        };
        let mut wanted = Vec::new();
        for visit in all {
            let game = FoundGame::load(db, visit.game)?;
            let is_in_years = |(first, last)| game.year.is_some_and(|year| (first..=last).contains(&year));
            let counts = self.years.is_none_or(is_in_years)
                && holds(&game.event, &event)
                && game.names.iter().any(|name| holds(name, &player));
            wanted.extend(counts.then_some(visit));
        }
        Ok(wanted)
    }
}

/// A game on its way into the book.
pub(super) struct NewGame {
    header: FoundGame,
    start: Key,
    /// From the canonical form of the start, and the least of their images that are.
    moves: Vec<Move>,
    sgf: String,
}

impl NewGame {
    pub fn new(header: FoundGame, game: &Game, sgf: String) -> NewGame {
        let start = Canonical::of(game.start());
        let order = |one: &Vec<Move>, other: &Vec<Move>| {
            one.iter().map(|made| made.point()).cmp(other.iter().map(|made| made.point()))
        };
        let moves = start
            .symmetries()
            .map(|symmetry| records::image(symmetry, game.moves()))
            .min_by(order)
            .unwrap_or_default();
        NewGame { header, start: start.key, moves, sgf }
    }

    /// About how many bytes it takes while it is written, in units of a visit's.
    pub fn weight(&self) -> usize {
        self.moves.len() + 1 + self.sgf.len() / 100
    }

    /// Writes the game, or what it adds to one that is there, and collects its visits. Returns whether it is new.
    pub fn save(self, db: &Connection, visits: &mut Vec<(Key, Visit)>) -> Result<bool> {
        let moves = self.moves.iter().flat_map(|made| pack(made.point()));
        // Two zeros end the key, whose stones never have two in a row.
        let line: Vec<u8> = self.start.bytes().iter().copied().chain([0, 0]).chain(moves).collect();
        let checksum = crc32fast::hash(&line);
        let mut select =
            db.prepare_cached(&format!("SELECT {HEADER} FROM games WHERE checksum = ? AND line = ?"))?;
        let mut twins: Vec<FoundGame> =
            select.query_map(params![checksum, line], FoundGame::from_row)?.collect::<Result<_, _>>()?;
        twins.retain(|twin| twin.joined(&self.header).is_some());
        let twin =
            twins.iter().find(|&twin| twin.joined(&self.header).as_ref() == Some(twin)).or(twins.first());
        let header = twin.and_then(|twin| twin.joined(&self.header)).unwrap_or(self.header);
        let mut id = header.id;
        if twin != Some(&header) {
            let FoundGame { names: [black, white], event, round, date, outcome, .. } = &header;
            let (known_id, outcome) = (twin.map(|twin| twin.id), outcome_number(*outcome));
            let mut insert = db.prepare_cached("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
            id = insert
                .insert(params![known_id, line, checksum, black, white, event, round, date, outcome])?
                .try_into()?;
        }
        let sgf = if twin.is_some() { records::joined(records::load(db, id)?, self.sgf)? } else { self.sgf };
        db.prepare_cached("REPLACE INTO records VALUES (?, ?)")?.execute(params![id, sgf])?;
        if twin.is_none_or(|twin| twin.outcome != header.outcome) {
            let mut images = Images::of(&self.start.setup()?);
            for made in self.moves.into_iter().chain([Move::Pass]) {
                let position = images.canonical();
                let next = made.point().map(|point| position.store(point));
                visits.push((position.key, Visit { game: id, outcome: header.outcome, next }));
                images.make(made);
            }
        }
        Ok(twin.is_none())
    }
}

/// The record as it was added, with whatever other copies of the game told.
pub(super) fn load_record(db: &Connection, id: u32) -> Result<(FoundGame, Record)> {
    let header = FoundGame::load(db, id)?;
    let sgf = records::load(db, id)?;
    let mut record = Record::from_sgf(&sgf).with_context(|| format!("it is damaged: game {id}"))?;
    let told = FoundGame::of(&record, None);
    record.names.clone_from(&header.names);
    record.result = record.result.or(header.outcome);
    if told.event.is_empty() {
        record.add_property("EV", &header.event);
    }
    if let Some(year) = header.year.filter(|_| record.property("DT").is_none()) {
        record.add_property("DT", &year.to_string());
    }
    Ok((header, record))
}

impl Book {
    /// A game's record, and after how many moves it reaches the position or a mirror image of it.
    pub fn game_at(&self, id: u32, setup: &Setup) -> Result<(Record, usize)> {
        let record = self.reading(|db| load_record(db, id))?.1;
        let (game, wanted) = (legal_part(&record)?, Canonical::of(setup).key);
        let mut images = Images::of(game.start());
        let place = game.moves().iter().position(|&made| {
            let is_there = images.canonical().key == wanted;
            images.make(made);
            is_there
        });
        Ok((record, place.unwrap_or(game.moves().len())))
    }

    /// Hands over the record of each game that reached the position, in the order of adding. Returns their number.
    pub fn each_game(
        &self,
        setup: &Setup,
        filter: &Filter,
        mut take: impl FnMut(Record) -> Result<()>,
    ) -> Result<usize> {
        let visits = self.reading(|db| filter.visits(db, &Canonical::of(setup).key, setup))?;
        visits.iter().rev().try_for_each(|visit| take(self.reading(|db| load_record(db, visit.game))?.1))?;
        Ok(visits.len())
    }
}
