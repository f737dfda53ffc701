//! The loop of a game: draw the board, get a move from whoever's turn it is, and judge it.

mod commands;

use anyhow::{Result, anyhow, bail, ensure};

use super::dialogue::Dialogue;
use super::progress::{Loss, Progress};
use super::sequel::Standing;
use super::{Saver, Seat};
use crate::engine::{Engine, Level};
use crate::game::{Color, Game, Move, Point};
use crate::record::printable;
use crate::search::Limits;
use crate::tools::opponents::{Fault, Message, Request};
use crate::tools::say::{has_output_failed, remark, say};

const WAYS_TO_MOVE: &str = "Click a point, use the arrow keys and Enter, or type a move such as h8.";

pub struct Sitting<'a> {
    progress: Progress,
    seats: [Seat<'a>; 2],
    dialogue: Dialogue,
    saver: Saver,
    /// For each move of the built-in engine, and each hint.
    limits: Limits,
}

enum Step {
    /// The position has changed.
    Redraw,
    AskAgain,
    NewGame,
    Quit,
}

impl<'a> Sitting<'a> {
    pub fn new(
        game: Game,
        seats: [Seat<'a>; 2],
        dialogue: Dialogue,
        saver: Saver,
        limits: Limits,
    ) -> Sitting<'a> {
        Sitting { progress: Progress::new(game), seats, dialogue, saver, limits }
    }

    /// Plays game after game until the player has had enough. Each is kept however it ends, except that a
    /// script, which can simply be run again, leaves no file that it did not ask for.
    pub fn run(&mut self) -> Result<()> {
        if let Some(refusal) = self.colour_refusal(self.game()).filter(|_| self.progress.outcome().is_none())
        {
            bail!("{refusal}");
        }
        if self.dialogue.is_live() && self.seats.iter().any(Seat::is_human) {
            self.dialogue.tell_later(WAYS_TO_MOVE.to_owned());
        }
        let mut is_all_saved = true;
        loop {
            let ending = self.play();
            self.note_progress(ending.as_ref().err().map(|error| format!("Broken off: {error}")));
            let is_wanted = self.dialogue.is_attended() || self.saver.keeps_every_move();
            let kept = if is_wanted { self.saver.keep() } else { Ok(None) };
            is_all_saved &= !(self.saver.keeps_every_move() && self.saver.is_behind());
            match (ending, kept) {
                (Ok(Step::NewGame), Ok(kept)) => {
                    self.progress = Progress::new(Game::new(self.game().rule(), self.game().size()));
                    self.saver.next_game();
                    kept.into_iter().for_each(|message| self.dialogue.tell_later(message));
                }
                (ending, kept) => {
                    match kept? {
                        Some(message) if has_output_failed() => remark!("{message}"),
                        Some(message) => say!("{message}"),
                        None => {}
                    }
                    ending?;
                    ensure!(is_all_saved, "a game could not be saved where it should have been");
                    return Ok(());
                }
            }
        }
    }

    fn game(&self) -> &Game {
        self.progress.game()
    }

    fn is_remote(&self) -> bool {
        self.seats.iter().any(|seat| matches!(seat, Seat::Remote(_)))
    }

    /// Why an outside engine cannot play on from this position. A pass that is forced is never refused.
    fn colour_refusal(&self, game: &Game) -> Option<String> {
        let guest = self.seats.iter().find(|seat| seat.would_misread(game) && !self.game().must_pass())?;
        Some(format!(
            "{} would take itself for the other colour: in renju an outside engine needs as many stones of \
             each with black to move, or one more black with white to move",
            printable(&guest.name())
        ))
    }

    /// Returns what to tell the player about saving.
    fn note_progress(&self, remark: Option<String>) -> Option<String> {
        let names = self.seats.each_ref().map(Seat::name);
        let (outcome, is_resigned) = (self.progress.outcome(), self.progress.is_resigned());
        self.saver.update(Standing { game: self.game(), names, outcome, is_resigned, remark })
    }

    fn play(&mut self) -> Result<Step> {
        self.start_guests();
        let mut step = Step::Redraw;
        loop {
            if let Step::Redraw = step {
                let trouble = self.note_progress(None);
                self.draw();
                if let Some(trouble) = trouble {
                    self.dialogue.tell(&trouble);
                }
            }
            step = match self.progress.outcome() {
                _ if has_output_failed() => Step::Quit,
                None => self.take_turn()?,
                Some(_) if self.is_remote() => Step::Quit,
                Some(_) => self.converse("Another game? [y/n]")?,
            };
            if let Step::Quit | Step::NewGame = step {
                let is_own = |color: Color| !matches!(self.seats[color.index()], Seat::Remote(_));
                let has_lost = self.progress.loser().is_some_and(is_own);
                // The other end may have gone already, and either way there is no more to say.
                let _ = self.tell_remote(if has_lost { Message::Resign } else { Message::Quit });
                return Ok(step);
            }
        }
    }

    fn start_guests(&mut self) {
        let (rule, size) = (self.game().rule(), self.game().size());
        for color in Color::BOTH {
            if let Seat::Guest(brain, _) = &mut self.seats[color.index()]
                && let Err(fault) = brain.new_game(rule, size)
            {
                self.forfeit(color, fault);
            }
        }
    }

    fn forfeit(&mut self, color: Color, fault: Fault) {
        if let Seat::Guest(brain, _) = &mut self.seats[color.index()] {
            brain.kill();
        }
        self.progress.lose(color, Loss::Forfeit(fault));
    }

    fn draw(&mut self) {
        let game = self.progress.game();
        let [black, white] = Color::BOTH.map(|color| {
            format!("{} {}", self.dialogue.stone(color), printable(&self.seats[color.index()].name()))
        });
        let last = game.moves().last().map(|made| made.name(self.dialogue.rows(), game.size()));
        let last = last.map(|name| format!(", move {}: {name}", game.moves().len())).unwrap_or_default();
        self.dialogue.show(&format!("{black}   {white}   {}{last}", game.rule()), game);
        for line in [self.progress.cause(), self.progress.verdict()].into_iter().flatten() {
            self.dialogue.tell(&line);
        }
    }

    fn take_turn(&mut self) -> Result<Step> {
        let (game, color) = (self.progress.game(), self.game().turn());
        let seat = &self.seats[color.index()];
        // Both ends of a network game see that a pass is due, so neither has to say it.
        if game.must_pass() && (!seat.is_human() || self.is_remote()) {
            self.progress.make(Move::Pass)?;
            return Ok(Step::Redraw);
        }
        let mut stand_in = seat.would_misread(game).then(|| {
            let name = printable(&seat.name());
            self.dialogue
                .tell_later(format!("Sente moved for {name}, which cannot be told its colour after a pass."));
            Seat::Engine(Box::default(), Level::FULL)
        });
        let chosen = match stand_in.as_mut().unwrap_or(&mut self.seats[color.index()]) {
            Seat::Human => return self.ask_for_move(),
            Seat::Engine(engine, level) => {
                Engine::search_at(engine, *level, &game.setup(), &self.limits, &mut ())
                    .map(|report| report.best_move())
                    .map_err(|error| Fault::Illegal(error.to_string()))
            }
            Seat::Guest(brain, _) => brain.ask(game, Request::Move).map(|reply| reply.points[0]),
            Seat::Remote(remote) => {
                self.dialogue.tell("Waiting for the other player.");
                match remote.receive()? {
                    Message::Move(point) => self
                        .lay(point)
                        .map_err(|refusal| anyhow!("the other end played an illegal move: {refusal}"))?,
                    Message::Resign => self.progress.lose(color, Loss::Resignation),
                    Message::Quit => {
                        self.dialogue.tell("The other player has left.");
                        return Ok(Step::Quit);
                    }
                }
                return Ok(Step::Redraw);
            }
        };
        match chosen.and_then(|point| self.lay(point).map(|()| point).map_err(Fault::Illegal)) {
            Ok(point) => self.tell_remote(Message::Move(point))?,
            Err(fault) => self.forfeit(color, fault),
        }
        Ok(Step::Redraw)
    }

    /// Plays a stone, or says what is wrong with it.
    fn lay(&mut self, point: Point) -> Result<(), String> {
        let made = self.progress.make(Move::Stone(point));
        made.map_err(|cause| format!("{} is {cause}", self.dialogue.name(self.game(), point)))
    }

    fn tell_remote(&mut self, message: Message) -> Result<()> {
        match &mut self.seats {
            [Seat::Remote(remote), _] | [_, Seat::Remote(remote)] => remote.send(message),
            _ => Ok(()),
        }
    }
}
