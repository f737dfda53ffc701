//! Sente's own results: the rows of `analyses`.

use std::cmp::Reverse;

use anyhow::Result;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::key::{Key, pack, unpack};
use crate::eval::Score;
use crate::game::{Point, Size};
use crate::search::Report;

/// Sums of nodes stop here. Transpositions are counted once for each way to them, so they can grow without bound.
pub(super) const MOST_NODES: u64 = 1 << 52;

/// What one search found.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// For the side to move.
    pub score: Score,
    pub depth: u32,
    pub nodes: u64,
    /// The checksum of the weights.
    pub network: u32,
    /// The moves that are expected from here, if any.
    pub line: Vec<Point>,
}

impl Analysis {
    pub(super) fn of(report: &Report, network: u32) -> Analysis {
        let line = report.lines()[0].moves().to_vec();
        Analysis { score: report.score(), depth: report.depth(), nodes: report.nodes(), network, line }
    }

    /// Whether it is an estimate from far fewer nodes than these.
    pub(super) fn falls_short_of(&self, nodes: u64) -> bool {
        self.score.plies().is_none() && self.nodes < nodes / 4
    }

    /// A proof outranks any estimate, a short proof a long one, and a deep estimate a shallow one.
    pub(super) fn outranks(&self, other: &Analysis) -> bool {
        let rank =
            |analysis: &Analysis| (analysis.score.plies().map(Reverse), analysis.depth, analysis.nodes);
        rank(self) > rank(other)
    }
}

/// Of a search that left out the `rated` moves: its report if it found another, and the bound on all those others.
pub(super) fn next_best<'a>(report: Option<&'a Report>, rated: &[Point]) -> (Option<&'a Report>, Score) {
    // The engine returns a move that was left out only if there is no other.
    let report = report.filter(|report| !rated.contains(&report.best_move()));
    (report, report.map_or(Score::loss_in(1), Report::score))
}

/// What a position is worth to the side to move, given all that the book knows of the positions after it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    pub score: Score,
    pub depth: u32,
    /// Of the searches here, and below the best move and its close rivals.
    pub nodes: u64,
}

impl Value {
    /// What the move that led here is worth to the side that made it.
    pub fn of_move(self) -> Score {
        (-self.score).nearer(-1)
    }
}

/// A position that has an analysis. `schema.sql` describes the fields.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Node {
    pub analysis: Analysis,
    pub others: Option<Score>,
    pub value: Value,
    /// For a book that is to play black, and white: the least drop-out cost of a search that is open below here.
    pub costs: [Option<u32>; 2],
}

impl Node {
    /// Its value and costs are still to be backed up.
    pub fn new(analysis: Analysis, others: Option<Score>) -> Node {
        Node { analysis, others, value: Value::default(), costs: [None; 2] }
    }

    pub fn load(db: &Connection, key: &Key, size: Size) -> Result<Option<Node>> {
        let mut select = db.prepare_cached("SELECT * FROM analyses WHERE position = ?")?;
        Ok(select.query_row([key], |row| Node::from_row(row, size)).optional()?)
    }

    pub fn save(&self, db: &Connection, key: &Key) -> Result<()> {
        let Node { analysis: Analysis { score, depth, nodes, network, line }, others, value, costs } = self;
        let line: Vec<u8> = line.iter().flat_map(|&point| pack(Some(point))).collect();
        let [nodes, value_nodes] = [*nodes, value.nodes].map(|nodes| nodes.min(MOST_NODES) as i64);
        let mut insert =
            db.prepare_cached("REPLACE INTO analyses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
        insert.execute(params![
            key,
            score,
            depth,
            nodes,
            network,
            line,
            others,
            value.score,
            value.depth,
            value_nodes,
            costs[0],
            costs[1]
        ])?;
        Ok(())
    }

    fn from_row(row: &Row, size: Size) -> rusqlite::Result<Node> {
        let count =
            |column: usize| row.get::<_, i64>(column).map(|nodes| nodes.clamp(0, MOST_NODES as i64) as u64);
        let depth = |column: usize| row.get::<_, u16>(column).map(u32::from);
        let line: Vec<u8> = row.get(5)?;
        let line = line.as_chunks().0.iter().map_while(|&bytes| unpack(bytes, size)).collect();
        Ok(Node {
            analysis: Analysis {
                score: row.get(1)?,
                depth: depth(2)?,
                nodes: count(3)?,
                network: row.get(4)?,
                line,
            },
            others: row.get(6)?,
            value: Value { score: row.get(7)?, depth: depth(8)?, nodes: count(9)? },
            costs: [row.get(10)?, row.get(11)?],
        })
    }
}

impl ToSql for Score {
    fn to_sql(&self, assign: Assign) -> rusqlite::Result<()> {
        self.units().to_sql(assign)
    }
}

impl FromSql for Score {
    fn column_result(value: ValueRef) -> FromSqlResult<Score> {
        let (units, most) = (value.as_i64()?, i64::from(Score::win_in(0).units()));
        let is_score = (-most..=most).contains(&units);
        is_score.then(|| Score::from_bits(units as u16)).ok_or(FromSqlError::OutOfRange(units))
    }
}
