//! Which games reached a position, and what they played there.
//!
//! One sorted index of millions of positions would be written all over again for each batch of games. So it is kept in
//! sorted runs, as in a log-structured merge tree: a batch is written once, in order, and a query asks every run.

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension, params};
use serde::Serialize;

use super::key::{Key, pack, unpack};
use crate::game::{Color, Outcome, Point, Size};

/// About how many visits a run holds, and so how many are worth collecting before they are written.
pub(super) const RUN_LENGTH: usize = 1_000_000;
/// In the order of their numbers in the file.
pub(super) const OUTCOMES: [Option<Outcome>; 4] =
    [None, Some(Outcome::Win(Color::Black)), Some(Outcome::Win(Color::White)), Some(Outcome::Draw)];

pub(super) fn outcome_number(outcome: Option<Outcome>) -> u8 {
    OUTCOMES.iter().position(|&known| known == outcome).unwrap_or(0) as u8
}

/// How some games ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Tally {
    pub black: u32,
    pub white: u32,
    pub draws: u32,
    pub unknown: u32,
}

impl Tally {
    pub fn games(self) -> u32 {
        self.black + self.white + self.draws + self.unknown
    }

    pub(super) fn count(&mut self, outcome: Option<Outcome>) {
        *match outcome {
            Some(Outcome::Win(Color::Black)) => &mut self.black,
            Some(Outcome::Win(Color::White)) => &mut self.white,
            Some(Outcome::Draw) => &mut self.draws,
            None => &mut self.unknown,
        } += 1;
    }
}

/// One game in one position. The outcome is repeated here, so that a tally reads no other table.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub game: u32,
    pub outcome: Option<Outcome>,
    /// As it is stored. There is none after a pass, or at the end.
    pub next: Option<Point>,
}

impl Visit {
    fn to_bytes(self) -> [u8; 7] {
        let ([a, b, c, d], [x, y]) = (self.game.to_le_bytes(), pack(self.next));
        [a, b, c, d, outcome_number(self.outcome), x, y]
    }

    fn from_bytes([a, b, c, d, outcome, x, y]: [u8; 7], size: Size) -> Visit {
        let outcome = OUTCOMES[usize::from(outcome) % OUTCOMES.len()];
        Visit { game: u32::from_le_bytes([a, b, c, d]), outcome, next: unpack([x, y], size) }
    }
}

/// The visits to a position, the game that was added last first. A game's later visit replaces its earlier one.
pub(super) fn load(db: &Connection, key: &Key, size: Size) -> Result<Vec<Visit>> {
    let mut select = db.prepare_cached(
        "SELECT games FROM runs CROSS JOIN visits ON run = id AND position = ? ORDER BY id",
    )?;
    let (mut rows, mut visits) = (select.query([key])?, Vec::new());
    while let Some(row) = rows.next()? {
        let games: Vec<u8> = row.get(0)?;
        visits.extend(games.as_chunks().0.iter().map(|&bytes| Visit::from_bytes(bytes, size)));
    }
    visits.sort_by_key(|visit| visit.game);
    visits.reverse();
    visits.dedup_by_key(|visit| visit.game);
    Ok(visits)
}

/// A few visits join the last run, and many begin a new one.
pub(super) fn save(db: &Connection, mut visits: Vec<(Key, Visit)>) -> Result<()> {
    if visits.is_empty() {
        return Ok(());
    }
    let count = visits.len() as i64;
    let last: Option<(i64, i64)> =
        db.query_row("SELECT * FROM runs ORDER BY id DESC LIMIT 1", [], |row| row.try_into()).optional()?;
    let (run, total) = match last {
        Some((run, held)) if held <= RUN_LENGTH as i64 - count => (run, held + count),
        _ => (last.map_or(1, |(run, _)| run.saturating_add(1)), count),
    };
    db.execute("REPLACE INTO runs VALUES (?, ?)", [run, total])?;
    let mut insert = db.prepare_cached(
        "INSERT INTO visits VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET games = CAST(games || excluded.games AS BLOB)",
    )?;
    visits.sort_by(|(one, _), (other, _)| one.cmp(other));
    for same in visits.chunk_by(|(one, _), (other, _)| one == other) {
        let games: Vec<u8> = same.iter().flat_map(|(_, visit)| visit.to_bytes()).collect();
        insert.execute(params![run, same[0].0, games])?;
    }
    Ok(())
}
