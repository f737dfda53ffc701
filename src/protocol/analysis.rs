//! Swap2, and the commands with which Yixin-Board analyses.

use std::io::Write;

use anyhow::{Context, Result, ensure};

use super::command::{Analysis, Field};
use super::output::pairs;
use super::session::Session;
use crate::engine::{Engine, Swap2};
use crate::eval::Score;
use crate::game::{Point, Setup};

/// Yixin-Board offers table sizes up to two to this power, in KiB.
const MAX_TABLE_EXPONENT: u32 = 22;

impl<W: Write> Session<W> {
    pub(super) fn analyse(&mut self, analysis: Analysis) -> Result<()> {
        match analysis {
            Analysis::ShowInfo => {
                self.settings.is_yixin = true;
                self.output.line(format!("MESSAGE INFO MAX_THREAD_NUM {}", Engine::MAX_THREADS));
                self.output.line(format!("MESSAGE INFO MAX_HASH_SIZE {MAX_TABLE_EXPONENT}"));
            }
            Analysis::SetBoard(rows) => {
                self.stones =
                    Some(self.stones()?.replaced(&rows).map_err(|error| anyhow::anyhow!("YXBOARD {error}"))?);
                self.is_new_position = true;
            }
            Analysis::BestLines(count) => self.play_best(self.stones()?.clone(), count - 1)?,
            Analysis::ShowForbidden => {
                let Setup { rule, board, turn, .. } = self.setup()?;
                let points = rule
                    .forbidden_points(&board, turn)
                    .into_iter()
                    .map(|point| format!("{:02}{:02}", point.x(), point.y()));
                self.output.line(format!("FORBID {}.", points.collect::<String>()));
            }
            Analysis::Block(points) => {
                self.blocked.extend(points);
                self.blocked.sort();
                self.blocked.dedup();
            }
            Analysis::Unblock(points) => self.blocked.retain(|point| !points.contains(point)),
            Analysis::UnblockAll => self.blocked.clear(),
            Analysis::ClearTable => self.engine.forget(),
            Analysis::Balance { stones, target } => self.balance(stones, Score::estimate(target))?,
            Analysis::Swap2Step(stones) => self.swap2_step(stones)?,
        }
        Ok(())
    }

    fn setup(&self) -> Result<Setup> {
        Ok(self.stones()?.setup(self.settings.rule()))
    }

    fn balance(&mut self, count: usize, target: Score) -> Result<()> {
        let (setup, limits) = (self.setup()?, self.limits(self.stones()?.count()));
        let balanced =
            self.think(|engine, monitor| engine.balance(&setup, count, target, &limits, monitor)).flatten();
        let points = balanced.context("there is no move that keeps the game going")?;
        self.place(&points)?;
        self.answer(&pairs(&points));
        Ok(())
    }

    /// Adds stones of alternating colours, starting with the side to move.
    fn place(&mut self, points: &[Point]) -> Result<()> {
        let stones = self.stones_mut()?;
        points.iter().try_for_each(|&point| stones.add(point, stones.to_move))
    }

    pub(super) fn swap2(&mut self, points: &[Point]) -> Result<()> {
        ensure!(matches!(points.len(), 0 | 3 | 5), "SWAP2BOARD needs 0, 3 or 5 stones, not {}", points.len());
        let field = |place: usize| if place % 2 == points.len() % 2 { Field::Own } else { Field::Opponent };
        let rows: Vec<_> = points.iter().enumerate().map(|(place, &point)| (point, field(place))).collect();
        self.stones =
            Some(self.stones()?.replaced(&rows).map_err(|error| anyhow::anyhow!("SWAP2BOARD {error}"))?);
        match self.choose_swap2()? {
            Swap2::TakeBlack => {
                self.stones_mut()?.change_sides();
                self.answer("SWAP");
            }
            Swap2::Place(points) => {
                self.place(&points)?;
                self.answer(&pairs(&points));
            }
        }
        Ok(())
    }

    fn swap2_step(&mut self, expected: usize) -> Result<()> {
        let size = self.stones()?.size();
        if expected == 0 {
            self.stones = Some(super::stones::Stones::new(size));
        }
        ensure!(
            self.stones()?.count() == expected,
            "this step of swap2 needs {expected} stones on the board"
        );
        let question = if expected == 3 { "SWAP1" } else { "SWAP2" };
        let lines = match self.choose_swap2()? {
            Swap2::TakeBlack => vec![format!("MESSAGE SWAP2 {question} YES")],
            Swap2::Place(points) if points.len() == 1 => vec![format!("MESSAGE SWAP2 {question} NO")],
            Swap2::Place(points) => (expected + 1..)
                .zip(points)
                .map(|(number, point)| format!("MESSAGE SWAP2 MOVE{number} {} {}", point.x(), point.y()))
                .collect(),
        };
        lines.iter().for_each(|line| self.answer(line));
        Ok(())
    }

    fn choose_swap2(&mut self) -> Result<Swap2> {
        let (setup, limits) = (self.setup()?, self.limits(0));
        let mut rng = self.settings.next_rng();
        self.think(|engine, monitor| engine.swap2(&setup, &mut rng, &limits, monitor))
            .flatten()
            .context("the search failed")
    }
}
