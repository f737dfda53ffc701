//! The commands with which Yixin-Board analyses.

use std::io::Write;

use anyhow::{Context, Result};

use super::command::YixinCommand;
use super::interpreter::Interpreter;
use super::notation::pairs;
use crate::engine::{Engine, balancing_moves};
use crate::eval::Score;
use crate::game::Setup;

/// Yixin-Board offers table sizes up to two to this power, in KiB.
const MAX_TABLE_EXPONENT: u32 = 22;

impl<W: Write> Interpreter<W> {
    pub(super) fn carry_out_yixin(&mut self, yixin: YixinCommand) -> Result<()> {
        match yixin {
            YixinCommand::ShowInfo => {
                self.settings.is_yixin = true;
                self.output.line(format!("MESSAGE INFO MAX_THREAD_NUM {}", Engine::MAX_THREADS));
                self.output.line(format!("MESSAGE INFO MAX_HASH_SIZE {MAX_TABLE_EXPONENT}"));
            }
            YixinCommand::SetBoard(rows) => {
                self.stones = Some(self.stones()?.replaced("YXBOARD", &rows)?);
                self.note_new_position();
            }
            YixinCommand::BestLines(count) => _ = self.play_best(self.stones()?.clone(), count)?,
            YixinCommand::ShowForbidden => {
                let Setup { rule, board, turn, .. } = self.setup()?;
                let fouls = board.empty_points().filter(|&point| rule.foul(&board, point, turn).is_some());
                let points = fouls.map(|point| format!("{:02}{:02}", point.x(), point.y()));
                self.output.line(format!("FORBID {}.", points.collect::<String>()));
            }
            YixinCommand::Block(points) => self.blocked.extend(points),
            YixinCommand::Unblock(points) => self.blocked.retain(|point| !points.contains(point)),
            YixinCommand::UnblockAll => self.blocked.clear(),
            YixinCommand::ClearTable => self.engine.clear(),
            YixinCommand::Balance { stones, target } => self.balance(stones, Score::estimate(target))?,
            YixinCommand::Swap2Step(stones) => self.answer_yixin_swap2(stones)?,
        }
        Ok(())
    }

    fn balance(&mut self, count: usize, target: Score) -> Result<()> {
        let (setup, limits) = (self.setup()?, self.limits());
        self.forget_if_repeatable();
        let balanced =
            self.think(|engine, monitor| balancing_moves(engine, &setup, count, target, &limits, monitor));
        let points = balanced.context("there is no move that keeps the game going")?;
        let stones = self.stones_mut()?;
        points.iter().try_for_each(|&point| stones.add(point, stones.to_move))?;
        self.answer(&[pairs(&points)]);
        Ok(())
    }
}
