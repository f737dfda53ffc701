//! All that the book knows of one position, with the points as the caller's board has them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use rusqlite::Connection;
use serde::Serialize;

use super::analysis::{Analysis, Node, Value};
use super::book::Book;
use super::fork::{Child, Fork};
use super::games::{Filter, FoundGame};
use super::key::{Canonical, successors};
use super::notes::Notes;
use super::visits::{Tally, Visit};
use crate::eval::Score;
use crate::game::{Color, Game, Point, Rule, Setup, Size};

/// A position's analysis and notes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub analysis: Option<Analysis>,
    /// There is one wherever there is an analysis.
    pub value: Option<Value>,
    pub notes: Notes,
}

impl Entry {
    pub(super) fn load(db: &Connection, position: &Canonical, size: Size) -> Result<Option<Entry>> {
        let (node, notes) = (Node::load(db, &position.key, size)?, Notes::load(db, position, size)?);
        let is_known = node.is_some() || notes.is_some();
        let value = node.as_ref().map(|node| node.value);
        let analysis =
            node.map(|node| Analysis { line: position.restore_line(&node.analysis.line), ..node.analysis });
        Ok(is_known.then(|| Entry { analysis, value, notes: notes.unwrap_or_default() }))
    }
}

/// A legal move that was played in a game, or that leads to a position with an entry.
#[derive(Clone, Debug, PartialEq)]
pub struct BookMove {
    pub point: Point,
    /// The points that are the same move, `point` first.
    pub mirrors: Vec<Point>,
    /// Of the position after the move.
    pub entry: Option<Entry>,
    /// Of the games that played it here.
    pub tally: Tally,
    /// Its value rests on less search than this position's own, and ranks it no higher than an unrated move.
    pub is_shallow: bool,
}

impl BookMove {
    /// Sente's own value of the move, to the side that makes it.
    pub fn score(&self) -> Option<Score> {
        Some(self.entry.as_ref()?.value?.of_move())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub entry: Option<Entry>,
    /// Those with a value by that, and then the rest by their games.
    pub moves: Vec<BookMove>,
    /// Of the games that reached the position, by any order of moves.
    pub tally: Tally,
    /// The first few of them, from the one that was added last.
    pub games: Vec<FoundGame>,
    /// After four stones of renju.
    pub fifth_moves: Option<FifthMoves>,
}

/// What Soosyrv and Taraguchi players prepare. Mirror images count once, as they do in those rules.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct FifthMoves {
    /// How many moves have a value, once the position itself has been searched.
    pub ranked: usize,
    /// So many of those give black at least [`FifthMoves::PLAYABLE`].
    pub playable: usize,
    /// Whether the search has found that no other move is playable.
    pub is_complete: bool,
}

impl FifthMoves {
    /// The least winning chance of a move that is called playable.
    pub const PLAYABLE: f32 = 0.4;
    /// How many are ranked unless the user says otherwise: Taraguchi's ten, and two more.
    pub const USUAL_COUNT: usize = 12;

    pub fn are_due(setup: &Setup) -> bool {
        let count = |color| setup.stones().filter(|&(_, owner)| owner == color).count();
        setup.rule() == Rule::Renju && setup.turn() == Color::Black && Color::BOTH.map(count) == [2, 2]
    }

    fn of(fork: Option<&Fork>) -> FifthMoves {
        let is_playable = |score: Score| score.winning_chance() >= FifthMoves::PLAYABLE;
        let children = fork.map_or(&[][..], |fork| &fork.children);
        // A shallow search can be far out, about the move that it found and about the rest.
        let is_open = |child: &Child| {
            !child.is_trusted && child.node.value.of_move().winning_chance() >= FifthMoves::PLAYABLE / 4.0
        };
        FifthMoves {
            ranked: children.len(),
            playable: children.iter().filter(|child| is_playable(child.score)).count(),
            is_complete: fork.and_then(|fork| fork.node.others).is_some_and(|bound| !is_playable(bound))
                && !children.iter().any(is_open),
        }
    }
}

/// The moves of these visits, and those that lead to an entry, in the order of [`Page::moves`]. A caller who knows that
/// no next position has an entry need not pass `successors`.
pub(super) fn book_moves(
    db: &Connection,
    game: &Game,
    fork: Option<&Fork>,
    visits: &[Visit],
    successors: impl Iterator<Item = (Point, Canonical)>,
) -> Result<Vec<BookMove>> {
    let (here, mut known) = (Canonical::of(&game.setup()), BTreeMap::<Point, (Option<Entry>, Tally)>::new());
    for (point, child) in successors {
        known.extend(
            Entry::load(db, &child, game.size())?.map(|entry| (point, (Some(entry), Tally::default()))),
        );
    }
    for (next, outcome) in visits.iter().filter_map(|visit| Some((visit.next?, visit.outcome))) {
        known.entry(here.restore(next)[0]).or_default().1.count(outcome);
    }
    let rated = |point| fork?.children.iter().find(|child| child.point == point);
    let legal = known.into_iter().filter(|&(point, _)| game.check(point).is_ok());
    let mut moves = Vec::from_iter(legal.map(|(point, (entry, tally))| {
        let is_shallow = rated(point).is_some_and(|child| !child.is_trusted);
        BookMove { point, mirrors: here.mirrors(point), entry, tally, is_shallow }
    }));
    moves.sort_by_cached_key(|found| {
        let opinion = found.entry.as_ref().and_then(|entry| entry.notes.opinion.as_ref());
        Reverse((
            rated(found.point).map(|child| child.score).or(found.score()),
            found.tally.games(),
            opinion.map(|opinion| opinion.chance().to_bits()),
        ))
    });
    Ok(moves)
}

impl Book {
    /// The page of a position, with up to `games` of its games.
    pub fn look_up(&self, game: &Game, filter: &Filter, games: usize) -> Result<Page> {
        let (setup, size) = (game.setup(), game.size());
        let here = Canonical::of(&setup);
        self.reading(|db| {
            let (visits, fork) = (filter.visits(db, &here.key, &setup)?, Fork::load(db, game)?);
            let moves = book_moves(db, game, fork.as_ref(), &visits, successors(&setup))?;
            let mut tally = Tally::default();
            visits.iter().for_each(|visit| tally.count(visit.outcome));
            Ok(Page {
                entry: Entry::load(db, &here, size)?,
                fifth_moves: FifthMoves::are_due(&setup).then(|| FifthMoves::of(fork.as_ref())),
                moves,
                tally,
                games: visits
                    .iter()
                    .take(games)
                    .map(|visit| FoundGame::load(db, visit.game))
                    .collect::<Result<_>>()?,
            })
        })
    }

    pub fn entry(&self, setup: &Setup) -> Result<Option<Entry>> {
        self.reading(|db| Entry::load(db, &Canonical::of(setup), setup.size()))
    }
}
