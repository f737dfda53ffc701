//! Swap2, as `SWAP2BOARD` asks for it and as Yixin-Board does.

use std::io::Write;

use anyhow::{Context, Result, ensure};

use super::command::Field;
use super::notation::pairs;
use super::session::Session;
use super::stones::Stones;
use crate::engine::{Swap2Reply, swap2};
use crate::game::Point;

impl<W: Write> Session<W> {
    pub(super) fn swap2(&mut self, points: &[Point]) -> Result<()> {
        ensure!(matches!(points.len(), 0 | 3 | 5), "SWAP2BOARD needs 0, 3 or 5 stones, not {}", points.len());
        let field = |place: usize| if place % 2 == points.len() % 2 { Field::Own } else { Field::Opponent };
        let rows: Vec<_> = points.iter().enumerate().map(|(place, &point)| (point, field(place))).collect();
        self.stones =
            Some(self.stones()?.replaced(&rows).map_err(|error| anyhow::anyhow!("SWAP2BOARD {error}"))?);
        match self.choose_swap2()? {
            Swap2Reply::TakeBlack => {
                self.stones_mut()?.change_sides();
                self.answer(&["SWAP".into()]);
            }
            Swap2Reply::Place(points) => {
                self.place(&points)?;
                self.answer(&[pairs(&points)]);
            }
        }
        Ok(())
    }

    pub(super) fn swap2_step(&mut self, expected: usize) -> Result<()> {
        let size = self.stones()?.size();
        if expected == 0 {
            self.stones = Some(Stones::new(size));
        }
        ensure!(
            self.stones()?.count() == expected,
            "this step of swap2 needs {expected} stones on the board"
        );
        let question = if expected == 3 { "SWAP1" } else { "SWAP2" };
        let lines = match self.choose_swap2()? {
            Swap2Reply::TakeBlack => vec![format!("MESSAGE SWAP2 {question} YES")],
            Swap2Reply::Place(points) if points.len() == 1 => vec![format!("MESSAGE SWAP2 {question} NO")],
            Swap2Reply::Place(points) => (expected + 1..)
                .zip(points)
                .map(|(number, point)| format!("MESSAGE SWAP2 MOVE{number} {} {}", point.x(), point.y()))
                .collect(),
        };
        self.answer(&lines);
        Ok(())
    }

    fn choose_swap2(&mut self) -> Result<Swap2Reply> {
        let (setup, limits) = (self.setup()?, self.limits());
        if self.settings.is_repeatable() {
            self.engine.clear();
        }
        self.settings.seed(&mut self.engine);
        self.think(|engine, monitor| swap2(engine, &setup, &limits, monitor)).context("the search failed")
    }
}
