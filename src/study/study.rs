//! A record, and the place in it that is being looked at.

use std::iter::successors;

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::game::{Game, Move, Rows};
use crate::record::{MAX_LINE, Record, RecordNode, RecordNodeMut, Replayed};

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
#[derive(Clone)]
pub struct Study {
    record: Record,
    cursor: Vec<Move>,
    here: Replayed,
    /// Whether the record has changed since [`Study::take_change`].
    is_changed: bool,
}

impl Study {
    /// Starts before the first move.
    pub fn new(record: Record) -> Result<Study> {
        let here = record.root().replay()?;
        Ok(Study { record, cursor: Vec::new(), here, is_changed: true })
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn edit(&mut self) -> &mut Record {
        self.is_changed = true;
        &mut self.record
    }

    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.is_changed)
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

    /// The nodes from the cursor back to the root.
    pub fn way_back(&self) -> impl Iterator<Item = RecordNode<'_>> {
        successors(Some(self.node()), |node| node.parent())
    }

    /// The end of the line that runs through the cursor.
    pub fn line_end(&self) -> RecordNode<'_> {
        successors(Some(self.node()), |node| node.first_child()).last().unwrap_or(self.node())
    }

    /// Where the cursor's line left the main line, if it has.
    pub fn fork(&self) -> Option<RecordNode<'_>> {
        let is_variation = |node: &RecordNode| {
            node.parent().and_then(RecordNode::first_child).is_some_and(|first| first.id() != node.id())
        };
        self.way_back().filter(is_variation).last()?.parent()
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
            let branch =
                self.way_back().find(|node| node.parent().is_some_and(|fork| fork.children().count() > 1))?;
            let siblings: Vec<_> = branch.parent()?.children().collect();
            let place = siblings.iter().position(|sibling| sibling.id() == branch.id())?;
            siblings.get(place.checked_add_signed(offset)?).copied()
        };
        let node = match direction {
            Toward::First => Some(self.record.root()),
            Toward::Back => self.node().parent(),
            Toward::Next => self.node().first_child(),
            Toward::Last => Some(self.line_end()),
            Toward::Above => beside(-1),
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
        if self.record.find(moves).is_none() {
            self.edit().add_line(moves);
        }
        Ok(())
    }

    pub fn write_on(&mut self, moves: &[Move]) -> Result<RecordNodeMut<'_>> {
        self.record.find(moves).context("that move is no longer in the game")?;
        Ok(self.edit().add_line(moves))
    }

    /// Cuts off the move at the cursor with all that follows it.
    pub fn delete(&mut self, rows: Rows) -> Result<()> {
        let doomed = self.cursor.clone();
        let was_main = self.fork().is_none();
        self.go_to(doomed.split_last().context("there is no move to delete")?.1, rows)?;
        self.edit().remove_line(&doomed);
        if was_main {
            self.record.result = None;
        }
        Ok(())
    }

    /// Makes the cursor's line the main one. The stated result was about the old one.
    pub fn promote(&mut self) {
        if self.fork().is_some() {
            self.is_changed = true;
            self.record.promote_line(&self.cursor);
            self.record.result = None;
        }
    }
}
