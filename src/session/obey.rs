//! The commands that concern only the table.

use anyhow::{Context, Result, bail, ensure};

use super::command::Command;
use super::draft::Draft;
use super::game_options::GameOptions;
use super::live_game::LiveGame;
use super::settings::Settings;
use super::table::{Mode, Question, Table};
use crate::game::{Act, Move};

impl Table {
    pub fn obey(&mut self, command: Command, settings: Settings) -> Result<()> {
        let Settings { rows, terms, .. } = settings;
        match command {
            Command::Point { point } => self.act(Act::Point(point), rows)?,
            Command::Pass => self.act(Act::Pass, rows)?,
            Command::Choose { step } => self.act(step, rows)?,
            Command::Step { to } => self.step(to, rows)?,
            Command::GoTo { moves } => self.go_to(&moves, rows)?,

            Command::Resume => self.resume(rows)?,
            Command::PlayFromHere { terms } => self.begin(GameOptions { opening: None, ..terms }, rows)?,
            Command::Retry => self.retry(rows)?,
            Command::Hint => {
                self.resume(rows)?;
                self.question = Some(Question::Hint(None));
            }
            Command::Resign => self.change_game(rows, LiveGame::resign)?,

            Command::Study => self.switch_to(Mode::Study),
            Command::MainLine => {
                if let Some(fork) = self.study.fork().map(<[Move]>::to_vec) {
                    self.go_to(&fork, rows)?;
                }
            }
            Command::Promote => self.study.promote(),
            Command::Delete => self.delete(rows)?,

            Command::Review => self.review()?,
            Command::GoToReviewed { place } => {
                let line =
                    self.reviewed.as_ref().and_then(|reviewed| Some(reviewed.moves.get(..place)?.to_vec()));
                self.go_to(&line.context("that move was not reviewed")?, rows)?;
            }
            Command::Solve => {
                ensure!(!self.study.is_over(), "the game is over here");
                self.switch_to(Mode::Study);
                self.question = Some(Question::Solve(None));
            }
            Command::Defend => self.defend(terms, rows)?,
            Command::ShowProof => self.show_proof(rows)?,
            Command::Stop => self.stop(),

            Command::SetUp => self.switch_to(Mode::SetUp(Draft::of(&self.study.game().setup()))),
            Command::Put { point, color } => self.draft()?.toggle(point, color),
            Command::Arrange { turn, rule } => {
                let draft = self.draft()?;
                draft.turn = turn;
                draft.rule = rule;
            }
            Command::Clear => self.draft()?.clear(),

            _ => bail!("that command is not for a table"),
        }
        Ok(())
    }
}
