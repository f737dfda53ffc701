//! The loop of a game at the terminal: draw the board, and get a turn from whoever is to act.

use anyhow::{Result, anyhow, bail, ensure};

use super::{Dialogue, Player, Saver};
use crate::engine::{Engine, Level};
use crate::game::{Act, Color, Due, Ending, Game, Outcome, Seat};
use crate::play::Play;
use crate::record::{capitalised, printable};
use crate::search::Limits;
use crate::tools::opponents::{Fault, PeerMessage};
use crate::tools::say::{has_output_failed, remark, say};

const WAYS_TO_MOVE: &str = "Click a point, use the arrow keys and Enter, or type a move such as h8.";

pub struct TerminalGame {
    pub play: Play,
    /// By seat.
    pub players: [Player; 2],
    pub dialogue: Dialogue,
    pub saver: Saver,
    /// For each turn of the built-in engine, and each hint.
    pub limits: Limits,
    /// What the last engine to forfeit did wrong.
    pub fault: Option<Fault>,
}

/// What the loop does after a turn or a command.
pub(super) enum Next {
    /// The game has changed.
    Redraw,
    AskAgain,
    NewGame,
    Quit,
}

impl TerminalGame {
    /// Plays game after game until the player has had enough. Each is kept however it ends, except that a
    /// script, which can simply be run again, leaves no file that it did not ask for.
    pub fn run(&mut self) -> Result<()> {
        if let Some(refusal) = self.colour_refusal(self.game()).filter(|_| self.play.ending().is_none()) {
            bail!("{refusal}");
        }
        if self.dialogue.is_live() && !self.humans().is_empty() {
            self.dialogue.tell_later(WAYS_TO_MOVE.to_owned());
        }
        let mut is_all_saved = true;
        loop {
            let ending = self.play_one();
            self.note_progress(ending.as_ref().err().map(|error| format!("Broken off: {error}")));
            let kept = self.saver.keep(self.dialogue.is_attended);
            is_all_saved &= !self.saver.is_behind();
            match (ending, kept) {
                (Ok(Next::NewGame), Ok(kept)) => {
                    let (rule, size) = (self.game().rule(), self.game().size());
                    self.play = match self.play.opening_rule() {
                        Some(opening) => Play::with_opening(opening, rule, size)?,
                        None => Play::new(Game::new(rule, size)),
                    };
                    self.saver.next_game();
                    if let Some(message) = kept {
                        self.dialogue.tell_later(message);
                    }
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

    pub(super) fn game(&self) -> &Game {
        self.play.game()
    }

    pub(super) fn humans(&self) -> Vec<Seat> {
        Seat::BOTH.into_iter().filter(|seat| self.players[seat.index()].is_human()).collect()
    }

    pub(super) fn is_remote(&self) -> bool {
        self.players.iter().any(|player| matches!(player, Player::Remote(_)))
    }

    /// Black's, then white's.
    fn names(&self) -> [String; 2] {
        Color::BOTH.map(|color| self.players[self.play.seat_of(color).index()].name())
    }

    /// Why an outside engine cannot play on from this position. A pass that is forced is never refused.
    pub(super) fn colour_refusal(&self, game: &Game) -> Option<String> {
        let guest =
            self.players.iter().find(|player| player.would_misread(game) && !self.game().must_pass())?;
        Some(format!(
            "{} would take itself for the other colour: in renju an outside engine needs as many stones of \
             each with black to move, or one more black with white to move",
            printable(&guest.name())
        ))
    }

    /// Returns what to tell the player about saving.
    fn note_progress(&self, remark: Option<String>) -> Option<String> {
        self.saver.update(&self.play, self.names(), remark)
    }

    fn play_one(&mut self) -> Result<Next> {
        self.start_guests();
        let mut next = Next::Redraw;
        loop {
            if let Next::Redraw = next {
                let trouble = self.note_progress(None);
                self.draw();
                if let Some(trouble) = trouble {
                    self.dialogue.tell(&trouble);
                }
            }
            next = match self.play.ending() {
                _ if has_output_failed() => Next::Quit,
                None => self.take_turn()?,
                Some(_) if self.is_remote() => Next::Quit,
                Some(_) => self.converse("Another game? [y/n]")?,
            };
            if let Next::Quit | Next::NewGame = next {
                let has_given_up = match self.play.ending() {
                    Some(Ending::Resignation(loser) | Ending::Time(loser) | Ending::Forfeit(loser)) => {
                        !matches!(self.players[self.play.seat_of(loser).index()], Player::Remote(_))
                    }
                    _ => false,
                };
                // The other end may have gone already, and either way there is no more to say.
                let _ = self.tell_remote(if has_given_up { PeerMessage::Resign } else { PeerMessage::Quit });
                return Ok(next);
            }
        }
    }

    pub(super) fn start_guests(&mut self) {
        for seat in Seat::BOTH {
            if let Player::Guest(brain) = &mut self.players[seat.index()]
                && let Err(fault) = brain.new_game(&self.play)
            {
                self.forfeit(seat, fault);
            }
        }
    }

    /// A game that has ended already keeps its ending.
    fn forfeit(&mut self, seat: Seat, fault: Fault) {
        if let Player::Guest(brain) = &mut self.players[seat.index()] {
            brain.conversation.kill();
        }
        if self.play.end(fault.ending(self.play.color_of(seat))).is_ok() {
            self.fault = Some(fault);
        }
    }

    fn draw(&mut self) {
        let (game, rows, names) = (self.play.game(), self.dialogue.screen.rows, self.names());
        let [black, white] = Color::BOTH.map(|color| {
            format!("{} {}", self.dialogue.screen.stone(color), printable(&names[color.index()]))
        });
        let last = game.moves().last().map(|made| made.name(rows, game.size()));
        let last = last.map(|name| format!(", move {}: {name}", game.moves().len())).unwrap_or_default();
        self.dialogue.show(&format!("{black}   {white}   {}{last}", game.rule()), game);
        if matches!(self.play.due(), Some(Due::Offer | Due::Pick)) {
            let (offers, wanted) = (self.play.offers(), self.play.offers_wanted());
            self.dialogue.tell(&format!(
                "Offered, {} of {wanted}: {}",
                offers.len(),
                rows.names(game.size(), offers, " ")
            ));
        }
        let Some(ending) = self.play.ending() else { return };
        let outcome = capitalised(ending.outcome());
        self.dialogue.tell(&match (ending, &self.fault) {
            (Ending::Five(_), _) => format!("{outcome}."),
            _ if ending.outcome() == Outcome::Draw => format!("{outcome}: {ending}."),
            (Ending::Time(_) | Ending::Forfeit(_), Some(fault)) => {
                format!("{}, {fault}.\n{outcome}.", capitalised(ending))
            }
            _ => format!("{}.\n{outcome}.", capitalised(ending)),
        });
    }

    fn take_turn(&mut self) -> Result<Next> {
        let (seat, rows, size) = (self.play.actor(), self.dialogue.screen.rows, self.game().size());
        let player = &self.players[seat.index()];
        // Both ends of a network game see that a pass is due, so neither has to say it.
        if self.game().must_pass() && (!player.is_human() || self.is_remote()) {
            self.play.act(Act::Pass)?;
            return Ok(Next::Redraw);
        }
        let (name, is_opening) = (printable(&player.name()), self.play.due().is_some());
        let mut stand_in = player.would_misread(self.game()).then(|| {
            self.dialogue
                .tell_later(format!("Sente moved for {name}, which cannot be told its colour after a pass."));
            Player::Engine(Box::default(), Level::FULL)
        });
        let acts = match stand_in.as_mut().unwrap_or(&mut self.players[seat.index()]) {
            Player::Human => return self.ask_for_act(),
            Player::Engine(engine, level) => {
                let acts = Engine::choose(engine, &self.play, *level, &self.limits, &mut ());
                acts.iter().try_for_each(|&act| self.play.act(act))?;
                acts
            }
            Player::Guest(brain) => match brain
                .ask(&self.play)
                .and_then(|reply| reply.play(&mut self.play, rows).map(|()| reply.acts))
            {
                Ok(acts) => acts,
                Err(fault) => {
                    self.forfeit(seat, fault);
                    return Ok(Next::Redraw);
                }
            },
            Player::Remote(remote) => {
                self.dialogue.tell("Waiting for the other player.");
                match remote.receive()? {
                    PeerMessage::Move(point) => self.play.act(Act::Point(point)).map_err(|error| {
                        anyhow!(
                            "the other end played an illegal move: {}",
                            error.describe(Act::Point(point), rows, size)
                        )
                    })?,
                    PeerMessage::Resign => self.play.resign(seat)?,
                    PeerMessage::Quit => {
                        self.dialogue.tell("The other player has left.");
                        return Ok(Next::Quit);
                    }
                }
                return Ok(Next::Redraw);
            }
        };
        if is_opening {
            self.dialogue.tell_later(format!("{name}: {}", self.words(&acts)));
        }
        acts.into_iter()
            .filter_map(Act::point)
            .try_for_each(|point| self.tell_remote(PeerMessage::Move(point)))?;
        Ok(Next::Redraw)
    }

    pub(super) fn words(&self, acts: &[Act]) -> String {
        acts.iter()
            .map(|act| act.name(self.dialogue.screen.rows, self.game().size()))
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub(super) fn tell_remote(&mut self, message: PeerMessage) -> Result<()> {
        match &mut self.players {
            [Player::Remote(remote), _] | [_, Player::Remote(remote)] => remote.send(message),
            _ => Ok(()),
        }
    }
}
