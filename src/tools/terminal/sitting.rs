//! The loop of a game: draw the board, get a move from whoever's turn it is, and judge it.

use std::time::Duration;

use anyhow::{Result, bail};

use super::input::{HELP, Input, ask, parse};
use super::{Level, Saver, Seat};
use crate::game::{Color, Game, Illegal, Outcome, Point};
use crate::record::{Record, printable};
use crate::tools::opponents::{Fault, Message, Request};
use crate::tools::say::say;
use crate::tools::terminal::screen::Screen;

pub struct Sitting<'a> {
    game: Game,
    seats: [Seat<'a>; 2],
    screen: Screen,
    saver: Saver,
    adviser: Level,
    /// The engine that lost this game by a fault, and how.
    forfeit: Option<(Color, Fault)>,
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
        screen: Screen,
        saver: Saver,
        turn: Duration,
    ) -> Sitting<'a> {
        Sitting { game, seats, screen, saver, adviser: Level::new(Level::FULL, turn), forfeit: None }
    }

    /// Plays game after game until the player has had enough.
    pub fn play_locally(&mut self) -> Result<()> {
        while let Step::NewGame = self.play()? {
            (self.game, self.saver, self.forfeit) =
                (Game::new(self.game.rule(), self.game.size()), Saver::default(), None);
        }
        Ok(())
    }

    /// Plays one game, and saves it however it ends.
    pub fn play_remotely(&mut self) -> Result<()> {
        let ending = self.play();
        let remark = ending.as_ref().err().map(|error| format!("Broken off: {error}")).unwrap_or_default();
        say!("{}", self.saver.keep(Record { remark, ..self.record() })?);
        ending.map(drop)
    }

    fn is_remote(&self) -> bool {
        self.seats.iter().any(|seat| matches!(seat, Seat::Remote(_)))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.refereed_outcome().or(self.forfeit.as_ref().map(|(loser, _)| Outcome::Win(!*loser)))
    }

    fn record(&self) -> Record {
        Record { result: self.outcome(), ..Record::of(&self.game, self.seats.each_ref().map(Seat::name)) }
    }

    fn play(&mut self) -> Result<Step> {
        self.start_guests();
        let mut step = Step::Redraw;
        loop {
            if let Step::Redraw = step {
                // Ctrl-C is the only way to leave a silent peer. A failure here is reported by the last save.
                if self.is_remote() {
                    let _ = self.saver.keep(self.record());
                }
                self.draw();
            }
            step = match self.outcome() {
                None => self.take_turn()?,
                Some(_) if self.is_remote() => Step::Quit,
                Some(_) => self.converse("Another game? [y/n]")?,
            };
            if let Step::Quit | Step::NewGame = step {
                // The other end may have gone already, and either way there is no more to say.
                let _ = self.tell_remote(Message::Quit);
                return Ok(step);
            }
        }
    }

    fn start_guests(&mut self) {
        for (color, seat) in Color::BOTH.into_iter().zip(&mut self.seats) {
            if let Seat::Guest(brain, _) = seat
                && let Err(fault) = brain.new_game(self.game.rule(), self.game.size())
            {
                brain.kill();
                self.forfeit = Some((color, fault));
            }
        }
    }

    fn draw(&mut self) {
        let [black, white] = Color::BOTH.map(|color| {
            format!("{} {}", self.screen.stone(color), printable(&self.seats[color.index()].name()))
        });
        let last = self
            .game
            .placed()
            .last()
            .map(|point| format!(", move {}: {point}", self.game.placed().len()))
            .unwrap_or_default();
        self.screen.show(&format!("{black}   {white}   {}{last}", self.game.rule()), &self.game);
        if let Some((color, fault)) = &self.forfeit {
            say!("{} forfeits, {fault}.", title(*color));
        }
        match self.outcome() {
            Some(Outcome::Win(color)) => say!("{} wins.", title(color)),
            Some(Outcome::Draw) if self.game.placed().len() < self.game.size().area() => {
                say!("Draw: the move limit is reached.")
            }
            Some(Outcome::Draw) => say!("Draw: the board is full."),
            None => {}
        }
    }

    fn take_turn(&mut self) -> Result<Step> {
        let color = self.game.turn();
        let chosen = match &mut self.seats[color.index()] {
            Seat::Human => {
                return self.converse(&format!(
                    "{} {} to move (or help):",
                    title(color),
                    self.screen.stone(color)
                ));
            }
            Seat::Engine(level) => level.choose(&self.game).ok_or(Fault::Illegal("the board is full".into())),
            Seat::Guest(brain, _) => brain.ask(&self.game, Request::Move).map(|reply| reply.points[0]),
            Seat::Remote(remote) => {
                say!("Waiting for the other player.");
                let Message::Move(point) = remote.receive()? else {
                    say!("The other player has left.");
                    return Ok(Step::Quit);
                };
                if let Err(cause) = self.game.play(point) {
                    bail!("the other end played an illegal move: {point} is {cause}");
                }
                return Ok(Step::Redraw);
            }
        };
        match chosen.and_then(|point| {
            self.game
                .play(point)
                .map(|()| point)
                .map_err(|cause| Fault::Illegal(format!("{point} is {cause}")))
        }) {
            Ok(point) => self.tell_remote(Message::Move(point))?,
            Err(fault) => {
                if let Seat::Guest(brain, _) = &mut self.seats[color.index()] {
                    brain.kill();
                }
                self.forfeit = Some((color, fault));
            }
        }
        Ok(Step::Redraw)
    }

    fn tell_remote(&mut self, message: Message) -> Result<()> {
        match &mut self.seats {
            [Seat::Remote(remote), _] | [_, Seat::Remote(remote)] => remote.send(message),
            _ => Ok(()),
        }
    }

    /// Reads one line from the person at the keyboard and acts on it.
    fn converse(&mut self, prompt: &str) -> Result<Step> {
        let is_over = self.outcome().is_some();
        let reply = match ask(prompt).map_or(Input::Quit, |line| parse(&line)) {
            Input::Quit => return Ok(Step::Quit),
            Input::No if is_over => return Ok(Step::Quit),
            Input::Yes if is_over => return Ok(Step::NewGame),
            Input::Blank => return Ok(Step::AskAgain),
            Input::Help => HELP.to_owned(),
            Input::Save(path) => {
                self.saver.save(&path, self.record()).unwrap_or_else(|error| format!("Not saved: {error:#}"))
            }
            Input::Undo(_) if self.is_remote() => "Moves cannot be taken back in a network game.".to_owned(),
            Input::Undo(count) if self.undo(count) => return Ok(Step::Redraw),
            Input::Undo(_) => "There is nothing to take back.".to_owned(),
            _ if is_over => "The game is over. Answer y or n, or use undo or save.".to_owned(),
            Input::Hint => {
                self.adviser.choose(&self.game).map(|point| format!("Hint: {point}")).unwrap_or_default()
            }
            Input::Move { x, y } => match self.game.size().point(x, y) {
                Some(point) => return self.try_move(point),
                None => format!("That point is {}, which is {}.", Illegal::OffBoard, self.game.size()),
            },
            Input::Yes | Input::No | Input::Unreadable => {
                "That is unreadable: type a move such as h8 or 8 8, or help.".to_owned()
            }
        };
        say!("{reply}");
        Ok(Step::AskAgain)
    }

    fn try_move(&mut self, point: Point) -> Result<Step> {
        if let Err(cause) = self.game.play(point) {
            say!("{point} is {cause}.");
            return Ok(Step::AskAgain);
        }
        self.tell_remote(Message::Move(point))?;
        Ok(Step::Redraw)
    }

    /// Takes back so many moves of the people at the table, with the engine's replies. Returns whether any went.
    fn undo(&mut self, count: usize) -> bool {
        let human_moves = (0..self.game.placed().len())
            .rev()
            .filter(|&played| self.seats[Color::after(played).index()].is_human());
        let Some(kept) = human_moves.take(count).last() else { return false };
        while self.game.placed().len() > kept {
            self.game.undo();
        }
        if self.forfeit.take().is_some() {
            self.start_guests();
        }
        true
    }
}

fn title(color: Color) -> &'static str {
    ["Black", "White"][color.index()]
}
