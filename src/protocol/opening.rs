//! Opening rules: `SWAP2BOARD`, its two extensions for renju, and Yixin-Board's swap2.

use std::io::Write;

use anyhow::{Context, Result, anyhow, ensure};

use super::interpreter::Interpreter;
use super::notation::{act_word, opening_command, pair, pairs};
use super::stones::Stones;
use crate::game::{Act, ActError, Color, OpeningRule, Point};
use crate::play::Play;

impl<W: Write> Interpreter<W> {
    /// The rows are the opening so far, and the reply is the engine's whole turn.
    pub(super) fn answer_opening(&mut self, rule: OpeningRule, rows: &[Act]) -> Result<()> {
        let mut play = self.opening(rule, rows)?;
        let (seat, acts) = (play.actor(), self.choose(&play)?);
        acts.iter().try_for_each(|&act| play.act(act))?;
        self.stones = Some(Stones::of(play.game(), play.color_of(seat))?);
        let points: Vec<Point> = acts.iter().filter_map(|act| act.point()).collect();
        self.answer(&[match rule {
            OpeningRule::Swap2 if points.is_empty() => "SWAP".to_owned(),
            OpeningRule::Swap2 => pairs(&points),
            _ => acts.into_iter().map(act_word).collect::<Vec<_>>().join(" "),
        }]);
        Ok(())
    }

    /// Yixin-Board has set the position before, and lays the stones of the reply itself.
    pub(super) fn answer_yixin_swap2(&mut self, expected: usize) -> Result<()> {
        if expected == 0 {
            self.stones = Some(Stones::new(self.stones()?.size));
        }
        let setup = self.setup()?;
        let of =
            |color| setup.stones().filter(move |stone| stone.1 == color).map(|stone| Act::Point(stone.0));
        let mut by_color = Color::BOTH.map(of);
        let rows: Vec<Act> = (0..expected).map_while(|place| by_color[place % 2].next()).collect();
        ensure!(
            rows.len() == expected && setup.stone_count() == expected,
            "this step of swap2 needs {expected} stones on the board"
        );
        let acts = self.choose(&self.opening(OpeningRule::Swap2, &rows)?)?;
        let lines = match acts[0] {
            Act::Take(color) => {
                let question = if expected == 3 { "SWAP1" } else { "SWAP2" };
                vec![format!("MESSAGE SWAP2 {question} {}", if color == Color::Black { "YES" } else { "NO" })]
            }
            _ => (expected + 1..)
                .zip(acts.into_iter().filter_map(Act::point))
                .map(|(number, point)| format!("MESSAGE SWAP2 MOVE{number} {} {}", point.x(), point.y()))
                .collect(),
        };
        self.answer(&lines);
        Ok(())
    }

    fn opening(&self, rule: OpeningRule, rows: &[Act]) -> Result<Play> {
        let (name, is_swap2) = (opening_command(rule), rule == OpeningRule::Swap2);
        ensure!(
            !is_swap2 || matches!(rows.len(), 0 | 3 | 5),
            "{name} needs 0, 3 or 5 stones, not {}",
            rows.len()
        );
        let mut play =
            Play::with_opening(rule, self.settings.rule(), self.stones()?.size)?.with_draw_limit(None);
        for (row, &act) in (1..).zip(rows) {
            // Swap2's rows are only stones, so a fourth implies the choice to lay two more.
            if is_swap2 && row == 4 {
                play.act(Act::TwoMore)?;
            }
            play.act(act).map_err(|error| match (error, act) {
                (ActError::Illegal(cause), Act::Point(point)) => {
                    anyhow!("{name} row {row}: {} is {cause}", pair(point))
                }
                _ => anyhow!("{name} row {row}: {error}"),
            })?;
        }
        ensure!(play.due().is_some(), "{name}: the opening is over, so send BOARD");
        Ok(play)
    }

    fn choose(&mut self, play: &Play) -> Result<Vec<Act>> {
        if self.settings.is_repeatable() {
            self.engine.clear();
        }
        self.settings.seed(&mut self.engine);
        let (level, limits) = (self.settings.level(), self.limits());
        self.think(|engine, monitor| Some(engine.choose(play, level, &limits, monitor)))
            .context("the search failed")
    }
}
