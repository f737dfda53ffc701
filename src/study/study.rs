//! A record, and the place in it that is being looked at.

use std::iter::successors;

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::game::{Game, Move, Rows};
use crate::play::Play;
use crate::record::{MAX_LINE, MAX_MOVES, Record, RecordNode, Replayed};

/// A step through a record.
#[derive(Clone, Copy, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Toward {
    First,
    Back,
    Next,
    Last,
    /// To the variation before this one, at the nearest fork.
    Above,
    Below,
}

/// A place is named by the moves that lead to it, which holds through every edit and restart.
pub struct Study {
    record: Record,
    /// Whether the record is of a game, whose main line no trial may lengthen. In a free study, moves simply go on.
    pub is_played: bool,
    cursor: Vec<Move>,
    here: Replayed,
    /// Whether the record has been edited since this was last cleared.
    pub is_changed: bool,
}

impl Study {
    /// Starts before the first move. A record with moves, players or a result is taken to be of a game.
    pub fn new(record: Record) -> Result<Study> {
        let here = record.root().replay()?;
        let is_played = record.root().first_child().is_some()
            || record.result.is_some()
            || record.names.iter().any(|name| !name.is_empty());
        Ok(Study { record, is_played, cursor: Vec::new(), here, is_changed: false })
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn edit(&mut self) -> &mut Record {
        self.is_changed = true;
        &mut self.record
    }

    pub fn cursor(&self) -> &[Move] {
        &self.cursor
    }

    pub fn here(&self) -> &Replayed {
        &self.here
    }

    pub fn game(&self) -> &Game {
        &self.here.game
    }

    /// Whether no move can follow the cursor.
    pub fn is_over(&self) -> bool {
        self.here.game.outcome().is_some() || self.here.foul().is_some()
    }

    pub fn node(&self) -> RecordNode<'_> {
        self.record.find(&self.cursor).unwrap_or(self.record.root())
    }

    /// The end of the line that runs through the cursor.
    pub fn line_end(&self) -> RecordNode<'_> {
        successors(Some(self.node()), |node| node.next_in_line()).last().unwrap_or(self.node())
    }

    /// Where the cursor's line left the main line, if it has.
    pub fn fork(&self) -> Option<&[Move]> {
        let shared =
            self.record.main_line().zip(&self.cursor).take_while(|(node, made)| node.made() == Some(**made));
        Some(&self.cursor[..shared.count()]).filter(|fork| fork.len() < self.cursor.len())
    }

    /// A file's variations are not checked when it is read, so one may be refused here.
    pub fn go_to(&mut self, moves: &[Move], rows: Rows) -> Result<()> {
        let node = self.record.find(moves).context("that move is no longer in the game")?;
        self.here = node.replay().map_err(|error| anyhow!(error.describe(rows, self.game().size())))?;
        self.cursor = moves.to_vec();
        Ok(())
    }

    /// Where a step leads, if anywhere.
    pub fn toward(&self, direction: Toward) -> Option<Vec<Move>> {
        let beside = |offset: isize| {
            let is_fork = |node: RecordNode| node.is_end() || node.children().count() > 1;
            let mut way_back = successors(Some(self.node()), |node| node.parent());
            let branch = way_back.find(|node| node.parent().is_some_and(is_fork))?;
            // At the end of a game, the choice that was made is to stop.
            let fork = branch.parent()?;
            let siblings: Vec<_> = fork.is_end().then_some(fork).into_iter().chain(fork.children()).collect();
            let place = siblings.iter().position(|sibling| sibling.id() == branch.id())?;
            siblings.get(place.checked_add_signed(offset)?).copied()
        };
        let node = match direction {
            Toward::First => Some(self.record.root()),
            Toward::Back => self.node().parent(),
            Toward::Next => self.node().next_in_line(),
            Toward::Last => Some(self.line_end()),
            Toward::Above => beside(-1),
            Toward::Below if self.node().is_end() => self.node().first_child(),
            Toward::Below => beside(1),
        };
        node.map(RecordNode::moves)
    }

    /// Follows a move, which starts a variation if it is new.
    pub fn play(&mut self, made: Move, rows: Rows) -> Result<()> {
        ensure!(!self.is_over(), "the game is over here");
        let legal = self.game().clone().make(made);
        legal.map_err(|cause| anyhow!("{} is {cause}", made.name(rows, self.game().size())))?;
        let moves = [&self.cursor[..], &[made]].concat();
        self.add(&moves)?;
        self.go_to(&moves, rows)
    }

    /// Adds these moves, unless they are there already.
    pub fn add(&mut self, moves: &[Move]) -> Result<()> {
        ensure!(moves.len() <= MAX_LINE, "a line of play cannot be longer");
        if self.record.find(moves).is_some() {
            return Ok(());
        }
        ensure!(
            self.record.nodes().nth(MAX_MOVES - moves.len()).is_none(),
            "a record cannot have more moves"
        );
        if self.is_played {
            self.edit().add_variation(moves);
        } else {
            self.edit().add_line(moves);
        }
        Ok(())
    }

    /// Makes this the game that was played. It is the main line too, unless another has been promoted.
    pub fn set_game(&mut self, play: &Play) {
        let mut lines = self.record.lines();
        let moves = play.game().moves().to_vec();
        if lines.main == lines.played {
            lines.main.clone_from(&moves);
        }
        lines.played = moves;
        lines.set_ending(play.ending());
        play.write_header(self.edit());
        self.record.set_lines(lines);
    }

    pub fn comment(&mut self, moves: &[Move], text: &str) -> Result<()> {
        if self.record.find(moves).context("that move is no longer in the game")?.comment() != text {
            self.edit().add_line(moves).set_comment(text);
        }
        Ok(())
    }

    /// Cuts off the move at the cursor with all that follows it. No trial takes the place of a game's own moves, and a
    /// game that is cut short has no result.
    pub fn delete(&mut self, rows: Rows) -> Result<()> {
        let doomed = self.cursor.clone();
        let (_, before) = doomed.split_last().context("there is no move to delete")?;
        self.go_to(before, rows)?;
        let mut lines = self.record.lines();
        self.edit().remove_line(&doomed);
        if !self.is_played {
            return Ok(());
        }
        if lines.played.starts_with(&doomed) {
            lines.played = before.to_vec();
            lines.set_ending(None);
        }
        if lines.main.starts_with(&doomed) {
            lines.main =
                if lines.played.starts_with(before) { lines.played.clone() } else { before.to_vec() };
        }
        self.record.set_lines(lines);
        Ok(())
    }

    /// Whether the cursor is in a variation, or at the end of a game that a promoted line goes on from.
    pub fn can_promote(&self) -> bool {
        let lines = self.record.lines();
        self.fork().is_some() || lines.played == self.cursor && lines.played != lines.main
    }

    /// Makes the cursor's line the main one. Any move of the game that was played stands for the whole of it.
    pub fn promote(&mut self) {
        if !self.can_promote() {
            return;
        }
        let mut lines = self.record.lines();
        let is_in_game = lines.played.starts_with(&self.cursor);
        lines.main = if is_in_game { lines.played.clone() } else { self.line_end().moves() };
        if !self.is_played {
            lines.played.clone_from(&lines.main);
        }
        self.edit().set_lines(lines);
    }
}
