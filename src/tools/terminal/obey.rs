//! What each of the person's commands does.

use std::path::Path;

use anyhow::Result;

use super::Player;
use super::terminal_game::{Next, TerminalGame};
use super::typed::{HELP, Typed, parse};
use crate::engine::{Engine, Level};
use crate::game::{Act, ActError, Due, IllegalMove};
use crate::record::capitalised;
use crate::tools::opponents::PeerMessage;
use crate::tools::prompt::confirm_replacing;

impl TerminalGame {
    pub(super) fn ask_for_act(&mut self) -> Result<Next> {
        let color = self.play.color_of(self.play.actor());
        let task = match self.play.due() {
            None => "move (or help)".to_owned(),
            Some(due @ Due::Choice { .. }) => {
                format!("{due} ({})", self.words(&self.play.legal_acts()).replace(' ', ", "))
            }
            Some(due) => format!("{due} (or help)"),
        };
        self.converse(&format!("{} {} to {task}:", capitalised(color), self.dialogue.screen.stone(color)))
    }

    /// Reads one line from the person at the keyboard and acts on it.
    pub(super) fn converse(&mut self, prompt: &str) -> Result<Next> {
        let (is_over, is_remote) = (self.play.ending().is_some(), self.is_remote());
        let (rows, size) = (self.dialogue.screen.rows, self.game().size());
        Ok(match self.dialogue.ask(prompt).map_or(Typed::Quit, |line| parse(&line, rows, size)) {
            Typed::Quit => Next::Quit,
            Typed::No if is_over => Next::Quit,
            Typed::Yes if is_over => Next::NewGame,
            Typed::Blank => Next::AskAgain,
            Typed::Help => {
                self.dialogue.tell_at_length(HELP);
                Next::AskAgain
            }
            Typed::Save(path) => self.save(&path),
            Typed::Undo(_) | Typed::Redo(_) if is_remote => {
                self.reply("Moves cannot be taken back in a network game.")
            }
            Typed::New if is_remote => self.reply("A connection lasts for one game. You can resign or quit."),
            Typed::Act(Act::Pass) if is_remote => self.reply("A network game has no passes."),
            Typed::New => Next::NewGame,
            Typed::Undo(count) => self.undo(count),
            Typed::Redo(count) => self.redo(count),
            Typed::Level(number) => self.level(number),
            _ if is_over => self.reply("The game is over. Answer y or n, or use undo or save."),
            Typed::Hint => {
                let acts = Engine::new().choose(&self.play, Level::FULL, &self.limits, &mut ());
                self.reply(&format!("Hint: {}", self.words(&acts)))
            }
            Typed::Resign => {
                self.play.resign(self.play.actor())?;
                Next::Redraw
            }
            Typed::Act(act) => self.try_act(act)?,
            Typed::OffBoard => self.off_board(),
            Typed::Yes | Typed::No | Typed::Unreadable => self.unreadable(),
        })
    }

    fn reply(&mut self, text: &str) -> Next {
        self.dialogue.tell(text);
        Next::AskAgain
    }

    fn off_board(&mut self) -> Next {
        self.reply(&format!("That point is off the board, which is {}.", self.game().size()))
    }

    fn unreadable(&mut self) -> Next {
        self.reply("That is unreadable: type a move such as h8 or 8 8, or help.")
    }

    fn try_act(&mut self, act: Act) -> Result<Next> {
        let (mut after, size) = (self.play.clone(), self.game().size());
        match after.act(act) {
            Ok(()) => {}
            Err(ActError::NoOpening) => return Ok(self.unreadable()),
            Err(ActError::Illegal(IllegalMove::OffBoard)) => return Ok(self.off_board()),
            Err(error @ ActError::Illegal(_)) => {
                return Ok(self.reply(&format!("{}.", error.describe(act, self.dialogue.screen.rows, size))));
            }
            Err(error) => return Ok(self.reply(&format!("{}.", capitalised(error)))),
        }
        if let Some(refusal) = self.colour_refusal(after.game()).filter(|_| act == Act::Pass) {
            return Ok(self.reply(&format!("You cannot pass, as {refusal}.")));
        }
        self.play = after;
        if let Act::Point(point) = act {
            self.tell_remote(PeerMessage::Move(point))?;
        }
        Ok(Next::Redraw)
    }

    fn undo(&mut self, count: usize) -> Next {
        let humans = self.humans();
        if (0..count).take_while(|_| self.play.undo(&humans)).count() == 0 {
            return self.reply("There is nothing to take back.");
        }
        if self.fault.take().is_some() {
            self.start_guests();
        }
        Next::Redraw
    }

    fn redo(&mut self, count: usize) -> Next {
        let humans = self.humans();
        match (0..count).take_while(|_| self.play.redo(&humans)).count() {
            0 => self.reply("There is nothing to make again."),
            _ => Next::Redraw,
        }
    }

    fn level(&mut self, number: Option<u8>) -> Next {
        let mut present = None;
        for player in &mut self.players {
            if let Player::Engine(_, level) = player {
                *level = number.and_then(Level::new).unwrap_or(*level);
                present.get_or_insert(level.number());
            }
        }
        match present {
            None => self.reply("Levels are for Sente's own engine, which has no seat in this game."),
            Some(_) if number == present => Next::Redraw,
            Some(level) => {
                self.reply(&format!("The level is {level}. Type level 1 for the weakest, up to level 5."))
            }
        }
    }

    fn save(&mut self, path: &Path) -> Next {
        let saved =
            self.saver.save(path, |path| confirm_replacing(path, |question| self.dialogue.ask(question)));
        self.reply(&saved.unwrap_or_else(|error| format!("Not saved: {error:#}")))
    }
}
