//! What each of the person's commands does.

use std::path::Path;

use anyhow::Result;

use super::{Sitting, Step};
use crate::engine::{Engine, Level};
use crate::game::{Color, IllegalMove, Move};
use crate::tools::opponents::Message;
use crate::tools::terminal::Seat;
use crate::tools::terminal::command::{HELP, Input, parse};
use crate::tools::terminal::progress::{Loss, title};
use crate::tools::terminal::prompt::confirm_replacing;

impl Sitting<'_> {
    pub(super) fn ask_for_move(&mut self) -> Result<Step> {
        let color = self.game().turn();
        self.converse(&format!("{} {} to move (or help):", title(color), self.dialogue.stone(color)))
    }

    /// Reads one line from the person at the keyboard and acts on it.
    pub(super) fn converse(&mut self, prompt: &str) -> Result<Step> {
        let (is_over, is_remote) = (self.progress.outcome().is_some(), self.is_remote());
        Ok(match self.dialogue.ask(prompt).map_or(Input::Quit, |line| parse(&line)) {
            Input::Quit => Step::Quit,
            Input::No if is_over => Step::Quit,
            Input::Yes if is_over => Step::NewGame,
            Input::Blank => Step::AskAgain,
            Input::Help => {
                self.dialogue.tell_at_length(HELP);
                Step::AskAgain
            }
            Input::Save(path) => self.save(&path),
            Input::Undo(_) | Input::Redo(_) if is_remote => {
                self.reply("Moves cannot be taken back in a network game.")
            }
            Input::New if is_remote => self.reply("A connection lasts for one game. You can resign or quit."),
            Input::Pass if is_remote => self.reply("A network game has no passes."),
            Input::New => Step::NewGame,
            Input::Undo(count) => self.undo(count),
            Input::Redo(count) => self.redo(count),
            Input::Level(number) => self.level(number),
            _ if is_over => self.reply("The game is over. Answer y or n, or use undo or save."),
            Input::Hint => self.hint(),
            Input::Resign => {
                self.progress.lose(self.game().turn(), Loss::Resignation);
                Step::Redraw
            }
            Input::Pass => self.pass()?,
            Input::Move { x, y } => self.try_move(x, y)?,
            Input::Yes | Input::No | Input::Unreadable => {
                self.reply("That is unreadable: type a move such as h8 or 8 8, or help.")
            }
        })
    }

    fn reply(&mut self, text: &str) -> Step {
        self.dialogue.tell(text);
        Step::AskAgain
    }

    fn try_move(&mut self, x: i32, y: i32) -> Result<Step> {
        let size = self.game().size();
        let Some(point) = size.point(x, y).map(|named| self.dialogue.rows().orient(size, named)) else {
            return Ok(self.reply(&format!("That point is {}, which is {size}.", IllegalMove::OffBoard)));
        };
        if let Err(refusal) = self.lay(point) {
            return Ok(self.reply(&format!("{refusal}.")));
        }
        self.tell_remote(Message::Move(point))?;
        Ok(Step::Redraw)
    }

    fn pass(&mut self) -> Result<Step> {
        let mut after = self.game().clone();
        after.pass()?;
        if let Some(refusal) = self.colour_refusal(&after) {
            return Ok(self.reply(&format!("You cannot pass, as {refusal}.")));
        }
        self.progress.make(Move::Pass)?;
        Ok(Step::Redraw)
    }

    fn undo(&mut self, count: usize) -> Step {
        let was_forfeited = self.progress.is_forfeited();
        if !self.progress.undo(count, |color: Color| self.seats[color.index()].is_human()) {
            return self.reply("There is nothing to take back.");
        }
        if was_forfeited {
            self.start_guests();
        }
        Step::Redraw
    }

    fn redo(&mut self, count: usize) -> Step {
        if !self.progress.redo(count, |color: Color| self.seats[color.index()].is_human()) {
            return self.reply("There is nothing to make again.");
        }
        Step::Redraw
    }

    fn hint(&mut self) -> Step {
        let game = self.progress.game();
        let best =
            Engine::new().search(game, &self.limits.clone().for_play()).ok().map(|report| report.best_move());
        let name =
            best.map_or("every point left is forbidden".to_owned(), |point| self.dialogue.name(game, point));
        self.reply(&format!("Hint: {name}"))
    }

    fn level(&mut self, number: Option<u8>) -> Step {
        let engines = self.seats.iter_mut().filter_map(|seat| match seat {
            Seat::Engine(_, level) => Some(level),
            _ => None,
        });
        let mut engines: Vec<_> = engines.collect();
        let Some(present) = engines.first().map(|level| level.number()) else {
            return self.reply("Levels are for Sente's own engine, which has no seat in this game.");
        };
        let Some(level) = number.and_then(Level::new) else {
            return self
                .reply(&format!("The level is {present}. Type level 1 for the weakest, up to level 5."));
        };
        for slot in &mut engines {
            **slot = level;
        }
        Step::Redraw
    }

    fn save(&mut self, path: &Path) -> Step {
        let saved =
            self.saver.save(path, |path| confirm_replacing(path, |question| self.dialogue.ask(question)));
        self.reply(&saved.unwrap_or_else(|error| format!("Not saved: {error:#}")))
    }
}
