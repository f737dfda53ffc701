//! Carries out commands in order, one reply for each request.

use std::io::Write;

use anyhow::Result;

use super::command::{Command, Owner};
use super::info::Setting;
use super::interpreter::Interpreter;
use super::notation::pair;
use super::stones::Stones;
use crate::game::{Setup, Size};

impl<W: Write> Interpreter<W> {
    pub fn run(&mut self) {
        while let Some(command) = self.next_command().filter(|command| *command != Command::End) {
            let needs_reply = command.needs_reply();
            match self.carry_out(command) {
                Ok(()) => {}
                Err(error) if needs_reply => self.output.line(format!("ERROR {error}")),
                Err(error) => self.complain(error.to_string()),
            }
            if self.output.is_closed {
                break;
            }
        }
    }

    fn carry_out(&mut self, command: Command) -> Result<()> {
        match command {
            // Yixin-Board names the width first, yet its pairs are row, column. To us its board lies on its side.
            Command::Start(size) if self.settings.is_yixin => {
                self.new_game(Stones::new(Size::new(size.height(), size.width())?));
            }
            Command::Start(size) | Command::RectStart(size) => self.new_game(Stones::new(size)),
            Command::Restart => self.new_game(Stones::new(self.stones()?.size)),
            Command::Begin => self.reply_to(self.stones()?.clone())?,
            Command::Turn(point) => {
                let mut stones = self.stones()?.clone();
                stones.add(point, Owner::Opponent)?;
                self.reply_to(stones)?;
            }
            Command::Board(rows) => {
                let stones = self.stones()?.replaced("BOARD", &rows)?;
                self.note_new_position();
                self.reply_to(stones)?;
            }
            Command::Takeback(point) => {
                self.stones_mut()?.remove(point)?;
                self.note_new_position();
                self.output.line("OK");
            }
            Command::Play(point) => {
                self.stones_mut()?.add(point, Owner::Own)?;
                self.may_ponder = false;
                self.output.line(pair(point));
            }
            Command::Opening(rule, rows) => self.answer_opening(rule, &rows)?,
            Command::Yixin(yixin) => self.carry_out_yixin(yixin)?,
            Command::Database(command) => self.pass_to_database(command),
            Command::About => self.output.line(format!(
                r#"name="Sente", version="{}", author="The Sente developers""#,
                env!("CARGO_PKG_VERSION")
            )),
            Command::Info(setting) => {
                self.settings.apply(setting, &mut self.engine);
                if let Setting::Rule(_) | Setting::Threads(_) = setting {
                    self.warm_up();
                }
            }
            Command::Invalid(cause) | Command::Complaint(cause) => anyhow::bail!(cause),
            Command::Unknown(what) => self.output.line(format!("UNKNOWN {what}")),
            Command::Stop | Command::End => self.may_ponder = false,
        }
        Ok(())
    }

    fn new_game(&mut self, stones: Stones) {
        self.stones = Some(stones);
        self.settings.new_game();
        self.note_new_position();
        self.warm_up();
        self.output.line("OK");
    }

    /// Builds the rule's tables and the threads' memory now, in the hope that no clock is running yet.
    fn warm_up(&mut self) {
        if let Some(stones) = &self.stones {
            let setup = Setup::new(self.settings.rule(), stones.size);
            self.think(|engine, _| Some(engine.evaluate(&setup)));
        }
    }

    fn reply_to(&mut self, mut stones: Stones) -> Result<()> {
        stones.to_move = Owner::Own;
        let before = self.setup_of(&stones);
        let point = self.play_best(stones, 1)?;
        self.may_ponder = !before.rule.wins(&before.board, point, before.turn);
        Ok(())
    }
}
